// The picture of a search. Of the nodes that fall on one spot only the latest is drawn, so a frame
// costs little however many there are.
import { element } from "../dom";
import { Lens, type SearchTree } from "../model/search_tree";

// In pixels.
const MARGIN = 8;
const REACH = 48;

/** From blue to yellow, which reads in both themes and without red or green. */
export const RAMP = Array.from({ length: 12 }, (_, step) => {
  const share = step / 11;
  return `hsl(${255 - 210 * share} ${60 + 30 * share}% ${58 - 14 * Math.sin(share * 2.4)}%)`;
});
const [DEAD_END, REPEAT, UNSCORED] = ["#f02d42", "#8a8a8a", "#9aa4ad"];
const WINNING = "#e040fb";

export interface Frame {
  /** How many nodes the search has made so far. */
  count: number;
  byScore: boolean;
  chosen: number | null;
}

export class TreeCanvas {
  readonly el = element("canvas", "dw-tree");
  readonly lens: Lens;

  private frame: Frame = { count: 0, byScore: false, chosen: null };
  private request = 0;
  private width = 1;
  private height = 1;

  constructor(
    private readonly tree: SearchTree,
    onChoice: (node: number) => void,
  ) {
    this.lens = new Lens(tree);
    const { el } = this;
    el.role = "img";
    el.ariaLabel = "The tree of the search";
    let travel = 0;
    el.addEventListener("pointerdown", ({ pointerId }) => {
      el.setPointerCapture(pointerId);
      travel = 0;
    });
    el.addEventListener("pointermove", ({ pointerId, movementX, movementY }) => {
      if (!el.hasPointerCapture(pointerId)) return;
      travel += Math.hypot(movementX, movementY);
      this.lens.pan(movementX / this.width, movementY / this.height);
      this.show();
    });
    el.addEventListener("click", ({ offsetX, offsetY }) => {
      const node = travel < 5 ? this.nearest(offsetX, offsetY) : null;
      if (node !== null) onChoice(node);
    });
    // A pinch comes as a wheel with Ctrl. The plain wheel is left to the notebook.
    el.addEventListener("wheel", (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      const [x, y] = [
        (event.offsetX - MARGIN) / this.width,
        (event.offsetY - MARGIN) / this.height,
      ];
      this.lens.zoomAt(1.01 ** -event.deltaY, x, y);
      this.show();
    });
    new ResizeObserver(() => this.show()).observe(el);
  }

  /** Round the chosen node. */
  zoom(factor: number): void {
    const { lens, frame } = this;
    const node = frame.chosen ?? 0;
    lens.reveal(node);
    lens.zoomAt(factor, lens.x(node), lens.y(node));
    lens.pan(0.5 - lens.x(node), 0.5 - lens.y(node));
    this.show();
  }

  show(frame = this.frame): void {
    if (frame.chosen !== null && frame.chosen !== this.frame.chosen) this.lens.reveal(frame.chosen);
    this.frame = frame;
    this.request ||= requestAnimationFrame(() => {
      this.request = 0;
      this.draw();
    });
  }

  private x(node: number): number {
    return MARGIN + this.lens.x(node) * this.width;
  }

  private y(node: number): number {
    return MARGIN + this.lens.y(node) * this.height;
  }

  private nearest(x: number, y: number): number | null {
    let [best, distance]: [number | null, number] = [null, REACH];
    for (let node = 0; node < this.frame.count; node++) {
      // The winning path lies on top, so it is easier to hit.
      const head = this.tree.kindOf(node) === "winning" ? 2 : 0;
      const away = Math.hypot(this.x(node) - x, this.y(node) - y) - head;
      if (away < distance) [best, distance] = [node, away];
    }
    return best;
  }

  private draw(): void {
    const { el, tree, lens, frame } = this;
    const pen = el.getContext("2d");
    if (!pen || !el.clientWidth) return;
    el.width = el.clientWidth * devicePixelRatio;
    el.height = el.clientHeight * devicePixelRatio;
    pen.scale(devicePixelRatio, devicePixelRatio);
    el.classList.toggle("dw-zoomed", lens.zoom > 1);
    this.width = el.clientWidth - 2 * MARGIN;
    this.height = el.clientHeight - 2 * MARGIN;
    const room = Math.sqrt(
      ((this.width * lens.zoomAcross) / (tree.deepest || 1)) *
        ((this.height * lens.zoomDown) / tree.widest),
    );
    const size = Math.min(Math.max(Math.round(room / 2), 2), 9);
    const nodes = this.inSight();
    const ink = getComputedStyle(el).color;

    pen.globalAlpha = size > 2 ? 0.3 : 0.16;
    this.strokeEdges(pen, nodes, ink, 1);
    pen.globalAlpha = 1;
    this.drawNodes(pen, nodes, size);
    const winning = tree.kinds.findLastIndex((_, node) => tree.kindOf(node) === "winning");
    if (winning >= 0 && winning < frame.count)
      this.strokeEdges(pen, tree.pathFrom(winning), WINNING, 2);
    if (frame.chosen === null) return;
    this.strokeEdges(pen, tree.pathFrom(frame.chosen), ink, 1);
    pen.beginPath();
    pen.arc(this.x(frame.chosen), this.y(frame.chosen), size / 2 + 4, 0, 2 * Math.PI);
    pen.lineWidth = 2;
    pen.stroke();
  }

  /** The latest node on each square of two pixels. */
  private inSight(): number[] {
    const [columns, rows] = [this.el.clientWidth >> 1, this.el.clientHeight >> 1];
    const isTaken = new Uint8Array(columns * rows);
    const nodes = [];
    for (let node = this.frame.count - 1; node >= 0; node--) {
      const [column, row] = [Math.floor(this.x(node) / 2), Math.floor(this.y(node) / 2)];
      if (column < 0 || column >= columns || isTaken[row * columns + column] !== 0) continue;
      isTaken[row * columns + column] = 1;
      nodes.push(node);
    }
    return nodes;
  }

  private strokeEdges(
    pen: CanvasRenderingContext2D,
    nodes: number[],
    colour: string,
    width: number,
  ): void {
    pen.beginPath();
    for (const node of nodes) {
      const parent = this.tree.parents[node] ?? -1;
      if (parent < 0) continue;
      pen.moveTo(this.x(parent), this.y(parent));
      pen.lineTo(this.x(node), this.y(node));
    }
    pen.strokeStyle = colour;
    pen.lineWidth = width;
    pen.stroke();
  }

  /** Where there is room, a dead end is a cross and a repeat is hollow. */
  private drawNodes(pen: CanvasRenderingContext2D, nodes: number[], size: number): void {
    const byColour = new Map([REPEAT, UNSCORED, ...RAMP, DEAD_END].map((c) => [c, [] as number[]]));
    for (const node of nodes) byColour.get(this.colourOf(node))?.push(node);
    for (const [colour, group] of byColour) {
      pen.fillStyle = pen.strokeStyle = colour;
      pen.globalAlpha = colour === REPEAT && size < 4 ? 0.4 : 1;
      pen.lineWidth = colour === DEAD_END ? 1.5 : 1;
      pen.beginPath();
      for (const node of group) {
        const [x, y] = [Math.round(this.x(node) - size / 2), Math.round(this.y(node) - size / 2)];
        if (size > 3 && colour === REPEAT) pen.rect(x + 0.5, y + 0.5, size - 1, size - 1);
        else if (size > 3 && colour === DEAD_END) {
          for (const from of [0, size]) {
            pen.moveTo(x + from, y);
            pen.lineTo(x + size - from, y + size);
          }
        } else pen.fillRect(x, y, size, size);
      }
      pen.stroke();
    }
  }

  private colourOf(node: number): string {
    const { tree, frame } = this;
    const kind = tree.kindOf(node);
    if (kind === "repeat") return REPEAT;
    if (kind === "dead end") return DEAD_END;
    const share = frame.byScore ? ((tree.shades[node] ?? 0) - 1) / 255 : node / frame.count;
    return RAMP[Math.floor(share * RAMP.length)] ?? UNSCORED;
  }
}
