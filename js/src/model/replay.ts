// Shows the moves of one action, such as a run through the spaces, one after another.
import type { TreeNode } from "./tree";

const SLOWEST_MS = 190;
const FASTEST_MS = 45;
const AIM_MS = 2500;

export class Replay {
  /** The nodes that the board has yet to pass, starting with the one on show. */
  private waiting: TreeNode[] = [];
  private timer: ReturnType<typeof setInterval> | undefined;

  constructor(private readonly onStep: () => void) {}

  get node(): TreeNode | undefined {
    return this.waiting[0];
  }

  /** Does nothing unless `end` finishes an action that was made on `from`, or on its way. */
  begin(from: TreeNode | undefined, end: TreeNode | undefined): void {
    this.skip();
    const path = [];
    let node = end;
    for (; node?.joined && node !== from; node = node.parent ?? undefined) path.push(node.parent);
    if (!from || !path.length || (node !== from && node?.parent !== from)) return;
    this.waiting = path.flatMap((each) => each ?? []).reverse();
    const delay = Math.max(Math.min(SLOWEST_MS, AIM_MS / path.length), FASTEST_MS);
    this.timer = setInterval(() => {
      this.waiting.shift();
      if (!this.waiting.length) this.skip();
      this.onStep();
    }, delay);
  }

  skip(): void {
    clearInterval(this.timer);
    this.waiting = [];
  }
}
