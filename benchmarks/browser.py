"""How quickly the board answers in a real JupyterLab, with real mouse events.

python -m benchmarks.browser
"""

import statistics
from itertools import pairwise
from pathlib import Path
from typing import Any

import devils_widget as dw
from tests.browser.board import Board
from tests.browser.lab import Lab, open_lab

from .long_game import shuttle

ROOT = Path(__file__).parents[1]
SAMPLES = 40
PAUSE_MS = 220  # lets the last glide end, as a player's hand would

# Sends a number and shows the answer: the least that a widget with 4 kB of state can do.
BARE_WIDGET = """
import anywidget, traitlets
class Bare(anywidget.AnyWidget):
    _esm = '''export default {render({model, el}) {
        el.innerHTML = "<button id=bare>0</button>";
        el.onclick = () => { model.set("ask", model.get("ask") + 1); model.save_changes(); };
        model.on("change:answer", () => { el.firstChild.textContent = model.get("answer").n; });
    }}'''
    ask = traitlets.Int().tag(sync=True)
    answer = traitlets.Dict().tag(sync=True)
    @traitlets.observe("ask")
    def reply(self, change):
        self.answer = {"n": change.new, "padding": "x" * 4000}
Bare()
"""

# Times the next mouse release until an element changes, and until the frame that shows the change
# has been painted. `frames` counts the frames begun in between, that one included.
STOPWATCH = """watched => {
    window.lap = new Promise(done => addEventListener("pointerup", ({timeStamp}) => {
        let changed = null, frames = 0;
        const observer = new MutationObserver(() => { changed ??= performance.now() - timeStamp; });
        observer.observe(watched, {childList: true, subtree: true});
        requestAnimationFrame(function frame() {
            frames++;
            if (changed === null) return requestAnimationFrame(frame);
            observer.disconnect();
            const channel = new MessageChannel();
            channel.port1.onmessage = () =>
                done({changed, frames, painted: performance.now() - timeStamp});
            channel.port2.postMessage(0);
        });
    }, {capture: true, once: true}));
}"""

Lap = dict[str, float]


def timed_release(lab: Lab, watched: Any, spot: list[float]) -> Lap:
    """Let go of the mouse button at a spot."""
    lab.page.mouse.move(*spot)
    watched.evaluate(STOPWATCH)
    lab.page.mouse.up()
    lap: Lap = lab.page.evaluate("window.lap")
    lab.page.wait_for_timeout(PAUSE_MS)
    return lap


def timed_click(lab: Lab, watched: Any, spot: list[float]) -> Lap:
    lab.page.mouse.move(*spot)
    lab.page.mouse.down()
    lab.page.wait_for_timeout(40)
    return timed_release(lab, watched, spot)


def long_game(lab: Lab, length: int) -> Board:
    return lab.show(
        f"import sys; sys.path.insert(0, {str(ROOT)!r})\n"
        "from benchmarks.long_game import shuttling_game\n"
        f"dw.Solitaire(shuttling_game({length}))"
    )


def card_moves(lab: Lab, length: int, *, dragged: bool, confirmed: bool) -> list[Lap]:
    """Laps until the card moves or, if `confirmed`, until Python's answer is in the sidebar."""
    board = long_game(lab, length)
    laps = []
    for depth in range(length, length + SAMPLES):
        move = dw.Move(shuttle(depth))
        watched = board.root.locator(".dw-side-heading") if confirmed else board.pile(move.target)
        if dragged:
            board.pick_up(move.source)
            laps.append(timed_release(lab, watched, board.spot(move.target)))
        else:
            board.click(move.source)
            laps.append(timed_click(lab, watched, board.spot(move.target)))
    board.expect_at(length + SAMPLES)
    return laps


def draws_and_bare_trips(lab: Lab) -> tuple[list[Lap], list[Lap]]:
    """The two alternate, so that a busy moment on the machine hits both."""
    board = lab.show(BARE_WIDGET, "w = dw.Solitaire('forty_devils', 1)\nw")
    bare = lab.page.locator("#bare")
    draws, trips = [], []
    for index in range(SAMPLES):
        if index % 60 == 0:
            lab.run(f"w.game = dw.Game(dw.deal('forty_devils', {index + 1}))")
            lab.page.wait_for_timeout(PAUSE_MS)
        box = bare.bounding_box()
        trips.append(timed_click(lab, bare, [box["x"] + 5, box["y"] + 5]))
        draws.append(timed_click(lab, board.pile("w"), board.spot("stock")))
    return draws, trips


def trace_frames(lab: Lab) -> list[float]:
    """The time from one frame to the next, while a search of 100,000 nodes is replayed."""
    board = lab.show(
        f"import sys; sys.path.insert(0, {str(ROOT)!r})\n"
        "from benchmarks.trace import NODES, best_first\n"
        "trace = dw.Trace(dw.deal('forty_devils', 1))\n"
        "best_first(trace.start, NODES, trace)\n"
        "dw.Solitaire(trace)"
    )
    board.button("Replay the search").click()
    times = lab.page.evaluate("""async () => {
        const times = [];
        while (document.querySelector("[aria-label='Pause the search']"))
            times.push(await new Promise(requestAnimationFrame));
        return times;
    }""")
    return [later - earlier for earlier, later in pairwise(times)]


def median(laps: list[Lap], key: str) -> float:
    return statistics.median(lap[key] for lap in laps)


def summary(laps: list[Lap], key: str) -> str:
    p95 = statistics.quantiles([lap[key] for lap in laps], n=20)[-1]
    return f"{key} {median(laps, key):.1f} (95th percentile {p95:.1f})"


def report(name: str, laps: list[Lap]) -> None:
    print(f"{name}: " + ", ".join(summary(laps, key) for key in ("changed", "painted", "frames")))


def main() -> None:
    static = Path(dw.__file__).parent / "static"
    print(f"bundle: {sum(file.stat().st_size for file in static.glob('widget.*')) / 1000:.1f} kB")
    print(f"Medians of {SAMPLES}; times in ms from the mouse button's release.")
    with open_lab(height=1500) as lab:
        draws, trips = draws_and_bare_trips(lab)
        report("draw", draws)
        report("bare round trip", trips)
        for key in ("changed", "painted"):
            print(f"draw / bare round trip, {key}: {median(draws, key) / median(trips, key):.2f}")
        frames = [{"frame": each} for each in trace_frames(lab)]
        print("replay of a trace:", summary(frames, "frame"))
        report("drop shown", card_moves(lab, 50, dragged=True, confirmed=False))
        for length in (50, 5000):
            for name, confirmed in (("shown", False), ("confirmed", True)):
                laps = card_moves(lab, length, dragged=False, confirmed=confirmed)
                report(f"clicked move {name}, history {length}", laps)


if __name__ == "__main__":
    main()
