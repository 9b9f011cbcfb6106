// What the table tells the player: a line above the board, and banners over it.
import { button, counted, element, write } from "./dom";
import { cardLabel, lifted } from "./piles";
import type { Lift, Outcome } from "./protocol";
import type { Session } from "./session";

const HELP = "Click or drag a card to move it. A double click sends it to its best place.";

const OUTCOMES: Record<Outcome, (moves: string) => [string, string]> = {
  won: (moves) => ["You won!", `Every card is home, in ${moves}.`],
  stuck: () => ["Stuck", "No legal move is left."],
  pointless: () => ["No useful move is left", "Cards can only shuttle between piles."],
};

export class Notices {
  readonly status: HTMLElement;
  readonly banner: HTMLElement;

  private readonly message = element("span", "dw-message");
  private readonly heading = element("b", "dw-banner-heading");
  private readonly detail = element("span", "");
  private readonly goBack: HTMLElement;

  constructor(private readonly session: Session) {
    const offer = (label: string, act: () => void) => button("", act, label);
    this.goBack = offer("Go back to it", () => {
      const game = session.view.previous;
      if (game !== null) session.send({ do: "resume", game });
    });
    this.message.role = "status";
    this.status = element("div", "dw-status", this.message, this.goBack);

    const undo = offer("Take back a move", () => session.send({ do: "undo" }));
    undo.classList.add("dw-take-back");
    const again = offer("Play another", () => session.send({ do: "new" }));
    const words = element("div", "dw-banner-words", this.heading, this.detail);
    words.role = "alert";
    this.banner = element("div", "dw-banner", words, element("div", "dw-offers", undo, again));
  }

  update(held: Lift | null): void {
    const { refusal, view, tree } = this.session;
    const previous = view.aside.find(([id]) => id === view.previous)?.[1];
    const restarted = tree.cursor === tree.root && tree.tip !== tree.root;
    const urgent = refusal ?? (held && this.aboutHeld(held));
    let calm = view.board.outcome ? "" : HELP;
    if (previous) calm = `Your last game is kept: ${previous}.`;
    else if (restarted) calm = "Back at the start. Your moves are kept: redo, or click one.";
    write(this.message, urgent ?? calm);
    this.status.classList.toggle("dw-refusal", refusal !== null);
    this.goBack.hidden = !previous || urgent !== null;
    this.updateBanner();
  }

  private aboutHeld(held: Lift): string | null {
    const face = lifted(this.session.piles, held)[0]?.face;
    const targets = this.session.targets(held);
    if (!face || !targets) return null;
    const cards =
      cardLabel(face) + (held.size > 1 ? `, with ${counted(held.size - 1, "card")} on it,` : "");
    return targets.length ? `${cards} can go to a marked place.` : `${cards} has nowhere to go.`;
  }

  private updateBanner(): void {
    const { kernel, queued, view, tree, legal } = this.session;
    const outcome = legal && view.board.outcome; // it no longer holds once the board is ahead
    let words = ["", ""];
    if (kernel !== "answering") {
      const queue = queued ? ` ${counted(queued, "action")} will count once it answers.` : "";
      const cause =
        kernel === "slow"
          ? "It may be running a cell."
          : "It is busy or gone. If it was restarted, run this cell again.";
      words = ["Waiting for the kernel…", kernel === "slow" ? cause + queue : cause];
    } else if (outcome) {
      words = OUTCOMES[outcome](counted(tree.cursor.depth, "move"));
    }
    const kind = kernel === "answering" ? (outcome ?? "none") : "waiting";
    if (this.banner.dataset.banner !== kind) this.banner.dataset.banner = kind;
    write(this.heading, words[0] ?? "");
    write(this.detail, words[1] ?? "");
  }
}
