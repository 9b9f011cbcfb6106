"""Games played and won."""

from dataclasses import dataclass, field

from ..history.game import Game

SOLVER_LINE = "Solver"


@dataclass
class Tally:
    played: int = 0
    won: int = 0
    # For each game: 0 untouched, 1 counted as played, 2 as won too.
    counted: dict[Game, int] = field(default_factory=dict)

    def note(self, game: Game) -> None:
        """Stepping through the solver's line is neither playing nor winning."""
        node, before = game._cursor, self.counted.get(game, 0)
        if node.depth and node.line_name != SOLVER_LINE:
            self.counted[game] = now = max(before, 1 + node.position.is_won)
            self.played += before == 0
            self.won += before < now == 2
