// The cards as the browser holds them.
import type { Lift, PileView } from "./protocol";

export interface Card {
  id: number;
  /** Null while the card is face down. */
  face: string | null;
}

export type Piles = ReadonlyMap<string, readonly Card[]>;

export function readPiles(views: Record<string, PileView>): Piles {
  const piles = new Map<string, Card[]>();
  for (const [name, { ids, faces }] of Object.entries(views)) {
    const shown = faces ? faces.split(" ") : [];
    const hidden = ids.length - shown.length;
    piles.set(
      name,
      ids.map((id, index) => ({ id, face: shown[index - hidden] ?? null })),
    );
  }
  return piles;
}

export function lifted(piles: Piles, { source, size }: Lift): Card[] {
  return piles.get(source)?.slice(-size) ?? [];
}

export function withCardsMoved(piles: Piles, lift: Lift, target: string): Piles {
  return new Map(piles)
    .set(lift.source, piles.get(lift.source)?.slice(0, -lift.size) ?? [])
    .set(target, [...(piles.get(target) ?? []), ...lifted(piles, lift)]);
}

const SUIT_SYMBOLS: Record<string, string> = { C: "♣", D: "♦", H: "♥", S: "♠" };

export const rankLabel = (face: string) => face.charAt(0).replace("T", "10");
export const cardLabel = (face: string) => rankLabel(face) + (SUIT_SYMBOLS[face.charAt(1)] ?? "");
