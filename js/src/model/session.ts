// One widget's conversation with Python, shared by all its views on the page.
import { type Kernel, type Model, Outbox, type Unanswered } from "./outbox";
import {
  notation,
  type Piles,
  readPiles,
  sourceInMove,
  withCardsDrawn,
  withCardsMoved,
} from "./piles";
import type {
  Action,
  LegalMove,
  Lift,
  LightView,
  MadeOn,
  Parcel,
  Rulebook,
  TraceView,
  View,
} from "./protocol";
import { isCell, nameInMove } from "./protocol";
import { Replay } from "./replay";
import { pilesAt, Tree, type TreeNode } from "./tree";

const LEAVES_THE_BOARD_ALONE = new Set(
  "solve hint peek review hindsight winnable easy medium hard cancel dismiss option fetch note name main".split(
    " ",
  ),
);

export class Session {
  view: View;
  tree = new Tree();
  /** Python's cards, with the moves that it has yet to confirm. */
  piles: Piles = new Map();
  /** Null while the board is ahead of Python, which alone knows what is legal. */
  legal: LegalMove[] | null = null;
  /** On a saved web page, where nobody knows what is legal. */
  isOffline = false;
  /** Why Python refused the last thing done. */
  refusal: string | null = null;

  readonly replay = new Replay(() => this.notify());

  private readonly outbox: Outbox;
  private readonly listeners = new Set<() => void>();
  private shownAhead: string[] = [];
  private nodeIndex = 0;
  private readonly awaited = new Map<number, (parcel: Parcel) => void>();

  constructor(private readonly model: Model) {
    this.outbox = new Outbox(model, () => this.notify());
    this.view = model.get("view");
    this.receive();
  }

  get kernel(): Kernel {
    return this.outbox.kernel;
  }

  /** How many of the player's actions mean nothing until Python answers. */
  get queued(): number {
    return this.outbox.unanswered.filter(({ steppedTo }) => steppedTo === undefined).length;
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

  /** What the board draws. It trails `piles` during a replay, and runs ahead of it by any draws. */
  get shownPiles(): Piles {
    if (this.replay.node) return pilesAt(this.replay.node);
    let { piles } = this;
    for (const { action, shown, steppedTo } of this.outbox.unanswered) {
      if (shown || steppedTo !== undefined) break; // whether one may draw there is not known
      if (action.do === "stock") piles = withCardsDrawn(piles, this.view.board.draws);
      else if (!LEAVES_THE_BOARD_ALONE.has(action.do)) break;
    }
    return piles;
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

  get trace(): TraceView | null {
    const trace = this.model.get("trace_view");
    return trace.summary ? (trace as TraceView) : null;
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
    if (view.game.id !== before.game.id) this.tree = new Tree();
    this.tree.absorb(view.history);
    const hasMoved =
      view.game.id !== before.game.id || view.history.cursor !== before.history.cursor;
    if (this.outbox.receive(view) || view.message !== before.message) this.refusal = view.message;
    else if (hasMoved) this.refusal = null;

    if (!this.tree.complete) this.outbox.ask("history");
    this.showUnanswered();
    if (view.game.id !== before.game.id) this.replay.skip();
    else if (this.nodeIndex !== shownBefore)
      this.replay.begin(this.tree.nodes[shownBefore], this.cursor);
    for (const parcel of view.parcels.filter(({ client }) => client === this.outbox.client)) {
      this.awaited.get(parcel.seq)?.(parcel);
      this.awaited.delete(parcel.seq);
    }
    this.notify();
  }

  /** Ask for the view, or for everything. Either tells Python that a browser is listening. */
  ask(what: "poll" | "history"): void {
    this.outbox.ask(what);
  }

  /** Send at once the commands that are waiting for their turn. */
  flush(): void {
    this.outbox.flush();
  }

  /** Send a command that Python answers with a parcel. */
  request(action: Action & { do: "fetch" | "paste" }, take: (parcel: Parcel) => void): void {
    this.awaited.set(this.post(action), take);
    this.dismissRefusal();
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
    this.refusal = null;
    this.notify();
  }

  /** Show a point on the current line at once, and have Python follow. False if it must wait. */
  stepTo(depth: number): boolean {
    if (!this.cursor || !this.boardWillHold() || this.shownAhead.length) return false;
    const node = this.tree.line[depth];
    if (!node || node === this.cursor) return true;
    // A step makes the one before it needless, so scrubbing does not pile up commands.
    const followsStep = this.outbox.unanswered.at(-1)?.steppedTo !== undefined;
    this.post(this.goto(node), { steppedTo: node.index }, followsStep);
    this.showUnanswered();
    this.refusal = null;
    this.notify();
    return true;
  }

  visit(node: TreeNode): void {
    this.send(this.goto(node));
  }

  /** Make a move that Python has suggested. */
  play([source, size, target]: LegalMove): void {
    if (source === "stock" || target === "stock") this.send({ do: "stock" });
    else this.move({ source, size }, target);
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
    const action: Action = { do: "move", move: notation(this.piles, lift, aimedAt), on };
    this.post(action, show ? { shown: { lift, target, on } } : {});
    this.refusal = null;
    this.showUnanswered();
    this.notify();
  }

  moveToBestPlace(lift: Lift): void {
    const best = this.targets(lift)?.find((pile) => !(isCell(pile) && isCell(lift.source)));
    if (best) this.move(lift, best);
    else
      this.send({
        do: "send",
        source: sourceInMove(this.piles, lift.source),
        size: lift.size,
        on: this.madeOn(),
      });
  }

  close(): void {
    this.replay.skip();
    this.outbox.close();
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
    return this.outbox.unanswered.every(
      ({ action, shown, steppedTo }) =>
        shown !== undefined || steppedTo !== undefined || LEAVES_THE_BOARD_ALONE.has(action.do),
    );
  }

  private post(action: Action, onShow: Partial<Unanswered> = {}, replacesLast = false): number {
    if (!LEAVES_THE_BOARD_ALONE.has(action.do)) this.replay.skip();
    return this.outbox.post(action, onShow, replacesLast);
  }

  private showUnanswered(): void {
    const { view, tree } = this;
    this.piles = readPiles(view.board.piles);
    this.nodeIndex = view.history.cursor;
    this.shownAhead = [];
    for (const { action, shown, steppedTo } of this.outbox.unanswered) {
      const node = tree.nodes[steppedTo ?? -1];
      if (node && action.do === "goto" && action.game === view.game.id) {
        this.piles = pilesAt(node);
        this.nodeIndex = node.index;
      } else if (shown) {
        if (!this.isOnShow(shown.on)) break;
        this.shownAhead.push(notation(this.piles, shown.lift, shown.target));
        this.piles = withCardsMoved(this.piles, shown.lift, shown.target);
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
}
