"""The rules of a game, as one frozen value."""

import dataclasses
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Any, Literal, get_args

from ..base.arguments import require_int
from ..base.errors import InputError, quoted, require_text, suggestion
from .building import Build, Building, Supports, building, follows_upward
from .cards import ACE, KING, Card
from .column import Column, Groups, Spaces, column
from .moves import tableau_name

MAX_DECKS = 8
MAX_PILES = 32
MAX_CELLS = 10

DealOrder = Literal["tableau_first", "tableau_last", "full_rows_first", "top_cards_last"]
FOR_EVERY_PILE = ("cards", "face_down", "build", "groups")
"""What ``Rules.replace`` sets in all the piles at once."""


@dataclass(frozen=True, kw_only=True)
class PileRule:
    """One tableau pile: what is dealt to it, how it builds downward, and what may leave it."""

    cards: int
    face_down: int = 0
    build: Build = "suit"
    groups: Groups = "single"

    def __post_init__(self) -> None:
        require_int("cards", self.cards, 0, 52 * MAX_DECKS)
        require_int("face_down", self.face_down, 0, max(self.cards - 1, 0))
        _require_choice("build", self.build, get_args(Build))
        _require_choice("groups", self.groups, get_args(Groups))


@dataclass(frozen=True, kw_only=True)
class Rules:
    """Everything that makes a game what it is. Equal rules play alike, whatever their names.

    Raises InputError for a value out of range, or values that contradict each other.
    """

    name: str = field(default="Patience", compare=False)
    decks: int = 2
    tableau: tuple[PileRule, ...]
    wrap: bool = False
    """A king may go on an ace in the tableau. Foundations always wrap."""
    build_on_base: bool = True
    """A card of the last rank may go on a card of the base rank, if it fits there otherwise."""
    base: int | None = ACE
    """The rank that starts a foundation. None: a card is dealt to the first, and sets it."""
    deal_bases: bool = False
    """The cards of the base rank leave the shuffled pack for the foundations."""
    foundation_build: Literal["suit", "alternate"] = "suit"
    reserve: int = 0
    reserve_fills_spaces: bool = False
    draw: int = 1
    redeals: int | None = 0
    """None: no limit."""
    strict_draw: bool = False
    """The draw is refused while a productive move exists."""
    deal_order: DealOrder = "tableau_first"
    """Which card of the shuffled pack goes where. It makes no difference to the play."""
    spaces: Spaces = "any"
    """The card that a space takes, alone or at the foot of a group."""
    cells: int = 0
    """How many free cells there are. Each holds any one card."""
    take_back: bool = False
    """A foundation's top card may go back to the tableau or a free cell."""

    def __post_init__(self) -> None:
        self._check_each_value()
        object.__setattr__(self, "tableau", tuple(self.tableau))
        self._check_values_together()

    def replace(self, **changes: Any) -> "Rules":
        """A copy with some rules changed. Raises InputError.

        ``piles`` is the number of tableau piles. ``cards``, ``face_down``, ``build`` and ``groups``
        apply to every pile.
        """
        known = [*(each.name for each in dataclasses.fields(self)), "piles", *FOR_EVERY_PILE]
        for key in changes:
            if key not in known:
                raise InputError(f"There is no rule called {quoted(key)}.{suggestion(key, known)}")
        for_piles = {key: changes.pop(key) for key in FOR_EVERY_PILE if key in changes}
        _require_piles(tableau := changes.pop("tableau", self.tableau))
        if "piles" in changes:
            count = require_int("piles", changes.pop("piles"), 1, MAX_PILES)
            is_spread = count != len(tableau) and not self.stock_size and "cards" not in for_piles
            tableau = _with_pile_count([*tableau], count)
            if is_spread:  # a game that deals the whole pack still does
                one_card = dataclasses.replace(self, **changes, tableau=(PileRule(cards=1),))
                rows, left_over = divmod(one_card.stock_size + 1, count)
                tableau = [
                    _changed_pile(pile, {"cards": rows + (index < left_over)})
                    for index, pile in enumerate(tableau)
                ]
        tableau = tuple(_changed_pile(pile, for_piles) for pile in tableau)
        if for_piles.get("face_down", 0) > max(pile.face_down for pile in tableau):
            raise InputError(
                f"face_down is {for_piles['face_down']}, but the tallest pile has only "
                f"{max(pile.cards for pile in tableau)}, and a top card is face up."
            )
        return dataclasses.replace(self, **changes, tableau=tableau)

    def __str__(self) -> str:
        from ..pictures.differences import rules_as_text  # a later layer

        return rules_as_text(self)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        from ..pictures.differences import rules_as_html  # a later layer

        return rules_as_html(self)

    @property
    def stock_size(self) -> int:
        to_foundations = 4 * self.decks if self.deal_bases else int(self.base is None)
        dealt = sum(pile.cards for pile in self.tableau) + self.reserve + to_foundations
        return 52 * self.decks - dealt

    @property
    def has_safe_cards(self) -> bool:
        """False where a card's mere presence can matter, so that none is sure to be safe home."""
        kinds = {(pile.build, pile.groups, pile.face_down > 0) for pile in self.tableau}
        fills_unevenly = self.reserve_fills_spaces and (len(kinds) > 1 or any(k[2] for k in kinds))
        fills_more_freely = self.reserve_fills_spaces and self.spaces != "any"
        return not (self.strict_draw or fills_unevenly or fills_more_freely)

    @cached_property
    def pile_kinds(self) -> tuple[tuple[Build, Groups], ...]:
        """Piles of one kind play alike, whatever was dealt to them."""
        return tuple((pile.build, pile.groups) for pile in self.tableau)

    @cached_property
    def supports(self) -> tuple[Supports, ...]:
        """Before any base rank is taken into account."""
        return tuple(building(pile.build, self.wrap, None).supports for pile in self.tableau)

    def supports_given(self, base: int) -> tuple[Supports, ...]:
        return tuple(each.supports for each in self.buildings(base))

    def buildings(self, base: int) -> tuple[Building, ...]:
        """How each tableau pile builds, once the base rank is known."""
        return self._buildings_by_base[base]

    @cached_property
    def _buildings_by_base(self) -> dict[int, tuple[Building, ...]]:
        return {
            base: tuple(
                building(pile.build, self.wrap, None if self.build_on_base else base)
                for pile in self.tableau
            )
            for base in range(ACE, KING + 1)
        }

    @cached_property
    def columns_by_base(self) -> dict[int, tuple[Column, ...]]:
        return {
            base: tuple(
                column(tableau_name(index), buildings[index], pile.groups, self.spaces)
                for index, pile in enumerate(self.tableau)
            )
            for base, buildings in self._buildings_by_base.items()
        }

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Kept, since each position's key holds its rules."""
        return hash(tuple(getattr(self, f.name) for f in dataclasses.fields(self) if f.compare))

    def __getstate__(self) -> dict[str, Any]:
        """Without what is cached, which holds only in this process."""
        return {each.name: getattr(self, each.name) for each in dataclasses.fields(self)}

    def _check_each_value(self) -> None:
        require_text("name", self.name)
        _require_piles(self.tableau)
        require_int("decks", self.decks, 1, MAX_DECKS)
        require_int("reserve", self.reserve, 0, 52 * self.decks)
        require_int("draw", self.draw, 1, 52 * self.decks)
        if self.base is not None:
            require_int("base", self.base, ACE, KING)
        if self.redeals is not None:
            require_int("redeals", self.redeals, 0, 999)
        for each in dataclasses.fields(Rules):
            if each.type is bool:
                _require_choice(each.name, getattr(self, each.name), (True, False))
        _require_choice("foundation_build", self.foundation_build, ("suit", "alternate"))
        _require_choice("deal_order", self.deal_order, get_args(DealOrder))
        _require_choice("spaces", self.spaces, get_args(Spaces))
        require_int("cells", self.cells, 0, MAX_CELLS)

    def _check_values_together(self) -> None:
        if self.deal_bases and self.base is None:
            raise InputError("deal_bases needs a fixed base rank, but base is None.")
        if self.reserve_fills_spaces and not self.reserve:
            raise InputError("reserve_fills_spaces needs a reserve, but reserve is 0.")
        if self.reserve_fills_spaces and not all(pile.cards for pile in self.tableau):
            raise InputError("No pile can start empty when the reserve fills spaces.")
        if self.take_back and self.foundation_build != "suit":
            raise InputError("take_back needs foundations that are built in suit.")
        if self.stock_size < 0:
            cards = 52 * self.decks
            raise InputError(
                f"The deal needs {cards - self.stock_size} cards, but the pack has {cards}."
            )


def follows_on_foundation(rules: Rules, card: Card, top: Card) -> bool:
    """Whether the card comes next on a foundation that shows ``top`` and is not yet full."""
    return follows_upward(rules.foundation_build, card, top)


def _with_pile_count(tableau: list[PileRule], count: int) -> list[PileRule]:
    """Further piles are like the last. Where each is a card taller, as in Klondike, so are they."""
    piles = tableau[:count]
    is_stairs = {b.cards - a.cards for a, b in pairwise(tableau)} == {1}
    while len(piles) < count:
        last = piles[-1]
        hidden = last.face_down + (is_stairs and last.face_down > piles[-2].face_down)
        piles.append(dataclasses.replace(last, cards=last.cards + is_stairs, face_down=hidden))
    return piles


def _changed_pile(pile: PileRule, changes: dict[str, Any]) -> PileRule:
    """A pile too short for so many face-down cards has all but its top one face down."""
    hidden = require_int("face_down", changes.get("face_down", pile.face_down), 0)
    face_up: dict[str, Any] = {**changes, "face_down": 0}
    pile = dataclasses.replace(pile, **face_up)
    return dataclasses.replace(pile, face_down=min(hidden, max(pile.cards - 1, 0)))


def _require_piles(tableau: object) -> None:
    if not (
        isinstance(tableau, tuple | list)
        and 1 <= len(tableau) <= MAX_PILES
        and all(isinstance(pile, PileRule) for pile in tableau)
    ):
        raise InputError(f"tableau must list 1 to {MAX_PILES} PileRule values.")


def _require_choice(name: str, value: object, choices: tuple[object, ...]) -> None:
    if not any(type(value) is type(choice) and value == choice for choice in choices):
        listed = ", ".join(map(repr, choices))
        raise InputError(f"{name} must be one of {listed}, not {quoted(value)}.")
