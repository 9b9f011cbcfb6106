// The tools for the move at the cursor: its note, its line's name, and what becomes of its line.
import { button, counted, element, icon, onceButton, setDisabled, write } from "../dom";
import type { Session } from "../model/session";
import type { TreeNode } from "../model/tree";

export class Study {
  readonly el: HTMLElement;
  readonly button = button(
    "Write a note, or name or delete this line (N)",
    () => this.toggle(),
    icon("pencil"),
  );

  private readonly note = this.field("Note on this move");
  private readonly name = this.field("Name of this line");
  private readonly remove: HTMLElement;
  private readonly restore: HTMLElement;
  /** What each field held when Python last had its text. */
  private readonly sent = { note: "", name: "" };
  /** What the fields were filled from. Typing belongs to it, even if the cursor has moved on. */
  private about: { game: number; node: TreeNode } | undefined;

  constructor(
    private readonly session: Session,
    private readonly returnFocus: () => void,
  ) {
    const ask = (action: "main" | "delete") => () => {
      if (this.about)
        session.send({ do: action, game: this.about.game, node: this.about.node.index });
    };
    this.remove = onceButton("Delete this move and all that follows it", ask("delete"), "Delete");
    this.restore = onceButton("Bring back the moves that were last deleted", () =>
      session.send({ do: "undelete" }),
    );
    // A name is sent only when it is whole: on its way it might match its neighbour's.
    this.note.addEventListener("input", () => this.save());
    const main = button("Put this line first wherever lines part", ask("main"), "Make main");
    this.el = element(
      "div",
      "dw-study",
      this.note,
      this.name,
      element("div", "dw-actions", main, this.remove, this.restore),
    );
    this.el.hidden = true;
    this.button.classList.add("dw-edit");
    this.button.ariaLabel = "Edit this move";
    this.button.ariaExpanded = "false";
  }

  toggle(): void {
    if (this.el.hidden) this.open();
    else this.close();
  }

  open(): void {
    this.el.hidden = false;
    this.button.ariaExpanded = "true";
    this.update();
    this.note.focus();
  }

  get isOpen(): boolean {
    return !this.el.hidden;
  }

  close(): void {
    this.returnFocus();
    this.el.hidden = true;
    this.button.ariaExpanded = "false";
  }

  update(): void {
    const { cursor, view, queued } = this.session;
    this.restore.hidden = !view.deletion;
    write(this.restore, `Restore ${counted(view.deletion?.moves ?? 0, "move")}`);
    if (this.el.hidden || !cursor || this.el.querySelector("input:focus")) return;
    if (queued && cursor === this.about?.node) return; // what was typed has yet to come back
    this.about = { game: view.game.id, node: cursor };
    this.note.value = cursor.note ?? "";
    this.name.value = cursor.line ?? "";
    Object.assign(this.sent, { note: this.note.value, name: this.name.value });
    setDisabled(this.remove, !cursor.depth);
  }

  /** Send what has been typed. */
  save(): void {
    const { about, sent } = this;
    for (const field of ["note", "name"] as const) {
      const text = this[field].value;
      if (!about || text === sent[field]) continue;
      sent[field] = text;
      this.session.send({ do: field, game: about.game, node: about.node.index, text });
    }
  }

  private field(label: string): HTMLInputElement {
    const made = element("input", "dw-field");
    made.ariaLabel = made.placeholder = label;
    made.addEventListener("change", () => this.save());
    made.addEventListener("keydown", ({ key, isComposing }) => {
      if (key === "Enter" && !isComposing) this.returnFocus();
    });
    return made;
  }
}
