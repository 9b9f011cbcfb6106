import copy
import pickle

import pytest

import devils_widget as dw

from ..positions import forty
from ..wins import WINS


@pytest.fixture
def game():
    return dw.Game(forty("t1: 8H | t2: 9H | t3: 9H"))


def test_undo_and_redo_do_nothing_at_the_ends(game):
    assert (game.undo(), game.redo(), game.position) == (None, None, game.start)


def test_goto_moves_along_the_current_line(game):
    for move in ["t1-t2", "draw", "draw"]:
        game.play(move)
    game.goto(1)
    assert game.moves == ["t1-t2"]
    game.goto(3)
    assert game.moves == ["t1-t2", "draw", "draw"]


@pytest.mark.parametrize("depth", [-1, 1, "0", 0.0])
def test_goto_stays_on_the_line(game, depth):
    with pytest.raises(dw.InputError, match="runs from 0 to 0"):
        game.goto(depth)


def test_an_old_line_stays_as_a_branch_and_is_taken_up_whole(game):
    for move in ["t1-t2", "draw", "draw"]:
        game.play(move)
    game.goto(0)
    game.play("t1-t3")
    assert game.redo() is None
    game.undo()
    assert game.branches == ["t1-t2", "t1-t3"]
    game.play("t1-t2")
    game.goto(3)
    assert game.moves == ["t1-t2", "draw", "draw"]


def test_a_refused_move_changes_nothing(game):
    with pytest.raises(dw.IllegalMoveError):
        game.play("t2-t1")
    assert (game.moves, game.branches) == ([], [])


def test_an_added_line_leaves_the_cursor_and_redo_follows_it(game):
    game.play("draw")
    game.undo()
    game.add_line(["t1-t2", dw.Move("draw")])
    assert (game.moves, game.branches) == ([], ["draw", "t1-t2"])
    assert [game.redo(), game.redo(), game.redo()] == ["t1-t2", "draw", None]


def test_a_line_with_an_illegal_step_names_it_and_adds_nothing(game):
    with pytest.raises(dw.IllegalMoveError, match="Step 2, t1-t3: Pile t1 is empty"):
        game.add_line("t1-t2, t1-t3")
    assert game.branches == []


def test_a_long_game_pickles(game):
    game.add_line(["t1-t2"] + ["t2-t3", "t3-t2"] * 2500)
    game.goto(5001)
    assert pickle.loads(pickle.dumps(game)).moves == game.moves


@pytest.mark.parametrize("name", WINS)
def test_a_whole_deal_is_won_and_undone(name):
    number, moves = WINS[name]
    game = dw.Game(dw.deal(name, number))
    for move in moves.split():
        game.play(move)
    assert game.position.is_won
    while game.undo():
        pass
    assert game.position == dw.deal(name, number)


def test_the_tree_can_be_walked_and_any_node_visited(game):
    game.add_line([("t1-t2", "a note", 2), "draw"])
    game.play("t1-t3")
    first, second = game.root.children
    assert (first.move, first.note, first.score, first.depth) == ("t1-t2", "a note", 2, 1)
    assert (game.node, second.parent, game.line) == (second, game.root, [game.root, second])
    game.visit(first)
    assert [node.move for node in game.line] == [None, "t1-t2", "draw"]
    assert game.position == first.position == game.start.play("t1-t2")


def test_a_node_is_changed_only_through_its_own_game(game):
    with pytest.raises(AttributeError):
        game.root.note = "mine"
    for stranger in (dw.Game(game.start).root, 0, None):
        with pytest.raises(dw.InputError, match="not a node of this game"):
            game.visit(stranger)


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_a_copy_is_a_game_of_its_own(game, duplicate):
    game.play("draw")
    board, other = dw.Solitaire(game), duplicate(game)
    other.play("t1-t2")
    game.play("t1-t3")
    assert (game.moves, other.moves) == (["draw", "t1-t3"], ["draw", "t1-t2"])
    assert (len(game.nodes), board.position) == (3, game.position)


def test_a_partial_line_stops_at_its_fault_though_another_runs_on(game, tmp_path):
    game.add_line("t1-t2 draw draw", name="Good")
    game.add_line("t1-t2 t1-t3", name="Bad", partial=True)
    game.save(tmp_path / "game.json")
    for each in (game, dw.Game.load(tmp_path / "game.json")):
        assert [node.move for node in each.line[1:]] == ["t1-t2"]
        assert each.tip.fault.reason.startswith("Step 2, t1-t3")


@pytest.mark.parametrize(("name", "stays"), [("Mine", False), ("Other", True)])
def test_a_fault_goes_when_its_own_line_is_mended(game, name, stays):
    game.add_line("t1-t2 t1-t3", name="Mine", partial=True)
    game.add_line("t1-t2 draw", name=name)
    assert (game.tip.depth, game.line[1].fault is not None) == (2, stays)
