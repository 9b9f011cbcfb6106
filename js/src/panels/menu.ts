// The More menu: deeper help, options, and files.
import { button, element, icon } from "../dom";
import type { Option, Parcel, ParcelKind, Search } from "../model/protocol";
import type { Session } from "../model/session";
import type { Sheet } from "./sheet";

// A notebook server drops a message much larger than this, once it is in base 64.
const LARGEST_UPLOAD = 7_000_000;

const OPTIONS: Record<Exclude<Option, "analysis">, string> = {
  autoplay: "Send safe cards home",
  light: "Winnability light (sees hidden cards)",
  four_colours: "Four-colour deck",
};

export class Menu {
  readonly el: HTMLElement;

  private readonly opener = button("More", () => this.show(!this.isOpen), icon("more"), "More");
  private readonly list = element("div", "dw-menu");
  private readonly boxes = new Map<Option, HTMLInputElement>();

  constructor(
    private readonly session: Session,
    private readonly sheet: Sheet,
    private readonly returnFocus: () => void,
    open: { record(): void; paste(): void },
  ) {
    const item = (label: string, act: () => void) =>
      button(
        "",
        () => {
          this.close();
          act();
        },
        label,
      );
    const ask = (label: string, search: Search) => item(label, () => session.send({ do: search }));
    const fetch = (label: string, kind: ParcelKind) =>
      item(label, () => session.request({ do: "fetch", kind }, (parcel) => this.deliver(parcel)));
    const picker = element("input", "");
    picker.type = "file";
    picker.hidden = true;
    picker.addEventListener("change", () => this.upload(picker));

    const levels = (["easy", "medium", "hard"] as const).map((level) => {
      const made = ask(level, level);
      made.title = `A winnable game that is ${level} for someone who cannot see the hidden cards`;
      return made;
    });
    const column = (...items: HTMLElement[]) => element("div", "dw-menu-column", ...items);
    this.list.append(
      column(
        ask("Hint that sees the hidden cards", "peek"),
        ask("Review this game", "review"),
        ask("Where did I go wrong?", "hindsight"),
        item("Daily deal", () => session.send({ do: "daily" })),
        ask("Deal me a winnable game", "winnable"),
        element("div", "dw-levels dw-actions", ...levels),
        element("hr", ""),
        ...Object.entries(OPTIONS).map(([name, label]) => this.checkbox(name as Option, label)),
        item("Full screen", () => this.toggleFullScreen()),
      ),
      column(
        item("Record of games", () => open.record()),
        fetch("Download this game", "game"),
        item("Open a saved game…", () => picker.click()),
        fetch("Download as a web page", "page"),
        element("hr", ""),
        item("Paste…", () => open.paste()),
        fetch("Copy the position (with hidden cards)", "position"),
        fetch("Copy the position's short code", "code"),
        fetch("Copy the moves", "moves"),
        fetch("Copy the result", "result"),
      ),
    );
    this.el = element("span", "dw-more", this.opener, this.list, picker);
    this.el.addEventListener("focusout", ({ relatedTarget }) => {
      if (!(relatedTarget instanceof Node && this.el.contains(relatedTarget))) this.show(false);
    });
    // Without this, a click on a label would first move the focus out, and so close the menu.
    this.list.addEventListener("mousedown", (event) => event.preventDefault());
    this.show(false);
  }

  get isOpen(): boolean {
    return !this.list.hidden;
  }

  close(): void {
    this.show(false);
    this.returnFocus();
  }

  update(): void {
    const { view, queued } = this.session;
    for (const [name, box] of this.boxes) {
      if (!queued) box.checked = view.options[name];
      if (name !== "autoplay") continue;
      box.disabled = !view.game.rules.hasSafeCards;
      const why = box.disabled ? "Under these rules no card is sure to be safe." : "";
      if (box.parentElement) box.parentElement.title = why;
    }
  }

  private show(open: boolean): void {
    this.list.hidden = !open;
    this.opener.ariaExpanded = String(open);
    if (!open) return;
    this.opener.focus({ preventScroll: true });
    this.list.scrollIntoView({ block: "nearest" });
  }

  private checkbox(name: Option, label: string): HTMLElement {
    const box = element("input", "");
    box.type = "checkbox";
    box.addEventListener("change", () => {
      this.session.send({ do: "option", name, on: box.checked });
      this.close();
    });
    this.boxes.set(name, box);
    return element("label", "", box, label);
  }

  private toggleFullScreen(): void {
    const root = this.el.closest(".dw-root");
    const change = document.fullscreenElement
      ? document.exitFullscreen()
      : root?.requestFullscreen();
    change?.catch(() => this.session.complain("This page may not use the full screen."));
  }

  private upload(picker: HTMLInputElement): void {
    const file = picker.files?.[0];
    picker.value = "";
    if (!file) return;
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

  private deliver({ name, text }: Parcel): void {
    if (name) {
      const link = element("a", "");
      link.href = URL.createObjectURL(new Blob([text]));
      link.download = name;
      link.click();
      setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
      return;
    }
    // The clipboard is missing on a plain http page, and may be refused on others.
    Promise.resolve()
      .then(() => navigator.clipboard.writeText(text))
      .then(
        () => this.session.complain("Copied."),
        () => this.sheet.toggle("Copy this text", element("pre", "", text)),
      );
  }
}
