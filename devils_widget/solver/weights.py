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
    FAIR_NO_STOCK = 3
    ENDLESS = 4
    ENDLESS_WITH_KINGS = 5
    FAIR_ONE_PASS = 6
    FAIR_REDEALS = 7
    THREE_DECKS = 8
    FILLED_SPACES = 9
    NO_STOCK = 10


WEIGHTS = {
    "space_early": [3278, 1270, 899, 650, 899, 50, 1241, 1083, 2699, 427, 650],
    "space_late": [3054, 1500, 274, 650, 274, 50, 4190, 431, 2931, 819, 1314],
    "space_decay": [100, 23, 66, 100, 66, 66, 100, 49, 29, 18, 7],
    "tableau_card": [196, 387, 134, 150, 134, 134, 83, 240, 216, 462, 293],
    "bottom_rank": [-21, 39, 154, 154, 154, 154, 57, 260, -16, 21, 250],
    "broken": [429, 284, 222, 200, 222, 222, 266, 288, 551, 314, 389],
    "broken_low": [17, 168, 32, 32, 32, 32, 105, 37, 28, 38, 69],
    "over_lane": [45, 110, 165, 165, 165, 165, 80, 187, 56, 74, 133],
    "over_lane_gap": [32, 37, 19, 19, 19, 19, 19, 25, 2, 12, 3],
    "over_any": [363, 155, 46, 46, 46, 46, 78, 76, 419, 572, 53],
    "waste_card": [710, 716, 271, 271, 271, 271, 1256, 556, 547, 822, 274],
    "waste_low": [145, 714, 92, 92, 92, 92, 292, 66, 227, 725, 92],
    "waste_buried": [116, 174, 78, 78, 0, 0, 117, 85, 44, 175, 78],
    "reserve_card": [1400, 1400, 492, 492, 492, 492, 2000, 2172, 1400, 1119, 492],
    "bottom_last": [-9, -4, 20, 20, 20, 20, 17, 3, -1, 21, 72],
    "run_on_break": [29, 31, 10, 10, 10, 10, 3, 6, 30, 54, 75],
    "twin_in_pile": [-4, 6, 10, 10, 10, 10, 0, -19, -7, -11, 64],
    "waste_twin": [92, 128, 60, 60, 0, 0, 138, 29, 149, 112, 60],
    "waste_neighbour": [56, 44, 30, 30, 0, 0, 39, 16, 57, 69, 30],
    "waste_builds": [-25, -11, 30, 30, 0, 0, 28, 50, -15, 28, 30],
    "waste_ascends": [4, 14, 20, 20, 0, 0, 42, 31, -23, 85, 20],
    "waste_depth": [8, 20, 10, 10, 0, 0, 55, 29, -2, 4, 10],
    "waste_late": [-1, -11, 0, 0, 0, 0, 8, -2, 6, 2, 0],
    "wanted_in_pile": [23, 24, 30, 30, 30, 30, 50, 13, 9, 43, 65],
    "soon_in_pile": [-19, 28, 10, 10, 10, 10, 8, 10, -14, 14, -13],
    "wanted_in_waste": [-3, 41, 60, 60, 0, 0, 74, 63, -3, 130, 60],
    "soon_in_waste": [38, 36, 20, 20, 0, 0, 21, 18, 36, 17, 20],
    "break_can_go": [31, 143, 40, 40, 40, 40, 8, 62, 28, 85, 54],
    "waste_can_go": [14, 0, 30, 30, 0, 0, 15, 37, -5, -7, 30],
    "uneven_homes": [1, 4, 5, 5, 5, 5, -16, 16, 15, -3, 6],
    "places": [-11, -19, 15, 15, 15, 15, 3, 12, -56, -22, 19],
    "places_for_stock": [-24, 11, 10, 10, 0, 0, 24, 34, -19, 47, 10],
    "next_draw": [39, 71, 60, 0, 0, 0, 0, 0, 60, 188, 0],
    "next_draws": [-28, 20, 40, 0, 0, 0, 0, 0, -7, 71, 0],
    "later_draws": [27, -7, 20, 0, 0, 0, 0, 0, 51, 51, 0],
    "dig": [115, 0, 0, 0, 0, 0, 0, 0, 69, 0, 0],
    "dig_tight": [288, 0, 0, 0, 0, 0, 0, 0, 284, 0, 0],
    "dig_full": [200, 0, 0, 0, 0, 0, 0, 0, 249, 0, 0],
    "piles_soon": [46, 0, 0, 0, 0, 0, 0, 0, 36, 0, 0],
    "piles_later": [59, 0, 0, 0, 0, 0, 0, 0, 79, 0, 0],
    "piles_at_last": [33, 0, 0, 0, 0, 0, 0, 0, 33, 0, 0],
    "face_down": [600, 600, 400, 400, 300, 400, 600, 400, 600, 600, 400],
    "free_cell": [1500, 800, 330, 330, 330, 330, 1800, 330, 1500, 800, 1249],
    "over_wanted": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 136],
    "last_places": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 236],
    "crowding": [1500, 1500, 200, 400, 400, 1500, 0, 0, 1500, 1500, 1161],
}


def column_for(rules: Rules) -> Column:
    """The solver's."""
    if not rules.stock_size:
        return Column.NO_STOCK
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
