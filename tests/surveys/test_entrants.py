"""A player's copies are fresh, and its stored games count only while it would play them again."""

import importlib
import os
import subprocess
import sys
from functools import partial

import pytest

import devils_widget as dw
from devils_widget.surveys.arena.entrant import Entrant

from .inline import Inline, as_in_a_notebook

NOTEBOOK = """
import dataclasses, enum, functools
W, SUITS, STEPS, RULES = {"home": 1}, {"C", "D", "H", "S"}, range(7), dw.GAMES["canfield"]
class Mood(enum.Enum):
    BOLD = 21
@functools.cache
def twice(n): return n and twice(n - 1) + 22
@dataclasses.dataclass
class Judge:
    _bias = 11
    depth: int = 12
    @staticmethod
    def a(): return 13
    @classmethod
    def b(cls): return 14
    @property
    def c(self): return 15
    @functools.cached_property
    def d(self): return 16
    @functools.lru_cache(5)
    def e(self): return 17
def f(seen, width=18, *, height=19):
    [Judge().d, Mood.BOLD, twice(2), W, SUITS, STEPS, RULES, dw.hint, seen.base in {"x", "y"}]
"""
DRAWS = "def f(seen):\n    {}\n    return 'draw' if len(seen.waste) < {} else None\n"


def version(player, peeks=False):
    return Entrant.of("mine", player, peeks, 10).version


def arena(players, numbers=(1, 2), **options):
    return dw.arena(players, "forty_devils", numbers, progress=False, **options)


def draws(run):
    assert not [game.reason for game in run.faults]
    return [len(game.moves) for games in run.games.values() for game in games.values()]


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes one of the user's own modules."""

    def write(name, text):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
        importlib.invalidate_caches()

    monkeypatch.syspath_prepend(tmp_path)
    yield write
    for name in [name for name in sys.modules if name.startswith(("mine", "kit"))]:
        del sys.modules[name]


@pytest.fixture(params=["in processes", "in a browser"])
def anywhere(request):
    if request.param == "in a browser":
        request.getfixturevalue("browser")


def test_any_edit_to_a_notebook_s_player_changes_its_version():
    edits = [(str(n), "99") for n in (*range(11, 20), 21, 22)]
    edits += [
        (": 1}", ": 5}"),
        ('"C", ', ""),
        ("(7)", "(8)"),
        ("canfield", "rainbow"),
        ('"y"', "0"),
    ]
    player = as_in_a_notebook(NOTEBOOK)
    versions = [version(as_in_a_notebook(NOTEBOOK.replace(*edit))) for edit in edits]
    versions += [version(player), version(player, peeks=True), version(partial(player, width=9))]
    assert len(set(versions)) == len(versions)


def test_an_unchanged_player_has_one_version_in_every_session():
    code = (
        "from tests.surveys.test_entrants import *\n"
        "print(version(as_in_a_notebook('# moved down' + NOTEBOOK)))"
    )
    env = os.environ | {"PYTHONHASHSEED": "7", "PYTHONPATH": os.pathsep.join(sys.path)}
    elsewhere = subprocess.check_output([sys.executable, "-c", code], env=env, text=True)
    (player := as_in_a_notebook(NOTEBOOK))(dw.deal("canfield", 1))  # which fills its caches
    assert version(player) == elsewhere.strip()


@pytest.mark.parametrize(
    "use",
    [
        "import kit.limits",
        "from kit import limits",
        "from kit.middle import N",
        "import importlib; importlib.import_module('kit.limits')",
    ],
)
def test_an_edit_to_any_module_that_a_player_imports_changes_its_version(write, use):
    write("kit/middle.py", "from .limits import N")
    write("kit/limits.py", "N = 1")
    write("mine.py", source := DRAWS.format(use, 1))
    players = importlib.import_module("mine").f, as_in_a_notebook(source)
    before = [*map(version, players)]
    write("mine_rival.py", "N = 2")
    assert [*map(version, players)] == before
    write("kit/limits.py", "N = 2")
    assert not {*map(version, players)} & {*before}


def test_cached_helpers_work_and_a_notebook_s_classes_are_fresh(anywhere):
    counts = "class Count:\n    n = 0\n" + DRAWS.format("Count.n += 1", "3 - Count.n")
    counter = as_in_a_notebook(counts)
    assert draws(arena({"cached": as_in_a_notebook(NOTEBOOK), "counts": counter})) == [0, 0, 1, 1]
    assert counter.__globals__["Count"].n == 0


def test_a_player_from_a_file_shares_nothing_with_its_other_games_or_its_rivals(write, anywhere):
    write("kit/__init__.py", "calls = []")
    write("mine.py", "import kit\n" + DRAWS.format("kit.calls.append(1)", "5 - len(kit.calls)"))
    mine = importlib.import_module("mine")
    assert draws(arena({"a": mine.f, "b": mine.f}, executor=Inline())) == [2] * 4
    assert (sys.modules["mine"], mine.kit.calls) == (mine, [])


def test_a_file_that_is_edited_during_a_run_is_played_as_it_began(write, tmp_path, anywhere):
    write("kit.py", "N = 2")
    write("mine.py", DRAWS.format("import kit; open(kit.__file__, 'w').write('N = 9')", "kit.N"))
    assert draws(arena({"mine": importlib.import_module("mine").f}, [1, 2, 3])) == [2, 2, 2]
    assert (tmp_path / "kit.py").read_text() == "N = 9"


def test_a_setting_that_its_file_does_not_hold_is_warned_of(write, browser):
    write("mine.py", "N = 2\ncalls = 0\n" + DRAWS.format("global calls; calls += 1", "N"))
    mine = importlib.import_module("mine")
    mine.N, mine.calls = 5, 7
    with pytest.warns(UserWarning, match=r"so mine\.N will not"):
        assert draws(arena({"mine": mine.f})) == [2, 2]


def test_games_that_a_player_no_longer_plays_are_never_used_again(tmp_path, path, browser):
    (weights := tmp_path / "weights").write_text("2")
    players = {"mine": as_in_a_notebook(DRAWS.format("", f"int(open({str(weights)!r}).read())"))}
    assert arena(players, range(1, 9), path=path).reused == 0
    stored = path.read_bytes()
    assert (arena(players, range(1, 9), path=path).reused, path.read_bytes()) == (8, stored)
    weights.write_text("3")
    assert "mine now plays otherwise" in repr(arena(players, range(1, 8), path=path))
    whole = arena(players, range(1, 9), path=path)
    assert (draws(whole), whole.reused) == ([3] * 8, 7)
    assert dw.Arena.load(path).games == whole.games


def test_fresh_plays_every_game_again(path, browser):
    players = {"mine": as_in_a_notebook(DRAWS.format("", 1))}
    arena(players, range(1, 9), path=path)
    again = arena(players, range(1, 9), path=path, fresh=True, executor=(asked := Inline()))
    assert (again.reused, len(asked.asked)) == (0, 8)
    assert arena(players, range(1, 9), path=path).reused == 8
