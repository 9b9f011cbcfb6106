// What the table tells the player: a line beside the cards, and banners over it.
import { button, counted, element, icon, onceButton, write } from "../dom";
import { cardLabel, lifted } from "../model/piles";
import { type Action, isFoundation, type Lift, type Outcome } from "../model/protocol";
import type { Session } from "../model/session";
import type { TreeNode } from "../model/tree";

const HELP = "Click or drag a card to move it. A double click sends it to its best place.";
// In characters. Shorter words are not measured, since that makes the browser lay out the page.
const SURE_TO_FIT = 80;

const OUTCOMES: Record<Outcome, (moves: string) => [string, string]> = {
  won: (moves) => ["You won!", `Every card is home, in ${moves}.`],
  stuck: () => ["Stuck", "No legal move is left."],
  pointless: () => [
    "No useful move is left",
    "No card can go home, turn up, or leave the waste or reserve.",
  ],
};

type Notice = [text: string, offer?: string, action?: Action | (() => void)];

const announce = ({ words, note }: TreeNode) => `Next: ${words}${note ? ` (${note})` : ""}`;

export class Notices {
  readonly status: HTMLElement;
  readonly banner: HTMLElement;
  readonly trouble = element("div", "dw-trouble");

  private readonly message = element("span", "dw-message");
  private readonly heading = element("b", "dw-banner-heading");
  private readonly detail = element("span", "");
  private readonly offer: HTMLElement;
  private offered: Notice[2];
  private said = "";

  private readonly dismiss: HTMLElement;

  constructor(
    private readonly session: Session,
    private readonly onWin: () => void,
  ) {
    const offer = (label: string, act: () => void) => onceButton("", act, label);
    this.offer = offer("", () => this.acceptOffer());
    this.dismiss = button("Dismiss", () => session.send({ do: "dismiss" }), icon("spent"));
    this.dismiss.ariaLabel = "Dismiss";
    this.message.role = "status";
    this.status = element("div", "dw-status", this.message, this.offer, this.dismiss);

    const undo = offer("Take back a move", () => session.send({ do: "undo" }));
    undo.classList.add("dw-take-back");
    const review = offer("Review this game", () => session.send({ do: "review" }));
    const again = offer("Play another", () => session.send({ do: "new" }));
    const words = element("div", "dw-banner-words", this.heading, this.detail);
    words.role = "alert";
    this.banner = element(
      "div",
      "dw-banner",
      words,
      element("div", "dw-offers", undo, review, again),
    );
  }

  acceptOffer(): void {
    if (typeof this.offered === "function") this.offered();
    else if (this.offered) this.session.send(this.offered);
  }

  update(held: Lift | null): void {
    const [text, offer, action] = this.mostPressing(held);
    write(this.offer, offer ?? "");
    this.offered = action;
    if (this.offer.hidden !== !action) this.offer.hidden = !action;
    this.status.classList.toggle("dw-refusal", this.session.refusal !== null);
    const { lesson, solver, findings } = this.session.view;
    const isNews = text === solver.elsewhere || text === findings?.text;
    if (this.dismiss.hidden === isNews) this.dismiss.hidden = !isNews;
    this.say(text);
    const tone =
      text === lesson?.feedback ? lesson.tone : text === findings?.text ? findings.tone : "plain";
    if (this.status.dataset.tone !== tone) this.status.dataset.tone = tone;
    const { trouble } = this.session.view;
    write(this.trouble, trouble ?? "");
    this.trouble.role = trouble ? "alert" : null;
    this.updateBanner();
  }

  /** The bar keeps its height, or the cards would move under the hand. Long words are set small. */
  private say(text: string): void {
    const { message } = this;
    if (text === this.said) return;
    this.said = text;
    write(message, text.replaceAll("\n", " · "));
    message.classList.remove("dw-long");
    const isLong = text.length > SURE_TO_FIT && message.scrollHeight > message.clientHeight;
    message.classList.toggle("dw-long", isLong);
    message.title = isLong ? text : "";
  }

  private mostPressing(held: Lift | null): Notice {
    const { refusal, view, cursor, next, kernel, isBlocked, solverProgress } = this.session;
    // A refused click may take up the card that it was aimed at, which must not hide the verdict.
    const hasVerdict = view.lesson && view.lesson.tone !== "plain";
    const urgent = refusal ?? (held && !hasVerdict && this.aboutHeld(held));
    if (urgent) return [urgent];
    if (this.session.isOffline) return [this.aboutSavedMove()];
    if (kernel !== "answering" && !isBlocked) {
      return ["Waiting for the kernel, which is busy or gone. Stepping works without it."];
    }
    if (view.lesson && !(next && view.history.review)) {
      const { feedback, offer } = view.lesson;
      return offer ? [feedback, offer, { do: "offer" }] : [feedback];
    }
    if (view.hint && this.session.legal) {
      const { reason, move } = view.hint;
      return move ? [reason, "Play it", () => this.session.play(move)] : [reason];
    }
    if (view.deletion?.isOffered) {
      const words = `Deleted ${counted(view.deletion.moves, "move")}.`;
      return [words, "Bring back", { do: "undelete" }];
    }
    if (view.findings?.text && this.session.legal) return [view.findings.text];
    if (view.solver.running) return [solverProgress];
    if (cursor?.fault && !next) return [cursor.fault];
    if (view.solver.elsewhere) return [view.solver.elsewhere, "Go there", { do: "answer" }];
    if (view.watch?.words && this.session.legal) return [view.watch.words];
    if (view.spot && this.session.legal && !cursor?.remark) return [view.spot.words];
    const canFinish = view.board.canFinish && this.session.legal && !this.session.replay.node;
    if (canFinish && !(next && view.history.review)) {
      return ["The rest is a formality.", "Finish", { do: "finish" }];
    }
    if (cursor?.remark) return [cursor.remark];
    const previous = view.aside.find(([id]) => id === view.previous);
    if (previous) {
      const [game, summary] = previous;
      return [`Your last game is kept: ${summary}.`, "Go back to it", { do: "resume", game }];
    }
    if (next && view.history.review) return [announce(next)];
    if (next?.depth === 1) return ["Back at the start. Your moves are kept: redo, or click one."];
    return [this.outcome() || cursor?.depth ? "" : HELP];
  }

  private aboutSavedMove(): string {
    const { cursor, next, cardCount } = this.session;
    if (next) return announce(next);
    if (cursor?.home === cardCount)
      return `Won: every card is home, in ${counted(cursor.depth, "move")}.`;
    return cursor?.fault ?? cursor?.remark ?? "No more moves were saved in this line.";
  }

  private outcome(): Outcome | null {
    const { cursor, cardCount, legal, view } = this.session;
    if (this.session.replay.node) return null;
    if (view.lesson) return null; // it has its own words
    if (legal) return view.board.outcome;
    return cursor?.home === cardCount ? "won" : null; // the board is ahead of Python
  }

  private aboutHeld(held: Lift): string | null {
    const face = lifted(this.session.piles, held)[0]?.face;
    const targets = this.session.targets(held);
    if (!face || !targets || this.session.isOffline) return null;
    if (isFoundation(held.source) && !targets.length) return null; // Python says why, at the drop
    const cards =
      cardLabel(face) + (held.size > 1 ? `, with ${counted(held.size - 1, "card")} on it,` : "");
    return targets.length ? `${cards} can go to a marked place.` : `${cards} has nowhere to go.`;
  }

  private updateBanner(): void {
    const { kernel, queued, isBlocked, cursor } = this.session;
    const outcome = this.outcome();
    let words = ["", ""];
    if (isBlocked) {
      const queue = ` ${counted(queued, "action")} will count once it answers.`;
      const cause =
        kernel === "slow"
          ? "It may be running a cell."
          : "It is busy or gone. If it was restarted, run all the cells again.";
      words = ["Waiting for the kernel…", kernel === "slow" ? cause + queue : cause];
    } else if (outcome) {
      words = OUTCOMES[outcome](counted(cursor?.depth ?? 0, "move"));
    }
    // A review, or the marks on the cards that block, say more than a banner that would cover them.
    const { findings, blockage } = this.session.view;
    const isExplained = Boolean(findings ?? (blockage && cursor?.remark)) && outcome !== "won";
    const kind = isBlocked ? "waiting" : isExplained ? "none" : (outcome ?? "none");
    const before = this.banner.dataset.banner;
    if (before !== kind) this.banner.dataset.banner = kind;
    if (kind === "won" && before && before !== "won") this.onWin();
    write(this.heading, words[0] ?? "");
    write(this.detail, words[1] ?? "");
  }
}
