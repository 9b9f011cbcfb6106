// The cards as the browser holds them.
import { type Changes, isFoundation, type Lift, nameInMove, type PileView } from "./protocol";

export interface Card {
  id: number;
  /** Null while the card is face down. */
  face: string | null;
}

export type Piles = ReadonlyMap<string, readonly Card[]>;

function readCards({ ids, faces }: PileView): Card[] {
  const shown = faces ? faces.split(" ") : [];
  const hidden = ids.length - shown.length;
  return ids.map((id, index) => ({ id, face: shown[index - hidden] ?? null }));
}

export function readPiles(views: Record<string, PileView>): Piles {
  return new Map(Object.entries(views).map(([name, view]) => [name, readCards(view)]));
}

export function withChanges(piles: Piles, changes: Changes): Piles {
  const changed = new Map(piles);
  for (const [name, change] of Object.entries(changes)) {
    changed.set(name, [...(piles.get(name)?.slice(0, change.kept) ?? []), ...readCards(change)]);
  }
  return changed;
}

export function lifted(piles: Piles, { source, size }: Lift): Card[] {
  return piles.get(source)?.slice(-size) ?? [];
}

/** A foundation that a card leaves goes by that card, as in `f5H-t3`. */
export function sourceInMove(piles: Piles, source: string): string {
  return isFoundation(source) ? `f${piles.get(source)?.at(-1)?.face ?? ""}` : source;
}

export function notation(piles: Piles, { source, size }: Lift, target: string): string {
  return `${sourceInMove(piles, source)}-${nameInMove(target)}${size > 1 ? `/${size}` : ""}`;
}

export function withCardsMoved(piles: Piles, lift: Lift, target: string): Piles {
  return new Map(piles)
    .set(lift.source, piles.get(lift.source)?.slice(0, -lift.size) ?? [])
    .set(target, [...(piles.get(target) ?? []), ...lifted(piles, lift)]);
}

/** The cards stay face down, since only Python knows them. */
export function withCardsDrawn(piles: Piles, count: number): Piles {
  for (let drawn = 0; drawn < count; drawn++)
    piles = withCardsMoved(piles, { source: "stock", size: 1 }, "w");
  return piles;
}

const SUIT_SYMBOLS: Record<string, string> = { C: "♣", D: "♦", H: "♥", S: "♠" };

export const rankLabel = (face: string) => face.charAt(0).replace("T", "10");
export const cardLabel = (face: string) => rankLabel(face) + (SUIT_SYMBOLS[face.charAt(1)] ?? "");

const SUIT_NAMES: Record<string, string> = {
  "♣": "clubs",
  "♦": "diamonds",
  "♥": "hearts",
  "♠": "spades",
};
const RANK_NAMES: Record<string, string> = { A: "ace", J: "jack", Q: "queen", K: "king" };

/** Text with its cards spelt out, for a screen reader. */
export function spoken(text: string): string {
  return text.replace(
    /(10|[2-9AJQK])([♣♦♥♠])/g,
    (_, rank: string, suit: string) => `${RANK_NAMES[rank] ?? rank} of ${SUIT_NAMES[suit] ?? ""}`,
  );
}

/** A pile's cards in words, top card first. Of a foundation, only that one matters. */
export function contents(cards: readonly Card[], topOnly: boolean): string {
  const faces = cards.flatMap(({ face }) => (face ? cardLabel(face) : [])).reverse();
  const hidden = cards.length - faces.length;
  const parts = [
    ...faces.slice(0, topOnly ? 1 : undefined),
    ...(hidden ? [`${hidden} face down`] : []),
  ];
  return spoken(parts.join(", ")) || "empty";
}
