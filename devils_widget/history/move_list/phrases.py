"""The grammar of one move. Letter case makes no difference, and ``?`` marks what is optional.

move     = notation | draw | redeal | phrase
draw     = "draw" ("a card" | card*) ("x3" | "3 times")?  |  "3 draws"
phrase   = verb? lifted? ("from"? place)? to (card ("in" place)? | place) ("from" place)?
lifted   = card+ | card "…" card | "3 cards"
place    = "t3" | "column 3" | "waste" | "reserve" | "foundation" | "a space" | "c2" | "a cell"
"""

import re
from functools import cache

from ...base.errors import NotationError, quoted
from ...engine.cards import CARD_PATTERN, RANK_NAMES, RANKS, Card, read_card
from ...engine.moves import DRAW, REDEAL, Move
from .entries import CELL, SPACE, Entry, Phrase, Place, UnreadableError

_END = r"(?![^\W_])"
DASH = r"(?:->|[-\u2010-\u2014\u2192])"
ARROW = rf"(?:-{{0,5}}>|=>|[\u21d2\u27f6\u2794]|{DASH})"
_PILE = r"(?:[tc]\d++|stock|[frw])"
NOTATION = re.compile(rf"draw|redeal|{_PILE}[ \t]*+{DASH}[ \t]*+{_PILE}(?:/\d+)?", re.IGNORECASE)
# A word is moves only if it is nothing but moves: "drawn" is not a draw.
MOVES = rf"(?:{NOTATION.pattern})++(?![\w/-])"
SUIT_WORD = r"(?:club|diamond|heart|spade)s?"
_NAMED_CARD = rf"(?:{'|'.join(RANK_NAMES)}|10|[2-9ajqk]) (?:of )?{SUIT_WORD}"
CARD = rf"(?:{CARD_PATTERN}|{_NAMED_CARD}){_END}"
COLUMN = r"(?:tableau(?: pile| column)?|column|col\.?|pile|stack)"
VERB = r"(?:moved?|put|play(?:ed)?|place|take|send)"
TO = rf"(?:{ARROW}|(?:on top of|on to|onto|into|up to|to|on){_END})"

_NOTATION_RUN = rf"(?:{VERB} )?({MOVES})"
_PHRASE_AHEAD = rf"(?=\w).{{1,150}}?(?:{ARROW}|\b(?:on|to|onto|into|home)\b)"
"""Only a quick first look, since most words start no phrase."""
_THE = r"(?:the )?"
_NAMED_PLACES = {
    "f": rf"(?:{SUIT_WORD} )?foundations?(?: pile)?|home|f",
    "w": r"(?:waste|discard)(?: pile)?|w",
    "r": r"reserve(?: pile)?|r",
    "stock": r"stock|talon",
    CELL: r"(?:an? )?(?:empty )?(?:free(?: |-)?)?cell(?: ?#?\d{1,2})?",
    SPACE: rf"(?:an? )?(?:(?:empty|free) (?:space|spot|slot|{COLUMN})|space|gap|empty)",
}


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    """A blank in the pattern stands for any blanks within a line."""
    spaced = re.sub(r" (?![^\[]*\])", lambda _: r"(?:[^\S\n]++)", pattern)
    return re.compile(rf"[^\S\n]*+(?P<all>{spaced})", re.IGNORECASE)


class Scanner:
    """A place in a text, which moves on over whatever is taken."""

    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0

    def sees(self, pattern: str) -> re.Match[str] | None:
        """A match after any blanks. Its group 1 is the whole pattern; the others follow."""
        return _compiled(pattern).match(self.text, self.at)

    def take(self, pattern: str) -> re.Match[str] | None:
        if match := self.sees(pattern):
            self.at = match.end()
        return match

    def word(self, pattern: str) -> re.Match[str] | None:
        return self.take(f"(?:{pattern}){_END}")


def take_moves(scanner: Scanner, line: int | None) -> list[Entry]:
    """The move that comes next, or several if they are run together. Otherwise nothing is taken."""
    start = scanner.at
    if match := scanner.take(_NOTATION_RUN):
        entries = [Entry(_move(each, line), line) for each in NOTATION.findall(match[2])]
        if entries[-1].move == DRAW:
            _finish_draw(scanner, entries[-1])
        elif entries[-1].move == REDEAL:
            scanner.word(f"{_THE}(?:waste|stock)")
        return entries
    if match := scanner.word(r"([1-9]\d?)(?: draws| ?[x\u00d7] ?draw)"):
        return [Entry(DRAW, line, times=int(match[2]))]
    if scanner.sees(_PHRASE_AHEAD) and (phrase := _phrase(scanner)):
        if (phrase.source, phrase.target) == ("stock", "w"):
            return [Entry(DRAW, line, drawn=phrase.cards)]
        return [Entry(REDEAL if (phrase.source, phrase.target) == ("w", "stock") else phrase, line)]
    scanner.at = start
    return []


def _move(notation: str, line: int | None) -> Move:
    try:
        return Move(notation)
    except NotationError:
        reason = (
            "is not a move. Piles are counted from t1 and c1, and a move lifts at least one card."
        )
        raise UnreadableError(quoted(notation), reason, line) from None


def _finish_draw(scanner: Scanner, draw: Entry) -> None:
    if not scanner.sees(r"[^\n]"):
        return
    scanner.word("(?:(?:a|one|1|another|the next) )?card|again")
    drawn = []
    while scanner.sees(rf"{CARD}(?! ?(?:{TO}|home|from (?!(?:the )?stock)))"):
        drawn.append(_card(scanner))
    draw.drawn = tuple(filter(None, drawn))
    scanner.word(f"from {_THE}(?:stock|deck|talon)")
    if scanner.word("twice"):
        draw.times = 2
    elif match := scanner.word(r"[x\u00d7*] ?([1-9]\d?)|([1-9]\d?)(?: times| draws|x)"):
        draw.times = int(match[2] or match[3])


def _phrase(scanner: Scanner) -> Phrase | None:
    start = scanner.at
    scanner.take(f"{VERB}{_END}:?")
    cards: list[Card] = []
    is_span, size = False, None
    scanner.word("the")
    while card := _card(scanner):
        cards.append(card)
        is_span = is_span or (len(cards) == 1 and bool(scanner.take(r"\u2026|\.\.\.?")))
    if not cards and (match := scanner.word(r"(?:top )?(?:(\d{1,2}) cards?|(?:a |one )?card)")):
        size = int(match[2] or 1)
    if is_span and len(cards) != 2:
        return None
    if cards:
        scanner.take(":")

    source = _where(scanner, "from|off|of|in|at")
    if source is None and not scanner.sees(f"home{_END}"):
        source = _place(scanner, bare_number=bool(cards))
    onto = None
    target: Place | None = "f"
    if not scanner.word("(?:goes )?home"):
        if not scanner.take(f"(?:goes )?{TO}"):
            return None
        onto = _card(scanner)
        target = _where(scanner, "in|on|at") if onto else _place(scanner, bare_number=True)
        if target == "f" and source is not None:
            scanner.take(r"[1-8](?![\w.])")  # the foundations have no order
    source = _where(scanner, "from") if source is None else source
    if (onto is None and target is None) or not (cards or source is not None):
        return None
    words = scanner.text[start : scanner.at].strip()
    return Phrase(words, tuple(cards), is_span, size, source, target, onto)


def _card(scanner: Scanner) -> Card | None:
    match = scanner.take(f"{_THE}({CARD})")
    if match is None:
        return None
    rank, *suit = match[2].lower().split()
    if not suit:
        return read_card(rank)
    return read_card((RANKS[RANK_NAMES.index(rank)] if rank in RANK_NAMES else rank) + suit[-1][0])


def _where(scanner: Scanner, prepositions: str) -> Place | None:
    """A place after one of the prepositions, or in brackets."""
    start = scanner.at
    if scanner.word(prepositions) and (place := _place(scanner, bare_number=True)) is not None:
        return place
    scanner.at = start
    if scanner.take(r"\("):
        scanner.word(prepositions)
        if (place := _place(scanner, bare_number=False)) is not None and scanner.take(r"\)"):
            return place
    scanner.at = start
    return None


def _place(scanner: Scanner, *, bare_number: bool) -> Place | None:
    if match := scanner.word(rf"(?:{COLUMN} )?([tc][1-9][0-9]{{0,2}})"):
        return match[2].lower()
    column = rf"(?:{_THE}(?:empty )?{COLUMN}(?: ?#?|_))" + "?" * bare_number
    if match := scanner.word(rf"{column}(\d{{1,2}})"):
        return int(match[2])
    for name, pattern in _NAMED_PLACES.items():
        if scanner.word(f"(?:the |its |a )?(?:{pattern})"):
            return name
    return None
