import csv
import io
import random
import sys
from pathlib import Path

import pytest

import devils_widget as dw
from devils_widget.surveys.arena import entrant
from devils_widget.surveys.arena.played import Played

from .inline import Inline
from .test_arena import RULES, arena

GREEDY = "import devils_widget as dw\nplayer = dw.players.greedy\n"


def ranked(**homes):
    games = [
        Played(name, n, "won" if home == 52 else "stuck", "", home, 0.5, (), RULES, False, "")
        for name in homes
        for n, home in enumerate(homes[name], 1)
    ]
    return dw.Arena(RULES, homes, games)


def places(**homes):
    return [(row.place, row.name) for row in ranked(**homes).ranking]


def test_players_that_are_not_told_apart_share_a_place():
    found = places(poor=[1] * 20, good=[9] * 20, lucky=[52] + [9] * 19, idle=[])
    assert found == [(1, "lucky"), (1, "good"), (3, "poor"), (4, "idle")]


def test_wins_come_before_cards_home_but_a_lucky_win_does_not():
    assert places(steady=[40] * 60, bold=[52] * 12 + [0] * 48) == [(1, "bold"), (2, "steady")]
    assert places(steady=[40] * 60, bold=[52] + [0] * 59) == [(1, "steady"), (2, "bold")]


def test_a_lead_that_two_players_could_claim_is_too_small_among_many():
    assert places(a=[2] * 7, b=[1] * 7) == [(1, "a"), (2, "b")]
    assert {place for place, _ in places(a=[2] * 7, **{n: [1] * 7 for n in "bcdefg"})} == {1}


def test_classes_of_equal_players_are_seldom_split():
    luck = random.Random(1)

    def is_split():
        homes = {f"p{n}": [luck.randrange(53) for _ in range(30)] for n in range(8)}
        return places(**homes)[-1][0] > 1

    assert sum(is_split() for _ in range(100)) <= 5


def test_players_that_beat_each_other_in_a_ring_share_a_place():
    ring = places(a=[1, 2, 3] * 40, b=[2, 3, 1] * 40, c=[3, 1, 2] * 40, d=[0] * 120)
    assert [place for place, _ in ring] == [1, 1, 1, 4]


def test_the_result_shows_its_ranking_and_keeps_the_tests_a_call_away(tmp_path):
    result = ranked(**{"=1+1": [3] * 9, "Zoë": [52] * 9, "c": [3] * 9})
    assert "against" not in repr(result) + result._repr_html_()
    assert repr(result).splitlines()[3].startswith("2=     =1+1")
    assert result.comparisons()[0] == result.compare("Zoë", "=1+1")
    assert result.comparisons()._repr_html_().count("against") == 3
    text = result.to_csv(path := tmp_path / "ranking.csv")
    first, second, _ = csv.DictReader(io.StringIO(text))
    assert [*first.values()] == ["1", "Zoë", "9", "9", "52.0", "0.5", "0", "False", ""]
    assert second["name"] == "'=1+1"
    assert path.read_text("utf-8-sig").splitlines() == text.splitlines()


def handed_in(folder, files):
    for name, text in files.items():
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


@pytest.mark.slow
def test_each_file_is_entered_and_one_that_cannot_be_loaded_says_why(tmp_path, monkeypatch):
    monkeypatch.setattr(entrant, "_SECONDS_TO_LOAD_A_FILE", 1)
    sound = {
        "Ada Lovelace v1.2.py": GREEDY,
        "random.py": "import random\nrandom.random()\n" + GREEDY,
        "notepad.PY": GREEDY.replace("\n", "\r\n").encode("utf-16"),
        "western.py": f"# Zoë's, très naïve\n{GREEDY}".encode("cp1252"),
        "borrower.py": "def player(seen):\n from common import best\n return best(seen)",
        "script.py": GREEDY + "if __name__ == '__main__': 1 / 0",
    }
    broken = {
        "common.py": (GREEDY.replace("player =", "best ="), "no function called player"),
        "typo.py": ("x = 1\ndef player(:", "SyntaxError in typo.py, line 2"),
        "needs.py": ("import absent_library", "No module named 'absent_library'"),
        "exits.py": ("raise SystemExit", "SystemExit in <module>, line 1"),
        "dies.py": ("import os; os._exit(3)", "status 3"),
        "spins.py": ("while True: pass", "stopped in <module>, line 1"),
        "asks.py": ("input()", "EOFError"),
    }
    ignored = {"._random.py": b"\0\5", "notes.txt": "", "__init__.py": ""}
    folder = handed_in(tmp_path, sound | ignored | {n: text for n, (text, _) in broken.items()})
    result = arena(folder, [1, 2], seconds=1, executor=(asked := Inline()))
    rows = {row.name: row for row in result.ranking}
    assert set(rows) == {Path(name).stem for name in sound | broken}
    for row in (rows[Path(name).stem] for name in sound):
        assert (row.place, row.deals, row.faults, row.problem) == (1, 2, 0, "")
    for name, (_, words) in broken.items():
        row = rows[Path(name).stem]
        assert (row.place, row.deals, words in row.problem) == (7, 0, True), row
        assert row.problem in repr(result)
    assert (result.is_complete, len(asked.asked)) == (True, 2 * len(sound) + len(broken))
    assert "common" not in sys.modules


@pytest.mark.slow
def test_a_mended_file_plays_and_the_others_games_are_reused(tmp_path, path):
    folder = handed_in(tmp_path, {"ada.py": GREEDY, "bob.py": "1 / 0"})
    first = arena(str(folder), [1, 2], path=path, executor=Inline())
    assert [row.problem for row in dw.Arena.load(path).ranking] == ["", first.faults[0].reason]
    handed_in(folder, {"bob.py": GREEDY})
    second = arena(folder, [1, 2], path=path, executor=Inline())
    assert (second.reused, [row.deals for row in second.ranking]) == (2, [2, 2])


@pytest.mark.parametrize(("name", "words"), [("", r"holds no \.py"), ("gone", "no folder")])
def test_a_folder_with_no_player_is_refused(tmp_path, name, words):
    with pytest.raises(dw.InputError, match=words):
        arena(tmp_path / name)
