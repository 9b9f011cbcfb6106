import assert from "node:assert/strict";
import { test } from "node:test";
import { Lens, SearchTree } from "../src/model/search_tree";

function treeOf(parents: number[]): SearchTree {
  const packed = (values: Int32Array | Uint8Array) =>
    btoa(String.fromCharCode(...new Uint8Array(values.buffer)));
  const depths: number[] = [];
  for (const parent of parents) depths.push((depths[parent] ?? -1) + 1);
  const bytes = packed(new Uint8Array(parents.length));
  return new SearchTree({
    parents: packed(Int32Array.from(parents)),
    depths: packed(Int32Array.from(depths)),
    shades: bytes,
    kinds: bytes,
  });
}

test("the widest column fills the height, with each family together", () => {
  const tree = treeOf([-1, 0, 0, 1, 2, 1, 2]);
  const downs = [0, 3, 5, 4, 6].map((node) => tree.down(node));
  assert.deepEqual(downs, [0.5, 0.125, 0.375, 0.625, 0.875]);
  assert.deepEqual(tree.pathFrom(5), [5, 1, 0]);
});

test("zooming keeps a point still, and zooming out shows the whole again", () => {
  const lens = new Lens(treeOf([-1, ...Array<number>(100).fill(0)]));
  const before = lens.y(30);
  lens.zoomAt(4, 1, before);
  assert.ok(Math.abs(lens.y(30) - before) < 1e-9);
  assert.ok(lens.y(100) > 1);
  lens.reveal(100);
  assert.ok(lens.y(100) < 1);
  lens.zoomAt(0.01, 0.5, 0.5);
  assert.deepEqual([lens.zoom, lens.left, lens.top], [1, 0, 0]);
});
