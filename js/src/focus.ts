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
    if (path.some((each) => each.matches("button, .dw-row, .dw-slider"))) takeBack();
  });
  root.addEventListener("change", (event) => {
    if (event.target instanceof HTMLSelectElement) takeBack();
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
