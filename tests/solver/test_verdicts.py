"""The solver against the engine, and against a search that skips nothing."""

import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import devils_widget as dw
from devils_widget.solver.packing import Problem

from ..positions import BLOCKED, SHUTTLING, forty, typed
from .endgames import EVERY_GAME, SMALL_GAMES, is_winnable, random_endgame, small_rules
from .runs import by_stages, depth_first, proved
from .unsound_shortcuts import SHORTCUTS
from .witnesses import WITNESSES


def verdict_of(position):
    solution = dw.solve(position, nodes=10**6)
    for move in solution.moves:
        position = position.play(move)
    assert position.is_won == (solution.verdict == "winnable")
    return solution.verdict


def checked_verdict(position):
    """The plain search's verdict, which the solver and each kind of proof must give too."""
    if (is_won := is_winnable(position)) is None:
        return None
    expected = "winnable" if is_won else "unwinnable"
    assert verdict_of(position) == expected, str(position)
    if is_won and position.rules.take_back:  # a proof may get lost in taking foundations apart
        for run in (by_stages, depth_first):
            assert run(position, 3000).verdict != "unwinnable", str(position)
    else:
        assert proved(position) == expected, str(position)
    return expected


@pytest.mark.slow
def test_endgames_under_random_rules_get_the_verdict_of_a_plain_search():
    verdicts = Counter()

    @settings(max_examples=150)
    @given(small_rules(), st.integers(0, 2**32))
    def check(rules, seed):
        chooser = random.Random(seed)
        for _ in range(4):
            position = random_endgame(rules, chooser, chooser.randint(5, 12 - rules.cells))
            verdicts[checked_verdict(position)] += 1

    check()
    assert min(verdicts["winnable"], verdicts["unwinnable"]) >= 60


@pytest.mark.slow
@pytest.mark.parametrize("name", SMALL_GAMES)
def test_small_endgames_get_the_verdict_of_a_plain_search(name):
    chooser, verdicts = random.Random(name), Counter()
    for _ in range(250):
        position = random_endgame(SMALL_GAMES[name], chooser, chooser.randint(5, 15))
        verdicts[checked_verdict(position)] += 1
    assert min(verdicts["winnable"], verdicts["unwinnable"]) >= 10


@pytest.mark.parametrize("name", EVERY_GAME)
def test_small_endgames_on_a_full_table_are_decided(name):
    chooser, wins = random.Random(name), 0
    for _ in range(40):
        position = random_endgame(dw.GAMES[name], chooser, chooser.randint(1, 20))
        if (verdict := verdict_of(position)) != "winnable":
            assert verdict == "unwinnable"
            assert not is_winnable(position, key=lambda each: each.key)
        wins += verdict == "winnable"
    assert wins >= 10


@pytest.mark.parametrize("name", SHORTCUTS)
def test_the_solver_wins_where_an_unsound_shortcut_would_lose(name):
    game, text = WITNESSES[name]
    position = typed(SMALL_GAMES[game], text)
    assert not is_winnable(position, **SHORTCUTS[name])
    assert verdict_of(position) == proved(position) == "winnable"


def test_the_order_of_the_stock_decides_some_games():
    rules, chooser, decided_by_order = SMALL_GAMES["limited"], random.Random(1), 0
    for _ in range(300):
        one = random_endgame(rules, chooser, 14)
        other = dw.Position.from_dict(rules, one.to_dict() | {"stock": one.stock[::-1]})
        if is_winnable(one) and not is_winnable(other):
            assert (verdict_of(one), verdict_of(other)) == ("winnable", "unwinnable")
            decided_by_order += 1
    assert decided_by_order


def test_the_famous_freecell_deal_is_proved_lost():
    solution = dw.solve(dw.deal("freecell", 11982), nodes=10**6)
    assert solution.verdict == "unwinnable"
    assert "stock" not in solution.why.summary


@pytest.mark.slow
def test_no_verdict_conflicts_with_solvitaire_s(reference):
    agreed = 0
    for record in reference("classics.jsonl"):
        verdict = dw.solve(dw.deal(record["game"], record["number"]), nodes=20_000).verdict
        assert {verdict, record["verdict"]} != {"winnable", "unwinnable"}, record
        agreed += verdict == record["verdict"] != "unknown"
    assert agreed >= 230


@pytest.mark.parametrize("text", [BLOCKED, SHUTTLING])
def test_a_blocked_table_is_proved_lost(text):
    assert verdict_of(forty(text)) == "unwinnable"


def test_a_won_position_needs_no_move():
    solution = dw.solve(forty("f: rest"))
    assert (solution.verdict, solution.moves) == ("winnable", [])


def moves_in_the_core(position):
    """Its moves, and those that it takes to be safe."""
    problem = Problem(position)
    reply = problem.in_core().call("list_moves")
    return problem.decoded(reply.list()), problem.decoded(reply.list())


def outcome(position):
    """A position, without regard to the order of piles that share a rule."""
    kinds = [(rule.build, rule.groups) for rule in position.rules.tableau]
    piles = sorted(zip(kinds, position.tableau, position.face_down, strict=True))
    return *piles, position.stock, position.waste, position.reserve, *sorted(position.cells)


@pytest.mark.slow
@pytest.mark.parametrize("name", EVERY_GAME)
def test_the_solver_s_moves_are_legal_and_reach_all_that_the_engine_s_do(name):
    chooser = random.Random(name)
    for number in range(1, 4):
        position = dw.deal(dw.GAMES[name], number)
        for _ in range(150):
            legal, (listed, _) = position.legal_moves(), moves_in_the_core(position)
            reached = [outcome(position.play(move)) for move in listed]
            expected = {outcome(position.play(move)) for move in legal}
            assert set(reached) - {outcome(position)} == expected - {outcome(position)}
            if not legal:
                break
            position = position.play(chooser.choice([m for m in legal if m.target == "f"] or legal))


def test_the_core_and_the_engine_agree_on_which_cards_are_safe():
    found = Counter()

    @settings(max_examples=150)
    @given(small_rules(), st.integers(0, 2**32))
    def check(rules, seed):
        chooser = random.Random(seed)
        for _ in range(4):
            position = random_endgame(rules, chooser, chooser.randint(3, 25))
            moves, safe = moves_in_the_core(position)
            assert set(safe) == set(position.safe_moves()), str(position)
            found.update(move in safe for move in moves if move.target == "f")

    check()
    assert min(found[True], found[False]) >= 50


@pytest.mark.parametrize("name", EVERY_GAME)
def test_no_position_along_a_winning_line_is_called_lost(name):
    solutions = (dw.solve(dw.deal(dw.GAMES[name], n), nodes=30_000) for n in range(1, 200))
    solution = next(each for each in solutions if each.verdict == "winnable")
    position = solution.position
    for depth, move in enumerate(solution.moves):
        if depth % 10 == 0:
            assert dw.solve(position, nodes=5000).verdict != "unwinnable"
        position = position.play(move)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["canfield", "storehouse", "demons_and_thieves"])
@pytest.mark.parametrize("draw", [1, 3])
def test_lines_replay_where_a_move_makes_some_other_card_safe(name, draw):
    """A fill uncovers the reserve's card; with draws of three, a waste card is safe once laid."""
    rules = dw.GAMES[name].replace(draw=draw, groups="run", build_on_base=False)
    verdicts = [dw.solve(dw.deal(rules, number), nodes=5000).verdict for number in range(1, 101)]
    is_seldom_won = (name, draw) == ("storehouse", 3)
    assert verdicts.count("winnable") >= (1 if is_seldom_won else 10)
