import pytest

import devils_widget as dw

from ..client import Client, settle
from ..positions import typed
from ..solver.endgames import SMALL_GAMES


@pytest.fixture
def game():
    game = dw.Game(typed(SMALL_GAMES["limited"], "t1: JH KH | w: QH TH | f: rest"))
    game.add_line("w-f w-t2")
    return game


def test_a_drill_passes_a_good_move_and_no_other(game):
    (drill,) = dw.drills([game, dw.Game(game.start)])
    assert isinstance(drill, dw.Exercise)
    assert (drill.position, drill.mistake.move) == (game.line[1].position, "w-t2")
    assert "K♥" not in drill.prompt
    tries = drill.answer, "t1-t2", "w-t2", "w-t1", "", "t1-f"
    assert [bool(drill.check(moves)) for moves in tries] == [True, True, *[False] * 4]


def test_a_drill_judges_on_the_board_and_then_says_why(game):
    (drill,) = dw.drills(game)
    drill.game.play("w-t1")
    settle()
    assert (drill.view["lesson"]["tone"], drill.check().passed) == ("bad", False)
    Client(drill).send({"do": "undo"})
    drill.game.play("t1-t2")
    settle()
    assert drill.mistake.why in drill.view["lesson"]["feedback"]
    assert drill.check()


def test_a_record_gives_drills_and_keeps_the_accuracy(game):
    record = dw.Solitaire(game).record
    assert len(dw.drills(record)) == 1
    assert record[-1].accuracy == dw.review(game).accuracy


@pytest.mark.parametrize("games", ["forty_devils", None, [dw.deal("klondike", 1)]])
def test_what_is_not_a_game_is_refused(games):
    with pytest.raises(dw.InputError, match="record or Games"):
        dw.drills(games)
