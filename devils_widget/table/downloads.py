"""Files and text that pass between the board and the player."""

import base64
import re

from ..base.errors import InputError, quoted
from ..base.files import decoded
from ..base.json_input import parse_json
from ..engine.deals import caption
from ..history.game import Game
from ..history.record import as_json


def download(game: Game, kind: str) -> tuple[str, str]:
    """A file's name and its text. Text that is to be copied has no name."""
    start = game.start
    name = "-".join(re.findall(r"\w+", f"{start.rules.name} {start.number or ''}".lower()))[:80]
    heading = f"# {' '.join(caption(start).split())}"
    match kind:
        case "game":
            return f"{name or 'game'}.json", as_json(game.to_dict())
        case "page":
            return f"{name or 'game'}.html", game.to_html()
        case "position":
            return "", f"{heading}, after move {game.node.depth}\n{game.position}\n"
        case "code":
            return "", game.position.code
        case "moves":
            lines = (f"{number}. {move}\n" for number, move in enumerate(game.tip.moves, 1))
            return "", f"{heading}\n{''.join(lines)}"
    raise InputError(f"There is nothing called {quoted(kind)} to fetch.")


def uploaded_game(name: str, data: str) -> Game:
    try:
        return Game.from_dict(parse_json(decoded(base64.b64decode(data))))
    except ValueError as error:
        raise InputError(f"Cannot open {quoted(name)}. {error}") from None
