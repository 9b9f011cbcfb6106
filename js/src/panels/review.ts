// A game's review: its words and its steps. The graph lies under the board, where there is width.
import { button, element, icon, write } from "../dom";
import { accuracyWords } from "../model/chances";
import type { Playback } from "../model/playback";
import type { Findings } from "../model/protocol";
import type { Session } from "../model/session";
import { departureFrom, type TreeNode } from "../model/tree";
import { ReviewGraph } from "./review_graph";

export class ReviewPanel {
  readonly el: HTMLElement;
  readonly graph: HTMLElement;

  private readonly tabs: HTMLElement[];
  private readonly chart: ReviewGraph;
  private readonly heading = element("div", "dw-review-heading");
  private readonly summary = element("div", "dw-summary");
  private readonly steps = element("div", "dw-coach-steps dw-actions");
  private readonly caption = element("div", "dw-small-print");
  /** The line under review, by depth. */
  private line: TreeNode[] = [];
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
    this.chart = new ReviewGraph((depth) => {
      const node = this.line[depth];
      if (node) playback.goTo(node);
    });
    this.graph = this.chart.el;
    const words = element("div", "dw-review-words", this.heading, this.summary, this.caption);
    words.tabIndex = 0;
    const tabs = element("div", "dw-tabs", ...this.tabs, close);
    this.el = element("div", "dw-findings", tabs, words, this.steps);
  }

  update(): void {
    const { view, tree, cursor } = this.session;
    const { findings } = view;
    const end = findings && tree.nodes[findings.end];
    this.el.hidden = this.graph.hidden = !end;
    this.el.classList.toggle("dw-retrying", findings?.hidesAnswer ?? false);
    if (!findings || !end) return;
    if (this.line.at(-1) !== end) this.line = departureFrom([], end);
    this.tabs.forEach((tab, index) => (tab.ariaPressed = String(findings.peeked === !!index)));
    const { accuracy, heading, why, text, tone, marks } = findings;
    write(this.heading, heading ?? accuracyWords(accuracy));
    this.heading.dataset.tone = tone;
    write(this.summary, why ?? findings.summary);
    write(this.caption, text ? "" : findings.caption);
    this.offerSteps(findings);
    const doubts = marks.filter((mark) => mark.tone === "plain");
    this.chart.show(
      findings,
      doubts.map(({ node }) => tree.nodes[node]?.depth ?? 0),
      cursor && this.line[cursor.depth] === cursor ? cursor.depth : null,
    );
  }

  private offerSteps({ steps, playTo }: Findings): void {
    if (this.awaitsLine && !this.session.queued) {
      this.awaitsLine = false;
      if (playTo !== null) queueMicrotask(() => this.playback.playTo(playTo));
    }
    const offered = JSON.stringify(steps);
    if (offered === this.offered) return;
    this.offered = offered;
    const take = (step: string) => () => {
      this.playback.pause();
      this.session.send({ do: "coach", step, node: null });
      this.awaitsLine = true;
    };
    const buttons = steps.map(([step, label]) => {
      const made = button("", take(step), label);
      made.dataset.step = step;
      return made;
    });
    this.steps.replaceChildren(...buttons);
  }
}
