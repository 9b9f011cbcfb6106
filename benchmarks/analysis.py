"""Whether chances and reviews can be believed, and how long they take.

python -m benchmarks.analysis calibration forty_devils --first 5001 --seconds 200

Each measure takes deal after deal until it has had so many seconds. All times are CPU time, those
that a review allows itself included, so that a busy machine gives the same figures.

speed        the time to a first figure, and a review's longest step, which Cancel waits for
calibration  the chances given along games of the hints, against how those games ended
gap          how far the playouts behind a chance fall short of the hints, on the same cards
difficulty   how often the hints win easy, medium and hard deals
hints        how many games played by the hints are said to have a mistake
blame        the same for a twin of the hints, as good but with other whims; the graph gets no games
careless     how often a review finds one bad turn, in the game of an uneven player
glaring      the same for turns that the network dislikes too: quicker to plant, and easier to find
accuracy     that of four players, before playouts have priced their mistakes, on good and bad deals
"""

import argparse
import math
import random
import statistics
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from itertools import compress, count, islice, pairwise, takewhile
from time import process_time
from typing import Any
from unittest.mock import patch

import devils_widget as dw
from devils_widget.analysis import difficulty as grading
from devils_widget.analysis import fair_review
from devils_widget.analysis.chances import analysing
from devils_widget.analysis.fair_play import FairPlay, ends_turn, fair_wins, play_up_to
from devils_widget.analysis.luck import Luck
from devils_widget.analysis.review import Review, reviewing
from devils_widget.base import steps
from devils_widget.base.intervals import exact_interval
from devils_widget.base.steps import Stepping, run, within
from devils_widget.players.judging import score
from devils_widget.solver.player import Player, as_dealt

BANDS = (0, 5), (5, 20), (20, 40), (40, 60), (60, 80), (80, 95), (95, 101)
MOST_MOVES = 400
PLAYER = Player()
LOOKS_CARELESS = 700  # a loss in the look-ahead's score, without which a turn is not worth sieving
# Games, and the costs that keep a careless turn in the running. The second set has fresh shuffles.
SIEVE = [(10, 0.2, 0.6), (40, 0.15, 0.3)], [(100, 0.12, 0.28), (200, 0.15, 0.25)]
QUICK_SIEVE = [(12, 0.08, 0.5)], [(48, 0.1, 0.35), (128, 0.14, 0.28)]
Meshes = list[tuple[int, float, float]]


def speed(deals: Iterator[dw.Position]) -> None:
    firsts, stops = [], []
    for start in deals:
        game, chooser = played(start), random.Random(start.number)
        game.goto(chooser.randrange(len(game.moves)))
        began = process_time()
        drafts = (news.draft for news in analysing(game.seen()) if news)
        next((each for each in drafts if each.chance.is_known), None)
        firsts.append(process_time() - began)
        times = [process_time(), *(process_time() for _ in within(2, reviewing(game.line, 20)))]
        stops.append(max(after - before for before, after in pairwise(times)))
    print(
        f"{len(firsts)} positions. First figure: {spread(firsts)}. Longest step: {spread(stops)}."
    )


def calibration(deals: Iterator[dw.Position]) -> None:
    """A game counts once in a band, at its first position there, so the counts are independent."""
    bands = defaultdict(dict)
    for start in deals:
        game, fair = played(start), FairPlay(start.number)
        is_won = game.position.is_won
        for depth in range(random.Random(start.number).randrange(40), len(game.moves), 40):
            game.goto(depth)
            if game.seen().hides_nothing:
                break
            trial = run(fair.plan(game.seen())).trial  # it gives an analysis its chance
            run(play_up_to(40, trial))
            band = next(band for band in BANDS if 100 * trial.chance.value < band[1])
            bands[band].setdefault(start.number, (trial.chance.value, is_won))
    for (low, high), games in sorted(bands.items()):
        given, wins = zip(*games.values(), strict=True)
        mean = 100 * statistics.mean(given)
        print(f"Given {low} to {min(high, 100)} %, {mean:.0f} on average: won {share(wins)}")


def gap(deals: Iterator[dw.Position]) -> None:
    """A chance is the mean of such playouts, so this is its bias at the start of a game."""
    by_hints, by_playouts = [], []
    for start in deals:
        dealt, real = as_dealt(start)
        by_hints.append(run(PLAYER.play_out(dealt, real, asks_for_hints=True)).is_won)
        after_a_turn = run(FairPlay(0).plan(start.seen())).trial.start
        by_playouts.append(run(PLAYER.play_out(after_a_turn, real)).is_won)
    print(f"Hints: {share(by_hints)}. Playouts: {share(by_playouts)}.")
    print(f"The hints lead by {mean_gain(by_playouts, by_hints)} points.")


def difficulty(deals: Iterator[dw.Position]) -> None:
    grades = defaultdict(list)
    for start in deals:
        if dw.solve(start, nodes=100_000, progress=False).verdict == "winnable":
            grades[grading.grade(run(fair_wins(start, grading.PLAYERS)))].append(
                played(start).position.is_won
            )
    for grade, wins in grades.items():
        print(f"{grade}: the hints won {share(wins)}")


def hints(
    deals: Iterator[dw.Position], play: Callable[[dw.Position], dw.Game] | None = None
) -> None:
    blamed, times = [], []
    for start in deals:
        game, began = (play or played)(start), process_time()
        review = dw.review(game, progress=False)
        times.append(process_time() - began)
        blamed.append(bool(review.mistakes))
        print(f"  {start.number}, {times[-1]:.1f} s: {review}", flush=True)
    print(f"With a mistake: {share(blamed)}. A review takes {spread(times)}.")


def blame(deals: Iterator[dw.Position]) -> None:
    def no_games(*_: object) -> tuple[()]:
        return ()

    with patch.object(fair_review, "play_up_to", no_games), patch.object(Luck, "confirm", no_games):
        hints(deals, played_by_a_twin)


def played_by_a_twin(start: dw.Position) -> dw.Game:
    """The hints' game with the suits of each colour exchanged, which breaks their ties anew."""
    text = str(start).translate(str.maketrans("SCHD", "CSDH"))
    game = dw.Game(start)
    game.add_line(played(dw.Position.parse(start.rules, text)).moves)
    return game


def careless(deals: Iterator[dw.Position]) -> None:
    """The player takes one turn in three from the greedy player, so a review has many suspects.

    A turn of the right cost is slow to find, so each is reviewed with three seeds and endings.
    """
    found, costs = [], []
    for start in deals:
        if run(fair_wins(start, grading.PLAYERS)) < 5:  # others seldom have 20 points to lose
            continue
        chooser = random.Random(start.number)
        game = played(start, chooser)
        for cost in islice(spoil_turns(game, chooser), 2):
            costs.append(100 * cost)
            found += reviews_of_the_last_turn(game, chooser, cost, seeds=3)
    print(f"{len(costs)} turns, of {statistics.mean(costs or [0]):.0f} points on average.")
    print(f"Found in {share(found)}.")


def glaring(deals: Iterator[dw.Position]) -> None:
    found = []
    for start in deals:
        game = played(start, chooser := random.Random(start.number))
        for cost in islice(spoil_turns(game, chooser, is_glaring=True), 2):
            found += reviews_of_the_last_turn(game, chooser, cost, seeds=1)
    print(f"Found in {share(found)}.")


def reviews_of_the_last_turn(
    game: dw.Game, chooser: random.Random, cost: float, seeds: int
) -> list[bool]:
    """Whether each finds it, once the game has been played to its end."""
    found, node = [], game.node
    turn = range(start_of_turn(game, node.depth - 1), node.depth)
    for seed in range(seeds):
        game.visit(node)
        play_on(game, chooser)
        began = process_time()
        with Stepping(reviewing(game.node.path(), 20, seed=seed)) as review:
            is_early = any(blames(news.draft, turn) for news in review if news)
        found.append(is_early or blames(review.answer, turn))
        outcome = f"{'found' if found[-1] else 'missed'} at {process_time() - began:.1f} s"
        print(f"  {game.start.number}, move {node.depth}, {100 * cost:.0f} points: {outcome}")
    return found


def accuracy(deals: Iterator[dw.Position]) -> None:
    players = dw.players.random, dw.players.greedy, dw.players.lookahead, hinted
    rows, is_good = [], []
    for start in deals:
        random.seed(start.number)
        games = [played_by(player, start) for player in players]
        if None not in (row := [accuracy_of(game) for game in games]):
            rows.append(row)
            is_good.append(games[-1].position.is_won)
            print(f"  {start.number}:", *(f"{each:.2f}" for each in row), flush=True)
    print(f"{len(rows)} deals, of which the hints won {sum(is_good)}")
    columns = [*zip(*rows, strict=True)]
    for index, (player, column) in enumerate(zip(players, columns, strict=True)):
        good, bad = ([*compress(column, (g == kind for g in is_good))] for kind in (True, False))
        means = (f"{100 * statistics.mean(each or [math.nan]):.0f}" for each in (column, good, bad))
        print(player.__name__, "{} %; {} where the hints won, and {} elsewhere".format(*means))
        if index:
            print(f"  above the last by {mean_gain(columns[index - 1], column)}")


def accuracy_of(game: dw.Game) -> float | None:
    reviewer = fair_review.FairReview(game.line, 0)
    run(reviewer.reading())
    return reviewer.so_far(is_complete=False).accuracy


def played_by(player: Callable[[dw.Seen], Any], start: dw.Position) -> dw.Game:
    game = dw.Game(start)
    while game.node.depth < MOST_MOVES and not game.position.is_won:
        if not (moves := player(game.seen())):
            break
        game.play_action([moves] if isinstance(moves, str) else moves)
    return game


def blames(review: Review, turn: range) -> bool:
    return any(mistake.depth in turn for mistake in review.mistakes)


def spoil_turns(game: dw.Game, chooser: random.Random, is_glaring: bool = False) -> Iterator[float]:
    """Branch off with turns of up to two random moves and a draw that cost about 20 points."""
    starts = [node for node in game.line if node.move == "draw" and len(node.position.stock) > 2]
    players = [FairPlay(seed) for seed in (10, 11)]  # not the reviews' seeds
    for node in chooser.sample(starts, len(starts)):
        game.visit(node)
        before = game.seen()
        for _ in range(chooser.randrange(3)):
            moves = [m for m in game.position.legal_moves() if not ends_turn(game.position, m)]
            if moves:
                game.play(chooser.choice(moves))
        if game.position.why_not("draw"):
            continue
        plan, after = run(players[0].plan(before)), game.seen()
        if is_glaring:
            made = players[0].trial_after(after, dw.Move("draw"))
            looks_bad = 0.12 < plan.trial.likely - made.likely < 0.4
        else:
            planned = reduce(dw.Position.play, plan.moves[:-1], node.position)
            looks_bad = score(planned) - score(game.position) >= LOOKS_CARELESS
        if looks_bad and (
            cost := sieve(players, QUICK_SIEVE if is_glaring else SIEVE, before, after)
        ):
            game.play("draw")
            yield cost


def sieve(
    players: list[FairPlay], sets: Sequence[Meshes], before: dw.Seen, after: dw.Seen
) -> float | None:
    """The cost of drawing after those moves, if it is about 20 points."""
    for fair, meshes in zip(players, sets, strict=True):
        best = run(fair.plan(before)).trial
        made = run(fair.plan_with(after, dw.Move("draw"))).trial
        for games, least, most in meshes:
            run(play_up_to(games, best, made))
            if not least <= (cost := best.against(made).lead) <= most:
                return None
    return cost


def start_of_turn(game: dw.Game, depth: int) -> int:
    line = game.line
    while depth and not ends_turn(line[depth - 1].position, line[depth].move):
        depth -= 1
    return depth


def played(start: dw.Position, uneven: random.Random | None = None) -> dw.Game:
    game = dw.Game(start)
    play_on(game, uneven)
    return game


def play_on(game: dw.Game, uneven: random.Random | None) -> None:
    ask = hinted
    while move := ask(game.position):
        if uneven and ends_turn(game.position, move):
            ask = uneven.choice([hinted, hinted, dw.players.greedy])
        game.play(move)


def hinted(position: dw.Position | dw.Seen) -> dw.Move | None:
    """The move of ``dw.hint``, without its words."""
    seen = position if isinstance(position, dw.Seen) else position.seen()
    return None if seen.is_won or seen.is_stuck else next(iter(PLAYER.moves_in_mind(seen)), None)


def share(outcomes: list[bool]) -> str:
    low, high = exact_interval(sum(outcomes), len(outcomes))
    wins, games = sum(outcomes), len(outcomes)
    interval = f"{100 * low:.0f} to {100 * high:.0f}"
    return f"{wins} of {games}, {100 * wins / max(games, 1):.0f} % ({interval})"


def mean_gain(before: Sequence[float], after: Sequence[float]) -> str:
    """In points, with its 95 % interval."""
    gains = [100 * (second - first) for first, second in zip(before, after, strict=True)]
    error = statistics.stdev(gains) / len(gains) ** 0.5
    return f"{statistics.mean(gains):.1f} ± {1.96 * error:.1f}"


def spread(seconds: list[float]) -> str:
    return f"{statistics.median(seconds):.2f} s at the median, {max(seconds):.2f} s at most"


def main() -> None:
    measures = {
        each.__name__: each
        for each in (speed, calibration, gap, difficulty, hints, blame, careless, glaring, accuracy)
    }
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("measure", choices=measures)
    parser.add_argument("game", choices=dw.GAMES)
    parser.add_argument("--first", type=int, default=5001)
    parser.add_argument("--seconds", type=float, default=60)
    args = parser.parse_args()
    end, numbers = process_time() + args.seconds, count(args.first)
    deals = (dw.deal(args.game, n) for n in takewhile(lambda _: process_time() < end, numbers))
    with patch.object(steps, "perf_counter", process_time):
        measures[args.measure](deals)
    print(f"{args.game}, deals {args.first} to {next(numbers) - 2}")


if __name__ == "__main__":
    main()
