"""Fair play: the turn that hints would play, and how often they win from where a turn ends.

A *turn* runs until the stock is turned or a hidden card shows. Until then no luck comes in, so two
ways of playing that end a turn alike have the very same chance, and share one ``Trial``.
"""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from ..base.steps import Steps
from ..engine.moves import DRAW, REDEAL, Move
from ..engine.narration import told_apart
from ..engine.position import Position, Seen
from ..solver.player import Ending, Player, Start, as_dealt
from .estimates import Chance, Comparison, chance_at

_MOVES_NAMED = 3
_GAMES_A_GUESS = 4  # the network's guess at a chance counts for so many games
_GAMES_TO_STAND_ALONE = 24
_BIASES = [step / 4 for step in range(-60, 61)]
_RESHUFFLES_A_GUESS, _SEED_OF_GUESSES = 4, -1  # no review has that seed, so its games are apart


class Trial:
    """The games played from the end of one turn. Game ``n`` of every trial has reshuffle ``n``."""

    def __init__(
        self, start: Start, play: Callable[[Start, int], Steps[Ending]], log_odds: float = 0
    ) -> None:
        self.start, self._play = start, play
        self.log_odds = log_odds
        """Of a win, by the network. It is rough, but needs no games and owes nothing to luck."""
        self.bias = 0.0
        """What the games of all trials say should be added to that."""
        self.wins: list[bool] = []
        self.endings: list[Ending] = []

    @property
    def _guess(self) -> float:
        return chance_at(self.log_odds + self.bias)

    @property
    def likely(self) -> float:
        """The chance, by the games and the network together. It steers work, and is not shown."""
        guessed = _GAMES_A_GUESS * self._guess
        return (sum(self.wins) + guessed) / (len(self.wins) + _GAMES_A_GUESS)

    @property
    def chance(self) -> Chance:
        return Chance.of_games(self.wins)

    @property
    def steadied(self) -> Chance:
        """For a graph, which a few games a point would make jagged. The network stands in for
        those of the first games that are yet to be played. The interval is the games' own."""
        chance, missing = self.chance, _GAMES_TO_STAND_ALONE - len(self.wins)
        if missing <= 0 or not chance.is_known:
            return chance
        wins = sum(self.wins) + missing * self._guess
        value = min(max(wins / _GAMES_TO_STAND_ALONE, chance.low), chance.high)
        return replace(chance, value=value)

    def against(self, other: "Trial") -> Comparison:
        return Comparison.of(self.wins, other.wins)

    def play_one(self) -> Steps[None]:
        self.endings.append((yield from self._play(self.start, len(self.wins))))
        self.wins.append(self.endings[-1].is_won)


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
        self._games = 0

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

    def plan_beside(self, seen: Seen, made: Sequence[Move]) -> Steps[Plan]:
        """Like ``plan``, but quicker: it thinks again only where the player parts from its plan."""
        position, moves, planned = seen.imagined(), list[Move](), list[Move]()
        while True:
            count = len(moves)
            if not planned or (moves == [*made[:count]] and planned[0] not in made[count:][:1]):
                planned = self._player.moves_in_mind(Seen.hiding(position, seen.spots))
                yield None
            move = planned.pop(0) if planned else None
            if move is None or ends_turn(position, move):
                return Plan((*moves, *filter(None, [move])), self._trial(seen, position, move))
            moves.append(move)
            position = position.play_unchecked(move)

    def plan_with(self, seen: Seen, move: Move) -> Steps[Plan]:
        """The move, and what hints would do after it."""
        position = seen.imagined()
        if ends_turn(position, move):
            return Plan((move,), self._trial(seen, position, move))
        rest = yield from self.plan(seen.play(move))
        return Plan((move, *rest.moves), rest.trial)

    def trial_after(self, seen: Seen, move: Move) -> Trial:
        """Of a move that ends the turn."""
        return self._trial(seen, seen.imagined(), move)

    def by_turns(self, *works: Steps[None]) -> Steps[None]:
        """Let each work play a game in turn. They change places between games, not by the clock,
        so the outcome is the same on any machine."""
        waiting = deque(works)
        while waiting:
            games = self._games
            for news in waiting[0]:
                yield news
                if self._games > games:
                    waiting.rotate(-1)
                    break
            else:
                waiting.popleft()

    def calibrate(self) -> None:
        """Fit the network to the games so far. It ranks boards well, but in some games it takes
        a sure win for a long shot."""
        played = [trial for trial in self._trials.values() if trial.wins]
        wins = sum(fmean(trial.wins) for trial in played)

        def misfit(bias: float) -> float:
            expected = sum(chance_at(trial.log_odds + bias) for trial in played)
            return abs(expected - wins) + abs(bias) / 2

        bias = min(_BIASES, key=misfit)
        for trial in self._trials.values():
            trial.bias = bias

    def _trial(self, seen: Seen, last: Position, move: Move | None) -> Trial:
        key = (last.play_unchecked(move) if move else last).key, len(seen.unseen), bool(move)
        if key not in self._trials:
            start = Start(Seen.hiding(last, seen.spots), move)
            self._trials[key] = Trial(start, self._play, log_odds_of(start, self._player))
        return self._trials[key]

    def _play(self, start: Start, number: int) -> Steps[Ending]:
        ending = yield from self._player.play_out(start, start.reshuffle(self._seed, number))
        self._games += 1
        return ending


def log_odds_of(start: Start, player: Player) -> float:
    """It looks one turn on, over a few fixed reshuffles, since a good move that is passed over
    may well be there after the draw."""
    numbers = range(1 if start.seen.hides_nothing else _RESHUFFLES_A_GUESS)
    return fmean(player.log_odds(start, start.reshuffle(_SEED_OF_GUESSES, n)) for n in numbers)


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
