"""Deals, rules and solutions in the forms of Solvitaire, the solver by Blake and Gent.

Where a ``source`` is asked for, it is a path, an open file, or the text itself.
"""

import json
import re
import warnings
from pathlib import Path
from typing import Any

from ..base.errors import InputError, PositionError, quoted
from ..base.files import MOST_BYTES, Source, text_of
from ..base.json_input import parse_json
from ..engine.cards import ACE, Card, Pile, rank_label
from ..engine.catalogue import rules_for, title
from ..engine.position import Position, require_position
from ..engine.rules import Rules
from ..history.game import Game
from . import boards

__all__ = ["read_deal", "read_solution", "write_deal", "write_rules"]

_KEYS = "tableaupiles", "foundations", "reserve", "stock", "waste"
_BUILDS = {"suit": "same-suit", "alternate": "red-black", "any": "any-suit"}
_GROUPS = {"single": "no", "run": "yes", "whole": "whole-pile"}


def read_deal(rules: Rules | str, source: Source | dict[str, Any]) -> Position:
    """Read its input JSON, or what ``--deal-only`` prints. Raises PositionError or OSError."""
    rules = rules_for(rules)
    given = source if isinstance(source, dict) else parse_json(_text(source, 100_000))
    data = {str(key).lower().replace(" ", ""): value for key, value in given.items()}
    for key in data.keys() - _KEYS:
        raise PositionError(f"The deal has {quoted(key)}, which no game here uses.")
    piles = data.get("tableaupiles")
    if not isinstance(piles, list) or len(piles) > 100:
        raise PositionError(f"'tableau piles' must be a list of piles, not {quoted(piles)}.")
    board = boards.Board(
        "The deal",
        [_pile(pile, f"tableau pile {number}") for number, pile in enumerate(piles, 1)],
        [*_pile(data.get("foundations"), "foundations")],
        _pile(data.get("reserve"), "reserve"),
        _pile(data.get("stock"), "stock"),
        _pile(data.get("waste"), "waste"),
    )
    # Lower case means face down, but only in games that have such cards.
    board.face_down = [
        min(_lower_case_cards(written), rule.face_down, max(len(pile) - 1, 0))
        for written, pile, rule in zip(piles, board.tableau, rules.tableau, strict=False)
    ]
    return boards.as_position(rules, board)


def write_deal(position: Position) -> str:
    """A position as its input JSON. Raises InputError for one that it would misread."""
    require_position(position, "write_deal")
    rules, started = position.rules, [pile for pile in position.foundations if pile]
    _require_expressible(rules)
    suits = [pile[0].suit for pile in started]
    is_fresh = rules.deal_bases and sum(map(len, started)) == len(started) == 4 * rules.decks
    if len(set(suits)) < len(suits) and not is_fresh:
        raise InputError(
            "Solvitaire's input has one foundation a suit, so it would misread this position, "
            "where two of one suit are started."
        )
    if rules.base is None and not started:
        raise InputError("Solvitaire takes the base rank from a foundation, and all are empty.")
    data: dict[str, Any] = {
        "tableau piles": [
            [
                _written(card).lower() if depth < hidden else _written(card)
                for depth, card in enumerate(pile)
            ]
            for pile, hidden in zip(position.tableau, position.face_down, strict=True)
        ],
        "stock": [*map(_written, position.stock)],
        "waste": [*map(_written, position.waste)],
    }
    if rules.reserve:
        data["reserve"] = [*map(_written, position.reserve)]
    if not is_fresh and (started or rules.deal_bases):
        data["foundations"] = [_written(card) for pile in started for card in pile]
    return json.dumps(data) + "\n"


def write_rules(rules: Rules | str) -> str:
    """JSON for its ``--custom-rules``. Raises InputError, with the reasons, if it has no way."""
    rules = rules_for(rules)
    _require_expressible(rules)
    if rules.build_on_base and rules.base != ACE:
        warnings.warn(
            "Solvitaire never builds on a card of the base rank, so it may call a winnable deal "
            "unsolvable. Its game is exactly rules.replace(build_on_base=False).",
            stacklevel=2,
        )
    pile = rules.tableau[0]
    data = {
        "tableau piles": {
            "count": len(rules.tableau),
            "build policy": _BUILDS[pile.build],
            "spaces policy": "auto-reserve-then-any" if rules.reserve_fills_spaces else "any",
            "move built group": _GROUPS[pile.groups],
            "face up cards": "top" if pile.face_down else "all",
        },
        "foundations": {
            "initial cards": "all" if rules.deal_bases else "none" if rules.base else "one",
            "base card": rank_label(rules.base) if rules.base else "random",
        },
        "stock": {
            "size": rules.stock_size,
            "deal count": rules.draw,
            "redeal": rules.redeals is None,
        },
        "reserve": {"size": rules.reserve, "stacked": rules.reserve > 0},
        "two decks": rules.decks == 2,
    }
    return json.dumps(data, indent=2) + "\n"


def read_solution(rules: Rules | str, source: Source, *, start: Position | None = None) -> Game:
    """Recover the moves from its printed boards, as a game to step through.

    Give ``start`` to keep your order of the piles, or if the boards hide face-down cards. Output
    with no solution gives the deal, with the outcome as a remark. Raises PositionError or OSError.
    """
    rules, text = rules_for(rules), _text(source, MOST_BYTES)
    printed = boards.printed_boards(text)
    first = next(printed, None)
    if first is None:
        raise PositionError("The text holds no board. One starts with '--- Foundations ---'.")
    if start is None:
        start = boards.as_position(rules, first)
    else:
        require_position(start, "start")
        if start.rules != rules or not boards.shows(start, first):
            raise PositionError(f"{first.place} is not the position given as start.")
    game = Game(start)
    game.add_line(list(boards.moves_between(start, printed)), name="Solvitaire")
    if not game.tip.position.is_won:
        outcome = re.search(r"Solution Type:[ \t]*([\w-]{1,40})", text, re.IGNORECASE)
        claim = f" Solvitaire reports: {outcome[1].lower()}." if outcome else ""
        game.remark_on(game.tip, f"The output ends here, short of a win.{claim}")
    return game


def _text(source: object, most_bytes: int) -> str:
    is_path = isinstance(source, str) and re.fullmatch(r"[^{\n\r\0]{1,1000}", source)
    text = text_of(Path(str(source)) if is_path else source, most_bytes)
    if text is None:
        raise PositionError(f"Expected a path, a file or text, not {quoted(source)}.")
    return text


def _pile(value: object, place: str) -> Pile:
    """``--deal-only`` nests some piles, and writes an empty one as ""."""
    if value is None or value == "":
        return ()
    if not isinstance(value, list):
        raise PositionError(f"{place}: expected a list of cards, not {quoted(value)}.")
    flat = (card for item in value for card in (item if isinstance(item, list) else [item]))
    return tuple(boards.card_in(card, place) for card in flat if card != "")


def _lower_case_cards(pile: object) -> int:
    cards = pile if isinstance(pile, list) else []
    return next((depth for depth, card in enumerate(cards) if not str(card).islower()), len(cards))


def _written(card: Card) -> str:
    return rank_label(card.rank) + card.suit


def _require_expressible(rules: Rules) -> None:
    pile = rules.tableau[0]
    obstacles = {
        "gives all piles one rule and one size": len(set(rules.tableau)) > 1,
        "cannot build in any other suit": pile.build not in _BUILDS,
        "shows either all of a pile or only its top card": pile.face_down
        not in (0, pile.cards - 1),
        "has one deck or two": rules.decks > 2,
        "builds foundations only in suit": rules.foundation_build != "suit",
        "has no redeal, or no limit on them": rules.redeals not in (0, None),
        "has no strict draw": rules.strict_draw,
        "puts a king on an ace exactly when the base is not the ace": rules.wrap
        != (rules.base != ACE),
    }
    if reasons := [reason for reason, holds in obstacles.items() if holds]:
        raise InputError(f"Solvitaire cannot play {title(rules)}: it {'; it '.join(reasons)}.")
