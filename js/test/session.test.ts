import assert from "node:assert/strict";
import { mock, test } from "node:test";
import {
  POLL_AFTER_MS,
  RESEND_AFTER_MS,
  SILENT_AFTER_MS,
  SLOW_AFTER_MS,
} from "../src/model/outbox";
import type { Command } from "../src/model/protocol";
import { connected, historyOf, pileViews } from "./fixtures";

mock.timers.enable({ apis: ["setTimeout"] });
const top = (source: string) => ({ source, size: 1 });

const numbers = (messages: Command[][]) => messages.map((each) => each.map(({ seq }) => seq));

test("commands given while a message is under way go together, once it is answered", () => {
  const { session, messages, answer } = connected();
  for (let click = 0; click < 3; click++) session.send({ do: "stock" });
  answer(messages[0]?.[0]);
  answer(messages[1]?.[1]);
  mock.timers.tick(60 * RESEND_AFTER_MS);
  assert.deepEqual(numbers(messages), [[1], [2, 3]]);
});

test("what is not acknowledged is sent again, less and less often until the player acts", () => {
  const { session, messages } = connected();
  const wait = (seconds: number) => {
    for (let tick = 0; tick < 10 * seconds; tick++) mock.timers.tick(RESEND_AFTER_MS / 10);
  };
  session.send({ do: "stock" });
  wait(8);
  assert.deepEqual(numbers(messages), [[1], [1], [1], [1]]);
  session.send({ do: "stock" });
  wait(1.2);
  assert.deepEqual(numbers(messages.slice(4)), [[1, 2]]);
});

test("a legal move shows at once, and goes back if Python refuses it", () => {
  const { session, commands, answer, faces } = connected();
  session.move(top("t1"), "t2");
  assert.deepEqual(faces("t2"), ["9H", "8H"]);
  answer(commands()[0], { message: "No." });
  assert.deepEqual([faces("t2"), session.refusal], [["9H"], "No."]);
});

test("an illegal move is sent for its reason, and never shown", () => {
  const { session, commands, faces } = connected();
  session.move(top("t1"), "t4");
  assert.deepEqual([faces("t4"), commands().length], [["9S"], 1]);
});

test("a second move stays on show while Python confirms the first", () => {
  const { session, traits, commands, answer, faces } = connected();
  session.move(top("t1"), "t2");
  session.move(top("t2"), "t3");
  const second = commands()[1];
  assert.deepEqual(second?.do === "move" && second.on.via, ["t1-t2"]);
  answer(commands()[0], {
    board: { ...traits.view.board, piles: pileViews({ t2: "9H 8H", t3: "9H" }) },
    history: historyOf({ move: "t1-t2" }),
  });
  assert.deepEqual([faces("t2"), faces("t3")], [["9H"], ["9H", "8H"]]);
});

test("a move is not shown on a board that Python has changed under it", () => {
  const { session, answer, faces } = connected();
  session.move(top("t1"), "t2");
  answer(undefined, { history: historyOf({ move: "draw" }) });
  assert.deepEqual(faces("t1"), ["8H"]);
});

test("a gap in the history is asked for once", () => {
  const { commands, answer } = connected();
  const history = { ...historyOf(), first: 40, rows: [], cursor: 39, tip: 39 };
  answer(undefined, { history });
  answer(undefined, { history });
  assert.deepEqual(
    commands().map((command) => command.do),
    ["history"],
  );
});

test("only an acknowledgement shows that the kernel is listening", () => {
  const { session, commands, answer } = connected();
  session.send({ do: "stock" });
  mock.timers.tick(SLOW_AFTER_MS);
  answer(undefined);
  assert.equal(session.kernel, "slow");
  mock.timers.tick(SILENT_AFTER_MS);
  assert.equal(session.kernel, "silent");
  answer(commands()[0]);
  assert.equal(session.kernel, "answering");
});

test("a draw shows before Python answers, unless it is bound to be refused", () => {
  for (const draws of [0, 1]) {
    const { session, traits, answer } = connected();
    const piles = { ...pileViews({}), stock: { ids: [7, 8], faces: "" } };
    answer(undefined, { board: { ...traits.view.board, piles, draws } });
    session.send({ do: "stock" });
    assert.deepEqual(session.shownPiles.get("w"), draws ? [{ id: 8, face: null }] : []);
  }
});

test("while a thread is at work the browser asks for its answer, one question at a time", () => {
  const { session, commands, answer } = connected();
  answer(undefined, { unsettled: true });
  mock.timers.tick(POLL_AFTER_MS);
  answer(undefined);
  mock.timers.tick(SILENT_AFTER_MS);
  assert.deepEqual([commands().map((each) => each.do), session.kernel], [["poll"], "answering"]);
  answer(commands()[0], { unsettled: false });
  mock.timers.tick(POLL_AFTER_MS);
  assert.deepEqual(commands(), []);
});

test("an edit reaches its node, and one that was missed is asked for", () => {
  const { session, commands, answer } = connected();
  const history = historyOf({ move: "draw", note: "old" });
  answer(undefined, { history });
  const later = { ...history, first: 2, rows: [] };
  answer(undefined, { history: { ...later, edition: 1, edited: [[1, { score: 2 }]] } });
  assert.deepEqual([session.cursor?.note, session.cursor?.score], [undefined, 2]);
  answer(undefined, { history: { ...later, since: 2, edition: 2 } });
  assert.equal(commands()[0]?.do, "history");
});

test("a refusal that was dismissed does not come back with the next view", () => {
  const { session, commands, answer } = connected();
  session.move(top("t1"), "t4");
  answer(commands()[0], { message: "No." });
  session.dismissRefusal();
  answer(undefined);
  assert.equal(session.refusal, null);
});
