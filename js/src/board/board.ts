// The felt: piles, their captions, and the cards on them.
import { arrowsMarkup, arrowsOnShow } from "./arrow";
import { CardElement } from "./cards";
import { counted, element, place, write } from "../dom";
import { fitRule, type PileMarkings, pileMarkings, zoneMarkings } from "./markings";
import {
  INDEX_HEIGHT,
  type Layout,
  layOut,
  offsets,
  pileBox,
  type Point,
  SMALL_CARD,
} from "../model/layout";
import { type Card, contents, lifted } from "../model/piles";
import { isFoundation, isTableau, type LegalMove, type Lift } from "../model/protocol";
import type { Session } from "../model/session";
import { WasteRibbon } from "./waste";

// In card widths: where less of a card shows, its full-size rank would be cut off.
const TIGHT_STRIP = 0.35;
const TIGHT_STRIP_OF_SMALL_CARD = 0.47;
// In pixels: above a narrower card, "Stock 64" would run into "Waste 0".
const ROOM_FOR_A_NAME = 48;

interface PileElement extends PileMarkings {
  shown: readonly Card[] | null;
}

export class Board {
  readonly el = element("div", "dw-board");
  /** The rules that belong to no pile. */
  readonly notes = element("div", "dw-notes");
  layout: Layout | null = null;

  private readonly cards = new Map<number, CardElement>();
  private readonly piles = new Map<string, PileElement>();
  private readonly redeals = element("div", "dw-caption dw-redeals");
  private readonly ribbon = new WasteRibbon();
  private readonly arrow = element("div", "dw-arrow");
  private readonly motion = matchMedia("(prefers-reduced-motion: no-preference)");
  private marked: [HTMLElement, string][] = [];
  private readonly relatives: HTMLElement[] = [];
  private movable = new Set<HTMLElement | undefined>();
  private dragged: CardElement[] = [];
  private width = 0;
  private room = 0;
  private builtFor = "";
  private isSpread = false;
  private arrows = "";

  constructor(private readonly session: Session) {
    this.ribbon.el.addEventListener("click", () => this.toggleSpread());
  }

  /** Show the whole waste, or again only as much of it as fits. */
  toggleSpread(): void {
    this.isSpread = !this.isSpread;
    this.session.notify();
  }

  /** The piles, in the order that the arrow keys visit them. */
  get pileElements(): HTMLElement[] {
    return [...this.piles.values()].map(({ el }) => el);
  }

  /** Mark a card's twins, and the cards that it could go on. */
  markRelatives(card: Card | undefined): void {
    for (const el of this.relatives.splice(0)) el.classList.remove("dw-twin", "dw-support");
    const { piles, shownPiles, rulebook, view, legal } = this.session;
    const ribbon = this.layout?.ribbon ?? null;
    this.ribbon.update(ribbon, shownPiles.get("w") ?? [], card, legal && view.blockage);
    if (!card?.face) return;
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
    const layout = this.layOut();
    const key = JSON.stringify([view.game.id, layout]);
    const rebuilt = key !== this.builtFor;
    if (rebuilt) this.build(layout);
    this.builtFor = key;

    const arrivals: CardElement[] = [];
    for (const [name, cards] of piles) {
      arrivals.push(...this.showPile(name, cards, !rebuilt && this.motion.matches));
    }
    for (const card of arrivals) card.flyHigh();
    if (legal) this.markMovable(legal);

    this.writeCaptions(layout);
  }

  private writeCaptions({ ribbon, cardWidth }: Layout): void {
    const { shownPiles, cardCount, view, replay, cursor } = this.session;
    let home = 0;
    for (const [name, cards] of shownPiles) if (isFoundation(name)) home += cards.length;
    const foundations = this.piles.get("f1");
    if (foundations) write(foundations.count, `${home} of ${cardCount}`);

    const { redeals = null, canRedeal = false } = replay.node ?? cursor ?? view.board;
    const { hasRedeals, hasStock, notes } = view.game.rules;
    const left = redeals === null ? "Redeals: no limit" : `${counted(redeals, "redeal")} left`;
    const aboutStock = !hasStock ? "" : hasRedeals ? left : "No redeal";
    const isCrowded = ribbon !== null && cardWidth < SMALL_CARD;
    write(this.redeals, isCrowded ? "" : aboutStock);
    write(this.notes, (isCrowded ? [aboutStock, ...notes] : notes).join(" · "));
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
      const key = JSON.stringify([this.builtFor, this.session.cursor?.index, paths]);
      if (key !== this.arrows) this.arrow.innerHTML = arrowsMarkup(layout, piles, paths);
      this.arrows = key;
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
    if (pile.count.dataset.count) write(pile.count, String(cards.length));

    const places = offsets(layout, name, cards);
    const strip = (places.at(-1)?.y ?? 0) - (places.at(-2)?.y ?? 0);
    const tight = layout.cardWidth < SMALL_CARD ? TIGHT_STRIP_OF_SMALL_CARD : TIGHT_STRIP;
    pile.el.classList.toggle(
      "dw-tight",
      strip > 0 && cards.at(-2)?.face !== null && strip < tight * layout.cardWidth,
    );
    const showing = name === "w" ? layout.wasteFan : 1;
    const arrivals: CardElement[] = [];
    let inOrder = true;
    cards.forEach(({ id, face }, index) => {
      const card = this.cards.get(id) ?? new CardElement();
      this.cards.set(id, card);
      inOrder &&= before[index]?.id === id;
      if (!inOrder) pile.el.append(card.el);
      // One card more than shows stays drawn, for when the top one is lifted or still gliding.
      const covered = !isTableau(name) && index < cards.length - showing - 1;
      card.show(face, covered);
      card.rest(box, places[index] ?? { x: 0, y: 0 }, animate && !covered);
      if (!inOrder) arrivals.push(card);
    });
    return arrivals;
  }

  private layOut(): Layout {
    const { piles, view, isOffline } = this.session;
    const { rules, number } = view.game;
    // A puzzle's few cards need less felt than a whole game.
    const isPuzzle = view.lesson && !number && !isOffline;
    const waste = piles.get("w") ?? [];
    // The waste spreads by itself where the cards that lose the game lie in it.
    const isSpread = this.isSpread || waste.some(({ id }) => view.blockage?.blocked.includes(id));
    return layOut(piles, rules, {
      width: this.width,
      height: this.room,
      longestPile: isPuzzle ? Math.min(rules.cardsOut, rules.tallest + 5) : Infinity,
      wasteCards: isSpread ? waste.length : 0,
    });
  }

  private build(layout: Layout): void {
    const { rules } = this.session.view.game;
    const { cardWidth, cardHeight, slots } = (this.layout = layout);
    this.cards.clear();
    this.piles.clear();
    this.el.style.height = `${layout.height}px`;
    this.el.style.setProperty("--dw-card-width", `${cardWidth}px`);
    this.el.style.setProperty("--dw-card-height", `${cardHeight}px`);
    this.el.classList.toggle("dw-small", cardWidth < SMALL_CARD);
    this.el.classList.toggle("dw-spread-out", layout.strip > INDEX_HEIGHT * cardWidth);
    this.el.classList.toggle("dw-terse", cardWidth < ROOM_FOR_A_NAME);
    this.el.classList.toggle("dw-has-ribbon", layout.ribbon !== null);

    const zones = layout.zones.map((zone, index, { length }) =>
      zoneMarkings(zone, length > 1 ? `dw-zone-${index % 2}` : "", rules),
    );
    const focused = this.el.querySelector<HTMLElement>(":focus")?.dataset.pile;
    this.el.replaceChildren(...zones, this.redeals, this.ribbon.el, this.arrow);
    layout.zones.forEach(({ firstPile }, index) => fitRule(zones[index], rules.tableau[firstPile]));
    const stock = slots.get("stock");
    if (stock) place(this.redeals, { x: stock.x, y: stock.y + cardHeight });
    for (const name of slots.keys()) {
      const pile = pileMarkings(name, layout, rules);
      pile.el.tabIndex = this.piles.size ? -1 : 0;
      this.el.append(pile.caption, pile.el);
      this.piles.set(name, { ...pile, shown: null });
    }
    if (focused)
      (this.piles.get(focused)?.el ?? this.pileElements[0])?.focus({ preventScroll: true });
  }
}

function sameCards(a: readonly Card[], b: readonly Card[]): boolean {
  return (
    a.length === b.length && a.every(({ id, face }, i) => id === b[i]?.id && face === b[i].face)
  );
}
