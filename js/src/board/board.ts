// The felt: piles, their captions, and the cards on them.
import { arrowMarkup, arrowsOnShow } from "./arrow";
import { CardElement } from "./cards";
import { counted, element, icon, place, withSuits, write } from "../dom";
import { type Layout, layOut, offsets, pileBox, type Point } from "../model/layout";
import { type Card, contents, lifted } from "../model/piles";
import {
  isCell,
  isFoundation,
  isTableau,
  type LegalMove,
  type Lift,
  type PileRuleView,
  type RulesView,
} from "../model/protocol";
import type { Session } from "../model/session";

const BUILD_SIGNS = { suit: "♠♠", alternate: "♠♥", other_suit: "♠♣", any: "" };
const BUILD_IN_BRIEF = {
  suit: "In suit",
  alternate: "Alternate",
  other_suit: "Other suit",
  any: "Any suit",
};
const PILE_NAMES: Record<string, string> = { stock: "Stock", w: "Waste", r: "Reserve" };
// In card widths: where less of a card shows, its full-size rank would be cut off.
const TIGHT_STRIP = 0.35;

interface PileElement {
  el: HTMLElement;
  name: string;
  caption: HTMLElement;
  shown: readonly Card[] | null;
}

export class Board {
  readonly el = element("div", "dw-board");
  layout: Layout | null = null;

  private readonly cards = new Map<number, CardElement>();
  private readonly piles = new Map<string, PileElement>();
  private readonly redeals = element("div", "dw-redeals");
  private readonly arrow = element("div", "dw-arrow");
  private readonly motion = matchMedia("(prefers-reduced-motion: no-preference)");
  private marked: [HTMLElement, string][] = [];
  private readonly relatives: HTMLElement[] = [];
  private movable = new Set<HTMLElement | undefined>();
  private dragged: CardElement[] = [];
  private width = 0;
  private room = 0;
  private builtFor = "";

  constructor(
    private readonly session: Session,
    private readonly spreadButton: HTMLElement,
  ) {}

  /** The piles, in the order that the arrow keys visit them. */
  get pileElements(): HTMLElement[] {
    return [...this.piles.values()].map(({ el }) => el);
  }

  /** Mark a card's twins, and the cards that it could go on. */
  markRelatives(card: Card | undefined): void {
    for (const el of this.relatives.splice(0)) el.classList.remove("dw-twin", "dw-support");
    if (!card?.face) return;
    const { piles, rulebook, view } = this.session;
    for (const [name, cards] of piles) {
      const build = isTableau(name) && view.game.rules.tableau[Number(name.slice(1)) - 1]?.build;
      const supports = build ? (rulebook.supports[build]?.[card.face] ?? "") : "";
      for (const { id, face } of cards) {
        const el = this.cards.get(id)?.el;
        if (!el || !face || id === card.id || !(face === card.face || supports.includes(face)))
          continue;
        el.classList.add(face === card.face ? "dw-twin" : "dw-support");
        this.relatives.push(el);
      }
    }
  }

  /** A finger on any other card scrolls the page. */
  private markMovable(legal: LegalMove[]): void {
    const movable = new Set<HTMLElement | undefined>(
      legal.map(([source, size]) => this.elementsOf({ source, size })[0]?.el),
    );
    for (const el of this.movable) if (!movable.has(el)) el?.classList.remove("dw-movable");
    for (const el of movable) if (!this.movable.has(el)) el?.classList.add("dw-movable");
    this.movable = movable;
  }

  resize(width: number, room: number): void {
    this.room = room;
    this.width = width;
    this.update();
  }

  update(): void {
    if (!this.width) return;
    const { shownPiles: piles, view, legal } = this.session;
    const key = `${view.game.id} ${this.width} ${this.room}`;
    const rebuilt = key !== this.builtFor;
    if (rebuilt) this.build(view.game.rules);
    this.builtFor = key;

    const arrivals: CardElement[] = [];
    for (const [name, cards] of piles) {
      arrivals.push(...this.showPile(name, cards, !rebuilt && this.motion.matches));
    }
    for (const card of arrivals) card.flyHigh();
    if (legal) this.markMovable(legal);

    const { redeals = null, canRedeal = false } =
      this.session.replay.node ?? this.session.cursor ?? view.board;
    const left = redeals === null ? "Redeals: no limit" : `${counted(redeals, "redeal")} left`;
    const { hasRedeals, hasStock } = view.game.rules;
    if (hasStock) write(this.redeals, hasRedeals ? left : "No redeal");
    else write(this.redeals, "");
    this.piles.get("stock")?.el.classList.toggle("dw-can-redeal", canRedeal);
  }

  /** Mark the cards held and where they may go; with none held, the next move of a line. */
  mark(held: Lift | null, aimedAt: string | null): void {
    for (const [el, name] of this.marked) el.classList.remove(name);
    this.marked = [];
    const { piles } = this.session;
    const paths = held ? [] : arrowsOnShow(this.session);
    const { layout } = this;
    if (paths.length && layout) {
      this.arrow.innerHTML = paths.map((path) => arrowMarkup(layout, piles, path)).join("");
      for (const card of paths.flatMap(({ lift }) => this.elementsOf(lift)))
        this.marked.push([card.el, "dw-next"]);
    }
    if (this.arrow.hidden !== !paths.length) this.arrow.hidden = !paths.length;
    if (held) this.markHeld(held, aimedAt);
    else this.markBlockage();
    for (const [el, name] of this.marked) el.classList.add(name);
  }

  private markBlockage(): void {
    const { view, legal } = this.session;
    for (const role of ["blocks", "blocked"] as const) {
      const cards = (legal && view.blockage?.[role]) ?? [];
      for (const card of cards.flatMap((id) => this.cards.get(id) ?? []))
        this.marked.push([card.el, `dw-${role}`]);
    }
  }

  private markHeld(held: Lift, aimedAt: string | null): void {
    for (const card of this.elementsOf(held)) this.marked.push([card.el, "dw-selected"]);
    for (const name of this.session.targets(held) ?? []) {
      const pile = this.piles.get(name);
      if (pile) this.marked.push([pile.el, "dw-target"]);
      if (pile && name === aimedAt) this.marked.push([pile.el, "dw-aimed"]);
    }
  }

  /** Show cards away from their place; returns where the lowest one's corner now is. */
  drag(lift: Lift, by: Point): Point {
    this.dragged = this.elementsOf(lift);
    for (const card of this.dragged) card.drag(by);
    const at = this.dragged[0]?.at ?? { x: 0, y: 0 };
    return { x: at.x + by.x, y: at.y + by.y };
  }

  endDrag(): void {
    for (const card of this.dragged.splice(0)) {
      card.release(this.motion.matches);
      card.flyHigh();
    }
  }

  private elementsOf(lift: Lift): CardElement[] {
    return lifted(this.session.piles, lift).flatMap(({ id }) => this.cards.get(id) ?? []);
  }

  /** Returns the cards that have come from another pile. */
  private showPile(name: string, cards: readonly Card[], animate: boolean): CardElement[] {
    const { layout } = this;
    const pile = this.piles.get(name);
    if (!layout || !pile || (pile.shown && sameCards(pile.shown, cards))) return [];
    const before = pile.shown ?? [];
    pile.shown = cards;
    const box = pileBox(layout, name, cards);
    place(pile.el, box);
    pile.el.ariaLabel = `${pile.name}: ${contents(cards, isFoundation(name))}`;
    if (name in PILE_NAMES) write(pile.caption, String(cards.length));

    const places = offsets(layout, name, cards);
    const strip = (places.at(-1)?.y ?? 0) - (places.at(-2)?.y ?? 0);
    pile.el.classList.toggle(
      "dw-tight",
      strip > 0 && cards.at(-2)?.face !== null && strip < TIGHT_STRIP * layout.cardWidth,
    );
    const arrivals: CardElement[] = [];
    let inOrder = true;
    cards.forEach(({ id, face }, index) => {
      const card = this.cards.get(id) ?? new CardElement();
      this.cards.set(id, card);
      inOrder &&= before[index]?.id === id;
      if (!inOrder) pile.el.append(card.el);
      // One card more than shows stays drawn, for when the top one is lifted or still gliding.
      const covered = !isTableau(name) && index < cards.length - (name === "w" ? 4 : 2);
      card.show(face, covered);
      card.rest(box, places[index] ?? { x: 0, y: 0 }, animate && !covered);
      if (!inOrder) arrivals.push(card);
    });
    return arrivals;
  }

  private build(rules: RulesView): void {
    const { piles, view } = this.session;
    // A puzzle's few cards need less felt than a whole game.
    const isPuzzle = view.lesson && !view.game.number && !this.session.isOffline;
    const longest = isPuzzle ? Math.min(rules.cardsOut, rules.tallest + 5) : Infinity;
    const layout = layOut(piles, rules, this.width, this.room, longest);
    this.layout = layout;
    this.cards.clear();
    this.piles.clear();
    this.el.style.height = `${layout.height}px`;
    this.el.style.setProperty("--dw-card-width", `${layout.cardWidth}px`);
    this.el.style.setProperty("--dw-card-height", `${layout.cardHeight}px`);
    this.el.classList.toggle("dw-small", layout.cardWidth < 43);
    this.el.classList.toggle("dw-tiny", layout.cardWidth < 30);

    const zones = layout.zones.map((zone, index) => {
      const rule = rules.tableau[zone.firstPile];
      const groups = element("span", "", ` · ${rule?.groups ?? ""}`);
      const heading = element("div", "dw-zone-rule", element("b", "", rule?.words ?? ""), groups);
      const el = element("div", `dw-zone dw-zone-${index % 2}`, heading);
      heading.title = heading.textContent;
      place(el, zone);
      return el;
    });
    const notes = element("div", "dw-notes", rules.notes.join(" · "));
    notes.title = notes.textContent;
    const underTopRow = element("div", "dw-caption dw-under", this.redeals, notes);
    const focused = this.el.querySelector<HTMLElement>(":focus")?.dataset.pile;
    this.el.replaceChildren(...zones, underTopRow, this.arrow);
    layout.zones.forEach(({ firstPile }, index) => {
      fitRule(zones[index]?.firstElementChild, rules.tableau[firstPile]);
    });
    for (const [name, slot] of layout.slots) this.buildPile(name, slot, rules);
    if (focused)
      (this.piles.get(focused)?.el ?? this.pileElements[0])?.focus({ preventScroll: true });
    const x = Math.min(...[...layout.slots.values()].map((slot) => slot.x));
    const y = (layout.slots.get("f1")?.y ?? 0) + layout.cardHeight;
    place(underTopRow, { x, y, width: this.width - 2 * x });
  }

  private buildPile(name: string, slot: Point, rules: RulesView): void {
    const empty = element("div", "dw-slot");
    const caption = element("b", "");
    const label = element("div", "dw-caption dw-above", caption);
    const el = element("div", "dw-pile", empty);
    el.dataset.pile = name;
    el.role = "button";
    el.tabIndex = this.piles.size ? -1 : 0;

    const rule = isTableau(name) ? rules.tableau[Number(name.slice(1)) - 1] : undefined;
    if (rule) {
      const sign = element("span", "dw-build", ...withSuits(BUILD_SIGNS[rule.build]));
      sign.ariaHidden = "true";
      label.replaceChildren(name, sign);
      label.classList.add("dw-pile-rule");
      if (rules.spaces === "king") empty.append("K");
      el.ariaLabel = name;
      label.title = `${name}: ${rule.words}, ${rule.groups}`;
      el.setAttribute("aria-description", `${rule.words}, ${rule.groups}`);
    } else if (isFoundation(name)) {
      empty.append(rules.base);
      el.ariaLabel = `Foundation ${name.slice(1)}`;
      if (name === "f1")
        label.replaceChildren(element("b", "", "Foundations"), ` · ${rules.foundations}`);
    } else if (isCell(name)) {
      el.ariaLabel = `Free cell ${name.slice(1)}`;
      if (name === "c1") caption.append(rules.cells > 1 ? "Free cells" : "Cell");
    } else {
      el.ariaLabel = PILE_NAMES[name] ?? name;
      label.prepend(element("span", "dw-pile-name", `${el.ariaLabel} `));
      caption.dataset.count = name;
      if (name === "stock") empty.append(icon("again"), icon("spent"));
    }
    if (name === "w") label.append(this.spreadButton);
    place(label, slot);
    this.el.append(label, el);
    this.piles.set(name, { el, name: el.ariaLabel, caption, shown: null });
  }
}

/** A narrow zone gives its rule in brief, or leaves it to the sign above each pile. */
function fitRule(heading: Element | null | undefined, rule: PileRuleView | undefined): void {
  if (!heading || !rule) return;
  const isCut = () => heading.scrollWidth > heading.clientWidth;
  if (isCut()) heading.replaceChildren(element("b", "", BUILD_IN_BRIEF[rule.build]));
  if (isCut()) heading.replaceChildren();
}

function sameCards(a: readonly Card[], b: readonly Card[]): boolean {
  return (
    a.length === b.length && a.every(({ id, face }, i) => id === b[i]?.id && face === b[i].face)
  );
}
