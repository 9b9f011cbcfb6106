"""Whether fair play ever does worse under a rule that only adds moves.

python -m benchmarks.freedom [DEALS] [--hints]

Both sets of rules play the same deals. The last rows have rules that nothing was trained on.
"""

import argparse
import math
from functools import cache

from benchmarks.hints import endings, rules_named

UNTRAINED = "indian, decks=1, piles=5, cards=4, draw=4"
# Rules, and changes that each allow all that the rules do.
FREEDOMS = {
    "forty_devils": ["wrap=True", "groups='run'", "cells=1", "redeals=1"],
    "forty_devils_strict": ["strict_draw=False"],
    "klondike": ["cells=1", "spaces='any'", "wrap=True"],
    "klondike, redeals=2": ["redeals=None"],
    "canfield": ["groups='run'", "cells=1"],
    "maria": ["wrap=True", "groups='run'"],
    "sixty_thieves, decks=4, piles=13": ["wrap=True"],
    UNTRAINED: ["wrap=True", "groups='run'", "cells=3", "redeals=3"],
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("deals", type=int, nargs="?", default=200)
    parser.add_argument("--hints", action="store_true", help="ask for a hint at every move")
    args = parser.parse_args()

    @cache
    def wins(rules: str) -> list[bool]:
        games = endings(rules_named(rules), range(1, args.deals + 1), args.hints)
        return [game.is_won for game in games]

    for rules, changes in FREEDOMS.items():
        for change in changes:
            before, after = wins(rules), wins(f"{rules}, {change}")
            gain = (sum(after) - sum(before)) / args.deals
            changed = sum(a != b for a, b in zip(before, after, strict=True)) / args.deals
            noise = 1.96 * math.sqrt((changed - gain**2) / args.deals)
            rate = f"{sum(before) / args.deals:.0%}"
            print(
                f"{rules} ({rate}) with {change}: {100 * gain:+.0f} ± {100 * noise:.0f}", flush=True
            )


if __name__ == "__main__":
    main()
