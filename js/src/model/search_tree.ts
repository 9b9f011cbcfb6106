// A search's tree, laid out: depth across, with a column of nodes at each depth.
import type { NodeKind, TraceView } from "./protocol";

export const KINDS: NodeKind[] = ["open", "expanded", "dead end", "repeat", "winning"];

/** Nodes are numbered in the order of the search, so a parent comes before its children. */
export class SearchTree {
  readonly parents: Int32Array;
  readonly depths: Int32Array;
  readonly shades: Uint8Array;
  readonly kinds: Uint8Array;
  /** The most nodes at any one depth. */
  readonly widest: number;
  readonly deepest: number;
  private readonly downs: Float32Array;

  constructor(view: Pick<TraceView, "parents" | "depths" | "shades" | "kinds">) {
    const parents = (this.parents = new Int32Array(unpacked(view.parents).buffer));
    this.depths = new Int32Array(unpacked(view.depths).buffer);
    this.shades = unpacked(view.shades);
    this.kinds = unpacked(view.kinds);
    this.deepest = this.depths.reduce((most, depth) => Math.max(most, depth), 0);

    const widths = new Int32Array(this.deepest + 1);
    const ranks = new Int32Array(parents.length);
    for (const node of familyOrder(parents)) {
      const depth = this.depths[node] ?? 0;
      ranks[node] = widths[depth] ?? 0;
      widths[depth] = (widths[depth] ?? 0) + 1;
    }
    this.widest = widths.reduce((most, width) => Math.max(most, width), 1);
    // A column's height goes by the root of its nodes, so that a thin stretch is not lost.
    this.downs = Float32Array.from(ranks, (rank, node) => {
      const width = widths[this.depths[node] ?? 0] ?? 1;
      return 0.5 + ((rank + 0.5) / width - 0.5) * Math.sqrt(width / this.widest);
    });
  }

  get size(): number {
    return this.parents.length;
  }

  kindOf(node: number): NodeKind | undefined {
    return KINDS[this.kinds[node] ?? 0];
  }

  /** Both as shares of the whole picture. */
  across(node: number): number {
    return (this.depths[node] ?? 0) / (this.deepest || 1);
  }

  down(node: number): number {
    return this.downs[node] ?? 0;
  }

  /** From a node back to the start. */
  pathFrom(node: number): number[] {
    const path = [];
    for (let each = node; each >= 0; each = this.parents[each] ?? -1) path.push(each);
    return path;
  }
}

/** Each node followed by all its descendants, so that in this order no edges cross. */
function familyOrder(parents: Int32Array): number[] {
  const children = Array.from(parents, (): number[] => []);
  parents.forEach((parent, node) => children[parent]?.push(node));
  const [order, waiting] = [[] as number[], [0]];
  for (let node = waiting.pop(); node !== undefined; node = waiting.pop()) {
    order.push(node);
    for (const child of children[node]?.reverse() ?? []) waiting.push(child);
  }
  return order;
}

function unpacked(base64: string): Uint8Array {
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
}

/** The part of the picture that is in sight. Its corner is in shares of the whole. */
export class Lens {
  zoom = 1;
  left = 0;
  top = 0;

  constructor(private readonly tree: SearchTree) {}

  /** A tree may be far taller than it is deep, so each axis stops when its nodes lie well apart. */
  get zoomAcross(): number {
    return Math.min(this.zoom, Math.max(this.tree.deepest / 12, 1));
  }

  get zoomDown(): number {
    return Math.min(this.zoom, Math.max(this.tree.widest / 12, 1));
  }

  /** Zoom by a factor, keeping a point, given in shares of the view, where it is. */
  zoomAt(factor: number, x: number, y: number): void {
    const [across, down] = [this.left + x / this.zoomAcross, this.top + y / this.zoomDown];
    this.zoom = Math.max(this.zoom * factor, 1);
    this.zoom = Math.max(this.zoomAcross, this.zoomDown);
    this.moveTo(across - x / this.zoomAcross, down - y / this.zoomDown);
  }

  pan(x: number, y: number): void {
    this.moveTo(this.left - x / this.zoomAcross, this.top - y / this.zoomDown);
  }

  x(node: number): number {
    return (this.tree.across(node) - this.left) * this.zoomAcross;
  }

  y(node: number): number {
    return (this.tree.down(node) - this.top) * this.zoomDown;
  }

  reveal(node: number): void {
    const [x, y] = [this.x(node), this.y(node)];
    if (Math.min(x, y) < 0 || Math.max(x, y) > 1) this.pan(0.5 - x, 0.5 - y);
  }

  private moveTo(left: number, top: number): void {
    this.left = Math.min(Math.max(left, 0), 1 - 1 / this.zoomAcross);
    this.top = Math.min(Math.max(top, 0), 1 - 1 / this.zoomDown);
  }
}
