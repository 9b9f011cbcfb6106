// What is being played, and the menus that change it. A lesson has its title and prompt instead.
import { button, element, icon, withSuits, write } from "../dom";
import type { Playback } from "../model/playback";
import type { Lesson, View } from "../model/protocol";
import type { Session } from "../model/session";
import { Deals } from "./deals";
import type { Menu } from "./menu";
import { type Errands, More } from "./more";
import { Share } from "./share";
import type { Sheet } from "./sheet";

export class Header {
  readonly el: HTMLElement;

  // A menu of the browser's own cuts a long title short, so it lies unseen over one that wraps.
  private readonly games = element("select", "dw-field");
  private readonly title = element("b", "");
  private readonly deal = element("span", "dw-deal");
  private readonly deals: Deals;
  private readonly more: More;
  private readonly share: Share;
  private shownGame = "";

  constructor(
    private readonly session: Session,
    playback: Playback,
    sheet: Sheet,
    returnFocus: () => void,
    errands: Omit<Errands, "share">,
  ) {
    const { games, title } = this;
    games.ariaLabel = "Game";
    games.addEventListener("change", () => {
      const [kind, value = ""] = games.value.split(":");
      if (kind === "aside") session.send({ do: "resume", game: Number(value) });
      else if (kind) session.send({ do: "choose", name: kind });
    });
    for (const event of ["keyup", "blur"]) games.addEventListener(event, () => this.showTitle());
    title.ariaHidden = "true";
    this.deals = new Deals(session, playback, returnFocus);
    this.share = new Share(session, sheet, returnFocus);
    this.more = new More(session, returnFocus, { ...errands, share: () => this.share.open() });

    const game = element("div", "dw-game", title, icon("down"), games);
    const { lesson } = session.view;
    this.el = lesson
      ? lessonHeader(lesson, () => playback.step("first"), errands)
      : element(
          "div",
          "dw-header",
          element("div", "dw-header-row", game, this.more.el),
          element("div", "dw-header-row", this.deal, this.share.el, this.deals.el),
        );
  }

  get openMenu(): Menu | undefined {
    return [this.deals, this.share, this.more].find(({ isOpen }) => isOpen);
  }

  update(): void {
    const { view } = this.session;
    if (this.shownGame !== (this.shownGame = JSON.stringify([view.game.id, view.aside])))
      this.listGames(view);
    const { number, numbering } = view.game;
    write(this.deal, number ? `Deal ${number}${numbering ? `, ${numbering}` : ""}` : "");
    this.deals.update();
    this.more.update();
  }

  /** The arrow keys walk the menu before Enter chooses. */
  private showTitle(): void {
    const walkedTo = this.games.matches(":focus") && this.games.selectedOptions[0]?.text;
    write(this.title, walkedTo || this.session.view.game.title);
  }

  private listGames({ game, choices, aside }: View): void {
    const kept = aside.map(([id, summary]): [string, string] => [`aside:${id}`, summary]).reverse();
    const groups = [...choices, ["Earlier games", kept] as const].flatMap(([label, games]) => {
      const options = games.map(([value, title]) => new Option(title, value));
      if (!label || !options.length) return options;
      return Object.assign(element("optgroup", "", ...options), { label });
    });
    this.games.replaceChildren(...groups);
    const current = [...this.games.options].find(({ text }) => text === game.title);
    if (current) current.selected = true;
    else this.games.prepend(new Option(game.title, "", true, true));
    this.showTitle();
  }
}

function lessonHeader(
  lesson: Lesson,
  restart: () => void,
  { rules, keys }: Pick<Errands, "rules" | "keys">,
): HTMLElement {
  const prompt = element("div", "dw-prompt", ...withSuits(lesson.prompt));
  prompt.hidden = !lesson.prompt;
  return element(
    "div",
    "dw-lesson-header",
    element("b", "dw-title", ...withSuits(lesson.title)),
    button("Go back to the start. Your moves are kept.", restart, icon("again"), "Restart"),
    button("Read this game's rules", rules, icon("rules"), "Rules"),
    button("List the keys (?)", keys, "Keys"),
    prompt,
  );
}
