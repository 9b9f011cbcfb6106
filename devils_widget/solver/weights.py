"""The score's weights. ``benchmarks/tune.py`` finds them, and rewrites this table.

The columns are for the solver in a game like Forty Devils, in any other of one pass, and in one
with redeals; then for hints, with one pass and with redeals; for both, with free cells; for the
solver, with no limit on redeals; and for the solver and for hints, where a space takes only a king.
``score.py`` shows what each weighs. The last four columns are set by hand.
The second column suited Forty Devils without ``pile_estimate.py``, and ``reserve_card`` is set by
hand for one pass. Games with redeals are easy, and their weights from ``bottom_last`` on are
first guesses.
"""

from ..engine.position import Position
from ..engine.rules import Rules

WEIGHTS = {
    "space_early": [3278, 903, 899, 1241, 899, 650, 899, 50, 50],
    "space_late": [3054, 1356, 274, 4190, 274, 650, 274, 50, 50],
    "space_decay": [100, 100, 66, 100, 66, 100, 66, 66, 66],
    "tableau_card": [196, 126, 134, 83, 134, 150, 134, 134, 134],
    "bottom_rank": [-21, 38, 154, 57, 154, 154, 154, 154, 154],
    "broken": [429, 313, 222, 266, 222, 200, 222, 222, 222],
    "broken_low": [17, 57, 32, 105, 32, 32, 32, 32, 32],
    "over_lane": [45, 76, 165, 80, 165, 165, 165, 165, 165],
    "over_lane_gap": [32, 21, 19, 19, 19, 19, 19, 19, 19],
    "over_any": [363, 103, 46, 78, 46, 46, 46, 46, 46],
    "waste_card": [710, 833, 271, 1256, 271, 271, 271, 271, 271],
    "waste_low": [145, 521, 92, 292, 92, 92, 92, 92, 92],
    "waste_buried": [116, 112, 78, 117, 78, 78, 0, 0, 78],
    "reserve_card": [1400, 1400, 492, 2000, 492, 492, 492, 492, 492],
    "bottom_last": [-9, 7, 20, 17, 20, 20, 20, 20, 20],
    "run_on_break": [29, 34, 10, 3, 10, 10, 10, 10, 10],
    "twin_in_pile": [-4, -4, 10, 0, 10, 10, 10, 10, 10],
    "waste_twin": [92, 86, 60, 138, 60, 60, 0, 0, 60],
    "waste_neighbour": [56, 53, 30, 39, 30, 30, 0, 0, 30],
    "waste_builds": [-25, -7, 30, 28, 30, 30, 0, 0, 30],
    "waste_ascends": [4, 44, 20, 42, 20, 20, 0, 0, 20],
    "waste_depth": [8, 48, 10, 55, 10, 10, 0, 0, 10],
    "waste_late": [-1, -12, 0, 8, 0, 0, 0, 0, 0],
    "wanted_in_pile": [23, 65, 30, 50, 30, 30, 30, 30, 30],
    "soon_in_pile": [-19, -4, 10, 8, 10, 10, 10, 10, 10],
    "wanted_in_waste": [-3, 84, 60, 74, 60, 60, 0, 0, 60],
    "soon_in_waste": [38, 34, 20, 21, 20, 20, 0, 0, 20],
    "break_can_go": [31, 93, 40, 8, 40, 40, 40, 40, 40],
    "waste_can_go": [14, -7, 30, 15, 30, 30, 0, 0, 30],
    "uneven_homes": [1, -6, 5, -16, 5, 5, 5, 5, 5],
    "places": [-11, 2, 15, 3, 15, 15, 15, 15, 15],
    "places_for_stock": [-24, 20, 10, 24, 10, 10, 0, 0, 10],
    "next_draw": [39, 80, 60, 0, 0, 0, 0, 0, 0],
    "next_draws": [-28, 43, 40, 0, 0, 0, 0, 0, 0],
    "later_draws": [27, 32, 20, 0, 0, 0, 0, 0, 0],
    "dig": [115, 0, 0, 0, 0, 0, 0, 0, 0],
    "dig_tight": [288, 0, 0, 0, 0, 0, 0, 0, 0],
    "dig_full": [200, 0, 0, 0, 0, 0, 0, 0, 0],
    "piles_soon": [46, 0, 0, 0, 0, 0, 0, 0, 0],
    "piles_later": [59, 0, 0, 0, 0, 0, 0, 0, 0],
    "piles_at_last": [33, 0, 0, 0, 0, 0, 0, 0, 0],
    "face_down": [0, 0, 0, 0, 0, 0, 300, 400, 400],
    "free_cell": [0, 0, 0, 0, 0, 330, 330, 330, 330],
}


def counts_piles(rules: Rules) -> bool:
    """Whether the game is enough like Forty Devils for pile_estimate.py."""
    is_plain = rules.is_in_suit_from_the_ace and not (rules.reserve or rules.cells)
    return is_plain and rules.decks == 2 and rules.redeals == 0


def column_for(rules: Rules, is_blind: bool) -> int:
    if rules.cells:
        return 5
    if rules.spaces == "king":
        return 8 if is_blind else 7
    if rules.redeals is None and not is_blind:
        return 6
    if rules.redeals != 0:
        return 4 if is_blind else 2
    return 3 if is_blind else 0 if counts_piles(rules) else 1


def weights_for(rules: Rules, is_blind: bool = False) -> dict[str, int]:
    column = column_for(rules, is_blind)
    return {name: values[column] for name, values in WEIGHTS.items()}


def has_network(position: Position) -> bool:
    rules = position.rules
    hides_cards = any(position.face_down) or any(pile.face_down for pile in rules.tableau)
    return counts_piles(rules) and rules.draw == 1 and rules.spaces == "any" and not hides_cards
