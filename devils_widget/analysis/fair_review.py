"""A review by what the player could know: the chance at each turn, and who changed it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, pairwise

from ..base.steps import Steps
from ..engine.moves import REDEAL, Move
from ..engine.narration import counted, listed
from ..engine.position import Seen
from ..history.tree import Node
from ..solver.solve import Solution, solving
from .accuracy import Accuracy
from .estimates import UNKNOWN, Chance
from .fair_play import FairPlay, Plan, Trial, ends_turn, named, plan_in_words, play_up_to
from .findings import Cause, Mistake, Point, Review
from .harm import why_by_games
from .hindsight import TurningPoint, find_turning_point
from .luck import Luck
from .mistakes import LEAST_COST, Turn, find_the_harm, hunt, small_losses

_FIRST_GAMES, _OPENING_GAMES, _GAMES_ALL_ALIKE = 3, 24, 40
_GAMES_FOR_A_WHY, _GAMES_FOR_A_COST = 48, 160
_MOST_DOUBTS, _DOUBTS_PLACED = 3, 6
# Dear mistakes are looked for first. Each hunt has a cost, the odds at which it gives a turn up,
# and the games that each point of the graph then gets.
_HUNTS = (0.2, 1 / 25, 24), (0.1, 1 / 8, 100)
_ENDGAME_NODES, _RIVAL_NODES = (10_000, 100_000), 200_000
_OUT_OF_TIME = "The time ran out before every turn was judged."
_CAPTION = (
    "The chance is how often fair play wins over reshuffles of the unseen cards, or the solver's "
    "verdict once nothing is hidden."
)


class FairReview:
    def __init__(self, line: Sequence[Node], seed: int) -> None:
        self._line = line
        self._moves = [node.move for node in line[1:] if node.move]
        self._redealt = 1 + [*self._moves, REDEAL].index(REDEAL)
        self._fair = FairPlay(seed)
        self._turns: list[Turn] = []
        self._luck = Luck(line, self._turns)
        self._accuracy = Accuracy()
        self._in_the_open = len(line)  # the first depth at which nothing is hidden
        self._endgame = TurningPoint(len(line) - 1, len(line))
        self._rival: Solution | None = None
        self._has_judged_all = False

    def work(self) -> Steps[None]:
        """The most telling work comes first, since the time may run out at any step."""
        if (start := self._line[0].position).rules.redeals != 0:
            self._rival = yield from solving(start, nodes=_RIVAL_NODES)
        yield from self.reading()
        trials = [turn.hints.trial for turn in self._turns]
        yield from play_up_to(_FIRST_GAMES, *trials)
        self._fair.calibrate()
        yield from self._place_doubts()
        for cost, odds, games in _HUNTS:
            yield from self._fair.by_turns(self._hunt(cost, odds), self._find_the_luck(trials))
            yield from self._luck.confirm()  # the hunt's games may have moved it
            yield from play_up_to(min(games, _GAMES_ALL_ALIKE), *trials)
            yield from play_up_to(games, *(each for each in trials if len(set(each.wins)) > 1))
            yield from self._luck.confirm()
            for turn in self._turns:
                if turn.blamed:
                    yield from play_up_to(_GAMES_FOR_A_COST, turn.hints.trial, turn.played)

    def reading(self) -> Steps[None]:
        """The part of the work that plays no games. It gives a first accuracy."""
        yield from self._read_turns()
        yield from self._solve_the_endgame()
        if self._turns:
            yield from self._accuracy.read_turns(self._turns, self._line, self._seen, self._fair)
        else:
            yield from self._accuracy.read_moves(self._line[: self._endgame.lost + 1])

    def so_far(self, *, is_complete: bool) -> Review:
        mistakes = [self._mistake(turn) for turn in self._turns if turn.is_mistake]
        thrown_away = self._endgame.mistake(self._line, 1.0, "With nothing hidden")
        mistakes += thrown_away
        doubts = self._doubts()
        points = tuple(self._points({mistake.depth + 1 for mistake in mistakes}))
        sentences = (
            self._on_luck(points[0].chance),
            self._on_the_player(mistakes),
            _on_doubts(doubts),
            _on_small_losses(self._turns, self._has_judged_all),
            self._against_the_solver(),
            _OUT_OF_TIME if is_complete and not self._has_judged_all else "",
        )
        summary = " ".join(filter(None, sentences))
        return Review(
            points=points,
            mistakes=tuple(mistakes),
            summary=summary,
            caption=_CAPTION,
            is_complete=is_complete,
            solutions={0: self._rival} if self._rival else {},
            doubts=tuple(doubts),
            decided=self._luck.decided(self._ending),
            accuracy=self._accuracy.figure(has_thrown_a_win_away=bool(thrown_away)),
        )

    # The work

    @property
    def _ending(self) -> Chance:
        """The solver's verdict from where nothing was hidden."""
        is_open = self._in_the_open < len(self._line)
        return self._endgame.chance_at(self._in_the_open) if is_open else UNKNOWN

    @property
    def _is_won(self) -> bool:
        return self._line[-1].position.is_won

    def _seen(self, depth: int) -> Seen:
        return Seen.of(self._line[depth].position, has_redealt=depth >= self._redealt)

    def _read_turns(self) -> Steps[None]:
        first, seen = 0, self._seen(0)
        while not seen.hides_nothing:
            last = first
            while last < len(self._moves) and not ends_turn(
                self._line[last].position, self._moves[last]
            ):
                last += 1
            made = tuple(self._moves[first : last + 1])
            hints = yield from self._fair.plan_beside(seen, made)
            if made == hints.moves[: len(made)]:
                played = hints
            elif last == len(self._moves):
                played = yield from self._fair.plan(self._seen(last))
            else:
                played = yield from self._fair.plan_with(self._seen(last), self._moves[last])
            self._add(Turn(first, last, hints, played.trial))
            yield None
            if last == len(self._moves):
                return
            first, before, seen = last + 1, seen, self._seen(last + 1)
            self._luck.note(first, before, seen)
        self._in_the_open = first
        self._endgame.won = first - 1

    def _add(self, turn: Turn) -> None:
        """If no new card showed, the last turn left just what the hints make of this one. A playout
        plans less well, and would blame the player for a move that was only put off."""
        for before in self._turns[-1:]:
            if before.played is not before.hints.trial and not self._luck.shown[turn.first]:
                before.played = turn.hints.trial
        self._turns.append(turn)

    def _solve_the_endgame(self) -> Steps[None]:
        def solve(depth: int, nodes: float) -> Steps[Solution]:
            return solving(self._line[depth].position, nodes=int(nodes))

        return find_turning_point(self._endgame, len(self._line), solve, _ENDGAME_NODES)

    def _hunt(self, cost: float, odds: float) -> Steps[None]:
        yield from hunt(self._turns, cost, odds, self._blame)
        self._has_judged_all = True
        yield from self._place_doubts()

    def _find_the_luck(self, trials: Sequence[Trial]) -> Steps[None]:
        yield from play_up_to(_OPENING_GAMES, *trials[:1])
        yield from self._luck.confirm()

    def _most_doubtful(self) -> list[Turn]:
        doubtful = (turn for turn in self._turns if turn.is_doubtful)
        return sorted(doubtful, key=lambda turn: (-turn.likely_cost, -turn.odds_lost))

    def _place_doubts(self) -> Steps[None]:
        for turn in self._most_doubtful()[:_DOUBTS_PLACED]:
            if not turn.doubted:
                plans = yield from self._plans_in(turn)
                values = [*(plan.trial.log_odds for plan in plans), turn.played.log_odds]
                falls = [before - after for before, after in pairwise(values)]
                places = [
                    (turn.first + index, plan)
                    for index, plan in enumerate(plans[: len(self._moves) - turn.first])
                    if plan.moves and plan.moves[0] != self._moves[turn.first + index]
                ]
                turn.doubted = max(places, key=lambda at: falls[at[0] - turn.first], default=None)

    def _plans_in(self, turn: Turn) -> Steps[list[Plan]]:
        """Those of the hints, at each depth of the turn."""
        plans = [turn.hints]
        for depth in range(turn.first, turn.last):
            plan = plans[-1]
            if plan.moves[:1] == (self._moves[depth],):
                plans.append(Plan(plan.moves[1:], plan.trial))
            else:
                rest = self._moves[depth + 1 : turn.last + 1]
                plans.append((yield from self._fair.plan_beside(self._seen(depth + 1), rest)))
        return plans

    def _blame(self, turn: Turn) -> Steps[None]:
        plans = yield from self._plans_in(turn)
        if turn.last == len(self._moves):  # the line ends here, so there is no last move to blame
            turn.played = plans.pop().trial
        if turn.played is not turn.hints.trial:
            yield from find_the_harm(turn, plans)
            # The games that first showed it were picked for that, and overstate its cost.
            yield from play_up_to(_GAMES_FOR_A_WHY, turn.hints.trial, turn.played)
            yield from self._luck.confirm()

    # What it has found

    def _points(self, after_mistakes: set[int]) -> Iterator[Point]:
        chances = list(chain.from_iterable(map(_chances_in, self._turns)))
        for depth, node in enumerate(self._line):
            chance = chances[depth] if depth < len(chances) else UNKNOWN
            if depth >= self._in_the_open:
                chance = self._endgame.chance_at(depth)
            is_luck = not depth or (self._luck.shown.get(depth) and depth not in after_mistakes)
            cause: Cause = "cards" if is_luck else "player"
            yield Point(depth, chance, cause, node.move)

    def _mistake(self, turn: Turn) -> Mistake:
        assert turn.blamed
        (depth, better), games = turn.blamed, turn.games
        position, move = self._line[depth].position, self._moves[depth]
        could, did = (
            round(100 * sum(trial.wins[: games.games]) / games.games)
            for trial in (turn.hints.trial, turn.played)
        )
        made = named(position, move, better.moves[:1])
        reason = (
            f"Move {depth + 1}, {made}, took the chance from about {could} % to {did} %. "
            f"Better was {plan_in_words(position, better.moves, [move])}."
        )
        why = why_by_games(position, better.trial, turn.played, turn.hints.trial)
        return Mistake(depth, move, better.moves, games.lead, reason, *why)

    def _doubts(self) -> list[Mistake]:
        doubts = []
        for turn in [turn for turn in self._most_doubtful() if turn.doubted][:_MOST_DOUBTS]:
            assert turn.doubted
            depth, better = turn.doubted
            position, move = self._line[depth].position, self._moves[depth]
            reason = (
                f"Move {depth + 1}, {named(position, move, better.moves[:1])}, is doubtful, but "
                "was not shown to be a mistake. "
                f"The hints prefer {plan_in_words(position, better.moves, [move])}."
            )
            why = why_by_games(position, better.trial, turn.played, turn.hints.trial)
            doubt = Mistake(depth, move, better.moves, turn.likely_cost, reason, *why)
            doubts.append(replace(doubt, is_proved=False))
        return sorted(doubts, key=lambda doubt: doubt.depth)

    def _against_the_solver(self) -> str:
        if not (self._rival and self._rival.moves and self._moves):
            return ""
        yours = "You won in" if self._is_won else "You have used"
        return (
            f"{yours} {_length(self._moves)}; the solver, seeing every card, won in "
            f"{_length(self._rival.moves)}."
        )

    def _on_luck(self, start: Chance) -> str:
        if start.value is None:
            return ""
        if not self._turns:
            could = "could" if start.value else "could not"
            return f"Nothing was hidden, and the game {could} be won."
        if not self._moves:
            return f"The chance is about {100 * start.value:.0f} %, and no move has been made."
        return self._luck.in_words(self._ending)

    def _on_the_player(self, mistakes: Sequence[Mistake]) -> str:
        if mistakes:
            worst = max(mistakes, key=lambda mistake: mistake.cost or 0)
            number, points = worst.depth + 1, f"about {100 * (worst.cost or 0):.0f} points"
            cost = "the game" if worst.depth >= self._in_the_open else points
            if len(mistakes) == 1:
                return f"Move {number} was a mistake, which cost {cost}."
            return f"Of {len(mistakes)} mistakes the worst was move {number}, which cost {cost}."
        if not self._has_judged_all:
            return ""
        found = self._endgame
        if self._in_the_open <= found.won < found.lost < len(self._line):
            return f"You let a win slip somewhere from move {found.won + 1} to move {found.lost}."
        return "No move of yours was shown to be a mistake." if self._moves else ""


def _on_small_losses(turns: Sequence[Turn], has_judged_all: bool) -> str:
    count, total = small_losses(turns)
    if count < 2:
        return ""
    if total is None or total < LEAST_COST:
        words = f"In {count} turns the hints look better, but no loss could be measured."
        return words * has_judged_all
    amount = f"roughly {5 * round(20 * total)} points" if total < 1 else "more than a whole game"
    return f"Small losses in {count} turns add up to {amount}."


def _on_doubts(doubts: Sequence[Mistake]) -> str:
    numbers = listed([str(doubt.depth + 1) for doubt in doubts])
    if len(doubts) > 1:
        return f"Moves {numbers} are doubtful."
    return f"Move {numbers} is doubtful." if doubts else ""


def _chances_in(turn: Turn) -> list[Chance]:
    """For each depth of the turn. A change that noise could explain only widens the interval."""
    best, left = turn.hints.trial.steadied, turn.played.steadied
    depths = range(turn.first + 1, turn.last + 1)
    if turn.blamed and turn.is_mistake:
        return [best, *(best if depth <= turn.blamed[0] else left for depth in depths)]
    if best.is_known and left.is_known:
        within = Chance(best.value, min(best.low, left.low), max(best.high, left.high))
        return [best, *[within] * len(depths)]
    return [best] * (1 + len(depths))


def _length(moves: Sequence[Move]) -> str:
    passes = 1 + moves.count(REDEAL)
    return f"{counted(len(moves), 'move')} and {passes} pass{'es' * (passes > 1)}"
