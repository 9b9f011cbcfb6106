// The bar under the board: the tally, the light, and the way to the list of keys.
import { button, element, write } from "../dom";
import { isFoundation } from "../model/protocol";
import type { Session } from "../model/session";

const LIGHT_WORDS = {
  searching: "Searching…",
  winnable: "Winnable",
  unwinnable: "Lost",
  unknown: "Unknown",
};

export class Footer {
  readonly el: HTMLElement;

  private readonly tally: HTMLElement;
  private readonly light = element("span", "dw-light");
  private readonly progress = element("span", "dw-progress");

  constructor(
    private readonly session: Session,
    showKeys: () => void,
    showRecord: () => void,
  ) {
    this.tally = button("Show the record of your games", showRecord);
    this.tally.classList.add("dw-tally");
    const keys = button("List the keys (?)", showKeys, "Keys");
    this.el = element("div", "dw-footer", this.tally, this.light, this.progress, keys);
  }

  update(): void {
    const { view, shownPiles, cardCount, cursor, light } = this.session;
    const { played, won } = view.tally;
    write(this.tally, `Moves ${cursor?.depth ?? "…"} · Played ${played} · Won ${won}`);

    this.light.hidden = !view.options.light;
    const state = light.state ?? "searching";
    this.light.dataset.light = state;
    this.light.title = light.failure ?? "Whether this position can be won, with every card known";
    write(this.light, LIGHT_WORDS[state]);

    let home = 0;
    for (const [name, cards] of shownPiles) if (isFoundation(name)) home += cards.length;
    write(this.progress, `${home} of ${cardCount} home`);
    this.progress.style.setProperty("--dw-home", String(home / cardCount));
  }
}
