// The waste, spread out under the board to be read.
import { button, element, icon, withSuits } from "../dom";
import { type Card, cardLabel, spoken } from "../model/piles";
import type { Blockage } from "../model/protocol";

export class WasteSpread {
  readonly el = element("div", "dw-spread");
  readonly button = button("Spread the waste out (V)", () => this.toggle(), icon("spread"));
  private shown = "";
  private isAskedFor = false;

  constructor(private readonly onToggle: () => void) {
    this.el.hidden = true;
    this.button.classList.add("dw-spread-button");
    this.button.ariaLabel = "Spread the waste";
    this.button.ariaPressed = "false";
  }

  toggle(): void {
    this.isAskedFor = !this.isAskedFor;
    this.button.ariaPressed = String(this.isAskedFor);
    this.onToggle();
  }

  /** It opens by itself where the cards that lose the game lie in the waste. */
  update(waste: readonly Card[], pointedAt: Card | undefined, blockage: Blockage | null): void {
    const isOpen = this.isAskedFor || waste.some(({ id }) => blockage?.blocked.includes(id));
    if (this.el.hidden === isOpen) this.el.hidden = !isOpen;
    const key = JSON.stringify([waste, pointedAt, blockage]);
    if (!isOpen || key === this.shown) return;
    this.shown = key;
    const chips = waste.map(({ id, face }) => {
      const label = cardLabel(face ?? "");
      const chip = element("span", "dw-chip", ...withSuits(label));
      chip.role = "img";
      chip.ariaLabel = spoken(label);
      chip.classList.toggle("dw-twin", face === pointedAt?.face && id !== pointedAt.id);
      for (const role of ["blocks", "blocked"] as const)
        if (blockage?.[role].includes(id)) chip.classList.add(`dw-${role}`);
      return chip;
    });
    const caption = waste.length ? "Waste, top card last" : "The waste is empty";
    this.el.replaceChildren(element("b", "", caption), ...chips);
  }
}
