import assert from "node:assert/strict";
import { mock, test } from "node:test";
import { Selection } from "../src/model/gesture";
import { connected, pileViews } from "./fixtures";

mock.timers.enable({ apis: ["setTimeout"] });

/** The commands that clicks send. A pile named twice running is a double click. */
function sentBy(...sources: string[]): string[] {
  const { session, commands } = connected();
  const selection = new Selection(session);
  let count = 0;
  sources.forEach((source, index) => {
    count = source === sources[index - 1] ? count + 1 : 1;
    selection.click({ source, size: session.piles.get(source)?.length ? 1 : 0 }, count);
  });
  return commands().map((command) => (command.do === "move" ? command.move : command.do));
}

test("a card and then a pile make a move", () => assert.deepEqual(sentBy("t1", "t3"), ["t1-t3"]));

test("a double or triple click makes the best move, once", () => {
  assert.deepEqual(sentBy("t1", "t1", "t1"), ["t1-t2"]);
});

test("a double click on the destination does not send the card on", () => {
  assert.deepEqual(sentBy("t1", "t3", "t3"), ["t1-t3"]);
});

test("after a refusal, the card clicked is held if it can move", () => {
  assert.deepEqual(sentBy("t4", "t1", "t3"), ["t4-t1", "t1-t3"]);
});

test("every click on the stock counts", () => {
  assert.deepEqual(sentBy("t1", "stock", "stock"), ["stock", "stock"]);
});

test("a selection does not pass to the card that takes its place", () => {
  const { session, traits, answer } = connected();
  const selection = new Selection(session);
  selection.click({ source: "t1", size: 1 }, 1);
  answer(undefined, { board: { ...traits.view.board, piles: pileViews({ t1: "8H 7H" }) } });
  assert.equal(selection.lift, null);
});
