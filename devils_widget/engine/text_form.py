"""Setups as text: one pile a line, bottom card first."""

import re
from dataclasses import replace

from ..base.errors import PositionError, quoted
from ..base.files import text_of
from .cards import KING, RANKS, SUITS, Card, Pile, card_of, rank_above, read_card, read_rank
from .moves import cell_name, tableau_name
from .pile_lines import HIDDEN, NO_LIMIT, REST, UNKNOWN, pile_lines
from .piles import (
    Places,
    Setup,
    all_foundations,
    check_no_card_is_doubled,
    checked,
    named_cells,
    named_piles,
    refusal,
    unused_cards,
)
from .rules import Rules, follows_on_foundation

Spot = tuple[str, int]
"""A pile's name, and a card's index in it from the bottom."""

_MOST_BYTES = 100_000


def write_text(setup: Setup) -> str:
    lines: dict[str, list[str]] = {}
    if setup.rules.base is None:
        lines["base"] = [RANKS[setup.base - 1]]
    for index, (pile, hidden) in enumerate(zip(setup.tableau, setup.face_down, strict=True)):
        lines[tableau_name(index)] = [*(f"[{card}]" for card in pile[:hidden]), *pile[hidden:]]
    lines |= {name: [*cell] for name, cell in named_cells(setup)}
    lines["f"] = [pile[-1] for pile in setup.foundations if pile]
    lines |= {"r": [*setup.reserve], "stock": [*setup.stock], "w": [*setup.waste]}
    if setup.rules.redeals:
        lines["redeals"] = [str(setup.redeals_left)]
    return "\n".join(f"{label}: {' '.join(words)}" for label, words in lines.items() if words)


def read_text(rules: Rules, source: object) -> Setup:
    words, places = pile_lines(rules, position_text(source))
    for label, line in words.items():
        for word in line:
            if word.lower() == UNKNOWN or word.strip("[]<>") == HIDDEN:
                reason = (
                    "a Position knows every card, but ??, ## and 'unknown' stand for hidden ones. "
                    "dw.Seen.parse reads a text with hidden cards."
                )
                raise refusal(places, label, reason)
    return _read_piles(rules, words, places)[0]


def read_partly_hidden(rules: Rules, source: object) -> tuple[Setup, frozenset[Spot]]:
    """A checked setup in which unlisted cards fill the hidden spots, and those spots.

    ``??`` is a hidden card, which in the tableau is face down. ``stock: unknown`` is all the rest.
    """
    return _read_piles(rules, *pile_lines(rules, position_text(source)))


def position_text(source: object) -> str:
    text = text_of(source, _MOST_BYTES)
    if text is None:
        raise PositionError(f"A position must be text, not {quoted(source)}.")
    return text


def _read_piles(
    rules: Rules, words: dict[str, list[str]], places: Places
) -> tuple[Setup, frozenset[Spot]]:
    rest_label, rest_word = _take_rest(words, places)
    names = [tableau_name(index) for index in range(len(rules.tableau))]
    face_down = tuple(_take_face_down_marks(words.get(name, []), name, places) for name in names)
    spots = _take_hidden(words, places)
    if spots and rest_word == REST:
        reason = (
            "'rest' cannot stand beside hidden cards, since any unlisted card could be a hidden "
            "one. List the top card of each foundation, and write 'stock: unknown' for the others."
        )
        raise refusal(places, rest_label, reason)

    def pile(label: str) -> Pile:
        return tuple(_card(word, label, places) for word in words.get(label, []))

    setup = Setup(
        rules=rules,
        tableau=tuple(map(pile, names)),
        face_down=face_down,
        foundations=all_foundations(rules, [(top,) for top in pile("f")], places),
        reserve=pile("r"),
        stock=pile("stock"),
        waste=pile("w"),
        redeals_left=_redeals(rules, words.get("redeals"), places),
        base=_base(rules, words.get("base"), places),
        cells=tuple(pile(cell_name(index)) for index in range(rules.cells)),
    )
    check_no_card_is_doubled(setup, places)
    setup = _with_cards_beneath_tops(setup, places)
    if spots:
        setup = _with_spots_filled(setup, spots, places)
    if rest_label == "stock":
        rest = tuple(unused_cards(setup).elements())
        setup = replace(setup, stock=rest + setup.stock)
        spots = [(name, index + len(rest) * (name == "stock")) for name, index in spots]
        spots += [("stock", index) for index in range(len(rest)) if rest_word == UNKNOWN]
    elif rest_label == "f":
        setup = with_rest_on_foundations(setup, places)
    return checked(setup, places), frozenset(spots)


def _take_rest(words: dict[str, list[str]], places: Places) -> tuple[str, str]:
    """Remove ``rest`` or ``unknown``. Give its line's label and the word, or two empty texts."""
    found = [
        (label, index, word.lower())
        for label, line in words.items()
        for index, word in enumerate(line)
        if word.lower() in (REST, UNKNOWN)
    ]
    if not found:
        return "", ""
    (label, index, word), *others = found
    if others:
        reason = f"'{word}' was already used on {places[label]}, for every card not listed."
        raise refusal(places, others[0][0], reason)
    if word == UNKNOWN and (label, index) != ("stock", 0):
        reason = "'unknown' belongs first on the stock line. Write ?? for any other hidden card."
        raise refusal(places, label, reason)
    if label != "f" and (label, index) != ("stock", 0):
        raise refusal(places, label, "'rest' belongs on the f line, or first on the stock line.")
    del words[label][index]
    return label, word


def _take_face_down_marks(line: list[str], label: str, places: Places) -> int:
    """Remove the brackets from face-down cards, and count those cards."""
    hidden = 0
    for index, word in enumerate(line):
        if word == HIDDEN or word[0] + word[-1] in ("[]", "<>"):
            if index > hidden:
                raise refusal(places, label, f"{word} is face down above a face-up card.")
            line[index] = word if word == HIDDEN else word[1:-1]
            hidden += 1
    return hidden


def _take_hidden(words: dict[str, list[str]], places: Places) -> list[Spot]:
    """Remove each ``??``, and give the spots, lowest first."""
    spots = []
    for label, line in words.items():
        indexes = [index for index, word in enumerate(line) if word.strip("[]<>") == HIDDEN]
        if indexes and (label in ("f", "base", "redeals") or label[0] == "c"):
            raise refusal(places, label, "this is in plain sight, so it cannot be ??.")
        if indexes and label[0] == "t" and indexes[-1] == len(line) - 1:
            raise refusal(places, label, "?? is on top, so it cannot be face down.")
        spots += [(label, index) for index in indexes]
        words[label] = [word for word in line if word.strip("[]<>") != HIDDEN]
    return spots


def _with_spots_filled(setup: Setup, spots: list[Spot], places: Places) -> Setup:
    unused = list(unused_cards(setup).elements())
    if len(spots) > len(unused):
        reason = f"the text has {len(spots)} hidden cards, but only {len(unused)} are not listed."
        raise refusal(places, spots[len(unused)][0], reason)
    piles = {name: list(pile) for name, pile in named_piles(setup)}
    for (name, index), card in zip(spots, unused, strict=False):
        piles[name].insert(index, card)
    return replace(
        setup,
        tableau=tuple(tuple(piles[tableau_name(index)]) for index in range(len(setup.tableau))),
        reserve=tuple(piles["r"]),
        stock=tuple(piles["stock"]),
        waste=tuple(piles["w"]),
    )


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
    if given.lower() == NO_LIMIT:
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
