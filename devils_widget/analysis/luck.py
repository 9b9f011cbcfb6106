"""Where a game was decided, and by which cards. The network looks, and playouts measure."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, pairwise

from ..base.steps import Steps
from ..engine.cards import Card, labels
from ..engine.position import Seen
from ..history.tree import Node
from .estimates import Chance, value_of
from .fair_play import Trial, play_up_to
from .harm import why_a_start_is_poor
from .mistakes import Turn

_GAMES, _ROUNDS, _CARDS_TRIED, _FEWEST_CARDS = 24, 4, 2, 4
_SETTLED, _LEAST_SWING, _RISK = 0.1, 0.1, 0.1
_NEAR_THE_PEAK = 0.8

_Card = tuple[Turn, Turn]
"""The turns before and after it."""


class Luck:
    """The game is *in question* while the result that did not come has a chance of over a tenth.

    It was decided in the *stretch* from the last peak of that chance to the last such turn.
    """

    def __init__(self, line: Sequence[Node], turns: Sequence[Turn]) -> None:
        self.shown: dict[int, list[Card]] = {}
        """By depth, the cards that had just turned up."""
        self._line, self._turns, self._is_won = line, turns, line[-1].position.is_won
        self._stretch: range | None = None
        self._tried: range | None = None  # the last stretch whose telling cards were tried

    def note(self, depth: int, before: Seen, after: Seen) -> None:
        self.shown[depth] = [*(Counter(before.unseen) - Counter(after.unseen)).elements()]

    def confirm(self) -> Steps[None]:
        """Play games at the ends of the stretch until they hold still, and at its telling cards."""
        if not self._turns:
            return
        for _ in range(_ROUNDS):
            stretch = self._likely_stretch()
            ends = [self._turns[index].hints.trial for index in (*stretch[:1], *stretch[-1:])]
            yield from play_up_to(_GAMES, *ends, self._after(stretch))
            self._stretch = stretch
            if stretch == self._likely_stretch():
                break
        for card in self._telling_cards(stretch)[:_CARDS_TRIED]:
            yield from play_up_to(_GAMES, card[0].played, card[1].hints.trial)
            if self._swing(card) >= 2 * _LEAST_SWING:
                break
        self._tried = stretch

    def decided(self, ending: Chance) -> tuple[int, int] | None:
        """The depths at the ends of the stretch. None if the game was never in question, or still
        was at the last turn. ``ending`` is the solver's verdict from where nothing was hidden."""
        if not (stretch := self._stretch) or (ending.value == 1 and not self._is_won):
            return None
        is_open = stretch.stop == len(self._turns) and ending.value != self._is_won
        if is_open and self._doubt(self._after(stretch)) > _SETTLED:
            return None
        return self._turns[stretch[0]].first, self._end_of(self._turns[stretch[-1]])

    def in_words(self, ending: Chance) -> str:
        start, stretch, last = self._turns[0].hints.trial, self._stretch, self._turns[-1]
        began = f"The chance began at about {_percent(start)}."
        if stretch is None:
            return began if len(start.wins) >= _GAMES else ""
        if ending.value == 1 and not self._is_won:
            return f"{began} The last hidden card, at move {self._end_of(last)}, left a win."
        if not stretch and self._is_won:
            return "Fair play nearly always wins from this start."
        if not stretch:
            words = f"The deal decided this game: the chance began at about {_percent(start)}"
            return f"{words}, and stayed low. {why_a_start_is_poor(start)}".strip()
        now = _percent(self._after(stretch))
        if not (depths := self.decided(ending)):
            return f"{began} After move {self._end_of(last)} it stood at about {now}."
        if stretch.stop == len(self._turns) and ending.value == self._is_won:
            now = f"{100 * self._is_won} %"
        since, until = depths[0] + 1, depths[1]
        where = f"from move {since} to move {until}" if since < until else f"at move {until}"
        was = _percent(self._turns[stretch[0]].hints.trial)
        went = f"{'rose' if self._is_won else 'fell'} from about {was} to {now}"
        decided = f"The game was decided {where}, where it {went}."
        return f"{began} {decided} {self._cards(stretch)}".strip()

    def _end_of(self, turn: Turn) -> int:
        return min(turn.last + 1, len(self._line) - 1)

    def _doubt(self, trial: Trial) -> float:
        return abs(trial.likely - self._is_won)

    def _likely_stretch(self) -> range:
        doubts = [self._doubt(turn.hints.trial) for turn in self._turns]
        in_question = [index for index, doubt in enumerate(doubts) if doubt > _SETTLED]
        if not in_question:
            return range(0)
        peak = max(index for index in in_question if doubts[index] >= _NEAR_THE_PEAK * max(doubts))
        return range(peak, in_question[-1] + 1)

    def _after(self, stretch: range) -> Trial:
        following = self._turns[stretch.stop :]
        return following[0].hints.trial if following else self._turns[-1].played

    def _telling_cards(self, stretch: range) -> list[_Card]:
        pairs = pairwise(self._turns[stretch.start : stretch.stop + 1])
        return sorted((pair for pair in pairs if self.shown[pair[1].first]), key=self._swing)[::-1]

    def _swing(self, card: _Card) -> float:
        return self._doubt(card[0].played) - self._doubt(card[1].hints.trial)

    def _cards(self, stretch: range) -> str:
        for before, after in self._telling_cards(stretch):
            was, now = before.played, after.hints.trial
            games = now.against(was) if self._is_won else was.against(now)
            if games.games >= _GAMES and games.lead >= _LEAST_SWING:
                verb = "was" if games.is_beyond_noise(_RISK / len(self._turns)) else "seems to be"
                return (
                    f"The {'best' if self._is_won else 'worst'} luck {verb} "
                    f"{labels(self.shown[after.first])} at move {after.first}, which took it from "
                    f"about {_percent(was)} to {_percent(now)}."
                )
        turns = [self._turns[index] for index in stretch]
        return self._run_of_cards(turns) if stretch == self._tried else ""

    def _run_of_cards(self, turns: Sequence[Turn]) -> str:
        """Where no one card stands out."""
        if any(turn.is_mistake for turn in turns):
            return ""
        came = Counter(chain.from_iterable(self.shown.get(turn.last + 1, ()) for turn in turns))
        first, last = (self._line[at].position for at in (turns[0].first, turns[-1].last))
        unused = (came & (Counter(last.waste) - Counter(first.waste))).total()
        if self._is_won or came.total() < _FEWEST_CARDS or 2 * unused <= came.total():
            return "No one card stands out."
        return f"No one card did it: {unused} of the {came.total()} drawn stayed in the waste."


def _percent(trial: Trial) -> str:
    return f"{100 * value_of(trial.chance):.0f} %"
