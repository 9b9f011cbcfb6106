// One widget's conversation with Python, shared by all its views on the page.
import { type Piles, readPiles, withCardsMoved } from "./piles";
import type {
  Action,
  LegalMove,
  Lift,
  LightView,
  MadeOn,
  Parcel,
  ParcelKind,
  Rulebook,
  Traits,
  View,
} from "./protocol";
import { nameInMove, notation } from "./protocol";
import { Replay } from "./replay";
import { pilesAt, Tree, type TreeNode } from "./tree";

export interface Model {
  get<K extends keyof Traits>(name: K): Traits[K];
  set<K extends keyof Traits>(name: K, value: Traits[K]): void;
  save_changes(): void;
}

interface Unanswered {
  seq: number;
  action: Action;
  /** Set for a card move that the board already shows. */
  shown?: { lift: Lift; target: string; on: MadeOn };
  /** Set for a step along the line, which the board has already taken. */
  steppedTo?: number;
}

const LEAVES_THE_BOARD_ALONE = new Set(
  "history solve hint peek review winnable cancel option fetch".split(" "),
);

/** A busy kernel and a dead one look alike: the answer does not come. */
export type Kernel = "answering" | "slow" | "silent";
export const SLOW_AFTER_MS = 700;
export const SILENT_AFTER_MS = 6000;

export class Session {
  view: View;
  tree = new Tree();
  kernel: Kernel = "answering";
  /** Python's cards, with the moves that it has yet to confirm. */
  piles: Piles = new Map();
  /** Null while the board is ahead of Python, which alone knows what is legal. */
  legal: LegalMove[] | null = null;
  /** On a saved web page, where nobody knows what is legal. */
  isOffline = false;
  /** Why Python refused the last thing done. */
  refusal: string | null = null;

  readonly replay = new Replay(() => this.notify());

  // New on each page load, since old commands come back with the model.
  private readonly client = Math.random().toString(36).slice(2, 10);
  private readonly listeners = new Set<() => void>();
  private unanswered: Unanswered[] = [];
  private shownAhead: string[] = [];
  private nodeIndex = 0;
  private seq = 0;
  private readonly awaited = new Map<number, (parcel: Parcel) => void>();
  private timers: ReturnType<typeof setTimeout>[] = [];

  constructor(private readonly model: Model) {
    this.view = model.get("view");
    this.receive();
    this.refusal = null; // it was meant for an earlier page
  }

  /** How many of the player's actions mean nothing until Python answers. */
  get queued(): number {
    return this.unanswered.filter(
      ({ action, steppedTo }) => action.do !== "history" && steppedTo === undefined,
    ).length;
  }

  get isBlocked(): boolean {
    return this.kernel !== "answering" && this.queued > 0;
  }

  /** The node on show, ahead of Python's after a step. Unknown while the tree has a gap. */
  get cursor(): TreeNode | undefined {
    return this.tree.complete ? this.tree.nodes[this.nodeIndex] : undefined;
  }

  /** The node that a step forward leads to. */
  get next(): TreeNode | undefined {
    const { cursor, tree } = this;
    const onLine = cursor && tree.line[cursor.depth] === cursor && !this.shownAhead.length;
    return onLine ? tree.line[cursor.depth + 1] : undefined;
  }

  get cardCount(): number {
    return [...this.piles.values()].reduce((sum, cards) => sum + cards.length, 0);
  }

  /** What the board draws, which trails `piles` during a replay. */
  get shownPiles(): Piles {
    return this.replay.node ? pilesAt(this.replay.node) : this.piles;
  }

  /** What is known of the position on show. */
  get light(): LightView {
    const light = this.model.get("light_view");
    const isCurrent = light.game === this.view.game.id && light.node === this.cursor?.index;
    return isCurrent && this.legal ? light : { state: "searching" };
  }

  get rulebook(): Rulebook {
    return this.model.get("rulebook");
  }

  get solverProgress(): string {
    return this.model.get("solver_progress");
  }

  listen(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Take in the view that Python just sent. */
  receive(): void {
    const before = this.view;
    const shownBefore = this.nodeIndex;
    const view = (this.view = this.model.get("view"));
    if (view.game.id !== before.game.id || view.history.edition !== before.history.edition)
      this.tree = new Tree();
    this.tree.absorb(view.history);
    this.refusal = view.message;

    const acknowledged = view.acknowledged[this.client] ?? 0;
    if (acknowledged > (before.acknowledged[this.client] ?? 0)) {
      this.unanswered = this.unanswered.filter(({ seq }) => seq > acknowledged);
      this.stopWaiting();
      if (this.unanswered.length) this.startWaiting();
    }
    const asked = this.unanswered.some(({ action }) => action.do === "history");
    if (!this.tree.complete && !asked) this.post({ do: "history" });
    this.showUnanswered();
    if (view.game.id !== before.game.id) this.replay.skip();
    else if (this.nodeIndex !== shownBefore)
      this.replay.begin(this.tree.nodes[shownBefore], this.cursor);
    if (view.parcel?.client === this.client) {
      this.awaited.get(view.parcel.seq)?.(view.parcel);
      this.awaited.delete(view.parcel.seq);
    }
    this.notify();
  }

  fetch(kind: ParcelKind, take: (parcel: Parcel) => void): void {
    this.send({ do: "fetch", kind });
    this.awaited.set(this.seq, take);
  }

  /** Bring the board up to date at once, since the player is about to act on it. */
  skipReplay(): void {
    if (!this.replay.node) return;
    this.replay.skip();
    this.notify();
  }

  complain(text: string): void {
    this.refusal = text;
    this.notify();
  }

  send(action: Action): void {
    this.post(action);
    this.dismissRefusal();
    if (this.kernel !== "answering") this.notify();
  }

  /** Show a point on the current line at once, and have Python follow. False if it must wait. */
  stepTo(depth: number): boolean {
    if (!this.cursor || !this.boardWillHold() || this.shownAhead.length) return false;
    const node = this.tree.line[depth];
    if (!node || node === this.cursor) return true;
    // A step makes the one before it needless, so scrubbing does not pile up commands.
    const last = this.unanswered.at(-1);
    const superseded = last?.steppedTo === undefined ? undefined : last.seq;
    this.post(this.goto(node), { steppedTo: node.index }, superseded);
    this.showUnanswered();
    this.refusal = null;
    this.notify();
    return true;
  }

  visit(node: TreeNode): void {
    this.send(this.goto(node));
  }

  dismissRefusal(): void {
    if (this.refusal === null) return;
    this.refusal = null;
    this.notify();
  }

  /** Where the cards may go, best place first; null if that is not known yet. */
  targets({ source, size }: Lift): string[] | null {
    const moves = this.legal?.filter((move) => move[0] === source && move[1] === size);
    return moves?.map((move) => move[2]) ?? null;
  }

  /** Ask Python for a move, and show it at once unless it is bound to be refused. */
  move(lift: Lift, aimedAt: string): void {
    const targets = this.targets(lift);
    const target = targets
      ? targets.find((each) => nameInMove(each) === nameInMove(aimedAt))
      : aimedAt;
    const on = this.madeOn();
    const show =
      target !== undefined &&
      this.goesAtOnce(lift) &&
      this.boardWillHold() &&
      this.kernel === "answering";
    const action: Action = { do: "move", move: notation(lift, aimedAt), on };
    this.post(action, show ? { shown: { lift, target, on } } : {});
    this.refusal = null;
    this.showUnanswered();
    this.notify();
  }

  moveToBestPlace(lift: Lift): void {
    const best = this.targets(lift)?.[0];
    if (best) this.move(lift, best);
    else
      this.send({
        do: "send",
        source: nameInMove(lift.source),
        size: lift.size,
        on: this.madeOn(),
      });
  }

  close(): void {
    this.replay.skip();
    this.stopWaiting();
  }

  notify(): void {
    for (const listener of this.listeners) listener();
  }

  /** False for a run that Python will move card by card. */
  private goesAtOnce({ source, size }: Lift): boolean {
    const lifts = this.view.game.rules.tableau[Number(source.slice(1)) - 1]?.lifts;
    return (
      size === 1 ||
      lifts === "run" ||
      (lifts === "whole" && size === this.piles.get(source)?.length)
    );
  }

  private goto(node: TreeNode): Action {
    return { do: "goto", game: this.view.game.id, node: node.index };
  }

  private madeOn(): MadeOn {
    return { game: this.view.game.id, node: this.nodeIndex, via: [...this.shownAhead] };
  }

  /** Whether the board already shows all that the unanswered commands will do to it. */
  private boardWillHold(): boolean {
    return this.unanswered.every(
      ({ action, shown, steppedTo }) =>
        shown !== undefined || steppedTo !== undefined || LEAVES_THE_BOARD_ALONE.has(action.do),
    );
  }

  // The trait holds every unacknowledged command, because quick changes to a trait are merged.
  private post(action: Action, onShow: Partial<Unanswered> = {}, superseded?: number): void {
    const { client, view } = this;
    const seq = ++this.seq;
    if (!LEAVES_THE_BOARD_ALONE.has(action.do)) this.replay.skip();
    if (!this.unanswered.length) this.startWaiting();
    if (superseded) this.unanswered.pop();
    this.unanswered.push({ ...onShow, seq, action });
    const kept = this.model
      .get("commands")
      .filter((command) => command.seq > (view.acknowledged[command.client] ?? 0))
      .filter((command) => command.client !== client || command.seq !== superseded);
    this.model.set("commands", [...kept, { ...action, client, seq }]);
    this.model.save_changes();
  }

  private showUnanswered(): void {
    const { view, tree } = this;
    this.piles = readPiles(view.board.piles);
    this.nodeIndex = view.history.cursor;
    this.shownAhead = [];
    for (const { action, shown, steppedTo } of this.unanswered) {
      const node = tree.nodes[steppedTo ?? -1];
      if (node && action.do === "goto" && action.game === view.game.id) {
        this.piles = pilesAt(node);
        this.nodeIndex = node.index;
      } else if (shown) {
        if (!this.isOnShow(shown.on)) break;
        this.piles = withCardsMoved(this.piles, shown.lift, shown.target);
        this.shownAhead.push(notation(shown.lift, shown.target));
      }
    }
    const isPythons = !this.shownAhead.length && this.nodeIndex === view.history.cursor;
    this.legal = isPythons ? view.board.legal : null;
  }

  /** Whether a move was made on the board now shown. Python applies the same test. */
  private isOnShow({ game, node, via }: MadeOn): boolean {
    const confirmed = via.length - this.shownAhead.length;
    if (game !== this.view.game.id || confirmed < 0) return false;
    if (!confirmed) return node === this.nodeIndex;
    let reached = this.tree.nodes[node];
    for (const move of via.slice(0, confirmed)) {
      reached = reached?.children.find((child) => child.move === move);
    }
    return reached?.index === this.nodeIndex;
  }

  private startWaiting(): void {
    const after = (delay: number, kernel: Kernel) =>
      setTimeout(() => {
        this.kernel = kernel;
        this.notify();
      }, delay);
    this.timers = [after(SLOW_AFTER_MS, "slow"), after(SILENT_AFTER_MS, "silent")];
  }

  private stopWaiting(): void {
    this.timers.forEach(clearTimeout);
    this.kernel = "answering";
  }
}
