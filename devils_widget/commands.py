"""What the browser's commands do. Their shapes are those of ``js/src/protocol.ts``."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from .advice import best_first
from .deals import bad_number, deal, random_number
from .errors import IllegalMoveError, InputError, quoted
from .game import Game
from .layout import pile_named
from .legality import why_not_lift
from .moves import DRAW, REDEAL, Move, card_move
from .position import Position
from .rules import Rules
from .solver_job import SolverJob
from .table import Table


def obey(table: Table, command: object, start_job: Callable[[SolverJob], None]) -> Game | None:
    """Carry out a command; return the game to bring out, if it asks for another.

    Raises InputError, with words for the player, if the command is refused.
    """
    game = table.game
    match command:
        case {"do": "stock"}:
            with _coach_told(table, "stock", 1, None):
                game.play(DRAW if game.position.stock else REDEAL)
        case {"do": "move", "move": str(notation), "on": made_on}:
            _require_current(table, made_on)
            move = Move(notation)
            with _coach_told(table, move.source, move.size, move.target):
                game.play(move)
        case {"do": "send", "source": str(source), "size": int(size), "on": made_on}:
            _require_current(table, made_on)
            with _coach_told(table, source, size, None):
                game.play(_best_move(game.position, card_move(source, "f", size)))
        case {"do": "undo"}:
            game.undo()
        case {"do": "redo"}:
            game.redo()
        case {"do": "first"}:
            game.goto(0)
        case {"do": "last"}:
            game._visit(game._line[-1])
        case {"do": "goto", "game": int(game_id), "node": int(index)}:
            if game_id != table.game_id or not 0 <= index < len(game._nodes):
                raise InputError("That move belongs to another game.")
            game._visit(game._nodes[index])
        case {"do": "history"}:
            table.resend_history()
        case {"do": "offer"} if table.coach:
            table.coach.accept_offer()
        case _ if table.coach:
            raise InputError("A lesson's board keeps its cards, and has no solver.")
        case {"do": "new"}:
            return Game(deal(game.start.rules, random_number()))
        case {"do": "choose", "name": str(name)}:
            return Game(deal(name, random_number()))
        case {"do": "deal", "number": str(typed)}:
            return _numbered_game(game.start.rules, typed)
        case {"do": "resume", "game": int(game_id)} if kept := table.game_with_id(game_id):
            return kept
        case {"do": "solve"}:
            if not (table.job and table.job.is_running):
                table.job = SolverJob(game)
                start_job(table.job)
        case {"do": "cancel"}:
            if table.job and table.job.is_running:
                table.job.cancel()
                table.job = None
        case {"do": "answer"}:
            if (job := table.job) and not job.is_running:
                job.game._follow(job.line_end)
                job.game._visit(job.node)
                return job.game
        case _:
            raise InputError(f"Ignored a command that makes no sense: {quoted(command)}.")
    return None


@contextmanager
def _coach_told(table: Table, source: str, size: int, target: str | None) -> Iterator[None]:
    try:
        yield
    except IllegalMoveError:
        if not (table.coach and table.coach.hear_refusal(source, size, target)):
            raise


def _require_current(table: Table, made_on: object) -> None:
    """Refuse a card move unless the board that the player saw is the one at the cursor.

    That board is a node, followed by any moves that the browser showed ahead of Python's answer.
    """
    node = table.game._cursor
    match made_on:
        case {"game": table.game_id, "node": int(index), "via": list(shown_ahead)}:
            for move in reversed(shown_ahead):
                if node.move is None or node.move != move:
                    break
                node = table.game._nodes[node.parent]
            else:
                if node.index == index:
                    return
    raise InputError("The board changed before that move arrived, so it was not made.")


def _best_move(position: Position, homeward: Move) -> Move:
    source, size = homeward.source, homeward.size
    if reason := why_not_lift(position, source, size):
        raise IllegalMoveError(reason)
    for move in best_first(position):
        if (move.source, move.size) == (source, size):
            return move
    raise IllegalMoveError(f"{pile_named(position, source)[-size].label} has nowhere to go.")


def _numbered_game(rules: Rules, typed: str) -> Game:
    text = typed.strip().removeprefix("#")
    # Digits may be grouped in threes, but "1,5" is not fifteen.
    if not re.fullmatch(r"[0-9]{1,30}|[0-9]{1,3}([,_\s][0-9]{3}){1,9}", text):
        raise bad_number(typed)
    return Game(deal(rules, int(re.sub(r"\D", "", text))))
