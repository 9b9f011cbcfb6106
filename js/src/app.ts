// One view of the widget: the parts, put together.
import { Board } from "./board/board";
import { flourish } from "./board/flourish";
import { PointerInput } from "./board/input";
import { bindKeys, KEY_LIST, KEYS_OF_A_SAVED_PAGE } from "./board/keys";
import { defineSuits, element } from "./dom";
import { handFocusBack, keepingFocus, walkMenus } from "./focus";
import { Selection } from "./model/gesture";
import type { Playback } from "./model/playback";
import type { Session } from "./model/session";
import { AnalysisPanel } from "./panels/analysis";
import { Announcer } from "./panels/announcer";
import { Header } from "./panels/header";
import { Help } from "./panels/help";
import { History } from "./panels/history";
import { Notices } from "./panels/notices";
import { hearPasting, Paste } from "./panels/paste";
import { Player } from "./panels/player";
import { recordPage } from "./panels/record";
import { ReviewPanel } from "./panels/review";
import { definitions, rulesPage, Sheet } from "./panels/sheet";
import { Study } from "./panels/study";
import { TracePanel } from "./panels/trace";
import { claimDrags, countTaps } from "./touch";
import { revealIfJustRun, visibleHeight } from "./viewport";

// In pixels.
const BORDERS = 2;

/** The classes by which the style sheets know what is going on. */
function modes({ view }: Session): Record<string, boolean> {
  const { history, options, findings, spot, board } = view;
  const isAnalysing = options.analysis || findings !== null;
  return {
    "dw-lesson": view.lesson !== null,
    "dw-reviewing": history.review,
    "dw-analysing": isAnalysing,
    "dw-has-findings": findings !== null,
    "dw-tracing": spot !== null,
    "dw-studying": history.review || isAnalysing || spot !== null || board.outcome !== null,
    "dw-four-colours": options.four_colours,
  };
}

/** Returns the function that takes the view down again. */
export function mount(host: HTMLElement, session: Session, playback: Playback): () => void {
  const root = element("div", "dw-root");
  const focus = () => root.focus({ preventScroll: true });
  const board = new Board(session);
  const study = new Study(session, focus);
  const history = new History(session, playback, study.button);
  const player = new Player(session, playback);
  const sheet = new Sheet(focus);
  const paste = new Paste(session, sheet);
  const analysis = new AnalysisPanel(session);
  const review = new ReviewPanel(session, playback);
  const trace = session.trace && new TracePanel(session, playback, session.trace);
  const errands = {
    keys: () =>
      sheet.toggle("Keys", definitions(session.isOffline ? KEYS_OF_A_SAVED_PAGE : KEY_LIST)),
    rules: () =>
      sheet.toggle(`Rules of ${session.view.game.title}`, ...rulesPage(session.rulebook)),
    record: () =>
      session.request({ do: "fetch", kind: "record" }, ({ record }) => {
        if (record) sheet.toggle("Record", ...recordPage(record, session, sheet));
      }),
    paste: () => paste.open(),
    note: () => study.open(),
  };
  const header = new Header(session, playback, sheet, focus, errands);
  const help = session.view.lesson ? null : new Help(session);
  const announcer = new Announcer(session);
  const notices = new Notices(session, () => flourish(board.el));
  const selection = new Selection(session);
  const input: PointerInput = new PointerInput(board, session, selection, showSelection);
  const panels = [player, trace, analysis, review, history, study, header, help, announcer];

  function showSelection(): void {
    keepingFocus(root, markBoard);
  }

  function markBoard(): void {
    board.mark(selection.lift, input.aimedAt);
    board.markRelatives(input.cardOfInterest);
    notices.update(selection.lift);
  }

  let gameId = session.view.game.id;
  function showAll(): void {
    if (gameId !== session.view.game.id) sheet.close();
    gameId = session.view.game.id;
    board.update();
    input.checkDrag();
    for (const [name, isOn] of Object.entries(modes(session))) root.classList.toggle(name, isOn);
    for (const panel of panels) panel?.update();
    markBoard();
    felt.classList.toggle("dw-waiting", session.isBlocked);
  }

  const felt = element("div", "dw-felt", board.el, board.notes, notices.banner);
  const table = element("div", "dw-table", notices.status, felt, review.graph);
  const controls = element("div", "dw-controls", help?.el ?? "", player.steps);
  const side = element(
    "div",
    "dw-side",
    player.el,
    trace?.el ?? "",
    analysis.el,
    review.el,
    history.heading,
    study.el,
    history.list,
    help?.choicesEl ?? "",
    controls,
  );
  const main = element("div", "dw-main", header.el, table, side, sheet.el);
  root.append(notices.trouble, main, announcer.el);
  board.el.addEventListener("pointerdown", () => playback.pause());
  root.role = "group";
  root.ariaLabel = "Patience table";
  defineSuits(root);
  handFocusBack(root);
  walkMenus(root);
  claimDrags(root);
  countTaps(root);
  bindKeys(root, {
    session,
    playback,
    board,
    selection,
    showKeys: errands.keys,
    writeNote: errands.note,
    isCovered: () => sheet.isOpen || header.openMenu !== undefined,
    closeOverlay() {
      const open = header.openMenu ?? [sheet, study].find(({ isOpen }) => isOpen);
      open?.close();
      return open !== undefined;
    },
    putDown: () => input.cancel(),
    acceptOffer: () => notices.acceptOffer(),
    onChange: showSelection,
  });
  host.classList.add("dw-host");
  host.append(root);

  let isNew = !session.view.lesson;
  const aroundBoard = [notices.trouble, board.notes, review.graph];
  const fit = () => {
    if (!ruler.clientWidth) return;
    // On a narrow table all lies in one column, and the moves may need scrolling to.
    const isStacked = getComputedStyle(side).display === "contents";
    const bars = [...aroundBoard, ...(isStacked ? [controls] : [])];
    if (isStacked || session.view.lesson) bars.push(header.el);
    // There the status may grow, which must not move the cards.
    const status = parseFloat(getComputedStyle(notices.status).minHeight);
    const free = visibleHeight(root) - BORDERS - status;
    board.resize(
      ruler.clientWidth,
      bars.reduce((left, bar) => left - bar.offsetHeight, free),
    );
    history.revealCurrent();
    showSelection();
    if (isNew) requestAnimationFrame(() => revealIfJustRun(root));
    isNew = false;
  };
  // The board's height follows from these, so watching the board itself would loop.
  const ruler = felt.appendChild(element("div", ""));
  const watcher = new ResizeObserver(fit);
  for (const each of [ruler, ...aroundBoard]) watcher.observe(each);
  // A panel that opens above the list takes its room.
  const listWatcher = new ResizeObserver(() => history.revealCurrent());
  listWatcher.observe(history.list);
  const leave = () => {
    study.save();
    session.flush();
  };
  addEventListener("resize", fit);
  // A phone may close a hidden tab with no further word.
  document.addEventListener("visibilitychange", leave);
  addEventListener("beforeunload", leave);
  root.addEventListener("fullscreenchange", fit);
  const stopListening = session.listen(() => keepingFocus(root, showAll));
  const stopHearing = session.view.lesson ? () => undefined : hearPasting(root, paste);
  showAll();

  return () => {
    stopListening();
    stopHearing();
    watcher.disconnect();
    listWatcher.disconnect();
    removeEventListener("resize", fit);
    document.removeEventListener("visibilitychange", leave);
    removeEventListener("beforeunload", leave);
    study.save();
    root.remove();
  };
}
