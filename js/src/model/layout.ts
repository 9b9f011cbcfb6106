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

/** Rows of small tiles beneath the waste, for the cards that its top card covers. */
export interface Ribbon extends Box {
  columns: number;
  rows: number;
}

export interface Layout {
  cardWidth: number;
  cardHeight: number;
  width: number;
  height: number;
  /** The place of each pile's bottom card. */
  slots: ReadonlyMap<string, Point>;
  zones: Zone[];
  /** How far below its first card a tableau pile's last may lie. */
  fanRoom: number;
  /** How much of a covered card shows in a tableau pile that has room. */
  strip: number;
  /** How many of the waste's cards lie side by side. */
  wasteFan: number;
  ribbon: Ribbon | null;
}

export interface Room {
  width: number;
  height: number;
  /** No pile is expected to grow past so many cards. */
  longestPile?: number;
  /** So many of the waste's cards must show, whatever that takes from the tableau. */
  wasteCards?: number;
}

// In card widths.
const CARD_HEIGHT = 1.4;
const PITCH = 1.06;
const WIDEST_PITCH = 1.4;
const TOP_PITCH = 1.14;
const MARGIN = 0.16;
const ZONE_PADDING = 0.08;
const ZONE_GAP = 0.2;
const GROUP_GAP = 0.3;
const WASTE_STRIP = 0.36;
/** The part of a card that holds its rank and suit. */
export const INDEX_HEIGHT = 0.42;
const WIDEST_STRIP = 0.8;
const FACE_DOWN_STRIP = 0.18;
const FAN_ROOM = 4.6;
// In a short window, the fan gives way before the cards do.
const SHORT_FAN_ROOM = 3.1;
const TIGHTEST_FAN_ROOM = 2.4;
const TILE_WIDTH = 0.29;
// In pixels, since neither text nor fingers shrink with the cards.
const CAPTION = 20;
const EASY_STRIP = 24;
const EASY_CARD = 68;
/** Narrower cards get larger ranks. Only a lack of width makes them so. */
export const SMALL_CARD = 43;
const WIDEST_CARD = 150;
const NARROWEST_TILE = 16;
const WIDEST_TILE = 26;
/** A tile's height, in its widths. */
const TILE_SHAPE = 1.9;

// In cards.
const DRAWN_SHOWN = 3;
const USEFUL_WASTE_FAN = 8;
const USEFUL_RIBBON = 30;
const LONG_PILE = 12;

const clamp = (value: number, least: number, most: number) =>
  Math.max(least, Math.min(value, most));

/** The waste fans out beside the stock if there is room for that, and otherwise gets a ribbon. */
export function layOut(piles: Piles, rules: RulesView, room: Room): Layout {
  const fanned = arrange(piles, rules, room, false);
  const wanted = Math.max(room.wasteCards ?? 0, rules.draw > 1 ? 0 : USEFUL_WASTE_FAN);
  const isEnough = fanned.wasteFan >= wanted;
  return !rules.hasStock || isEnough ? fanned : arrange(piles, rules, room, true);
}

/** Cards are as large as the width allows, unless the board would then outgrow the height. */
function arrange(piles: Piles, rules: RulesView, room: Room, hasRibbon: boolean): Layout {
  const { width, longestPile = Infinity } = room;
  const names = [...piles.keys()];
  const [foundations, cells] = [names.filter(isFoundation), names.filter(isCell)];
  const starts = zoneStarts(rules);
  const { hasStock } = rules;
  const hasReserve = piles.has("r");

  const leastFan = Math.min(rules.draw, DRAWN_SHOWN);
  const topCount = 2 * Number(hasStock) + cells.length + foundations.length;
  const wasteExtra = hasStock ? (leastFan - 1) * WASTE_STRIP + GROUP_GAP : 0;
  const topExtra = wasteExtra + (cells.length ? GROUP_GAP : 0);
  const lowerCount = rules.tableau.length + Number(hasReserve);
  const lowerExtra = (starts.length - 1 + Number(hasReserve)) * ZONE_GAP;
  const spanOf = (count: number, extra: number, pitch: number) => (count - 1) * pitch + 1 + extra;
  const spanAt = (pitch: number) =>
    Math.max(spanOf(topCount, topExtra, pitch), spanOf(lowerCount, lowerExtra, pitch));

  const captions = (hasStock && !hasRibbon ? 3 : 2) * CAPTION;
  const rows = 2 * CARD_HEIGHT + 2 * MARGIN + Number(hasRibbon) * TILE_WIDTH * TILE_SHAPE;
  const fitting = (fan: number) => (room.height - captions) / (rows + fan);
  const byHeight = Math.max(fitting(FAN_ROOM), Math.min(fitting(SHORT_FAN_ROOM), EASY_CARD));
  const byWidth = width / (spanAt(PITCH) + 2 * MARGIN);
  const unit = Math.floor(clamp(Math.min(byWidth, Math.max(byHeight, SMALL_CARD)), 8, WIDEST_CARD));
  const cardHeight = Math.round(unit * CARD_HEIGHT);
  const margin = Math.round(MARGIN * unit);
  const span = Math.min(width - 2 * MARGIN * unit, spanAt(WIDEST_PITCH) * unit);
  const left = (width - span) / 2;
  const pitchOf = (count: number, extra: number) =>
    Math.min((span - (1 + extra) * unit) / Math.max(count - 1, 1), WIDEST_PITCH * 1.15 * unit);

  const slots = new Map<string, Point>();
  const put = (name: string, x: number, y: number) => slots.set(name, { x: Math.round(x), y });

  const topPitch = Math.min(pitchOf(topCount, topExtra), TOP_PITCH * unit);
  const fromRight = (count: number) => left + span - unit - (count - 1) * topPitch;
  const cellsX = hasStock ? fromRight(foundations.length + cells.length) - GROUP_GAP * unit : left;
  if (hasStock) ["stock", "w"].forEach((name, at) => put(name, left + at * topPitch, CAPTION));
  cells.forEach((name, at) => put(name, cellsX + at * topPitch, CAPTION));
  foundations.forEach((name, at) => put(name, fromRight(foundations.length - at), CAPTION));
  const besideWaste = (cells.length ? cellsX : fromRight(foundations.length)) - left - 2 * topPitch;
  const mostFan = 1 + Math.floor((besideWaste - GROUP_GAP * unit) / Math.round(WASTE_STRIP * unit));
  const wasteFan = hasRibbon ? leastFan : Math.max(mostFan, leastFan);

  const strip = clamp(EASY_STRIP, INDEX_HEIGHT * unit, WIDEST_STRIP * unit);
  const wantedFan = Math.max(Math.min(longestPile, LONG_PILE) - 1, 1) * strip;
  const underTop = CAPTION + cardHeight;
  const forFanAndRibbon = room.height - underTop - CAPTION - cardHeight - 2 * margin;
  const ribbonBox = { x: left + topPitch, y: underTop + 5, width: span - topPitch };
  const ribbon = hasRibbon
    ? ribbonIn(ribbonBox, unit, rules, room, forFanAndRibbon - wantedFan)
    : null;

  const between = ribbon ? ribbon.height : Number(hasStock) * CAPTION - margin / 2;
  const zoneY = Math.round(underTop + margin + Math.max(between, 0));
  const lowerY = zoneY + CAPTION;
  const spare = room.height - lowerY - cardHeight - margin;
  const fanRoom = Math.floor(Math.min(wantedFan, Math.max(spare, TIGHTEST_FAN_ROOM * unit)));
  const padding = Math.round(ZONE_PADDING * unit);
  const zoneHeight = CAPTION + fanRoom + cardHeight + padding;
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

  const height = lowerY + fanRoom + cardHeight + margin;
  const sizes = { cardWidth: unit, cardHeight, width, height, fanRoom, strip };
  return { ...sizes, slots, zones, wasteFan, ribbon };
}

/** One row, and more if the first is short and the height is to spare. */
function ribbonIn(
  { x, y, width }: Omit<Box, "height">,
  unit: number,
  { cardsOut }: RulesView,
  { wasteCards = 0 }: Room,
  spareHeight: number,
): Ribbon {
  const tile = clamp(TILE_WIDTH * unit, NARROWEST_TILE, WIDEST_TILE);
  const rowHeight = Math.round(tile * TILE_SHAPE);
  const columns = Math.max(Math.floor(width / tile), 2);
  const rowsFor = (cards: number) => Math.ceil((cards - 1) / columns);
  const useful = rowsFor(Math.min(USEFUL_RIBBON, cardsOut));
  const affordable = Math.floor(spareHeight / rowHeight);
  const rows = Math.max(Math.min(useful, affordable), rowsFor(wasteCards), 1);
  const box = { x: Math.round(x), y, width: Math.floor(width), height: rows * rowHeight };
  return { ...box, columns, rows };
}

function zoneStarts({ tableau }: RulesView): number[] {
  const described = tableau.map((rule) => JSON.stringify(rule));
  return described.flatMap((rule, index) => (rule === described[index - 1] ? [] : [index]));
}

/** Each card's place relative to its pile's slot. A long pile tightens to stay on the board. */
export function offsets(layout: Layout, pile: string, cards: readonly Card[]): Point[] {
  if (pile === "w") {
    const covered = Math.max(cards.length - layout.wasteFan, 0);
    const step = Math.round(WASTE_STRIP * layout.cardWidth);
    return cards.map((_, index) => ({ x: Math.max(index - covered, 0) * step, y: 0 }));
  }
  if (!isTableau(pile)) return cards.map(() => ({ x: 0, y: 0 }));
  const steps = cards.map(({ face }) => (face ? layout.strip : FACE_DOWN_STRIP * layout.cardWidth));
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
