// A sheet that lies over the table: the rules, or the list of keys.
import { button, element, icon, withSuits } from "../dom";
import type { Rulebook } from "../model/protocol";

export class Sheet {
  readonly el = element("div", "dw-sheet");

  constructor(private readonly returnFocus: () => void) {
    this.el.role = "dialog";
    this.el.tabIndex = 0;
    this.el.hidden = true;
  }

  get isOpen(): boolean {
    return !this.el.hidden;
  }

  /** Asking again for the sheet that is open closes it. */
  toggle(title: string, ...content: Node[]): void {
    if (this.isOpen && this.el.ariaLabel === title) {
      this.close();
      return;
    }
    const close = button("Close (Esc)", () => this.close(), icon("spent"), "Close");
    const heading = element("div", "dw-sheet-heading", element("b", "", title), close);
    this.el.replaceChildren(heading, element("div", "dw-sheet-body", ...content));
    this.el.ariaLabel = title;
    this.el.hidden = false;
    this.el.scrollTop = 0;
    this.el.focus({ preventScroll: true });
  }

  close(): void {
    if (!this.isOpen) return;
    if (this.el.matches(":focus-within")) this.returnFocus();
    this.el.hidden = true;
  }
}

export function definitions(entries: Record<string, string>): HTMLElement {
  const parts = Object.entries(entries).flatMap(([term, words]) => [
    element("dt", "", term),
    element("dd", "", ...withSuits(words)),
  ]);
  return element("dl", "", ...parts);
}

export function rulesPage({ topics, picture }: Rulebook): Node[] {
  const diagram = element("img", "");
  diagram.alt = "The layout of deal 1, as an example";
  diagram.src = `data:image/svg+xml,${encodeURIComponent(picture)}`;
  return [definitions(topics), diagram];
}
