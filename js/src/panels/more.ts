// The More menu: what is wanted now and then, and the options.
import { element, icon, write } from "../dom";
import type { Session } from "../model/session";
import { checkbox, Menu, rule } from "./menu";

const OPTIONS = [
  ["autoplay", "Send safe cards home"],
  ["four_colours", "Four-colour deck"],
] as const;

export type Errands = Record<"share" | "paste" | "record" | "note" | "rules" | "keys", () => void>;

export class More extends Menu {
  private readonly tally = element("span", "");
  private readonly fullScreen = this.item("Full screen", () => this.toggleFullScreen());
  private readonly options = OPTIONS.map(([name, label]) => ({
    name,
    ...checkbox(label, (on) => {
      this.close();
      this.session.send({ do: "option", name, on });
    }),
  }));

  constructor(
    private readonly session: Session,
    returnFocus: () => void,
    errands: Errands,
  ) {
    super("More", [icon("more")], returnFocus);
    this.list.append(
      this.fullScreen,
      this.item("Rules", errands.rules),
      this.item("Keys", errands.keys, "?"),
      this.item("Record", errands.record, this.tally),
      rule(),
      this.item("Share…", errands.share),
      this.item("Paste or open…", errands.paste, "Ctrl+V"),
      this.item("Write a note", errands.note, "N"),
      rule(),
      ...this.options.map(({ el }) => el),
    );
  }

  override open(): void {
    this.fullScreen.ariaLabel = document.fullscreenElement ? "Leave full screen" : "Full screen";
    write(this.fullScreen, this.fullScreen.ariaLabel);
    super.open();
  }

  update(): void {
    const { view, queued } = this.session;
    write(this.tally, `Played ${view.tally.played} · Won ${view.tally.won}`);
    for (const { name, el, box } of this.options) {
      if (!queued) box.checked = view.options[name];
      box.disabled = name === "autoplay" && !view.game.rules.hasSafeCards;
      el.title = box.disabled ? "Under these rules no card is sure to be safe." : "";
    }
  }

  private toggleFullScreen(): void {
    const refuse = () => this.session.complain("This page may not use the full screen.");
    if (!document.fullscreenEnabled) refuse();
    else if (document.fullscreenElement) document.exitFullscreen().catch(refuse);
    else this.el.closest(".dw-root")?.requestFullscreen().catch(refuse);
  }
}
