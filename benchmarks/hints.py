"""How often fair play wins, in how many moves, and how long a hint takes.

python -m benchmarks.hints forty_devils 1 1000
python -m benchmarks.hints "forty_devils, wrap=True" 1 1000 --playouts
python -m benchmarks.hints klondike 1 100 --times

It follows the hints inside the core, which is quick. With --playouts it follows each plan to its
end instead, as the games behind a chance do. With --times it calls dw.hint at every move, and the
engine plays the game.
"""

import argparse
import ast
import statistics
import time

import devils_widget as dw
from devils_widget.base.intervals import exact_interval
from devils_widget.base.steps import run
from devils_widget.solver.player import Ending, Player, as_dealt


def rules_named(text: str) -> dw.Rules:
    """Such as ``klondike, draw=1, cells=2``."""
    name, *changes = map(str.strip, text.split(","))
    pairs = (change.split("=") for change in changes)
    return dw.GAMES[name].replace(**{key: ast.literal_eval(value) for key, value in pairs})


def endings(rules: dw.Rules, numbers: range, asks_for_hints: bool = True) -> list[Ending]:
    player, starts = Player(), (as_dealt(dw.deal(rules, number)) for number in numbers)
    return [run(player.play_out(*start, asks_for_hints=asks_for_hints)) for start in starts]


def timed_game(start: dw.Position, times: list[float]) -> Ending:
    game = dw.Game(start)
    while True:
        seen, began = game.seen(), time.process_time()
        hint = dw.hint(seen)
        times.append(1000 * (time.process_time() - began))
        if hint is None:
            home = sum(map(len, game.position.foundations))
            return Ending(52 * start.rules.decks - home, len(game.moves))
        game.play(hint.move)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="+")
    parser.add_argument("first", type=int)
    parser.add_argument("last", type=int)
    parser.add_argument("--playouts", action="store_true")
    parser.add_argument("--times", action="store_true")
    args = parser.parse_args()
    numbers = range(args.first, args.last + 1)
    dw.hint(dw.deal("klondike", 1))  # readies the core
    for text in args.rules:
        rules, times, began = rules_named(text), [], time.process_time()
        if args.times:
            games = [timed_game(dw.deal(rules, number), times) for number in numbers]
        else:
            games = endings(rules, numbers, not args.playouts)
        wins = [game.moves for game in games if game.is_won]
        low, high = exact_interval(len(wins), len(games))
        print(
            f"{text}: {len(wins) / len(games):.1%} won ({low:.1%} to {high:.1%}),",
            f"in {statistics.mean(wins or [0]):.0f} moves;",
            f"{1000 * (time.process_time() - began) / len(games):.0f} ms a game",
            flush=True,
        )
        if times:
            mean, tail = statistics.mean(times), statistics.quantiles(times, n=100)[98]
            print(
                f"  ms a hint: mean {mean:.1f}, 99th percentile {tail:.0f}, most {max(times):.0f}"
            )


if __name__ == "__main__":
    main()
