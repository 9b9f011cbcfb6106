"""Searches for evidence that two sets of rules differ: a move, and a deal."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product

from ..base.arguments import require_seconds
from ..base.errors import PositionError
from ..engine.cards import ACE, KING, RANKS, Card, rank_above
from ..engine.catalogue import rules_for, titles
from ..engine.deals import DealNumber, deal
from ..engine.moves import Move, tableau_name
from ..engine.narration import counted, describe
from ..engine.position import Position
from ..engine.rules import Rules
from ..engine.transplant import require_same_shape, under
from ..pictures import html
from ..pictures.diagram import Diagram
from ..solver.runtime import prepare
from ..solver.solve import Solution, solve

_FIRST_NODES, _GROWTH = 3_000, 8
_DEALS = range(1, 301)


@dataclass(frozen=True, repr=False)
class Example:
    """What a search for an example found. It is false if that is nothing."""

    summary: str
    positions: tuple[Position, Position] | None = None
    """The same cards under each set of rules."""
    move: Move | None = None
    solutions: tuple[Solution, Solution] | None = None

    @property
    def position(self) -> Position | None:
        """Under the first set of rules."""
        return self.positions[0] if self.positions else None

    @property
    def number(self) -> DealNumber | None:
        """The deal number, if the example is a deal."""
        return self.positions[0].number if self.positions else None

    def __bool__(self) -> bool:
        return self.positions is not None

    def __repr__(self) -> str:
        return self.summary

    def _repr_html_(self) -> str:
        pictures = []
        if self.positions and self.move:
            names = titles(*(position.rules for position in self.positions))
            for position, name in zip(self.positions, names, strict=True):
                pictures.append(Diagram(position, arrows=[self.move], title=name)._repr_html_())
        elif self.position:
            return html.paragraph(self.summary) + self.position._repr_html_()
        return html.paragraph(self.summary) + html.side_by_side(*pictures)


def find_move(a: Rules | str, b: Rules | str) -> Example:
    """A position of a few cards, and a move that only one of two sets of rules allows there.

    Raises InputError if their layouts differ.
    """
    a, b = rules_for(a), rules_for(b)
    require_same_shape(a, b)
    tried = set()
    for text, rules in product(dict.fromkeys(_short_positions(a, b)), (a, b)):
        try:
            position = Position.parse(rules, text)
            ours, theirs = under(a, position), under(b, position)
        except PositionError:
            continue
        tried.add(text)
        if one_sided := set(ours.legal_moves()) ^ set(theirs.legal_moves()):
            move = min(one_sided, key=lambda move: (len(move), move))
            return Example(_verdicts(ours, theirs, move), (ours, theirs), move)
    return Example(f"Found no move that only one allows, in {len(tried)} short positions.")


def _verdicts(ours: Position, theirs: Position, move: Move) -> str:
    names = titles(ours.rules, theirs.rules)
    return "\n".join(
        f"{name} refuses {move}. {reason}"
        if (reason := position.why_not(move))
        else f"{name} allows {move}: {describe(position, move)}."
        for name, position in zip(names, (ours, theirs), strict=True)
    )


def _short_positions(a: Rules, b: Rules) -> Iterator[str]:
    """A probe for each thing that a rule can forbid, simplest first."""
    base = a.base or 5
    head = f"base: {RANKS[base - 1]}\n"
    kinds = [
        (x.build, x.groups, y.build, y.groups) for x, y in zip(a.tableau, b.tableau, strict=True)
    ]
    names = [tableau_name(index) for index in range(len(kinds))]
    # A pile of each kind, and a neighbour to hold the other card.
    piles = [
        (names[index], names[(index + 1) % len(names)] if len(names) > 1 else "w")
        for index in map(kinds.index, dict.fromkeys(kinds))
    ]

    def position(lines: str) -> str:
        return f"{head}{lines}\nstock: rest"

    for rank, (pile, other), suit in product((9, ACE, base), piles, "HSD"):
        yield position(f"{pile}: {Card(rank, 'H')}\n{other}: {Card(rank_above(rank, -1), suit)}")
    for (pile, other), suit, under_run, target in product(piles, "HS", ("", "KC"), "HS"):
        yield position(f"{pile}: {under_run} 9H 8{suit}\n{other}: T{target}")
    for rank in range(ACE, KING + 1):
        yield position(f"t1: {Card(rank, 'H')}")
    for suit in "HS":
        yield position(f"t1: {Card(rank_above(base), suit)}\nf: {Card(base, 'H')}")
    last = Card(rank_above(base, -1), "H")
    yield f"{head}w: {last}\nredeals: 0\nf: rest"


def find_deal(
    a: Rules | str, b: Rules | str, numbers: Iterable[DealNumber] = _DEALS, *, seconds: float = 20
) -> Example:
    """A deal that is won under one set of rules, and proved lost under the other.

    The deals are searched in rounds of growing effort, for about so many seconds. Raises InputError
    if the layouts differ.
    """
    a, b = rules_for(a), rules_for(b)
    require_same_shape(a, b)
    require_seconds(seconds)
    if a == b:
        return Example("No deal differs: the rules are the same.")
    prepare()  # the time that this takes does not count
    deadline = time.perf_counter() + seconds
    pending: Iterable[tuple[DealNumber, list[Solution | None]]] = (
        (n, [None, None]) for n in numbers
    )
    nodes, tried, agreed = _FIRST_NODES, set[DealNumber](), 0
    while pending:
        undecided = []
        for number, known in pending:
            if time.perf_counter() >= deadline:
                return _no_deal(len(tried), agreed, f" within {seconds:g} s")
            start = deal(a, number)
            tried.add(number)
            ours, theirs = (
                _decided(position, earlier, nodes, deadline)
                for position, earlier in zip((start, under(b, start)), known, strict=True)
            )
            if ours is None or theirs is None:
                undecided.append((number, [ours, theirs]))
            elif ours.verdict == theirs.verdict:
                agreed += 1
            else:
                return _deal_found(number, ours, theirs)
        # A deal that is decided on one side is the likeliest to pay.
        pending = sorted(undecided, key=lambda entry: entry[1].count(None))
        nodes = min(nodes * _GROWTH, 10**12)
    return _no_deal(len(tried), agreed, "")


def _decided(
    position: Position, earlier: Solution | None, nodes: int, deadline: float
) -> Solution | None:
    if earlier is not None:
        return earlier
    left = max(deadline - time.perf_counter(), 0.001)
    solution = solve(position, nodes=nodes, seconds=left, progress=False)
    return None if solution.verdict == "unknown" else solution


def _deal_found(number: DealNumber, ours: Solution, theirs: Solution) -> Example:
    names = titles(ours.position.rules, theirs.position.rules)
    verdicts = (
        f"{name}: winnable, in {counted(len(solution.moves), 'move')}."
        if solution.verdict == "winnable"
        else f"{name}: proved unwinnable."
        for name, solution in zip(names, (ours, theirs), strict=True)
    )
    summary = "\n".join([f"Deal {number}, with every card known:", *verdicts])
    return Example(summary, (ours.position, theirs.position), solutions=(ours, theirs))


def _no_deal(tried: int, agreed: int, limit: str) -> Example:
    return Example(
        f"Found no deal that one wins and the other provably loses{limit}. Of "
        f"{counted(tried, 'deal')} tried, {agreed} had the same verdict and {tried - agreed} "
        "stayed unknown on a side. One may still exist."
    )
