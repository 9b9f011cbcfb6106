// The record of games played, as a page for the sheet.
import { button, counted, element } from "../dom";
import { accuracyWords } from "../model/chances";
import type { RecordView, Result } from "../model/protocol";
import type { Session } from "../model/session";
import type { Sheet } from "./sheet";

const GAMES_AT_A_TIME = 100;
const GAMES_IN_A_MEAN = 5;
const RESULTS: Record<Result, string> = {
  won: "Won",
  helped: "Won, not all on the board",
  stuck: "Stuck",
  unfinished: "Unfinished",
  unplayed: "Not played on the board",
};

export function recordPage({ kinds, games }: RecordView, session: Session, sheet: Sheet): Node[] {
  if (!games.length) return [element("p", "", "Each game that you play will be listed here.")];
  const totals = kinds.map(({ title, played, won, streak, fewest }) =>
    row("td", title, ...[played, won, streak, fewest ?? ""].map(String)),
  );
  const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  const gameRow = ({
    id,
    title,
    number,
    date,
    result,
    moves,
    accuracy,
  }: RecordView["games"][number]) => {
    const act = (label: string, hint: string, action: "resume" | "retry") =>
      button(
        hint,
        () => {
          sheet.close();
          session.send({ do: action, game: id });
        },
        label,
      );
    const actions = element(
      "span",
      "dw-actions",
      act("Open", "Open this game as it was left", "resume"),
      act("Retry", "Play the same cards afresh", "retry"),
    );
    const name = element(
      "div",
      "",
      `${title}, ${number ? `deal ${number}` : "own position"}`,
      element("div", "dw-quiet", when.format(new Date(date))),
    );
    const made = row(
      "td",
      name,
      element(
        "div",
        "",
        RESULTS[result],
        element("div", "dw-quiet", moves ? counted(moves, "move") : ""),
        element("div", "dw-quiet", accuracyWords(accuracy)),
      ),
      actions,
    );
    made.dataset.result = result;
    return made;
  };
  const list = element("table", "dw-record dw-games", row("th", "Game", "Result", "Play"));
  let listed = 0;
  const more = button("", listMore, "Show earlier games");
  function listMore(): void {
    list.append(...games.slice(listed, (listed += GAMES_AT_A_TIME)).map(gameRow));
    if (listed >= games.length && more.matches(":focus")) sheet.el.focus({ preventScroll: true });
    more.hidden = listed >= games.length;
  }
  listMore();
  const heads = row("th", "Game", "Played", "Won", "Streak", "Fewest moves");
  const summary = totals.length ? [element("table", "dw-record", heads, ...totals)] : [];
  return [element("div", "", ...summary, ...progress(games, when), list, more)];
}

/** For each kind of game, the accuracy of those that were reviewed, oldest first. */
function progress(games: RecordView["games"], when: Intl.DateTimeFormat): HTMLElement[] {
  const reviewed = games.flatMap(({ accuracy, ...game }) =>
    accuracy === null ? [] : { ...game, accuracy },
  );
  return [...new Set(reviewed.map(({ title }) => title))].flatMap((title) => {
    const kind = reviewed.filter((game) => game.title === title).slice(0, GAMES_AT_A_TIME);
    if (kind.length < 2) return [];
    const bars = kind.map(({ accuracy, date }) => {
      const bar = element("span", "");
      bar.style.height = `${100 * accuracy}%`;
      bar.title = `${accuracyWords(accuracy)}, ${when.format(new Date(date))}`;
      return bar;
    });
    const levels = ["100 %", "0 %"].map((words) => element("span", "", words));
    const axis = element("div", "dw-levels-of-chance", ...levels);
    const chart = element("div", "dw-accuracies", axis, element("div", "", ...bars.reverse()));
    chart.ariaHidden = "true"; // the list has the same figures
    const last = kind.slice(0, GAMES_IN_A_MEAN);
    const mean = last.reduce((sum, { accuracy }) => sum + accuracy, 0) / last.length;
    const words = `${title}, oldest first. ${accuracyWords(mean)} in the last ${last.length}.`;
    return [element("div", "dw-quiet", words), chart];
  });
}

function row(cell: "th" | "td", ...contents: (Node | string)[]): HTMLElement {
  return element("tr", "", ...contents.map((content) => element(cell, "", content)));
}
