// The keyboard. While the widget has the focus, no key reaches the notebook.
import type { Action } from "./protocol";

const PLAIN_KEYS: Record<string, Action> = {
  ArrowLeft: { do: "undo" },
  ArrowRight: { do: "redo" },
  ArrowUp: { do: "undo" },
  ArrowDown: { do: "redo" },
  Home: { do: "first" },
  End: { do: "last" },
  " ": { do: "stock" },
};

function actionFor(event: KeyboardEvent): Action | undefined {
  if (event.altKey) return undefined;
  if (!event.ctrlKey && !event.metaKey) return PLAIN_KEYS[event.key];
  const key = event.key.toLowerCase();
  if (key === "z") return { do: event.shiftKey ? "redo" : "undo" };
  return key === "y" ? { do: "redo" } : undefined;
}

export function bindKeys(root: HTMLElement, send: (action: Action) => void, onEscape: () => void) {
  root.tabIndex = 0;
  root.dataset.lmSuppressShortcuts = "true";
  root.addEventListener("keydown", (event) => {
    event.stopPropagation();
    const { target, key } = event;
    if (key === "Escape") {
      onEscape();
      leave(root);
      return;
    }
    const typing = target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
    const pressing = target instanceof HTMLButtonElement && key === " ";
    const action = typing || pressing ? undefined : actionFor(event);
    if (!action) return;
    event.preventDefault();
    send(action);
  });
}

function leave(root: HTMLElement): void {
  root.focus({ preventScroll: true });
  root.blur();
  root.closest<HTMLElement>(".jp-Cell")?.focus({ preventScroll: true });
}
