// One widget's conversation with Python, shared by all its views on the page.
import { type Piles, readPiles, withCardsMoved } from "./piles";
import type { Action, LegalMove, Lift, MadeOn, Traits, View } from "./protocol";
import { nameInMove, notation } from "./protocol";
import { Tree } from "./tree";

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
}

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
  /** Why Python refused the last thing done. */
  refusal: string | null = null;

  // New on each page load, since old commands come back with the model.
  private readonly client = Math.random().toString(36).slice(2, 10);
  private readonly listeners = new Set<() => void>();
  private unanswered: Unanswered[] = [];
  private shownAhead: string[] = [];
  private seq = 0;
  private timers: ReturnType<typeof setTimeout>[] = [];

  constructor(private readonly model: Model) {
    this.view = model.get("view");
    this.receive();
    this.refusal = null; // it was meant for an earlier page
  }

  get queued(): number {
    return this.unanswered.filter(({ action }) => action.do !== "history").length;
  }

  listen(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Take in the view that Python just sent. */
  receive(): void {
    const before = this.view;
    const view = (this.view = this.model.get("view"));
    if (view.game.id !== before.game.id) this.tree = new Tree();
    this.tree.absorb(view.history);
    this.refusal = view.message;

    const acknowledged = view.acknowledged[this.client] ?? 0;
    if (acknowledged >= (this.unanswered[0]?.seq ?? Infinity)) {
      this.unanswered = this.unanswered.filter(({ seq }) => seq > acknowledged);
      this.stopWaiting();
      if (this.unanswered.length) this.startWaiting();
    }
    const asked = this.unanswered.some(({ action }) => action.do === "history");
    if (!this.tree.complete && !asked) this.post({ do: "history" });
    this.showUnanswered();
    this.notify();
  }

  send(action: Action): void {
    this.post(action);
    this.dismissRefusal();
    if (this.kernel !== "answering") this.notify();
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
    const boardWillHold = this.unanswered.every(
      (each) => each.shown ?? each.action.do === "history",
    );
    const show = target !== undefined && boardWillHold && this.kernel === "answering";
    const action: Action = { do: "move", move: notation(lift, aimedAt), on };
    this.post(action, show ? { lift, target, on } : undefined);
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
    this.stopWaiting();
  }

  private madeOn(): MadeOn {
    return { game: this.view.game.id, node: this.view.history.cursor, via: [...this.shownAhead] };
  }

  // The trait holds every unacknowledged command, because quick changes to a trait are merged.
  private post(action: Action, shown?: Unanswered["shown"]): void {
    const { client, view } = this;
    const seq = ++this.seq;
    if (!this.unanswered.length) this.startWaiting();
    this.unanswered.push({ seq, action, shown });
    const kept = this.model
      .get("commands")
      .filter((command) => command.seq > (view.acknowledged[command.client] ?? 0));
    this.model.set("commands", [...kept, { ...action, client, seq }]);
    this.model.save_changes();
  }

  private showUnanswered(): void {
    this.piles = readPiles(this.view.board.piles);
    this.shownAhead = [];
    for (const { shown } of this.unanswered) {
      if (!shown) continue;
      if (!this.isOnShow(shown.on)) break;
      this.piles = withCardsMoved(this.piles, shown.lift, shown.target);
      this.shownAhead.push(notation(shown.lift, shown.target));
    }
    this.legal = this.shownAhead.length ? null : this.view.board.legal;
  }

  /** Whether a move was made on the board now shown. Python applies the same test. */
  private isOnShow({ game, node, via }: MadeOn): boolean {
    const confirmed = via.length - this.shownAhead.length;
    if (game !== this.view.game.id || confirmed < 0) return false;
    if (!confirmed) return node === this.view.history.cursor;
    let reached = this.tree.nodes[node];
    for (const move of via.slice(0, confirmed)) {
      reached = reached?.children.find((child) => child.move === move);
    }
    return reached?.index === this.view.history.cursor;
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

  private notify(): void {
    for (const listener of this.listeners) listener();
  }
}
