"""The CPU time that eight puzzles take, across games and goals.

python -m benchmarks.puzzles --seeds 3
"""

import argparse
import statistics
import time
import warnings

import devils_widget as dw

CASES = [
    ("forty_devils", "empty any", 5, None),
    ("forty_devils", "empty any", 8, None),
    ("forty_devils", "home 9H", 5, None),
    ("forty_devils", "win", 5, None),
    ("demons_and_thieves", "empty any", 5, None),
    ("canfield", "empty reserve", 5, None),
    ("klondike", "empty any", 5, None),
    ("klondike", "empty waste", 5, None),
    ("freecell", "empty any", 5, None),
    ("freecell", "home 9H", 5, None),
    ("freecell", "empty cells", 4, None),
    ("freecell", "empty cells", 5, None),
    ("josephine", "empty any", 5, "forty_devils"),
    ("streets", "empty any", 5, "forty_devils"),
    ("forty_devils", "empty any", 5, "forty_devils_strict"),
    ("freecell", "empty any", 5, "bakers_game"),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=1)
    seeds = range(parser.parse_args().seeds)
    warnings.simplefilter("ignore")  # a shortfall shows in the table
    make = dw.puzzles  # its import is not timed
    print("| Game | Goal | Moves | Unlike | Fewest found | Mean cards | Most seconds |")
    for game, goal, within, unlike in CASES:
        counts, cards, seconds = [], [], []
        for seed in seeds:
            start = time.process_time()
            found = make(game, goal, within=within, unlike=unlike, seed=seed)
            seconds.append(time.process_time() - start)
            counts.append(len(found))
            cards += [
                52 * e.position.rules.decks - sum(map(len, e.position.foundations)) for e in found
            ]
        other = dw.GAMES[unlike].name if unlike else ""
        print(
            f"| {dw.GAMES[game].name} | {goal} | {within} | {other} | {min(counts)} "
            f"| {statistics.mean(cards):.0f} | {max(seconds):.1f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
