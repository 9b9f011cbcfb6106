"""What the browser's commands do. Their shapes are those of ``js/src/protocol.ts``."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ..base.errors import IllegalMoveError, InputError, quoted
from ..engine.assists import (
    best_first,
    finishing_moves,
    runs_through_spaces,
    safe_moves,
    single_moves,
)
from ..engine.deals import bad_number, deal, random_number
from ..engine.legality import why_not_lift
from ..engine.moves import DRAW, REDEAL, Move, card_move
from ..engine.piles import pile_named
from ..engine.rules import Rules
from ..history.game import Game
from .downloads import parcel, uploaded_game
from .jobs import DealJob, HintJob, ReviewJob, SolveJob, SolverJob
from .state import Table

_JOBS: dict[str, Callable[[Game], SolverJob]] = {
    "solve": SolveJob,
    "review": ReviewJob,
    "winnable": DealJob,
}


def obey(table: Table, command: object, start_job: Callable[[SolverJob], None]) -> Game | None:
    """Carry out a command; return the game to bring out, if it asks for another.

    Raises InputError, with words for the player, if the command is refused.
    """
    game = table.game
    match command:
        case {"do": "stock", "burst": True} if not game.position.stock:
            pass  # a click too many must not spend a redeal
        case {"do": "stock"}:
            with _coach_told(table, "stock", 1, None):
                _play(table, DRAW if game.position.stock else REDEAL)
        case {"do": "move", "move": str(notation), "on": made_on}:
            _require_current(table, made_on)
            move = Move(notation)
            with _coach_told(table, move.source, move.size, move.target):
                _play(table, move)
        case {"do": "send", "source": str(source), "size": int(size), "on": made_on}:
            _require_current(table, made_on)
            with _coach_told(table, source, size, None):
                _play(table, _best_move(table, card_move(source, "f", size)))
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
        case {"do": "finish"}:
            game._play_together(finishing_moves(game.position) or ())
        case {"do": "option", "name": str(name), "on": bool(is_on)} if name in table.options:
            table.options[name] = is_on
        case {"do": "fetch", "kind": str(kind), "client": client, "seq": seq}:
            table.parcel = parcel(game, kind) | {"client": client, "seq": seq}
        case {"do": "solve" | "hint" | "peek" | "review" | "winnable" | "cancel" as request}:
            _search(table, request, start_job)
        case _:
            return _other_game(table, command)
    return None


def _other_game(table: Table, command: object) -> Game | None:
    rules = table.game.start.rules
    match command:
        case {"do": "new"}:
            return Game(deal(rules, random_number()))
        case {"do": "choose", "name": str(name)}:
            return Game(deal(name, random_number()))
        case {"do": "deal", "number": str(typed)}:
            return _numbered_game(rules, typed)
        case {"do": "resume", "game": int(game_id)} if kept := table.game_with_id(game_id):
            return kept
        case {"do": "open", "name": str(name), "data": str(data)}:
            return uploaded_game(name, data)
        case {"do": "answer"}:
            if (job := table.job) and not job.is_running:
                job.game._follow(job.line_end)
                job.game._visit(job.node)
                return job.game
            return None
    raise InputError(f"Ignored a command that makes no sense: {quoted(command)}.")


def _search(table: Table, request: str, start_job: Callable[[SolverJob], None]) -> None:
    if table.job and table.job.is_running:
        table.job.cancel()
        table.job = None
    if request in ("hint", "peek"):
        table.job = HintJob(table.game, peek=request == "peek")
    elif request != "cancel":
        table.job = _JOBS[request](table.game)
    if table.job and table.job.is_running:
        start_job(table.job)


def _play(table: Table, move: Move) -> None:
    """Autoplay follows the player's moves and nothing else, so it never fights undo."""
    game = table.game
    game._play_together([move] if table.coach else single_moves(game.position, move))
    if table.options["autoplay"] and not table.coach:
        game._play_together(safe_moves(game.position), join_first=True)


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


def _best_move(table: Table, homeward: Move) -> Move:
    position, source, size = table.game.position, homeward.source, homeward.size
    for move in [*best_first(position), *(() if table.coach else runs_through_spaces(position))]:
        if (move.source, move.size) == (source, size):
            return move
    if reason := why_not_lift(position, source, size):
        raise IllegalMoveError(reason)
    raise IllegalMoveError(f"{pile_named(position, source)[-size].label} has nowhere to go.")


def _numbered_game(rules: Rules, typed: str) -> Game:
    text = typed.strip().removeprefix("#")
    # Digits may be grouped in threes, but "1,5" is not fifteen.
    if not re.fullmatch(r"[0-9]{1,30}|[0-9]{1,3}([,_\s][0-9]{3}){1,9}", text):
        raise bad_number(typed)
    return Game(deal(rules, int(re.sub(r"\D", "", text))))
