// A button and the menu that it opens.
import { button, element } from "../dom";

const STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

export class Menu {
  readonly el: HTMLElement;
  readonly opener: HTMLButtonElement;
  readonly list = element("div", "dw-menu");

  constructor(
    name: string,
    face: (Node | string)[],
    private readonly returnFocus: () => void,
  ) {
    const { list } = this;
    this.opener = button(name, () => (this.isOpen ? this.close() : this.open()), ...face);
    this.opener.ariaLabel = list.ariaLabel = name;
    list.role = "group";
    list.tabIndex = -1;
    this.el = element("span", "dw-menu-owner", this.opener, list);
    this.el.addEventListener("focusout", ({ relatedTarget }) => {
      if (!(relatedTarget instanceof Node && list.contains(relatedTarget))) this.show(false);
    });
    // Safari gives a button no focus, so a click would first move it out, and close the menu.
    this.el.addEventListener("mousedown", (event) => {
      if (!(event.target instanceof Element && event.target.matches(".dw-field")))
        event.preventDefault();
    });
    list.addEventListener("keydown", (event) => this.walk(event));
    this.show(false);
  }

  get isOpen(): boolean {
    return !this.list.hidden;
  }

  open(): void {
    this.show(true);
    this.list.focus({ preventScroll: true });
    this.list.scrollIntoView({ block: "nearest" });
  }

  close(): void {
    this.show(false);
    this.returnFocus();
  }

  /** `aside` is set in grey at the end of the row. */
  item(label: string, act: () => void, aside?: Node | string): HTMLButtonElement {
    const choose = () => {
      this.close();
      act();
    };
    const made = button("", choose, label, aside ? element("span", "dw-aside", aside) : "");
    made.ariaLabel = label;
    return made;
  }

  private show(open: boolean): void {
    this.list.hidden = !open;
    this.opener.ariaExpanded = String(open);
  }

  private walk(event: KeyboardEvent): void {
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    const all = this.list.querySelectorAll<HTMLElement>("button, input:enabled");
    const items = [...all].filter((each) => each.offsetParent);
    const at = items.findIndex((each) => each === event.target);
    items.at(at < 0 ? Math.min(step, 0) : (at + step) % items.length)?.focus();
  }
}

export function checkbox(label: string, onChange: (on: boolean) => void) {
  const box = element("input", "");
  box.type = "checkbox";
  box.addEventListener("change", () => onChange(box.checked));
  return { el: element("label", "dw-check", box, label), box };
}

export const rule = () => element("hr", "");
