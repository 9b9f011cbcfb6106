"""Train one of fair play's networks further, on many sets of rules, and write it back.

python -m benchmarks.train FAMILY [--games N] [--rates FIRST LAST] [--afresh]

Half of the games are those of the catalogue that belong to the family, with more of the hard ones,
or a tenth where it has only one. The rest have one to three of their rules changed at random.
core/examples/train.rs does the work, so this needs cargo, which `python3 run.py build` fetches.
"""

import argparse
import random
import subprocess
from array import array
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import devils_widget as dw
from devils_widget.solver.networks import Family, fair_column
from devils_widget.solver.packing import Problem
from devils_widget.solver.player import character
from devils_widget.solver.weights import weights_in

ROOT = Path(__file__).parents[1]
COURSES = 1000
FAVOURITES = {"forty_devils": 12, "demons_and_thieves": 3, "klondike": 8, "maria": 5, "streets": 3}
CHANGES = {
    "wrap": [True, False],
    "groups": ["single", "run", "run", "whole"],
    "cells": [1, 1, 2],
    "spaces": ["any", "any", "king"],
    "strict_draw": [True, False],
    "redeals": [0, 1, 1, 2, None],
    "draw": [1, 1, 2, 3],
    "build": ["suit", "alternate", "other_suit", "any"],
    "base": [1, None],
    "reserve": [0, 6, 13],
    "face_down": [0, 1, 2],
    "piles": [-2, -1, 1],
}


def changed(rules: dw.Rules, chooser: random.Random) -> dw.Rules:
    names = chooser.sample(sorted(CHANGES), chooser.choice([1, 1, 2, 2, 3]))
    changes = {name: chooser.choice(CHANGES[name]) for name in names}
    if "piles" in changes:
        changes["piles"] += len(rules.tableau)
    return rules.replace(**changes)


def rules_of(family: Family, chooser: random.Random) -> Iterator[dw.Rules]:
    names = [name for name, rules in dw.GAMES.items() if rules.stock_size]
    games = [dw.GAMES[name] for name in names for _ in range(FAVOURITES.get(name, 1))]
    while True:
        is_changed = chooser.random() < (0.9 if family == Family.REDEALS_ONE_DECK else 0.5)
        rules = None
        while rules is None or Family.of(rules) != family:
            try:
                rules = chooser.choice(games)
                rules = changed(rules, chooser) if is_changed else rules
            except dw.InputError:
                rules = None
        # A large stock that is turned at will makes for slow games.
        if family != Family.ENDLESS or rules.decks == 1 or chooser.random() < 0.1:
            yield rules


def course(rules: dw.Rules) -> list[int]:
    start = dw.deal(rules, 1)
    problem, spots = Problem(start, weights_in(fair_column(rules))), start.seen().spots
    hidden = [word for name, height in spots for word in (problem.places[name], height)]
    return [*problem.words, *character(rules), len(spots), *hidden]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("family", type=Family, help=", ".join(each.value for each in Family))
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--rates", type=float, nargs=2, default=[0.004, 0.001])
    parser.add_argument("--afresh", action="store_true")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    path = ROOT / "devils_widget" / "solver" / "networks" / f"{args.family.value}.bin"
    if args.afresh:
        path.unlink(missing_ok=True)
    rule_sets = islice(rules_of(args.family, random.Random(args.seed)), COURSES)
    message = array("q", [COURSES, *(word for rules in rule_sets for word in course(rules))])
    native = "--config", 'build.rustflags=["-C", "target-cpu=native"]'
    command = "cargo", "run", "--quiet", "--release", *native, "--example", "train", "--"
    arguments = map(str, (path, args.games, *args.rates, args.seed))
    subprocess.run([*command, *arguments], input=message.tobytes(), cwd=ROOT / "core", check=True)


if __name__ == "__main__":
    main()
