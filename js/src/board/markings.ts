// What is printed on the felt: the rules, and each pile's place and name.
import { element, icon, place } from "../dom";
import type { Layout, Zone } from "../model/layout";
import {
  isCell,
  isFoundation,
  isTableau,
  type PileRuleView,
  type RulesView,
} from "../model/protocol";

const BUILD_IN_BRIEF = {
  suit: "Same suit",
  alternate: "Red on black",
  other_suit: "Other suit",
  any: "Any suit",
};
const PILE_NAMES: Record<string, string> = { stock: "Stock", w: "Waste", r: "Reserve" };

export interface PileMarkings {
  el: HTMLElement;
  name: string;
  caption: HTMLElement;
  /** The part of the caption that says how many cards there are. */
  count: HTMLElement;
}

export function zoneMarkings(zone: Zone, tint: string, rules: RulesView): HTMLElement {
  const rule = rules.tableau[zone.firstPile];
  const groups = element("span", "", ` · ${rule?.groups ?? ""}`);
  const heading = element("div", "dw-zone-rule", element("b", "", rule?.words ?? ""), groups);
  heading.title = heading.textContent;
  const made = element("div", `dw-zone ${tint}`, heading);
  place(made, zone);
  return made;
}

/** Call once the zone is on the page. A narrow one gives its rule in brief, on two lines at need. */
export function fitRule(zone: HTMLElement | undefined, rule: PileRuleView | undefined): void {
  const heading = zone?.firstElementChild;
  if (!heading || !rule) return;
  const isCut = () => heading.scrollWidth > heading.clientWidth;
  if (isCut()) heading.replaceChildren(element("b", "", BUILD_IN_BRIEF[rule.build]));
  if (isCut()) heading.classList.add("dw-two-lines");
}

export function pileMarkings(pile: string, layout: Layout, rules: RulesView): PileMarkings {
  const { x, y } = layout.slots.get(pile) ?? { x: 0, y: 0 };
  const [slot, count] = [element("div", "dw-slot"), element("b", "")];
  const el = element("div", "dw-pile", slot);
  el.dataset.pile = pile;
  el.role = "button";
  const caption = element("div", "dw-caption dw-above");
  const title = (words: string) => element("span", "dw-pile-name", `${words} `);
  place(caption, { x, y });

  let name = PILE_NAMES[pile] ?? pile;
  const rule = isTableau(pile) ? rules.tableau[Number(pile.slice(1)) - 1] : undefined;
  if (rule) {
    // Along the bottom edge, like the letters of a chessboard.
    caption.append(pile);
    caption.classList.add("dw-coordinate");
    place(caption, { x, y: y + layout.fanRoom + layout.cardHeight, width: layout.cardWidth });
    if (rules.spaces === "king") slot.append("K");
    el.setAttribute("aria-description", `${rule.words}, ${rule.groups}`);
  } else if (isFoundation(pile)) {
    name = `Foundation ${pile.slice(1)}`;
    slot.append(rules.base);
    if (pile === "f1") {
      const rule = element("span", "", ` · ${rules.foundations}`);
      caption.append(element("span", "", title("Foundations"), count), rule);
      caption.classList.add("dw-wraps-away");
      place(caption, { x, y, width: layout.width - x });
    }
  } else if (isCell(pile)) {
    name = `Free cell ${pile.slice(1)}`;
    if (pile === "c1") caption.append(rules.cells > 1 ? "Free cells" : "Cell");
  } else {
    caption.append(title(name), count);
    count.dataset.count = pile;
    if (pile === "stock") slot.append(icon("again"), icon("spent"));
  }
  return { el, name, caption, count };
}
