"""Why a move was a mistake: how it left the board, and what then stayed buried."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise
from typing import NamedTuple

from ..engine.cards import KING, Card
from ..engine.moves import DRAW, REDEAL, Move
from ..engine.narration import listed
from ..engine.piles import Setup, named_piles, pile_named
from ..engine.position import Position
from ..engine.rules import follows_on_foundation
from ..solver.player import Ending
from ..solver.solve import Solution
from .fair_play import Trial

_FEWEST_GAMES = 5
_CARDS_NAMED = 3
_PLACES = {"w": "the waste", "r": "the reserve"}


class Harm(NamedTuple):
    words: str
    buried: tuple[str, int] | None = None
    """Where the card that they name lay before the move: its pile, and its height from 0."""


def why_by_games(before: Position, better: Trial, made: Trial, rival: Trial) -> Harm:
    """The boards of ``better`` and ``made`` are compared. The games *lost this way* are the
    reshuffles that ``made`` lost and ``rival`` won."""
    board, left = _board(better), _board(made)
    pairs = zip(rival.wins, made.endings, strict=False)
    losses = [ending for is_won, ending in pairs if is_won and not ending.is_won]
    did, lost = _what_it_did(before, board, left), f"{len(losses)} games lost this way"
    if len(losses) < _FEWEST_GAMES:
        return Harm(did)
    if not (claim := _what_stayed_buried(losses, left, board)):
        return Harm(f"{did} No one card held up most of the {lost}.")
    pile, height, card, _ = claim.spot
    lay_there = pile_named(before, pile)[height:][:1] == (card,)
    words = f"{did} In {claim.games} of {lost}, {claim.words}."
    return Harm(words, (pile, height) if lay_there else None)


def why_a_start_is_poor(start: Trial) -> str:
    """Empty unless one card held up most of the games that fair play lost."""
    losses, board = [each for each in start.endings if not each.is_won], _board(start)
    claim = _what_stayed_buried(losses, board, board) if len(losses) >= _FEWEST_GAMES else None
    return f"In {claim.games} of {len(losses)} games lost from it, {claim.words}." if claim else ""


def why_by_proof(before: Position, better: Move, made: Move, loss: Solution | None) -> str:
    """Of a move from a win to a position that the solver proved lost."""
    did = _what_it_did(before, _after(before, better), _after(before, made))
    why = loss.why if loss else None
    if why and why.blocks:
        return f"{did} Where the furthest line then ends, {why.blocks[0]}"
    return f"{did} A complete search then found no win."


def _board(trial: Trial) -> Setup:
    """As the turn ends. Hidden cards are blanks."""
    return _after(trial.start.seen.masked(), trial.start.move)


def _after(board: Setup, move: Move | None) -> Setup:
    return board if move is None or move in (DRAW, REDEAL) else board.play_unchecked(move)


# How it left the board


def _what_it_did(before: Setup, better: Setup, left: Setup) -> str:
    facts = [*islice(_losses(before, better, left), 2)] or islice(_changes(before, better, left), 1)
    return f"You {', and '.join(facts) or 'left the same cards out, and turned up another next'}."


def _losses(before: Setup, better: Setup, left: Setup) -> Iterator[str]:
    for noun, field in ("space", "tableau"), ("free cell", "cells"):
        had, could, has = (getattr(board, field).count(()) for board in (before, better, left))
        if has < min(could, had):
            yield f"used up a {noun}" if has else f"used the last {noun}"
        elif has < could:
            yield f"missed the chance to make a {noun}"
    if len(left.stock) == len(better.stock) and (cards := _beyond(left.waste, better.waste)):
        yield f"left {_named(cards)} in the waste"
    if len(left.reserve) > len(better.reserve) and isinstance(top := left.reserve[-1], Card):
        yield f"left {top.label} on the reserve"
    if sum(left.face_down) > sum(better.face_down):
        yield "left a card face down that could have been turned up"


def _changes(before: Setup, better: Setup, left: Setup) -> Iterator[str]:
    """What differs, where nothing plain was lost."""
    was, could, now = (Counter(_stacked(board)) for board in (before, better, left))
    for under, card in now - (could | was):
        piles = (pile for pile in left.tableau if (under, card) in pairwise(pile))
        pile = min(piles, key=lambda each: each in before.tableau)  # a twin pair may lie elsewhere
        lowest = min(_face_up(pile[: pile.index(under) + 1]), key=lambda each: _order(left, each))
        yield f"put {card.label} on {under.label}" + f", over {lowest.label}" * (lowest != under)
    best, home = ([*chain(*board.foundations)] for board in (better, left))
    if cards := _beyond(home, best):
        yield f"sent {_named(cards)} home, out of play"
    if cards := _beyond(best, home):
        yield f"left {_named(cards)} out, which could have gone home"
    for under, card in now - could:
        yield f"left {card.label} on top of {under.label}"
    for card in _beyond(chain(*left.tableau), chain(*better.tableau)):
        yield f"took up room in the tableau with {card.label}"
    for card in _beyond(chain(*left.cells), chain(*better.cells)):
        yield f"tied up a cell with {card.label}"
    for under, card in could - now:
        yield f"missed the chance to put {card.label} on {under.label}"


def _stacked(board: Setup) -> Iterator[tuple[Card, Card]]:
    for pile, hidden in zip(board.tableau, board.face_down, strict=True):
        yield from pairwise(_face_up(pile[hidden:]))


def _face_up(cards: Iterable[Card]) -> list[Card]:
    return [card for card in cards if isinstance(card, Card)]


def _beyond(cards: Iterable[Card], others: Iterable[Card]) -> list[Card]:
    return [*(Counter(_face_up(cards)) - Counter(others)).elements()]


def _order(board: Setup, card: Card) -> int:
    return (card.rank - board.base) % KING


def _named(cards: Sequence[Card]) -> str:
    if len(cards) > _CARDS_NAMED:
        return f"{cards[-1].label} and {len(cards) - 1} other cards"
    return listed([card.label for card in cards])


# How the games then ended


class _Spot(NamedTuple):
    pile: str
    height: int
    card: Card
    cover: int

    @property
    def plight(self) -> tuple[str, Card, int]:
        """The same wherever like piles are swapped."""
        return _PLACES.get(self.pile, "the tableau"), self.card, self.cover


def _spots(board: Setup) -> list[_Spot]:
    return [
        _Spot(name, height, card, len(pile) - height - 1)
        for name, pile in named_piles(board)
        if name != "stock" and name[0] in "twr"
        for height, card in enumerate(pile)
        if isinstance(card, Card)
    ]


class _Claim(NamedTuple):
    spot: _Spot
    games: int
    words: str


def _what_stayed_buried(losses: Sequence[Ending], left: Setup, better: Setup) -> _Claim | None:
    """A card that did so in half of the games or more.

    It prefers a card that held up a foundation, and then one that the turn left worse off.
    """
    spared = _spots(better)
    claims: dict[tuple[int, ...], _Claim] = {}
    for spot in _spots(left):
        buried = [ending for ending in losses if _is_buried(left, spot, ending)]
        wanted = sum(_is_wanted(left, spot.card, ending) for ending in buried)
        is_touched, words = _is_worse_off(spot, spared), _burial(left, spot)
        if 2 * wanted >= len(losses):
            words += ", while a foundation waited for it"
            claims[1, is_touched, wanted, -_order(left, spot.card)] = _Claim(spot, wanted, words)
        elif 2 * len(buried) >= len(losses) and is_touched:
            claims[0, -_order(left, spot.card), len(buried)] = _Claim(spot, len(buried), words)
    return claims[max(claims)] if claims else None


def _is_worse_off(spot: _Spot, others: Sequence[_Spot]) -> bool:
    for other in others:
        if other[:3] == spot[:3]:
            return spot.cover > other.cover
    return all(other.plight != spot.plight for other in others)


def _burial(board: Setup, spot: _Spot) -> str:
    over = pile_named(board, spot.pile)[spot.height + 1 :]
    place = f"under {over[0].label}" if over and spot.pile[0] == "t" else f"in {spot.plight[0]}"
    return f"{spot.card.label} {'stayed' if over else 'ended up'} buried {place}"


def _is_buried(board: Setup, spot: _Spot, ending: Ending) -> bool:
    if spot.pile == "w" and board.redeals_left != 0:  # a redeal moves it within the waste
        return spot.card in ending.piles["w"][:-1] + ending.piles["stock"]
    return ending.piles[spot.pile][:-1][spot.height :][:1] == (spot.card,)


def _is_wanted(board: Setup, card: Card, ending: Ending) -> bool:
    tops = [top for top in ending.piles["f"] if _order(board, top) < KING - 1]
    return card.rank == board.base or any(
        follows_on_foundation(board.rules, card, top) for top in tops
    )
