import re
from xml.etree import ElementTree

import pytest

import devils_widget as dw
from devils_widget.engine.single_rules import allows_all
from devils_widget.engine.transplant import same_cards
from devils_widget.lessons.effects.evidence import Evidence, Findings
from devils_widget.lessons.effects.plan import Plan

from ..surveys.inline import Inline

A = dw.GAMES["storehouse"].replace(redeals=0)
B = A.replace(redeals=2, reserve=5, name="<b>Mine")
DEALS = range(1, 7)


def effects(a=A, b=B, numbers=DEALS, **options):
    return dw.effects(a, b, numbers, **{"nodes": 2000, "executor": Inline()} | options)


@pytest.fixture(scope="module")
def found():
    return effects()


@pytest.fixture(scope="module")
def stored():
    return dw.effects("forty_devils", "demons_and_thieves")


def test_each_rule_is_put_into_one_game_and_taken_out_of_the_other(found):
    assert {row.topic for row in found.rows} == {"Redeals", "Reserve"}
    row = found["redeals"]
    assert (row.added.without, row.added.having) == (A, A.replace(redeals=2))
    assert (row.removed.without, row.removed.having) == (B.replace(redeals=0), B)
    assert (row.added.same_cards, found["Reserve"].added.same_cards) == (True, False)
    assert "paired only by number" in repr(found["Reserve"])


def test_the_changes_are_those_of_surveys_of_the_same_deals(found):
    for row in found.rows:
        for effect in row.sides:
            games = [effect.without, effect.having]
            old, new = dw.survey(games, DEALS, nodes=2000, fair=True, executor=Inline())
            gain = sum(new.won_fairly(n) - old.won_fairly(n) for n in DEALS)
            assert effect.fair.value == gain / len(DEALS)
            gain = new.counts["winnable"] - old.counts["winnable"]
            assert effect.unknown or effect.winnable.value == gain / len(DEALS)


def test_a_rule_that_only_allows_more_never_shows_a_loss_however_small_the_budget():
    (row,) = effects("forty_devils", "josephine", range(1, 4), nodes=10).rows
    assert 0 == row.added.winnable.low <= row.added.winnable.value < row.added.winnable.high


def test_the_solver_is_spared_a_deal_that_narrower_rules_have_won(tmp_path):
    narrow = A.replace(redeals=1)
    effects(A.replace(redeals=2), narrow, path=tmp_path)
    surveys = {each.rules: each for each in map(dw.Survey.load, tmp_path.glob("*.jsonl"))}
    won = {*surveys.pop(narrow).numbers("won")}
    assert won
    assert {*surveys.popitem()[1].results} == {*DEALS} - won


def test_an_interrupt_keeps_whole_deals_and_a_second_run_resumes(found, tmp_path):
    first = effects(path=tmp_path, executor=Inline(interrupt_after=36))
    assert (first.is_complete, first.numbers) == (False, [1, 2, 3, 4])
    assert "4 deals so far" in first.plot().svg
    assert effects(path=tmp_path).rows == found.rows
    effects(path=tmp_path, executor=(idle := Inline()))
    assert idle.asked == []
    assert effects(executor=Inline(interrupt_after=0)).plot().svg


def test_a_row_opens_at_the_first_move_that_the_losing_rules_refuse(stored):
    pair = stored.open("Redeals")
    left, right = pair.left.game, pair.right.game
    assert pair.linked
    assert left.moves == right.moves
    assert same_cards(left.position, right.position)
    assert f"at move {len(left.moves) + 1}:" in pair.summary
    assert left.position.why_not("redeal")
    assert dw.solve(left.start, nodes=10**6).verdict == "unwinnable"
    right.goto(len(right.line) - 1)
    assert right.position.is_won


def test_a_rule_that_makes_no_game_alone_says_so():
    crowded = A.replace(decks=2, cards=10)
    row = effects(A, crowded, [1], nodes=1)["Tableau"]
    assert (row.added, bool(row.removed)) == (None, True)
    assert "makes no game alone" in row._repr_html_()


def test_the_chart_and_the_frame_have_the_rows_in_order_of_size(found):
    topics, sizes = [row.topic for row in found.rows], [row.size for row in found.rows]
    words = "|".join(ElementTree.fromstring(found.plot().svg).itertext())
    assert (re.findall("Redeals|Reserve", words), sizes) == (topics, sorted(sizes, reverse=True))
    assert "taken out of <b>Mine" in words
    frame = found.to_frame()
    assert list(frame.topic) == topics
    assert list(frame.removed_fair_low) == [row.removed.fair.low for row in found.rows]


def test_our_two_games_come_surveyed_either_way_round(stored):
    assert len(stored.numbers) >= 1000
    differing = {topic for topic, *_ in dw.diff(stored.a, stored.b).rows} - {"Stock"}
    assert {row.topic for row in stored.rows} == differing
    backward = dw.effects(stored.b, stored.a)
    for row in stored.rows:
        assert row.example
        assert backward[row.topic].removed.fair.value == -row.added.fair.value
        for effect in row.sides:
            assert effect.winnable.low >= 0 or not allows_all(effect.having, effect.without)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"b": A.replace(deal_order="tableau_first")}, "play alike"),
        ({"numbers": []}, "no deal"),
        ({"numbers": 200}, "must list deals"),
        ({"nodes": 0}, "nodes"),
        ({"executor": 2}, "executor"),
    ],
)
def test_a_bad_argument_says_what_is_wrong(options, words):
    with pytest.raises(dw.InputError, match=words):
        effects(**options)


def test_a_topic_that_does_not_differ_is_refused_with_those_that_do(found):
    with pytest.raises(dw.InputError, match="Those that do are Re"):
        found.open("Draw")


def test_a_click_on_a_row_of_the_chart_opens_its_deal(stored):
    chart = stored.open()
    first = chart.witness
    assert first.number == stored.rows[0].example.number
    chart._buttons[1].click()
    assert chart.children[1].right.position.rules == stored.rows[1].example.won
    assert first.comm is None
    chart.close()


def test_where_no_rate_can_move_the_chart_gives_the_length_of_a_win():
    a, b = A.replace(cells=9), A.replace(cells=10)
    found = {
        rules: Findings([True] * 200, [0] * 200, [moves] * 200)
        for rules, moves in ((a, 90), (b, 80))
    }
    worth = dw.Effects(Plan(a, b), Evidence(range(1, 201), found))
    assert "10 moves shorter" in worth.plot().svg
