"""A move list as text. Each line is read, or is a title, a comment or a remark, or is refused.

line    = label? (numbering? move (note | score)*)*  |  literal  |  row of a table
note    = "{…}" | "(…)" | "# …" | "// …"
score   = "[2.5]" | "score=2.5" | "2.5"
"""

import re
from collections.abc import Iterator

from ...base.json_input import MOST_NESTING
from .entries import Entry, Phrase, UnreadableError, only_numbers, unreadable
from .literals import NUMBER, LiteralReader
from .phrases import ARROW, CARD, MOVES, NOTATION, VERB, Scanner, take_moves
from .prose import is_like_a_move, is_like_an_action, is_remark
from .records import names_moves, read_value, role_of, whole_move
from .tables import Table, bare_row, table_headed

_MOVE_AHEAD = rf"""[ \t,;|"']++(?:{VERB} )?(?:{MOVES}|(?:the )?{CARD})"""
_SEPARATOR = (
    r"""[,;|'"`!\])\ufeff\u2018\u2019\u201c\u201d\u2022]|[-*.:>](?=\s|$)|\*\*"""
    rf"|(?:and|then)(?=\s)|(?:first|next|now|finally|i)(?={_MOVE_AHEAD})"
    rf"|[\[(]+(?=[\[(]{{{MOST_NESTING}}})"  # too deep to start a literal
)
_NOTE = r"""\{([^}]*+)\}|\((?!\d++\))((?:[^)\n'"]|(?<=\w)'(?=\w)){0,2000}+)\)|(?:\#|//)(.*)"""
_SCORE = rf"(?:\[\s*+|score\s*+[:=]?\s*+)({NUMBER})(?:\s*+\])?"
_NUMBERING = (
    rf"(?:(?:move|step) ?)?\d++(?:[.:)]++(?:(?!\d)|(?={CARD}))|(?={_MOVE_AHEAD}))"
    rf"|(?:move|step) ?\d++ -(?={_MOVE_AHEAD})"
)
_PILE_NUMBER = rf"(?!{CARD}|\d+ draws)([12]?\d|3[0-2])"
_TWO_PILES = rf"{_PILE_NUMBER}(?: ?{ARROW} | ?-?>|{ARROW}){_PILE_NUMBER}(?![\w:]|[-./]\d)"
_TWO_NUMBERS = rf"{_PILE_NUMBER}[ \t,;|]++{_PILE_NUMBER}(?![\w:]|[-./]\d)"
_LABEL = r"(?:[^:=\n#({]|#\d|\([^)\n]{0,60}\)){1,120}+[:=]++"
_NOTATION_ALONE = rf"(?:\d++[.)] ?)?{MOVES} ?(?=\n|$)"
_RULED_LINE = r"[-=_*~+|: ]{3,}+(?=\n|$)"
_RECORD_START = r"""\{\s*+(?:["'][^"'\n]*+["']\s*+:|\d++\s*+:\s*+["']|moves?\s*+:)"""
_OPENING = rf"\[|(?!{MOVES})\w{{0,40}}+\("
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]{0,20}m")
_FC_SOLVE_BANNER = "-=-=-=-=-=-=-=-=-=-=-=-"


def read_text(text: str) -> Iterator[Entry]:
    """The entries before a fault come out before UnreadableError is raised."""
    text = _COLOUR_CODE.sub("", "\n".join(text.splitlines()))
    return _Reader(_from_fc_solve(text) if _FC_SOLVE_BANNER in text else text).entries()


def _from_fc_solve(text: str) -> str:
    """Without the boards that it prints between the moves, and with its piles counted from 1."""
    text = re.sub(r"(?m)^(?:Foundations:|Freecells:|:).*", "", text)
    return re.sub(
        r"\b(stack|freecell) ([0-9]{1,2})\b",
        lambda pile: f"{'t' if pile[1] == 'stack' else 'c'}{int(pile[2]) + 1}",
        text,
    )


class _Reader:
    def __init__(self, text: str) -> None:
        self._scanner = Scanner(text)
        self._line = 1
        self._table: Table | None = None
        self._literals_from = 0
        """A literal that failed got this far, so no other is tried in what it went over."""
        self._found: list[Entry] = []
        """The moves of the line in hand, which are held back for their notes and scores."""
        self._steps, self._numbered = 0, -1
        """How many moves have been read, and the last number that had a line to itself."""

    def entries(self) -> Iterator[Entry]:
        scanner, has_moves = self._scanner, False
        remark: UnreadableError | None = None  # a fault, if it turns out to stand among the moves
        while scanner.at < len(scanner.text):
            self._found, fault = [], None
            start, line = scanner.at, self._line
            try:
                self._read_line()
            except UnreadableError as error:
                fault = error
            if fault and self._line == line:
                written = self._whole_line(start)
                if not has_moves and (table := table_headed(written)):
                    self._table, self._found, fault, remark = table, [], None, remark or fault
                elif row := bare_row(written, line):
                    self._found, fault = [row], None
                elif not (self._found or fault.is_certain) and is_remark(written, has_moves):
                    fault, remark = None, remark or fault
            if not (fault or self._found) and (stray := self._stray_number(start, line)):
                fault, remark = (stray, remark) if stray.is_certain else (None, remark or stray)
            if remark and (self._found or fault) and (has_moves or self._is_second_step(start)):
                raise remark
            yield from self._found
            if fault:
                raise fault
            if self._found:
                has_moves, remark = True, None
                self._steps += sum(entry.times for entry in self._found)
            scanner.at, self._line = scanner.at + 1, self._line + 1
        if remark and not has_moves:
            raise remark

    def _stray_number(self, start: int, line: int) -> UnreadableError | None:
        """Below a move, ``84`` could be t8-t4, unless it numbers the moves or counts them."""
        written = self._scanner.text[start : self._scanner.at].strip()
        if not re.fullmatch(r"[0-9]{1,9}(?:[ \t,;]++[0-9]{1,9})*+", written):
            return None
        expected = self._steps, self._steps + 1, self._numbered + 1
        if written.isdecimal() and (not self._steps or int(written) in expected):
            self._numbered = int(written)
            return None
        # One with more digits may still be a closing remark, such as a count of nodes.
        is_small = not re.search("[0-9]{3}", written)
        return unreadable(written, line, is_certain=is_small) if self._steps else None

    def _is_second_step(self, start: int) -> bool:
        """Whether the first move is numbered 2, below words that are numbered 1."""
        text, first = self._scanner.text, r"(?m)^\W{0,5}1[.):][ \t].*\n\s*+\Z"
        return bool(re.match(r"\W{0,5}2[.):]", text[start:]) and re.search(first, text[:start]))

    def _whole_line(self, start: int) -> str:
        """Also goes to its end."""
        self._scanner.at = start
        self._scanner.take(".*")
        return self._scanner.text[start : self._scanner.at]

    def _read_line(self) -> None:
        scanner, start = self._scanner, self._scanner.at
        if not self._table and scanner.sees(_NOTATION_ALONE):  # most lines, so worth a short cut
            scanner.take(r"\d++[.)]")
            self._found = take_moves(scanner, self._line)
            scanner.take("")
            return
        if scanner.take(_RULED_LINE):
            return
        if self._table and (row := self._table.take_row(scanner, self._line)):
            self._found.append(row)
            self._line += scanner.text.count("\n", start, scanner.at)
            return
        if self._take_sidebar_row():
            return
        hashed = scanner.sees(r"#\d++[.:)]?[ \t](.*)")
        is_hash_numbered = bool(hashed and not is_remark(hashed[2]))
        last: Entry | None = None
        """The move that a note or a score here would belong to."""
        is_next_to_last = is_in_literals = False
        while not scanner.take(r"(?=\n)|$"):
            was_next_to_last, is_next_to_last = is_next_to_last, False
            if scanner.take(_SEPARATOR) or (
                is_hash_numbered and scanner.take(r"#\d++[.:)]?(?=\s)")
            ):
                continue
            if (last is None or is_in_literals) and self._take_literal():
                last, is_in_literals = self._found[-1] if self._found else None, True
                continue
            self._refuse_numbers(last)
            if scanner.take(_NUMBERING):
                continue
            if moves := take_moves(scanner, self._line):
                if not (last and was_next_to_last and last.take_as_repeat(moves[0].move)):
                    self._found.append(moves[0])
                self._found += moves[1:]
                last, is_next_to_last, is_in_literals = self._found[-1], True, False
            elif not (self._take_extra(last) or scanner.take(r"[\[(]") or self._take_label()):
                word = scanner.take(r"[^\s,;]++")
                raise unreadable(word and word[1], self._line)

    def _take_sidebar_row(self) -> bool:
        """A browser copies a row's number, words and notation each to a line of its own."""
        scanner, start = self._scanner, self._scanner.at
        row = scanner.take(r"\d++ ?(\n++)(.*+)(\n++)(.*+)")
        entry = whole_move(row[3], self._line + len(row[2])) if row else None
        if row and entry and (isinstance(entry.move, Phrase) or entry.drawn):
            detail = whole_move(row[5], None)
            if detail and entry.drawn and re.fullmatch(r"\d+ draws", row[5].strip()):
                entry.times = detail.times
            elif not (detail and entry.take_as_repeat(detail.move)):
                scanner.at = row.end(3)
            self._found.append(entry)
            self._line += scanner.text.count("\n", start, scanner.at)
            return True
        scanner.at = start
        return False

    def _refuse_numbers(self, last: Entry | None) -> None:
        """Two small numbers could be a move, so they never pass as numbering or scores."""
        scanner = self._scanner
        pair = scanner.sees(_TWO_PILES) or (None if last else scanner.sees(_TWO_NUMBERS))
        if pair:
            raise only_numbers(pair[1], int(pair[2]), int(pair[3]), self._line)

    def _take_extra(self, last: Entry | None) -> bool:
        """A note or a score. With no move before it on its line, it is a comment."""
        scanner = self._scanner
        note = scanner.sees(_NOTE)
        if note and note[3] and not last and _is_list_in_brackets(note[3]):
            return False
        if note:
            scanner.at = note.end()
            self._line += note[0].count("\n")
            words = note[2] or note[3] or note[4] or ""
            if last and note[3] and isinstance(last.move, Phrase):
                notation = whole_move(words, None)
                if notation and last.take_as_repeat(notation.move):
                    return True
            if last:
                last.notes.append(words)
        elif score := scanner.take(_SCORE) or scanner.take(rf"({NUMBER})(?!\w)"):
            self._line += score[0].count("\n")
            if last:
                last.set_score(float(score[2].replace("\u2212", "-")))
        else:
            return False
        return True

    def _take_label(self) -> bool:
        """Words and a colon before the first move of a line, as in ``Solution: t1-t2``."""
        label = None if self._found else self._scanner.sees(_LABEL)
        if not label or NOTATION.match(label[1]) or is_like_a_move(label[1]):
            return False
        if self._is_remark_from_here():
            return False
        self._scanner.at = label.end()
        return True

    def _is_remark_from_here(self) -> bool:
        rest = self._scanner.sees(r".{0,1000}")
        is_open = rest and rest[1].rstrip().endswith(("[", "{"))
        return bool(rest and not is_open and not is_like_a_move(rest[1]))

    def _take_literal(self) -> bool:
        scanner = self._scanner
        is_record = scanner.sees(_RECORD_START)
        opening = is_record or scanner.sees(_OPENING)
        if not opening:
            return False
        reader, value = LiteralReader(scanner.text, scanner.at, self._line), None
        if scanner.at >= self._literals_from:
            try:
                value = reader.read()
            except ValueError:
                self._literals_from = reader.at
        if value is None and is_record:
            reason = "is damaged or cut short, so it cannot be read as JSON or as a Python dict."
            raise UnreadableError("the record", reason, reader.line, is_certain=True)
        if not _holds_moves(value, scanner.text[scanner.at : reader.at]):
            return False
        try:
            for entry in read_value(value, read_text, self._line):
                self._found.append(entry)
        except UnreadableError as error:
            error.is_certain = True
            raise
        scanner.at, self._line = reader.at, reader.line
        return True


def _is_list_in_brackets(inside: str) -> bool:
    """As against a comment that mentions a move, such as ``(t1-t2 would lose)``."""
    has_words = re.search(r"(?i)\b(?!draw|redeal|move|step|onto|home|from)[a-z]{3}", inside)
    return ("(" in inside or not has_words) and is_like_a_move(inside.replace("(", " "))


def _holds_moves(value: object, written: str) -> bool:
    """Whether brackets hold records. Comments, scores and plain lists are left to the grammar."""
    if isinstance(value, dict):
        has_list = any(role_of(k) == "moves" and isinstance(v, list) for k, v in value.items())
        if has_list or names_moves(value):
            return True
    elif not isinstance(value, list | tuple):
        return False
    elif any(isinstance(item, dict) for item in value):
        return True
    elif re.fullmatch(r"[\d\s,()\[\]]+", written):
        return bool(
            re.search(r"\(\s*+\d\d?\s*+,\s*+\d\d?\s*+[,)]|\[\d\d?, ?\d\d?\]|\[\s*+\[", written)
        )
    elif not re.search("[\"']", written):
        is_one_step = isinstance(value, tuple) and len(NOTATION.findall(written)) < 2
        has_extras = len(value) > 1 and (" " not in str(value[0]) or isinstance(value[1], float))
        return is_one_step and (
            any(whole_move(item, None) for item in value[:2])
            or (has_extras and (is_like_a_move(str(value[0])) or is_like_an_action(str(value[0]))))
        )
    elif len(value) == 1 and isinstance(value[0], str) and "\\" not in written:
        return False
    return "\\u" in written or is_like_a_move(re.sub(r"[()#]", " ", written))
