// The Share menu: every way to copy or download a game.
import { element, icon } from "../dom";
import type { Parcel, ParcelKind } from "../model/protocol";
import type { Session } from "../model/session";
import { Menu, rule } from "./menu";
import type { Sheet } from "./sheet";

export class Share extends Menu {
  constructor(
    private readonly session: Session,
    private readonly sheet: Sheet,
    returnFocus: () => void,
  ) {
    super("Share", [icon("share")], returnFocus);
    const fetch = (label: string, kind: ParcelKind, aside: string) =>
      this.item(
        label,
        () => session.request({ do: "fetch", kind }, (parcel) => this.deliver(parcel)),
        aside,
      );
    this.el.classList.add("dw-share");
    this.list.append(
      fetch("Copy the result", "result", "no spoilers"),
      fetch("Copy the moves", "moves", ""),
      fetch("Copy the position", "position", "with hidden cards"),
      fetch("Copy its short code", "code", ""),
      rule(),
      fetch("Download this game", "game", ".json"),
      fetch("Download as a web page", "page", ".html"),
    );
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
