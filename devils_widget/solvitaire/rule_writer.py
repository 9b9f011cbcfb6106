"""Our rules as Solvitaire's, and what is lost on the way.

Its game is ours or, if that is asked for, ours with fewer moves. So its wins are always wins here.
"""

import json
import warnings

from ..base.errors import InputError
from ..engine.cards import ACE
from ..engine.catalogue import rules_for, title
from ..engine.rules import Rules
from .dealing import dealt_piles

BUILDS = {"suit": "same-suit", "alternate": "red-black", "any": "any-suit"}
_SPACES = {"any": "any", "king": "kings"}


def write_rules(rules: Rules | str, *, fewer_moves: bool = False) -> str:
    """JSON for its ``--custom-rules``. Raises InputError, with the reasons, if it has no way.

    ``fewer_moves`` allows a game in which it lacks some of our moves. Warns if its own deals would
    have another shape.
    """
    rules = rules_for(rules)
    require_playable(rules, fewer_moves=fewer_moves)
    if caution := _other_deals(rules):
        warnings.warn(caution, stacklevel=2)
    tableau = {
        "count": len(rules.tableau),
        "build policy": BUILDS[rules.tableau[0].build],
        "spaces policy": "auto-reserve-then-any"
        if rules.reserve_fills_spaces
        else _SPACES[rules.spaces],
        "move built group": _group_policy(rules),
        "face up cards": "top" if hides_cards(rules) else "all",
    }
    if not _deals_alike(rules, diagonal=False) and _deals_alike(rules, diagonal=True):
        tableau["diagonal deal"] = True
    foundations: dict[str, object]
    if rules.base == ACE:
        foundations = {"initial cards": "all" if rules.deal_bases else "none", "base card": "A"}
    else:
        # It ignores any other rank here, but takes a random base from the deal's foundations.
        foundations = {"initial cards": "one", "base card": "random"}
    data = {
        "tableau piles": tableau,
        "foundations": foundations | ({"removable": True} if rules.take_back else {}),
        "stock": {
            "size": rules.stock_size,
            "deal count": rules.draw,
            "redeal": rules.redeals is None,
        },
        "reserve": {"size": rules.reserve, "stacked": rules.reserve > 0},
        "two decks": rules.decks == 2,
    }
    if rules.cells:
        data["cells"] = {"count": rules.cells}
    return json.dumps(data, indent=2) + "\n"


def require_playable(rules: Rules, *, fewer_moves: bool) -> None:
    has_stock = rules.stock_size > 0
    has_odd_base = rules.base not in (ACE, None)
    obstacles = {
        "gives all piles one rule": len(set(rules.pile_kinds)) > 1,
        "cannot build in any other suit": any(pile.build not in BUILDS for pile in rules.tableau),
        "cannot keep for kings a space that the reserve fills": (
            rules.reserve_fills_spaces and rules.spaces == "king"
        ),
        "has one deck or two": rules.decks > 2,
        "builds foundations only in suit": rules.foundation_build != "suit",
        "has no redeal, or no limit on them": has_stock and rules.redeals not in (0, None),
        "has no strict draw": has_stock and rules.strict_draw,
        f"can hang on drawing {rules.draw} from so large a stock": (
            overflows(rules.draw, rules.stock_size)
        ),
        "puts a king on an ace whenever the base is not the ace": (
            rules.base != ACE and not rules.wrap
        ),
        "ignores a fixed base other than the ace, unless one deck's base cards are dealt home": (
            has_odd_base and not (rules.deal_bases and rules.decks == 1)
        ),
    }
    if reasons := [reason for reason, holds in obstacles.items() if holds]:
        raise InputError(f"Solvitaire cannot play {title(rules)}: it {'; it '.join(reasons)}.")
    if not fewer_moves and (difference := _moves_lacked(rules)):
        raise InputError(difference)


def overflows(draw: int, stock_and_waste: int) -> bool:
    """It counts its way through these cards in a signed byte."""
    return draw < stock_and_waste and draw + stock_and_waste > 128


def hides_cards(rules: Rules) -> bool:
    return any(pile.face_down for pile in rules.tableau)


def _group_policy(rules: Rules) -> str:
    groups = rules.tableau[0].groups
    if groups == "whole" and all(pile.cards <= 1 for pile in rules.tableau):
        return "whole-pile"
    # Piles that are dealt deeper are seldom in sequence, so their single cards matter more.
    return "yes" if groups == "run" else "no"


def _moves_lacked(rules: Rules) -> str | None:
    lacks, nearest = [], []
    if rules.tableau[0].groups == "whole":
        kept = "whole piles" if _group_policy(rules) == "whole-pile" else "single cards"
        lacks.append(f"lacks the rule of one card or the whole pile, so it will move only {kept}")
        nearest.append("groups='run'")
    if rules.build_on_base and rules.wrap:
        lacks.append("never builds on a card of the base rank")
        nearest.append("build_on_base=False")
    if not lacks:
        return None
    return (
        f"Solvitaire {'. It '.join(lacks)}. Its wins are wins in {title(rules)}, but it may call "
        "a winnable deal unsolvable. To have it play just the game that you do, write and play "
        f"rules.replace({', '.join(nearest)}). To export it anyway, pass fewer_moves=True."
    )


def _other_deals(rules: Rules) -> str | None:
    if rules.base not in (ACE, None):
        difference = "have a random base"
    elif not (_deals_alike(rules, diagonal=False) or _deals_alike(rules, diagonal=True)):
        difference = "have other pile sizes or other cards face down"
    else:
        return None
    return (
        f"Give Solvitaire deals of {title(rules)} from write_deal. Those that it makes itself, "
        f"for --random and --solvability, {difference}."
    )


def _deals_alike(rules: Rules, *, diagonal: bool) -> bool:
    ours = [(pile.cards, pile.face_down) for pile in rules.tableau]
    cards = sum(pile.cards for pile in rules.tableau)
    its = dealt_piles(len(ours), cards, diagonal=diagonal, hidden=hides_cards(rules))
    return sorted(its) == sorted(ours)
