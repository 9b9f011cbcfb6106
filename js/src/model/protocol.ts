// What Python sends (devils_widget/table/protocol.py) and what it takes (commands.py beside it).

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
  /** How many cards a draw takes; 0 if none may be drawn. */
  draws: number;
  canRedeal: boolean;
  /** The rest of the game is a formality. */
  canFinish: boolean;
  outcome: Outcome | null;
}

export interface PileRuleView {
  build: "suit" | "alternate" | "other_suit" | "any";
  lifts: "single" | "run" | "whole";
  words: string;
  groups: string;
}

export interface RulesView {
  base: string;
  foundations: string;
  hasRedeals: boolean;
  hasSafeCards: boolean;
  /** Without one, the piles `stock` and `w` stay empty. */
  hasStock: boolean;
  /** How many cards a draw takes. */
  draw: number;
  /** How many free cells there are: the piles `c1`, `c2`, …. */
  cells: number;
  /** What a space takes. */
  spaces: "any" | "king";
  tableau: PileRuleView[];
  /** Both at the start. */
  cardsOut: number;
  tallest: number;
  notes: string[];
}

/** The full rules, and a diagram as SVG. */
export interface Rulebook {
  topics: Record<string, string>;
  picture: string;
  /** For each way of building, the cards on which each card may lie. */
  supports: Record<string, Record<string, string>>;
}

export type Option = "autoplay" | "light" | "four_colours" | "analysis";

export interface LightView {
  game?: number;
  node?: number;
  state?: "searching" | "winnable" | "unwinnable" | "unknown";
  failure?: string | null;
}

export type ParcelKind = "game" | "page" | "position" | "moves" | "code" | "result" | "record";
export type Tone = "plain" | "good" | "bad";
export type Result = "unplayed" | "unfinished" | "stuck" | "helped" | "won";

export interface RecordView {
  kinds: { title: string; played: number; won: number; streak: number; fewest: number | null }[];
  /** Newest first. */
  games: {
    id: number;
    title: string;
    number: string | null;
    date: string;
    result: Result;
    moves: number;
    /** From 0 to 1, once the game has been reviewed. */
    accuracy: number | null;
  }[];
}

/** Python's answer to a `fetch`, where text to be copied has no name; or its objection to a `paste`. */
export interface Parcel {
  client: string;
  seq: number;
  name: string;
  text: string;
  record?: RecordView;
}

/** As fractions, with a 95 % interval. */
export type Chance = [value: number, low: number, high: number];

export interface Mark {
  node: number;
  tone: Tone;
  words: string;
  /** The move can be tried again, from the node before. */
  retry: boolean;
}

/** What a review has found so far. */
export interface Findings {
  /** With every card known. */
  peeked: boolean;
  summary: string;
  caption: string;
  accuracy: number | null;
  /** The last node of the line under review. */
  end: number;
  /** The depths between which the game was decided. */
  decided: [number, number] | null;
  /** One for each depth. `cost` is what the mistake that led there lost. */
  points: { depth: number; chance: Chance; cost?: number }[];
  marks: Mark[];
  /** The rest is about the position at the cursor. */
  text: string | null;
  /** During Retry. Other lines may be the answer, so the move list leaves them out. */
  hidesAnswer: boolean;
  heading: string | null;
  why: string | null;
  tone: Tone;
  /** Buttons, which each send `coach`. */
  steps: [step: string, label: string][];
  /** The end of the line that a step has put on show. */
  playTo: number | null;
  arrows: { move: LegalMove; tone: Tone }[];
}

/** Of the position at the cursor. Until there is a chance, the caption says what is going on. */
export interface AnalysisView {
  chance: Chance | null;
  caption: string;
  isFirming: boolean;
  /** Moves that cannot be told apart share a rank. */
  moves: { move: LegalMove; words: string; reason: string; chance: Chance; rank: number }[];
}

/** Cards to mark on the board, by their ids. */
export interface Blockage {
  blocks: number[];
  blocked: number[];
}

export type NodeKind = "open" | "expanded" | "dead end" | "repeat" | "winning";

/** What the built-in solver did between two draws. `best` has places in the tree. */
export interface StageView {
  run: string;
  name: string;
  kept: number;
  cut: number;
  best: number[];
}

/** A search's tree. Each column is in base64, with an entry for each node drawn, its *place*. */
export interface TraceView {
  summary: string;
  /** 32 bits each */
  parents: string;
  depths: string;
  /** A byte each: the score's rank, from 1, or 0 for none; and the index of the `NodeKind`. */
  shades: string;
  kinds: string;
  scores: [lowest: number, highest: number] | null;
  /** One node in so many is drawn. */
  step: number;
  stages: StageView[];
}

/** What the search did at the position on the board. */
export interface TraceSpot {
  place: number | null;
  words: string;
  /** The highest score comes first. */
  branches: { move: LegalMove; score: number | null; kind: NodeKind }[];
}

/** A program that is playing on this table. It adds its next move ahead of the cursor. */
export interface Watch {
  /** That it is thinking, or why it has stopped here. Otherwise empty. */
  words: string;
  /** Whether it will add to the current line, once the cursor is at its end. */
  goesOn: boolean;
  /** Its scores for the moves from the position on the board. The highest comes first. */
  weighed: { move: LegalMove; score: number; isChosen: boolean }[];
}

/** What an exercise or a comparison adds to its board. */
export interface Lesson {
  title: string;
  prompt: string;
  feedback: string;
  tone: Tone;
  offer: string | null;
  arrows: LegalMove[];
}

/** For each pile that a move changed: how many cards stay at its bottom, and those above them. */
export type Changes = Record<string, PileView & { kept: number }>;

/** The part of a node that can change. */
export interface Words {
  /** Part of the same action as the move before: shown after it, and undone with it. */
  joined?: boolean;
  /** It was made the main line, and comes first among its parent's children. */
  main?: boolean;
  deleted?: boolean;
  note?: string;
  score?: number;
  /** The name of the line that the move was added with. */
  line?: string;
  /** About the position, such as a solver's verdict. */
  remark?: string;
  /** Why a line stops here. */
  fault?: string;
}

/** A node of the move tree. The first is the start, which has no move. */
export interface Row extends Words {
  parent: number;
  move?: string;
  words: string;
  changes: Changes;
  home: number;
  /** Left out where there is no limit. */
  redeals?: number;
  canRedeal?: boolean;
}

export interface HistoryView {
  /** Goes up with each change to a node's words. */
  edition: number;
  /** The nodes before `first` that have changed since the edition `since`. */
  edited: [node: number, words: Words][];
  since: number;
  /** Whether a line has been added, to be stepped through. */
  review: boolean;
  /** The node that `rows` starts with. */
  first: number;
  rows: Row[];
  cursor: number;
  /** The last node of the current line. */
  tip: number;
}

export interface GameView {
  id: number;
  title: string;
  number: string | null;
  /** Whose numbering it is, where two differ. */
  numbering: string | null;
  rules: RulesView;
}

export interface View {
  game: GameView;
  /** The games that lead the menu have no heading. */
  choices: [heading: string, games: [name: string, title: string][]][];
  houseRules: [name: string, words: string, isOn: boolean][];
  aside: [id: number, summary: string][];
  /** The game that was left for this one, until this one is played on. */
  previous: number | null;
  /** The last one that can be taken back. The table offers that until the player moves. */
  deletion: { moves: number; isOffered: boolean } | null;
  board: BoardView;
  history: HistoryView;
  /** `elsewhere` is an answer for a position that has been left. */
  solver: { running: boolean; elsewhere: string | null };
  findings: Findings | null;
  analysis: AnalysisView | null;
  blockage: Blockage | null;
  /** Null unless the game on the table is that of a trace. */
  spot: TraceSpot | null;
  watch: Watch | null;
  hint: { reason: string; move: LegalMove | null } | null;
  options: Record<Option, boolean>;
  tally: { played: number; won: number };
  parcels: Parcel[];
  /** Why the game is not being saved. */
  trouble: string | null;
  lesson: Lesson | null;
  acknowledged: Record<string, number>;
  /** Why the last command was refused. It stays until the next one. */
  message: string | null;
  /** A thread is to send another view. Some hosts lose those, so the browser asks for it. */
  unsettled: boolean;
}

/** The board on which a card move was made: a node, then the moves shown ahead of Python. */
export interface MadeOn {
  game: number;
  node: number;
  via: string[];
}

export type Step = "first" | "undo" | "redo" | "last";

export type Search =
  "solve" | "hint" | "peek" | "review" | "hindsight" | "winnable" | "easy" | "medium" | "hard";

export type Action =
  | { do: Step | Search | "new" | "cancel" | "answer" | "dismiss" | "offer" | "finish" }
  | { do: "poll" | "history" | "daily" }
  | { do: "coach"; step: string; node: number | null }
  | { do: "stock"; burst?: boolean }
  | { do: "option"; name: Option; on: boolean }
  | { do: "fetch"; kind: ParcelKind }
  | { do: "open"; name: string; data: string }
  | { do: "move"; move: string; on: MadeOn }
  | { do: "send"; source: string; size: number; on: MadeOn }
  | { do: "goto" | "main" | "delete"; game: number; node: number }
  | { do: "note" | "name"; game: number; node: number; text: string }
  | { do: "undelete" }
  | { do: "look"; place: number }
  | { do: "paste"; text: string }
  | { do: "choose"; name: string }
  | { do: "vary"; name: string; on: boolean }
  | { do: "deal"; number: string }
  | { do: "resume" | "retry"; game: number };

export type Command = Action & { client: string; seq: number };

export interface Traits {
  view: View;
  rulebook: Rulebook;
  light_view: LightView;
  trace_view: TraceView | Record<string, never>;
  solver_progress: string;
}

/** The top `size` cards of a pile. */
export interface Lift {
  source: string;
  size: number;
}

export const isFoundation = (pile: string) => pile.startsWith("f");
export const isCell = (pile: string) => pile.startsWith("c");
export const isTableau = (pile: string) => pile.startsWith("t");

/** A pile's name as a move's target, where all foundations are one. */
export const nameInMove = (pile: string) => (isFoundation(pile) ? "f" : pile);
