// Tells a screen reader of each move.
import { element } from "../dom";
import { spoken } from "../model/piles";
import type { Session } from "../model/session";
import type { TreeNode } from "../model/tree";

const MOST_MOVES_TOLD = 8;

export class Announcer {
  readonly el = element("div", "dw-unseen");
  private last: { game: number; index: number } | undefined;

  constructor(private readonly session: Session) {
    this.el.role = "log";
  }

  update(): void {
    const { cursor, tree, view } = this.session;
    const { last } = this;
    if (!cursor || (last?.game === view.game.id && last.index === cursor.index)) return;
    this.last = { game: view.game.id, index: cursor.index };
    if (!last) return;
    const before = last.game === view.game.id ? tree.nodes[last.index] : undefined;
    const words = before ? change(before, cursor) : `${view.game.title}, move ${cursor.depth}`;
    // A new element is read out even when the words are the same as before.
    this.el.replaceChildren(element("div", "", spoken(words)));
  }
}

function change(before: TreeNode, now: TreeNode): string {
  const made = path(before, now);
  if (made) return made.map(told).join(". ");
  const undone = path(now, before);
  if (undone) return `Took back: ${undone.map(({ words }) => words).join(". ")}`;
  return `Move ${now.depth}: ${now.words}. ${now.home} home`;
}

function path(from: TreeNode, to: TreeNode): TreeNode[] | null {
  const nodes = [];
  for (
    let node: TreeNode | null = to;
    node && nodes.length <= MOST_MOVES_TOLD;
    node = node.parent
  ) {
    if (node === from) return nodes.reverse();
    nodes.push(node);
  }
  return null;
}

const told = ({ words, move }: TreeNode) =>
  move?.includes("-t") ? `${words}, ${move.split(/[-/]/)[1] ?? ""}` : words;
