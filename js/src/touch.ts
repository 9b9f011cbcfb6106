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
