"""Setups as text: one pile a line, bottom card first."""

import difflib
import re
from dataclasses import replace

from ..base.errors import PositionError, quoted, suggestion
from ..base.files import text_of
from .cards import KING, RANKS, SUITS, Card, Pile, card_of, rank_above, read_card, read_rank
from .moves import tableau_name
from .piles import (
    Places,
    Setup,
    all_foundations,
    check_no_card_is_doubled,
    checked,
    named_piles,
    refusal,
    unused_cards,
)
from .rules import Rules, follows_on_foundation

_LABELS = ("base", "f", "r", "stock", "w", "redeals")
_LONG_LABELS = {"foundation": "f", "foundations": "f", "reserve": "r", "waste": "w"}
_MOST_BYTES = 100_000
_REST = "rest"
_NO_LIMIT = "unlimited"


def write_text(setup: Setup) -> str:
    lines: dict[str, list[str]] = {}
    if setup.rules.base is None:
        lines["base"] = [RANKS[setup.base - 1]]
    for index, (pile, hidden) in enumerate(zip(setup.tableau, setup.face_down, strict=True)):
        lines[tableau_name(index)] = [*(f"[{card}]" for card in pile[:hidden]), *pile[hidden:]]
    lines["f"] = [pile[-1] for pile in setup.foundations if pile]
    lines |= {"r": [*setup.reserve], "stock": [*setup.stock], "w": [*setup.waste]}
    if setup.rules.redeals:
        lines["redeals"] = [str(setup.redeals_left)]
    return "\n".join(f"{label}: {' '.join(words)}" for label, words in lines.items() if words)


def read_text(rules: Rules, source: object) -> Setup:
    text = text_of(source, _MOST_BYTES)
    if text is None:
        raise PositionError(f"A position must be text, not {quoted(source)}.")
    words, places = _labelled_lines(rules, text)
    rest_label = _take_rest(words, places)
    names = [tableau_name(index) for index in range(len(rules.tableau))]
    hidden = tuple(_take_face_down_marks(words.get(name, []), name, places) for name in names)

    def pile(label: str) -> Pile:
        return tuple(_card(word, label, places) for word in words.get(label, []))

    setup = Setup(
        rules=rules,
        tableau=tuple(map(pile, names)),
        face_down=hidden,
        foundations=all_foundations(rules, [(top,) for top in pile("f")], places),
        reserve=pile("r"),
        stock=pile("stock"),
        waste=pile("w"),
        redeals_left=_redeals(rules, words.get("redeals"), places),
        base=_base(rules, words.get("base"), places),
    )
    check_no_card_is_doubled(setup, places)
    setup = _with_cards_beneath_tops(setup, places)
    if rest_label == "stock":
        setup = replace(setup, stock=(*unused_cards(setup).elements(), *setup.stock))
    elif rest_label == "f":
        setup = with_rest_on_foundations(setup, places)
    return checked(setup, places)


def _labelled_lines(rules: Rules, text: str) -> tuple[dict[str, list[str]], dict[str, str]]:
    """The words after each label, and the line on which the label stands."""
    labels = [*map(tableau_name, range(len(rules.tableau))), *_LABELS]
    words: dict[str, list[str]] = {}
    places: dict[str, str] = {}
    for number, whole_line in enumerate(text.splitlines(), 1):
        line = whole_line.partition("#")[0].strip()
        if not line or (not words and _is_title(line)):
            continue
        given, colon, content = line.partition(":")
        label = given.strip().lower()
        label = _LONG_LABELS.get(label, label)
        if not colon:
            raise PositionError(
                f"line {number}: {quoted(line)} needs a label and a colon, as in 't1: 4S 3H'."
            )
        if label not in labels:
            hint = "" if label[1:].isdigit() else suggestion(label, labels)
            raise PositionError(
                f"line {number}: {rules.name} has no {quoted(given.strip())}.{hint} The labels "
                f"are t1 to t{len(rules.tableau)}, {', '.join(_LABELS)}. A comment starts with #."
            )
        if label in words:
            raise PositionError(f"line {number}: {label} was already given on {places[label]}.")
        words[label] = re.findall(r"[^\s,;]+", content)
        places[label] = f"line {number} ({label})"
    if not words:
        raise PositionError("The text lists no piles. Write one a line, as in 't1: 4S 3H'.")
    return words, places


def _is_title(line: str) -> bool:
    """Whether a line above the piles is prose, and not a pile with a slip in it."""
    first, *others = re.findall(r"[^\s:,;=\[\]]+", line.lower()) or [""]
    looks_like_label = re.fullmatch(r"t\d+", first) or difflib.get_close_matches(
        first[:20], [*_LABELS, *_LONG_LABELS], cutoff=0.8
    )
    ends = [first, *others[-1:]]
    return not (looks_like_label or any(read_card(word) or word == _REST for word in ends))


def _take_rest(words: dict[str, list[str]], places: Places) -> str | None:
    """Remove the word ``rest``, and give the label of the line that had it."""
    found = [
        (label, index)
        for label, line in words.items()
        for index, word in enumerate(line)
        if word.lower() == _REST
    ]
    if not found:
        return None
    if len(found) > 1:
        raise refusal(places, found[1][0], f"'rest' was already used on {places[found[0][0]]}.")
    label, index = found[0]
    if label != "f" and (label, index) != ("stock", 0):
        raise refusal(places, label, "'rest' belongs on the f line, or first on the stock line.")
    del words[label][index]
    return label


def _take_face_down_marks(line: list[str], label: str, places: Places) -> int:
    """Remove the brackets from face-down cards, and count those cards."""
    hidden = 0
    for index, word in enumerate(line):
        if word.startswith("[") and word.endswith("]"):
            if index > hidden:
                raise refusal(places, label, f"{word} is face down above a face-up card.")
            line[index] = word[1:-1]
            hidden += 1
    return hidden


def _card(word: str, label: str, places: Places) -> Card:
    card = read_card(word)
    if card is None:
        reason = f"{quoted(word)} is not a card. Write a rank ({RANKS}), then a suit ({SUITS})."
        raise refusal(places, label, reason)
    return card


def _base(rules: Rules, line: list[str] | None, places: Places) -> int:
    if line is None:
        if rules.base is None:
            raise PositionError(f"{rules.name} deals its base rank: add a line such as 'base: 5'.")
        return rules.base
    given = " ".join(line)
    rank = read_rank(given)
    if rank is None:
        raise refusal(places, "base", f"{quoted(given)} is not one of the ranks {RANKS}.")
    return rank


def _redeals(rules: Rules, line: list[str] | None, places: Places) -> int | None:
    if line is None:
        return rules.redeals
    given = " ".join(line)
    if given.lower() == _NO_LIMIT:
        return None
    if not re.fullmatch(r"[0-9]{1,3}", given):
        raise refusal(places, "redeals", f"{quoted(given)} is not a number of redeals.")
    return int(given)


def _with_cards_beneath_tops(setup: Setup, places: Places) -> Setup:
    """Complete each foundation, of which only the top card was listed, down to its base."""
    unused = unused_cards(setup)
    foundations = []
    for top in setup.foundations:
        pile = top
        while pile and pile[0].rank != setup.base:
            candidates = _cards_beneath(setup.rules, pile[0])
            card = next((card for card in candidates if unused[card]), None)
            if card is None:
                raise _no_card_beneath(setup, top[0], candidates, places)
            unused[card] -= 1
            pile = (card, *pile)
        foundations.append(pile)
    return replace(setup, foundations=tuple(foundations))


def with_rest_on_foundations(setup: Setup, places: Places) -> Setup:
    unused = unused_cards(setup)
    started: list[Pile] = []
    for card in sorted(unused.elements(), key=lambda card: (card.rank - setup.base) % KING):
        if card.rank == setup.base:
            started.append((card,))
            continue
        for index, pile in enumerate(started):
            if follows_on_foundation(setup.rules, card, pile[-1]):
                started[index] = (*pile, card)
                break
        else:
            raise _no_card_beneath(setup, card, _cards_beneath(setup.rules, card), places)
    piles = [*filter(None, setup.foundations), *started]
    return replace(setup, foundations=all_foundations(setup.rules, piles, places))


def _cards_beneath(rules: Rules, card: Card) -> list[Card]:
    lower = (card_of(rank_above(card.rank, -1), suit, 0) for suit in SUITS)
    return [top for top in lower if follows_on_foundation(rules, card, top)]


def _no_card_beneath(setup: Setup, card: Card, needed: list[Card], places: Places) -> PositionError:
    holders = [
        places.get(label, label) for label, pile in named_piles(setup) if set(pile) & set(needed)
    ]
    listed = " and ".join(dict.fromkeys(holders))
    reason = (
        f"{card} would be on a foundation, but no {' or '.join(needed)} is left to lie under it"
    )
    return refusal(places, "f", f"{reason}: see {listed}." if listed else f"{reason}.")
