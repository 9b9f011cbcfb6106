// Where browsers differ over a finger.

// After a quick drag, Chromium starts a fling even where `touch-action` lets nothing scroll, and
// spends the next tap on stopping it. A drag whose moves are cancelled starts none.

// These two follow `touch-action` in the style sheets.
const DRAGGED_ANY_WAY = ".dw-movable, .dw-zoomed";
const DRAGGED_SIDEWAYS = ".dw-chart, .dw-graph";

/** Tell the browser which drags of a finger are the table's. The rest scroll the page. */
export function claimDrags(root: HTMLElement): void {
  let isOurs: (touch: Touch) => boolean = () => false;

  const begin = ({ target, touches: [start] }: TouchEvent) => {
    const isOn = (selector: string) => target instanceof Element && !!target.closest(selector);
    const [anyWay, sideways] = [isOn(DRAGGED_ANY_WAY), isOn(DRAGGED_SIDEWAYS)];
    isOurs = ({ clientX, clientY }) =>
      anyWay ||
      (sideways &&
        !!start &&
        Math.abs(clientX - start.clientX) > Math.abs(clientY - start.clientY));
  };
  const travel = (event: TouchEvent) => {
    const [touch] = event.touches;
    if (event.cancelable && touch && isOurs(touch)) event.preventDefault();
  };
  root.addEventListener("touchstart", begin, { passive: true });
  root.addEventListener("touchmove", travel, { passive: false });
}

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 20;
let taps = 0;

/** Firefox counts the clicks of a mouse, but takes each tap for a first one. */
export function countTaps(root: HTMLElement): void {
  let last: MouseEvent | undefined;
  const down = ({ pointerType, timeStamp, clientX, clientY }: PointerEvent) => {
    const isAgain =
      last &&
      timeStamp - last.timeStamp < DOUBLE_TAP_MS &&
      Math.hypot(clientX - last.clientX, clientY - last.clientY) < DOUBLE_TAP_PX;
    taps = pointerType !== "touch" ? 0 : isAgain ? taps + 1 : 1;
    last = undefined;
  };
  root.addEventListener("pointerdown", down, true);
  // Not at the lifting of the finger, since the end of a drag is no tap.
  root.addEventListener("click", (event) => (last = event), true);
}

/** 2 for the second click of a double click or tap, and so on; 0 for a key or a script. */
export const clickCount = ({ detail }: MouseEvent) => detail && Math.max(detail, taps);
