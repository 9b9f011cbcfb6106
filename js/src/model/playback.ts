// Moving along the current line, by hand or on a timer. None of it waits for the kernel.
import { type Lift, nameInMove, type Step } from "./protocol";
import type { Session } from "./session";
import { alternatives, type TreeNode } from "./tree";

/** Moves a second. */
export const SPEEDS = [0.5, 1, 2, 4, 8, 16];
const LOOK_AGAIN_MS = 20;

export class Playback {
  speed = 2;
  /** While playing: the timer, and the node that it last stepped to. */
  private running: { timer: ReturnType<typeof setTimeout>; at: number } | null = null;
  private end: number | null = null;

  constructor(private readonly session: Session) {}

  get playing(): boolean {
    return this.running !== null;
  }

  step(step: Step): void {
    this.pause();
    const { cursor, tree } = this.session;
    const depth = cursor?.depth ?? 0;
    const last = tree.line.length - 1;
    let goal = { first: 0, undo: depth - 1, redo: depth + 1, last }[step];
    // The moves of one action go together.
    while (step !== "first" && tree.line[goal + 1]?.joined) goal += step === "undo" ? -1 : 1;
    // A board that is at its start may be linked to one that is not. A watched game has no end yet.
    const { lesson, watch } = this.session.view;
    const onlyPythonKnows =
      (step === "first" && !depth && lesson && !this.session.isOffline) ||
      (step === "last" && watch?.goesOn);
    // Where the board is about to change, only Python knows what "one back" will mean.
    if (onlyPythonKnows || !this.session.stepTo(goal)) this.session.send({ do: step });
  }

  seek(depth: number): void {
    this.pause();
    const node = this.session.tree.line[depth];
    if (node && !this.session.stepTo(depth)) this.session.visit(node);
  }

  /** Go to any node. One on the current line needs no kernel. */
  goTo(node: TreeNode): void {
    if (this.session.tree.line[node.depth] === node) this.seek(node.depth);
    else this.session.visit(node);
  }

  /** The depth just after the next move to a foundation. */
  nextHome(): number | undefined {
    const { cursor, tree } = this.session;
    return cursor && tree.line.find((node) => node.home > cursor.home)?.depth;
  }

  seekNextHome(): void {
    const depth = this.nextHome();
    if (depth !== undefined) this.seek(depth);
  }

  /** Where lines part at the move just made, or else at the one to come. */
  nextBranch(): void {
    this.pause();
    const { cursor, next } = this.session;
    const taken = [cursor, next].find((node) => node && alternatives(node).length);
    const siblings = taken?.parent?.children ?? [];
    const other = taken && siblings[(siblings.indexOf(taken) + 1) % siblings.length];
    if (other) this.session.visit(other);
  }

  toggle(): void {
    this.end = null;
    if (this.running) this.pause();
    else this.advance(this.session.next || this.session.view.watch?.goesOn ? undefined : 0);
  }

  /** Play on from the cursor, and stop at a node. */
  playTo(end: number): void {
    this.pause();
    this.end = end;
    this.advance();
  }

  pause(): void {
    if (!this.running) return;
    clearTimeout(this.running.timer);
    this.running = null;
    this.session.notify();
  }

  private advance(depth = this.session.next?.depth): void {
    const { session } = this;
    const undisturbed = !this.running || this.running.at === session.cursor?.index;
    if (undisturbed && (depth === undefined || session.stepTo(depth))) this.awaitNext();
    else this.running = null;
    session.notify();
  }

  /** A watched player's move gets its full time on show, however late it comes. */
  private awaitNext(at = this.session.cursor?.index): void {
    const { cursor, next, view } = this.session;
    if (cursor && cursor.index === at && next && at !== this.end) {
      this.running = { timer: setTimeout(() => this.advance(), 1000 / this.speed), at };
    } else if (cursor && cursor.index === at && view.watch?.goesOn) {
      this.running = { timer: setTimeout(() => this.awaitNext(at), LOOK_AGAIN_MS), at };
    } else {
      this.running = null;
      this.session.notify();
    }
  }
}

/** The cards that a node's move lifts, and the pile where they land. */
export function pathOf(node: TreeNode): { lift: Lift; target: string } | null {
  if (node.move === "draw") return { lift: { source: "stock", size: 1 }, target: "w" };
  if (node.move === "redeal") return { lift: { source: "w", size: 1 }, target: "stock" };
  const [from = "", to = "", size] = node.move?.split(/[-/]/) ?? [];
  const [source, target] = [from, to].map((name) =>
    Object.keys(node.changes).find((pile) => nameInMove(pile) === nameInMove(name)),
  );
  if (!source || !target) return null;
  return { lift: { source, size: Number(size ?? 1) }, target };
}
