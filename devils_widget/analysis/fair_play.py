"""Fair play: the turn that hints would play, and how often they win from where a turn ends.

A *turn* runs until the stock is turned or a hidden card shows. Until then no luck comes in, so two
ways of playing that end a turn alike have the very same chance, and share one ``Trial``.
"""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass

from ..base.steps import Steps
from ..engine.moves import DRAW, REDEAL, Move
from ..engine.narration import told_apart
from ..engine.position import Position
from ..engine.seen import Seen
from ..solver.player import Player, Start, as_dealt
from .estimates import Chance, Comparison

_MOVES_NAMED = 3


class Trial:
    """The games played from the end of one turn. Game ``n`` of every trial has reshuffle ``n``."""

    def __init__(self, start: Start, play: Callable[[Start, int], Steps[bool]]) -> None:
        self.wins: list[bool] = []
        self._start, self._play = start, play

    @property
    def chance(self) -> Chance:
        return Chance.of_games(self.wins)

    def against(self, other: "Trial") -> Comparison:
        return Comparison.of(self.wins, other.wins)

    def play_one(self) -> Steps[None]:
        self.wins.append((yield from self._play(self._start, len(self.wins))))


def play_up_to(games: int, *trials: Trial) -> Steps[None]:
    """Bring the trials to so many games, side by side."""
    for played in range(min((len(trial.wins) for trial in trials), default=games), games):
        for trial in trials:
            if len(trial.wins) == played:
                yield from trial.play_one()
                yield None


@dataclass(frozen=True)
class Plan:
    """The rest of a turn. It has no moves if fair play has none to make."""

    moves: tuple[Move, ...]
    trial: Trial


class FairPlay:
    """For the moments of one game."""

    def __init__(self, seed: int) -> None:
        self._seed, self._player = seed, Player()
        self._trials: dict[Hashable, Trial] = {}

    def plan(self, seen: Seen) -> Steps[Plan]:
        """What hints would do with the rest of the turn."""
        position, moves = seen.imagined(), []
        # Where nothing is hidden, a turn may be the whole game, and the first plan says enough.
        while planned := self._player.moves_in_mind(Seen.hiding(position, seen.spots)):
            yield None
            for move in planned if seen.hides_nothing else planned[:1]:
                moves.append(move)
                if ends_turn(position, move):
                    return Plan(tuple(moves), self._trial(seen, position, move))
                position = position.play_unchecked(move)
        return Plan(tuple(moves), self._trial(seen, position, None))

    def plan_with(self, seen: Seen, move: Move) -> Steps[Plan]:
        """The move, and what hints would do after it."""
        position = seen.imagined()
        if ends_turn(position, move):
            return Plan((move,), self._trial(seen, position, move))
        rest = yield from self.plan(seen.play(move))
        return Plan((move, *rest.moves), rest.trial)

    def _trial(self, seen: Seen, last: Position, move: Move | None) -> Trial:
        key = (last.play_unchecked(move) if move else last).key, len(seen.unseen), bool(move)
        if key not in self._trials:
            self._trials[key] = Trial(Start(Seen.hiding(last, seen.spots), move), self._wins)
        return self._trials[key]

    def _wins(self, start: Start, number: int) -> Steps[bool]:
        ending = yield from self._player.play_out(start, start.reshuffle(self._seed, number))
        return ending.is_won


def fair_wins(start: Position, players: int = 1) -> Steps[int]:
    """How many players win the real deal. The first follows the hints, and the others have slight
    tastes of their own."""
    player, dealt, wins = Player(), as_dealt(start), 0
    for number in range(players):
        ending = yield from player.play_out(*dealt, asks_for_hints=not number, tastes=number)
        wins += ending.is_won
        yield None
    return wins


def ends_turn(position: Position, move: Move) -> bool:
    if move in (DRAW, REDEAL):
        return True
    after = position.play_unchecked(move)
    return after.face_down != position.face_down or len(after.reserve) < len(position.reserve)


def named(position: Position, move: Move, rivals: Iterable[Move] = ()) -> str:
    """A move by its cards, for the middle of a sentence. A draw's card is not given away."""
    return {DRAW: "a draw", REDEAL: "a redeal"}.get(move) or told_apart(position, move, rivals)


def plan_in_words(position: Position, moves: Iterable[Move], rivals: Iterable[Move] = ()) -> str:
    """``8♥ onto 9♥, then 7♥ onto 8♥ and a draw``."""
    steps: list[str] = []
    for move in moves:
        steps.append(named(position, move, () if steps else rivals))
        position = position.play_unchecked(move)
    if len(steps) > _MOVES_NAMED + 1:
        steps[_MOVES_NAMED:] = [f"{len(steps) - _MOVES_NAMED} more moves"]
    first, *others = steps
    if not others:
        return first
    *between, last = others
    return f"{first}, then {', '.join(between)}{' and ' * bool(between)}{last}"
