// Paste or open: a position, its code, moves or a saved game, from the clipboard or a file.
import { button, element, write } from "../dom";
import type { Session } from "../model/session";
import type { Sheet } from "./sheet";

const TITLE = "Paste or open";
// A notebook server drops a message much larger than this.
const LONGEST = 5_000_000;
const LARGEST_UPLOAD = 7_000_000;

export class Paste {
  private readonly text = element("textarea", "dw-field");
  private readonly objection = element("div", "dw-objection");
  private readonly page: HTMLElement;

  constructor(
    private readonly session: Session,
    private readonly sheet: Sheet,
  ) {
    const { text } = this;
    text.ariaLabel = "A position, its code, moves, or a saved game";
    text.placeholder = `${text.ariaLabel}. For example:\n\n4H to 5H\ndraw\n7H home`;
    text.spellcheck = false;
    text.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
      if (key === "Enter" && (ctrlKey || metaKey)) this.read(text.value);
    });
    this.objection.role = "alert";
    const read = button(
      "Put it on the table (Ctrl+Enter)",
      () => this.read(text.value),
      "Put it on the table",
    );
    const picker = Object.assign(element("input", ""), { type: "file", hidden: true });
    picker.addEventListener("change", () => this.upload(picker));
    const pick = button("", () => picker.click(), "Open a saved game…");
    this.page = element(
      "div",
      "dw-paste",
      text,
      this.objection,
      element("div", "dw-actions", read, pick, picker),
    );
  }

  open(): void {
    if (!this.page.offsetParent) this.sheet.toggle(TITLE, this.page);
    this.text.focus({ preventScroll: true });
    if (!this.objection.textContent) this.text.select();
  }

  /** The text stays in the box, to be mended if it is refused or is legal only in part. */
  read(text: string): void {
    const show = (objection: string) => {
      this.text.value = text;
      write(this.objection, objection);
      if (objection) this.open();
      else this.sheet.close();
    };
    if (text.length > LONGEST) show("That is too long to paste. Open it from Python.");
    else this.session.request({ do: "paste", text }, (answer) => show(answer.text));
  }

  private upload(picker: HTMLInputElement): void {
    const file = picker.files?.[0];
    picker.value = "";
    if (!file) return;
    this.sheet.close();
    if (file.size > LARGEST_UPLOAD) {
      this.session.complain(`${file.name} is over 7 MB. Open it with Game.load in Python.`);
      return;
    }
    const reader = new FileReader();
    reader.onerror = () => this.session.complain(`Cannot read ${file.name}.`);
    reader.onload = () => {
      const data = (reader.result as string).replace(/^[^,]*,?/, "");
      this.session.send({ do: "open", name: file.name, data });
    };
    reader.readAsDataURL(file);
  }
}

/** Ctrl+V on the table. The browser aims it at the page, since the table is no field. Returns the undoing. */
export function hearPasting(root: HTMLElement, paste: Paste): () => void {
  const listener = (event: ClipboardEvent) => {
    const text = event.clipboardData?.getData("text");
    if (!text || !root.matches(":focus-within") || root.querySelector(".dw-field:focus")) return;
    event.preventDefault();
    event.stopPropagation();
    paste.read(text);
  };
  addEventListener("paste", listener, true);
  return () => removeEventListener("paste", listener, true);
}
