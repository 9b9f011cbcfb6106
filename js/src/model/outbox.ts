// The commands that Python has yet to acknowledge, and what its silence says about the kernel.
import type { Action, Lift, MadeOn, Traits, View } from "./protocol";

export interface Model {
  get<K extends keyof Traits>(name: K): Traits[K];
  set<K extends keyof Traits>(name: K, value: Traits[K]): void;
  save_changes(): void;
}

export interface Unanswered {
  seq: number;
  action: Action;
  /** Set for a card move that the board already shows. */
  shown?: { lift: Lift; target: string; on: MadeOn };
  /** Set for a step along the line, which the board has already taken. */
  steppedTo?: number;
}

/** A busy kernel and a dead one look alike: the answer does not come. */
export type Kernel = "answering" | "slow" | "silent";
export const SLOW_AFTER_MS = 700;
export const SILENT_AFTER_MS = 6000;
export const POLL_AFTER_MS = 600;

type Timer = ReturnType<typeof setTimeout>;

export class Outbox {
  // New on each page load, since old commands come back with the model.
  readonly client = Math.random().toString(36).slice(2, 10);
  kernel: Kernel = "answering";
  /** The player's own commands. */
  unanswered: Unanswered[] = [];

  private seq = 0;
  private acknowledged: View["acknowledged"] = {};
  /** When the browser last asked for something by itself. Nobody is waiting for those. */
  private readonly asked = { poll: 0, history: 0 };
  private timers: Timer[] = [];
  private poll: Timer | undefined;

  constructor(
    private readonly model: Model,
    private readonly onKernelChange: () => void,
  ) {}

  /** Returns the command's number. `replacesLast` withdraws the player's last command. */
  post(action: Action, onShow: Partial<Unanswered> = {}, replacesLast = false): number {
    if (!this.unanswered.length) this.startWaiting();
    const withdrawn = replacesLast ? this.unanswered.pop()?.seq : undefined;
    const seq = this.seq + 1;
    this.unanswered.push({ ...onShow, seq, action });
    this.write(action, withdrawn);
    return seq;
  }

  /** Ask to be brought up to date, unless that has been asked already. */
  ask(what: "poll" | "history", evenSo = false): void {
    if (!evenSo && this.asked[what] > (this.acknowledged[this.client] ?? 0)) return;
    this.asked[what] = this.seq + 1;
    this.write({ do: what });
  }

  /** Returns whether the view answers any of the player's commands. */
  receive({ acknowledged, unsettled }: View): boolean {
    this.acknowledged = acknowledged;
    clearTimeout(this.poll);
    if (unsettled) this.poll = setTimeout(() => this.ask("poll"), POLL_AFTER_MS);
    const left = this.unanswered.filter(({ seq }) => seq > (acknowledged[this.client] ?? 0));
    if (left.length === this.unanswered.length) return false;
    this.unanswered = left;
    this.stopWaiting();
    if (left.length) this.startWaiting();
    return true;
  }

  close(): void {
    clearTimeout(this.poll);
    this.stopWaiting();
  }

  // The trait holds every unacknowledged command, because quick changes to a trait are merged.
  private write(action: Action, withdrawn?: number): void {
    const { client, model } = this;
    const kept = model
      .get("commands")
      .filter((command) => command.seq > (this.acknowledged[command.client] ?? 0))
      .filter((command) => command.client !== client || command.seq !== withdrawn);
    model.set("commands", [...kept, { ...action, client, seq: ++this.seq }]);
    model.save_changes();
  }

  private startWaiting(): void {
    const after = (delay: number, kernel: Kernel) =>
      setTimeout(() => {
        this.kernel = kernel;
        this.onKernelChange();
      }, delay);
    this.timers = [after(SLOW_AFTER_MS, "slow"), after(SILENT_AFTER_MS, "silent")];
  }

  private stopWaiting(): void {
    this.timers.forEach(clearTimeout);
    this.kernel = "answering";
  }
}
