"""Surveys and arenas on the one thread that Pyodide has."""

import random
import sys

import pytest

import devils_widget as dw

from .inline import as_in_a_notebook, survey

PLAYERS = {"random": dw.players.random, "greedy": dw.players.greedy}


def test_a_survey_gives_the_same_results_and_stores_them(plain, browser, path):
    assert survey(executor=None, path=path).results == plain.results == dw.Survey.load(path).results


def test_an_arena_plays_the_same_games_and_leaves_the_session_as_it_was(request, path):
    in_processes = dw.arena(PLAYERS, "canfield", [1, 2])
    request.getfixturevalue("browser")
    before = random.getstate(), sys.gettrace(), [*sys.meta_path]
    assert dw.arena(PLAYERS, "canfield", [1, 2], path=path).games == in_processes.games
    assert (random.getstate(), sys.gettrace(), sys.meta_path) == before


@pytest.mark.parametrize(
    ("code", "ending", "words"),
    [
        ("while True: seen.legal_moves()", "stall", "stopped in f, line 2"),
        ("while True:\n  try: 1 / 0\n  except Exception: pass", "stall", "for 0.05 s"),
        ("try:\n  while True: seen.key\n except BaseException: return 'draw'", "stall", "0.05 s"),
        ("while True:\n  try:\n   while True: seen.key\n  except: pass", "stall", "in f"),
        ("while True: any(n for n in range(9))", "stall", "for 0.05 s"),
        ("time.sleep(0.06)", "stall", "for 0.05 s"),
        ("raise SystemExit", "error", "SystemExit in f, line 2"),
    ],
)
def test_a_fault_loses_only_that_game(browser, code, ending, words):
    player = as_in_a_notebook(f"def f(seen):\n {code}")
    run = dw.arena({"mine": player}, "canfield", [1, 2], seconds=0.05)
    assert [(game.ending, words in game.reason) for game in run.faults] == [(ending, True)] * 2


def test_an_interrupt_returns_what_is_done(browser):
    interrupted = as_in_a_notebook("def f(seen): raise KeyboardInterrupt")
    run = dw.arena(PLAYERS | {"mine": interrupted}, "canfield", [1, 2])
    assert ([len(games) for games in run.games.values()], run.is_complete) == ([1, 1, 0], False)
