// How much of the page the table can count on seeing at once.

// What a browser's and a notebook's bars take of the screen's height.
const ROOM_FOR_BARS = 330;
// What a page's own heading may take, where the whole window scrolls.
const ROOM_FOR_HEADING = 60;
const BREATHING_ROOM = 12;

export function visibleHeight(root: HTMLElement): number {
  if (root.matches(":fullscreen")) return innerHeight;
  const pane = root.closest(".jp-WindowedPanel-outer");
  if (pane?.clientHeight) return pane.clientHeight - BREATHING_ROOM;
  // Colab and VS Code use a frame that grows with its content, so its height says nothing.
  return window === window.top ? innerHeight - ROOM_FOR_HEADING : screen.height - ROOM_FOR_BARS;
}

/** Shift+Enter runs a cell and goes on to the next, so a new table would appear out of sight. */
export function revealIfJustRun(root: HTMLElement): void {
  const notebook = root.closest(".jp-Notebook");
  const cells = [...(notebook?.querySelectorAll(".jp-Cell") ?? [])];
  const ours = cells.findIndex((cell) => cell.contains(root));
  const isJustRun = cells.slice(ours, ours + 2).some((cell) => cell.matches(".jp-mod-active"));
  if (isJustRun) root.scrollIntoView({ block: "nearest" });
}
