// Where to put an arrow's label so that it hides no card's rank or suit, and no other label.
import { type Box, INDEX_HEIGHT, type Layout, offsets, type Point, SMALL_CARD } from "./layout";
import type { Piles } from "./piles";
import { isTableau } from "./protocol";

// In card widths.
const SIDE_INDEX_HEIGHT = 0.66;
const SMALL_INDEX_HEIGHT = 0.55;
// In pixels.
const GRID = 6;

/** The top of each card that shows, and the waste's ribbon. */
export function indexBoxes(layout: Layout, piles: Piles): Box[] {
  const { cardWidth: width, ribbon } = layout;
  const usual = width < SMALL_CARD ? SMALL_INDEX_HEIGHT : INDEX_HEIGHT;
  const boxes = [...layout.slots].flatMap(([name, slot]) => {
    const cards = piles.get(name) ?? [];
    const height = width * (name === "w" ? SIDE_INDEX_HEIGHT : usual);
    return offsets(layout, name, cards)
      .filter((_, index) => cards[index]?.face)
      .slice(isTableau(name) ? 0 : name === "w" ? -layout.wasteFan : -1)
      .map(({ x, y }) => ({ x: slot.x + x, y: slot.y + y, width, height }));
  });
  return ribbon && (piles.get("w")?.length ?? 0) > 1 ? [...boxes, ribbon] : boxes;
}

export const overlaps = (a: Box, b: Box) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * A free place for a label, and the point of its arrow that is nearest. The earlier points of
 * `along` are preferred. Null if the board has no such place.
 */
export function placeLabel(
  layout: Layout,
  taken: readonly Box[],
  along: readonly Point[],
  { width, height }: Omit<Box, "x" | "y">,
): { box: Box; anchor: Point } | null {
  const around = ({ x, y }: Point) => ({ x: x - width / 2, y: y - height / 2, width, height });
  const isFree = (box: Box) =>
    Math.min(box.x, box.y, layout.width - box.x - width, layout.height - box.y - height) >= 0 &&
    !taken.some((each) => overlaps(box, each));
  const onArrow = along.find((point) => isFree(around(point)));
  if (onArrow) return { box: around(onArrow), anchor: onArrow };

  let best = null;
  let least = Infinity;
  for (let y = 0; y < layout.height; y += GRID) {
    for (let x = 0; x < layout.width; x += GRID) {
      const point = { x, y };
      if (!along.some((each) => distance(each, point) < least) || !isFree(around(point))) continue;
      const nearest = along.reduce((a, b) => (distance(b, point) < distance(a, point) ? b : a));
      [best, least] = [{ box: around(point), anchor: nearest }, distance(nearest, point)];
    }
  }
  return best;
}
