// A game's review: the chance along its line, with what the cards did and what the player did.
import { button, element, icon, write } from "../dom";
import { accuracyWords, figure, interval } from "../model/chances";
import type { Playback } from "../model/playback";
import type { Findings } from "../model/protocol";
import type { Session } from "../model/session";
import { departureFrom, type TreeNode } from "../model/tree";

const HEIGHT = 100;
const MARGIN = 6;

export class ReviewPanel {
  readonly el: HTMLElement;
  /** It lies under the board, where there is width for it. */
  readonly graph: HTMLElement;

  private readonly tabs: HTMLElement[];
  private readonly chart = element("div", "dw-graph");
  private readonly drawing = element("div", "dw-drawing");
  private readonly needle = element("div", "dw-needle");
  private readonly summary = element("div", "dw-summary");
  private readonly accuracy = element("div", "dw-accuracy");
  private readonly steps = element("div", "dw-coach-steps dw-actions");
  private readonly caption = element("div", "dw-small-print");
  /** The line under review, by depth. */
  private line: TreeNode[] = [];
  private drawn = "";
  private offered = "";
  /** A step was taken, whose answer may have a line to play. */
  private awaitsLine = false;

  constructor(
    private readonly session: Session,
    private readonly playback: Playback,
  ) {
    const again = (search: "review" | "hindsight") => () => {
      const end = this.line.at(-1);
      if (end) session.visit(end);
      session.send({ do: search });
    };
    this.tabs = [
      button("Judge each move by what you could see", again("review"), "Fair"),
      button("Where did I go wrong, with hindsight?", again("hindsight"), "Every card known"),
    ];
    const close = button("Close the review", () => session.send({ do: "dismiss" }), icon("spent"));
    close.ariaLabel = close.title;
    const { chart } = this;
    chart.append(this.drawing, this.needle);
    chart.addEventListener("click", (event) => {
      const node = this.nodeAt(event);
      if (node) playback.goTo(node);
    });
    chart.addEventListener("pointermove", (event) => (chart.title = this.wordsAt(event)));
    const legend = element(
      "div",
      "dw-legend",
      element("span", "dw-key-cards", "the cards"),
      element("span", "dw-key-player", "your moves"),
      element("span", "dw-key-mistakes", "mistake"),
    );
    const words = element("div", "dw-review-words", this.accuracy, this.summary, this.caption);
    words.tabIndex = 0;
    this.graph = element("div", "dw-under-board", chart, legend);
    this.el = element(
      "div",
      "dw-findings",
      element("div", "dw-tabs", ...this.tabs, close),
      words,
      this.steps,
    );
  }

  update(): void {
    const { view, tree, cursor } = this.session;
    const { findings } = view;
    const end = findings && tree.nodes[findings.end];
    this.el.hidden = this.graph.hidden = !end;
    if (!findings || !end) return;
    if (this.line.at(-1) !== end) this.line = departureFrom([], end);
    this.tabs.forEach((tab, index) => (tab.ariaPressed = String(findings.peeked === !!index)));
    const { accuracy, why, text } = findings;
    write(this.accuracy, text ? "" : accuracyWords(accuracy));
    write(this.summary, why ?? findings.summary);
    write(this.caption, text ? "" : findings.caption);
    this.offerSteps(findings);
    this.needle.hidden = !cursor || this.line[cursor.depth] !== cursor;
    this.needle.style.left = `${(100 * (cursor?.depth ?? 0)) / (end.depth || 1)}%`;
    const markup = graphMarkup(findings, end.depth);
    if (markup !== this.drawn) this.drawing.innerHTML = this.drawn = markup;
  }

  private offerSteps({ steps, playTo }: Findings): void {
    if (this.awaitsLine && !this.session.queued) {
      this.awaitsLine = false;
      if (playTo !== null) queueMicrotask(() => this.playback.playTo(playTo));
    }
    if (this.offered === (this.offered = JSON.stringify(steps))) return;
    const take = (step: string) => () => {
      this.playback.pause();
      this.session.send({ do: "coach", step, node: null });
      this.awaitsLine = true;
    };
    this.steps.replaceChildren(...steps.map(([step, label]) => button("", take(step), label)));
  }

  private nodeAt({ clientX }: MouseEvent): TreeNode | undefined {
    const { left, width } = this.chart.getBoundingClientRect();
    const share = Math.min(Math.max((clientX - left) / width, 0), 1);
    return this.line[Math.round(share * (this.line.length - 1))];
  }

  private wordsAt(event: MouseEvent): string {
    const depth = this.nodeAt(event)?.depth ?? 0;
    const point = this.session.view.findings?.points.findLast((each) => each.depth <= depth);
    if (!point) return "";
    const spread = interval(point.chance);
    return `After move ${point.depth}: ${figure(point.chance)}${spread && ` (${spread})`}`;
  }
}

/** SVG with one unit across for each move. A stretch of which nothing is known has only its band. */
function graphMarkup({ points }: Findings, length: number): string {
  const at = (depth: number, share: number) =>
    `${depth} ${(HEIGHT - MARGIN - share * (HEIGHT - 2 * MARGIN)).toFixed(1)}`;
  const isKnown = ({ chance: [, low, high] }: Findings["points"][number]) => high - low < 1;
  const lines = { cards: [] as string[], player: [] as string[], mistakes: [] as string[] };
  points.forEach((point, index) => {
    const before = points[index - 1];
    if (!before) return;
    let from = at(before.depth, before.chance[0]);
    if (point.cost) {
      // The fall comes first, so that a lucky card which the mistake turned up does not hide it.
      const low = at(point.depth - 0.5, Math.max(before.chance[0] - point.cost, 0));
      lines.player.push(`M${from}L${low}`);
      lines.mistakes.push(`M${low}h0`);
      from = low;
    }
    if (!isKnown(before) || !isKnown(point)) return;
    lines[point.cost ? "cards" : point.cause].push(`M${from}L${at(point.depth, point.chance[0])}`);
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
  return `<svg viewBox="0 0 ${length || 1} ${HEIGHT}" preserveAspectRatio="none">${drawn.join("")}</svg>`;
}
