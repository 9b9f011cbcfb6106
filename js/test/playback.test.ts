import assert from "node:assert/strict";
import { mock, test } from "node:test";
import { pathOf, Playback } from "../src/model/playback";
import { SLOW_AFTER_MS } from "../src/model/outbox";
import { connected, historyOf } from "./fixtures";

mock.timers.enable({ apis: ["setTimeout"] });

const EIGHT = { ids: [0], faces: "8H" };
const NOTHING = { ids: [], faces: "" };

function reviewing() {
  const all = connected();
  const history = historyOf(
    { move: "t1-t2", changes: { t1: { kept: 0, ...NOTHING }, t2: { kept: 1, ...EIGHT } } },
    { move: "draw" },
    { move: "t2-f", home: 1, changes: { t2: { kept: 1, ...NOTHING }, f3: { kept: 0, ...EIGHT } } },
  );
  all.answer(undefined, { history: { ...history, cursor: 0 } });
  return { ...all, playback: new Playback(all.session) };
}

test("steps show without an answer, and only the last is left for Python", () => {
  const { session, playback, commands, faces } = reviewing();
  playback.step("last");
  assert.deepEqual(faces("f3"), ["8H"]);
  playback.step("undo");
  assert.deepEqual([faces("f3"), faces("t2")], [[], ["9H", "8H"]]);
  assert.deepEqual(
    commands().map((each) => each.do === "goto" && each.node),
    [2],
  );
  mock.timers.tick(SLOW_AFTER_MS);
  assert.deepEqual([session.kernel, session.isBlocked], ["slow", false]);
});

test("a late answer to an earlier step does not pull the board back", () => {
  const { session, playback, traits, commands, answer } = reviewing();
  playback.step("redo");
  const first = commands()[0];
  playback.step("redo");
  answer(first, { history: { ...traits.view.history, cursor: 1 } });
  assert.equal(session.cursor?.depth, 2);
});

test("a move after a step names the node stepped to", () => {
  const { session, playback, commands } = reviewing();
  playback.step("redo");
  session.move({ source: "t2", size: 1 }, "t3");
  const move = commands().at(-1);
  assert.equal(move?.do === "move" && move.on.node, 1);
});

test("behind a queued draw, undo is left to Python", () => {
  const { session, playback, commands } = reviewing();
  session.send({ do: "stock" });
  playback.step("undo");
  assert.deepEqual(
    commands().map((each) => each.do),
    ["stock", "undo"],
  );
});

test("playing keeps to its speed and stops at the end", () => {
  const { session, playback } = reviewing();
  playback.speed = 4;
  playback.toggle();
  const depths = [session.cursor?.depth];
  for (const wait of [249, 1, 250]) {
    mock.timers.tick(wait);
    depths.push(session.cursor?.depth);
  }
  assert.deepEqual([depths, playback.playing], [[1, 1, 2, 3], false]);
});

test("the next foundation move is found, with the foundation that it goes to", () => {
  const { session, playback } = reviewing();
  playback.seekNextHome();
  assert.equal(session.cursor && pathOf(session.cursor)?.target, "f3");
  assert.equal(playback.nextHome(), undefined);
});

test("Play waits for a watched player, shows its move for a full beat, and stops when it does", () => {
  const { session, answer } = connected();
  const playback = new Playback(session);
  const watch = { words: "", goesOn: true, weighed: [] };
  answer(undefined, { watch });
  playback.toggle();
  mock.timers.tick(3000);
  answer(undefined, { history: { ...historyOf({ move: "draw" }), cursor: 0 } });
  mock.timers.tick(20);
  mock.timers.tick(400);
  assert.deepEqual([playback.playing, session.cursor?.depth], [true, 0]);
  mock.timers.tick(100);
  assert.deepEqual([playback.playing, session.cursor?.depth], [true, 1]);
  answer(undefined, { watch: { ...watch, goesOn: false } });
  mock.timers.tick(20);
  assert.equal(playback.playing, false);
});
