"""A move list as text. A line is: label? (numbering? (literal | move (note | score)*))*"""

import re
from bisect import bisect_left
from collections.abc import Iterator

from .entries import Entry, Item, UnreadError, only_numbers, unclear_draw
from .literals import take_literal
from .notes import take_note, take_score
from .phrases import CARD, END, NOTATION, PLACE, TO, VERB, Scanner, blame, compiled, take_moves
from .prose import DROPPED, names_play
from .records import read_value
from .tables import delimiter_of, read_table

_AHEAD = rf"""(?=[ \t,;|"']++(?:(?:{VERB}|deal|{NOTATION}){END}|(?:the )?{CARD}|{PLACE} ?{TO}))"""
_SEPARATOR = (
    r"""[,;|'"`!\])\ufeff\u2018\u2019\u201c\u201d\u2022]|[-*.:>](?=\s|$)|\*\*|(?:and|then)(?=\s)"""
    rf"|(?:first|next|now|finally|i){_AHEAD}|#\d++[.:)]?(?=[ \t])"
    rf"|(?:move|step) ?\d++(?:[.:)]|(?: -)?{_AHEAD})"
)
_NUMBERING = rf"[(\[]?\d++(?:[.:)\]]++(?:(?!\d)|(?={CARD}))|{_AHEAD})(?! ?(?:\n|$))"
_SMALL = rf"(?!{CARD}|\d+ draws)([12]?\d|3[0-2])"
_TWO_PILES = rf"{_SMALL}(?: ?{TO} |{TO}| ?-?>){_SMALL}(?![\w:]|[-./]\d)"
_TWO_NUMBERS = rf"{_SMALL}[ \t,;|]++{_SMALL}(?![\w:]|[-./]\d)"
_NOT_PLAYED = rf"\b(?:not|don.t|never|bad|wrong|avoid|tr(?:y|ied|ying)|consider\w*|{DROPPED})\b"
# A browser copies a row's number, words and notation each to a line of its own.
_SIDEBAR_ROW = r"(?m)^\d+ ?(\n+)(.*?[♣♦♥♠].*+|Redeal the waste)(?:(\n+)(\w+-[\w/]+|\d+ draws) ?$)?"


def read_text(text: str) -> Iterator[Item]:
    text = re.sub(r"\x1b\[[\d;]{0,20}m", "", "\n".join(text.splitlines()))  # a terminal's colours
    text, has_moves = re.sub(_SIDEBAR_ROW, r"\1\2 \4\3", text), False
    for item in _Lines(text).items():
        has_moves = has_moves or isinstance(item, Entry)
        heading = item.prose if isinstance(item, UnreadError) and not has_moves else ""
        if heading and item.line and (delimiter := delimiter_of(heading)):
            rows = [*read_table(text.split("\n"), item.line, delimiter, read_text)]
            reason = "is a row of headings, and no row of moves follows it."
            yield from rows or [UnreadError(heading, reason, item.line)]
            return
        yield item


class _Lines(Scanner):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._line_ends = [match.start() for match in re.finditer("\n", text)]
        self._first_label: str | None = None
        """That of the first move, or empty. A later one could mean anything, as "undo:" does."""
        self._has_numbers = False

    def items(self) -> Iterator[Item]:
        while self.at < len(self.text):
            found, start = list[Item](), self.at
            try:
                self._read_line(found)
            except UnreadError as fault:
                fault.line = fault.line or bisect_left(self._line_ends, self.at) + 1
                self.take(".*")
                is_prose = fault.prose and not found
                fault.prose = self.text[start : self.at].strip() if is_prose else ""
                found.append(fault)
            yield from found
            self.at += 1

    def _read_line(self, found: list[Item]) -> None:
        last: Entry | None = None
        """The move that a note or a score here would belong to."""
        label, is_numbered, is_beside = "", False, False
        self.take(r"[-=_*~+|: ]{3,}+(?=\n|$)")
        while not self.take(r"(?=\n)|$"):
            line = bisect_left(self._line_ends, self.at) + 1
            if self.take(_SEPARATOR):
                is_beside = False
            elif not last and (literal := take_literal(self, line)) is not None:
                found += read_value(literal, read_text, line)
                label = ""
            elif pair := self.sees(_TWO_PILES) or (not last and self.sees(_TWO_NUMBERS)):
                raise only_numbers(pair[0].strip(), int(pair[1]), int(pair[2]))
            elif not self._has_numbers and (count := self.sees(r"([2-9]) draw(?=\n|$|[,;])")):
                raise UnreadError(count[0].strip(), unclear_draw(count[1]))
            elif (is_numbered or not last) and self.take(_NUMBERING):
                self._has_numbers, is_numbered, is_beside = True, True, False
            elif moves := take_moves(self):
                for move in moves:
                    if not (last and is_beside and last.take_as_repeat(move.move)):
                        last, move.line = move, line
                        found.append(move)
                is_beside = True
                self._first_label = label if self._first_label is None else self._first_label
            elif not (self._take_extra(found, last, is_beside) or self.take(r"[\[(]++")):
                label = self._take_label(found)
        if label and not found:
            raise UnreadError(label, prose=label)

    def _take_extra(self, found: list[Item], last: Entry | None, is_beside: bool) -> bool:
        try:
            is_note = take_note(self, last, is_beside=is_beside)
            return is_note or bool(last and take_score(self, last))
        except UnreadError:
            del found[-1:]  # the move that is in doubt must not be played
            raise

    def _take_label(self, found: list[Item]) -> str:
        """Words and a colon before the first move of a line, as in ``Solution: t1-t2``."""
        if found or not (label := self.sees(r"((?:[^:=\n#{]|#\d){1,120}+)[:=]++")):
            raise blame(self)
        words = label[1].strip()
        is_doubtful = names_play(words) or compiled(_NOT_PLAYED).search(words)
        if is_doubtful or self._first_label not in (None, words):
            raise UnreadError(words, prose=words)
        self.at = label.end()
        return words
