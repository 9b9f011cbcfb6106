"""The grammar of one move. Letter case makes no difference, and ``?`` marks what is optional.

move   = (notation | draw | phrase) count?
draw   = "draw" ("a card" | card*) "from the stock"?  |  "deal from the stock"  |  "3 draws"
phrase = verb? lifted? ("from"? place)? to (card ("in" place)? | place) ("from" place)?
lifted = card+ | card "…" card | "3 cards"
place  = "t3" | "column 3" | "waste" | "reserve" | "foundation" | "a space" | "c2" | "a cell"
count  = "/3" | "3 cards" | "x3" | "3 times" | "twice", which may stand in brackets
"""

import re
from functools import cache

from ...base.errors import NotationError, quoted
from ...engine.cards import CARD_PATTERN, RANK_NAMES, RANKS, Pile, read_card
from ...engine.moves import DRAW, REDEAL, Move, as_move
from .entries import CELL, NOT_A_MOVE, SPACE, Entry, Phrase, Place, UnreadError

NUMBER = r"[-+\u2212]?(?:\d++(?:\.\d++)?|\.\d++)(?:e[-+]?\d++)?"
COMMENT = r"(?:#(?![,;\t] ?(?:move|card|from)\b)|//)(.*)"  # a column may be headed "#"
END = r"(?![^\W_])"
_DASH = r"(?:->|[-\u2010-\u2014\u2192])"
_PILE = r"(?:[tc]\d++|stock|[frw])"
NOTATION = rf"draw|redeal|(?:f[a2-9tjqk][cdhs]|{_PILE}) ?{_DASH} ?{_PILE}(?:/\d++)?"
SUIT = r"(?:club|diamond|heart|spade)s?"
CARD = rf"(?:{CARD_PATTERN}|(?:{'|'.join(RANK_NAMES)}|10|[2-9ajqk]) (?:of )?{SUIT}){END}"
COLUMN = r"(?:tableau(?: pile| column)?|column|col\.?|pile|stack)"
VERB = r"(?:moved?|put|play(?:ed)?|place|take|send)"
TO = (
    rf"(?:-{{0,5}}>|=>|[\u21d2\u27f6\u2794]|{_DASH}|(?:on top of|on to|onto|into|up to|to|on){END})"
)
_THE = "(?:the )?"
_PLACES = {
    "f": rf"(?:{SUIT} )?foundations?(?: pile)?(?: [1-8](?![\w.]| cards))?|home|f",
    "w": r"(?:waste|discard)(?: pile)?|w",
    "r": r"reserve(?: pile)?|r",
    "stock": r"stock|talon",
    CELL: r"(?:empty )?(?:free(?: |-)?)?cell(?: ?#?\d\d?)?",
    SPACE: rf"(?:empty|free) (?:space|spot|slot|{COLUMN})|space|gap|empty",
}
_ARTICLE = "(?:the |its |an? )?"
PLACE = (
    rf"(?:(?:{COLUMN} )?[tc][1-9]\d{{0,2}}|{_THE}(?:empty )?{COLUMN}(?: ?#?|_)\d\d?"
    rf"|{_ARTICLE}(?:{'|'.join(_PLACES.values())})){END}"
)
_OR_NUMBER = rf"(?:{PLACE}|\d\d?{END})"
_PHRASE = (
    rf"(?:{VERB}{END}:? ?)?{_THE}"
    rf"(?:(?P<cards>{CARD} ?(?:…|\.\.\.?) ?{CARD}|(?:{CARD} ?){{1,13}}):?"
    rf"|(?:top )?(?:(?P<size>\d\d?) cards?|(?P<one>(?:a |one )?card)){END})? ?"
    rf"(?P<source>(?:from|off|of|in|at) {_OR_NUMBER}|\((?:from |in )?{PLACE}\)"
    rf"|(?!home){PLACE}|(?(cards)\d\d?{END}|(?!)))? ?(?(cards)|(?(source)|(?!)))(?:goes )?"
    rf"(?:home{END}|{TO} ?(?:{_THE}(?P<onto>{CARD})"
    rf"(?P<under> (?:in|on|at) {_OR_NUMBER}| ?\((?:in |on )?{PLACE}\))?|(?P<target>{_OR_NUMBER})))"
    rf"(?(source)|(?P<late> from {_OR_NUMBER}| ?\(from {PLACE}\))?)"
)
_A_CARD = "(?: (?:a|one|1|another|the next) card| card)"
_FROM_STOCK = f"(?: from {_THE}(?:stock|deck|talon))"
_DRAW = (
    rf"(?:draw(?:{_A_CARD}| again|(?P<drawn>(?: {CARD}(?! ?(?:{TO}|home|from (?!{_THE}stock))))*+))"
    rf"{_FROM_STOCK}?|(?:deal|flip|turn){_A_CARD}?{_FROM_STOCK}|deal{_A_CARD}"
    rf"|(?P<times>[1-9]\d?)(?: draws| ?[x\u00d7] ?draw))(?![\w-])"
)
_NUMBER_WORDS = {"once": 1, "twice": 2, "thrice": 3} | {
    word: number for number, word in enumerate(["one", *RANK_NAMES[1:10]], 1)
}
_N = rf"(?:\d{{1,9}}|{'|'.join(_NUMBER_WORDS)})"
REPEAT = rf"(?:[x\u00d7*] ?{_N}|{_N} ?(?:times|draws|[x\u00d7](?! ?draw))|twice|thrice){END}"
_COUNT = rf"(?:{REPEAT}|(?P<of_cards>/ ?\d{{1,9}}{END}|{_N} cards?{END}(?! (?:from|of) (?!stock))))"


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    """A blank in the pattern stands for any blanks within a line."""
    return re.compile(re.sub(r" (?![^\[]*\])", r"(?:[^\\S\\n]++)", pattern), re.IGNORECASE)


class Scanner:
    """A place in a text, which moves on over whatever is taken."""

    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0

    def sees(self, pattern: str) -> re.Match[str] | None:
        """A match after any blanks."""
        return compiled(f" ?+(?:{pattern})").match(self.text, self.at)

    def take(self, pattern: str) -> re.Match[str] | None:
        if match := self.sees(pattern):
            self.at = match.end()
        return match


def take_moves(scanner: Scanner) -> list[Entry]:
    """The move that comes next, or several if they are run together. Raises UnreadError."""
    if match := scanner.take(_DRAW):
        entries = [Entry(DRAW, times=int(match["times"] or 1), drawn=_cards(match["drawn"]))]
    elif match := scanner.take(
        rf"redeal {_THE}(?:waste|stock){END}(?! ?{TO})|(?:{VERB} )?(?:{NOTATION})++(?![\w-])"
    ):  # a word is moves only if it is nothing but moves: "drawn" is not a draw
        entries = [Entry(_move(each)) for each in compiled(NOTATION).findall(match[0])]
    elif match := scanner.take(_PHRASE):
        entries = [_in_words(match)]
    else:
        return []
    if match := scanner.take(rf"(?P<open>[(\[{{] ?)?{_COUNT}(?(open) ?[)\]}}])"):
        number = compiled(_N).findall(match[0])[0].lower()
        count = _NUMBER_WORDS.get(number) or int(number)
        entries[-1].set_count(match[0].strip(), count, of_cards=bool(match["of_cards"]))
    return entries


def whole_move(value: object) -> Entry | None:
    """The move, if the value is one move and nothing more. Raises UnreadError."""
    scanner = Scanner(value.strip() if isinstance(value, str) else "")
    entries = take_moves(scanner)
    return entries[0] if len(entries) == 1 and scanner.at == len(scanner.text) else None


def blame(scanner: Scanner) -> UnreadError:
    """For what is no move: the first word that fits in none, or else all of it."""
    known = scanner.take(
        rf"(?: ?(?:(?:{_OR_NUMBER}|{CARD}|{VERB}|the|an?|from|cards?){END}|{TO}))*+"
    )
    before, word = known[0].strip() if known else "", scanner.sees(r"[^\s,;)\]]++")
    blamed = word[0].strip() if word else before
    reason = f"cannot follow {quoted(before)}, so that " * bool(word and before) + NOT_A_MOVE
    return UnreadError(blamed, reason, prose=blamed)


def _move(notation: str) -> Move:
    try:
        return as_move(notation)
    except NotationError:
        reason = "is not a move. Piles count from t1 and c1, and a move lifts at least one card."
        raise UnreadError(notation, reason) from None


def _in_words(match: re.Match[str]) -> Entry:
    cards, onto = _cards(match["cards"]), next(iter(_cards(match["onto"])), None)
    source = _place(match["source"] or match["late"], cards)
    target = _place(match["under"] if onto else match["target"] or "home", cards)
    size = int(match["size"]) if match["size"] else 1 if match["one"] else None
    if (source, target) == ("stock", "w"):
        return Entry(DRAW, drawn=cards, times=size or 1, counts_cards=(size or 1) > 1)
    if (source, target) == ("w", "stock") and not (cards or size):
        return Entry(REDEAL)
    return Entry(Phrase(match[0].strip(), source, target, size, cards, onto))


def _cards(words: str | None) -> Pile:
    def short(card: str) -> str:
        rank, *suit = card.lower().split()
        rank = RANKS[RANK_NAMES.index(rank)] if rank in RANK_NAMES else rank
        return rank + (suit[-1][0] if suit else "")

    return tuple(filter(None, map(read_card, map(short, compiled(CARD).findall(words or "")))))


def _place(words: str | None, cards: Pile) -> Place | None:
    if words is None:
        return None
    words = compiled("^(?:from|off|of|in|on|at) ").sub("", words.strip().strip("()").lower())
    number = re.search(r"(\b[tc])?(\d+)", words)
    for name, pattern in _PLACES.items():
        if compiled(f"{_ARTICLE}(?:{pattern})").fullmatch(words):
            # Cells have no order, so a card that is named tells more than a cell's number.
            return f"c{number[2]}" if name == CELL and number and not cards else name
    return number and (number[0] if number[1] else int(number[2]))
