// The browser's copy of the move tree, grown from the few rows that each view carries.
import { type Piles, withChanges } from "./piles";
import type { HistoryView, Row, Words } from "./protocol";

export interface TreeNode extends Omit<Row, "parent"> {
  index: number;
  depth: number;
  parent: TreeNode | null;
  children: TreeNode[];
  piles?: Piles;
}

const NO_WORDS: Record<keyof Words, undefined> = {
  joined: undefined,
  main: undefined,
  deleted: undefined,
  note: undefined,
  score: undefined,
  line: undefined,
  remark: undefined,
  fault: undefined,
};

export class Tree {
  readonly nodes: TreeNode[] = [];
  /** The current line, by depth. */
  readonly line: TreeNode[] = [];
  /** False while rows are missing, as after a page reload. */
  complete = false;
  edition = 0;

  absorb({ first, rows, since, edition, edited, tip }: HistoryView): void {
    this.complete = first === 0 || (first <= this.nodes.length && since <= this.edition);
    if (!this.complete) return;
    if (edition !== this.edition) {
      const repeated = rows.map((row, index) => [first + index, row] as const);
      for (const [index, words] of [...edited, ...repeated]) {
        const node = this.nodes[index];
        if (node) Object.assign(node, NO_WORDS, words, { parent: node.parent });
      }
      this.edition = edition;
      for (const node of this.nodes) node.children = [];
      this.nodes.forEach(adopt);
    }
    for (const row of rows.slice(this.nodes.length - first)) {
      const parent = this.nodes[row.parent] ?? null;
      const depth = parent ? parent.depth + 1 : 0;
      const node = { ...row, index: this.nodes.length, depth, parent, children: [] };
      adopt(node);
      this.nodes.push(node);
    }
    const end = this.nodes[tip];
    if (!end) return;
    for (const node of departureFrom(this.line, end)) this.line[node.depth] = node;
    this.line.length = end.depth + 1;
  }
}

function adopt(node: TreeNode): void {
  if (node.deleted) return;
  if (node.main) node.parent?.children.unshift(node);
  else node.parent?.children.push(node);
}

/** The cards at a node, worked out from the nearest ancestor for which they are known. */
export function pilesAt(node: TreeNode): Piles {
  const unknown = [];
  let known: TreeNode | null = node;
  for (; known && !known.piles; known = known.parent) unknown.push(known);
  let piles: Piles = known?.piles ?? new Map();
  for (const each of unknown.reverse()) each.piles = piles = withChanges(piles, each.changes);
  return piles;
}

/** The nodes up to `tip` that `line` lacks, in order. `line` is indexed by depth. */
export function departureFrom(line: readonly TreeNode[], tip: TreeNode): TreeNode[] {
  const missing = [];
  for (let node: TreeNode | null = tip; node && line[node.depth] !== node; node = node.parent) {
    missing.push(node);
  }
  return missing.reverse();
}

/** The longest line that starts with this move. */
export function longestLine(start: TreeNode): TreeNode[] {
  let deepest = start;
  const waiting = [start];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    if (node.depth > deepest.depth) deepest = node;
    waiting.push(...node.children);
  }
  const line = [deepest];
  while (deepest !== start && deepest.parent) line.push((deepest = deepest.parent));
  return line.reverse();
}

/** The other moves that were tried in this one's place. */
export function alternatives(node: TreeNode): TreeNode[] {
  return node.parent?.children.filter((sibling) => sibling !== node) ?? [];
}
