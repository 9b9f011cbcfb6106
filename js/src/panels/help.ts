// The three kinds of help. One press gives the usual kind, and brings up its other choices.
import { button, element, icon, onceButton, setDisabled, write } from "../dom";
import type { Option } from "../model/protocol";
import type { Session } from "../model/session";
import { checkbox } from "./menu";

type Kind = "hint" | "solve" | "review";

const LIGHT_WORDS = {
  searching: "Searching…",
  winnable: "Winnable",
  unwinnable: "Lost",
  unknown: "Unknown",
};

interface Choice {
  el: HTMLElement;
  within: Kind[];
  /** An option stays in sight for as long as it is on. */
  option?: { name: Option; box: HTMLInputElement };
}

export class Help {
  readonly el: HTMLElement;
  readonly choicesEl = element("div", "dw-choices");

  private readonly solveLabel = element("span", "");
  private readonly light = element("span", "dw-light");
  private readonly review: HTMLElement;
  private readonly choices: Choice[];
  /** The kind last asked for, until the board changes. */
  private asked: { kind: Kind; at: string } | undefined;

  constructor(private readonly session: Session) {
    this.review = this.kind("review", "Tell your mistakes from bad luck", icon("scales"), "Review");
    this.el = element(
      "div",
      "dw-help",
      this.kind("hint", "Suggest a move, from what you can see (H)", icon("hint"), "Hint"),
      this.kind("solve", "Search for a win, seeing every card", icon("solve"), this.solveLabel),
      this.review,
    );
    const peek = button(
      "The next move of a win, found with every card known (Shift+H)",
      () => session.send({ do: "peek" }),
      icon("eye"),
      "Hint that sees hidden cards",
    );
    const light = this.option("light", "Winnability light", ["solve"]);
    light.el.title = "Whether each position can be won, with every card known (L)";
    light.el.append(this.light);
    const analysis = this.option("analysis", "Analysis of each position", ["hint", "review"]);
    analysis.el.title = "The chance of a win and the best moves, from what you can see (A)";
    this.choices = [{ el: peek, within: ["hint"] }, analysis, light];
    this.choicesEl.append(...this.choices.map(({ el }) => el));
  }

  update(): void {
    const { view, queued, light, tree } = this.session;
    if (this.asked?.at !== this.place) this.asked = undefined;
    const kind = this.asked?.kind ?? (view.findings ? "review" : undefined);
    for (const { el, within, option } of this.choices) {
      if (option && !queued) option.box.checked = view.options[option.name];
      el.hidden = !(kind && within.includes(kind)) && !option?.box.checked;
    }
    this.choicesEl.hidden = this.choices.every(({ el }) => el.hidden);
    write(this.solveLabel, view.solver.running ? "Cancel" : "Solve");
    setDisabled(this.review, tree.complete && tree.nodes.length < 2);

    const state = light.state ?? "searching";
    this.light.hidden = !view.options.light;
    this.light.dataset.light = state;
    this.light.title = light.failure ?? "";
    write(this.light, LIGHT_WORDS[state]);
  }

  private get place(): string {
    const { game, history } = this.session.view;
    return `${game.id} ${history.cursor}`;
  }

  private kind(kind: Kind, title: string, ...face: (Node | string)[]): HTMLElement {
    const { session } = this;
    const offerChoices = () => {
      this.asked = { kind, at: this.place };
      session.notify();
    };
    const ask = () => {
      if (kind === "solve" && session.view.solver.running) session.send({ do: "cancel" });
      else if (made.ariaDisabled !== "true") session.send({ do: kind });
      offerChoices();
    };
    const made = onceButton(`${title}. Right-click for the other choices.`, ask, ...face);
    made.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      event.stopPropagation(); // JupyterLab has a menu of its own
      offerChoices();
    });
    return made;
  }

  private option(name: Option, label: string, within: Kind[]): Choice {
    const { el, box } = checkbox(label, (on) => this.session.send({ do: "option", name, on }));
    box.ariaLabel = label;
    return { el, within, option: { name, box } };
  }
}
