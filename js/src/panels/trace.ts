// A recorded search: its tree, a slider that replays it, and what it did at the position on show.
import { button, element, icon, scoreText, write } from "../dom";
import type { Playback } from "../model/playback";
import type { TraceView } from "../model/protocol";
import { SearchTree } from "../model/search_tree";
import type { Session } from "../model/session";
import { Stages } from "./stages";
import { RAMP, TreeCanvas } from "./tree_canvas";

const REPLAY_MILLISECONDS = 8000;

export class TracePanel {
  readonly el: HTMLElement;

  private readonly tree: SearchTree;
  private readonly canvas: TreeCanvas;
  private readonly stages: Stages | null;
  private readonly slider = element("input", "dw-slider");
  private readonly counter = element("span", "dw-quiet dw-made");
  private readonly colouring = element("select", "dw-field dw-speed");
  private readonly scale = element("span", "dw-scale");
  private readonly play: HTMLElement;
  private animation = 0;
  private shown = "";

  constructor(
    private readonly session: Session,
    playback: Playback,
    private readonly trace: TraceView,
  ) {
    const look = (place: number) => {
      playback.pause();
      session.send({ do: "look", place });
    };
    this.tree = new SearchTree(trace);
    this.canvas = new TreeCanvas(this.tree, look);
    const isWon = this.tree.kindOf(0) === "winning";
    this.stages = trace.stages.length ? new Stages(trace.stages, isWon, look) : null;

    const { slider, colouring } = this;
    slider.type = "range";
    slider.ariaLabel = "Nodes searched";
    slider.min = "1";
    slider.max = String(this.tree.size);
    slider.value = slider.max;
    slider.addEventListener("input", () => this.stop());
    const toggle = () => (this.animation ? this.stop() : this.replay());
    this.play = button("Replay the search", toggle, icon("play"), icon("pause"));
    this.play.classList.add("dw-replay");
    colouring.ariaLabel = colouring.title = "What the colours show";
    colouring.append(...(trace.scores ? [new Option("Score")] : []), new Option("Order"));
    colouring.addEventListener("change", () => this.update());
    const zoom = (label: string, sign: string, factor: number) => {
      const made = button(label, () => this.canvas.zoom(factor), sign);
      made.ariaLabel = label;
      return made;
    };
    const zooms = element("div", "dw-zooms", zoom("Zoom in", "+", 3), zoom("Zoom out", "−", 1 / 3));
    const keys = ["winning", "dead end", "repeat"].map((words) =>
      element("span", `dw-key-${words.split(" ")[0] ?? ""}`, words),
    );
    this.el = element(
      "div",
      "dw-trace",
      element("div", "dw-small-print", trace.summary),
      element("div", "dw-tree-frame", this.canvas.el, zooms),
      element("div", "dw-replaying", this.play, slider, this.counter),
      element("div", "dw-legend", colouring, this.scale, ...keys),
      this.stages?.el ?? "",
    );
  }

  update(): void {
    const { spot } = this.session.view;
    this.el.hidden = !spot;
    const frame = {
      count: this.slider.valueAsNumber,
      byScore: this.colouring.value === "Score",
      chosen: spot?.place ?? null,
    };
    this.play.ariaLabel = this.animation ? "Pause the search" : "Replay the search";
    const key = JSON.stringify([frame, document.body.dataset.jpThemeName]);
    if (key === this.shown) return;
    this.shown = key;
    this.canvas.show(frame);
    const isSampled = this.trace.step > 1;
    write(
      this.counter,
      (isSampled ? "≈" : "") + (frame.count * this.trace.step).toLocaleString("en"),
    );
    const [low, high] = (frame.byScore && this.trace.scores?.map((each) => scoreText(each))) || [
      "early",
      "late",
    ];
    const ramp = element("i", "");
    ramp.style.background = `linear-gradient(90deg, ${RAMP.join()})`;
    this.scale.replaceChildren(low ?? "", ramp, high ?? "");
  }

  private replay(): void {
    const { slider, tree } = this;
    const done = slider.valueAsNumber < tree.size ? slider.valueAsNumber / tree.size : 0;
    const began = performance.now() - done * REPLAY_MILLISECONDS;
    const advance = () => {
      const share = (performance.now() - began) / REPLAY_MILLISECONDS;
      slider.valueAsNumber = Math.ceil(share * tree.size);
      this.animation = share < 1 && this.el.isConnected ? requestAnimationFrame(advance) : 0;
      this.update();
    };
    advance();
  }

  private stop(): void {
    cancelAnimationFrame(this.animation);
    this.animation = 0;
    this.update();
  }
}
