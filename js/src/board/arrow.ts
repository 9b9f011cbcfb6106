// The arrow that shows a move before it is made.
import { scoreText } from "../dom";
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

/** SVG paths for a gently bent arrow, from the lowest card lifted to where it will land. */
export function arrowMarkup(
  layout: Layout,
  piles: Piles,
  { lift, target, tone, rank = 1, label }: Arrow,
): string {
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
  // Part of the way along, so that the labels of two arrows from one card lie apart.
  const onCurve = (axis: "x" | "y") => 0.16 * from[axis] + 0.48 * control[axis] + 0.36 * to[axis];
  const isShort = Math.hypot(to.x - from.x, to.y - from.y) < 2 * unit;
  const tag = `<b style="left:${onCurve("x")}px;top:${onCurve("y") + (isShort ? 0.4 * unit : 0)}px">${label ?? ""}</b>`;
  return (
    `<svg data-tone="${tone ?? "plain"}" opacity="${rank > 1 ? 0.55 : 1}">` +
    `<path class="dw-shaft" stroke-width="${unit * (rank > 1 ? 0.08 : 0.13)}" ` +
    `d="M${from.x} ${from.y}Q${control.x} ${control.y} ${behindTip(0.3, 0)}"/>` +
    `<path d="M${to.x} ${to.y}L${behindTip(0.38, 0.22)}L${behindTip(0.38, -0.22)}Z"/></svg>` +
    (label ? tag : "")
  );
}
