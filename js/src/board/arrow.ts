// The arrow that shows a move before it is made.
import { type Layout, offsets, type Point } from "../model/layout";
import type { Piles } from "../model/piles";
import type { Lift } from "../model/protocol";

/** SVG paths for a gently bent arrow, from the lowest card lifted to where it will land. */
export function arrowMarkup(layout: Layout, piles: Piles, lift: Lift, target: string): string {
  const unit = layout.cardWidth;
  const spot = (pile: string, size: number): Point => {
    const slot = layout.slots.get(pile) ?? { x: 0, y: 0 };
    const card = offsets(layout, pile, piles.get(pile) ?? []).at(-size) ?? { x: 0, y: 0 };
    return { x: slot.x + card.x + unit / 2, y: slot.y + card.y + unit * (size > 1 ? 0.2 : 0.85) };
  };
  const from = spot(lift.source, lift.size);
  const to = spot(target, 1);
  const bend = to.x < from.x ? -0.14 : 0.14;
  const control = {
    x: (from.x + to.x) / 2 - (to.y - from.y) * bend,
    y: (from.y + to.y) / 2 + (to.x - from.x) * bend,
  };
  const length = Math.hypot(to.x - control.x, to.y - control.y) || 1;
  const along = { x: (to.x - control.x) / length, y: (to.y - control.y) / length };
  const behindTip = (back: number, aside: number) =>
    `${to.x - (along.x * back + along.y * aside) * unit} ${to.y - (along.y * back - along.x * aside) * unit}`;
  return (
    `<svg><path class="dw-shaft" stroke-width="${unit * 0.13}" ` +
    `d="M${from.x} ${from.y}Q${control.x} ${control.y} ${behindTip(0.3, 0)}"/>` +
    `<path d="M${to.x} ${to.y}L${behindTip(0.38, 0.22)}L${behindTip(0.38, -0.22)}Z"/></svg>`
  );
}
