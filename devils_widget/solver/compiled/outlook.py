"""A small neural network, which corrects the score for fair play in games like Forty Devils.

With the correction, the score estimates the log-odds that fair play wins. The first layer adds up a
row of weights for each feature, suit by suit, and the second joins the suits. The weights are in
outlook.npz, and ``benchmarks/train.py`` learns them from games against chance alone.
"""

from functools import cache
from pathlib import Path
from typing import Annotated

import numpy as np

from ...engine.position import Position
from .features import EVERY_SUIT, FEATURES, WHOLE_TABLE, Description
from .jit import ROW_WIDTH, add_row, helper, routine
from .records import Floats
from .weights import counts_piles

FILE = Path(__file__).with_name("outlook.npz")
STEPS_A_UNIT = 256  # the file holds whole numbers
POINTS = 4000  # of score, to one of log-odds
# The rows of weights: one for each feature, one for each unit of the first layer, and the output's.
SECOND_LAYER = FEATURES
OUTPUT, DIRECT_OUTPUT, ROWS = range(FEATURES + ROW_WIDTH, FEATURES + ROW_WIDTH + 3)
# The rows of units: one for each suit, their sum, and the second layer.
POOLED, JOINED = 4, 5
NO_NETWORK = np.zeros((0, ROW_WIDTH), np.float32)


class Workspace(Description):
    units: Annotated[Floats, np.float32, (JOINED + 1, ROW_WIDTH)]


def network_for(position: Position) -> Floats:
    rules = position.rules
    hides_cards = any(position.face_down) or any(pile.face_down for pile in rules.tableau)
    fits = counts_piles(rules) and rules.draw == 1 and rules.spaces == "any" and not hides_cards
    return _network() if fits else NO_NETWORK


@cache
def _network() -> Floats:
    with np.load(FILE) as file:
        weights: Floats = file["weights"].astype(np.float32) / STEPS_A_UNIT
    return weights


@routine
def correction(network: Floats, w: Workspace) -> float:
    """In log-odds, for the state that has been described."""
    units, zero = w.units, np.float32(0)
    for row in range(len(units)):
        for unit in range(ROW_WIDTH):
            units[row, unit] = 0
    for suit in range(4):
        _add_list(network, w, suit, suit)
        _add_list(network, w, EVERY_SUIT, suit)
        for unit in range(ROW_WIDTH):
            units[POOLED, unit] += max(units[suit, unit], zero)
    _add_list(network, w, WHOLE_TABLE, JOINED)
    for unit in range(ROW_WIDTH):
        add_row(units, JOINED, network, SECOND_LAYER + unit, units[POOLED, unit])
    total = 0.0
    for unit in range(ROW_WIDTH):
        total += network[OUTPUT, unit] * max(units[JOINED, unit], zero)
        total += network[DIRECT_OUTPUT, unit] * units[POOLED, unit]
    return total


@helper
def _add_list(network: Floats, w: Workspace, list_: int, row: int) -> None:
    for index in range(w.lengths[list_]):
        add_row(w.units, row, network, w.lists[list_, index], 1.0)
