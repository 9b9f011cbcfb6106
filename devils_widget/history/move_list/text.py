"""A move list as text.

line  = label? (numbering? (literal | move (note | score)*))*  |  row of a table
note  = "{…}" | "(…)" | "# …" | "// …"
score = "[2.5]" | "score=2.5" | "2.5"
"""

import re
from bisect import bisect_left
from collections.abc import Iterator

from ...engine.moves import DRAW
from .entries import COULD_CHANGE, Entry, Item, UnreadError, only_numbers, unclear_draw
from .literals import take_literal
from .phrases import (
    CARD,
    END,
    NOTATION,
    PLACE,
    TO,
    VERB,
    Scanner,
    blame,
    compiled,
    take_moves,
    whole_move,
)
from .prose import CHANGE, could_be_a_move, could_change_a_move, names_play
from .records import NUMBER, read_value
from .tables import Table, table_headed

_AHEAD = rf"""(?=[ \t,;|"']++(?:(?:{VERB}|deal|{NOTATION}){END}|(?:the )?{CARD}|{PLACE} ?{TO}))"""
_SEPARATOR = (
    r"""[,;|'"`!\])\ufeff\u2018\u2019\u201c\u201d\u2022]|[-*.:>](?=\s|$)|\*\*|(?:and|then)(?=\s)"""
    rf"|(?:first|next|now|finally|i|#\d++[.:)]?){_AHEAD}|(?<![^\n])#\d++[.:)]?(?=[ \t])"
    rf"|(?:move|step) ?\d++(?:[.:)]|(?: -)?{_AHEAD})"
)
_NUMBERING = rf"[(\[]?\d++(?:[.:)\]]++(?:(?!\d)|(?={CARD}))|{_AHEAD})(?! ?(?:\n|$))"
_SMALL = rf"(?!{CARD}|\d+ draws)([12]?\d|3[0-2])"
_TWO_PILES = rf"{_SMALL}(?: ?{TO} |{TO}| ?-?>){_SMALL}(?![\w:]|[-./]\d)"
_TWO_NUMBERS = rf"{_SMALL}[ \t,;|]++{_SMALL}(?![\w:]|[-./]\d)"
_NOT_PLAYED = r"\b(?:not|don.t|never|bad|wrong|avoid|tr(?:y|ied|ying)|consider\w*)\b"
# A browser copies a row's number, words and notation each to a line of its own.
_SIDEBAR_ROW = r"(?m)^\d+ ?(\n+)(.*?[♣♦♥♠].*+|Redeal the waste)(?:(\n+)(\w+-[\w/]+|\d+ draws) ?$)?"


def read_text(text: str) -> Iterator[Item]:
    text = re.sub(r"\x1b\[[\d;]{0,20}m", "", "\n".join(text.splitlines()))  # a terminal's colours
    return _Reader(re.sub(_SIDEBAR_ROW, r"\1\2 \4\3", text)).items()


class _Reader(Scanner):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._line_ends = [match.start() for match in re.finditer("\n", text)]
        self._table: Table | None = None
        self._first_label: str | None = None
        """That of the first move, or empty. A later one could mean anything, as "undo:" does."""
        self._has_numbers = False
        self._found: list[Item] = []

    @property
    def _line(self) -> int:
        return bisect_left(self._line_ends, self.at) + 1

    def items(self) -> Iterator[Item]:
        no_rows = None
        while self.at < len(self.text):
            self._found, start = [], self.at
            try:
                self._read_line()
            except UnreadError as fault:
                fault.line = fault.line or self._line
                self.take(".*")
                written = self.text[start : self.at].strip()
                if self._first_label is None and (table := table_headed(written)):
                    reason = "is a row of headings, and no row of moves follows it."
                    self._table, no_rows = table, UnreadError(written, reason, fault.line)
                else:
                    fault.prose = written if fault.prose and not self._found else ""
                    self._found.append(fault)
            if self._found:
                no_rows = None
            yield from self._found
            self.at += 1
        if no_rows:
            yield no_rows

    def _read_line(self) -> None:
        if self.take(r"[-=_*~+|: ]{3,}+(?=\n|$)|(?:#(?!\d++[.:)]?[ \t])|//).*"):
            return
        if self._table and (row := self._table.take_row(self, self._line)):
            self._found.append(row)
            return
        last: Entry | None = None
        """The move that a note or a score here would belong to."""
        label, is_numbered, is_beside = "", False, False
        while not self.take(r"(?=\n)|$"):
            line = self._line
            if self.take(_SEPARATOR):
                is_beside = False
            elif not last and (literal := take_literal(self, line)) is not None:
                self._found += read_value(literal, read_text, line)
                label = ""
            elif pair := self.sees(_TWO_PILES) or (not last and self.sees(_TWO_NUMBERS)):
                raise only_numbers(pair[0].strip(), int(pair[1]), int(pair[2]))
            elif not self._has_numbers and (count := self.sees(r"([2-9]) draw(?=\n|$|[,;])")):
                raise UnreadError(count[0].strip(), f"is not clear. {unclear_draw(count[1])}")
            elif (is_numbered or not last) and self.take(_NUMBERING):
                self._has_numbers, is_numbered, is_beside = True, True, False
            elif moves := take_moves(self):
                for move in moves:
                    if not (last and is_beside and last.take_as_repeat(move.move)):
                        last, move.line = move, line
                        self._found.append(move)
                is_beside = True
                self._first_label = label if self._first_label is None else self._first_label
            elif not (self._take_extra(last, is_beside) or self.take(r"[\[(]++")):
                label = self._take_label()
        if label and not self._found:
            raise UnreadError(label, prose=label)

    def _take_extra(self, last: Entry | None, is_beside: bool) -> bool:
        """A note or a score. A move that it casts doubt on is taken back."""
        try:
            return self._take_note(last, is_beside) or bool(last and self._take_score(last))
        except UnreadError:
            del self._found[-1:]
            raise

    def _take_note(self, last: Entry | None, is_beside: bool) -> bool:
        """With no move before it on its line, it is a comment."""
        if comment := self.take(r"(?:#|//)(.*)"):
            words = comment[1]
        elif note := self.sees(r"\{([^{}]*+)\}|\(([^)\n]{0,2000}+)\)"):
            words, is_round = note[1] or note[2] or "", note[1] is None
            if is_round and not is_beside and not _is_wordy(words):
                return False  # the brackets of a list
            self.at, move = note.end(), whole_move(words)
            if last and move and last.take_as_repeat(move.move):
                return True
            if could_change_a_move(words) or (move and (is_round or not last)):
                raise UnreadError(note[0].strip(), COULD_CHANGE)
            if not last and compiled(rf"^ ?(?:{NOTATION}) ?[,;]|[:=].*(?:{NOTATION})").search(
                words
            ):
                raise UnreadError(note[0].strip())
        elif last and (cell := self.sees(r"""(?<=[\t,;|"]) ?([^\t,;|"\n]++)""")):
            words = cell[1]  # of a table with no headings
            if not _is_wordy(words, is_a_cell=last.score is not None or "\t" in cell[0]):
                return False
            self.at = cell.end()
        else:
            return False
        if last:
            last.notes.append(words)
        return True

    def _take_score(self, last: Entry) -> bool:
        if count := last.move == DRAW and self.sees(r"([2-9]|[1-9]\d)(?!\w|\.\d| times)"):
            raise UnreadError(f"draw {count[1]}", f"is not clear. {unclear_draw(count[1])}")
        if score := self.take(
            rf"(\[ ?|(?<!\w))(?:score ?[:=]? ?)?({NUMBER})(?![\w/]| (?:times|cards))(?: ?\])?"
        ):
            last.set_score(float(score[2].replace("\u2212", "-")))
        elif change := self.sees(
            rf"[\[(]?(?:{CHANGE}|/|(?:\d+ )?(?:count|size|cards?)\b)[^\s,;]*+"
        ):
            raise UnreadError(change[0].strip(), COULD_CHANGE)
        return bool(score)

    def _take_label(self) -> str:
        """Words and a colon before the first move of a line, as in ``Solution: t1-t2``."""
        label = None if self._found else self.sees(r"((?:[^:=\n#{]|#\d){1,120}+)[:=]++")
        if not label:
            raise blame(self)
        words = label[1].strip()
        is_doubtful = names_play(words) or compiled(_NOT_PLAYED).search(words)
        if is_doubtful or self._first_label not in (None, words):
            raise UnreadError(words, prose=words)
        self.at = label.end()
        return words


def _is_wordy(words: str, *, is_a_cell: bool = False) -> bool:
    """Whether it is plainly a note. In a cell of its own, a note may name cards and piles."""
    if is_a_cell and " " in words.strip() and not could_change_a_move(words):
        return not compiled(rf"\b(?:{NOTATION})\b|{CARD} ?(?:{TO}|home)").search(words)
    return bool(re.search(r"[^\W\d]", words)) and not could_be_a_move(words, is_below=True)
