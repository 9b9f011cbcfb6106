"""The score's weights. ``benchmarks/tune.py`` finds them, and rewrites this table.

The columns are for the solver in a game like Forty Devils, in any other of one pass, and in one
with redeals, then the same three for hints. ``score.py`` shows what each weighs. The other games of
one pass have weights that suited Forty Devils without ``room.py``, and a ``reserve_card`` set by
hand. Games with redeals are easy, and their weights from ``bottom_last`` on are first guesses.
"""

from ..cards import ACE
from ..rules import Rules

WEIGHTS = {
    "space_early": [1587, 903, 899, 1241, 1241, 899],
    "space_late": [1390, 1356, 274, 4190, 4190, 274],
    "space_decay": [100, 100, 66, 100, 100, 66],
    "tableau_card": [223, 126, 134, 83, 83, 134],
    "bottom_rank": [-21, 38, 154, 57, 57, 154],
    "broken": [428, 313, 222, 266, 266, 222],
    "broken_low": [15, 57, 32, 105, 105, 32],
    "over_lane": [40, 76, 165, 80, 80, 165],
    "over_lane_gap": [-4, 21, 19, 19, 19, 19],
    "over_any": [182, 103, 46, 78, 78, 46],
    "waste_card": [506, 833, 271, 1256, 1256, 271],
    "waste_low": [88, 521, 92, 292, 292, 92],
    "waste_buried": [78, 112, 78, 117, 117, 78],
    "reserve_card": [1400, 1400, 492, 2000, 2000, 492],
    "bottom_last": [-15, 7, 20, 17, 17, 20],
    "run_on_break": [35, 34, 10, 3, 3, 10],
    "twin_in_pile": [-2, -4, 10, 0, 0, 10],
    "waste_twin": [82, 86, 60, 138, 138, 60],
    "waste_neighbour": [14, 53, 30, 39, 39, 30],
    "waste_builds": [-9, -7, 30, 28, 28, 30],
    "waste_ascends": [-2, 44, 20, 42, 42, 20],
    "waste_depth": [-1, 48, 10, 55, 55, 10],
    "waste_late": [-14, -12, 0, 8, 8, 0],
    "wanted_in_pile": [-2, 65, 30, 50, 50, 30],
    "soon_in_pile": [-17, -4, 10, 8, 8, 10],
    "wanted_in_waste": [16, 84, 60, 74, 74, 60],
    "soon_in_waste": [32, 34, 20, 21, 21, 20],
    "break_can_go": [46, 93, 40, 8, 8, 40],
    "waste_can_go": [7, -7, 30, 15, 15, 30],
    "uneven_homes": [-5, -6, 5, -16, -16, 5],
    "places": [-4, 2, 15, 3, 3, 15],
    "places_for_stock": [-1, 20, 10, 24, 24, 10],
    "next_draw": [47, 80, 60, 0, 0, 0],
    "next_draws": [-6, 43, 40, 0, 0, 0],
    "later_draws": [5, 32, 20, 0, 0, 0],
    "dig": [80, 0, 0, 0, 0, 0],
    "dig_tight": [135, 0, 0, 100, 0, 0],
    "dig_full": [159, 0, 0, 200, 0, 0],
    "piles_soon": [61, 0, 0, 0, 0, 0],
    "piles_later": [63, 0, 0, 0, 0, 0],
    "piles_at_last": [34, 0, 0, 60, 0, 0],
}


def counts_piles(rules: Rules) -> bool:
    """Whether the game is enough like Forty Devils for room.py."""
    builds = {rules.foundation_build, *(pile.build for pile in rules.tableau)}
    is_plain = rules.base == ACE and not (rules.wrap or rules.reserve)
    return builds == {"suit"} and is_plain and rules.decks == 2 and rules.redeals == 0


def column_for(rules: Rules, is_blind: bool) -> int:
    return (0 if counts_piles(rules) else 1 if rules.redeals == 0 else 2) + 3 * is_blind
