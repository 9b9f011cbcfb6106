import assert from "node:assert/strict";
import { test } from "node:test";
import { indexBoxes, overlaps, placeLabel } from "../src/model/labels";
import { dropTarget, hitTest, layOut, offsets, pileBox } from "../src/model/layout";
import { readPiles } from "../src/model/piles";
import { pileViews, RULES } from "./fixtures";

const piles = readPiles(
  pileViews({ w: "2C 3C 4C 5C", t1: "9S 8H 7C", t2: "KH ".repeat(30).trim() }),
);
const layout = layOut(piles, RULES, { width: 800, height: 700 });
const slot = (name: string) => layout.slots.get(name) ?? assert.fail(name);

test("at any width, piles stay on the board and off each other", () => {
  for (let width = 280; width < 2600; width += 37) {
    const sized = layOut(piles, RULES, { width, height: 900 });
    const boxes = [...piles].map(([name, cards]) => pileBox(sized, name, cards));
    if (sized.ribbon) boxes.push(sized.ribbon);
    for (const [index, a] of boxes.entries()) {
      assert.ok(a.x >= 0 && a.x + a.width <= width && a.y + a.height <= sized.height, `${width}`);
      assert.ok(!boxes.slice(index + 1).some((b) => overlaps(a, b)), `${width}`);
    }
  }
});

test("free cells lie apart from the other piles, and a game with no stock has no place for one", () => {
  const withCells = new Map([...piles, ["c1", []], ["c2", []]]);
  for (const hasStock of [true, false]) {
    const sized = layOut(withCells, { ...RULES, hasStock, cells: 2 }, { width: 600, height: 700 });
    const row = [...(hasStock ? ["stock", "w"] : []), "c1", "c2", "f1"];
    const boxes = row.map((name) => pileBox(sized, name, withCells.get(name) ?? []));
    boxes.reduce((a, b) => (assert.ok(a.x + a.width <= b.x), b));
    assert.equal(sized.slots.has("stock"), hasStock);
    assert.equal(hitTest(sized, withCells, { x: 1, y: 1 }), null);
  }
});

test("a wide board does not outgrow the window", () => {
  assert.ok(layOut(piles, RULES, { width: 2400, height: 700 }).height <= 700);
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

test("the waste fans out where it has room, and otherwise gets a ribbon that can hold it all", () => {
  const room = { width: 700, height: 480 };
  const oneDeck = new Map([...piles].filter(([name]) => !/^f[5-8]/.test(name)));
  const fanned = layOut(oneDeck, RULES, room);
  assert.ok(!fanned.ribbon && fanned.wasteFan >= 8);
  const places = (wasteCards: number) => {
    const { ribbon, wasteFan } = layOut(piles, RULES, { ...room, wasteCards });
    return wasteFan + (ribbon ? ribbon.columns * ribbon.rows : 0);
  };
  assert.ok(places(0) >= 30 && places(0) < 64 && places(64) >= 64);
});

test("on a phone a pile spreads into the free height", () => {
  const phone = layOut(piles, RULES, { width: 372, height: 480 });
  assert.equal(offsets(phone, "t1", piles.get("t1") ?? [])[1]?.y, 24);
});

test("wherever its arrow runs, a label covers no rank and no other label", () => {
  const columns = Array.from({ length: 10 }, (_, at) => [
    `t${at + 1}`,
    "9S ".repeat(at + 3).trim(),
  ]);
  const crowded = readPiles(
    pileViews({ w: "2C 3C 4C", ...(Object.fromEntries(columns) as object) }),
  );
  for (const width of [272, 720]) {
    const sized = layOut(crowded, RULES, { width, height: 480 });
    for (const { x, y } of sized.slots.values()) {
      const taken = indexBoxes(sized, crowded);
      for (let label = 0; label < 3; label++) {
        const placed = placeLabel(sized, taken, [{ x: x + 9, y: y + 9 }], {
          width: 64,
          height: 16,
        });
        assert.ok(placed && !taken.some((each) => overlaps(each, placed.box)));
        taken.push(placed.box);
      }
    }
  }
});
