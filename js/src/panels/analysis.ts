// The chance of a win from here, and the best few moves.
import { button, element, withSuits, write } from "../dom";
import { figure, interval, rankLabels } from "../model/chances";
import type { AnalysisView } from "../model/protocol";
import type { Session } from "../model/session";

export class AnalysisPanel {
  readonly el: HTMLElement;

  private readonly figure = element("b", "dw-figure");
  private readonly interval = element("span", "dw-quiet");
  private readonly bar = element("div", "dw-chance-bar");
  private readonly moves = element("div", "dw-best-moves");
  private readonly caption = element("div", "dw-small-print");
  private shownMoves = "";

  constructor(private readonly session: Session) {
    const heading = element("div", "dw-chance", "Chance to win", this.figure, this.interval);
    this.el = element("div", "dw-analysis", heading, this.bar, this.moves, this.caption);
  }

  update(): void {
    const { view, legal } = this.session;
    this.el.hidden = !view.analysis;
    if (!view.analysis) return;
    // While the board is ahead of Python, the last figures are of another position.
    const analysis = legal ? view.analysis : { ...view.analysis, chance: null, moves: [] };
    const { chance, caption, isFirming } = analysis;
    this.el.classList.toggle("dw-firming", isFirming || !legal);
    write(this.figure, chance ? figure(chance) : "…");
    write(this.interval, chance ? interval(chance) : "");
    write(this.caption, caption);
    this.bar.classList.toggle("dw-outdated", !chance);
    ["value", "low", "high"].forEach((name, index) => {
      if (chance) this.bar.style.setProperty(`--dw-${name}`, `${100 * (chance[index] ?? 0)}%`);
    });
    this.listMoves(analysis);
  }

  private listMoves(analysis: AnalysisView): void {
    const key = JSON.stringify(analysis.moves);
    if (key === this.shownMoves) return;
    this.shownMoves = key;
    const ranks = rankLabels(analysis);
    // The rows are kept, so that a click is not lost to a figure that firms up under it.
    while (this.moves.children.length > analysis.moves.length) this.moves.lastChild?.remove();
    analysis.moves.forEach(({ words, reason, chance }, index) => {
      const row = this.moves.children[index] ?? this.moves.appendChild(this.newRow(index));
      row.setAttribute("title", `${reason} ${interval(chance)}`.trim());
      row.replaceChildren(
        element("span", "dw-rank", ranks[index] ?? ""),
        element("span", "dw-best-words", ...withSuits(words)),
        figure(chance),
      );
    });
  }

  private newRow(index: number): HTMLElement {
    return button("", () => {
      const chosen = this.session.view.analysis?.moves[index];
      if (chosen && this.session.legal) this.session.play(chosen.move);
    });
  }
}
