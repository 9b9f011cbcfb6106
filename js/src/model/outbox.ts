// The commands that Python has yet to acknowledge, and what its silence says about the kernel.
import type { Action, Command, Lift, MadeOn, Traits, View } from "./protocol";

export interface Model {
  get<K extends keyof Traits>(name: K): Traits[K];
  send(message: { commands: Command[] }): void;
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
export const RESEND_AFTER_MS = 1000;
const LONGEST_WAIT_MS = 30_000;
// A file on its way up a slow line is not lost yet.
const CHARACTERS_A_MS = 100;

type Timer = ReturnType<typeof setTimeout>;

export class Outbox {
  // Each tab, and each load of it, numbers its commands afresh.
  readonly client = Math.random().toString(36).slice(2, 10);
  kernel: Kernel = "answering";
  /** The player's own commands. */
  unanswered: Unanswered[] = [];

  private seq = 0;
  private sentUpTo = 0;
  private acknowledged = 0;
  private unacknowledged: Command[] = [];
  private resend: { timer: Timer; wait: number } | undefined;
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
  ask(what: "poll" | "history"): void {
    if (this.asked[what] > this.acknowledged) return;
    this.asked[what] = this.seq + 1;
    this.write({ do: what });
  }

  /** Returns whether the view answers any of the player's commands. */
  receive({ acknowledged, unsettled }: View): boolean {
    this.acknowledge(acknowledged[this.client] ?? 0);
    clearTimeout(this.poll);
    if (unsettled) this.poll = setTimeout(() => this.ask("poll"), POLL_AFTER_MS);
    const left = this.unanswered.filter(({ seq }) => seq > this.acknowledged);
    if (left.length === this.unanswered.length) return false;
    this.unanswered = left;
    this.stopWaiting();
    if (left.length) this.startWaiting();
    return true;
  }

  /** Send all that is unacknowledged, without waiting for the answer to the last message. */
  flush(wait = RESEND_AFTER_MS): void {
    clearTimeout(this.resend?.timer);
    const commands = this.unacknowledged;
    if (!commands.length) return;
    this.sentUpTo = this.seq;
    this.resendAfter(wait);
    try {
      this.model.send({ commands });
    } catch {
      // The kernel has gone, which the board says once no answer has come.
    }
  }

  close(): void {
    clearTimeout(this.resend?.timer);
    clearTimeout(this.poll);
    this.stopWaiting();
  }

  // One message is under way at a time. What the player does meanwhile goes with the next.
  private write(action: Action, withdrawn?: number): void {
    const kept = this.unacknowledged.filter(({ seq }) => seq !== withdrawn);
    this.unacknowledged = [...kept, { ...action, client: this.client, seq: ++this.seq }];
    if (this.acknowledged >= this.sentUpTo) this.flush();
    else if (this.resend?.wait !== RESEND_AFTER_MS) this.resendAfter(RESEND_AFTER_MS);
  }

  private acknowledge(upTo: number): void {
    if (upTo <= this.acknowledged) return;
    this.acknowledged = upTo;
    this.unacknowledged = this.unacknowledged.filter(({ seq }) => seq > upTo);
    if (upTo >= this.sentUpTo) this.flush();
  }

  /** A lost message and a busy kernel look alike, so each wait is twice the last. */
  private resendAfter(wait: number): void {
    clearTimeout(this.resend?.timer);
    const onTheWay = Math.floor(JSON.stringify(this.unacknowledged).length / CHARACTERS_A_MS);
    const again = () => this.flush(Math.min(2 * wait, LONGEST_WAIT_MS));
    this.resend = { timer: setTimeout(again, wait + onTheWay), wait };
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
