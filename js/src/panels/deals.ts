// The New deal menu: which cards to play next, and by which house rules.
import { button, element, icon } from "../dom";
import type { Playback } from "../model/playback";
import type { Action } from "../model/protocol";
import type { Session } from "../model/session";
import { checkbox, Menu, rule } from "./menu";

export class Deals extends Menu {
  private readonly number = element("input", "dw-field dw-number");
  private readonly houseRules = element("div", "dw-menu-part");
  private shownRules = "";

  constructor(
    private readonly session: Session,
    playback: Playback,
    returnFocus: () => void,
  ) {
    super("New deal", [icon("new"), "New deal"], returnFocus);
    const ask = (label: string, action: Action, aside?: string) =>
      this.item(label, () => session.send(action), aside);
    const levels = (["easy", "medium", "hard"] as const).map((level) => {
      const made = ask(level, { do: level });
      made.classList.add("dw-level");
      made.title = `A winnable deal that is ${level} for someone who cannot see the hidden cards`;
      return made;
    });
    this.list.append(
      ask("Random deal", { do: "new" }),
      ask("Daily deal", { do: "daily" }, "the same for all"),
      ask("Winnable deal", { do: "winnable" }),
      element("div", "dw-menu-row dw-actions", ...levels),
      this.numberRow(),
      this.houseRules,
      rule(),
      this.item("Restart", () => playback.step("first"), "keeps your moves"),
    );
  }

  override open(): void {
    this.number.value = this.session.view.game.number ?? "";
    super.open();
  }

  update(): void {
    const { houseRules, game } = this.session.view;
    if (this.shownRules === (this.shownRules = JSON.stringify([game.id, houseRules]))) return;
    const boxes = houseRules.map(([name, label, isOn]) => {
      const { el, box } = checkbox(label, (on) => {
        this.close();
        this.session.send({ do: "vary", name, on });
      });
      box.checked = isOn;
      el.title = "Deals these cards again under the new rules. This game is kept.";
      return el;
    });
    this.houseRules.replaceChildren(...(boxes.length ? [rule()] : []), ...boxes);
  }

  private numberRow(): HTMLElement {
    const { number } = this;
    const deal = () => {
      this.close();
      this.session.send({ do: "deal", number: number.value });
    };
    number.ariaLabel = "Deal number";
    number.title = "In FreeCell, ms186216 is Microsoft's deal 186216.";
    number.autocapitalize = "off";
    number.spellcheck = false;
    number.addEventListener("focus", () => number.select());
    number.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.stopPropagation(); // or the table, which now has the focus, would accept its offer
      deal();
    });
    const go = button("Deal this number (Enter)", deal, "Go");
    return element("div", "dw-menu-row dw-actions", element("label", "", "Number", number), go);
  }
}
