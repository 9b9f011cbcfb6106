// The keyboard. While the widget has the focus, no key but Ctrl+S reaches the notebook.
import type { Board } from "./board";
import type { Selection } from "../model/gesture";
import type { Playback } from "../model/playback";
import {
  isCell,
  isFoundation,
  isTableau,
  nameInMove,
  type Option,
  type Step,
} from "../model/protocol";
import type { Session } from "../model/session";

export const KEY_LIST = {
  "1 to 9, 0": "Pick up from t1 to t10; with a card in hand, put it there",
  "W, R": "Pick up from the waste, the reserve",
  C: "Put the card in hand in a free cell; with none, pick up from each cell in turn",
  F: "Put the card in hand on a foundation; with none, pick up one that may be taken back, or jump to the line's next foundation move",
  Enter: "Send the card in hand to its best place; with none, accept the table's offer",
  "↑ ↓": "With a card in hand, hold more or fewer cards",
  "S, Space": "Draw or redeal. With a line ahead to review, Space plays and pauses.",
  "← →": "Undo, redo. So do Ctrl+Z and Ctrl+Y.",
  "Home, End": "First move, last move",
  Tab: "Reach the piles. There ← → go from pile to pile, and Enter picks up and puts down.",
  B: "Take up the next branch, where lines part",
  N: "Write a note on this move, or name or delete its line",
  "H, Shift+H": "Hint; hint that sees the hidden cards",
  "A, L": "Switch the analysis, the winnability light",
  V: "Show the whole waste",
  "Ctrl+V": "Paste a position, its code, moves or a saved game",
  Esc: "Put the card down; with none, give the keyboard back to the notebook",
};

export const KEYS_OF_A_SAVED_PAGE = {
  "← →": "One move back, one move on",
  "Home, End": "First move, last move",
  Space: "Play and pause",
  F: "Jump to the next foundation move",
  B: KEY_LIST.B,
  V: KEY_LIST.V,
};

const STEP_KEYS: Record<string, Step> = {
  ArrowLeft: "undo",
  ArrowRight: "redo",
  ArrowUp: "undo",
  ArrowDown: "redo",
  Home: "first",
  End: "last",
};

const OPTION_KEYS: Record<string, Option> = { a: "analysis", l: "light" };

export interface Parts {
  session: Session;
  playback: Playback;
  board: Board;
  selection: Selection;
  /** Close a menu or a sheet; false if none is open. */
  closeOverlay(): boolean;
  isCovered(): boolean;
  putDown(): void;
  acceptOffer(): void;
  showKeys(): void;
  writeNote(): void;
  onChange(): void;
}

export function bindKeys(root: HTMLElement, parts: Parts): void {
  root.tabIndex = 0;
  root.dataset.lmSuppressShortcuts = "true";
  root.addEventListener("keydown", (event) => {
    if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "s") {
      // Saving is the notebook's. It looks for this mark when the key reaches it.
      delete root.dataset.lmSuppressShortcuts;
      setTimeout(() => (root.dataset.lmSuppressShortcuts = "true"));
      return;
    }
    event.stopPropagation();
    // A letter would choose from a closed menu: S would deal Streets.
    if (event.target instanceof HTMLSelectElement && /^\S$/.test(event.key)) {
      event.preventDefault();
      root.focus({ preventScroll: true });
    }
    if (event.key === "Escape") {
      if (event.target instanceof HTMLSelectElement) {
        root.focus({ preventScroll: true });
        return;
      }
      if (parts.closeOverlay()) return;
      if (!parts.selection.lift) leave(root);
      parts.putDown();
      return;
    }
    const typing =
      event.target instanceof Element &&
      event.target.matches("input.dw-field, textarea, select:focus");
    if (typing || event.altKey || parts.isCovered() || !obey(event, parts)) return;
    event.preventDefault();
    parts.onChange();
  });
}

/** Returns false for a key that means nothing here. */
function obey(event: KeyboardEvent, parts: Parts): boolean {
  const { session, playback, selection, board } = parts;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (event.ctrlKey || event.metaKey) {
    if (key !== "z" && key !== "y") return false;
    playback.step(key === "z" && !event.shiftKey ? "undo" : "redo");
    return true;
  }
  const activates = key === "Enter" || key === " ";
  const isOnControl =
    event.target instanceof Element && event.target.matches("button, [type=checkbox]");
  if (activates && isOnControl && !selection.lift) return false;
  if (activates && event.target instanceof HTMLElement && event.target.matches(".dw-branch")) {
    event.target.click();
    return true;
  }

  const held = selection.lift;
  const piles = board.pileElements;
  const at = piles.findIndex((pile) => pile === event.target);
  const focused = piles[at]?.dataset.pile;
  const named = /^\d$/.test(key) ? `t${Number(key) || 10}` : { w: "w", r: "r", s: "stock" }[key];
  const step = STEP_KEYS[key];
  const option = OPTION_KEYS[key];

  if (held && (key === "ArrowUp" || key === "ArrowDown")) resize(parts, key === "ArrowUp" ? 1 : -1);
  else if (focused && (key === "ArrowLeft" || key === "ArrowRight"))
    piles.at((at + (key === "ArrowLeft" ? -1 : 1)) % piles.length)?.focus();
  else if (focused && activates) choose(parts, focused);
  else if (named) choose(parts, named);
  else if (step) playback.step(step);
  else if (key === "c") chooseCell(parts);
  else if (key === "f") chooseFoundation(parts);
  else if (key === "Enter" && held) {
    selection.hold(null);
    session.moveToBestPlace(held);
  } else if (key === "Enter") parts.acceptOffer();
  else if (key === " " && hasLineToPlay(session)) playback.toggle();
  else if (key === " ") choose(parts, "stock");
  else if (key === "h") session.send({ do: event.shiftKey ? "peek" : "hint" });
  else if (key === "b") playback.nextBranch();
  else if (key === "n" && !session.view.lesson) parts.writeNote();
  else if (option && !session.view.lesson)
    session.send({ do: "option", name: option, on: !session.view.options[option] });
  else if (key === "v") board.toggleSpread();
  else if (key === "?") parts.showKeys();
  else return false;
  return true;
}

/** Past a line's end the player is playing on, unless no move can be made there. */
function hasLineToPlay({ view, next, cursor, cardCount, isOffline }: Session): boolean {
  if (view.watch?.goesOn) return true;
  return view.history.review && (next !== undefined || cursor?.home === cardCount || isOffline);
}

/** Pick up from a pile, or put down on it. A run is taken if that is what fits there. */
function choose({ session, selection, playback }: Parts, pile: string): void {
  const cards = session.piles.get(pile);
  const held = selection.lift;
  if (!cards) return;
  playback.pause();
  session.skipReplay();
  session.dismissRefusal();
  selection.hold(null);
  if (pile === "stock") {
    session.send({ do: "stock" });
  } else if (!held) {
    const top = { source: pile, size: 1 };
    if (!isFoundation(pile) || session.targets(top)?.length) selection.hold(top);
  } else if (held.source !== pile) {
    const fitting = (session.legal ?? [])
      .filter(
        ([source, , target]) => source === held.source && nameInMove(target) === nameInMove(pile),
      )
      .map(([, size]) => size);
    const size = fitting.includes(held.size) ? held.size : (fitting[0] ?? held.size);
    session.move({ source: held.source, size }, pile);
  }
}

function chooseCell(parts: Parts): void {
  const { session, selection } = parts;
  const cells = [...session.piles.keys()].filter(isCell);
  const full = cells.filter((name) => session.piles.get(name)?.length);
  const source = selection.lift?.source;
  const isPuttingDown = source !== undefined && !isCell(source);
  const cell = isPuttingDown
    ? (cells.find((name) => !full.includes(name)) ?? cells[0])
    : full[(full.indexOf(source ?? "") + 1) % full.length];
  if (!isPuttingDown) selection.hold(null);
  if (cell) choose(parts, cell);
}

function chooseFoundation(parts: Parts): void {
  const { session, selection, playback } = parts;
  const source = selection.lift?.source;
  const giving = [...session.piles.keys()].filter(
    (name) => isFoundation(name) && session.targets({ source: name, size: 1 })?.length,
  );
  const next = giving[(giving.indexOf(source ?? "") + 1) % giving.length];
  if (source && !isFoundation(source)) choose(parts, "f1");
  else if (next && (source || !hasLineToPlay(session))) {
    selection.hold(null);
    choose(parts, next);
  } else playback.seekNextHome();
}

function resize({ session, selection }: Parts, by: number): void {
  const held = selection.lift;
  if (!held || !isTableau(held.source)) return;
  const size = held.size + by;
  if (size && session.piles.get(held.source)?.at(-size)?.face) selection.hold({ ...held, size });
}

function leave(root: HTMLElement): void {
  root.focus({ preventScroll: true });
  root.blur();
  root.closest<HTMLElement>(".jp-Cell")?.focus({ preventScroll: true });
}
