"""The chance of a win from here, and the moves in order."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from html import escape

from ..base.arguments import whole_number
from ..base.steps import Progress, Steps, reporting, run, within
from ..engine.moves import DRAW, REDEAL, Move
from ..engine.narration import counted
from ..engine.position import Position, Seen, as_seen
from ..pictures import html
from ..pictures.diagram import Diagram
from ..solver.solve import solving
from .estimates import LOST, OF_VERDICT, UNKNOWN, WON, Chance, value_of
from .fair_play import FairPlay, Plan, Trial, ends_turn, named, plan_in_words, play_up_to

__all__ = ["Analysis", "Chance", "RatedMove", "analyse", "analysing", "worth_showing"]

# That any move which is as good as the best is ranked below it.
_RISK = 0.05
_FIRST_GAMES, _GAMES_A_ROUND = 12, 4
_SEARCH_NODES = 10_000, 60_000, 400_000
_LIVE_SAMPLES, _LIVE_SECONDS = 400, 30
_FIRST_SHOWN_AFTER, _SHOWN_EVERY = 0.25, 0.4
_MOST_ARROWS = 3


@dataclass(frozen=True)
class RatedMove:
    move: Move
    chance: Chance
    reason: str
    rank: int
    """From 1. Moves that cannot be told apart share a rank."""
    is_idle: bool = False
    """It changes nothing: it can be taken straight back, or its cards would move on at once."""


@dataclass(frozen=True, repr=False)
class Analysis:
    seen: Seen
    chance: Chance
    moves: tuple[RatedMove, ...]
    """Best first. Of moves that differ only in the choice between like piles, one is listed."""
    samples: int
    """The reshuffles behind ``chance``; 0 where it is a verdict."""
    caption: str

    def rating_of(self, move: Move) -> RatedMove | None:
        """That of a legal move, or of the one listed for it. None if it only swaps like piles."""
        position = self.seen.imagined()
        reached = position.play(move).key
        alike = (each for each in self.moves if position.play_unchecked(each.move).key == reached)
        return next((replace(each, move=move) for each in alike), None)

    def __repr__(self) -> str:
        lines = [f"Chance of a win: {self.chance}. {self.caption}"]
        lines += [f"{m.rank:>3}  {m.move:<10} {m.chance!s:<18} {m.reason}" for m in self.moves]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        best = [each.move for each in worth_showing(self, _MOST_ARROWS) if each.rank == 1]
        arrows = [move for move in best if move not in (DRAW, REDEAL)]
        rows = [
            (str(each.rank), *map(html.unbroken, (each.move, each.chance)), escape(each.reason))
            for each in self.moves
        ]
        return html.side_by_side(
            Diagram(self.seen.imagined(), arrows=arrows)._repr_html_(),
            html.paragraph(f"Chance of a win: {self.chance}", bold=True)
            + html.paragraph(self.caption)
            + (html.table(("Rank", "Move", "Chance", ""), rows) if rows else ""),
        )


def analyse(position: Position | Seen, samples: int = 200, seed: int = 0) -> Analysis:
    """How often fair play wins over so many reshuffles of the unseen cards, after each move.

    Where nothing is hidden, it gives the solver's verdicts. The answer depends only on what a
    player can see, and on the seed. Raises InputError for a bad argument.
    """
    seen = as_seen(position, "analyse")
    samples, seed = whole_number("samples", samples, 1), whole_number("seed", seed, 0)
    analyst = _analyst(seen, samples, seed)
    run(analyst.work())
    return analyst.so_far()


def analysing(seen: Seen) -> Steps[Analysis]:
    """An analysis with ever firmer drafts. In the first, some chances may be unknown."""
    analyst = _analyst(seen, _LIVE_SAMPLES, 0)
    yield from reporting(
        within(_LIVE_SECONDS, analyst.work()),
        lambda _: Progress(draft=analyst.so_far()),
        first=_FIRST_SHOWN_AFTER,
        every=_SHOWN_EVERY,
    )
    return analyst.so_far()


def worth_showing(analysis: Analysis, most: int) -> list[RatedMove]:
    """The leader, and the best of the other moves that change something."""
    others = (each for each in analysis.moves[1:] if not each.is_idle)
    return [*analysis.moves[:1], *others][:most]


def _analyst(seen: Seen, samples: int, seed: int) -> "_ByPlayouts | _BySolving":
    if seen.hides_nothing or seen.is_stuck:
        return _BySolving(seen)
    return _ByPlayouts(seen, samples, seed)


def _distinct_moves(position: Position, first: Move | None) -> list[Move]:
    """One for each position that can be reached, other than this one with its piles swapped."""
    reached: dict[object, Move | None] = {position.key: None}
    for move in sorted(position.legal_moves(), key=lambda move: move != first):
        reached.setdefault(position.play_unchecked(move).key, move)
    return [move for move in reached.values() if move]


def is_idle(position: Position, line: Sequence[Move]) -> bool:
    """Of the first move of a line."""
    first, *rest = line
    if first in (DRAW, REDEAL) or first.target == "f" or ends_turn(position, first):
        return False
    if rest and (rest[0].source, rest[0].size) == (first.target, first.size):
        return True
    after = position.play_unchecked(first)
    return any(
        after.play_unchecked(back).key == position.key
        for back in after.legal_moves()
        if back.source == first.target
    )


def _opening(position: Position, move: Move) -> str:
    return {DRAW: "Draw", REDEAL: "Redeal"}.get(move) or named(position, move)


class _ByPlayouts:
    """A race between the moves. One that is shown to be worse than the leader drops out."""

    def __init__(self, seen: Seen, samples: int, seed: int) -> None:
        self._seen, self._position, self._samples = seen, seen.imagined(), samples
        self._fair = FairPlay(seed)
        self._hints: Plan | None = None
        self._plans: dict[Move, Plan | None] = {}

    def work(self) -> Steps[None]:
        hints = self._hints = yield from self._fair.plan(self._seen)
        first = hints.moves[0] if hints.moves else None
        self._plans = {
            move: hints if move == first else None
            for move in _distinct_moves(self._position, first)
        }
        games = min(_FIRST_GAMES, self._samples)
        yield from play_up_to(games, hints.trial)
        for move, plan in self._plans.items():
            self._plans[move] = plan or (yield from self._fair.plan_with(self._seen, move))

        racing = self._trials()
        while True:
            yield from play_up_to(games, hints.trial, *racing)
            if games == self._samples:
                break
            games = min(games + _GAMES_A_ROUND, self._samples)
            leader = max(racing, key=lambda trial: sum(trial.wins), default=hints.trial)
            racing = [trial for trial in racing if not self._beats(leader, trial)]
        yield from play_up_to(self._samples // 4, *self._trials())  # to rank those that dropped out

    def so_far(self) -> Analysis:
        wins = self._hints.trial.wins if self._hints else []
        chance, samples = Chance.of_games(wins), len(wins)
        caption = (
            f"How often fair play wins, over {counted(samples, 'reshuffle')} of the unseen cards."
        )
        return Analysis(self._seen, chance, tuple(self._rated()), samples, caption)

    def _trials(self) -> list[Trial]:
        return list(dict.fromkeys(plan.trial for plan in self._plans.values() if plan))

    def _beats(self, first: Trial, second: Trial) -> bool:
        trials = len(self._trials())
        return first.against(second).is_beyond_noise(_RISK / max(trials * (trials - 1), 1))

    def _rated(self) -> Iterator[RatedMove]:
        played = {move: plan for move, plan in self._plans.items() if plan and plan.trial.wins}
        trials = sorted(
            dict.fromkeys(plan.trial for plan in played.values()),
            key=lambda trial: -value_of(trial.chance),
        )
        rank = 0
        while trials:
            rank += 1
            # A rank holds the moves that none of those still left is shown to beat.
            equals = [t for t in trials if not any(self._beats(other, t) for other in trials)]
            equals = equals or trials
            plans = [plan for trial in equals for plan in played.values() if plan.trial is trial]
            for plan in sorted(plans, key=self._place_among_equals):
                idle = is_idle(self._position, plan.moves)
                yield RatedMove(plan.moves[0], plan.trial.chance, self._reason(plan), rank, idle)
            trials = [trial for trial in trials if trial not in equals]
        for move in self._plans:
            if move not in played:
                words = f"{_opening(self._position, move)}: not tried yet."
                yield RatedMove(move, UNKNOWN, words, max(rank, 1), is_idle(self._position, [move]))

    def _place_among_equals(self, plan: Plan) -> tuple[bool, bool, float, int]:
        """Their figures differ only by noise, so the hint's move leads."""
        is_hint = plan is self._hints
        return not is_hint, self._is_a_detour(plan), -value_of(plan.trial.chance), len(plan.moves)

    def _is_a_detour(self, plan: Plan) -> bool:
        after_two = reduce(Position.play_unchecked, plan.moves[:2], self._position)
        return after_two.key == self._position.key

    def _reason(self, plan: Plan) -> str:
        """The move, and how fair play would finish the turn."""
        opening, *others = plan.moves
        if self._is_a_detour(plan):
            return f"{_opening(self._position, opening)}: fair play would take it straight back."
        words = plan_in_words(self._position, plan.moves)
        return f"{words if others else _opening(self._position, opening)}."


class _BySolving:
    """Searches of the position and of what each move leads to, with ever larger budgets."""

    def __init__(self, seen: Seen) -> None:
        self._seen, self._position = seen, seen.imagined()
        self._moves = _distinct_moves(self._position, None)
        self._is_lost = seen.is_stuck
        self._after: dict[Move, Chance] = {}
        self._lengths: dict[Move, int] = {}  # of the wins that start with each move

    def work(self) -> Steps[None]:
        for nodes in _SEARCH_NODES if self._moves else ():
            if not self._chance().is_known:
                whole = yield from solving(self._position, nodes=nodes)
                self._is_lost = whole.verdict == "unwinnable"
                for move in whole.moves[:1]:
                    self._moves = _distinct_moves(self._position, move)
                    self._after[move], self._lengths[move] = WON, len(whole.moves)
                yield None
            for move in self._moves:
                if not self._chance_after(move).is_known:
                    rest = yield from solving(self._position.play_unchecked(move), nodes=nodes)
                    self._after[move] = OF_VERDICT[rest.verdict]
                    if rest.verdict == "winnable":
                        self._lengths[move] = 1 + len(rest.moves)
                    yield None

    def so_far(self) -> Analysis:
        chances = {move: self._chance_after(move) for move in self._moves}
        ranks = [each for each in (WON, UNKNOWN, LOST) if each in chances.values()]
        moves = [
            RatedMove(
                move,
                chance,
                self._reason(move),
                1 + ranks.index(chance),
                is_idle(self._position, [move]),
            )
            for move, chance in chances.items()
        ]
        moves.sort(key=lambda each: (each.rank, self._lengths.get(each.move, math.inf)))
        return Analysis(self._seen, self._chance(), tuple(moves), 0, self._caption())

    def _chance_after(self, move: Move) -> Chance:
        return LOST if self._is_lost else self._after.get(move, UNKNOWN)

    def _chance(self) -> Chance:
        if self._seen.is_won or self._lengths:
            return WON
        return LOST if all(self._chance_after(move) == LOST for move in self._moves) else UNKNOWN

    def _reason(self, move: Move) -> str:
        words = _opening(self._position, move)
        if move in self._lengths:
            return f"{words}: the solver wins this way, in {counted(self._lengths[move], 'move')}."
        is_lost = self._chance_after(move) == LOST
        return f"{words}: {'no win is left' if is_lost else 'the solver has not decided it'}."

    def _caption(self) -> str:
        if self._seen.is_won or self._seen.is_stuck:
            return "The game is won." if self._seen.is_won else "No move is left."
        return {
            WON: "Nothing is hidden, and the solver has found a win.",
            LOST: "Nothing is hidden, and the solver has proved that no win is left.",
            UNKNOWN: "Nothing is hidden, but the solver has found neither a win nor a proof.",
        }[self._chance()]
