"""Solvitaire's solutions: the moves that lead from each printed board to the next."""

import re
from collections.abc import Iterator
from itertools import tee

from ..base.errors import PositionError
from ..base.files import MOST_BYTES, Source
from ..engine.cards import Pile
from ..engine.catalogue import rules_for
from ..engine.legality import card_moves
from ..engine.moves import DRAW, REDEAL, Move
from ..engine.position import Position, require_position
from ..engine.rules import Rules
from ..history.game import Game
from .boards import Board, as_position, printed_boards, with_hidden_cards
from .sources import text_in

_OUTCOME = re.compile(r"Solution Type:[ \t]*([\w-]{1,40})", re.IGNORECASE)
_MOST_MOVES_A_STEP = 3


def read_solution(rules: Rules | str, source: Source, *, start: Position | None = None) -> Game:
    """Recover the moves from its printed boards, as a game to step through.

    Give ``start`` to keep your order of the piles, or if some face-down card never turns up. Output
    with no solution gives the deal, with the outcome as a remark. Raises PositionError or OSError.
    """
    rules, text = rules_for(rules), text_in(source, MOST_BYTES)
    outcomes = [outcome.lower() for outcome in _OUTCOME.findall(text)]
    if len(outcomes) > 1:
        raise PositionError(f"The text holds the results of {len(outcomes)} deals. Give just one.")
    boards = printed_boards(text)
    first = next(boards, None)
    if first is None:
        raise PositionError("The text holds no board. One starts with '--- Foundations ---'.")
    if start is None:
        if first.hides_cards:
            boards, ahead = tee(boards)
            first = with_hidden_cards(first, ahead)
        start = as_position(rules, first)
    else:
        require_position(start, "start")
        if start.rules != rules or not _shows(start, first, in_order=False):
            raise PositionError(f"{first.place} is not the position given as start.")
    moves = list(_moves_between(start, boards))
    if not moves and outcomes == ["solved"]:
        moves = _win_at_once(start)
    game = Game(start)
    game.add_line(moves, name="Solvitaire")
    if not game.tip.position.is_won:
        claim = f" Solvitaire reports: {outcomes[0]}." if outcomes else ""
        game.remark_on(game.tip, f"The output ends here, short of a win.{claim}")
    return game


def _win_at_once(start: Position) -> list[Move]:
    """Of a win in one step, it prints only the first board."""
    for turns, position in _turned(start):
        for move in card_moves(position):
            if position.play_unchecked(move).is_won:
                return [*turns, move]
    return []


def _moves_between(start: Position, boards: Iterator[Board]) -> Iterator[Move]:
    """Raises PositionError at a board that no legal moves reach."""
    position, allowed = start, 1
    for board in boards:
        if start.rules.reserve_fills_spaces and board.reserve and () in board.tableau:
            allowed = min(allowed + 1, _MOST_MOVES_A_STEP)  # it fills a space in a step of its own
            continue
        # The printed order goes first, since piles that look alike may hide different cards.
        ways = (
            _way(position, board, count, in_order)
            for in_order in (True, False)
            for count in range(allowed + 1)
        )
        moves = next((way for way in ways if way is not None), None)
        if moves is None:
            raise PositionError(
                f"{board.place}: no legal move of {start.rules.name} leads there from the last."
            )
        for move in moves:
            position = position.play_unchecked(move)
        allowed = 1
        yield from moves


def _way(start: Position, board: Board, card_moves_left: int, in_order: bool) -> list[Move] | None:
    """So many card moves, with any draws and redeals around them."""
    if not card_moves_left and not _same_table(start, board, in_order):
        return None
    for turns, position in _turned(start):
        if not card_moves_left:
            if _shows(position, board, in_order):
                return turns
            continue
        for move in card_moves(position):
            if not turns or move.source == "w":
                rest = _way(position.play_unchecked(move), board, card_moves_left - 1, in_order)
                if rest is not None:
                    return [*turns, move, *rest]
    return None


def _turned(position: Position) -> Iterator[tuple[list[Move], Position]]:
    """Two redeals reach all that more would."""
    turns: list[Move] = []
    while turns.count(REDEAL) <= 2:
        yield turns, position
        move = DRAW if position.stock else REDEAL
        if position.why_not(move):
            return
        turns, position = [*turns, move], position.play_unchecked(move)


def _shows(position: Position, board: Board, in_order: bool) -> bool:
    same_talon = (position.stock, position.waste) == (board.stock, board.waste)
    return same_talon and _same_table(position, board, in_order)


def _same_table(position: Position, board: Board, in_order: bool) -> bool:
    """``--deal-only`` lists the piles in another order than the boards of the same deal."""

    def seen(table: Position | Board) -> list[tuple[int, Pile]]:
        hidden = table.face_down if board.hides_cards else [0] * len(table.tableau)
        piles = [(n, pile[n:]) for n, pile in zip(hidden, table.tableau, strict=True)]
        return piles if in_order else sorted(piles)

    held = sorted(card for cell in position.cells for card in cell)
    return (position.reserve, held) == (board.reserve, sorted(board.cells)) and seen(
        position
    ) == seen(board)
