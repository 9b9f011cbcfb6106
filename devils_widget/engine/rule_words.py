"""Rules in plain words, a topic at a time. Each field of ``Rules`` shows in some topic."""

from collections.abc import Callable
from itertools import groupby
from typing import TypedDict

from .building import BUILD_WORDS, Build
from .cards import ACE, KING, RANK_NAMES, rank_above, rank_label
from .column import Groups, Spaces
from .narration import counted
from .piles import Setup, cards_home
from .rules import DealOrder, PileRule, Rules

_WHAT_MOVES = {
    "single": "one card at a time",
    "run": "one card, or a run in sequence by the rule of the pile that it leaves",
    "whole": "one card, or a whole pile that is in sequence",
}
_GROUP_WORDS = {
    "single": "one card at a time",
    "run": "runs move",
    "whole": "one card or the whole pile",
}
_SPACE_TAKES: dict[Spaces, str] = {
    "any": "anything that may move",
    "king": "only a king, with any cards that may move with it",
}
_DEALING: dict[DealOrder, str] = {
    "tableau_first": "The tableau first, in rows from the left.",
    "tableau_last": "The tableau last, in rows from the right.",
    "full_rows_first": "The tableau first, in rows from the left. Only the last rows fall short.",
    "top_cards_last": "The tableau first, in rows from the right. The piles' top cards come last.",
}
_NO_STOCK = "There is no stock."


class PileRuleView(TypedDict):
    build: Build
    lifts: Groups
    words: str
    groups: str


class RulesView(TypedDict):
    """The captions of a board, live or still."""

    base: str
    foundations: str
    hasSafeCards: bool
    hasRedeals: bool
    hasStock: bool
    draw: int
    cells: int
    spaces: Spaces
    tableau: list[PileRuleView]
    cardsOut: int
    tallest: int
    notes: list[str]


def topics(rules: Rules) -> dict[str, str]:
    """The same topics for all rules, so that two sets can be compared row by row."""
    return {
        "Cards": f"{counted(rules.decks, 'deck')}. Bring all {52 * rules.decks} cards to the "
        f"{4 * rules.decks} foundations to win.",
        "Tableau": f"{counted(len(rules.tableau), 'pile')}. {_pile_sizes(rules)}",
        "Face-down cards": _face_down(rules),
        "Building": _by_pile(rules, lambda pile: f"down {BUILD_WORDS[pile.build]}"),
        "King on ace": "A king may go on an ace." if rules.wrap else "Nothing goes on an ace.",
        "On a base card": "No special rule."
        if rules.build_on_base
        else "Nothing goes on a card of the base rank in the tableau.",
        "What moves": _by_pile(rules, lambda pile: _WHAT_MOVES[pile.groups]),
        "Spaces": _spaces(rules),
        "Free cells": f"{counted(rules.cells, 'cell')}. A cell holds any one card, which can be "
        "played from there."
        if rules.cells
        else "None.",
        "Base": _base(rules),
        "Foundations": f"Up {BUILD_WORDS[rules.foundation_build]}, one card at a time, to 13 "
        f"cards. A card {'may be taken back' if rules.take_back else 'stays there'}.",
        "Reserve": f"{counted(rules.reserve, 'card')}. Only the top one shows and plays."
        if rules.reserve
        else "None.",
        **_stock_topics(rules),
        "Dealing": _DEALING[rules.deal_order],
    }


def rules_view(position: Setup) -> RulesView:
    """What the table says about the rules. It stays the same throughout a game."""
    rules = position.rules
    base = rank_label(position.base)
    notes = {
        f"Draw {rules.draw}": rules.draw > 1,
        "A king may go on an ace": rules.wrap,
        "No draw while a productive move is left": rules.strict_draw,
        "The reserve fills spaces": rules.reserve_fills_spaces,
        "A card may leave a foundation": rules.take_back,
        "A space takes only a king": rules.spaces == "king",
    }
    return {
        "base": base,
        "foundations": f"Up {BUILD_WORDS[rules.foundation_build]} from {base}",
        "hasSafeCards": rules.has_safe_cards,
        "hasRedeals": rules.redeals != 0,
        "hasStock": bool(rules.stock_size or position.stock or position.waste),
        "draw": rules.draw,
        "cells": rules.cells,
        "spaces": rules.spaces,
        "tableau": [_pile_rule_view(pile) for pile in rules.tableau],
        "cardsOut": 52 * rules.decks - cards_home(position),
        "tallest": max(map(len, position.tableau)),
        "notes": [note for note, holds in notes.items() if holds],
    }


def _pile_rule_view(pile: PileRule) -> PileRuleView:
    words = f"Down {BUILD_WORDS[pile.build]}"
    return {
        "build": pile.build,
        "lifts": pile.groups,
        "words": words,
        "groups": _GROUP_WORDS[pile.groups],
    }


def _by_pile(rules: Rules, describe: Callable[[PileRule], str]) -> str:
    """One sentence if all piles agree, or else one for each stretch of piles that do."""
    stretches = [(words, len(list(same))) for words, same in groupby(map(describe, rules.tableau))]
    if len(stretches) == 1:
        words = stretches[0][0]
        return f"{words[0].upper()}{words[1:]}."
    sentences, first = [], 1
    for words, count in stretches:
        piles = f"t{first}" if count == 1 else f"t{first}\N{EN DASH}t{first + count - 1}"
        sentences.append(f"{piles}: {words.removesuffix(' each' * (count == 1))}.")
        first += count
    return " ".join(sentences)


def _pile_sizes(rules: Rules) -> str:
    sizes = [pile.cards for pile in rules.tableau]
    if len(sizes) > 2 and sizes == [*range(sizes[0], sizes[-1] + 1)]:
        return f"From {counted(sizes[0], 'card')} on t1 up to {sizes[-1]} on t{len(sizes)}."
    return _by_pile(rules, lambda pile: f"{counted(pile.cards, 'card')} each")


def _spaces(rules: Rules) -> str:
    takes = _SPACE_TAKES[rules.spaces]
    if rules.reserve_fills_spaces:
        return f"A space fills itself from the reserve. Once that is gone, it takes {takes}."
    return f"A space takes {takes}."


def _stock_topics(rules: Rules) -> dict[str, str]:
    """Even with no stock, a rule that has been set is spelt out, so that a diff shows it."""
    words = {
        "Stock": f"{counted(rules.stock_size, 'card')}.",
        "Draw": f"{counted(rules.draw, 'card')} at a time onto the waste, whose top card plays.",
        "When to draw": _strict_draw(rules) if rules.strict_draw else "At any time.",
        "Redeals": _redeals(rules.redeals),
    }
    if rules.stock_size or rules.draw > 1 or rules.strict_draw or rules.redeals != 0:
        return words
    return dict.fromkeys(words, _NO_STOCK) | {"Stock": "None: the whole pack is dealt."}


def _strict_draw(rules: Rules) -> str:
    return (
        "Only when no productive move is left: one to a foundation, from the waste or reserve, "
        "off a card that it does not build on, or emptying a pile onto a card."
    ) + " So is one from a cell onto a card, but none into a cell." * bool(rules.cells)


def _face_down(rules: Rules) -> str:
    if not any(pile.face_down for pile in rules.tableau):
        return "None in the tableau."
    dealt = {(pile.cards, pile.face_down) for pile in rules.tableau}
    if len(dealt) > 1 and all(cards == hidden + 1 for cards, hidden in dealt):
        return "All but the top card of each pile. A card turns up when it is uncovered."
    hidden = _by_pile(
        rules,
        lambda pile: (
            f"the bottom {counted(pile.face_down, 'card')} of a pile" if pile.face_down else "none"
        ),
    )
    return f"{hidden} A card turns up when it is uncovered."


def _base(rules: Rules) -> str:
    if rules.base is None:
        return (
            "A card is dealt to the first foundation, and its rank starts the others. "
            "The ace follows the king."
        )
    last = RANK_NAMES[rank_above(rules.base, KING - 1) - 1]
    return (
        f"Foundations run from {RANK_NAMES[rules.base - 1]} to {last}."
        + " The ace follows the king." * (rules.base != ACE)
        + " Their first cards are laid out before the deal." * rules.deal_bases
    )


def _redeals(redeals: int | None) -> str:
    if redeals == 0:
        return "None: the stock is gone through once."
    limit = "No limit" if redeals is None else counted(redeals, "redeal")
    return f"{limit}. With the stock empty, the waste is turned over, unshuffled."
