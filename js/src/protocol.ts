// What Python sends (devils_widget/view.py) and what it takes (devils_widget/commands.py).

/** Bottom card first. `faces` lists the face-up cards, which are the topmost. */
export interface PileView {
  ids: number[];
  faces: string;
}

export type LegalMove = [source: string, size: number, target: string];
export type Outcome = "won" | "stuck" | "pointless";

export interface BoardView {
  piles: Record<string, PileView>;
  /** Each card's best place comes first. */
  legal: LegalMove[];
  redeals: number | null;
  canRedeal: boolean;
  outcome: Outcome | null;
}

export interface PileRuleView {
  build: "suit" | "alternate" | "other_suit" | "any";
  words: string;
  groups: string;
}

export interface RulesView {
  base: string;
  foundations: string;
  hasRedeals: boolean;
  tableau: PileRuleView[];
  notes: string[];
}

export interface HistoryView {
  /** The node that `rows` starts with. Node 0 is the start, and has no row. */
  first: number;
  rows: [parent: number, move: string, words: string][];
  cursor: number;
  /** The last node of the current line. */
  tip: number;
}

export interface View {
  game: { id: number; title: string; number: string | null; rules: RulesView };
  choices: [name: string, title: string][];
  aside: [id: number, summary: string][];
  /** The game that was left for this one, until this one is played on. */
  previous: number | null;
  board: BoardView;
  history: HistoryView;
  acknowledged: Record<string, number>;
  message: string | null;
}

/** The board on which a card move was made: a node, then the moves shown ahead of Python. */
export interface MadeOn {
  game: number;
  node: number;
  via: string[];
}

export type Action =
  | { do: "stock" | "undo" | "redo" | "first" | "last" | "new" | "history" }
  | { do: "move"; move: string; on: MadeOn }
  | { do: "send"; source: string; size: number; on: MadeOn }
  | { do: "goto"; game: number; node: number }
  | { do: "choose"; name: string }
  | { do: "deal"; number: string }
  | { do: "resume"; game: number };

export type Command = Action & { client: string; seq: number };

export interface Traits {
  view: View;
  commands: Command[];
}

/** The top `size` cards of a pile. */
export interface Lift {
  source: string;
  size: number;
}

export const isFoundation = (pile: string) => pile.startsWith("f");
export const isTableau = (pile: string) => pile.startsWith("t");

/** A pile's name in a move, where all foundations are one. */
export const nameInMove = (pile: string) => (isFoundation(pile) ? "f" : pile);

export function notation({ source, size }: Lift, target: string): string {
  return `${nameInMove(source)}-${nameInMove(target)}${size > 1 ? `/${size}` : ""}`;
}
