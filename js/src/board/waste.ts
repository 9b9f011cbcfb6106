// The waste, spread out under the board to be read.
import { button, element, icon, withSuits } from "../dom";
import { type Card, cardLabel, spoken } from "../model/piles";

export class WasteSpread {
  readonly el = element("div", "dw-spread");
  readonly button = button("Spread the waste out (V)", () => this.toggle(), icon("spread"));
  private shown = "";

  constructor(private readonly onToggle: () => void) {
    this.el.hidden = true;
    this.button.classList.add("dw-spread-button");
    this.button.ariaLabel = "Spread the waste";
    this.button.ariaPressed = "false";
  }

  toggle(): void {
    this.el.hidden = !this.el.hidden;
    this.button.ariaPressed = String(!this.el.hidden);
    this.onToggle();
  }

  update(waste: readonly Card[], pointedAt: Card | undefined): void {
    const key = JSON.stringify([waste, pointedAt]);
    if (this.el.hidden || key === this.shown) return;
    this.shown = key;
    const chips = waste.map(({ id, face }) => {
      const label = cardLabel(face ?? "");
      const chip = element("span", "dw-chip", ...withSuits(label));
      chip.role = "img";
      chip.ariaLabel = spoken(label);
      chip.classList.toggle("dw-twin", face === pointedAt?.face && id !== pointedAt.id);
      return chip;
    });
    const caption = waste.length ? "Waste, top card last" : "The waste is empty";
    this.el.replaceChildren(element("b", "", caption), ...chips);
  }
}
