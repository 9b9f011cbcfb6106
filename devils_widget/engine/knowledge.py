"""Which cards a player has seen, and where the others may lie. ``Seen`` is built on this."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import repeat, takewhile
from typing import Self, cast

from ..base.errors import IllegalMoveError, InputError, PositionError, quoted
from ..base.files import Source
from .cards import Card, Pile, labels, pack, read_card
from .catalogue import rules_for
from .legality import why_not
from .moves import DRAW, REDEAL, Move, as_move, tableau_name
from .narration import counted
from .pile_lines import HIDDEN, REST, UNKNOWN, pile_lines
from .piles import Setup, refusal
from .rules import Rules
from .sight import hidden_spots
from .text_form import Spot, position_text, read_partly_hidden, read_text, write_text

SeenPile = tuple[Card | None, ...]

_OF_FIRST_DECK = {card: card for card in pack(1)}
_UNSEEN_LINE = re.compile(r"^[ \t]*unseen[ \t]*:([^#\n]*)", re.IGNORECASE | re.MULTILINE)


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Knowledge:
    """A setup with None for each hidden card.

    It holds no deal number, and nothing else from which the hidden order could be worked out.
    """

    rules: Rules
    tableau: tuple[SeenPile, ...]
    face_down: tuple[int, ...]
    foundations: tuple[Pile, ...]
    reserve: SeenPile
    stock: SeenPile
    waste: Pile
    redeals_left: int | None
    base: int
    unseen: Pile
    """The hidden cards, sorted."""
    cells: tuple[Pile, ...] = field(default=(), kw_only=True)

    @classmethod
    def of(cls, position: Setup, *, has_redealt: bool = False) -> Self:
        """With no limit on redeals, only ``has_redealt`` can tell that the stock is known."""
        return cls.hiding(position, hidden_spots(position, has_redealt=has_redealt))

    @classmethod
    def hiding(cls, setup: Setup, spots: Iterable[Spot]) -> Self:
        """The setup without the cards at these spots."""
        hidden = defaultdict[str, set[int]](set)
        for name, index in spots:
            hidden[name].add(index)
        unseen: list[Card] = []

        def shown(name: str, pile: Pile) -> SeenPile:
            cards = _without_decks(pile)
            if not (indices := hidden[name]):
                return cards
            unseen.extend([cards[index] for index in indices])
            return tuple([None if index in indices else card for index, card in enumerate(cards)])

        return cls(
            rules=setup.rules,
            tableau=tuple(shown(tableau_name(i), pile) for i, pile in enumerate(setup.tableau)),
            face_down=setup.face_down,
            foundations=tuple(map(_without_decks, setup.foundations)),
            reserve=shown("r", setup.reserve),
            stock=shown("stock", setup.stock),
            waste=_without_decks(setup.waste),
            redeals_left=setup.redeals_left,
            base=setup.base,
            unseen=tuple(sorted(unseen)),
            cells=tuple(map(_without_decks, setup.cells)),
        )

    @classmethod
    def parse(cls, rules: Rules | str, text: Source) -> Self:
        """Read a position in which ``??`` is a hidden card, and ``stock: unknown`` is all the rest.

        A card that the text lists counts as known, wherever it lies. Raises PositionError.
        """
        rules, text = rules_for(rules), position_text(text)
        listed = _UNSEEN_LINE.findall(text)
        text = _UNSEEN_LINE.sub("", text)
        setup, spots = read_partly_hidden(rules, text)
        words, places = pile_lines(rules, text)
        if [word.lower() for word in words.get("stock", [])[:1]] == [REST]:  # in no given order
            unlisted = len(setup.stock) - len(words["stock"]) + 1
            spots |= {("stock", index) for index in range(unlisted)}
        if any(name == "w" for name, _ in spots):
            raise refusal(places, "w", "the waste lies face up, so it cannot hold ??.")
        if ("r", len(setup.reserve) - 1) in spots:
            raise refusal(places, "r", "?? is on top, and the reserve's top card is face up.")
        seen = cls.hiding(setup, spots)
        return cls._with_unseen(seen, " ".join(listed)) if listed else seen

    @property
    def spots(self) -> list[Spot]:
        """Where the hidden cards lie: in the tableau, then the reserve, then the stock."""
        return [
            (name, index)
            for name, pile in self._piles_that_hide()
            for index, card in enumerate(pile)
            if card is None
        ]

    @property
    def hides_nothing(self) -> bool:
        """Every card's place is known, if only because all the unseen ones are alike."""
        return len(set(self.unseen)) <= 1

    @property
    def is_won(self) -> bool:
        return sum(map(len, self.foundations)) == 52 * self.rules.decks

    def play(self, move: Move | str, shows: str | Iterable[str] = ()) -> Self:
        """What is known after the move. ``shows`` names the hidden cards that it turns up, in the
        order in which they come: ``seen.play("draw", "5H")``.

        Raises NotationError, IllegalMoveError, or InputError if those cards cannot be right.
        """
        move = as_move(move)
        if reason := why_not(self.masked(), move):
            raise IllegalMoveError(reason)
        spots, turned = self.spots, self._turned_up_by(move)
        cards = _cards_named(shows)
        if not cards and self.hides_nothing:
            cards = [*self.unseen[: len(turned)]]
        if len(cards) != len(turned):
            raise InputError(_wrong_count(move, len(turned), len(cards)))
        if surplus := Counter(cards) - Counter(self.unseen):
            raise InputError(f"{labels(surplus)} cannot turn up: no such card is still hidden.")
        others = (Counter(self.unseen) - Counter(cards)).elements()
        given = dict(zip(turned, cards, strict=True))
        before = self.setup_with(given.get(spot) or next(others) for spot in spots)
        # A card that stays hidden stays where it is.
        return self.hiding(before.play_unchecked(move), set(spots) - set(turned))

    def masked(self) -> Setup:
        """With a blank for each hidden card. No rule looks at those until they are turned up."""
        return self.setup_with(repeat(cast(Card, HIDDEN)))

    def _turned_up_by(self, move: Move) -> list[Spot]:
        if move == REDEAL:
            return []
        if move == DRAW:
            drawn = range(len(self.stock))[::-1][: self.rules.draw]
            return [("stock", index) for index in drawn if self.stock[index] is None]
        covered = set(hidden_spots(self.masked().play_unchecked(move)))
        return [spot for spot in self.spots if spot[0] != "stock" and spot not in covered]

    def _piles_that_hide(self) -> Iterator[tuple[str, SeenPile]]:
        yield from ((tableau_name(index), pile) for index, pile in enumerate(self.tableau))
        yield from (("r", self.reserve), ("stock", self.stock))

    def setup_with(self, cards: Iterable[Card]) -> Setup:
        """With these cards at the ``spots``, unchecked."""
        supply = iter(cards)
        *tableau, reserve, stock = [
            tuple([card or next(supply) for card in pile]) for _, pile in self._piles_that_hide()
        ]
        return Setup(
            rules=self.rules,
            tableau=tuple(tableau),
            face_down=self.face_down,
            foundations=self.foundations,
            reserve=reserve,
            stock=stock,
            waste=self.waste,
            redeals_left=self.redeals_left,
            base=self.base,
            cells=self.cells,
        )

    def _with_unseen(self, line: str) -> Self:
        """Where foundations mix suits, their tops do not tell which cards are still to come."""
        try:
            cards = _cards_named(line)
            if len(cards) != len(self.unseen):
                hidden = counted(len(self.unseen), "card")
                raise InputError(f"it lists {len(cards)}, but the text hides {hidden}.")
            setup = read_text(self.rules, write_text(self.setup_with(cards)))
        except InputError as error:
            raise PositionError(f"The 'unseen' line does not fit: {error}") from None
        return self.hiding(setup, self.spots)

    def _exact_key(self) -> Hashable:
        # The foundations are left out: they hold whichever cards lie nowhere else.
        piles = self.tableau, self.face_down, self.reserve, self.stock, self.waste, self.cells
        return piles, self.unseen, self.redeals_left, self.base

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Knowledge):
            return NotImplemented
        return self._exact_key() == other._exact_key() and self.rules == other.rules

    def __hash__(self) -> int:
        return hash(self._exact_key())

    def __str__(self) -> str:
        written = write_text(self.setup_with(self.unseen)).splitlines()
        lines = {label: words for label, *words in map(str.split, written)}
        for name, index in self.spots:
            lines[f"{name}:"][index] = HIDDEN
        if unknown := len([*takewhile(lambda card: card is None, self.stock)]):
            lines["stock:"][:unknown] = [UNKNOWN]
        if self.unseen and self.rules.foundation_build != "suit":
            lines["unseen:"] = [*self.unseen]
        return "\n".join(" ".join([label, *words]) for label, words in lines.items())


def _without_decks(pile: Pile) -> Pile:
    """Which deck a card came from says something of the shuffle, so that is forgotten too."""
    return tuple(map(_OF_FIRST_DECK.__getitem__, pile))


def _cards_named(names: str | Iterable[str]) -> list[Card]:
    if not isinstance(names, Iterable):
        raise InputError(f"Cards are named in text, such as '5H', not by {quoted(names)}.")
    cards = []
    for name in names.replace(",", " ").split() if isinstance(names, str) else names:
        if not (isinstance(name, str) and (card := read_card(name))):
            raise InputError(f"{quoted(name)} is not a card. Write a rank, then a suit: '5H'.")
        cards.append(card)
    return cards


def _wrong_count(move: Move, turned: int, named: int) -> str:
    if not turned:
        return f"{move} turns up no hidden card, so none can be named."
    example = " ".join(pack(1)[:turned])
    return (
        f"{move} turns up {counted(turned, 'hidden card')}, and you named {named}. "
        f"Say what you see, as in play('{move}', '{example}'). To try moves without peeking, "
        "guess the hidden cards first: guess = seen.sample(random.Random(1)); guess.play(move)."
    )
