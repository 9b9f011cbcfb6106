"""The score's weights. ``benchmarks/tune.py`` finds them, and rewrites this table.

The columns are for the solver in a game of one pass and in one with redeals, then the same two for
hints. ``score.py`` shows what each weighs. Forty Devils has no reserve to tune on, so
``reserve_card`` is set by hand for one pass. Games with redeals are easy, and their weights from
``bottom_last`` on are first guesses.
"""

WEIGHTS = {
    "space_early": [903, 899, 1241, 899],
    "space_late": [1356, 274, 4190, 274],
    "space_decay": [100, 66, 100, 66],
    "tableau_card": [126, 134, 83, 134],
    "bottom_rank": [38, 154, 57, 154],
    "broken": [313, 222, 266, 222],
    "broken_low": [57, 32, 105, 32],
    "over_lane": [76, 165, 80, 165],
    "over_lane_gap": [21, 19, 19, 19],
    "over_any": [103, 46, 78, 46],
    "waste_card": [833, 271, 1256, 271],
    "waste_low": [521, 92, 292, 92],
    "waste_buried": [112, 78, 117, 78],
    "reserve_card": [1400, 492, 2000, 492],
    "bottom_last": [7, 20, 17, 20],
    "run_on_break": [34, 10, 3, 10],
    "twin_in_pile": [-4, 10, 0, 10],
    "waste_twin": [86, 60, 138, 60],
    "waste_neighbour": [53, 30, 39, 30],
    "waste_builds": [-7, 30, 28, 30],
    "waste_ascends": [44, 20, 42, 20],
    "waste_depth": [48, 10, 55, 10],
    "waste_late": [-12, 0, 8, 0],
    "wanted_in_pile": [65, 30, 50, 30],
    "soon_in_pile": [-4, 10, 8, 10],
    "wanted_in_waste": [84, 60, 74, 60],
    "soon_in_waste": [34, 20, 21, 20],
    "break_can_go": [93, 40, 8, 40],
    "waste_can_go": [-7, 30, 15, 30],
    "uneven_homes": [-6, 5, -16, 5],
    "places": [2, 15, 3, 15],
    "places_for_stock": [20, 10, 24, 10],
    "next_draw": [80, 60, 0, 0],
    "next_draws": [43, 40, 0, 0],
    "later_draws": [32, 20, 0, 0],
}


def column_for(has_redeals: bool, is_blind: bool) -> int:
    return has_redeals + 2 * is_blind
