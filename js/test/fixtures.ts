import type {
  Command,
  HistoryView,
  PileView,
  Row,
  RulesView,
  Traits,
  View,
} from "../src/model/protocol";
import { NOTHING_GOING_ON } from "../src/model/offline";
import type { Model } from "../src/model/outbox";
import { Session } from "../src/model/session";

export const RULES: RulesView = {
  base: "A",
  foundations: "Up in suit from A",
  hasRedeals: false,
  hasStock: true,
  draw: 1,
  cells: 0,
  spaces: "any",
  hasSafeCards: true,
  tableau: Array.from({ length: 10 }, () => ({
    build: "suit",
    lifts: "single",
    words: "",
    groups: "",
  })),
  cardsOut: 104,
  tallest: 4,
  notes: [],
};

/** Forty Devils' piles, empty but for those given. A card's id is its place in the list. */
export function pileViews(faces: Record<string, string>): Record<string, PileView> {
  const numbered = (prefix: string, length: number) =>
    Array.from({ length }, (_, index) => `${prefix}${index + 1}`);
  let next = 0;
  const piles = ["stock", "w", ...numbered("f", 8), ...numbered("t", 10)].map((name) => {
    const ids = faces[name]?.split(" ").map(() => next++) ?? [];
    return [name, { ids, faces: faces[name] ?? "" }] as const;
  });
  return Object.fromEntries(piles);
}

const START = pileViews({ t1: "8H", t2: "9H", t3: "9H", t4: "9S" });

/** A single line from the start, with the cursor at its end. */
export function historyOf(...steps: Partial<Row>[]): HistoryView {
  const all = Object.entries(START).map(([name, pile]) => [name, { ...pile, kept: 0 }] as const);
  const rows = [{ changes: Object.fromEntries(all) }, ...steps].map((step, index) => {
    return { parent: index - 1, words: "", home: 0, changes: {}, ...step };
  });
  return {
    edition: 0,
    since: 0,
    edited: [],
    review: true,
    first: 0,
    rows,
    cursor: steps.length,
    tip: steps.length,
  };
}

/** A session whose Python is played by the test. 8H lies on t1, and may go on t2 or t3. */
export function connected() {
  const view: View = {
    ...NOTHING_GOING_ON,
    game: { id: 0, title: "", number: null, numbering: null, rules: RULES },
    board: {
      piles: START,
      legal: [
        ["t1", 1, "t2"],
        ["t1", 1, "t3"],
      ],
      redeals: 0,
      draws: 1,
      canRedeal: false,
      canFinish: false,
      outcome: null,
    },
    history: historyOf(),
  };
  const traits: Traits = {
    view,
    rulebook: { topics: {}, picture: "", supports: {} },
    light_view: {},
    trace_view: {},
    solver_progress: "",
  };
  const messages: Command[][] = [];
  const model: Model = {
    get: (name) => traits[name],
    send: ({ commands }) => messages.push(commands),
  };
  const session = new Session(model);
  const answer = (upTo: Command | undefined, changes: Partial<View> = {}) => {
    traits.view = { ...traits.view, ...changes };
    if (upTo) traits.view.acknowledged = { [upTo.client]: upTo.seq };
    session.receive();
  };
  const faces = (pile: string) => session.piles.get(pile)?.map(({ face }) => face);
  /** Those that are unacknowledged. */
  const commands = () => {
    const before = messages.length;
    session.flush();
    return messages[before] ?? [];
  };
  return { session, traits, messages, commands, answer, faces };
}
