"""Telling a title or a closing remark from a move that is badly written."""

import difflib
import re

from ...engine.cards import CARD_PATTERN, RANK_NAMES
from .phrases import ARROW, CARD, COLUMN, MOVES, SUIT_WORD, TO, VERB

_NUMBERING = r"[\W_]{0,5}(?:(?:move |step )?\d{1,6}[.:)]?[ \t]+)?"
_START = rf"(?:^|(?<=\D): ){_NUMBERING}"
"""Of a line, or of what follows its label."""
_SMALL = r"(?:[12]?\d|3[0-2])(?![\w/:]|[-.]\d)"
# These three are far more often words than cards.
_CARD = rf"(?<![^\W_])(?!(?-i:[Aa][sdh])\b){CARD}"
_PILE_WORD = r"(?:waste|reserve|stock|foundations?|home)\b"
_RANK_WORD = "|".join(RANK_NAMES)
_OTHER_VERB = r"(?:deal|dealt|drew|flip|turn|click|tap|hit|recycle|reset|auto-?play|next)"
_FILLER = r"(?:over|up|an?|the|one|two|three|next|another|new|top|\d+)"
_END = rf"(?:{CARD}|{_PILE_WORD}|[frw]\b|(?:{COLUMN} ?|c)\d\d?)"
"""Either end of a move."""
_LIKE_A_MOVE = re.compile(
    r"(?<![^\W_](?=[^\W_]))(?:"  # never from within a word
    + "|".join(
        [
            r"\bt\d+\b|\b[frw]-|-[frw]\b",
            rf"{VERB}\(\d|^move \d+: \w",
            rf"{_START}(?:{VERB} )?{_CARD}.{{1,8}}?(?:{CARD}|{_PILE_WORD})",
            rf"{_CARD}[\W_]{{0,5}}?(?:{TO}|(?:goes|from|up|off|over|under)\b|{_PILE_WORD})",
            rf"\b{VERB} (?:the )?{CARD}|{TO} ?(?:the )?{_CARD}",
            rf"\b{CARD_PATTERN} ?(?:{ARROW}|to\b|onto\b|home\b)",
            rf"^{_NUMBERING}{CARD}[\W_]{{0,5}}(?:\d\d?\W{{0,5}}){{0,2}}$",
            rf"(?:^|: ){_NUMBERING}(?:{VERB} )?{_END}[\W_]{{1,5}}{_END}[\W_]{{0,5}}$",
            rf"(?:\b{COLUMN} ?\d{{1,2}}|\b{_PILE_WORD}) ?{TO}",
            rf"{TO} ?(?:{COLUMN} ?\d|a space\b)",
            rf"(?:\b\d\d?|\b(?:{_RANK_WORD}|it|card)) ?{TO} ?(?:the )?{_PILE_WORD}",
            rf"\b(?:{_RANK_WORD}|{SUIT_WORD}) (?:on|onto|home)\b",
            rf"{_START}(?:(?:{VERB}|from)[ =]){{0,2}}\d\d? ?{TO}[ =]?{_SMALL}",
            rf"{_START}(?:{VERB} )?\d\d?(?:[ ,;]{{1,3}}{_SMALL}){{1,2}}\W{{0,3}}$",
            rf"^{_NUMBERING}(?:\d\d?:(?:1[0-3]|\d)|[a-z] [a-z])$",
            rf"[\u2660-\u2667]\ufe0f?(?:10|[2-9atjqk]) ?(?:{TO}|home\b)",
            rf"^{_NUMBERING}(?:then )?(?!deal \d+ again)"
            rf"(?:{_OTHER_VERB}|{VERB})(?: {_FILLER}){{0,3}} "
            rf"(?:cards?|deck|again|{_RANK_WORD}|{_PILE_WORD}|{_CARD})\b",
        ]
    )
    + ")",
    re.IGNORECASE,
)
_NOTATION = re.compile(rf"(?<![\w-]){MOVES}", re.IGNORECASE)
_COMMENT = re.compile(r"\([^()\"']*\)|(?:#(?!\d)|//).*")
_STEP_NUMBER = re.compile(r"(?:#|move |step )?\d+[.:),;\t](?!\d)", re.IGNORECASE)
_ACTIONS = ("draw", "redeal", "flip", "turn", "undo")
_REMARK_WORD = re.compile(
    r"solutions?|moves?|answer|line|start|begin|results?|output|log|done|solved|solvable"
    r"|winnable|won|wins?|victory|success|end|finished|completed?|stuck|lost|ok|qed|thanks"
    r"|congratulations",
    re.IGNORECASE,
)
_OF_PLAY = re.compile(
    rf"{_CARD}|\b(?:ace|jack|queen|king|card|deck|talon|again|repeat|{_PILE_WORD})\b", re.IGNORECASE
)
_STATEMENT = re.compile(
    r"[:=]|\b(?:is|are|was|were|has|have|no|all|cards|moves|left|done|solved|won|wins?|stuck|luck|thanks?)\b",
    re.IGNORECASE,
)


def is_like_a_move(words: str) -> bool:
    words = " ".join(words.split())
    return bool(_LIKE_A_MOVE.search(words) or _NOTATION.search(_COMMENT.sub("", words)))


def is_remark(line: str, below_moves: bool = False) -> bool:
    """Whether the line is plainly no move. A lone word may be a misspelt one."""
    if is_like_a_move(line):
        return False
    plain = _COMMENT.sub("", line).strip()
    words = [word for word in re.split(r"[\s,;|]+", plain) if re.search(r"[^-+\d.:)#]", word)]
    if not words or words[0].endswith((":", "=")) or re.fullmatch(r"\d+/\d+/\d+", plain):
        return True
    word = words[0].strip(".!*_=")
    if below_moves and (_STEP_NUMBER.match(plain) or (len(words) < 3 and is_like_an_action(word))):
        return False
    if below_moves and _OF_PLAY.search(plain) and not _STATEMENT.search(plain):
        return False  # "same again", as against "the stock is empty"
    if len(words) > 1 or _REMARK_WORD.fullmatch(word):
        return True
    is_count = re.fullmatch(r"\d+ (?:moves?|steps?|nodes)\W*", plain, re.IGNORECASE)
    has_a_value = re.search(r"[^\W\d][\s=#,;]+\d", plain)
    return bool(
        is_count or (has_a_value and (word.lower() == "deal" or not is_like_an_action(word)))
    )


def is_like_an_action(word: str) -> bool:
    return bool(difflib.get_close_matches(word[:20].lower(), _ACTIONS, n=1, cutoff=0.7))
