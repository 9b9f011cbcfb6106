// One view of the widget: the parts, put together.
import { Announcer } from "./panels/announcer";
import { Board } from "./board/board";
import { Controls } from "./panels/controls";
import { defineSuits, element } from "./dom";
import { handFocusBack, keepingFocus, walkMenus } from "./focus";
import { flourish } from "./board/flourish";
import { Study } from "./panels/study";
import { AnalysisPanel } from "./panels/analysis";
import { hearPasting, Paste } from "./panels/paste";
import { ReviewPanel } from "./panels/review";
import { TracePanel } from "./panels/trace";
import { recordPage } from "./panels/record";
import { claimDrags, countTaps } from "./touch";
import { revealIfJustRun, visibleHeight } from "./viewport";
import { Footer } from "./panels/footer";
import { Selection } from "./model/gesture";
import { History } from "./panels/history";
import { PointerInput } from "./board/input";
import { bindKeys, KEY_LIST, KEYS_OF_A_SAVED_PAGE } from "./board/keys";
import { Menu } from "./panels/menu";
import { Notices } from "./panels/notices";
import type { Playback } from "./model/playback";
import { Player } from "./panels/player";
import type { Session } from "./model/session";
import { definitions, Sheet } from "./panels/sheet";
import { WasteSpread } from "./board/waste";

// In pixels.
const BORDERS = 2;
const STACKED_SIDE = 72;

/** Returns the function that takes the view down again. */
export function mount(host: HTMLElement, session: Session, playback: Playback): () => void {
  const root = element("div", "dw-root");
  const focus = () => root.focus({ preventScroll: true });
  const spread = new WasteSpread(showSelection);
  const board = new Board(session, spread.button);
  const study = new Study(session, focus);
  const history = new History(session, playback, study.button);
  const player = new Player(session, playback);
  const sheet = new Sheet(focus);
  const showKeys = () =>
    sheet.toggle("Keys", definitions(session.isOffline ? KEYS_OF_A_SAVED_PAGE : KEY_LIST));
  const paste = new Paste(session, sheet);
  const analysis = new AnalysisPanel(session);
  const review = new ReviewPanel(session, playback);
  const trace = session.trace && new TracePanel(session, playback, session.trace);
  const showRecord = () =>
    session.request({ do: "fetch", kind: "record" }, ({ record }) => {
      if (record) sheet.toggle("Record", ...recordPage(record, session, sheet));
    });
  const menu = new Menu(session, sheet, focus, { record: showRecord, paste: () => paste.open() });
  const controls = new Controls(session, playback, sheet, menu.el, focus);
  const footer = new Footer(session, showKeys, showRecord);
  const announcer = new Announcer(session);
  const notices = new Notices(session, () => flourish(board.el));
  const selection = new Selection(session);
  const input: PointerInput = new PointerInput(board, session, selection, showSelection);

  function showSelection(): void {
    keepingFocus(root, markBoard);
  }

  function markBoard(): void {
    board.mark(selection.lift, input.aimedAt);
    board.markRelatives(input.cardOfInterest);
    spread.update(
      session.shownPiles.get("w")?.filter(({ face }) => face) ?? [],
      input.cardOfInterest,
      session.legal && session.view.blockage,
    );
    notices.update(selection.lift);
  }

  let gameId = session.view.game.id;
  function showAll(): void {
    if (gameId !== session.view.game.id) sheet.close();
    gameId = session.view.game.id;
    board.update();
    input.checkDrag();
    root.classList.toggle("dw-reviewing", session.view.history.review);
    const { options, findings } = session.view;
    root.classList.toggle("dw-analysing", options.analysis || findings !== null);
    root.classList.toggle("dw-has-findings", findings !== null);
    root.classList.toggle("dw-tracing", session.view.spot !== null);
    player.update();
    trace?.update();
    analysis.update();
    review.update();
    history.update();
    study.update();
    controls.update();
    menu.update();
    footer.update();
    announcer.update();
    root.classList.toggle("dw-four-colours", options.four_colours);
    markBoard();
    felt.classList.toggle("dw-waiting", session.isBlocked);
  }

  const felt = element("div", "dw-felt", board.el, notices.banner);
  const table = element("div", "dw-table", notices.status, felt, spread.el);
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
  );
  const main = element("div", "dw-main", table, side, sheet.el);
  root.append(controls.el, notices.trouble, main, footer.el, announcer.el);
  board.el.addEventListener("pointerdown", () => playback.pause());
  root.classList.toggle("dw-lesson", session.view.lesson !== null);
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
    spread,
    showKeys,
    writeNote: () => study.open(),
    isCovered: () => sheet.isOpen || menu.isOpen,
    closeOverlay() {
      const open = [menu, sheet, study].find(({ isOpen }) => isOpen);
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
  const fit = () => {
    if (!ruler.clientWidth) return;
    const bars = [controls.el, notices.trouble, notices.status, spread.el, footer.el];
    const room = bars.reduce((left, bar) => left - bar.offsetHeight, visibleHeight(root) - BORDERS);
    // On a narrow table the steps lie under the board. The list, if it is unfolded, may overflow.
    const isStacked = side.offsetTop > table.offsetTop;
    board.resize(ruler.clientWidth, room - (isStacked ? STACKED_SIDE : 0));
    history.revealCurrent();
    showSelection();
    if (isNew) requestAnimationFrame(() => revealIfJustRun(root));
    isNew = false;
  };
  // The board's height follows from these, so watching the board itself would loop.
  const ruler = felt.appendChild(element("div", ""));
  const watcher = new ResizeObserver(fit);
  for (const each of [ruler, spread.el, notices.trouble]) watcher.observe(each);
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
