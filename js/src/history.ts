// The sidebar: the current line, with the branches that leave it.
import { button, counted, element, icon, withSuits, write } from "./dom";
import type { Session } from "./session";
import { departureFrom, longestLine, type Tree, type TreeNode } from "./tree";

// Rows are grouped so that the browser can skip the groups that are out of sight.
const ROWS_PER_GROUP = 50;

const STEPS = [
  ["first", "Go to the start", "Home"],
  ["undo", "Undo", "←"],
  ["redo", "Redo", "→"],
  ["last", "Go to the last move", "End"],
] as const;

export class History {
  readonly el: HTMLElement;

  private readonly list = element("div", "dw-moves");
  private readonly counter = element("span", "dw-quiet");
  private readonly steps: HTMLButtonElement[];
  private tree: Tree | null = null;
  /** By depth: the nodes shown, and for each its row with the branches beside it. */
  private line: TreeNode[] = [];
  private entries: HTMLElement[] = [];
  private nodesSeen = 0;
  private current: HTMLElement | null = null;
  private scrollFrame = 0;

  constructor(private readonly session: Session) {
    this.steps = STEPS.map(([action, label, key]) => {
      const made = button(`${label} (${key})`, () => session.send({ do: action }), icon(action));
      made.ariaLabel = label;
      if (action === "undo") made.append(label);
      if (action === "redo") made.prepend(label);
      return made;
    });
    const heading = element("div", "dw-side-heading", element("b", "", "Moves"), this.counter);
    const steps = element("div", "dw-steps", ...this.steps);
    this.el = element("div", "dw-side", steps, heading, this.list);
    this.list.addEventListener("click", ({ target }) => {
      const row = target instanceof Element ? target.closest<HTMLElement>("[data-node]") : null;
      if (!row) return;
      session.send({ do: "goto", game: session.view.game.id, node: Number(row.dataset.node) });
    });
  }

  update(): void {
    const { tree } = this.session;
    if (tree !== this.tree) {
      this.tree = tree;
      this.truncate(0);
      this.nodesSeen = 0;
    }
    this.list.classList.toggle("dw-outdated", !tree.complete);
    write(this.counter, tree.complete ? `${tree.cursor.depth} of ${tree.tip.depth}` : "loading…");

    // A new node may hang anywhere on the line, where it shows as a branch.
    for (const node of tree.nodes.slice(this.nodesSeen)) {
      const { parent, depth } = node;
      if (parent && this.line[depth - 1] === parent) this.truncate(depth);
    }
    this.nodesSeen = tree.nodes.length;
    const missing = departureFrom(this.line, tree.tip);
    this.truncate(missing[0]?.depth ?? tree.tip.depth + 1);
    for (const node of missing) this.append(node);
    this.markCurrent(tree.cursor);

    // Not `disabled`, which would drop the keyboard focus out of the widget.
    const atStart = tree.complete && tree.cursor === tree.root;
    const atEnd = tree.complete && tree.cursor === tree.tip;
    this.steps.forEach((step, index) => {
      const disabled = String(index < 2 ? atStart : atEnd);
      if (step.ariaDisabled !== disabled) step.ariaDisabled = disabled;
    });
  }

  /** Scroll the list, and not the notebook, to the current row. */
  revealCurrent(): void {
    this.scrollFrame ||= requestAnimationFrame(() => {
      this.scrollFrame = 0;
      if (!this.current?.parentElement) return;
      const entry = this.current.parentElement.getBoundingClientRect();
      const list = this.list.getBoundingClientRect();
      const spare = this.current.offsetHeight;
      const down = Math.max(entry.bottom + spare - list.bottom, 0);
      const by = Math.min(down, entry.top - spare - list.top);
      if (by) this.list.scrollTop += by;
    });
  }

  private markCurrent(cursor: TreeNode): void {
    const row = this.entries[cursor.depth]?.firstElementChild;
    if (row === this.current || !(row instanceof HTMLElement)) return;
    if (this.current) this.current.ariaCurrent = null;
    this.current = row;
    row.ariaCurrent = "step";
    this.revealCurrent();
  }

  private truncate(depth: number): void {
    if (depth >= this.line.length) return;
    this.line.length = depth;
    for (const entry of this.entries.splice(depth)) entry.remove();
    while (this.list.lastElementChild?.childElementCount === 0) this.list.lastElementChild.remove();
  }

  private append(node: TreeNode): void {
    if (node.depth % ROWS_PER_GROUP === 0) this.list.append(element("div", "dw-group"));
    const others = node.parent?.children.filter((sibling) => sibling !== node) ?? [];
    const entry = element("div", "", lineRow(node), ...others.map(branchRow));
    this.list.lastElementChild?.append(entry);
    this.line.push(node);
    this.entries.push(entry);
  }
}

function lineRow(node: TreeNode): HTMLElement {
  const fromStock = node.move === "draw" || node.move === "redeal";
  const made = row(node, node.depth ? String(node.depth) : "", fromStock ? "" : node.move);
  made.classList.toggle("dw-minor", node.move === "draw");
  return made;
}

function branchRow(node: TreeNode): HTMLElement {
  const made = row(node, icon("branch"), counted(longestLine(node), "move"));
  made.classList.add("dw-branch");
  made.title = `Another line, with ${node.move} as move ${node.depth}. Click to take it up again.`;
  return made;
}

function row(node: TreeNode, lead: Node | string, detail: string): HTMLElement {
  const made = element(
    "div",
    "dw-row",
    element("span", "dw-lead", lead),
    element("span", "dw-words", ...withSuits(node.words || "Start")),
    element("span", "dw-detail", detail),
  );
  made.dataset.node = String(node.index);
  if (node.move) made.dataset.move = node.move;
  return made;
}
