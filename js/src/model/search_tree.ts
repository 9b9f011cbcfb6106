// A search's tree, laid out: depth across, and one row down for each leaf.
import type { NodeKind, TraceView } from "./protocol";

export const KINDS: NodeKind[] = ["open", "expanded", "dead end", "repeat", "winning"];

/** Nodes are numbered in the order of the search, so a parent comes before its children. */
export class SearchTree {
  readonly parents: Int32Array;
  readonly depths: Int32Array;
  readonly shades: Uint8Array;
  readonly kinds: Uint8Array;
  /** A node lies midway between its first leaf and its last. */
  readonly rows: Float32Array;
  readonly rowCount: number;
  readonly deepest: number;

  constructor(view: Pick<TraceView, "parents" | "depths" | "shades" | "kinds">) {
    const parents = (this.parents = new Int32Array(unpacked(view.parents).buffer));
    this.depths = new Int32Array(unpacked(view.depths).buffer);
    this.shades = unpacked(view.shades);
    this.kinds = unpacked(view.kinds);
    this.deepest = this.depths.reduce((most, depth) => Math.max(most, depth), 0);

    const leaves = new Int32Array(parents.length);
    for (let node = parents.length - 1; node >= 0; node--) {
      const own = (leaves[node] ||= 1);
      const parent = parents[node] ?? -1;
      if (parent >= 0) leaves[parent] = (leaves[parent] ?? 0) + own;
    }
    this.rowCount = leaves[0] ?? 1;
    const nextFree = new Int32Array(parents.length);
    this.rows = Float32Array.from(parents, (parent, node) => {
      const [first, own] = [nextFree[parent] ?? 0, leaves[node] ?? 1];
      if (parent >= 0) nextFree[parent] = first + own;
      nextFree[node] = first;
      return first + own / 2;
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
    return (this.rows[node] ?? 0) / this.rowCount;
  }

  /** From a node back to the start. */
  pathFrom(node: number): number[] {
    const path = [];
    for (let each = node; each >= 0; each = this.parents[each] ?? -1) path.push(each);
    return path;
  }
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
    return Math.min(this.zoom, Math.max(this.tree.rowCount / 12, 1));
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
