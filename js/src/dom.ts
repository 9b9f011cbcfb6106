// Small helpers for building elements.
import art from "../../devils_widget/pictures/card_art.json";
import type { Box } from "./model/layout";
import { clickCount } from "./touch";

export function element<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

export function place(target: HTMLElement, box: Partial<Box>): void {
  const pixels = (value?: number) => (value === undefined ? "" : `${value}px`);
  target.style.left = pixels(box.x);
  target.style.top = pixels(box.y);
  target.style.width = pixels(box.width);
  target.style.height = pixels(box.height);
}

const written = new WeakMap<HTMLElement, string>();

/** Set an element's text, unless it says that already. */
export function write(target: HTMLElement, text: string): void {
  if (written.get(target) === text) return;
  written.set(target, text);
  target.replaceChildren(...withSuits(text));
}

const SUIT_LETTERS: Record<string, string> = { "♣": "C", "♦": "D", "♥": "H", "♠": "S" };

/** Text in which suits are drawn as shapes, since some systems turn their glyphs into emoji. */
export function withSuits(text: string): (Node | string)[] {
  return text.split(/((?:10|[2-9AJQK])?[♣♦♥♠])/).map((part, index) => {
    if (index % 2 === 0) return part;
    const symbol = part.slice(-1);
    const suit = element("span", "dw-suit", symbol);
    return element("span", `dw-name dw-${SUIT_LETTERS[symbol] ?? ""}`, part.slice(0, -1), suit);
  });
}

/** Give the style sheet the suits' shapes. */
export function defineSuits(root: HTMLElement): void {
  for (const [suit, path] of Object.entries(art.suits)) {
    const svg = `<svg xmlns='http://www.w3.org/2000/svg' viewBox='-50 -50 100 100'><path d='${path}'/></svg>`;
    root.style.setProperty(`--dw-${suit}`, `url("data:image/svg+xml,${encodeURIComponent(svg)}")`);
  }
}

const ICONS = {
  first: "M6 5v14M18 6l-7 6 7 6",
  undo: "M15 6l-7 6 7 6",
  redo: "M9 6l7 6-7 6",
  last: "M18 5v14M6 6l7 6-7 6",
  play: "M8 5l11 7-11 7Z",
  pause: "M7 6h2.5v12H7ZM14.5 6H17v12h-2.5Z",
  up: "M5 4h14M12 20V9M7 13l5-5 5 5",
  solve: "M4 10a6 6 0 1 0 12 0a6 6 0 1 0-12 0M15 15l5 5",
  rules: "M12 6c-2-2-5-2-8-2v14c3 0 6 0 8 2c2-2 5-2 8-2V4c-3 0-6 0-8 2v14",
  more: "M5 12h.1M12 12h.1M19 12h.1",
  down: "M7 10l5 5 5-5",
  share: "M12 15V4M8 8l4-4 4 4M5 13v7h14v-7",
  eye: "M2 12c5-8 15-8 20 0c-5 8-15 8-20 0ZM10 12a2 2 0 1 0 4 0a2 2 0 1 0-4 0",
  hint: "M9.5 21h5M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8Z",
  new: "M12 5v14M5 12h14",
  again: "M5.2 9A7.5 7.5 0 1 1 4.8 14M4.5 4v5.2h5.2",
  spent: "M7 7l10 10M17 7L7 17",
  pencil: "M4 20l1-4L16 5l3 3L8 19ZM14 7l3 3",
  scales: "M4 18V6M4 18h16M8 14l4-5 3 3 4-6",
  branch: "M7 4v6a5 5 0 0 0 5 5h7M15 11l4 4-4 4",
};

export function icon(name: keyof typeof ICONS): HTMLElement {
  const made = element("span", `dw-icon dw-icon-${name}`);
  made.innerHTML = `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${ICONS[name]}"/></svg>`;
  return made;
}

export function button(title: string, onClick: () => void, ...content: (Node | string)[]) {
  const made = element("button", "dw-button", ...content);
  made.type = "button";
  made.title = title;
  made.addEventListener("click", onClick);
  return made;
}

/** A button on which a double click counts once. */
export function onceButton(title: string, onClick: () => void, ...content: (Node | string)[]) {
  const made = button(title, () => undefined, ...content);
  made.addEventListener("click", (event) => {
    if (clickCount(event) < 2) onClick();
  });
  return made;
}

/** Not `disabled`, which would drop the keyboard focus out of the widget. */
export function setDisabled(target: HTMLElement, disabled: boolean): void {
  if (target.ariaDisabled !== String(disabled)) target.ariaDisabled = String(disabled);
}

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const scoreText = (score: number, digits = 6) => String(Number(score.toPrecision(digits)));
