// The browser's copy of the move tree, grown from the few rows that each view carries.
import type { HistoryView } from "./protocol";

export interface TreeNode {
  index: number;
  depth: number;
  parent: TreeNode | null;
  children: TreeNode[];
  move: string;
  words: string;
}

export class Tree {
  readonly root: TreeNode = { index: 0, depth: 0, parent: null, children: [], move: "", words: "" };
  readonly nodes = [this.root];
  cursor = this.root;
  tip = this.root;
  /** False while rows are missing, as after a page reload. */
  complete = true;

  absorb({ first, rows, cursor, tip }: HistoryView): void {
    this.complete = first <= this.nodes.length;
    if (!this.complete) return;
    for (const [parentIndex, move, words] of rows.slice(this.nodes.length - first)) {
      const parent = this.nodes[parentIndex] ?? this.root;
      const index = this.nodes.length;
      const node = { index, depth: parent.depth + 1, parent, children: [], move, words };
      parent.children.push(node);
      this.nodes.push(node);
    }
    this.cursor = this.nodes[cursor] ?? this.root;
    this.tip = this.nodes[tip] ?? this.root;
  }
}

/** The nodes up to `tip` that `line` lacks, in order. `line` is indexed by depth. */
export function departureFrom(line: readonly TreeNode[], tip: TreeNode): TreeNode[] {
  const missing = [];
  for (let node: TreeNode | null = tip; node && line[node.depth] !== node; node = node.parent) {
    missing.push(node);
  }
  return missing.reverse();
}

/** The number of moves in the longest line that starts with this one. */
export function longestLine(start: TreeNode): number {
  let deepest = start.depth;
  const waiting = [start];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    deepest = Math.max(deepest, node.depth);
    waiting.push(...node.children);
  }
  return deepest - start.depth + 1;
}
