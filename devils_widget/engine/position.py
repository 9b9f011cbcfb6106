"""A position, which is an immutable moment of a game, and what a player has seen of one.

Each is made from the other, so they share a module. Their workings lie in the modules below it.
"""

import random
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from ..base.errors import IllegalMoveError, InputError, PositionError, quoted
from ..base.files import Source
from . import legality, safe_cards
from .cards import Card
from .catalogue import rules_for, titles
from .dead_ends import gets_nowhere
from .dict_form import read_dict, write_dict
from .knowledge import Knowledge
from .moves import Move, as_move
from .piles import Setup, cards_home, checked, with_decks_numbered
from .rules import Rules
from .short_code import is_code, read_code, write_code
from .text_form import position_text, read_text, write_text


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Position(Setup):
    """Every card's place, hidden ones included. Make one with ``deal``, ``parse`` or ``from_dict``.

    Positions are equal when their rules and cards are; the foundations have no order.
    """

    number: int | str | None = None
    """The deal number, on a position that is fresh from ``deal``."""

    @classmethod
    def parse(cls, rules: Rules | str, text: Source) -> "Position":
        """Read ``str(p)`` or ``p.code``, from text, bytes, a ``Path`` or an open file.

        Raises PositionError, naming the line and the card.
        """
        rules, text = rules_for(rules), position_text(text)
        if not is_code(text):
            return cls.from_setup(read_text(rules, text))
        setup = read_code(text)
        if setup.rules != rules:
            found, wanted = titles(setup.rules, rules)
            raise PositionError(
                f"The code is for {found}, not {wanted}. Position.from_code reads it as it is."
            )
        return cls.from_setup(replace(setup, rules=rules))

    @classmethod
    def from_code(cls, text: Source) -> "Position":
        """Read what ``code`` gives. Raises PositionError if it is mistyped or cut short."""
        return cls.from_setup(read_code(position_text(text)))

    @property
    def code(self) -> str:
        """The position with its rules, as one line that is safe in chat, mail and URLs."""
        return write_code(self)

    @classmethod
    def from_dict(cls, rules: Rules | str, data: Mapping[str, Any]) -> "Position":
        """Read what ``to_dict`` writes. Raises PositionError, naming the pile and the card."""
        return cls.from_setup(read_dict(rules_for(rules), data))

    def to_dict(self) -> dict[str, Any]:
        """The position as plain lists and strings, ready for JSON."""
        return write_dict(self)

    def seen(self) -> "Seen":
        """What a player knows of the position."""
        return Seen.of(self)

    def legal_moves(self, *, distinct: bool = False) -> list[Move]:
        """Every legal move. One to the foundations is listed once, and each space or cell counts.

        With ``distinct``, only the first move to each ``key`` that can be reached.
        """
        moves = legality.legal_moves(self)
        if not distinct:
            return moves
        firsts: dict[Hashable, Move] = {}
        for move in legality.without_spare_spaces(self, moves):
            firsts.setdefault(self.play_unchecked(move).key, move)
        return list(firsts.values())

    def safe_moves(self) -> list[Move]:
        """The legal moves to a foundation that are proved never to lose a game."""
        return safe_cards.safe_moves(self)

    def why_not(self, move: Move | str) -> str | None:
        """Why the move is illegal, as a sentence; None if it is legal. Raises NotationError."""
        return legality.why_not(self, as_move(move))

    def play(self, move: Move | str) -> "Position":
        """The position after the move. Raises NotationError or IllegalMoveError."""
        move = as_move(move)
        if reason := legality.why_not(self, move):
            raise IllegalMoveError(reason)
        return self.play_unchecked(move)

    @property
    def is_won(self) -> bool:
        """Every card is on a foundation."""
        return cards_home(self) == 52 * self.rules.decks

    @property
    def is_stuck(self) -> bool:
        """The game is not won and has no legal move, draws and redeals included."""
        return not self.is_won and not self.legal_moves()

    @property
    def has_useful_move(self) -> bool:
        """False if it is proved that no card can go home, leave waste or reserve, or turn up."""
        return not gets_nowhere(self)

    def _exact_key(self) -> Hashable:
        # The foundations are left out: they hold whichever cards lie nowhere else.
        piles = self.tableau, self.face_down, self.reserve, self.stock, self.waste, self.cells
        return piles, self.redeals_left, self.base

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return self._exact_key() == other._exact_key() and self.rules == other.rules

    def __hash__(self) -> int:
        return hash(self._exact_key())

    def __str__(self) -> str:
        return write_text(self)

    def __repr__(self) -> str:
        home = f"{cards_home(self)} of {52 * self.rules.decks} cards home"
        stock = f", {len(self.stock)} in the stock" * (not self.cells or bool(self.stock))
        return f"<Position of {self.rules.name}: {home}{stock}>"

    def _repr_svg_(self) -> str:
        from ..pictures.diagram import Diagram  # a later layer, so loaded only when shown

        return Diagram(self).svg

    def _repr_html_(self) -> str:
        from ..pictures.diagram import Diagram

        return Diagram(self)._repr_html_()


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Seen(Knowledge):
    """A position with None for each hidden card. Make one with ``position.seen()`` or ``parse``.

    Whatever takes one cannot peek.
    """

    def sample(self, chooser: random.Random) -> Position:
        """A position that looks the same, with the hidden cards shuffled."""
        if not hasattr(chooser, "shuffle"):
            raise InputError(f"sample takes a random.Random(seed), not {quoted(chooser)}.")
        cards = [*self.unseen]
        chooser.shuffle(cards)
        return Position.from_setup(with_decks_numbered(self.setup_with(cards)))

    def imagined(self) -> Position:
        """One sample, always the same. It serves wherever the hidden cards make no difference."""
        return self.sample(random.Random(0))

    def filled(self, cards: Iterable[Card]) -> Position:
        """The position with these cards, which are the unseen ones, in the order of ``spots``."""
        return Position.from_setup(checked(self.setup_with(cards), {}))

    def legal_moves(self, *, distinct: bool = False) -> list[Move]:
        """Every legal move. With ``distinct``, one of those that look alike once they are made."""
        return self._masked().legal_moves(distinct=distinct)

    def safe_moves(self) -> list[Move]:
        """The legal moves to a foundation that are proved never to lose a game."""
        return self._masked().safe_moves()

    def why_not(self, move: Move | str) -> str | None:
        """Why the move is illegal, as a sentence; None if it is legal. Raises NotationError."""
        return self._masked().why_not(move)

    @property
    def key(self) -> Hashable:
        """Equal where only the order of piles that play alike differs."""
        return self._masked().key, self.unseen

    @property
    def has_useful_move(self) -> bool:
        """As for a position. A card of the stock that has not been seen may always be of use."""
        return None in self.stock or self._masked().has_useful_move

    @property
    def is_stuck(self) -> bool:
        """The game is not won and has no legal move, draws and redeals included."""
        return self._masked().is_stuck

    def _masked(self) -> Position:
        return Position.from_setup(self.masked())

    def __repr__(self) -> str:
        home = f"{sum(map(len, self.foundations))} of {52 * self.rules.decks} cards home"
        return f"<Seen of {self.rules.name}: {home}, {len(self.unseen)} unseen>"

    def _repr_svg_(self) -> str:
        return self.imagined()._repr_svg_()

    def _repr_html_(self) -> str:
        return self.imagined()._repr_html_()


def as_seen(value: object, taker: str) -> Seen:
    """A Seen itself, or what a player knows of a Position. Raises InputError for anything else."""
    if isinstance(value, Position):
        return value.seen()
    if not isinstance(value, Seen):
        raise InputError(
            f"{taker} takes a Position or a Seen, not {quoted(value)}. "
            f"Try {taker}(deal('forty_devils', 7)), or {taker}(game.seen())."
        )
    return value


def require_position(value: object, taker: str) -> None:
    if isinstance(value, Position):
        return
    if isinstance(value, Seen):
        raise InputError(
            f"{taker} needs every card, and a Seen does not hold the hidden ones. "
            "seen.sample(random.Random(1)) guesses them; hint and analyse take a Seen as it is."
        )
    raise InputError(
        f"{taker} takes a Position, not {quoted(value)}. "
        f"Try {taker}(deal('forty_devils', 7)), or {taker}(game.position)."
    )
