// The keyboard. While the widget has the focus, no key reaches the notebook.
import type { Playback } from "./playback";
import type { Step } from "./protocol";
import type { Session } from "./session";
import type { Sheet } from "./sheet";

const STEP_KEYS: Record<string, Step> = {
  ArrowLeft: "undo",
  ArrowRight: "redo",
  ArrowUp: "undo",
  ArrowDown: "redo",
  Home: "first",
  End: "last",
};

function stepFor(event: KeyboardEvent): Step | undefined {
  if (!event.ctrlKey && !event.metaKey) return STEP_KEYS[event.key];
  const key = event.key.toLowerCase();
  if (key === "z") return event.shiftKey ? "redo" : "undo";
  return key === "y" ? "redo" : undefined;
}

/** Returns false for a key that means nothing here. */
function obey(event: KeyboardEvent, session: Session, playback: Playback): boolean {
  const step = stepFor(event);
  const key = event.ctrlKey || event.metaKey ? "" : event.key;
  if (step) playback.step(step);
  else if (key === "f") playback.seekNextHome();
  else if (key !== " " || event.target instanceof HTMLButtonElement) return false;
  else if (session.view.history.review) playback.toggle();
  else session.send({ do: "stock" });
  return true;
}

export function bindKeys(
  root: HTMLElement,
  session: Session,
  playback: Playback,
  sheet: Sheet,
  onEscape: () => void,
) {
  root.tabIndex = 0;
  root.dataset.lmSuppressShortcuts = "true";
  root.addEventListener("keydown", (event) => {
    event.stopPropagation();
    if (sheet.isOpen) {
      if (event.key === "Escape") sheet.close();
      return;
    }
    if (event.key === "Escape") {
      onEscape();
      leave(root);
      return;
    }
    const typing = event.target instanceof Element && event.target.matches(".dw-field");
    if (!typing && !event.altKey && obey(event, session, playback)) event.preventDefault();
  });
}

function leave(root: HTMLElement): void {
  root.focus({ preventScroll: true });
  root.blur();
  root.closest<HTMLElement>(".jp-Cell")?.focus({ preventScroll: true });
}
