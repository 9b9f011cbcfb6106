"""Naming lines, choosing the main one, and deleting branches."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import devils_widget as dw

from ..client import STOCK, Client, move
from ..positions import forty

START = forty("t1: 8H | t2: 9H | t3: 9H")


@pytest.fixture
def game():
    """After a draw, t1-t2 and then t1-t3 were tried. The cursor is on the second."""
    game = dw.Game(START)
    game.add_line("draw t1-t2 draw draw")
    game.add_line("draw t1-t3 draw")
    game.goto(2)
    return game


def shape(node):
    words = node.move, node.note, node.line_name, node.is_main
    return words, [*map(shape, node.children)]


def test_a_name_runs_from_the_last_parting_to_the_line_s_end(game):
    game.goto(3)
    game.name_line("Mine")
    assert [node.line_name for node in game.line] == [None, None, "Mine", "Mine"]
    assert {node.line_name for node in game.main_line} == {None}


def test_lines_that_were_passed_over_are_told_once_where_the_moves_begin(game):
    game.remark_on(game.node, "Winnable.")
    for _ in range(2):
        game.add_line("My try\ndraw")
    assert game.node.remark.startswith("Winnable. Passed over")
    assert game.node.remark.count("line 1 ('My try')") == 1


def test_the_main_line_comes_first(game):
    assert game.main_line[2].move == "t1-t2"
    game.make_main()
    assert game.main_line == game.line
    game.undo()
    assert game.branches == ["t1-t3", "t1-t2"]


def test_a_deleted_branch_is_gone_until_it_is_brought_back(game):
    before, branch = shape(game.root), game.node
    game.delete()
    assert (game.moves, game.branches, game.tip.depth) == (["draw"], ["t1-t2"], 4)
    with pytest.raises(dw.InputError, match="deleted"):
        game.visit(branch.children[0])
    assert game.undelete() is branch is game.node
    assert (shape(game.root), game.undelete()) == (before, None)


def test_the_start_cannot_be_deleted(game):
    with pytest.raises(dw.InputError, match="start"):
        game.delete(game.root)


def test_a_branch_merges_with_moves_that_were_played_again(game):
    game.comment = "old"
    game.name_line("Mine")
    game.delete(game.tip)
    game.delete()
    game.play("t1-t3")
    game.comment = "new"
    game.play("t3-t2")
    again = game.undelete()
    assert (again.note, again.line_name, game.branches) == ("old / new", "Mine", ["t3-t2"])
    assert game.undelete().moves == ["draw", "t1-t3", "draw"]
    assert [child.move for child in again.children] == ["t3-t2", "draw"]


def test_the_table_can_take_back_every_deletion_whatever_came_between(game):
    before, client = shape(game.root), Client(widget := dw.Solitaire(game))
    client.send(*({"do": "delete", "game": 0, "node": node} for node in (5, 1)))
    client.send({"do": "note", "game": 0, "node": 0, "text": "why"})
    assert widget.view["deletion"] == {"moves": 4, "isOffered": True}
    client.send({"do": "new"}, {"do": "resume", "game": 0})
    assert widget.view["deletion"] == {"moves": 4, "isOffered": False}
    client.send({"do": "undelete"})
    assert widget.view["deletion"] == {"moves": 2, "isOffered": True}
    client.send({"do": "undelete"}, {"do": "note", "game": 0, "node": 0, "text": ""})
    assert (shape(game.root), widget.view["deletion"]) == (before, None)


@pytest.mark.parametrize("depth", [0, 1])
def test_a_name_given_before_lines_part_takes_none_of_theirs(depth):
    game = dw.Game(START)
    game.add_line("draw t1-t3", name="B")
    game.add_line("draw t1-t2 draw", name="A")
    game.add_line("draw t1-t3")
    game.goto(depth)
    game.name_line("Trunk")
    assert [node.line_name for node in game.nodes] == [None, "Trunk", "B", "A", "A"]


def test_a_name_stops_where_another_begins():
    game = dw.Game(START)
    game.play("draw")
    game.add_line("draw draw", name="Solver")
    game.name_line("Mine")
    game.name_line("Its", game.tip)
    assert [node.line_name for node in game.line] == [None, "Mine", "Its", "Its"]


def act(game, action, choice):
    nodes, legal = [*game.numbering()], game.position.legal_moves()[:3]
    node = nodes[choice % len(nodes)]
    actions = {
        "p": lambda: game.play(legal[choice % len(legal)]),
        "v": lambda: game.visit(node),
        "d": lambda: game.delete(node),
        "u": game.undelete,
        "m": game.make_main,
        "n": lambda: game.name_line(str(choice)),
    }
    try:
        actions[action]()
    except dw.InputError:
        if action not in "dn":
            raise


@given(st.lists(st.tuples(st.sampled_from("pppvdumn"), st.integers(0, 99)), max_size=30))
def test_any_study_saves_as_it_stands(actions):
    game = dw.Game(START)
    for action, choice in actions:
        act(game, action, choice)
        assert game.line[game.node.depth] is game.node
    loaded = dw.Game.from_dict(game.to_dict())
    assert (shape(loaded.root), loaded.moves) == (shape(game.root), game.moves)
    assert loaded.tip.moves == game.tip.moves


@given(st.lists(st.tuples(st.sampled_from("ppppvddu"), st.integers(0, 99)), max_size=40))
def test_whatever_was_played_can_be_brought_back(actions):
    game, played = dw.Game(START), {()}
    for action, choice in actions:
        act(game, action, choice)
        played.add(tuple(game.moves))
    while game.undelete():
        pass
    assert sorted(tuple(node.moves) for node in game.numbering()) == sorted(played)


def test_a_win_on_the_board_still_counts_after_a_deletion_and_a_restart(tmp_path):
    start, path = forty("t1: KH QH | stock: KS | f: rest"), tmp_path / "table.json"
    widget = dw.Solitaire(start, autosave=path)
    widget.game.add_line("t1-t2 t2-t3 t3-t4")
    client = Client(widget)
    client.send(STOCK, move("w-f", 4), {"do": "delete", "game": 0, "node": 1})
    assert widget.view["deletion"]["moves"] == 3
    again = dw.Solitaire(start, autosave=path)
    Client(again).send({"do": "finish"})
    assert again.record[0].result == "won"


@pytest.mark.parametrize("method", ["delete", "make_main"])
@pytest.mark.parametrize("given", [0, "", 1])
def test_what_is_no_node_is_never_taken_for_the_cursor(method, given):
    game = dw.Game(dw.deal("forty_devils", 1))
    game.play("draw")
    with pytest.raises(dw.InputError, match="not a node"):
        getattr(game, method)(given)
    assert game.moves == ["draw"]
