// Stepping: Undo and Redo, and the tools that appear once there is a line to study.
import { chartMarkup } from "./chart";
import { button, element, icon, setDisabled } from "../dom";
import { chapters } from "../model/outline";
import { type Playback, SPEEDS } from "../model/playback";
import type { Session } from "../model/session";
import type { TreeNode } from "../model/tree";

const STEPS = [
  ["first", "Go to the start", "Home"],
  ["undo", "Undo", "←"],
  ["redo", "Redo", "→"],
  ["last", "Go to the last move", "End"],
] as const;

const LEGEND = {
  home: "home",
  draws: "draw",
  redeals: "redeal",
  scores: "score",
  notes: "note",
  others: "other line",
};

export class Player {
  readonly el: HTMLElement;
  readonly steps: HTMLElement;

  private readonly stepButtons: HTMLButtonElement[];
  private readonly play: HTMLButtonElement;
  private readonly nextHome: HTMLButtonElement;
  private readonly slider = element("input", "dw-slider");
  private readonly speed = element("select", "dw-field dw-speed");
  private readonly chart = element("div", "dw-chart");
  private readonly drawing = element("div", "dw-drawing");
  private readonly needle = element("div", "dw-needle");
  private readonly chapters = element("div", "dw-chapters");
  private readonly legend = element("div", "dw-legend");
  private charted: { tip?: TreeNode; changes?: number } = {};

  constructor(
    private readonly session: Session,
    private readonly playback: Playback,
  ) {
    this.stepButtons = STEPS.map(([step, label, key]) => {
      const made = button(`${label} (${key})`, () => playback.step(step), icon(step));
      made.ariaLabel = label;
      made.classList.toggle("dw-to-an-end", step === "first" || step === "last");
      if (step === "undo") made.append(element("span", "dw-step-name", label));
      if (step === "redo") made.prepend(element("span", "dw-step-name", label));
      return made;
    });
    this.play = button(
      "Play or pause (Space)",
      () => playback.toggle(),
      icon("play"),
      icon("pause"),
    );
    this.play.classList.add("dw-play");
    this.nextHome = button(
      "Jump to the next foundation move (F)",
      () => playback.seekNextHome(),
      icon("up"),
      "Next home",
    );

    const { slider, speed, chart } = this;
    slider.type = "range";
    slider.ariaLabel = "Move";
    slider.addEventListener("input", () => playback.seek(slider.valueAsNumber));
    speed.ariaLabel = speed.title = "Speed, in moves a second";
    speed.append(...SPEEDS.map((each) => new Option(`${each} / s`, String(each))));
    speed.addEventListener("change", () => {
      playback.speed = Number(speed.value);
      session.notify();
    });
    chart.append(this.drawing, this.needle);
    chart.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      chart.setPointerCapture(event.pointerId);
      playback.seek(this.depthAt(event));
    });
    chart.addEventListener("pointermove", (event) => {
      const depth = this.depthAt(event);
      chart.title = summary(session.tree.line[depth]);
      if (chart.hasPointerCapture(event.pointerId)) playback.seek(depth);
    });

    const options = element("div", "dw-review-options", this.nextHome, speed);
    this.el = element("div", "dw-review", slider, chart, this.chapters, this.legend, options);
    this.steps = element("div", "dw-steps", ...this.stepButtons.toSpliced(2, 0, this.play));
  }

  update(): void {
    const { cursor, next, tree, view } = this.session;
    this.stepButtons.forEach((step, index) => {
      setDisabled(step, cursor !== undefined && (index < 2 ? !cursor.depth : !next));
    });
    if (!(view.history.review || view.findings) || !cursor) return;

    const last = tree.line.length - 1;
    this.play.ariaLabel = this.playback.playing ? "Pause" : "Play";
    setDisabled(this.nextHome, this.playback.nextHome() === undefined);
    this.speed.value = String(this.playback.speed);
    this.slider.max = String(last);
    this.slider.value = String(cursor.depth);
    this.slider.ariaValueText = summary(cursor);
    this.needle.style.left = `${(100 * cursor.depth) / (last || 1)}%`;

    const changes = tree.nodes.length + tree.edition;
    if (this.charted.tip === tree.line[last] && this.charted.changes === changes) return;
    this.charted = { tip: tree.line[last], changes };
    this.drawing.innerHTML = chartMarkup(tree.line, this.session.cardCount);
    this.showChapters(tree.line);
    this.legend.replaceChildren(
      ...Object.entries(LEGEND)
        .filter(([name]) => this.drawing.querySelector(`.dw-chart-${name}`))
        .map(([name, label]) => element("span", `dw-key-${name}`, label)),
    );
  }

  /** A tick under the chart for each chapter, and its name on a button below. */
  private showChapters(line: TreeNode[]): void {
    const starts = chapters(line, this.session.cardCount);
    const ticks = starts.map(({ depth }) => {
      const tick = element("span", "");
      tick.style.left = `${(100 * depth) / (line.length - 1)}%`;
      return tick;
    });
    const names = starts.map(({ depth, title }) =>
      button(`Go to move ${depth}`, () => this.playback.seek(depth), title),
    );
    this.chapters.replaceChildren(element("div", "dw-ticks", ...ticks), ...names);
    this.chapters.hidden = !starts.length;
  }

  private depthAt({ clientX }: PointerEvent): number {
    const { left, width } = this.chart.getBoundingClientRect();
    const share = Math.min(Math.max((clientX - left) / width, 0), 1);
    return Math.round(share * (this.session.tree.line.length - 1));
  }
}

function summary(node?: TreeNode): string {
  if (!node) return "";
  const score = node.score === undefined ? "" : `, score ${node.score}`;
  return `Move ${node.depth}: ${node.words}, ${node.home} home${score}. ${node.note ?? ""}`.trim();
}
