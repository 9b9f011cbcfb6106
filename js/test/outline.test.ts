import assert from "node:assert/strict";
import { test } from "node:test";
import { chapters, folds } from "../src/model/outline";
import type { Row } from "../src/model/protocol";
import { Tree } from "../src/model/tree";
import { historyOf } from "./fixtures";

function lineOf(...steps: Partial<Row>[]) {
  const tree = new Tree();
  tree.absorb(historyOf(...steps));
  return tree.line;
}

const times = (count: number, step: Partial<Row>) => Array<Partial<Row>>(count).fill(step);
const emptied = (pile: string) => ({ [pile]: { kept: 0, ids: [], faces: "" } });
const DRAW = { move: "draw" };

test("a won line has its chapters in order, and two at one move share a heading", () => {
  const line = lineOf(
    ...times(20, DRAW),
    { move: "redeal" },
    { move: "t1-t2", changes: { ...emptied("t1"), ...emptied("r") } },
    ...times(20, DRAW),
    ...times(6, { move: "w-f", home: 104 }),
  );
  assert.deepEqual(chapters(line, 104), [
    { depth: 21, title: "Redeal 1" },
    { depth: 22, title: "First space · Reserve gone" },
    { depth: 42, title: "Last draw" },
    { depth: 43, title: "The run home" },
  ]);
});

test("a line that stops with cards to draw has no last draw, and a short one no chapters", () => {
  assert.deepEqual(chapters(lineOf(...times(50, DRAW)), 104), []);
  assert.deepEqual(chapters(lineOf({ move: "redeal" }), 104), []);
});

test("a draw with a note on it stays in sight", () => {
  const found = folds(lineOf(...times(6, DRAW)), (depth) => depth !== 4);
  assert.deepEqual(found, [
    { first: 1, last: 3 },
    { first: 5, last: 6 },
  ]);
});
