// The bar above the board: which game, which deal, and what help there is.
import { button, element, icon, onceButton, withSuits, write } from "../dom";
import type { Playback } from "../model/playback";
import type { View } from "../model/protocol";
import type { Session } from "../model/session";
import { rulesPage, type Sheet } from "./sheet";

export class Controls {
  readonly el: HTMLElement;

  private readonly games = element("select", "dw-field");
  private readonly number = element("input", "dw-field dw-number");
  private readonly numbering = element("span", "dw-quiet dw-numbering");
  private readonly solveLabel = element("span", "");
  private readonly deal: HTMLElement;
  private readonly analysis: HTMLElement;
  private shownGame = "";

  constructor(
    private readonly session: Session,
    playback: Playback,
    sheet: Sheet,
    menu: HTMLElement,
    returnFocus: () => void,
  ) {
    const { games, number } = this;
    games.ariaLabel = "Game";
    games.addEventListener("change", () => {
      const [kind, value = ""] = games.value.split(":");
      if (kind === "aside") session.send({ do: "resume", game: Number(value) });
      else if (kind) session.send({ do: "choose", name: kind });
    });

    const deal = () => {
      session.send({ do: "deal", number: number.value });
      returnFocus();
    };
    number.ariaLabel = "Deal number";
    number.placeholder = "number";
    number.title = "A deal's number. In FreeCell, ms186216 is Microsoft's deal 186216.";
    number.autocapitalize = "off";
    number.spellcheck = false;
    number.addEventListener("focus", () => number.select());
    number.addEventListener("input", () => this.fitNumber());
    number.addEventListener("keydown", ({ key }) => {
      if (key === "Enter") deal();
    });
    const go = button("Deal this number (Enter)", deal, "Go");
    go.classList.add("dw-go");
    // Safari gives a button no focus, so the box would be left, and put back, before the click.
    go.addEventListener("mousedown", (event) => event.preventDefault());
    this.deal = element(
      "span",
      "dw-deal",
      element("label", "", "Deal", number),
      go,
      this.numbering,
    );
    this.deal.addEventListener("focusout", () => setTimeout(() => this.showNumber()));

    const solve = () => session.send({ do: session.view.solver.running ? "cancel" : "solve" });
    const restart = button(
      "Go back to the start. Your moves are kept.",
      () => playback.step("first"),
      icon("again"),
      "Restart",
    );
    const showRules = () =>
      sheet.toggle(`Rules of ${session.view.game.title}`, ...rulesPage(session.rulebook));
    const rules = button("Read this game's rules", showRules, icon("rules"), "Rules");
    const switchAnalysis = () =>
      session.send({ do: "option", name: "analysis", on: !session.view.options.analysis });
    this.analysis = onceButton(
      "Show the chance of a win and the best moves, from what you can see (A)",
      switchAnalysis,
      icon("scales"),
      "Analysis",
    );
    const { lesson } = session.view;
    if (lesson) {
      const prompt = element("div", "dw-prompt", ...withSuits(lesson.prompt));
      prompt.hidden = !lesson.prompt;
      const title = element("b", "dw-title", ...withSuits(lesson.title));
      this.el = element("div", "dw-controls", title, restart, rules, prompt);
      return;
    }
    this.el = element(
      "div",
      "dw-controls",
      games,
      this.deal,
      onceButton(
        "Deal new cards. This game is kept in the game menu.",
        () => session.send({ do: "new" }),
        icon("new"),
        "New deal",
      ),
      restart,
      onceButton(
        "Suggest a move, from what you can see (H)",
        () => session.send({ do: "hint" }),
        icon("hint"),
        "Hint",
      ),
      onceButton(
        "Search for a win from here. The solver sees every card.",
        solve,
        icon("solve"),
        this.solveLabel,
      ),
      this.analysis,
      rules,
      menu,
    );
  }

  update(): void {
    const { view } = this.session;
    const key = JSON.stringify([view.game.id, view.aside]);
    if (key !== this.shownGame) {
      this.shownGame = key;
      this.listGames(view);
    }
    this.showNumber();
    write(this.numbering, view.game.numbering ?? "");
    this.analysis.ariaPressed = String(view.options.analysis);
    write(this.solveLabel, view.solver.running ? "Cancel" : "Solve");
  }

  /** Unless one is being typed, or is on its way to Python, the box holds the real number. */
  private showNumber(): void {
    const { view, queued } = this.session;
    const { activeElement } = this.deal.getRootNode() as Document | ShadowRoot;
    if (!queued && !this.deal.contains(activeElement)) this.number.value = view.game.number ?? "";
    this.fitNumber();
  }

  private fitNumber(): void {
    const { number } = this;
    number.style.width = `${Math.min(Math.max(number.value.length, 7), 21) + 2.5}ch`;
    number.classList.toggle("dw-edited", number.value !== (this.session.view.game.number ?? ""));
  }

  private listGames({ game, choices, aside }: View): void {
    const kept = aside.map(([id, summary]): [string, string] => [`aside:${id}`, summary]).reverse();
    const groups = [...choices, ["Earlier games", kept] as const].flatMap(([label, games]) => {
      const options = games.map(([value, title]) => new Option(title, value));
      return options.length ? Object.assign(element("optgroup", "", ...options), { label }) : [];
    });
    this.games.replaceChildren(...groups);
    const current = [...this.games.options].find(({ text }) => text === game.title);
    if (current) current.selected = true;
    else this.games.prepend(new Option(game.title, "", true, true));
  }
}
