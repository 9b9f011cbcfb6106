"""Why a move was a mistake: how it left the board, and how the games then ended."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise
from statistics import median
from typing import NamedTuple

from ..engine.cards import KING, Card
from ..engine.moves import DRAW, REDEAL, Move
from ..engine.narration import counted, listed
from ..engine.piles import Setup, named_piles
from ..engine.position import Position
from ..engine.rules import follows_on_foundation
from ..solver.player import Ending
from ..solver.solve import Solution
from .fair_play import Trial

_FEWEST_GAMES = 5
_CARDS_NAMED = 3
_PLACES = {"w": "the waste", "r": "the reserve"}


def why_by_games(before: Position, best: Trial, made: Trial) -> str:
    """The second sentence counts the reshuffles that only the better turn won."""
    better, left = _board(best), _board(made)
    pairs = zip(best.wins, made.endings, strict=False)
    losses = [ending for is_won, ending in pairs if is_won and not ending.is_won]
    outcome = _how_they_ended(losses, better, left) if len(losses) >= _FEWEST_GAMES else ""
    return f"{_what_it_did(before, better, left)} {outcome}".strip()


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
    return f"It {', and '.join(facts) or 'left the same cards out, and turned up another next'}."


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
    for under, card in now - could - was:
        pile = next(pile for pile in left.tableau if (under, card) in pairwise(pile))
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


def _how_they_ended(losses: Sequence[Ending], better: Setup, left: Setup) -> str:
    """It prefers a card that held up a foundation, and then one that the turn left worse off."""
    spared = {spot.plight for spot in _spots(better)}
    claims: list[tuple[tuple[int, int, int], str]] = []
    for spot in _spots(left):
        buried = [ending for ending in losses if _is_buried(left, spot, ending)]
        wanted = [ending for ending in buried if _is_wanted(left, spot.card, ending)]
        is_touched, words = spot.plight not in spared, f"{spot.card.label} stayed buried in "
        if 2 * len(wanted) >= len(losses):
            end = f"{spot.plight[0]}, while a foundation waited for it"
            claims.append(((1, is_touched, len(wanted)), words + end))
        elif 2 * len(buried) >= len(losses) and is_touched:
            claims.append(((0, -_order(left, spot.card), len(buried)), words + spot.plight[0]))
    if not claims:
        out = counted(round(median(ending.cards_out for ending in losses)), "card")
        return f"The {len(losses)} games lost this way ended with about {out} still out."
    (*_, games), words = max(claims, key=lambda claim: claim[0])
    return f"In {games} of {len(losses)} games lost this way, {words}."


def _is_buried(board: Setup, spot: _Spot, ending: Ending) -> bool:
    if spot.pile == "w" and board.redeals_left != 0:  # a redeal moves it within the waste
        return spot.card in ending.piles["w"][:-1] + ending.piles["stock"]
    return ending.piles[spot.pile][:-1][spot.height :][:1] == (spot.card,)


def _is_wanted(board: Setup, card: Card, ending: Ending) -> bool:
    tops = [top for top in ending.piles["f"] if _order(board, top) < KING - 1]
    return card.rank == board.base or any(
        follows_on_foundation(board.rules, card, top) for top in tops
    )
