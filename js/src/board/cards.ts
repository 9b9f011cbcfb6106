// One card on the board.
import art from "../../../devils_widget/pictures/card_art.json";
import { element } from "../dom";
import type { Point } from "../model/layout";
import { cardLabel, rankLabel, spoken } from "../model/piles";

const GLIDE_MS = 170;

function faceArt(face: string): string {
  const suit = (art.suits as Record<string, string>)[face.charAt(1)];
  const court = (art.courts as Record<string, string>)[face.charAt(0)];
  if (!suit) return "";
  return (art.index + (court ? art.courtBody : art.plainBody))
    .replace("{rank}", rankLabel(face).replace(/\W/, ""))
    .replaceAll("{suit}", suit)
    .replace("{court}", court ?? "");
}

export class CardElement {
  readonly el = element("div", "dw-card");
  /** Its resting place on the board. */
  at: Point | null = null;
  private face: string | null = null;
  private painted: string | null | undefined;
  private offset: Point | null = null;
  private dragged: Point | null = null;
  private glide: Animation | null = null;
  private covered = false;

  constructor() {
    this.el.role = "img";
    this.el.ariaLabel = "face-down card";
  }

  /** A card that is wholly covered gets no art until it shows, which keeps the page light. */
  show(face: string | null, covered: boolean): void {
    if (face !== this.face) {
      this.face = face;
      if (face) this.el.dataset.card = face;
      else delete this.el.dataset.card;
      this.el.ariaLabel = face ? spoken(cardLabel(face)) : "face-down card";
    }
    if (covered !== this.covered) this.el.classList.toggle("dw-covered", (this.covered = covered));
    if (face !== this.painted && !(covered && face)) {
      this.painted = face;
      const drawn = face ? faceArt(face) : art.back;
      this.el.innerHTML = `<svg viewBox="0 0 100 140">${drawn}</svg>`;
    }
  }

  /** Come to rest at an offset from a pile's slot. */
  rest(slot: Point, offset: Point, animate: boolean): void {
    if (offset.x !== this.offset?.x) this.el.style.left = `${offset.x}px`;
    if (offset.y !== this.offset?.y) this.el.style.top = `${offset.y}px`;
    this.offset = offset;
    const from = this.at;
    const to = (this.at = { x: slot.x + offset.x, y: slot.y + offset.y });
    if (from && (from.x !== to.x || from.y !== to.y)) {
      this.settle({ x: from.x - to.x, y: from.y - to.y }, animate);
    }
  }

  drag(by: Point): void {
    this.glide?.cancel();
    this.dragged = by;
    this.el.classList.add("dw-dragged");
    this.el.style.transform = `translate(${by.x}px, ${by.y}px)`;
  }

  /** Glide back, unless the drop has already sent the card elsewhere. */
  release(animate: boolean): void {
    if (this.dragged) this.settle({ x: 0, y: 0 }, animate);
  }

  private settle(from: Point, animate: boolean): void {
    const x = from.x + (this.dragged?.x ?? 0);
    const y = from.y + (this.dragged?.y ?? 0);
    if (this.dragged) {
      this.dragged = null;
      this.el.classList.remove("dw-dragged");
      this.el.style.transform = "";
    }
    this.glide?.cancel();
    if (!animate) return;
    const start = { transform: `translate(${x}px, ${y}px)` };
    this.glide = this.el.animate([start, { transform: "none" }], {
      duration: GLIDE_MS,
      easing: "cubic-bezier(.2, .7, .3, 1)",
    });
    // Without this head start, the first frame would show the card where it was.
    this.glide.currentTime = 12;
    // Raised, it needs one compositing layer; left among the others, it splits the whole board.
    this.el.classList.add("dw-gliding");
    this.glide.onfinish = this.glide.oncancel = () => {
      if (this.glide?.playState !== "running") this.el.classList.remove("dw-gliding", "dw-flying");
    };
  }

  /** Stay above the other piles for as long as the card glides. */
  flyHigh(): void {
    if (this.glide?.playState === "running") this.el.classList.add("dw-flying");
  }
}
