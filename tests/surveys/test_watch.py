import asyncio
import linecache
import random
import sys

import psutil
import pytest

import devils_widget as dw
from devils_widget.base import steps

from ..client import STOCK, Client, move, settle
from .inline import Inline, as_in_a_notebook
from .test_arena import RULES, arena

WEIGHING = """
import random
import devils_widget as dw
calls = []
def player(seen):
    calls.append(seen)
    print("call", len(calls))
    if len(calls) == 8:
        return None
    scores = {move: random.randrange(99) for move in seen.legal_moves()}
    return dw.Choice(max(scores, key=scores.get), scores, "by luck")
"""


@pytest.fixture
def watch():
    boards = []

    def opened(*arguments, **options):
        boards.append(board := dw.watch(*arguments, **options))
        settle()
        return board

    yield opened
    for board in boards:
        board.close()


@pytest.fixture
def weighing(tmp_path):
    (file := tmp_path / "ada.py").write_text(WEIGHING)
    return file


def step(board, count=1):
    for _ in range(count):
        board.game.redo()
        settle()


def test_scores_show_before_the_move_and_stay_with_its_note_and_what_it_printed(watch, weighing):
    board = watch(weighing, RULES, 1)
    weighed, coming = board.view["watch"]["weighed"], board.game.tip
    assert (board.game.moves, coming.depth, board.view["watch"]["goesOn"]) == ([], 1, True)
    assert [each["isChosen"] for each in weighed] == [True] + [False] * (len(weighed) - 1)
    assert coming.note.startswith(f"by luck\nScores: {coming.move} {weighed[0]['score']:g}, ")
    step(board, 2)
    assert [node.note.splitlines()[-1] for node in board.game.line[1:]] == [
        f"call {n}" for n in (1, 2, 3)
    ]
    board.game.goto(0)
    settle()
    assert board.view["watch"]["weighed"] == weighed
    assert dw.Game.from_dict(board.game.to_dict()).line[1].note == coming.note


def test_going_to_the_last_move_plays_the_game_out(watch, weighing):
    board = watch(weighing, RULES, 1)
    assert board.view["watch"]["words"].startswith("ada is ready.")
    Client(board).send({"do": "last"})
    while board.table.guest.is_busy:
        settle()
    assert (len(board.game.moves), board.view["watch"]["words"]) == (7, "ada gave up.")
    board.game.undo()
    assert (board.view["tally"]["played"], len(board.game.moves)) == (0, 6)


def test_a_file_s_logging_shows_at_the_table_and_does_not_flood_the_arena(watch, tmp_path, capfd):
    (file := tmp_path / "bo.py").write_text(
        "import logging, sys\n"
        "sys.stdout.reconfigure(encoding='utf-8')\n"
        "(log := logging.Logger('bo')).addHandler(logging.StreamHandler())\n"
        "def player(seen):\n"
        "    log.warning('é' * 1500)\n"
        "    return 'draw' if len(seen.waste) < 3 else None"
    )
    step(board := watch(file, RULES, 1))
    assert [node.note for node in board.game.line[1:]] == ["é" * 1500] * 2
    assert arena({"bo": file}, [1], executor=Inline()).games["bo"][1].ending == "gave up"
    assert "é" not in "".join(capfd.readouterr())


@pytest.mark.slow
def test_a_fresh_copy_goes_on_from_the_user_s_move_and_on_a_new_deal(watch, weighing):
    board = watch(weighing, RULES, 1)
    step(board, 2)
    board.game.goto(0)
    other = next(m for m in board.position.legal_moves()[:-1] if m not in board.game.branches)
    client = Client(board)
    assert client.send(move(other)) is None
    settle()
    assert (board.game.tip.moves[:-1], board.game.tip.note[-6:]) == ([other], "call 1")
    client.send({"do": "deal", "number": "2"})
    settle()
    assert (board.game.start.number, board.game.tip.depth) == (2, 1)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("1 / 0", "error. ZeroDivisionError in f, line 4"),
        ("return 't1-t1'", "illegal move. t1-t1"),
        ("time.sleep(1000)", "stall. It was stopped in f, line 4"),
    ],
)
@pytest.mark.slow
def test_a_fault_stops_there_with_its_line_of_code_and_the_table_plays_on(
    watch, monkeypatch, code, words
):
    source = f"def f(seen):\n if len(seen.waste) == 1:\n  print('hm')\n  {code}\n return 'draw'"
    cell = (0, None, source.splitlines(keepends=True), "célula")
    monkeypatch.setitem(linecache.cache, "célula", cell)  # as IPython keeps a cell
    board = watch(as_in_a_notebook(compile(source, "célula", "exec")), RULES, 1, seconds=0.5)
    step(board)
    shown = board.view["watch"]
    assert shown["words"].startswith(f"f lost by {words}")
    assert shown["words"].endswith(f"\nLine 4: {code}")
    assert (shown["goesOn"], board.game.tip.remark) == (False, "hm\n" + shown["words"])
    Client(board).send(STOCK)
    settle()
    assert board.game.tip.moves == ["draw"] * 3


@pytest.mark.slow
def test_only_a_player_that_may_peek_sees_the_stock(watch):
    player = as_in_a_notebook("def f(view): print(view.stock[-1]); return 'draw'")
    notes = [watch(player, RULES, 1, peek=peek).game.tip.note for peek in (False, True)]
    assert notes == ["None", str(dw.deal(RULES, 1).stock[-1])]


@pytest.mark.slow
def test_a_watched_game_is_the_arena_s_and_an_opened_one_gets_its_notes(watch, weighing):
    result = arena({"ada": weighing}, [1], executor=Inline())
    played, watched, opened = (
        result.games["ada"][1],
        watch(weighing, RULES, 1),
        result.open("ada", 1),
    )
    step(watched, 5)
    opened.game.goto(5)
    settle()
    assert watched.game.moves == [*played.moves[:5]]
    assert [n.note for n in opened.game.line[:6]] == [n.note for n in watched.game.line[:6]]
    opened.game.goto(len(played.moves))
    settle()
    assert (len(opened.game.nodes), opened.view["watch"]["goesOn"]) == (
        len(played.moves) + 1,
        False,
    )
    assert opened.game.tip.remark == "call 8\nada gave up."
    opened.close()


@pytest.mark.slow
def test_an_opened_game_stays_as_it_was_if_its_player_now_differs(tmp_path):
    (mood := tmp_path / "mood").write_text("draw")
    player = as_in_a_notebook(f"def f(seen): return not seen.waste and open({str(mood)!r}).read()")
    result = arena({"moody": player}, [1], executor=Inline())
    mood.write_text(dw.deal(RULES, 1).legal_moves()[0])
    board = result.open("moody", 1)
    settle()
    assert (board.game.root.children, "otherwise" in board.game.root.remark) == (
        (board.game.line[1],),
        True,
    )
    board.close()


@pytest.mark.slow
def test_old_tables_give_up_their_processes_and_can_still_play(watch, monkeypatch):
    monkeypatch.setattr("devils_widget.surveys.arena.watch._MOST_SEATS", 1)
    before = set(psutil.Process().children())
    first, *_ = boards = [watch(dw.players.random, RULES, 1) for _ in range(2)]
    assert len(set(psutil.Process().children()) - before) == 1
    step(first)
    assert first.game.tip.depth == 2
    for board in boards:
        board.close()
    assert set(psutil.Process().children()) <= before


def test_a_browser_s_player_keeps_its_state_apart_from_the_notebook_s(
    weighing, browser, monkeypatch
):
    monkeypatch.setattr(steps, "HAS_THREADS", False)

    async def two_answers():
        board = dw.watch(weighing, RULES, 1)
        for _ in range(2):
            while board.table.guest.is_busy:
                await asyncio.sleep(0)
            board.game.redo()
        board.close()
        return board.game.comment

    luck = random.getstate()
    assert asyncio.run(two_answers()).endswith("call 2")
    assert (random.getstate(), "_submission" in sys.modules) == (luck, False)


@pytest.mark.parametrize(
    ("bad", "words"),
    [
        (lambda: dw.watch("draw"), "must be a function"),
        (lambda: dw.watch(dw.hint, peek="no"), "True or False"),
        (lambda: dw.Choice("draw", [1]), "map moves to numbers"),
        (lambda: dw.Choice("draw", {"draw": "high"}), "must be a number"),
        (lambda: dw.Choice("draw", {"up": 1}), "not a move"),
    ],
)
def test_a_senseless_argument_is_refused(bad, words):
    with pytest.raises(dw.InputError, match=words):
        bad()
