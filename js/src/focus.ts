// Keeps the keyboard with the table, so that the next key is a move and not the last button again.

export function handFocusBack(root: HTMLElement): void {
  const takeBack = () => {
    // A control that has opened a menu, a sheet or a field has sent the focus there on purpose.
    const isCovered = root.querySelector(":is(.dw-menu, .dw-sheet):not([hidden])");
    if (!isCovered && !root.querySelector("input.dw-field:focus"))
      root.focus({ preventScroll: true });
  };
  root.addEventListener("click", (event) => {
    // The path, since a button may have been redrawn by now.
    const path = event.composedPath().filter((each) => each instanceof Element);
    if (path.some((each) => each.matches("button, .dw-row, .dw-slider, .dw-check input")))
      takeBack();
  });
  root.addEventListener("change", (event) => {
    if (event.target instanceof HTMLSelectElement) takeBack();
  });
}

const STEPS: Record<string, number> = {
  ArrowUp: -1,
  ArrowLeft: -1,
  ArrowDown: 1,
  ArrowRight: 1,
  PageUp: -5,
  PageDown: 5,
  Home: -Infinity,
  End: Infinity,
};

/** On a closed menu a browser chooses at each arrow key. Here they walk it, and Enter chooses. */
export function walkMenus(root: HTMLElement): void {
  let walk: { menu: HTMLSelectElement; from: number } | undefined;
  root.addEventListener("keydown", (event) => {
    const { target: menu, key } = event;
    if (!(menu instanceof HTMLSelectElement) || event.altKey) return;
    const step = STEPS[key];
    if (step) {
      walk ??= { menu, from: menu.selectedIndex };
      menu.selectedIndex = Math.min(Math.max(menu.selectedIndex + step, 0), menu.length - 1);
    } else if (key === "Enter" && walk && walk.from !== menu.selectedIndex) {
      menu.dispatchEvent(new Event("change", { bubbles: true }));
    } else return;
    event.preventDefault();
  });
  root.addEventListener("change", () => (walk = undefined), true);
  root.addEventListener("focusout", () => {
    if (walk) walk.menu.selectedIndex = walk.from;
    walk = undefined;
  });
}

/** A control that vanishes would drop the focus, and the next keys would edit the notebook. */
export function keepingFocus(root: HTMLElement, redraw: () => void): void {
  const focused = (root.getRootNode() as Document | ShadowRoot).activeElement;
  const isAtRisk = focused !== root && root.contains(focused);
  redraw();
  const hasMovedOn = !focused?.isConnected && root.matches(":focus-within");
  if (isAtRisk && !hasMovedOn && !focused?.getClientRects().length)
    root.focus({ preventScroll: true });
}
