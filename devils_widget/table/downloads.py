"""Files and text that pass between the board and the player."""

import base64
import re

from ..base.errors import InputError, quoted
from ..base.files import decoded
from ..engine.catalogue import title
from ..history.game import Game
from ..history.record import as_json, game_from_text, write_record
from .page import as_page


def parcel(game: Game, kind: str) -> dict[str, str]:
    start = game.start
    name = "-".join(re.findall(r"\w+", f"{start.rules.name} {start.number or ''}".lower()))[:80]
    heading = f"# {' '.join(title(start.rules).split())}" + f", deal {start.number}" * bool(
        start.number
    )
    match kind:
        case "game":
            return {"name": f"{name or 'game'}.json", "text": as_json(write_record(game))}
        case "page":
            return {"name": f"{name or 'game'}.html", "text": as_page(game)}
        case "position":
            return {
                "name": "",
                "text": f"{heading}, after move {len(game.moves)}\n{game.position}\n",
            }
        case "moves":
            lines = (f"{number}. {move}\n" for number, move in enumerate(game.moves, 1))
            return {"name": "", "text": f"{heading}\n{''.join(lines)}"}
    raise InputError(f"There is nothing called {quoted(kind)} to fetch.")


def uploaded_game(name: str, data: str) -> Game:
    try:
        return game_from_text(decoded(base64.b64decode(data)))
    except ValueError as error:
        raise InputError(f"Cannot open {quoted(name)}. {error}") from None
