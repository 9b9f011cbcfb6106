"""What follows a move on its line.

note  = "{…}" | "(…)" | "# …" | "// …"  |  a cell of a table that has no headings
score = "[2.5]" | "score=2.5" | "2.5"
"""

import re

from ...engine.moves import DRAW
from .entries import COULD_CHANGE, Entry, UnreadError, unclear_draw
from .phrases import CARD, COMMENT, NOTATION, NUMBER, TO, Scanner, compiled, whole_move
from .prose import CHANGE, could_be_a_move, could_change_a_move

_SCORE = rf"(?:\[ ?|(?<!\w))(?:score ?[:=]? ?)?({NUMBER})(?![\w/]| (?:times|cards))(?: ?\])?"
_STRAY_COUNT = rf"[\[(]?(?:{CHANGE}|/|(?:\d+ )?(?:count|size|cards?)\b)[^\s,;]*+"
_LIST_OR_RECORD = rf"^ ?(?:{NOTATION}) ?[,;]|[:=].*(?:{NOTATION})"


def take_note(scanner: Scanner, last: Entry | None, *, is_beside: bool) -> bool:
    """With no move before it, it is a comment. Raises UnreadError if it could be more."""
    if note := scanner.sees(COMMENT):
        words = note[1]
    elif note := scanner.sees(r"\{([^{}]*+)\}|\(([^)\n]{0,2000}+)\)"):
        words, is_round = note[1] or note[2] or "", note[1] is None
        if is_round and not is_beside and not _is_prose(words):
            return False  # the brackets of a list
        move = whole_move(words)
        if last and move and last.take_as_repeat(move.move):
            words = ""
        elif could_change_a_move(words) or (move and (is_round or not last)):
            raise UnreadError(note[0].strip(), COULD_CHANGE)
        elif not last and compiled(_LIST_OR_RECORD).search(words):
            raise UnreadError(note[0].strip())
    elif last and (note := scanner.sees(r"""(?<=[\t,;|"]) ?([^\t,;|"\n]++)""")):
        words = note[1]
        if not _is_prose(words, may_name_cards=last.score is not None or "\t" in note[0]):
            return False
    else:
        return False
    scanner.at = note.end()
    if last:
        last.notes.append(words)
    return True


def take_score(scanner: Scanner, last: Entry) -> bool:
    """Raises UnreadError for what could be a count."""
    if count := last.move == DRAW and scanner.sees(r"([2-9]|[1-9]\d)(?!\w|\.\d| times)"):
        raise UnreadError(f"draw {count[1]}", unclear_draw(count[1]))
    if score := scanner.take(_SCORE):
        last.set_score(float(score[1].replace("\u2212", "-")))
    elif change := scanner.sees(_STRAY_COUNT):
        raise UnreadError(change[0].strip(), COULD_CHANGE)
    return bool(score)


def _is_prose(words: str, *, may_name_cards: bool = False) -> bool:
    if may_name_cards and " " in words.strip() and not could_change_a_move(words):
        return not compiled(rf"\b(?:{NOTATION})\b|{CARD} ?(?:{TO}|home)").search(words)
    return bool(re.search(r"[^\W\d]", words)) and not could_be_a_move(words, is_below=True)
