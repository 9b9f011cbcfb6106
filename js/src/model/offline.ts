// Stands in for Python on a saved web page, where the player can only step through the moves.
import type { Piles } from "./piles";
import type { Command, GameView, HistoryView, PileView, Rulebook, Traits, View } from "./protocol";
import { Session } from "./session";
import { longestLine, pilesAt, Tree } from "./tree";

/** What devils_widget/history/shown/page.py writes. */
export interface SavedGame {
  caption: string;
  game: GameView;
  history: HistoryView;
  rulebook: Rulebook;
}

const NO_MOVES = {
  legal: [],
  redeals: null,
  draws: 0,
  canRedeal: false,
  canFinish: false,
  outcome: null,
} satisfies Omit<View["board"], "piles">;

export const NOTHING_GOING_ON: Omit<View, "game" | "history" | "board"> = {
  choices: [],
  houseRules: [],
  aside: [],
  previous: null,
  deletion: null,
  solver: { running: false, elsewhere: null },
  hint: null,
  options: { autoplay: false, light: false, four_colours: false, analysis: false },
  tally: { played: 0, won: 0 },
  findings: null,
  analysis: null,
  blockage: null,
  spot: null,
  watch: null,
  parcels: [],
  unsettled: false,
  trouble: null,
  lesson: null,
  acknowledged: {},
  message: null,
};

export function offlineSession(saved: SavedGame): Session {
  const traits: Traits = {
    view: firstView(saved),
    rulebook: saved.rulebook,
    solver_progress: "",
    light_view: {},
    trace_view: {},
  };
  const session: Session = new Session({
    get: (name) => traits[name],
    send: ({ commands }) => queueMicrotask(() => answer(commands)),
  });

  function answer(commands: Command[]): void {
    for (const command of commands) {
      const view: View = { ...traits.view, acknowledged: { [command.client]: command.seq } };
      const node = command.do === "goto" ? session.tree.nodes[command.node] : undefined;
      view.message = node ? null : "This page only steps through the moves that were saved.";
      if (node) {
        const isOnLine = session.tree.line[node.depth] === node;
        const tip = isOnLine ? view.history.tip : (longestLine(node).at(-1) ?? node).index;
        view.history = { ...view.history, cursor: node.index, tip };
        view.board = { ...view.board, piles: asViews(pilesAt(node)) };
      }
      traits.view = view;
      session.receive();
    }
  }
  session.isOffline = true;
  return session;
}

function firstView({ caption, game, history }: SavedGame): View {
  const tree = new Tree();
  tree.absorb(history);
  const cursor = tree.nodes[history.cursor];
  const piles = cursor ? asViews(pilesAt(cursor)) : {};
  return {
    ...NOTHING_GOING_ON,
    game,
    history,
    board: { ...NO_MOVES, piles },
    lesson: { title: caption, prompt: "", feedback: "", tone: "plain", offer: null, arrows: [] },
  };
}

function asViews(piles: Piles): Record<string, PileView> {
  const views = [...piles].map(([name, cards]): [string, PileView] => {
    const faces = cards.flatMap(({ face }) => face ?? []).join(" ");
    return [name, { ids: cards.map(({ id }) => id), faces }];
  });
  return Object.fromEntries(views);
}
