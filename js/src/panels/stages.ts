// The built-in solver's work, draw by draw: the positions that it kept and cut, and the best few.
import { button, element, write } from "../dom";
import type { StageView } from "../model/protocol";

export class Stages {
  readonly el: HTMLElement;

  private readonly runs = element("select", "dw-field dw-speed");
  private readonly bars = element("div", "dw-bars");
  private readonly words = element("span", "dw-stage-words");
  private readonly best = element("span", "dw-best-few");

  constructor(
    private readonly stages: StageView[],
    isWon: boolean,
    private readonly look: (place: number) => void,
  ) {
    const { runs } = this;
    runs.ariaLabel = runs.title = "Which of the solver's searches to show";
    runs.append(...[...new Set(stages.map(({ run }) => run))].map((run) => new Option(run)));
    const telling = stages.findLast(({ run }) => isWon || run.startsWith("Proof"));
    runs.value = (telling ?? stages.at(-1))?.run ?? "";
    runs.addEventListener("change", () => this.showRun());
    this.bars.title = "Positions kept (solid) and cut (pale) at each draw, on a logarithmic scale";
    const heading = element("div", "dw-stage", runs, this.words, this.best);
    this.el = element("div", "dw-stages", heading, this.bars);
    this.showRun();
  }

  private showRun(): void {
    const stages = this.stages.filter(({ run }) => run === this.runs.value);
    const most = stages.reduce((top, { kept, cut }) => Math.max(top, kept + cut), 1);
    const height = (count: number) => `${(100 * Math.log1p(count)) / Math.log1p(most)}%`;
    const bars = stages.map((stage) => {
      const bar = element("div", "");
      bar.style.setProperty("--dw-kept", height(stage.kept));
      bar.style.setProperty("--dw-made", height(stage.kept + stage.cut));
      bar.title = inWords(stage);
      bar.addEventListener("click", () => {
        this.choose(stage, bar);
        if (stage.best[0] !== undefined) this.look(stage.best[0]);
      });
      return bar;
    });
    this.bars.replaceChildren(...bars);
    const last = stages.findLastIndex(({ best }) => best.length);
    const [stage, bar] = [stages.at(last), bars.at(last)];
    if (stage && bar) this.choose(stage, bar);
  }

  private choose(stage: StageView, bar: HTMLElement): void {
    for (const each of this.bars.children) each.classList.toggle("dw-chosen", each === bar);
    write(this.words, inWords(stage));
    const buttons = stage.best.map((place, index) =>
      button(
        `The position ranked ${index + 1} at this draw`,
        () => this.look(place),
        `${index + 1}`,
      ),
    );
    this.best.replaceChildren(...(buttons.length ? ["Best"] : []), ...buttons);
  }
}

function inWords({ name, kept, cut }: StageView): string {
  return `${name}: ${kept.toLocaleString("en")} kept, ${cut.toLocaleString("en")} cut`;
}
