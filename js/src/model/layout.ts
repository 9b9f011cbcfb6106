// Where everything lies on the board, in pixels.
import type { Card, Piles } from "./piles";
import { isCell, isFoundation, isTableau, type Lift, type RulesView } from "./protocol";

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

/** Neighbouring tableau piles that share a rule. */
export interface Zone extends Box {
  firstPile: number;
}

export interface Layout {
  cardWidth: number;
  cardHeight: number;
  height: number;
  /** The place of each pile's bottom card. */
  slots: ReadonlyMap<string, Point>;
  zones: Zone[];
  /** How far below its first card a tableau pile's last may lie. */
  fanRoom: number;
}

// In card widths.
const CARD_HEIGHT = 1.4;
const PITCH = 1.1;
const WIDEST_PITCH = 1.4;
const MARGIN = 0.26;
const ZONE_PADDING = 0.1;
const ZONE_GAP = 0.24;
const CELL_GAP = 0.4;
const WASTE_FAN = 0.36;
const FACE_UP_FAN = 0.42;
const FACE_DOWN_FAN = 0.18;
const FAN_ROOM = 4.6;
// In a short window, the fan gives way before the cards do.
const SHORT_FAN_ROOM = 3.6;
const TIGHTEST_FAN_ROOM = 2.6;
// In pixels, since text does not shrink with the cards.
const CAPTION = 21;
const EASY_CARD = 60;
const NARROWEST_CARD_FOR_HEIGHT = 43;
const WIDEST_CARD = 150;
const LEAST_FAN_ROOM = 220;

const WASTE_CARDS_SHOWN = 3;

/** Cards are as large as the width allows, unless the board would then outgrow `maxHeight`. */
export function layOut(
  piles: Piles,
  rules: RulesView,
  width: number,
  maxHeight: number,
  longestPile = Infinity,
): Layout {
  const names = [...piles.keys()];
  const foundations = names.filter(isFoundation);
  const starts = zoneStarts(rules);
  const hasReserve = piles.has("r");

  const cells = names.filter(isCell);
  const stockPiles = rules.hasStock ? ["stock", "w"] : [];
  const wasteFan = rules.hasStock ? (WASTE_CARDS_SHOWN - 1) * WASTE_FAN : 0;
  const topCount = stockPiles.length + cells.length + foundations.length;
  const topExtra = wasteFan + (cells.length ? CELL_GAP : 0);
  const lowerCount = rules.tableau.length + Number(hasReserve);
  const lowerExtra = (starts.length - 1 + Number(hasReserve)) * ZONE_GAP;
  const spanOf = (count: number, extra: number, pitch: number) => (count - 1) * pitch + 1 + extra;
  const spanAt = (pitch: number) =>
    Math.max(spanOf(topCount, topExtra, pitch), spanOf(lowerCount, lowerExtra, pitch));

  const fixedHeight = 4 * CAPTION;
  const fitting = (fan: number) => (maxHeight - fixedHeight) / (2 * CARD_HEIGHT + fan + 2 * MARGIN);
  const byHeight = Math.max(fitting(FAN_ROOM), Math.min(fitting(SHORT_FAN_ROOM), EASY_CARD));
  const byWidth = width / (spanAt(PITCH) + 2 * MARGIN);
  const unit = Math.floor(
    Math.max(8, Math.min(byWidth, Math.max(byHeight, NARROWEST_CARD_FOR_HEIGHT), WIDEST_CARD)),
  );
  const cardHeight = Math.round(unit * CARD_HEIGHT);
  const span = Math.min(width - 2 * MARGIN * unit, spanAt(WIDEST_PITCH) * unit);
  const left = (width - span) / 2;
  const pitchOf = (count: number, extra: number) =>
    Math.min((span - (1 + extra) * unit) / Math.max(count - 1, 1), WIDEST_PITCH * 1.15 * unit);

  const slots = new Map<string, Point>();
  const put = (name: string, x: number, y: number) => slots.set(name, { x: Math.round(x), y });

  const topY = Math.round(CAPTION + 0.1 * unit);
  const topPitch = Math.min(pitchOf(topCount, topExtra), 1.2 * unit);
  [...stockPiles, ...cells].forEach((name, index) => {
    put(name, left + index * topPitch + (isCell(name) ? wasteFan * unit : 0), topY);
  });
  foundations.forEach((name, index) => {
    put(name, left + span - unit - (foundations.length - 1 - index) * topPitch, topY);
  });

  const zoneY = topY + cardHeight + CAPTION;
  const lowerY = zoneY + 2 * CAPTION;
  const fullFan = Math.max(longestPile - 1, 1) * FACE_UP_FAN * unit;
  const spare = maxHeight - lowerY - cardHeight - Math.round(MARGIN * unit);
  const wantedFan = Math.max(FAN_ROOM * unit, LEAST_FAN_ROOM);
  const fanRoom = Math.floor(
    Math.min(wantedFan, fullFan, Math.max(spare, TIGHTEST_FAN_ROOM * unit)),
  );
  const padding = Math.round(ZONE_PADDING * unit);
  const zoneHeight = lowerY - zoneY + fanRoom + cardHeight + padding;
  const pitch = pitchOf(lowerCount, lowerExtra);
  let x = left + (span - (lowerCount - 1) * pitch - (1 + lowerExtra) * unit) / 2;
  if (hasReserve) {
    put("r", x, lowerY);
    x += pitch + ZONE_GAP * unit;
  }
  const zones = starts.map((firstPile, index) => {
    const count = (starts[index + 1] ?? rules.tableau.length) - firstPile;
    const zoneWidth = Math.round((count - 1) * pitch) + unit + 2 * padding;
    const zone = { firstPile, x: Math.round(x) - padding, y: zoneY, width: zoneWidth };
    for (let pile = 0; pile < count; pile++)
      put(`t${firstPile + pile + 1}`, x + pile * pitch, lowerY);
    x += count * pitch + ZONE_GAP * unit;
    return { ...zone, height: zoneHeight };
  });

  const height = zoneY + zoneHeight + Math.round(MARGIN * unit) - padding;
  return { cardWidth: unit, cardHeight, height, slots, zones, fanRoom };
}

function zoneStarts({ tableau }: RulesView): number[] {
  const described = tableau.map((rule) => JSON.stringify(rule));
  return described.flatMap((rule, index) => (rule === described[index - 1] ? [] : [index]));
}

/** Each card's place relative to its pile's slot. A long pile tightens to stay on the board. */
export function offsets(layout: Layout, pile: string, cards: readonly Card[]): Point[] {
  if (pile === "w") {
    const covered = Math.max(cards.length - WASTE_CARDS_SHOWN, 0);
    const step = Math.round(WASTE_FAN * layout.cardWidth);
    return cards.map((_, index) => ({ x: Math.max(index - covered, 0) * step, y: 0 }));
  }
  if (!isTableau(pile)) return cards.map(() => ({ x: 0, y: 0 }));
  const steps = cards.map(({ face }) => (face ? FACE_UP_FAN : FACE_DOWN_FAN) * layout.cardWidth);
  const wanted = steps.slice(0, -1).reduce((sum, step) => sum + step, 0);
  const squeeze = Math.min(1, layout.fanRoom / (wanted || 1));
  let y = 0;
  return steps.map((step) => {
    const place = { x: 0, y: Math.round(y) };
    y += step * squeeze;
    return place;
  });
}

/** The box that holds a pile's cards. */
export function pileBox(layout: Layout, pile: string, cards: readonly Card[]): Box {
  const slot = layout.slots.get(pile) ?? { x: 0, y: 0 };
  const last = offsets(layout, pile, cards).at(-1) ?? { x: 0, y: 0 };
  return { ...slot, width: layout.cardWidth + last.x, height: layout.cardHeight + last.y };
}

/** The box in which a pile can be aimed at: for a tableau pile, its whole column. */
function reach(layout: Layout, pile: string, cards: readonly Card[]): Box {
  const box = pileBox(layout, pile, cards);
  return isTableau(pile) ? { ...box, height: layout.cardHeight + layout.fanRoom } : box;
}

/** A pile that was pointed at, and the cards from there up. `size` is 0 if there are none. */
export function hitTest(layout: Layout, piles: Piles, { x, y }: Point): Lift | null {
  for (const source of layout.slots.keys()) {
    const cards = piles.get(source) ?? [];
    const box = reach(layout, source, cards);
    if (x < box.x || x > box.x + box.width || y < box.y || y > box.y + box.height) continue;
    if (!isTableau(source)) return { source, size: cards.at(-1)?.face ? 1 : 0 };
    const places = offsets(layout, source, cards);
    const index = places.findLastIndex((place) => box.y + place.y <= y);
    const onCard = y <= box.y + (places[index]?.y ?? 0) + layout.cardHeight;
    return { source, size: onCard && cards[index]?.face ? cards.length - index : 0 };
  }
  return null;
}

/**
 * The pile meant by dropping a card with its corner at `corner`: the one it covers most.
 * A pile in `legal` wins if it is covered a fair part as much, which forgives a hasty drop.
 */
export function dropTarget(
  layout: Layout,
  piles: Piles,
  corner: Point,
  legal: readonly string[],
): string | null {
  let best = null;
  let bestScore = 0;
  for (const name of layout.slots.keys()) {
    const box = reach(layout, name, piles.get(name) ?? []);
    const across = overlap(corner.x, layout.cardWidth, box.x, box.width);
    const down = overlap(corner.y, layout.cardHeight, box.y, box.height);
    const score = across * down * (legal.includes(name) ? 3 : 1);
    if (score > bestScore) [best, bestScore] = [name, score];
  }
  return best;
}

function overlap(start: number, length: number, otherStart: number, otherLength: number): number {
  return Math.max(
    0,
    Math.min(start + length, otherStart + otherLength) - Math.max(start, otherStart),
  );
}
