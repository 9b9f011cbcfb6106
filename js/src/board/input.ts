// Turns pointer events on the board into clicks and drags.
import type { Board } from "./board";
import type { Selection } from "../model/gesture";
import { dropTarget, hitTest, type Point } from "../model/layout";
import { type Card, lifted } from "../model/piles";
import { isTableau, type Lift } from "../model/protocol";
import type { Session } from "../model/session";
import { clickCount } from "../touch";

const DRAG_AFTER_PX = 5;
/** A drag that ends this near its start, in card widths, was an unsteady click. */
const UNSTEADY = 0.25;

interface Press {
  pointer: number;
  start: Point;
  lift: Lift;
  /** The lowest card's id, which tells if the pile has changed under the pointer. */
  id: number | undefined;
  dragging: boolean;
}

export class PointerInput {
  /** The pile that the cards being dragged would drop on. */
  aimedAt: string | null = null;
  private press: Press | null = null;
  private pointed: { lift: Lift; id: number } | null = null;
  private pressedOn: string | undefined;
  private clickIsSpent = false;

  constructor(
    private readonly board: Board,
    private readonly session: Session,
    private readonly selection: Selection,
    private readonly onChange: () => void,
  ) {
    const { el } = board;
    el.addEventListener("pointerdown", (event) => this.down(event));
    el.addEventListener("pointermove", (event) => this.travel(event));
    el.addEventListener("pointerup", (event) => this.up(event));
    el.addEventListener("pointercancel", () => this.cancel());
    el.addEventListener("pointerleave", () => this.pointAt(null));
    // A click must not give a pile the focus, or the arrow keys would stop undoing.
    el.addEventListener("mousedown", (event) => {
      event.preventDefault();
      el.closest<HTMLElement>(".dw-root")?.focus({ preventScroll: true });
    });
    el.addEventListener("click", (event) => this.click(event));
  }

  /** Put down whatever is held. */
  cancel(): void {
    if (this.press?.dragging) this.clickIsSpent = true;
    this.press = this.aimedAt = null;
    this.selection.hold(null);
    this.board.endDrag();
    this.onChange();
  }

  /** Call after the cards change: a drag ends if its cards have gone. */
  checkDrag(): void {
    if (this.press && this.idOf(this.press.lift) !== this.press.id) this.cancel();
  }

  /** The card in hand, or else the one under the pointer. */
  get cardOfInterest(): Card | undefined {
    const { lift } = this.selection;
    if (lift) return lifted(this.session.piles, lift)[0];
    const under = this.pointed && lifted(this.session.piles, this.pointed.lift)[0];
    return under && under.id === this.pointed?.id ? under : undefined;
  }

  private pointAt(lift: Lift | null): void {
    const id = lift?.size ? this.idOf(lift) : undefined;
    if (id === this.pointed?.id) return;
    this.pointed = lift && id !== undefined ? { lift, id } : null;
    this.onChange();
  }

  private down(event: PointerEvent): void {
    if (event.button !== 0 || !event.isPrimary) return;
    this.clickIsSpent = false;
    this.session.skipReplay();
    this.session.dismissRefusal();
    const start = this.pointOf(event);
    const lift = this.hitAt(start);
    this.pressedOn = lift?.source;
    this.press = lift?.size
      ? { pointer: event.pointerId, start, lift, id: this.idOf(lift), dragging: false }
      : null;
  }

  private travel(event: PointerEvent): void {
    const { press, board, session } = this;
    if (!press && event.pointerType !== "touch") this.pointAt(this.hitAt(this.pointOf(event)));
    if (event.pointerId !== press?.pointer || !board.layout) return;
    if (!(event.buttons & 1)) {
      this.cancel(); // the button was let go where we could not hear it
      return;
    }
    const by = this.travelled(event, press);
    const starting = !press.dragging;
    if (starting && Math.hypot(by.x, by.y) < DRAG_AFTER_PX) return;
    if (starting) board.el.setPointerCapture(event.pointerId);
    press.dragging = true;
    const corner = board.drag(press.lift, by);
    if (Math.hypot(by.x, by.y) < UNSTEADY * board.layout.cardWidth && !this.aimedAt) return;

    const legal = session.targets(press.lift) ?? [];
    const aimedAt = dropTarget(board.layout, session.piles, corner, legal) ?? press.lift.source;
    if (aimedAt === this.aimedAt) return;
    this.aimedAt = aimedAt;
    this.selection.hold(press.lift);
    this.onChange();
  }

  private up(event: PointerEvent): void {
    const { press, aimedAt } = this;
    if (event.pointerId !== press?.pointer) return;
    this.press = this.aimedAt = null;
    if (aimedAt) {
      this.clickIsSpent = true;
      this.selection.hold(null);
      if (aimedAt !== press.lift.source) this.session.move(press.lift, aimedAt);
      this.onChange();
    }
    this.board.endDrag();
  }

  private click(event: MouseEvent): void {
    // A click with no count comes from a script or assistive technology, and has no place.
    const pointed = event.detail > 0;
    if (pointed && this.clickIsSpent) return;
    const hit = pointed ? this.hitAt(this.pointOf(event)) : this.hitOn(event.target);
    // A button that goes down on one pile and comes up on another has clicked neither.
    if (pointed && hit?.source !== this.pressedOn) return;
    this.selection.click(hit, clickCount(event));
    this.onChange();
  }

  // Where cards will rest counts, not where they are drawn: one in flight must not catch a click.
  private hitAt(point: Point): Lift | null {
    return this.board.layout && hitTest(this.board.layout, this.session.piles, point);
  }

  private hitOn(target: EventTarget | null): Lift | null {
    if (!(target instanceof Element)) return null;
    const pile = target.closest<HTMLElement>("[data-pile]");
    const source = pile?.dataset.pile;
    if (!source) return null;
    const faceUp = [...pile.querySelectorAll("[data-card]")];
    const index = faceUp.findIndex((card) => card.contains(target));
    const size =
      isTableau(source) && index >= 0 ? faceUp.length - index : Math.min(faceUp.length, 1);
    return { source, size };
  }

  private idOf({ source, size }: Lift): number | undefined {
    return this.session.piles.get(source)?.at(-size)?.id;
  }

  private travelled(event: PointerEvent, { start }: Press): Point {
    const { x, y } = this.pointOf(event);
    return { x: x - start.x, y: y - start.y };
  }

  private pointOf(event: MouseEvent): Point {
    const box = this.board.el.getBoundingClientRect();
    const scale = this.board.el.offsetWidth / box.width; // slides are shown scaled
    return { x: (event.clientX - box.left) * scale, y: (event.clientY - box.top) * scale };
  }
}
