"""What the browser's commands do. Their shapes are those of ``js/src/model/protocol.ts``."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..analysis.daily import daily
from ..base.errors import IllegalMoveError, InputError, quoted
from ..engine.assists import best_first, finishing_moves, runs_through_spaces, single_moves
from ..engine.deals import deal, random_number, read_number
from ..engine.legality import why_not_lift
from ..engine.moves import DRAW, REDEAL, Move, card_move, cell_index
from ..engine.piles import pile_named
from ..history.game import Game
from ..history.tree import Node
from .choices import with_house_rule
from .downloads import download, uploaded_game
from .helper import ERRANDS, HINTS
from .pasting import paste
from .played import PlayedGame
from .protocol import Parcel
from .results import result_line
from .state import OPTIONS, Table


def is_quiet(command: dict[str, Any]) -> bool:
    """Whether the browser sent it by itself, only to be brought up to date."""
    return command.get("do") in ("poll", "history")


def obey(table: Table, command: dict[str, Any]) -> None:
    """Raises InputError, with words for the player, if the command is refused."""
    if _play(table, command) or _step(table, command):
        return
    if table.coach and command.get("do") == "offer":
        table.coach.accept_offer()
    elif table.coach:
        raise InputError("A lesson's board keeps its cards, and has no solver.")
    elif not (_study(table, command) or _help(table, command)):
        table.bring_out(_other_game(table, command))


def _play(table: Table, command: object) -> bool:
    """False for a command of another kind, as with the functions below."""
    position = table.game.position
    match command:
        case {"do": "stock", "burst": True} if not position.stock:
            pass  # a click too many must not spend a redeal
        case {"do": "stock"}:
            with _coach_told(table, "stock", 1, None):
                _make(table, DRAW if position.stock else REDEAL)
        case {"do": "move", "move": str(notation), "on": made_on}:
            _require_current(table, made_on)
            move = Move(notation)
            with _coach_told(table, move.source, move.size, move.target):
                _make(table, move)
        case {"do": "send", "source": str(source), "size": int(size), "on": made_on}:
            _require_current(table, made_on)
            with _coach_told(table, source, size, None):
                _make(table, _best_move(table, card_move(source, "f", size)))
        case {"do": "finish"} if not table.coach:
            table.play(finishing_moves(position) or [])
        case _:
            return False
    return True


def _step(table: Table, command: object) -> bool:
    game = table.game
    match command:
        case {"do": "undo"}:
            game.undo()
        case {"do": "redo"}:
            game.redo()
        case {"do": "first"}:
            game.visit(game.root)
        case {"do": "last"}:
            game.visit(game.tip)
            if table.guest:
                table.guest.hurry(game)
        case {"do": "goto", "game": int(game_id), "node": int(index)}:
            game.visit(_node(table, game_id, index))
        case {"do": "look", "place": int(place)} if table.trace:
            table.trace.look_at(game, place)
        case _:
            return False
    return True


def _study(table: Table, command: object) -> bool:
    game = table.game
    match command:
        case {"do": "note", "game": int(game_id), "node": int(index), "text": str(text)}:
            game.write_note(_node(table, game_id, index), text.strip())
        case {"do": "name", "game": int(game_id), "node": int(index), "text": str(text)}:
            game.name_line(text.strip(), _node(table, game_id, index))
        case {"do": "main", "game": int(game_id), "node": int(index)}:
            game.make_main(_node(table, game_id, index))
        case {"do": "delete", "game": int(game_id), "node": int(index)}:
            table.delete(_node(table, game_id, index))
        case {"do": "undelete"}:
            table.undelete()
        case _:
            return False
    return True


def _node(table: Table, game_id: int, index: int) -> Node:
    if game_id != table.game_id or not 0 <= index < len(table.game.nodes):
        raise InputError("That move belongs to another game.")
    return table.game.nodes[index]


def _help(table: Table, command: object) -> bool:
    match command:
        case {"do": str(request)} if request in HINTS or request in ERRANDS:
            table.ask(request)
        case {"do": "cancel"}:
            table.helper.cancel()
        case {"do": "answer"}:
            table.go_to_news()
        case {"do": "coach", "step": str(step), "node": int() | None as node}:
            table.helper.take_step(step, node)
        case {"do": "dismiss"}:
            table.helper.dismiss()
        case {"do": "option", "name": str(name), "on": bool(is_on)} if name in OPTIONS:
            setattr(table.options, name, is_on)
        case {"do": "paste", "text": str(text), "client": client, "seq": seq}:
            answer = Parcel(client=client, seq=seq, name="", text="")
            table.parcels.append(answer)
            try:
                paste(table, text)
            except InputError as error:
                answer["text"] = str(error)
        case {"do": "fetch", "kind": "record", "client": client, "seq": seq}:
            record = table.record.view()
            table.parcels.append(Parcel(client=client, seq=seq, name="", text="", record=record))
        case {"do": "fetch", "kind": "result", "client": client, "seq": seq}:
            text = result_line(table.entry)
            table.parcels.append(Parcel(client=client, seq=seq, name="", text=text))
        case {"do": "fetch", "kind": str(kind), "client": client, "seq": seq}:
            name, text = download(table.game, kind)
            table.parcels.append(Parcel(client=client, seq=seq, name=name, text=text))
        case _:
            return False
    return True


def _other_game(table: Table, command: object) -> Game:
    rules = table.game.start.rules
    match command:
        case {"do": "new"}:
            return Game(deal(rules, random_number()))
        case {"do": "daily"}:
            today = rules, daily(rules)
            begun = [each for each in table.record if (each.rules, each.number) == today]
            return begun[-1].open() if begun else Game(deal(*today))
        case {"do": "choose", "name": str(name)}:
            return Game(deal(name, random_number()))
        case {"do": "vary", "name": str(name), "on": bool(is_on)}:
            number = table.game.start.number or random_number()
            return Game(deal(with_house_rule(rules, name, is_on), number))
        case {"do": "deal", "number": str(typed)}:
            return Game(deal(rules, read_number(typed)))
        case {"do": "resume", "game": int(game_id)}:
            return _in_record(table, game_id).open()
        case {"do": "retry", "game": int(game_id)}:
            return _in_record(table, game_id).retry()
        case {"do": "open", "name": str(name), "data": str(data)}:
            return uploaded_game(name, data)
    raise InputError(f"Ignored a command that makes no sense: {quoted(command)}.")


def _in_record(table: Table, game_id: int) -> PlayedGame:
    if not 0 <= game_id < len(table.record.entries):
        raise InputError("That game is not in this table's record.")
    return table.record.entries[game_id]


def _make(table: Table, move: Move) -> None:
    table.play([move] if table.coach else single_moves(table.game.position, move))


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
    node = table.game.node
    match made_on:
        case {"game": table.game_id, "node": int(index), "via": list(shown_ahead)}:
            for move in reversed(shown_ahead):
                if node.parent is None or node.move != move:
                    break
                node = node.parent
            else:
                if node.index == index:
                    return
    raise InputError("The board changed before that move arrived, so it was not made.")


def _best_move(table: Table, homeward: Move) -> Move:
    position, source, size = table.game.position, homeward.source, homeward.size
    for move in [*best_first(position), *(() if table.coach else runs_through_spaces(position))]:
        is_between_cells = None not in (cell_index(source), cell_index(move.target))
        if (move.source, move.size) == (source, size) and not is_between_cells:
            return move
    if reason := why_not_lift(position, source, size):
        raise IllegalMoveError(reason)
    raise IllegalMoveError(f"{pile_named(position, source)[-size].label} has nowhere to go.")
