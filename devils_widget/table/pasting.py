"""What Paste does to the table."""

from itertools import count

from ..base.errors import InputError
from ..history.game import Game
from ..history.move_list import Reading, read_moves
from ..history.pasted import PastedMoves, read_pasted
from ..history.tree import Node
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
    first, reading = _best_start(game, pasted)
    if not reading.steps:
        raise reading.fault or InputError("The text holds no move, position or saved game.")
    goes_back = first is not game.node and not pasted.is_from_start
    game.visit(first)
    objection = game.add_line(pasted.text, name=_name_for(game, reading), partial=True)
    table.bring_out(game)
    sentences = (
        "These moves are played from the start of the game." * goes_back,
        objection and f"The line is added as far as it is legal. {objection}",
        reading.passed_over,
    )
    if words := " ".join(filter(None, sentences)):
        table.say(words)


def _best_start(game: Game, pasted: PastedMoves) -> tuple[Node, Reading]:
    """The cursor, unless the moves fail there and get further from the start."""
    first = game.root if pasted.is_from_start else game.node
    reading = read_moves(first.position, pasted.text)
    if reading.fault and first is not game.root:
        from_start = read_moves(game.start, pasted.text)
        if len(from_start.steps) > len(reading.steps):
            return game.root, from_start
    return first, reading


def _name_for(game: Game, reading: Reading) -> str:
    """A line that mends an earlier paste takes its name, so that the old fault is cleared."""
    node: Node | None = game.node
    for step in reading.steps:
        node = node and node.child(step.move)
        if node and node.fault and (node.fault.line_name or "").startswith(_LINE_NAME):
            return str(node.fault.line_name)
    taken = {node.line_name for node in game.numbering()}
    names = (_LINE_NAME + f" {number}" * (number > 1) for number in count(1))
    return next(name for name in names if name not in taken)
