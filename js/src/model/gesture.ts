// What clicks on the board mean.
import { lifted, type Piles } from "./piles";
import { type Action, isFoundation, type Lift } from "./protocol";

export interface Player {
  readonly piles: Piles;
  targets(lift: Lift): string[] | null;
  send(action: Action): void;
  move(lift: Lift, target: string): void;
  moveToBestPlace(lift: Lift): void;
}

export class Selection {
  /** The lowest card held. It is kept by id, so that a change on the board cannot swap it. */
  private held: (Lift & { id: number }) | null = null;
  /** The card under a click that moved nothing, which a second click may send off. */
  private firstClicked: number | null = null;

  constructor(private readonly player: Player) {}

  get lift(): Lift | null {
    if (this.held && this.idOf(this.held) !== this.held.id) this.held = null;
    return this.held && { source: this.held.source, size: this.held.size };
  }

  hold(lift: Lift | null): void {
    const id = lift && this.idOf(lift);
    this.held = lift && id !== null ? { ...lift, id } : null;
  }

  /** `count` is 2 for the second click of a double click, and so on. */
  click(hit: Lift | null, count: number): void {
    const held = this.lift;
    const id = hit && this.idOf(hit);
    const again = id !== null && id === this.firstClicked;
    this.firstClicked = null;
    this.held = null;

    if (!hit) return;
    if (hit.source === "stock") {
      this.player.send(count > 1 ? { do: "stock", burst: true } : { do: "stock" });
    } else if (count > 1 && (again || !held)) {
      // Once a click has moved a card, the rest of its burst must not move the next one.
      if (again) this.player.moveToBestPlace(hit);
    } else if (held && held.source !== hit.source) {
      this.aim(held, hit, id);
    } else if (!isFoundation(hit.source)) {
      if (held?.size !== hit.size) this.hold(hit);
      this.firstClicked = id;
    } else if (!held && this.player.targets(hit)?.length) {
      this.hold(hit); // a double click, which sends cards home, never takes one back
    }
  }

  private aim(held: Lift, hit: Lift, id: number | null): void {
    const refused = this.player.targets(held)?.includes(hit.source) === false;
    this.player.move(held, hit.source);
    if (refused && !isFoundation(hit.source)) {
      // The player may have changed their mind, and mean this card instead.
      if (this.player.targets(hit)?.length) this.hold(hit);
      this.firstClicked = id;
    }
  }

  private idOf(lift: Lift): number | null {
    return lift.size ? (lifted(this.player.piles, lift)[0]?.id ?? null) : null;
  }
}
