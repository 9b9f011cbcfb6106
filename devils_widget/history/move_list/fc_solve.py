"""The output of Freecell Solver, whose piles and cells count from 0."""

import re

_SIGN = r"(?i)(?:-=){5}|This game is solveable|Move \w+ cards? from .{,24}(?:stack|freecell) 0\b"
_MOVE = r"(?i)Move (?:a card|\d+ cards) from (?:stack|freecell) \d"
_BOARD = r"(?:Foundations:|Freecells:|:)?(?: *+(?:[CDHS]-\w+|(?:10|[2-9AJQKT])[CDHS]\b))*+"
_TOTAL = r"(?i:This game is solveable\.|(?:Total number of states|This scan generated) [\w ]+\.)"


def from_fc_solve(text: str) -> str:
    """Its output without boards and totals, and with the piles' names. Other text stays."""

    def named(pile: re.Match[str]) -> str:
        return f"{'t' if pile[1].lower() == 'stack' else 'c'}{int(pile[2]) + 1}"

    def read(line: str) -> str:
        if re.search(_MOVE, line):
            return re.sub(r"(?i)\b(stack|freecell) ([0-9]{1,2})\b", named, line)
        return "" if re.fullmatch(known, line.rstrip()) else line

    text = text.replace("\xa0", " ")  # as a web page gives it
    if not re.search(_SIGN, text):
        return text
    # Only where it prints boards is "4H 5H" one of their rows, and not two moves.
    known = f"{_BOARD}|{_TOTAL}" if re.search(r"H-\w+ C-", text) else _TOTAL
    return "\n".join(map(read, text.splitlines()))
