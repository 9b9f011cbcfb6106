import assert from "node:assert/strict";
import { test } from "node:test";
import { dropTarget, hitTest, layOut, pileBox } from "../src/model/layout";
import { readPiles } from "../src/model/piles";
import { pileViews, RULES } from "./fixtures";

const piles = readPiles(
  pileViews({ w: "2C 3C 4C 5C", t1: "9S 8H 7C", t2: "KH ".repeat(30).trim() }),
);
const layout = layOut(piles, RULES, 800, 700);
const slot = (name: string) => layout.slots.get(name) ?? assert.fail(name);

test("at any width, piles stay on the board and off each other", () => {
  for (let width = 280; width < 2600; width += 37) {
    const sized = layOut(piles, RULES, width, 900);
    const boxes = [...piles].map(([name, cards]) => pileBox(sized, name, cards));
    for (const [index, a] of boxes.entries()) {
      assert.ok(a.x >= 0 && a.x + a.width <= width && a.y + a.height <= sized.height, `${width}`);
      for (const b of boxes.slice(index + 1)) {
        assert.ok(a.x + a.width <= b.x || a.y + a.height <= b.y, `${width}`);
      }
    }
  }
});

test("free cells lie apart from the other piles, and a game with no stock has no place for one", () => {
  const withCells = new Map([...piles, ["c1", []], ["c2", []]]);
  for (const hasStock of [true, false]) {
    const sized = layOut(withCells, { ...RULES, hasStock, cells: 2 }, 600, 700);
    const row = [...(hasStock ? ["stock", "w"] : []), "c1", "c2", "f1"];
    const boxes = row.map((name) => pileBox(sized, name, withCells.get(name) ?? []));
    boxes.reduce((a, b) => (assert.ok(a.x + a.width <= b.x), b));
    assert.equal(sized.slots.has("stock"), hasStock);
    assert.equal(hitTest(sized, withCells, { x: 1, y: 1 }), null);
  }
});

test("a wide board does not outgrow the window", () => {
  assert.ok(layOut(piles, RULES, 2400, 700).height <= 700);
});

test("pointing at a card takes it and those above it", () => {
  const { x, y } = slot("t1");
  const sizeAt = (down: number) => hitTest(layout, piles, { x: x + 5, y: y + down })?.size;
  assert.deepEqual([2, layout.cardHeight, 3 * layout.cardHeight].map(sizeAt), [3, 1, 0]);
});

test("a drop between two piles goes to the legal one", () => {
  const corner = { x: 0.55 * slot("t3").x + 0.45 * slot("t4").x, y: slot("t3").y };
  assert.equal(dropTarget(layout, piles, corner, []), "t3");
  assert.equal(dropTarget(layout, piles, corner, ["t4"]), "t4");
  assert.equal(dropTarget(layout, piles, slot("t3"), ["t4"]), "t3");
});
