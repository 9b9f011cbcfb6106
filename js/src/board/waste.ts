// The cards that the waste's top card covers, as a ribbon of tiles. The next to play comes first.
import { element, place, withSuits } from "../dom";
import type { Ribbon } from "../model/layout";
import { type Card, cardLabel } from "../model/piles";
import type { Blockage } from "../model/protocol";

export class WasteRibbon {
  readonly el = element("div", "dw-ribbon");
  private shown = "";

  constructor() {
    this.el.title = "The rest of the waste, the next card first. Click, or press V, to see it all.";
    this.el.ariaHidden = "true"; // the pile's own name has all its cards
  }

  update(
    ribbon: Ribbon | null,
    waste: readonly Card[],
    pointedAt: Card | undefined,
    blockage: Blockage | null,
  ): void {
    const key = JSON.stringify([ribbon, waste, pointedAt, blockage]);
    if (key === this.shown) return;
    this.shown = key;
    this.el.hidden = !ribbon;
    if (!ribbon) return;
    place(this.el, ribbon);
    this.el.style.setProperty("--dw-tile-width", `${ribbon.width / ribbon.columns}px`);
    this.el.style.setProperty("--dw-tile-height", `${ribbon.height / ribbon.rows}px`);

    const covered = waste.slice(0, -1).reverse();
    const places = ribbon.columns * ribbon.rows;
    const fitting = covered.length > places ? covered.slice(0, places - 2) : covered;
    const tiles = fitting.flatMap(({ id, face }) => {
      if (!face) return [];
      const tile = element("span", "dw-waste-tile", ...withSuits(cardLabel(face)));
      tile.classList.toggle("dw-twin", face === pointedAt?.face && id !== pointedAt.id);
      for (const role of ["blocks", "blocked"] as const)
        if (blockage?.[role].includes(id)) tile.classList.add(`dw-${role}`);
      return tile;
    });
    const rest = covered.length - fitting.length;
    this.el.replaceChildren(...tiles, rest ? element("span", "dw-rest", `+${rest}`) : "");
  }
}
