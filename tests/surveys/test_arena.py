import json
import os
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

import psutil
import pytest

import devils_widget as dw

from .inline import Inline, as_in_a_notebook

RULES = dw.Rules(name="Easy", decks=1, tableau=(dw.PileRule(cards=2),) * 12)
DEALS = range(1, 9)
PLAYERS = {"random": dw.players.random, "greedy": dw.players.greedy}


def arena(players=PLAYERS, numbers=DEALS, **options):
    return dw.arena(players, RULES, numbers, progress=False, **options)


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    return tmp_path_factory.mktemp("arena") / "games.jsonl"


@pytest.fixture(scope="module")
def result(stored):
    return arena(path=stored)


def test_wins_are_those_that_the_engine_replays(result):
    replayed = {n: sum(g.position.is_won for g in result.games[n].values()) for n in PLAYERS}
    assert result.wins == replayed == result.to_frame().groupby("player").won.sum().to_dict()
    assert result.wins["greedy"] > result.wins["random"]


def test_players_are_compared_deal_by_deal(result):
    game = result.games["greedy"][1]
    homes = {"a": [52, 52, 9, 9, 9, 9, 9, 5], "b": [52, 8, 8, 8, 8, 8, 8]}
    games = [
        replace(game, player=name, number=n, home=home, ending="won" if home == 52 else "stuck")
        for name in homes
        for n, home in enumerate(homes[name], 1)
    ]
    found = dw.Arena(RULES, homes, games).compare("a", "b")
    assert (found.wins.ahead, found.wins.behind, found.wins.is_more_than_chance) == (1, 0, False)
    assert (found.home.ahead, found.home.behind, found.home.is_more_than_chance) == (6, 0, True)


@pytest.mark.slow
def test_a_fault_loses_that_deal_and_the_run_goes_on(result):
    faults = {
        "spins": "while True:\n   try: any(iter(int, 1))\n   except BaseException: pass",
        "sleeps": "time.sleep(1000)",
        "dies": "os._exit(3)",
        "raises": "print('end [\"won\"]'); 1 / 0",
        "cheats": "return 'w-w'",
    }
    players = {
        name: as_in_a_notebook(f"def f(seen):\n if seen.waste:\n  {code}\n return 'draw'")
        for name, code in faults.items()
    }
    run = arena(players | {"greedy": dw.players.greedy}, [1], seconds=1)
    endings = ["stall", "stall", "error", "error", "illegal move"]
    assert [game.ending for game in run.faults] == endings
    assert {game.position for game in run.faults} == {dw.deal(RULES, 1).play("draw")}
    assert run.games["greedy"][1].moves == result.games["greedy"][1].moves
    assert "stopped in f, line 3" in run.games["sleeps"][1].reason
    assert "ZeroDivisionError in f, line 3: division by zero" in repr(run)
    board = run.open("cheats", 1)
    assert (board.game.moves, "already there" in board.game.comment) == (["draw"], True)


@pytest.mark.slow
def test_hints_and_solutions_are_answers_and_only_those_named_peek():
    solver = as_in_a_notebook("def f(view): return dw.solve(view, nodes=10**5, progress=False)")
    players = {"hints": dw.hint, "peeks": solver, "may not": solver}
    run = arena(players, [1], peek=["peeks"], executor=Inline())
    assert [game.player for game in run.faults] == ["may not"]
    assert run.wins["peeks"] == 1
    assert run.games["hints"][1].home > 0
    assert "peeks (peeks)" in repr(run)


@pytest.mark.slow
def test_an_interrupt_returns_what_is_done_and_a_second_run_does_the_rest(result, path):
    first, rest = Inline(interrupt_after=2), Inline()
    part = arena(path=path, executor=first)
    assert "stopped early" in part._repr_html_()
    assert len(part.to_frame()) == len(first.asked)
    whole = arena(path=path, executor=rest)
    assert whole.games == result.games == dw.Arena.load(path).games
    assert whole.reused == len(first.asked)


def test_an_interrupt_stops_a_player_that_is_still_thinking(tmp_path):
    mark = tmp_path / "pid"
    source = f"def f(seen): open({str(mark)!r}, 'w').write(str(os.getpid())); time.sleep(1000)"

    class Interrupted(ThreadPoolExecutor):
        def submit(self, function, rules, tasks, *rest):
            while [number for _, number in tasks] != [1]:
                if mark.exists() and mark.read_text():
                    raise KeyboardInterrupt
                time.sleep(0.01)
            return super().submit(function, rules, tasks, *rest)

    with Interrupted(1) as threads:
        run = arena({"slow": as_in_a_notebook(source)}, seconds=1000, executor=threads)
    assert (run.is_complete, run.faults) == (False, [])
    with pytest.raises(ProcessLookupError):
        os.kill(int(mark.read_text()), 0)


def test_a_changed_player_plays_again_and_the_others_do_not(result, stored, path):
    path.write_bytes(stored.read_bytes())
    changed = arena(
        PLAYERS | {"random": as_in_a_notebook("def f(s): pass")},
        path=path,
        executor=(asked := Inline()),
    )
    assert Counter(each.name for each, _ in asked.asked) == {"random": len(DEALS), "greedy": 3}
    assert "8 stored games reused.\nrandom has changed" in repr(changed)
    assert dw.Arena.load(path).games == changed.games != result.games
    assert arena(path=path).reused == 2 * len(DEALS)
    assert dw.Arena.load(path).games == result.games


def test_an_arena_of_the_first_release_opens_and_is_added_to(path):
    released = (Path(__file__).parents[1] / "released" / "arena-1.jsonl").read_text()
    path.write_text(released)
    old = dw.Arena.load(path)
    assert [(game.player, len(game.moves)) for game in old.faults] == [("quits", 4)] * 2
    new = dw.arena({"greedy": dw.players.greedy}, "forty_devils", [1], path=path, progress=False)
    assert new.games["greedy"][1].home == old.games["greedy"][1].home
    assert path.read_text().startswith(released)


def test_microsoft_s_numbers_mix_with_plain_ones(path):
    run = arena({"greedy": dw.players.greedy}, ["ms186216", 7], path=path)
    assert list(run.games["greedy"]) == [7, "ms186216"] == list(run.to_frame().number)
    assert dw.Arena.load(path).games == run.games
    assert run.open("greedy", "MS186216").game.start == dw.deal(RULES, "ms186216")


def test_a_fault_is_told_and_repeated_without_the_hidden_cards():
    player = as_in_a_notebook("def f(seen): return seen.stock[-1].rank if seen.waste else 'draw'")
    run = arena({"mine": player}, [987654])
    assert "In faults[0], after 1 move: AttributeError" in repr(run)
    assert "987" not in repr(run) + run._repr_html_()
    with pytest.raises(AttributeError):
        player(run.faults[0].seen)


@pytest.mark.parametrize("then", ["time.sleep(1000)", "os._exit(1)", "return None"])
def test_a_player_s_child_processes_end_with_it(tmp_path, then):
    mark = tmp_path / "pid"
    source = (
        "def f(seen):\n import subprocess\n child = subprocess.Popen(['sleep', '100'])\n"
        f" open({str(mark)!r}, 'w').write(str(child.pid))\n {then}"
    )
    arena({"mine": as_in_a_notebook(source)}, [1], seconds=1)
    with suppress(psutil.NoSuchProcess):
        child = psutil.Process(int(mark.read_text()))
        for _ in range(1000):  # a signal takes a moment to arrive
            if child.status() == psutil.STATUS_ZOMBIE:
                return
            time.sleep(0.01)
        child.kill()
        pytest.fail("The child outlived the arena.")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"ending": "won", "moves": "draw"}, "line 2: The ending is 'won', but 0 cards"),
        ({"moves": "w-f"}, "line 2: The moves do not fit deal"),
        ({"ending": "drawn"}, "line 2: 'drawn' is not an ending"),
        ({"seconds": "1"}, "line 2: 'seconds' cannot be"),
        ({"player": None}, "line 2: The game has no 'player'"),
    ],
)
def test_a_damaged_file_is_refused_and_left_alone(result, stored, path, change, words):
    head, line, *_ = stored.read_text().splitlines()
    path.write_text(text := f"{head}\n{json.dumps(json.loads(line) | change)}\n")
    with pytest.raises(dw.PositionError, match=words):
        arena(path=path)
    assert path.read_text() == text


def test_another_kind_of_file_is_named(result, stored):
    with pytest.raises(dw.PositionError, match=r"dw\.Arena\.load"):
        dw.Survey.load(stored)
    with pytest.raises(dw.PositionError, match="This arena is of Easy"):
        dw.arena(PLAYERS, "canfield", DEALS, path=stored)


def test_two_games_open_as_one_tree_where_they_part(result):
    first, second = (result.games[name][1].moves for name in PLAYERS)
    game = result.open(list(PLAYERS), 1).game
    shared = len(game.moves)
    assert first[:shared] == second[:shared] == tuple(game.moves)
    assert [(node.line_name, node.move) for node in game.node.children] == [
        ("random", first[shared]),
        ("greedy", second[shared]),
    ]
    assert game.tip.position == result.games["random"][1].position


def test_a_name_stays_text(result):
    name = "<script>$x$"
    named = dw.Arena(RULES, [name, "idle"], [replace(result.games["greedy"][1], player=name)])
    assert "<script" not in named._repr_html_()
    assert name in "".join(ElementTree.fromstring(named.plot().svg).itertext())


@pytest.mark.parametrize(
    ("bad", "words"),
    [
        ({"players": dw.players.greedy}, "must map names to functions"),
        ({"players": {"mine": "draw"}}, "without calling it"),
        ({"players": {"mine": partial(print, threading.Lock())}}, "cannot be copied"),
        ({"peek": ["gredy"]}, "greedy"),
        ({"peek": "no"}, "True, False or a list of names"),
        ({"peek": {"greedy": False}}, "True, False or a list of names"),
        ({"fresh": "no"}, "True or False"),
        ({"seconds": 0}, "above 0"),
        ({"numbers": 5}, "must list deals"),
    ],
)
def test_a_senseless_arena_is_refused(bad, words):
    with pytest.raises(dw.InputError, match=words):
        arena(**bad)
