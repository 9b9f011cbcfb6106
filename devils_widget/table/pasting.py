"""What Paste does to the table."""

from ..base.errors import InputError
from ..history.game import Game
from ..history.move_list import legal_steps
from ..history.pasted import read_pasted
from .state import Table

_LINE_NAME = "Pasted"


def paste(table: Table, text: str) -> None:
    """Moves join the game as a line, as far as they are legal. Raises InputError."""
    game = table.game
    pasted = read_pasted(text, game.position)
    if isinstance(pasted, Game):
        table.bring_out(pasted)
        return
    if pasted.start and pasted.start != game.start:
        game = Game(pasted.start)
    first = game.root if pasted.is_from_start else game.node
    steps, fault = legal_steps(first.position, pasted.text)
    if not steps:
        raise fault or InputError("The text holds no move, position or saved game.")
    game.visit(first)
    objection = game.add_line(pasted.text, name=_LINE_NAME, partial=True)
    table.bring_out(game)
    if objection:
        table.say(f"The line is added as far as it is legal. {objection}")
