// Stands in for Python on a saved web page, where the player can only step through the moves.
import type { Piles } from "./piles";
import type { Command, PileView, Traits, View } from "./protocol";
import { Session } from "./session";
import { longestLine, pilesAt } from "./tree";

export function offlineSession(saved: Pick<Traits, "view" | "rulebook">): Session {
  const traits: Traits = {
    ...saved,
    solver_progress: "",
    light_view: {},
    trace_view: {},
  };
  traits.view.board = { ...traits.view.board, legal: [], draws: 0 };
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

function asViews(piles: Piles): Record<string, PileView> {
  const views = [...piles].map(([name, cards]): [string, PileView] => {
    const faces = cards.flatMap(({ face }) => face ?? []).join(" ");
    return [name, { ids: cards.map(({ id }) => id), faces }];
  });
  return Object.fromEntries(views);
}
