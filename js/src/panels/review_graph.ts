// The graph of a review: the chance along its line, with the turns that it questions.
import { button, element, write } from "../dom";
import { figure, interval } from "../model/chances";
import type { Findings } from "../model/protocol";

type Point = Findings["points"][number];

const HEIGHT = 100;
/** As a share of the width. Numbers that stand closer would run together. */
const LABEL_ROOM = 0.045;

export class ReviewGraph {
  readonly el: HTMLElement;

  private readonly drawing = element("div", "dw-drawing");
  private readonly stretch = element("div", "dw-decided");
  private readonly stretchKey = key("decided", "decided here");
  private readonly needle = element("div", "dw-needle");
  private readonly pins = element("div", "dw-pins");
  private readonly reading = element("div", "dw-reading");
  private readonly fairKeys = [key("doubts", "doubtful"), key("cards", "the cards")];
  private readonly levels = [element("span", "", "100 %"), element("span", "", "0 %")];
  private points: Point[] = [];
  private cursor: number | null = null;
  private pointedAt: number | null = null;
  private drawn = "";
  private pinned = "";

  constructor(private readonly goTo: (depth: number) => void) {
    const chart = element("div", "dw-graph", this.stretch, this.drawing, this.needle, this.pins);
    const depthAt = ({ clientX }: MouseEvent) => {
      const { left, width } = chart.getBoundingClientRect();
      return Math.round(Math.min(Math.max((clientX - left) / width, 0), 1) * this.length);
    };
    const pointAt = (depth: number | null) => {
      this.pointedAt = depth;
      this.read();
    };
    chart.addEventListener("click", (event) => {
      if (!this.pins.contains(event.target as Node)) goTo(depthAt(event));
    });
    chart.addEventListener("pointermove", (event) => pointAt(depthAt(event)));
    chart.addEventListener("pointerleave", () => pointAt(null));
    const keys = [key("mistakes", "mistake"), ...this.fairKeys, this.stretchKey];
    const legend = element("div", "dw-legend", this.reading, ...keys);
    const axis = element("div", "dw-levels-of-chance", ...this.levels);
    this.el = element("div", "dw-under-board", axis, chart, legend);
  }

  /** `doubts` are the depths after doubtful moves. `cursor` is null off the line under review. */
  show({ points, decided, peeked }: Findings, doubts: number[], cursor: number | null): void {
    this.points = points;
    this.cursor = cursor;
    this.needle.hidden = cursor === null;
    this.needle.style.left = this.across(cursor ?? 0);
    this.stretch.hidden = this.stretchKey.hidden = !decided;
    const [since, until] = decided ?? [0, 0];
    this.stretch.style.left = this.across(since);
    this.stretch.style.width = this.across(until - since);
    for (const each of this.fairKeys) each.hidden = peeked;
    const words = peeked ? ["won", "lost"] : ["100 %", "0 %"];
    this.levels.forEach((level, index) => write(level, words[index] ?? ""));
    const markup = graphMarkup(points, this.length);
    if (markup !== this.drawn) this.drawing.innerHTML = this.drawn = markup;
    this.pin(points.filter(({ depth, cost }) => cost ?? doubts.includes(depth)));
    this.read();
  }

  private get length(): number {
    return Math.max(this.points.length - 1, 1);
  }

  private across(depth: number): string {
    return `${(100 * depth) / this.length}%`;
  }

  /** Each pin leads to just before its move. They move in place, so that focus stays on them. */
  private pin(questioned: Point[]): void {
    const kinds = JSON.stringify(questioned.map(({ depth, cost }) => [depth, !cost]));
    if (kinds !== this.pinned) {
      let labelled = -Infinity;
      const pins = questioned.map(({ depth, cost }) => {
        const words = `Move ${depth}, ${cost ? "a mistake" : "doubtful"}`;
        const pin = button(words, () => this.goTo(depth - 1));
        pin.className = `dw-pin dw-pin-${cost ? "mistake" : "doubt"}`;
        pin.ariaLabel = words;
        if (cost && depth - labelled > LABEL_ROOM * this.length)
          pin.dataset.label = String((labelled = depth));
        return pin;
      });
      this.pins.replaceChildren(...pins);
      this.pinned = kinds;
    }
    questioned.forEach(({ depth }, index) => {
      const pin = this.pins.children[index] as HTMLElement;
      const chance = this.points[depth - 1]?.chance[0] ?? 0;
      pin.style.left = this.across(depth - 1);
      pin.style.bottom = `${100 * chance}%`;
      pin.classList.toggle("dw-high", chance > 0.75);
    });
  }

  private read(): void {
    const point = this.points[this.pointedAt ?? this.cursor ?? -1];
    if (!point) {
      write(this.reading, "Chance of a win");
      return;
    }
    const spread = interval(point.chance);
    const when = point.depth ? `after move ${point.depth}` : "at the start";
    write(this.reading, `Chance ${when}: ${figure(point.chance)}${spread && ` (${spread})`}`);
  }
}

function key(name: string, words: string): HTMLElement {
  return element("span", `dw-key-${name}`, words);
}

/** SVG with one unit across for each move. A stretch of which nothing is known has only its band. */
function graphMarkup(points: Point[], length: number): string {
  const at = (depth: number, share: number) => `${depth} ${(HEIGHT * (1 - share)).toFixed(1)}`;
  const isKnown = ({ chance: [, low, high] }: Point) => high - low < 1;
  const lines = { cards: [] as string[], mistakes: [] as string[] };
  points.forEach((point, index) => {
    const before = points[index - 1];
    if (!before) return;
    let from = at(before.depth, before.chance[0]);
    if (point.cost) {
      // The fall comes first, so that a lucky card which the mistake turned up does not hide it.
      const low = at(before.depth, Math.max(before.chance[0] - point.cost, 0));
      lines.mistakes.push(`M${from}L${low}`);
      from = low;
    }
    if (!isKnown(before) || !isKnown(point)) return;
    lines.cards.push(`M${from}L${at(point.depth, point.chance[0])}`);
  });
  const edge = (which: 1 | 2) => points.map(({ depth, chance }) => at(depth, chance[which]));
  const paths = {
    half: [`M${at(0, 0.5)}H${length}`],
    band: points.length ? ["M", [...edge(2), ...edge(1).reverse()].join("L"), "Z"] : [],
    ...lines,
  };
  const drawn = Object.entries(paths).map(
    ([name, parts]) => `<path class="dw-graph-${name}" d="${parts.join("")}"/>`,
  );
  return `<svg viewBox="0 0 ${length} ${HEIGHT}" preserveAspectRatio="none">${drawn.join("")}</svg>`;
}
