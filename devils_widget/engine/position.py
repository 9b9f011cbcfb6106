"""A position: an immutable, hashable moment of a game."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING, Any, TypeVar

from ..base.errors import IllegalMoveError, InputError, PositionError, quoted
from ..base.files import Source
from . import legality, safe_cards
from .catalogue import rules_for, titles
from .dict_form import read_dict, write_dict
from .moves import DRAW, REDEAL, Move, as_move, cell_index, tableau_index
from .piles import Setup, cards_home, foundation_for, pile_named
from .rules import Rules
from .short_code import is_code, read_code, write_code
from .text_form import position_text, read_text, write_text

if TYPE_CHECKING:
    from .seen import Seen

_Item = TypeVar("_Item")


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
        from .seen import Seen  # which makes positions in its turn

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
        from .dead_ends import gets_nowhere  # which searches positions in its turn

        return not gets_nowhere(self)

    @property
    def key(self) -> Hashable:
        """Equal for positions that differ only in the order of cells, or of like piles."""
        piles = sorted(zip(self.rules.pile_kinds, self.tableau, self.face_down, strict=True))
        others = self.reserve, self.stock, self.waste, self.redeals_left, self.base
        return *piles, *others, *sorted(self.cells), self.rules

    def play_unchecked(self, move: Move) -> "Position":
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
            elif move.source == "r":
                reserve = left
            else:
                waste = left

            if (target := tableau_index(move.target)) is not None:
                piles[target] += lifted
            elif cells and (cell := cell_index(move.target)) is not None:
                cells = _with(cells, cell, lifted)
            elif (home := foundation_for(self, lifted[0])) is not None:
                foundations = _with(foundations, home, foundations[home] + lifted)
            tableau = tuple(piles)

        after = rules, tableau, face_down, foundations, reserve, stock, waste, redeals, self.base
        return Position(*after, cells=cells) if cells else Position(*after)  # a keyword is slow

    @classmethod
    def from_setup(cls, setup: Setup) -> "Position":
        """The setup must have passed ``piles.checked``."""
        return cls(**{each.name: getattr(setup, each.name) for each in fields(Setup)})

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


def _with(items: tuple[_Item, ...], index: int, item: _Item) -> tuple[_Item, ...]:
    return (*items[:index], item, *items[index + 1 :])


def require_position(value: object, taker: str) -> None:
    if isinstance(value, Position):
        return
    if hasattr(value, "unseen"):
        raise InputError(
            f"{taker} needs every card, and a Seen does not hold the hidden ones. "
            "seen.sample(random.Random(1)) guesses them; hint and analyse take a Seen as it is."
        )
    raise InputError(
        f"{taker} takes a Position, not {quoted(value)}. "
        f"Try {taker}(deal('forty_devils', 7)), or {taker}(game.position)."
    )
