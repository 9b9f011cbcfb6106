"""Where the cards lie, how a move shifts them, and the checks that make a setup a position."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import lru_cache
from itertools import pairwise
from typing import Self, TypeVar

from ..base.errors import PositionError
from .building import BUILD_WORDS, Build, Building, Supports, foundation_takes
from .cards import KING, Card, Pile, card_of, pack, rank_label
from .column import Column
from .moves import (
    DRAW,
    REDEAL,
    Move,
    cell_index,
    cell_name,
    foundation_name,
    tableau_index,
    tableau_name,
)
from .rules import Rules, follows_on_foundation

# Where in the input each label ("t3", "f", "redeals") was found, in words: "line 4".
Places = Mapping[str, str]
_Item = TypeVar("_Item")


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Setup:
    """Piles run from bottom to top, so the stock's last card is drawn first."""

    rules: Rules
    tableau: tuple[Pile, ...]
    face_down: tuple[int, ...]
    foundations: tuple[Pile, ...]
    reserve: Pile
    stock: Pile
    waste: Pile
    redeals_left: int | None
    base: int
    cells: tuple[Pile, ...] = field(default=(), kw_only=True)
    """Each holds one card or none."""

    @property
    def columns(self) -> tuple[Column, ...]:
        return self.rules.columns_by_base[self.base]

    @property
    def buildings(self) -> tuple[Building, ...]:
        return self.rules.buildings(self.base)

    @property
    def supports(self) -> tuple[Supports, ...]:
        return self.rules.supports_given(self.base)

    @property
    def key(self) -> Hashable:
        """Equal for positions that differ only in the order of cells, or of like piles."""
        piles = sorted(zip(self.rules.pile_kinds, self.tableau, self.face_down, strict=True))
        others = self.reserve, self.stock, self.waste, self.redeals_left, self.base
        return *piles, *others, *sorted(self.cells), self.rules

    def play_unchecked(self, move: Move) -> Self:
        """Like ``play``, for a move that is known to be legal."""
        rules, tableau, face_down = self.rules, self.tableau, self.face_down
        foundations, reserve, stock, waste = self.foundations, self.reserve, self.stock, self.waste
        redeals, cells = self.redeals_left, self.cells

        if move == DRAW:
            stock, waste = stock[: -rules.draw], waste + stock[-rules.draw :][::-1]
        elif move == REDEAL:
            stock, waste = waste[::-1], ()
            redeals = None if redeals is None else redeals - 1
        else:
            pile, piles = pile_named(self, move.source), list(tableau)
            left, lifted = pile[: -move.size], pile[-move.size :]
            if (source := tableau_index(move.source)) is not None:
                if left and face_down[source] == len(left):  # the top card is turned up
                    face_down = _with(face_down, source, len(left) - 1)
                if not left and rules.reserve_fills_spaces:
                    reserve, left = reserve[:-1], reserve[-1:]
                piles[source] = left
            elif cells and (cell := cell_index(move.source)) is not None:
                cells = _with(cells, cell, left)
            elif move.source == "w":
                waste = left
            elif move.source == "r":
                reserve = left
            else:
                foundations = _with(foundations, foundation_named(self, move.source), left)

            if (target := tableau_index(move.target)) is not None:
                piles[target] += lifted
            elif cells and (cell := cell_index(move.target)) is not None:
                cells = _with(cells, cell, lifted)
            elif (home := foundation_for(self, lifted[0])) is not None:
                foundations = _with(foundations, home, foundations[home] + lifted)
            tableau = tuple(piles)

        after = rules, tableau, face_down, foundations, reserve, stock, waste, redeals, self.base
        kind = type(self)
        return kind(*after, cells=cells) if cells else kind(*after)  # a keyword is slow

    @classmethod
    def from_setup(cls, setup: "Setup") -> Self:
        """The setup must have passed ``piles.checked``."""
        return cls(**{each.name: getattr(setup, each.name) for each in fields(Setup)})


def _with(items: tuple[_Item, ...], index: int, item: _Item) -> tuple[_Item, ...]:
    return (*items[:index], item, *items[index + 1 :])


def named_piles(setup: Setup) -> Iterator[tuple[str, Pile]]:
    """Every pile with its name; each foundation is called ``f``."""
    for index, pile in enumerate(setup.tableau):
        yield tableau_name(index), pile
    yield from (("r", setup.reserve), ("stock", setup.stock), ("w", setup.waste))
    for pile in setup.foundations:
        yield "f", pile
    yield from named_cells(setup)


def named_cells(setup: Setup) -> Iterator[tuple[str, Pile]]:
    return ((cell_name(index), cell) for index, cell in enumerate(setup.cells))


def empty_cells(setup: Setup) -> list[str]:
    return [name for name, cell in named_cells(setup) if not cell]


def pile_named(setup: Setup, name: str) -> Pile:
    """A tableau pile, a cell, the reserve, the waste, or a foundation that shows a card."""
    index = tableau_index(name)
    if index is not None:
        return setup.tableau[index]
    if setup.cells and (index := cell_index(name)) is not None:
        return setup.cells[index]
    if name[0] == "f" and name[1:]:
        return setup.foundations[foundation_named(setup, name)]
    return setup.reserve if name == "r" else setup.waste


def named_foundations(setup: Setup) -> dict[str, int]:
    """The index of each foundation that shows a card, by its name as a move's source."""
    piles = enumerate(setup.foundations)
    return {foundation_name(pile[-1]): index for index, pile in piles if pile}


def foundation_named(setup: Setup, name: str) -> int:
    return named_foundations(setup)[name]


def foundation_for(setup: Setup, card: Card) -> int | None:
    """The index of the foundation that would take the card, if any would."""
    takes = foundation_takes(setup.rules.foundation_build, setup.base)
    for index, pile in enumerate(setup.foundations):
        if card in takes[pile[-1:]]:
            return index
    return None


def cards_wanted_home(setup: Setup) -> frozenset[Card]:
    """The cards that some foundation would take."""
    return _cards_wanted(setup.foundations, setup.rules.foundation_build, setup.base)


@lru_cache(maxsize=256)  # most moves leave the foundations as they were
def _cards_wanted(foundations: tuple[Pile, ...], build: Build, base: int) -> frozenset[Card]:
    takes = foundation_takes(build, base)
    return frozenset().union(*[takes[pile[-1:]] for pile in foundations])


def cards_home(setup: Setup) -> int:
    return sum(map(len, setup.foundations))


def refusal(places: Places, label: str, reason: str) -> PositionError:
    return PositionError(f"{places.get(label, label)}: {reason}")


def checked(setup: Setup, places: Places) -> Setup:
    """The setup with its twins told apart. Raises PositionError if it could not occur."""
    _check_piles(setup, places)
    _check_redeals(setup, places)
    _check_foundations(setup, places)
    check_no_card_is_doubled(setup, places)
    _check_no_card_is_missing(setup)
    return with_decks_numbered(setup)


def check_no_card_is_doubled(setup: Setup, places: Places) -> None:
    decks = setup.rules.decks
    found: dict[Card, list[str]] = {}
    # Go in the order of the input, so that the last mention takes the blame.
    order = {label: index for index, label in enumerate(places)}
    for label, pile in sorted(named_piles(setup), key=lambda named: order.get(named[0], 0)):
        for card in pile:
            seen = found.setdefault(card, [])
            if len(seen) == decks:
                others = " and ".join(dict.fromkeys(seen))
                reason = f"one {card} too many. The game has {decks}, already at {others}."
                raise refusal(places, label, reason)
            seen.append(places.get(label, label))


def unused_cards(setup: Setup) -> Counter[Card]:
    """The cards of the pack that lie nowhere in the setup."""
    used = Counter(card for _, pile in named_piles(setup) for card in pile)
    return Counter(pack(setup.rules.decks)) - used


def _check_no_card_is_missing(setup: Setup) -> None:
    if missing := list(unused_cards(setup).elements()):
        more = f" and {len(missing) - 8} more" if len(missing) > 8 else ""
        raise PositionError(
            f"Missing from the position: {' '.join(missing[:8])}{more}. "
            "If they are in a stock that you have not seen, write 'stock: unknown' and read the "
            "text with dw.Seen.parse. If they are home, write 'f: rest'."
        )


def _check_piles(setup: Setup, places: Places) -> None:
    rules = setup.rules
    if len(setup.reserve) > rules.reserve:
        limit = f"a reserve of {rules.reserve}" if rules.reserve else "no reserve"
        reason = f"no room for {setup.reserve[rules.reserve]}: {rules.name} has {limit}."
        raise refusal(places, "r", reason)
    for name, cell in named_cells(setup):
        if len(cell) > 1:
            raise refusal(places, name, f"no room for {cell[1]}: a cell holds one card.")
    for index, (pile, hidden) in enumerate(zip(setup.tableau, setup.face_down, strict=True)):
        name, most = tableau_name(index), rules.tableau[index].face_down
        if hidden > len(pile):
            raise refusal(places, name, f"{hidden} cards are face down in a pile of {len(pile)}.")
        if hidden > most:
            dealt = f"only {most}" if most else "none"
            reason = f"{pile[hidden - 1]} is face down, but {dealt} are dealt so on {name}."
            raise refusal(places, name, reason)
        if pile and hidden == len(pile):
            raise refusal(places, name, f"{pile[-1]} is on top, so it cannot be face down.")
        if not pile and setup.reserve and rules.reserve_fills_spaces:
            reason = f"{setup.reserve[-1]} would have filled the space at {name}."
            raise refusal(places, "r", reason)


def _check_redeals(setup: Setup, places: Places) -> None:
    left, most = setup.redeals_left, setup.rules.redeals
    if most is None and left is not None:
        raise refusal(places, "redeals", f"{setup.rules.name} has no limit on redeals.")
    if most is not None and (left is None or left > most):
        given = "unlimited" if left is None else left
        reason = f"{given} redeals are left, but {setup.rules.name} allows {most}."
        raise refusal(places, "redeals", reason)


def _check_foundations(setup: Setup, places: Places) -> None:
    rules = setup.rules
    if rules.base is not None and rules.base != setup.base:
        reason = f"foundations in {rules.name} start from {rank_label(rules.base)}."
        raise refusal(places, "base", reason)
    for pile in filter(None, setup.foundations):
        if pile[0].rank != setup.base:
            reason = f"{pile[0]} cannot start a foundation: the base is {rank_label(setup.base)}."
            raise refusal(places, "f", reason)
        if len(pile) > KING:
            raise refusal(places, "f", f"{pile[KING]} lies on a foundation that is full.")
        for top, card in pairwise(pile):
            if not follows_on_foundation(rules, card, top):
                how = BUILD_WORDS[rules.foundation_build]
                reason = f"{card} cannot lie on {top}: foundations build up {how}."
                raise refusal(places, "f", reason)


def with_decks_numbered(setup: Setup) -> Setup:
    seen = defaultdict[Card, int](int)

    def numbered(pile: Pile) -> Pile:
        cards = []
        for card in pile:
            cards.append(card_of(card.rank, card.suit, seen[card]))
            seen[card] += 1
        return tuple(cards)

    return replace(
        setup,
        tableau=tuple(map(numbered, setup.tableau)),
        foundations=tuple(map(numbered, setup.foundations)),
        reserve=numbered(setup.reserve),
        stock=numbered(setup.stock),
        waste=numbered(setup.waste),
        cells=tuple(map(numbered, setup.cells)),
    )


def all_foundations(rules: Rules, piles: list[Pile], places: Places) -> tuple[Pile, ...]:
    """The foundations given, followed by as many empty ones as the game has besides."""
    slots = 4 * rules.decks
    if len(piles) > slots:
        extra = f"no room for {piles[slots][-1]}: " if piles[slots] else ""
        raise refusal(places, "f", f"{extra}{rules.name} has {slots} foundations.")
    return (*piles, *[()] * (slots - len(piles)))
