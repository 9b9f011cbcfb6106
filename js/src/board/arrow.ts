// The arrow that shows a move before it is made.
import { scoreText } from "../dom";
import { indexBoxes, placeLabel } from "../model/labels";
import { type Layout, offsets, type Point } from "../model/layout";
import type { Piles } from "../model/piles";
import { figure, rankLabels } from "../model/chances";
import { pathOf } from "../model/playback";
import type { LegalMove, Lift, Tone } from "../model/protocol";
import type { Session } from "../model/session";

interface Arrow {
  lift: Lift;
  target: string;
  tone?: Tone;
  /** Arrows below the first rank are fainter. */
  rank?: number;
  label?: string;
}

interface Curve {
  from: Point;
  control: Point;
  to: Point;
}

// In pixels.
const LETTER_WIDTH = 6.4;
const LABEL_HEIGHT = 16;
/** Shares of an arrow's length. Past the middle, the labels of two arrows from one card lie apart. */
const LABEL_PLACES = [0.6, 0.7, 0.5, 0.8, 0.4, 0.3, 0.2, 0.9, 0.1];

const scoreLabel = (score: number) => scoreText(score, Number.isInteger(score) ? 6 : 3);

/** The first there is of: a hint, a mistake, the analysis, scores, the next move, a lesson's. */
export function arrowsOnShow({ view, legal, next, replay }: Session): Arrow[] {
  const along = ([source, size, target]: LegalMove, tone?: Tone) => ({
    lift: { source, size },
    target,
    tone,
  });
  if (replay.node) return [];
  if (legal && view.hint?.move) return [along(view.hint.move)];
  if (legal && view.findings?.arrows.length)
    return view.findings.arrows.map(({ move, tone }) => along(move, tone));
  if (legal && view.analysis?.moves.length) {
    const ranks = rankLabels(view.analysis);
    const ranked = view.analysis.moves.map(({ move, rank, chance }, index) => {
      return { ...along(move, "good"), rank, label: `${ranks[index] ?? ""} · ${figure(chance)}` };
    });
    return ranked.reverse(); // the best is drawn on top
  }
  if (legal && view.spot?.branches.length) {
    const tried = view.spot.branches.map(({ move, score, kind }) => ({
      ...along(move, kind === "winning" ? "good" : kind === "dead end" ? "bad" : "plain"),
      rank: kind === "winning" || kind === "expanded" ? 1 : 2,
      label: score === null ? "" : scoreLabel(score),
    }));
    return tried.reverse();
  }
  if (legal && view.watch?.weighed.length) {
    const weighed = view.watch.weighed.map(({ move, score, isChosen }) => {
      return { ...along(move), rank: isChosen ? 1 : 2, label: scoreLabel(score) };
    });
    const hasChosen = view.watch.weighed.some(({ isChosen }) => isChosen);
    const unweighed = !hasChosen && next && pathOf(next);
    return [...weighed.reverse(), ...(unweighed ? [unweighed] : [])];
  }
  const coming = view.history.review && next && pathOf(next);
  if (coming) return [coming];
  return legal && view.lesson ? view.lesson.arrows.map((move) => along(move)) : [];
}

/** The arrows as SVG, and their labels. The last arrow lies on top, and chooses its place first. */
export function arrowsMarkup(layout: Layout, piles: Piles, arrows: Arrow[]): string {
  const taken = indexBoxes(layout, piles);
  const drawn = arrows.toReversed().map((arrow) => {
    const { tone = "plain", rank = 1, label } = arrow;
    const curve = curveOf(layout, piles, arrow);
    const shape = arrowShape(curve, layout.cardWidth, rank);
    const svg = `<svg data-tone="${tone}" opacity="${rank > 1 ? 0.45 : 0.8}">${shape}</svg>`;
    const size = { width: LETTER_WIDTH * ((label?.length ?? 0) + 1), height: LABEL_HEIGHT };
    const placed = label && placeLabel(layout, taken, labelPlaces(curve, layout.cardWidth), size);
    if (!placed) return svg;
    const { box, anchor } = placed;
    taken.push(box);
    const middle = `${box.x + box.width / 2} ${box.y + box.height / 2}`;
    const leader = `<svg><path class="dw-leader" d="M${anchor.x} ${anchor.y}L${middle}"/></svg>`;
    const style = `left:${box.x}px;top:${box.y}px;width:${box.width}px;height:${box.height}px`;
    return `${svg}${leader}<b style="${style}">${label}</b>`;
  });
  return drawn.reverse().join("");
}

/** Gently bent, from the lowest card lifted to where it will land. */
function curveOf(layout: Layout, piles: Piles, { lift, target }: Arrow): Curve {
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
  return { from, control, to };
}

/** On the arrow, or beneath one so short that a label would hide it. */
function labelPlaces({ from, control, to }: Curve, unit: number): Point[] {
  const drop = Math.hypot(to.x - from.x, to.y - from.y) < 2 * unit ? 0.4 * unit : 0;
  return LABEL_PLACES.map((share) => {
    const on = (axis: "x" | "y") =>
      (1 - share) ** 2 * from[axis] +
      2 * share * (1 - share) * control[axis] +
      share ** 2 * to[axis];
    return { x: on("x"), y: on("y") + drop };
  });
}

function arrowShape({ from, control, to }: Curve, unit: number, rank: number): string {
  const length = Math.hypot(to.x - control.x, to.y - control.y) || 1;
  const along = { x: (to.x - control.x) / length, y: (to.y - control.y) / length };
  const behindTip = (back: number, aside: number) =>
    `${to.x - (along.x * back + along.y * aside) * unit} ${to.y - (along.y * back - along.x * aside) * unit}`;
  return (
    `<path class="dw-shaft" stroke-width="${unit * (rank > 1 ? 0.08 : 0.13)}" ` +
    `d="M${from.x} ${from.y}Q${control.x} ${control.y} ${behindTip(0.3, 0)}"/>` +
    `<path d="M${to.x} ${to.y}L${behindTip(0.38, 0.22)}L${behindTip(0.38, -0.22)}Z"/>`
  );
}
