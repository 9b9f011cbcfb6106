"""Where a game was decided, and by which cards. The network looks, and playouts measure."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from ..base.steps import Steps
from ..engine.cards import labels
from ..engine.position import Seen
from .estimates import Chance, value_of
from .fair_play import Trial, play_up_to
from .mistakes import Turn

_GAMES, _CARDS_TRIED = 24, 2
_GAMES_A_GUESS = 10  # the network's guess at a chance counts for so many games
_SETTLED, _LEAST_SWING, _RISK = 0.1, 0.1, 0.1

_Card = tuple[Turn, Turn]
"""The turns before and after it."""


class Luck:
    def __init__(self, turns: Sequence[Turn]) -> None:
        self.shown: dict[int, str] = {}
        """By depth, the cards that had just turned up."""
        self._turns = turns
        self._is_confirmed = False

    def note(self, depth: int, before: Seen, after: Seen) -> None:
        self.shown[depth] = labels(Counter(before.unseen) - Counter(after.unseen))

    def confirm(self, is_won: bool) -> Steps[None]:
        """Play games on each side of the cards that seem to have mattered most."""
        for card in self._telling_cards(is_won)[:_CARDS_TRIED]:
            yield from play_up_to(_GAMES, card[0].played, card[1].hints.trial)
            if _swing(card, is_won) >= 2 * _LEAST_SWING:
                break
        self._is_confirmed = True

    def in_words(self, is_won: bool, ending: Chance) -> str:
        """``ending`` is the solver's verdict from where nothing was hidden."""
        start = self._turns[0].hints.trial
        if is_won and value_of(start.chance) >= 1 - _SETTLED:
            return "Fair play nearly always wins from this start."
        began = f"The chance began at about {_percent(start)}."
        if not self._is_confirmed:
            return began
        return " ".join(filter(None, (began, self._decided(is_won, ending), self._card(is_won))))

    def _telling_cards(self, is_won: bool) -> list[_Card]:
        cards = [pair for pair in pairwise(self._turns) if self.shown.get(pair[1].first)]
        return sorted(cards, key=lambda card: -_swing(card, is_won))

    def _card(self, is_won: bool) -> str:
        for before, after in self._telling_cards(is_won):
            was, now = before.played, after.hints.trial
            games = now.against(was) if is_won else was.against(now)
            if games.games >= _GAMES and games.lead >= _LEAST_SWING:
                verb = "was" if games.is_beyond_noise(_RISK / len(self._turns)) else "seems to be"
                return (
                    f"The {'best' if is_won else 'worst'} luck {verb} {self.shown[after.first]} at "
                    f"move {after.first}, which took the chance from about {_percent(was)} to "
                    f"{_percent(now)}."
                )
        return f"No one card clearly {'raised' if is_won else 'lowered'} it."

    def _decided(self, is_won: bool, ending: Chance) -> str:
        if ending.value == 1 and not is_won:
            return f"It could still be won after move {self._turns[-1].last + 1}."
        # The last turn in which the other result was still in question.
        last = next(
            (t for t in self._turns[::-1] if abs(_likely(t.hints.trial) - is_won) > _SETTLED), None
        )
        if last is None:
            return "" if is_won else "The deal all but decided the game, which never looked up."
        if last is self._turns[-1] and not ending.is_known:
            return ""
        return f"The game was as good as {'won' if is_won else 'lost'} after move {last.last + 1}."


def _likely(trial: Trial) -> float:
    return (sum(trial.wins) + _GAMES_A_GUESS * trial.guess) / (len(trial.wins) + _GAMES_A_GUESS)


def _swing(card: _Card, is_won: bool) -> float:
    rise = _likely(card[1].hints.trial) - _likely(card[0].played)
    return rise if is_won else -rise


def _percent(trial: Trial) -> str:
    return f"{100 * value_of(trial.chance):.0f} %"
