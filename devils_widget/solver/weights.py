"""The score's weights. ``core/src/score/mod.rs`` shows what each weighs.

``benchmarks/tune.py`` finds the solver's, and rewrites this table. Fair play's order its search,
and give its network something to correct, so a change to them calls for training again.
"""

from enum import IntEnum

from ..engine.rules import Rules


class Column(IntEnum):
    FEW_PLACES = 0
    """For the solver, in a game like Forty Devils."""
    ONE_PASS = 1
    REDEALS = 2
    FREE_CELLS = 3
    ENDLESS = 4
    ENDLESS_WITH_KINGS = 5
    FAIR_ONE_PASS = 6
    FAIR_REDEALS = 7
    THREE_DECKS = 8
    FILLED_SPACES = 9


WEIGHTS = {
    "space_early": [3278, 903, 899, 650, 899, 50, 1241, 1083, 3278, 903],
    "space_late": [3054, 1356, 274, 650, 274, 50, 4190, 431, 3054, 1356],
    "space_decay": [100, 100, 66, 100, 66, 66, 100, 49, 100, 100],
    "tableau_card": [196, 126, 134, 150, 134, 134, 83, 240, 196, 126],
    "bottom_rank": [-21, 38, 154, 154, 154, 154, 57, 260, -21, 38],
    "broken": [429, 313, 222, 200, 222, 222, 266, 288, 429, 313],
    "broken_low": [17, 57, 32, 32, 32, 32, 105, 37, 17, 57],
    "over_lane": [45, 76, 165, 165, 165, 165, 80, 187, 45, 76],
    "over_lane_gap": [32, 21, 19, 19, 19, 19, 19, 25, 32, 21],
    "over_any": [363, 103, 46, 46, 46, 46, 78, 76, 363, 103],
    "waste_card": [710, 833, 271, 271, 271, 271, 1256, 556, 710, 833],
    "waste_low": [145, 521, 92, 92, 92, 92, 292, 66, 145, 521],
    "waste_buried": [116, 112, 78, 78, 0, 0, 117, 85, 116, 112],
    "reserve_card": [1400, 1400, 492, 492, 492, 492, 2000, 2172, 1400, 1400],
    "bottom_last": [-9, 7, 20, 20, 20, 20, 17, 3, -9, 7],
    "run_on_break": [29, 34, 10, 10, 10, 10, 3, 6, 29, 34],
    "twin_in_pile": [-4, -4, 10, 10, 10, 10, 0, -19, -4, -4],
    "waste_twin": [92, 86, 60, 60, 0, 0, 138, 29, 92, 86],
    "waste_neighbour": [56, 53, 30, 30, 0, 0, 39, 16, 56, 53],
    "waste_builds": [-25, -7, 30, 30, 0, 0, 28, 50, -25, -7],
    "waste_ascends": [4, 44, 20, 20, 0, 0, 42, 31, 4, 44],
    "waste_depth": [8, 48, 10, 10, 0, 0, 55, 29, 8, 48],
    "waste_late": [-1, -12, 0, 0, 0, 0, 8, -2, -1, -12],
    "wanted_in_pile": [23, 65, 30, 30, 30, 30, 50, 13, 23, 65],
    "soon_in_pile": [-19, -4, 10, 10, 10, 10, 8, 10, -19, -4],
    "wanted_in_waste": [-3, 84, 60, 60, 0, 0, 74, 63, -3, 84],
    "soon_in_waste": [38, 34, 20, 20, 0, 0, 21, 18, 38, 34],
    "break_can_go": [31, 93, 40, 40, 40, 40, 8, 62, 31, 93],
    "waste_can_go": [14, -7, 30, 30, 0, 0, 15, 37, 14, -7],
    "uneven_homes": [1, -6, 5, 5, 5, 5, -16, 16, 1, -6],
    "places": [-11, 2, 15, 15, 15, 15, 3, 12, -11, 2],
    "places_for_stock": [-24, 20, 10, 10, 0, 0, 24, 34, -24, 20],
    "next_draw": [39, 80, 60, 0, 0, 0, 0, 0, 39, 80],
    "next_draws": [-28, 43, 40, 0, 0, 0, 0, 0, -28, 43],
    "later_draws": [27, 32, 20, 0, 0, 0, 0, 0, 27, 32],
    "dig": [115, 0, 0, 0, 0, 0, 0, 0, 115, 0],
    "dig_tight": [288, 0, 0, 0, 0, 0, 0, 0, 288, 0],
    "dig_full": [200, 0, 0, 0, 0, 0, 0, 0, 200, 0],
    "piles_soon": [46, 0, 0, 0, 0, 0, 0, 0, 46, 0],
    "piles_later": [59, 0, 0, 0, 0, 0, 0, 0, 59, 0],
    "piles_at_last": [33, 0, 0, 0, 0, 0, 0, 0, 33, 0],
    "face_down": [600, 600, 400, 400, 300, 400, 600, 400, 600, 600],
    "free_cell": [1500, 800, 330, 330, 330, 330, 1800, 330, 1500, 800],
}


def column_for(rules: Rules) -> Column:
    """The solver's."""
    if not rules.stock_size:
        return Column.FREE_CELLS
    if rules.redeals is None:
        return Column.ENDLESS_WITH_KINGS if rules.spaces == "king" else Column.ENDLESS
    if rules.redeals:
        return Column.REDEALS
    if rules.reserve_fills_spaces:
        return Column.FILLED_SPACES
    is_in_suit = rules.foundation_build == "suit" and {p.build for p in rules.tableau} == {"suit"}
    if is_in_suit and rules.decks in (2, 3):
        return Column.FEW_PLACES if rules.decks == 2 else Column.THREE_DECKS
    return Column.ONE_PASS


def weights_in(column: Column) -> dict[str, int]:
    return {name: values[column] for name, values in WEIGHTS.items()}
