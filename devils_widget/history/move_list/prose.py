"""Which lines may be passed over: those above and below the moves that could not be a move."""

import difflib
import re
from collections.abc import Iterator

from ...engine.cards import RANK_NAMES
from ...engine.catalogue import GAMES
from .entries import Entry, Item, UnreadError
from .phrases import CARD, COLUMN, END, NOTATION, REPEAT, SUIT, TO, VERB, compiled

_UNDO = r"(?:und(?:o|one|id)|redo|(?:taken? ?)?back\w*|rever[st]\w*|cancel\w*|skip\w*|retract\w*)"
CHANGE = rf"(?:{_UNDO}|repeat\w*|again|illegal|invalid|rejected|{REPEAT}){END}"
"""Words that could change a move that they stand beside."""
DROPPED = r"(?:pop(?:ped)?|(?:remov|delet|ignor)ed?|discarded|failed)"
"""Words that say, as a label, a key or a value, that a move does not count."""
_CHANGING_NOTE = (
    rf"^[\s'\"(]*+(?:(?:then |and |was )?{CHANGE}|(?:count|size|times|cards?|n|move|from)\W? ?[:=]"
    rf"|(?:(?:{VERB}|all|top|with|run of|and) )*+(?:\d++|two|three|both)(?: more| cards)*+\W*$)"
    rf"|\b(?:{REPEAT}|undo|undone|(?:taken|took it) back|not (?:played|made)|times)\W*$"
    rf"|^\W*+(?:until|till|keep drawing|do (?:it|this|that) {REPEAT}|(?:ignore|scratch) th)"
)

_GAME = "|".join(re.escape(rules.name).replace("\\ ", " ") for rules in GAMES.values())
_PILE = r"(?:stock|talon|deck|waste|reserve|foundations?|home|cells?|space)"
_RANK = f"(?:{'|'.join(RANK_NAMES)})"
_PLAIN_FACT = (
    rf"(?:{_GAME})\W++(?:draw|turn)[ -]?(?:\d|one|three)\b|\((?:\w++=\w++,? ?)++\)|^base\b.{{,9}}$"
    rf"|(?:all|no|\d++) (?:the )?cards?(?: (?:are|left|remain\w*|in|on|the|{_PILE})\b)++"
    rf"|cards (?:home|left)|{_PILE} (?:is|was) (?:not |now )?empty|free cell(?= deal| game| #)"
    r"|(?:\bin |time\W++|\d\.)[\d.]++(?-i:s)\b|\d++ moves"
)
_OF_PLAY = (
    rf"(?<![^\W_])(?:(?!(?-i:[Aa][sdh])\b){CARD}|(?:[tc]\d++)++|(?:{NOTATION})++|[1-8][ab]"
    rf"|[a-d][1-8]|1[cdh]|[frw] ?{TO} ?\d++|(?:{COLUMN}|{VERB})[ (#]*+\d\d?|ace|jack|queen|king"
    rf"|{SUIT}|{_PILE}|cards?|draw(?:s|n|ing)|drew|dealt|pack|scratch|flip\w*|turn|click|tap|recycle|auto-?play"
    rf"|{CHANGE}|{VERB} (?:it|the|an?|{_RANK})|{_RANK} {TO} (?:the )?{_RANK}){END}"
    rf"|[\u2660-\u2667]|{TO} ?f\b"
    r"|^\W{0,5}(?:move |step )?\d{1,6}[.):]\s"
)
_SMALL_NUMBERS = (
    rf"(?:^|[a-z]:)(?:\W|{VERB}|from){{0,20}}+"
    r"(?:(?:[12]?\d|3[0-2])(?!\w|\.\d)(?:\W|onto|on|to|f\b){0,9}+){2,}+$"
)
_LONE_REMARK = (
    r"solutions?|moves?|answer|line|start|begin|results?|output|log|done|solved|solvable|score|sep"
    r"|winnable|won|wins?|victory|success|end|finished|completed?|stuck|lost|ok|qed|thanks"
    rf"|congratulations|title|homework|attempt|puzzle|exercise|game|plan|steps|notes|{_GAME}"
)


def names_play(words: str) -> bool:
    """Whether the words hold a card, a pile or an action."""
    return bool(compiled(_OF_PLAY).search(compiled(_PLAIN_FACT).sub(" ", words)))


def could_change_a_move(note: str) -> bool:
    """Whether a note starts or ends as a count, a repeat or an undo would."""
    return bool(compiled(_CHANGING_NOTE).search(note))


def could_be_a_move(line: str, *, is_below: bool = False) -> bool:
    """It errs towards yes, since a refusal costs only a # before the line."""
    line = re.sub(r"\s(?:#(?!\d)|//).*", "", line).strip()
    if names_play(line) or compiled(_SMALL_NUMBERS).search(line):
        return True
    if is_below and re.fullmatch(r"(?i)(?:count|size|times|cards) ?[:=] ?[2-9]", line):
        return True
    words = re.findall(r"[^\W\d_]+", line.lower())
    if not words:  # 84 may be t8-t4
        return bool(re.fullmatch(r"\d{1,3}" if is_below else r"[1-9]{2}", line))
    if len("".join(words)) == len(words) < 3 and len(line) < 9:  # as in "w f"
        return True
    if words[0] == "deal":
        return is_below or not re.search(r"\d", line)
    if len(words) < 3 and difflib.get_close_matches(words[0][:20], ["draw", "redeal"], cutoff=0.7):
        return True
    is_lone = len(words) == 1 and not re.search(r"[:=]|[^\W\d][\s#,;]+\d|\d\s+\w{4,}s\b", line)
    return is_lone and not compiled(_LONE_REMARK).fullmatch(words[0])


def sifted(items: list[Item], passed_over: list[UnreadError]) -> Iterator[Entry]:
    """The moves. Raises UnreadError at the first other line that cannot be passed over."""
    places = [index for index, item in enumerate(items) if isinstance(item, Entry)]
    if not places:  # a title is the last thing to blame
        items = sorted(items, key=lambda item: isinstance(item, UnreadError) and bool(item.prose))
    numbering = _numbering(items)
    for index, item in enumerate(items):
        if isinstance(item, Entry):
            yield item
        elif index not in numbering:
            if not (places and item.prose) or item.is_in_a_list or places[0] < index < places[-1]:
                raise item
            is_total = item.prose == str(len(places))
            if not is_total and could_be_a_move(item.prose, is_below=index > places[0]):
                raise item
            passed_over.append(item)


def _numbering(items: list[Item]) -> set[int]:
    """Where numbers stand on lines of their own, each above a move and one more than the last."""
    numbers = {
        index: int(item.prose.rstrip(".:)"))
        for index, item in enumerate(items[:-1])
        if isinstance(item, UnreadError) and isinstance(items[index + 1], Entry)
        if re.fullmatch(r"[0-9]{1,6}[.:)]?", item.prose)
    }
    return {at + d for at in numbers if numbers.get(at + 2) == numbers[at] + 1 for d in (0, 2)}
