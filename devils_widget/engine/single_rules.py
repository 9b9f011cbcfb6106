"""One rule of a game put into another, and whether one game allows all that another does."""

import math
from dataclasses import fields, replace
from itertools import islice

from .building import Build
from .column import Groups
from .moves import Move
from .piles import pile_named
from .position import Position
from .rules import PileRule, Rules
from .transplant import same_cards, same_shape

# By the topics of ``rule_words``. The stock is what is left over, and dealing changes no play.
_OF_THE_GAME = {
    "Cards": ("decks",),
    "King on ace": ("wrap",),
    "On a base card": ("build_on_base",),
    "Spaces": ("spaces", "reserve_fills_spaces"),
    "Free cells": ("cells",),
    "Base": ("base", "deal_bases"),
    "Foundations": ("foundation_build", "take_back"),
    "Reserve": ("reserve",),
    "Draw": ("draw",),
    "When to draw": ("strict_draw",),
    "Redeals": ("redeals",),
}
_OF_A_PILE = {
    "Tableau": "cards",
    "Face-down cards": "face_down",
    "Building": "build",
    "What moves": "groups",
}
TOPICS = (*_OF_A_PILE, *_OF_THE_GAME)

_ONLY_ALLOW = "wrap", "build_on_base", "cells", "take_back"
# All the rest, so that nothing carries over a new rule until it is known what that does.
_MUST_AGREE = {each.name for each in fields(Rules)}.difference(
    _ONLY_ALLOW, ("name", "tableau", "redeals", "strict_draw", "spaces")
)
_WIDER_BUILDS: dict[Build, tuple[Build, ...]] = {
    "suit": ("suit", "any"),
    "alternate": ("alternate", "other_suit", "any"),
    "other_suit": ("other_suit", "any"),
    "any": ("any",),
}
_GROUPS_BY_FREEDOM: tuple[Groups, ...] = "single", "whole", "run"
_MOST_POSITIONS = 2000


def with_rule(rules: Rules, topic: str, donor: Rules) -> Rules:
    """The rules, with the donor's on one topic. Raises InputError if that makes no game."""
    if topic in _OF_THE_GAME:
        changes = {name: getattr(donor, name) for name in _OF_THE_GAME[topic]}
        if not changes.get("reserve", rules.reserve):
            changes["reserve_fills_spaces"] = False
        return rules.replace(**changes)
    source = dict.fromkeys(_OF_A_PILE.values(), rules) | {_OF_A_PILE[topic]: donor}
    piles = range(len(source["cards"].tableau))
    return rules.replace(tableau=[_mixed_pile(source, index) for index in piles])


def _mixed_pile(source: dict[str, Rules], index: int) -> PileRule:
    """Piles are matched from the left, and a game's last pile stands for any that it lacks."""
    pile = {name: rules.tableau[: index + 1][-1] for name, rules in source.items()}
    cards, hiding = pile["cards"].cards, source["face_down"].tableau
    shows_only_tops = all(each.face_down == each.cards - 1 for each in hiding)
    is_all_but_the_top = shows_only_tops and any(each.face_down for each in hiding)
    hidden = cards if is_all_but_the_top else pile["face_down"].face_down
    return PileRule(
        cards=cards,
        face_down=min(hidden, max(cards - 1, 0)),
        build=pile["build"].build,
        groups=pile["groups"].groups,
    )


def deal_alike(a: Rules, b: Rules) -> bool:
    """Whether a deal number puts the same cards in the same places."""
    return same_shape(a, b) and a.deal_order == b.deal_order


def allows_all(wide: Rules, narrow: Rules) -> bool:
    """Whether, in every deal, each line of ``narrow`` is one of ``wide`` and moves the same cards.

    Then a win carries over to ``wide``, and a proved loss to ``narrow``.
    """
    if not deal_alike(wide, narrow) or _passes(wide) < _passes(narrow):
        return False
    if wide.strict_draw:  # a further move could forbid a draw, unless it takes a card back
        alike = replace(narrow, redeals=wide.redeals, take_back=False)
        return wide.take_back >= narrow.take_back and replace(wide, take_back=False) == alike
    return (
        all(getattr(wide, name) == getattr(narrow, name) for name in _MUST_AGREE)
        and all(getattr(wide, name) >= getattr(narrow, name) for name in _ONLY_ALLOW)
        and wide.spaces in (narrow.spaces, "any")
        and all(map(_pile_allows_all, wide.tableau, narrow.tableau))
    )


def moves_in_common(ours: Position, theirs: Position, line: list[Move]) -> int:
    """How far their line goes before our rules refuse a move, or make something else of it."""
    for count, move in enumerate(line):
        if ours.why_not(move):
            return count
        ours, theirs = ours.play_unchecked(move), theirs.play_unchecked(move)
        if not same_cards(ours, theirs):
            return count
    return len(line)


def followed_by(
    ours: Position, theirs: Position, line: list[Move]
) -> tuple[list[Move], list[Move]]:
    """Their line in two parts: what both sets of rules can do, and the rest.

    A run that our rules can move only a card at a time is moved so, if there is room for that.
    """
    shared: list[Move] = []
    for index, move in enumerate(line):
        steps = [move] if moves_in_common(ours, theirs, [move]) else _in_steps(ours, theirs, move)
        if not steps or moves_in_common(ours, theirs, steps) < len(steps):
            return shared, line[index:]
        for step in steps:
            ours, theirs = ours.play_unchecked(step), theirs.play_unchecked(step)
        shared += steps
    return shared, []


def _in_steps(ours: Position, theirs: Position, move: Move) -> list[Move]:
    """The fewest moves of a run's own cards that do what their move does, if any do."""
    if move.size < 2:
        return []
    run, goal = pile_named(ours, move.source)[-move.size :], theirs.play_unchecked(move)
    paths: list[tuple[Position, list[Move]]] = [(ours, [])]
    seen = {ours.tableau}
    for here, steps in islice(paths, _MOST_POSITIONS):
        for step in here.legal_moves():
            if step.target[0] in "tc" and pile_named(here, step.source)[-step.size] in run:
                there = here.play_unchecked(step)
                if same_cards(there, goal):
                    return [*steps, step]
                if there.tableau not in seen:
                    seen.add(there.tableau)
                    paths.append((there, [*steps, step]))
    return []


def _pile_allows_all(wide: PileRule, narrow: PileRule) -> bool:
    return (
        wide.build in _WIDER_BUILDS[narrow.build]
        and _GROUPS_BY_FREEDOM.index(wide.groups) >= _GROUPS_BY_FREEDOM.index(narrow.groups)
        and wide.face_down <= narrow.face_down
    )


def _passes(rules: Rules) -> float:
    return math.inf if rules.redeals is None else rules.redeals
