import json

import pytest

import devils_widget as dw
from devils_widget.base.steps import run
from devils_widget.solver.player import Player, as_dealt

from .inline import GAME, Inline, survey

DEALS = range(1, 5)


def test_fair_play_is_added_to_a_stored_survey_and_then_resumed(path):
    plain = survey(DEALS, path=path)
    both = survey(DEALS, path=path, fair=True, executor=(executor := Inline()))
    wins = [run(Player().play_out(*as_dealt(dw.deal(GAME, n)))).is_won for n in DEALS]
    assert (executor.asked, both.results, both.is_complete) == ([*DEALS], plain.results, True)
    assert list(both.to_frame().won_fairly) == wins
    assert "Fair play wins" in both._repr_html_()
    assert dw.Survey.load(path).fair == both.fair
    assert survey(DEALS, path=path, fair=True, executor=Inline(interrupt_after=0)).fair == both.fair
    assert survey(DEALS, path=path).fair == {}


def test_the_games_of_another_version_of_the_player_are_played_again(path):
    first = survey(DEALS, path=path, fair=True)
    player = first.fair[1].player
    path.write_text(path.read_text().replace(f'"player": {player}', f'"player": {player + 1}'))
    assert survey(DEALS, path=path, fair=True, executor=(executor := Inline())).fair == first.fair
    assert executor.asked == [*DEALS]


def test_a_survey_is_not_complete_until_fair_play_is():
    assert not survey(DEALS, fair=True, executor=Inline(interrupt_after=4)).is_complete


@pytest.mark.parametrize("fault", [{"won": "yes"}, {"moves": None}, {"player": -1}, {"number": ""}])
def test_a_damaged_line_of_fair_play_is_named(path, fault):
    survey([1], path=path)
    line = {"number": "1", "won": True, "moves": 90, "player": 1} | fault
    path.write_text(path.read_text() + json.dumps(line) + "\n")
    with pytest.raises(dw.PositionError, match="line 3"):
        dw.Survey.load(path)
