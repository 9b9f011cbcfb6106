import assert from "node:assert/strict";
import { mock, test } from "node:test";
import { POLL_AFTER_MS, SILENT_AFTER_MS, SLOW_AFTER_MS } from "../src/model/outbox";
import { connected, historyOf, pileViews } from "./fixtures";

mock.timers.enable({ apis: ["setTimeout"] });
const top = (source: string) => ({ source, size: 1 });

test("the trait keeps each command until it is acknowledged", () => {
  const { session, traits, answer } = connected();
  session.send({ do: "stock" });
  session.send({ do: "stock" });
  answer(traits.commands[0]);
  session.send({ do: "undo" });
  assert.deepEqual(
    traits.commands.map(({ seq }) => seq),
    [2, 3],
  );
});

test("a legal move shows at once, and goes back if Python refuses it", () => {
  const { session, traits, answer, faces } = connected();
  session.move(top("t1"), "t2");
  assert.deepEqual(faces("t2"), ["9H", "8H"]);
  answer(traits.commands[0], { message: "No." });
  assert.deepEqual([faces("t2"), session.refusal], [["9H"], "No."]);
});

test("an illegal move is sent for its reason, and never shown", () => {
  const { session, traits, faces } = connected();
  session.move(top("t1"), "t4");
  assert.deepEqual([faces("t4"), traits.commands.length], [["9S"], 1]);
});

test("a second move stays on show while Python confirms the first", () => {
  const { session, traits, answer, faces } = connected();
  session.move(top("t1"), "t2");
  session.move(top("t2"), "t3");
  const second = traits.commands[1];
  assert.deepEqual(second?.do === "move" && second.on.via, ["t1-t2"]);
  answer(traits.commands[0], {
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
  const { traits, answer } = connected();
  const history = { ...historyOf(), first: 40, rows: [], cursor: 39, tip: 39 };
  answer(undefined, { history });
  answer(undefined, { history });
  assert.deepEqual(
    traits.commands.map((command) => command.do),
    ["history"],
  );
});

test("only an acknowledgement shows that the kernel is listening", () => {
  const { session, traits, answer } = connected();
  session.send({ do: "stock" });
  mock.timers.tick(SLOW_AFTER_MS);
  answer(undefined);
  assert.equal(session.kernel, "slow");
  mock.timers.tick(SILENT_AFTER_MS);
  assert.equal(session.kernel, "silent");
  answer(traits.commands[0]);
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
  const { session, traits, answer } = connected();
  answer(undefined, { unsettled: true });
  mock.timers.tick(POLL_AFTER_MS);
  answer(undefined);
  mock.timers.tick(SILENT_AFTER_MS);
  assert.deepEqual(
    [traits.commands.map((each) => each.do), session.kernel],
    [["poll"], "answering"],
  );
  answer(traits.commands[0], { unsettled: false });
  mock.timers.tick(POLL_AFTER_MS);
  assert.equal(traits.commands.at(-1)?.seq, 1);
});

test("an edit reaches its node, and one that was missed is asked for", () => {
  const { session, traits, answer } = connected();
  const history = historyOf({ move: "draw", note: "old" });
  answer(undefined, { history });
  const later = { ...history, first: 2, rows: [] };
  answer(undefined, { history: { ...later, edition: 1, edited: [[1, { score: 2 }]] } });
  assert.deepEqual([session.cursor?.note, session.cursor?.score], [undefined, 2]);
  answer(undefined, { history: { ...later, since: 2, edition: 2 } });
  assert.equal(traits.commands[0]?.do, "history");
});

test("a refusal that was dismissed does not come back with the next view", () => {
  const { session, traits, answer } = connected();
  session.move(top("t1"), "t4");
  answer(traits.commands[0], { message: "No." });
  session.dismissRefusal();
  answer(undefined);
  assert.equal(session.refusal, null);
});
