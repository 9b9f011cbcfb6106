// The move list: the current line, with the branches that leave it.
import { button, counted, element, icon, scoreText, withSuits, write } from "../dom";
import type { Playback } from "../model/playback";
import { chapters, folds } from "../model/outline";
import type { Session } from "../model/session";
import { alternatives, departureFrom, longestLine, type Tree, type TreeNode } from "../model/tree";

// Rows are grouped so that the browser can skip the groups that are out of sight.
const ROWS_PER_GROUP = 50;

/** A move's row, with its notes and the branches beside it. */
interface Entry {
  el: HTMLElement;
  row: HTMLElement;
  /** It has nothing but its row, so it may be folded away. */
  isBare: boolean;
}

export class History {
  readonly heading: HTMLElement;
  readonly list = element("div", "dw-moves");

  private readonly counter = element("span", "dw-quiet");
  private tree: Tree | null = null;
  /** Both by depth. */
  private line: TreeNode[] = [];
  private entries: Entry[] = [];
  private nodesSeen = 0;
  /** The words and marks that the rows were made with. */
  private wording = "";
  /** What the outline has added to the rows, and the line that it was made for. */
  private outline: { added: HTMLElement[]; folded: HTMLElement[]; end?: Entry } = {
    added: [],
    folded: [],
  };
  private current: Entry | undefined;
  private scrollFrame = 0;

  constructor(
    private readonly session: Session,
    private readonly playback: Playback,
    editButton: HTMLElement,
  ) {
    const fold = button(
      "Show a run of draws, or a run that goes through the spaces, as one row",
      () => {
        fold.ariaPressed = String(this.list.classList.toggle("dw-folding"));
        this.revealCurrent();
      },
      "Fold",
    );
    fold.classList.add("dw-fold");
    fold.ariaPressed = "true";
    this.list.classList.add("dw-folding");
    // On a lesson's narrow board the list folds away behind this button.
    const unfold = button(
      "Show or hide the moves",
      () => {
        unfold.ariaExpanded = String(this.list.classList.toggle("dw-unfolded"));
        this.revealCurrent();
      },
      icon("redo"),
    );
    unfold.classList.add("dw-unfold");
    unfold.ariaLabel = "Move list";
    unfold.ariaExpanded = "false";
    this.heading = element(
      "div",
      "dw-side-heading",
      element("b", "", "Moves"),
      this.counter,
      editButton,
      fold,
      unfold,
    );
    this.list.tabIndex = 0;
    this.list.role = "group";
    this.list.ariaLabel = "Moves";

    this.list.addEventListener("click", ({ target }) => {
      const row = target instanceof Element ? target.closest<HTMLElement>("[data-node]") : null;
      const node = session.tree.nodes[Number(row?.dataset.node)];
      if (node) playback.goTo(node);
    });
  }

  update(): void {
    const { tree, cursor } = this.session;
    const tip = tree.line.at(-1);
    const wording = JSON.stringify([tree.edition, this.session.view.findings?.marks]);
    if (tree !== this.tree || wording !== this.wording) {
      this.wording = wording;
      this.tree = tree;
      this.truncate(0);
      this.nodesSeen = 0;
    }
    this.list.classList.toggle("dw-outdated", !cursor);
    write(this.counter, cursor && tip ? `${cursor.depth} of ${tip.depth}` : "loading…");
    if (!cursor || !tip) return;

    // A new node may hang anywhere on the line, where it shows as a branch.
    for (const { parent, depth } of tree.nodes.slice(this.nodesSeen)) {
      if (this.line[depth - 1] === parent) this.truncate(depth);
    }
    this.nodesSeen = tree.nodes.length;
    const missing = departureFrom(this.line, tip);
    this.truncate(missing[0]?.depth ?? tip.depth + 1);
    for (const node of missing) this.append(node);
    if (this.session.view.history.review) this.addOutline();
    this.markCurrent(this.entries[cursor.depth]);
  }

  /** Scroll the list, and not the notebook, to the current row and the one after it. */
  revealCurrent(): void {
    this.scrollFrame ||= requestAnimationFrame(() => {
      this.scrollFrame = 0;
      if (!this.current) return;
      const entry = this.current.el.getBoundingClientRect();
      const list = this.list.getBoundingClientRect();
      const spare = this.current.row.offsetHeight;
      const down = Math.max(entry.bottom + 2 * spare - list.bottom, 0);
      const by = Math.min(down, entry.top - spare - list.top);
      const before = this.list.scrollTop;
      if (by) this.list.scrollTop += by;
      // After a long jump, groups that come into sight take their true height, so look again.
      if (Math.abs(this.list.scrollTop - before) > list.height) {
        requestAnimationFrame(() => this.revealCurrent());
      }
    });
  }

  private markCurrent(entry: Entry | undefined): void {
    if (entry === this.current) return;
    if (this.current) this.current.row.ariaCurrent = null;
    this.current = entry;
    if (entry) entry.row.ariaCurrent = "step";
    this.revealCurrent();
  }

  private truncate(depth: number): void {
    if (depth >= this.line.length) return;
    this.line.length = depth;
    for (const { el } of this.entries.splice(depth)) el.remove();
    while (this.list.lastElementChild?.childElementCount === 0) this.list.lastElementChild.remove();
  }

  private marksOn({ index }: TreeNode): HTMLElement[] {
    const marks = this.session.view.findings?.marks.filter(({ node }) => node === index) ?? [];
    return marks.map(({ tone, words, retry }) => {
      const mark = element(
        "div",
        `dw-mark dw-mark-${tone}`,
        element("span", "", ...withSuits(words)),
      );
      const tryAgain = () => this.session.send({ do: "coach", step: "retry", node: index });
      if (retry) mark.append(button("Look for a better move", tryAgain, "Retry"));
      return mark;
    });
  }

  private append(node: TreeNode): void {
    if (node.depth % ROWS_PER_GROUP === 0) this.list.append(element("div", "dw-group"));
    const row = lineRow(node);
    const others = alternatives(node);
    const el = element("div", "", row, ...this.marksOn(node));
    if (node.note) el.append(element("div", "dw-note", ...withSuits(node.note)));
    if (others.length) {
      const names = [node.line && `“${node.line}”`, node.main && "the main line"].filter(Boolean);
      const following = names.length ? `; this is ${names.join(", ")}` : "";
      el.prepend(
        element("div", `dw-parting${following && " dw-named"}`, `Lines part here${following}`),
      );
      el.append(...others.flatMap((other) => [branchRow(other), ...this.marksOn(other)]));
    } else if (node.line && node.line !== node.parent?.line) {
      el.prepend(element("div", "dw-parting dw-named", `“${node.line}” starts here`));
    }
    for (const words of [node.remark, node.fault])
      if (words) el.append(element("div", "dw-note dw-remark", ...withSuits(words)));

    this.list.lastElementChild?.append(el);
    this.line.push(node);
    this.entries.push({ el, row, isBare: el.childElementCount === 1 });
  }

  /** Chapters and folds depend on the whole line, so they are made afresh when it changes. */
  private addOutline(): void {
    const { entries, line } = this;
    if (this.outline.end === entries.at(-1)) return;
    for (const el of this.outline.added) el.remove();
    for (const el of this.outline.folded) el.classList.remove("dw-foldable", "dw-reworded");
    this.outline = { added: [], folded: [], end: entries.at(-1) };
    const { added, folded } = this.outline;
    const starts = chapters(line, this.session.cardCount);
    for (const { depth, title } of starts) {
      const heading = element("div", "dw-chapter", title);
      entries[depth]?.el.prepend(heading);
      added.push(heading);
    }
    const isBare = (depth: number) => entries[depth]?.isBare === true;
    for (const { first, last, words } of folds(line, isBare)) {
      const rows = entries.slice(first, last + 1).map(({ row }) => row);
      folded.push(...rows);
      const shown = rows.pop();
      for (const hidden of rows) hidden.classList.add("dw-foldable");
      const count = counted(last - first + 1, words ? "move" : "draw");
      const summary = [element("span", "dw-detail dw-run", count)];
      if (words) summary.unshift(element("span", "dw-words dw-run", ...withSuits(words)));
      shown?.classList.toggle("dw-reworded", Boolean(words));
      shown?.children[1]?.after(...summary);
      added.push(...summary);
    }
  }
}

function lineRow(node: TreeNode): HTMLElement {
  const made = row(node, node.depth ? String(node.depth) : "");
  if (node.score !== undefined) {
    made.append(scoreOf(node.score));
  } else if (node.move?.includes("-")) {
    made.append(element("span", "dw-detail", node.move));
  }
  made.classList.toggle("dw-minor", node.move === "draw");
  return made;
}

function scoreOf(score: number): HTMLElement {
  return element("span", "dw-detail dw-score", scoreText(score));
}

function branchRow(node: TreeNode): HTMLElement {
  const made = row(node, icon("branch"));
  const length = counted(longestLine(node).length, "move");
  // The notation tells apart moves of twins, whose words are the same.
  const details = [
    node.move?.includes("-") && node.move,
    node.line,
    node.main && "main line",
    length,
  ].filter(Boolean);
  made.append(element("span", "dw-detail", details.join(", ")));
  if (node.score !== undefined) made.append(scoreOf(node.score));
  made.classList.add("dw-branch");
  made.role = "button";
  made.tabIndex = 0;
  made.title = `Another line, with ${node.move ?? ""} as move ${node.depth}. Take it up (B).`;
  return made;
}

function row(node: TreeNode, lead: Node | string): HTMLElement {
  const words = element("span", "dw-words", ...withSuits(node.words));
  const made = element("div", "dw-row", element("span", "dw-lead", lead), words);
  made.dataset.node = String(node.index);
  if (node.move) made.dataset.move = node.move;
  return made;
}
