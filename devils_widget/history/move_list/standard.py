"""FreeCell's standard notation: ``6a 86 4h``.

It leaves out how many cards move, and often the cards that go home by themselves, which programs
choose by different rules. So it is followed in each way that it may have been meant.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, product

from ...base.errors import IllegalMoveError, quoted
from ...engine.assists import single_moves
from ...engine.cards import Card
from ...engine.moves import Move, card_move
from ...engine.piles import named_piles, pile_named
from ...engine.position import Position
from ...engine.safe_cards import carries_nothing, steps_from_base
from .entries import Entry, Item, Phrase, UnreadError

_GoesHome = Callable[[Position, Card], bool]
_SHORT = r"\b[1-9a-g][1-9a-h](?:v[1-9a-d])?\b"
_BESIDE_MOVES = r"(?i)^\W*(?:solution|moves?|answer) ?:|\d+[.):](?= ?\w)|(?:#|//).*|[\s,;|.\[\]]+"
_MOST_WAYS = 5_000  # an ending with many spaces can keep some hundreds open
# Which of the safe cards go home by themselves: as in Microsoft's game, the same without its
# exception for twos, and all of them.
_HOMING_RULES: list[_GoesHome] = [
    lambda position, card: steps_from_base(position, card) < 2 or carries_nothing(position, card),
    carries_nothing,
    lambda position, card: True,
]


@dataclass(frozen=True, slots=True)
class _Way:
    """One reading of the moves so far."""

    position: Position
    moves: list[Move]
    """The last that was written, and those that follow by themselves."""
    card: Card | None = None
    before: "_Way | None" = None

    def steps(self) -> list["_Way"]:
        ways = [self]
        while ways[-1].before:
            ways.append(ways[-1].before)
        return ways[::-1]


def from_standard_notation(start: Position, items: list[Item]) -> Iterator[Item]:
    """The items, with the lines in this notation read, unless there are moves in another."""
    is_possible = start.cells and not any(isinstance(item, Entry) for item in items)
    lines = [_phrases(item) if is_possible else [] for item in items]
    phrases = [phrase for line in lines for phrase in line]
    if all(re.fullmatch("[2-9A][CDH]", phrase.words) for phrase in phrases):  # they may be cards
        yield from items
        return
    read = _best_reading(start, phrases)
    for item, line in zip(items, lines, strict=True):
        for each in [found for part in islice(read, len(line)) for found in part] or [item]:
            each.line = item.line
            yield each


def _phrases(item: Item) -> list[Phrase]:
    def pile(letter: str) -> str:
        return "f" if letter == "h" else f"t{letter}" if letter < "a" else f"c{ord(letter) - 96}"

    words = re.sub(_BESIDE_MOVES, " ", item.prose).split() if isinstance(item, UnreadError) else []
    shorts = [word for word in words if re.fullmatch(_SHORT, word.lower())]
    if len(shorts) < len(words) and isinstance(item, UnreadError):
        if 2 * len(shorts) > len(words):  # a slip in a line of moves
            slip = next(word for word in words if word not in shorts)
            item.subject, item.prose = quoted(slip), ""
            item.reason = "is not a move in standard notation, which looks like 6a, 86 or 4h."
        return []
    return [
        Phrase(word, pile(word[0].lower()), pile(word[1].lower()), int(word[3:] or "0", 16) or None)
        for word in shorts
    ]


def _best_reading(start: Position, phrases: list[Phrase]) -> Iterator[list[Item]]:
    """What each phrase stands for. One that cannot be played is left as it is, to be refused."""
    readings = []
    for rule, is_at_once in [(None, False), *product(_HOMING_RULES, (False, True))]:
        first = _sent_home(_Way(start, []), rule if is_at_once else None)
        readings.append(ways := _followed(first, phrases, rule).steps())
        if ways[-1].position.is_won:
            readings = [ways]
            break
    ways = max(readings, key=len)
    rivals = [each for each in readings if len(each) > len(phrases)]
    if any(way.card and way.card.rank == start.base and "-f" in way.moves[0] for way in ways[1:]):
        rivals = []  # a list that names the aces' moves leaves nothing out
    for number, phrase in enumerate(phrases, 1):
        if len(cards := {each[number].card for each in rivals}) > 1:
            reason = (
                f"could move {' or '.join(sorted(card.label for card in cards if card))}, as cards "
                "may have gone home by themselves. Write the moves like t4-c1 and t4-f."
            )
            yield [UnreadError(phrase.words, reason)]
        elif number < len(ways):
            yield [Entry(move) for move in ways[0].moves * (number == 1) + ways[number].moves]
        else:
            yield [Entry(phrase)]


def _followed(first: _Way, phrases: list[Phrase], rule: _GoesHome | None) -> _Way:
    """The way that gets furthest. The longest run goes to a space, unless later moves forbid it."""
    ways, has_counts = [first], any(phrase.size for phrase in phrases)
    for phrase in phrases:
        following: dict[Position, _Way] = {}
        for way in ways:
            found = [_sent_home(each, rule) for each in _played(way, phrase)]
            for each in found if has_counts else reversed(found):
                following.setdefault(each.position, each)
        if not following:
            break
        ways = [*following.values()][:_MOST_WAYS]
    return next((way for way in ways if way.position.is_won), ways[0])


def _played(way: _Way, phrase: Phrase) -> Iterator[_Way]:
    """Each run that the phrase could move, the shortest first."""
    position, source, target = way.position, str(phrase.source), str(phrase.target)
    pile = dict(named_piles(position)).get(source, ())
    for size in [phrase.size] if phrase.size else range(1, len(pile) + 1 if target > "t" else 2):
        with suppress(IllegalMoveError):
            single_moves(position, move := card_move(source, target, size))
            yield _Way(position.play_unchecked(move), [move], pile[-size], way)


def _sent_home(way: _Way, rule: _GoesHome | None) -> _Way:
    position, moves = way.position, [*way.moves]
    while rule and (
        safe := [
            m for m in position.safe_moves() if rule(position, pile_named(position, m.source)[-1])
        ]
    ):
        position = position.play_unchecked(safe[0])
        moves.append(safe[0])
    return _Way(position, moves, way.card, way.before)
