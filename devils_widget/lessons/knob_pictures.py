"""A small picture of cards for each control of the rule lab."""

from collections.abc import Callable, Iterable
from functools import partial

from ..engine.cards import ACE, Card, rank_above
from ..engine.rules import Rules
from ..pictures import svg
from ..pictures.rule_pictures import picture_of

_PITCH, _MARGIN, _SCALE = 124, 18, 0.36
_MOST_PASSES = 4
_ROW = 26  # from one card of a pile to the next

_TOPICS = {
    "face_down": "Face-down cards",
    "build": "Building",
    "groups": "What moves",
    "wrap": "King on ace",
    "spaces": "Spaces",
    "cells": "Free cells",
    "base": "Base",
    "foundation_build": "Foundations",
    "reserve": "Reserve",
    "draw": "Draw",
}


def knob_picture(knob: str, rules: Rules) -> str:
    """The picture that a table of differences has for the rule, if there is one."""
    if knob in _TOPICS:
        return picture_of(_TOPICS[knob], rules) or _side_by_side([_none])
    return _OTHERS[knob](rules)


_Part = Callable[[svg.Point], str]


def _side_by_side(parts: Iterable[_Part], height: float = svg.HEIGHT) -> str:
    drawn = [part((_MARGIN + _PITCH * index, _MARGIN)) for index, part in enumerate(parts)]
    width = _PITCH * (len(drawn) - 1) + svg.WIDTH + 2 * _MARGIN
    return svg.document("".join(drawn), width, height + 2 * _MARGIN, _SCALE, "")


def _pile(*cards: Card | None, allowed: bool | None = None, fan: int = svg.FAN) -> _Part:
    def drawn(at: svg.Point) -> str:
        (x, y), foot = at, at[1] + fan * (len(cards) - 1) + svg.HEIGHT
        faces = "".join(svg.card(card, (x, y + fan * n)) for n, card in enumerate(cards))
        mark = "" if allowed is None else svg.verdict(allowed, (x + svg.WIDTH - 14, foot - 14))
        return (faces or svg.slot(at)) + mark

    return drawn


def _none(at: svg.Point) -> str:
    return svg.slot(at, "\N{EN DASH}")


def _tableau(rules: Rules) -> str:
    piles = (_pile(*[None] * pile.cards, fan=_ROW) for pile in rules.tableau)
    tallest = max(1, *(pile.cards for pile in rules.tableau))
    return _side_by_side(piles, svg.HEIGHT + _ROW * (tallest - 1))


def _passes(rules: Rules) -> str:
    """The stock, and a sign for each time that it comes round again."""
    if rules.redeals is None or rules.redeals > _MOST_PASSES:
        signs = [str(rules.redeals or "∞"), "↻"]
    else:
        signs = ["↻"] * rules.redeals or ["\N{EN DASH}"]
    return _side_by_side([_pile(None), *(partial(svg.slot, label=sign) for sign in signs)])


def _filling(rules: Rules) -> str:
    seven = Card(7, "C")
    return _side_by_side([_pile(None), _pile(seven) if rules.reserve_fills_spaces else _pile()])


def _first_cards(rules: Rules) -> str:
    bases = (Card(rules.base or 5, suit) for suit in "CDHS")
    return _side_by_side(_pile(card) if rules.deal_bases else _pile() for card in bases)


def _on_a_base(rules: Rules) -> str:
    base = Card(rules.base or 5, "H")
    allowed = rules.build_on_base and (rules.wrap or base.rank != ACE)
    pile = _pile(base, Card(rank_above(base.rank, -1), "H"), allowed=allowed)
    return _side_by_side([pile], svg.HEIGHT + svg.FAN)


def _waiting(rules: Rules) -> str:
    """A draw, while an ace could go home."""
    return _side_by_side(
        [_pile(None, allowed=not rules.strict_draw), _pile(Card(ACE, "S")), _pile()]
    )


def _coming_back(rules: Rules) -> str:
    """From a foundation, onto a card of the tableau."""
    y = _MARGIN + svg.HEIGHT / 2
    colour = svg.BLUE if rules.take_back else svg.RED
    return _side_by_side(
        [
            _pile(Card(5, "H")),
            lambda at: svg.arrow((at[0] - 10, y), (at[0] + _PITCH - 10, y), colour),
            _pile(
                Card(6, "H" if rules.tableau[0].build == "suit" else "S"), allowed=rules.take_back
            ),
        ]
    )


_OTHERS: dict[str, Callable[[Rules], str]] = {
    "decks": lambda rules: _side_by_side([_pile(None)] * rules.decks),
    "piles": lambda rules: _side_by_side([_pile(None)] * len(rules.tableau)),
    "cards": _tableau,
    "redeals": _passes,
    "reserve_fills_spaces": _filling,
    "deal_bases": _first_cards,
    "build_on_base": _on_a_base,
    "strict_draw": _waiting,
    "take_back": _coming_back,
}
