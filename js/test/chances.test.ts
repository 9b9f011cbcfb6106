import assert from "node:assert/strict";
import { test } from "node:test";
import { figure, interval, rankLabels } from "../src/model/chances";
import type { AnalysisView } from "../src/model/protocol";

test("rounding never makes a certainty, nor narrows an interval", () => {
  assert.deepEqual([figure([0.998, 0.98, 1]), figure([0.001, 0, 0.02])], ["99 %", "1 %"]);
  assert.equal(interval([0.3, 0.249, 0.351]), "24 to 36 %");
});

test("a verdict has no interval, and what is unknown has no figure", () => {
  assert.deepEqual([figure([1, 1, 1]), interval([1, 1, 1])], ["100 %", ""]);
  assert.deepEqual([figure([0.5, 0, 1]), interval([0.5, 0, 1])], ["?", ""]);
});

test("moves that share a rank are shown as equal", () => {
  const moves = [1, 2, 2].map((rank) => ({ rank }));
  assert.deepEqual(rankLabels({ moves } as AnalysisView), ["1", "=2", "=2"]);
});
