"""Python's protocol against the browser's: ``tsc`` checks samples that Python wrote."""

import base64
import json
import shutil
import subprocess
import typing
from pathlib import Path
from unittest.mock import Mock

import pytest

import devils_widget as dw
from devils_widget.history.shown import deal, rows
from devils_widget.history.trace import Stage
from devils_widget.table import protocol

from ..client import Client, settle
from ..positions import BLOCKED, forty
from .test_help import TRAP, lose

JS = Path(__file__).parents[2] / "js"
ON = {"game": 0, "node": 0, "via": []}
SAVED = base64.b64encode(json.dumps(dw.Game(TRAP).to_dict()).encode()).decode()
BARE = "poll history stock first undo redo last solve hint peek review cancel new answer dismiss"
MORE = "hindsight easy medium hard daily"
COMMANDS = {
    **{
        name: {}
        for name in [*BARE.split(), "finish", "winnable", "offer", "undelete", *MORE.split()]
    },
    "move": {"move": "w-f", "on": ON},
    "send": {"source": "w", "size": 1, "on": ON},
    "goto": {"game": 0, "node": 0},
    "main": {"game": 0, "node": 0},
    "delete": {"game": 0, "node": 1},
    "note": {"game": 0, "node": 0, "text": "a"},
    "name": {"game": 0, "node": 0, "text": "a"},
    "coach": {"step": "learn", "node": None},
    "look": {"place": 0},
    "paste": {"text": "draw"},
    "option": {"name": "autoplay", "on": True},
    "fetch": {"kind": "record"},
    "open": {"name": "game.json", "data": SAVED},
    "choose": {"name": "canfield"},
    "vary": {"name": "draw", "on": True},
    "deal": {"number": "7"},
    "resume": {"game": 0},
    "retry": {"game": 0},
}


def exercise():
    return dw.Exercise(forty("t1: AS 8H | t2: 9H"), "home AS")


def traced():
    trace = dw.Trace(start := forty("w: AS"))
    trace.add(start, "w-f", score=1)
    trace.stages.append(Stage("hunt", 1, 0, 1, 0, [start]))
    return dw.Solitaire(trace)


def watched():
    weighed = protocol.Weighed(move=("stock", 1, "w"), score=1.5, isChosen=True)
    view = protocol.WatchView(words="", goesOn=True, weighed=[weighed])
    widget = dw.Solitaire(TRAP)
    widget.table.guest = Mock(is_busy=False, view=lambda game: view)
    return widget


def traits_after(widget, *commands):
    """The traits as they were sent with each view."""
    states, names = [], ["view", "rulebook", "light_view", "solver_progress", "trace_view"]
    widget.observe(lambda change: states.append(widget.get_state(names)), "view")
    Client(widget).send({"do": "history"}, *commands)
    settle()
    return states


def samples():
    lost = dw.Solitaire(TRAP, light=True)
    lose(lost)
    states = traits_after(
        lost, {"do": "hindsight"}, {"do": "option", "name": "analysis", "on": True}
    )
    Client(lost, "b").send({"do": "answer"}, {"do": "hint"})
    settle()

    game = dw.Game(dw.deal("demons_and_thieves", 1))
    game.add_line([("draw", "note", 1), *["draw"] * 45, "t1-t1"], name="A", partial=True)
    game.remark_on(game.tip, "remark")
    widget = dw.Solitaire(game)
    later = traits_after(widget, {"do": "stock"}, {"do": "fetch", "kind": "record"})
    game.comment = "edited"
    game.play_action(map(dw.Move, ["draw", "draw"]))
    game.goto(0)
    game.play(game.position.legal_moves()[0])
    game.make_main()
    game.delete(game.root.children[1])
    settle()
    others = [dw.Solitaire(dw.solve(forty(BLOCKED))), exercise(), traced(), watched()]
    firsts = [state for other in others for state in traits_after(other, {"do": "first"})]
    return states + later + firsts


def keys_in(value):
    if isinstance(value, dict):
        return {*value, *keys_in([*value.values()])}
    return (
        {key for each in value for key in keys_in(each)} if type(value) in (list, tuple) else set()
    )


def type_errors(folder, states, commands):
    types = json.dumps((JS / "src" / "model" / "protocol").as_posix())
    actions = {name: {"do": name} | rest for name, rest in commands.items()}
    (folder / "sample.ts").write_text(
        f"import type {{ Action, Traits }} from {types};\n"
        f"export const states: Traits[] = {json.dumps(states)};\n"
        f"export const actions: Record<Action['do'], Action> = {json.dumps(actions)};\n"
    )
    config = {"extends": str(JS / "tsconfig.json"), "include": ["sample.ts"]}
    config["compilerOptions"] = {"types": [], "lib": ["ES2023"]}
    (folder / "tsconfig.json").write_text(json.dumps(config))
    command = [shutil.which("node"), JS / "node_modules/typescript/bin/tsc", "-p", folder]
    result = subprocess.run(command, capture_output=True, text=True)
    return result.stdout + result.stderr if result.returncode else ""


@pytest.mark.slow
def test_tsc_accepts_all_that_python_sends_and_would_notice_a_change(tmp_path):
    states = samples()
    shapes = filter(typing.is_typeddict, (vars(protocol) | vars(deal) | vars(rows)).values())
    assert {key for shape in shapes for key in shape.__annotations__} - keys_in(states) == set()
    assert type_errors(tmp_path, states, COMMANDS) == ""

    states[0]["view"]["board"]["jokers"] = 2
    errors = type_errors(tmp_path, states[:1], {name: {} for name in BARE.split()})
    assert "jokers" in errors
    assert errors.count("error TS") > 1


@pytest.mark.parametrize("name", COMMANDS)
def test_python_understands_each_command_that_the_browser_has(name):
    widget = exercise() if name == "offer" else traced()
    if name == "coach":
        lose(widget := dw.Solitaire(TRAP))
        traits_after(widget, {"do": "review"})
    else:
        widget.game.goto(0)
        widget.game.add_line("draw")
    assert Client(widget, "b").send({"do": name} | COMMANDS[name]) is None
    widget.close()
