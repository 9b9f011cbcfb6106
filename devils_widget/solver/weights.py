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


WEIGHTS = {
    "space_early": [3278, 903, 899, 650, 899, 50, 1241, 899],
    "space_late": [3054, 1356, 274, 650, 274, 50, 4190, 274],
    "space_decay": [100, 100, 66, 100, 66, 66, 100, 66],
    "tableau_card": [196, 126, 134, 150, 134, 134, 83, 300],
    "bottom_rank": [-21, 38, 154, 154, 154, 154, 57, 154],
    "broken": [429, 313, 222, 200, 222, 222, 266, 222],
    "broken_low": [17, 57, 32, 32, 32, 32, 105, 32],
    "over_lane": [45, 76, 165, 165, 165, 165, 80, 165],
    "over_lane_gap": [32, 21, 19, 19, 19, 19, 19, 19],
    "over_any": [363, 103, 46, 46, 46, 46, 78, 46],
    "waste_card": [710, 833, 271, 271, 271, 271, 1256, 700],
    "waste_low": [145, 521, 92, 92, 92, 92, 292, 92],
    "waste_buried": [116, 112, 78, 78, 0, 0, 117, 78],
    "reserve_card": [1400, 1400, 492, 492, 492, 492, 2000, 1000],
    "bottom_last": [-9, 7, 20, 20, 20, 20, 17, 20],
    "run_on_break": [29, 34, 10, 10, 10, 10, 3, 10],
    "twin_in_pile": [-4, -4, 10, 10, 10, 10, 0, 10],
    "waste_twin": [92, 86, 60, 60, 0, 0, 138, 60],
    "waste_neighbour": [56, 53, 30, 30, 0, 0, 39, 30],
    "waste_builds": [-25, -7, 30, 30, 0, 0, 28, 30],
    "waste_ascends": [4, 44, 20, 20, 0, 0, 42, 20],
    "waste_depth": [8, 48, 10, 10, 0, 0, 55, 10],
    "waste_late": [-1, -12, 0, 0, 0, 0, 8, 0],
    "wanted_in_pile": [23, 65, 30, 30, 30, 30, 50, 30],
    "soon_in_pile": [-19, -4, 10, 10, 10, 10, 8, 10],
    "wanted_in_waste": [-3, 84, 60, 60, 0, 0, 74, 60],
    "soon_in_waste": [38, 34, 20, 20, 0, 0, 21, 20],
    "break_can_go": [31, 93, 40, 40, 40, 40, 8, 40],
    "waste_can_go": [14, -7, 30, 30, 0, 0, 15, 30],
    "uneven_homes": [1, -6, 5, 5, 5, 5, -16, 5],
    "places": [-11, 2, 15, 15, 15, 15, 3, 15],
    "places_for_stock": [-24, 20, 10, 10, 0, 0, 24, 10],
    "next_draw": [39, 80, 60, 0, 0, 0, 0, 0],
    "next_draws": [-28, 43, 40, 0, 0, 0, 0, 0],
    "later_draws": [27, 32, 20, 0, 0, 0, 0, 0],
    "dig": [115, 0, 0, 0, 0, 0, 0, 0],
    "dig_tight": [288, 0, 0, 0, 0, 0, 0, 0],
    "dig_full": [200, 0, 0, 0, 0, 0, 0, 0],
    "piles_soon": [46, 0, 0, 0, 0, 0, 0, 0],
    "piles_later": [59, 0, 0, 0, 0, 0, 0, 0],
    "piles_at_last": [33, 0, 0, 0, 0, 0, 0, 0],
    "face_down": [600, 600, 400, 400, 300, 400, 600, 400],
    "free_cell": [1500, 800, 330, 330, 330, 330, 1800, 330],
}


def column_for(rules: Rules) -> Column:
    """The solver's."""
    if not rules.stock_size:
        return Column.FREE_CELLS
    if rules.redeals is None:
        return Column.ENDLESS_WITH_KINGS if rules.spaces == "king" else Column.ENDLESS
    if rules.redeals:
        return Column.REDEALS
    is_plain = rules.is_in_suit_from_the_ace and not (rules.reserve or rules.cells)
    return Column.FEW_PLACES if is_plain and rules.decks == 2 else Column.ONE_PASS


def weights_in(column: Column) -> dict[str, int]:
    return {name: values[column] for name, values in WEIGHTS.items()}
