// The shape of a long line: its chapters, and the stretches that read better as one row.
import { cardLabel } from "./piles";
import { isTableau } from "./protocol";
import { pilesAt, type TreeNode } from "./tree";

const SHORTEST_WITH_CHAPTERS = 40;
const SHORTEST_RUN_HOME = 5;
// What it takes to move a run through five spaces.
const LONGEST_FOLD = 3 ** 5;

export interface Chapter {
  /** Of its first move. */
  depth: number;
  title: string;
}

/** Moves `first` to `last`, by depth. */
export interface Fold {
  first: number;
  last: number;
  /** What they amount to, where the last move's own words would not say it. */
  words?: string;
}

export function chapters(line: readonly TreeNode[], cards: number): Chapter[] {
  if (line.length <= SHORTEST_WITH_CHAPTERS) return [];
  const empties = (node: TreeNode, isPile: (name: string) => boolean) =>
    Object.entries(node.changes).some(([name, p]) => isPile(name) && !p.kept && !p.ids.length);
  const moves = line.slice(1);
  const lastDraw = moves.findLast(({ move }) => move === "draw");
  const isWon = line.at(-1)?.home === cards;
  const isLast = lastDraw && (isWon || empties(lastDraw, (name) => name === "stock"));
  const redeals = moves.filter(({ move }) => move === "redeal");
  const starts: [TreeNode | false | undefined, string][] = [
    [moves.find((node) => empties(node, isTableau)), "First space"],
    [moves.find((node) => empties(node, (name) => name === "r")), "Reserve gone"],
    ...redeals.map((node, index): [TreeNode, string] => [node, `Redeal ${index + 1}`]),
    [isLast && !redeals.some(({ depth }) => depth > lastDraw.depth) && lastDraw, "Last draw"],
    [isWon && runHome(line), "The run home"],
  ];
  const titles = new Map<number, string[]>();
  for (const [node, title] of starts)
    if (node) titles.set(node.depth, [...(titles.get(node.depth) ?? []), title]);
  return [...titles]
    .map(([depth, each]) => ({ depth, title: each.join(" · ") }))
    .sort((a, b) => a.depth - b.depth);
}

/** Where the last stretch begins in which nearly every move takes a card home. */
function runHome(line: readonly TreeNode[]): TreeNode | undefined {
  let [lead, best, start]: [number, number, TreeNode?] = [0, SHORTEST_RUN_HOME - 1];
  for (const node of line.toReversed()) {
    if (!node.move?.includes("-")) break;
    lead += node.move.endsWith("-f") ? 1 : -3;
    if (lead > best) [best, start] = [lead, node];
  }
  return start;
}

/** Runs of draws, and runs that go through the spaces. Only bare moves fold. */
export function folds(line: readonly TreeNode[], isBare: (depth: number) => boolean): Fold[] {
  const found: Fold[] = [];
  for (let first = 1; first < line.length; first++) {
    const fold =
      line[first]?.move === "draw" ? drawsFrom(line, first, isBare) : runFrom(line, first, isBare);
    if (!fold) continue;
    found.push(fold);
    first = fold.last;
  }
  return found;
}

function drawsFrom(line: readonly TreeNode[], first: number, isBare: (depth: number) => boolean) {
  let next = first;
  while (line[next]?.move === "draw" && isBare(next)) next++;
  return next - first > 1 ? { first, last: next - 1 } : null;
}

/** The longest stretch of single moves whose whole effect is to move several cards, in order. */
function runFrom(line: readonly TreeNode[], first: number, isBare: (depth: number) => boolean) {
  let longest: Fold | null = null;
  let origin: string | undefined;
  const gains = new Map<string, number>();
  const add = (pile: string, count: number) => {
    const gain = (gains.get(pile) ?? 0) + count;
    if (gain) gains.set(pile, gain);
    else gains.delete(pile);
  };
  for (let last = first; last < first + LONGEST_FOLD && isBare(last); last++) {
    const [, source, target] = /^([tc]\d+)-([tc]\d+)$/.exec(line[last]?.move ?? "") ?? [];
    const [before, after] = [line[first - 1], line[last]];
    if (!source || !target || !before || !after) break;
    add(source, -1);
    add(target, 1);
    // A run never comes back to its pile. Without this, shuttling would be followed to the limit.
    origin ??= source;
    if (!gains.has(origin)) break;
    const words = gains.size === 2 && runMoved(before, after, gains);
    if (words) longest = { first, last, words };
  }
  return longest;
}

function runMoved(before: TreeNode, after: TreeNode, gains: Map<string, number>): string | null {
  const [source = "", target = ""] = [...gains].sort((a, b) => a[1] - b[1]).map(([pile]) => pile);
  const size = gains.get(target) ?? 0;
  if (size < 2) return null;
  const [was, now] = [pilesAt(before), pilesAt(after)];
  const run = was.get(source)?.slice(-size) ?? [];
  const expected = new Map(was)
    .set(source, was.get(source)?.slice(0, -size) ?? [])
    .set(target, [...(was.get(target) ?? []), ...run]);
  const isSame = [...expected].every(([name, cards]) =>
    cards.every(({ id }, index) => now.get(name)?.[index]?.id === id),
  );
  const [lowest, top] = [run[0]?.face, run.at(-1)?.face];
  if (!isSame || !lowest || !top) return null;
  const under = was.get(target)?.at(-1)?.face;
  return `${cardLabel(lowest)}…${cardLabel(top)} ${under ? `onto ${cardLabel(under)}` : "to a space"}`;
}
