// The chart of a line: cards home, with draws, redeals, notes, scores and partings marked.
import { alternatives, longestLine, type TreeNode } from "../model/tree";

const HEIGHT = 100;
const FLOOR = 88; // the draws' ticks go below it
const CEILING = 8;

/** SVG with one unit across for each move, to be stretched over the slider's track. */
export function chartMarkup(line: readonly TreeNode[], cards: number): string {
  const length = Math.max(line.length - 1, 1);
  const heightOf = (share: number) => (FLOOR - share * (FLOOR - CEILING)).toFixed(1);
  const homeSteps = (nodes: readonly TreeNode[]) =>
    nodes
      .filter((node, index) => node.home !== nodes[index - 1]?.home || index === nodes.length - 1)
      .map(({ depth, home }, index) =>
        index ? `H${depth}V${heightOf(home / cards)}` : `M${depth} ${heightOf(home / cards)}`,
      )
      .join("");
  const marks = (wanted: (node: TreeNode) => unknown, top: number, bottom: number) =>
    line
      .filter(wanted)
      .map(({ depth }) => `M${depth} ${top}V${bottom}`)
      .join("");

  const partings = line.filter((node) => node.parent && node.parent.children.length > 1);
  const others = partings
    .flatMap(alternatives)
    .map((other) => homeSteps([other.parent ?? other, ...longestLine(other)]));

  const scored = line.flatMap(({ depth, score }) => (score === undefined ? [] : { depth, score }));
  const low = scored.reduce((least, { score }) => Math.min(least, score), Infinity);
  const high = scored.reduce((most, { score }) => Math.max(most, score), -Infinity);
  const scores = scored.map(({ depth, score }, index) => {
    const share = high > low ? (score - low) / (high - low) : 0.5;
    return `${index ? "L" : "M"}${depth} ${heightOf(share)}h0`;
  });

  const home = homeSteps(line);
  const paths = {
    area: `${home}V${FLOOR}H0Z`,
    others: others.join(""),
    home,
    draws: marks(({ move }) => move === "draw", FLOOR + 3, HEIGHT),
    redeals: marks(({ move }) => move === "redeal", 0, HEIGHT),
    partings: partings.map(({ depth }) => `M${depth - 1} 0V${HEIGHT}`).join(""),
    notes: marks(({ note }) => note, 4, 4),
    scores: scores.join(""),
  };
  const drawn = Object.entries(paths)
    .filter(([, path]) => path)
    .map(([name, path]) => `<path class="dw-chart-${name}" d="${path}"/>`);
  return `<svg viewBox="0 0 ${length} ${HEIGHT}" preserveAspectRatio="none">${drawn.join("")}</svg>`;
}
