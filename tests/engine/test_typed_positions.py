"""Positions as people type them, and as other programs print them."""

import re
from itertools import zip_longest

import pytest

import devils_widget as dw
from devils_widget.engine.text_form import read_partly_hidden

DEAL = dw.deal("forty_devils", 5)
TEXT = str(DEAL)
PILES = [" ".join(pile) for pile in DEAL.tableau]
TALON = "Talon: " + " ".join(reversed(DEAL.stock))
STOCK = "stock: " + " ".join(DEAL.stock)


def parse(text, rules="forty_devils"):
    return dw.Position.parse(rules, text)


@pytest.mark.parametrize(
    "title",
    [
        "Stuck here, any ideas?",
        "Stuck",
        "Stuck with KH",
        "Stock is nearly gone",
        "As far as I got",
        "Where do I put the 4S",
        "Problem 3: free the KH",
        "t1 is the trouble",
        "Waste of time?\n=======",
        "I need a rest",
        "Deal: 5",
        "Tableau:",
    ],
)
def test_any_title_is_skipped(title):
    assert parse(f"{title}\n{TEXT}") == DEAL


@pytest.mark.parametrize(
    "text",
    [
        re.sub(r"t(\d+):", r"Pile \1:", TEXT),
        re.sub(r"t(\d+):", r"Column \1 :", TEXT).replace("stock", "Talon"),
        "\n".join([*(f"stack {n}: {pile}" for n, pile in enumerate(PILES)), STOCK]),
        re.sub(r"(?<=[CDHS]) ", "", TEXT),
        re.sub(r"(?<=[CDHS]) ", "", TEXT).replace("T", "10").lower(),
        re.sub(r"((?: ..){3}) ", "\\1\n", TEXT),
        TEXT.replace(": ", ":\n  "),
        f"{TEXT}\nw: -\nf: empty",
        "\n".join([*PILES, STOCK]),
        "\n".join([TALON, *PILES]),
        "\n\n".join(["Deal 5", TALON, *PILES]),
        "\n".join(
            ["Foundations: H-0 C-0 D-0 S-0", "Freecells:", TALON, *(f": {p}" for p in PILES)]
        ),
    ],
)
def test_other_layouts_read_alike(text):
    assert parse(text) == DEAL


def test_an_indented_line_carries_on_the_pile_above():
    assert parse("stock: KH QH\n       JH TH\nf: rest").stock == ("KH", "QH", "JH", "TH")


@pytest.mark.parametrize("space", ["-", ":", ""])
def test_unlabelled_piles_keep_their_places_around_a_space(space):
    text = f"base: A\nFounds: H-2 S-A\n9H\n{space}\n8S 7H\n5C\nstock: rest"
    assert parse(text, "canfield") == parse(
        "base: A\nf: 2H AS\nt1: 9H\nt3: 8S 7H\nt4: 5C\nstock: rest", "canfield"
    )


def test_angle_brackets_mark_face_down_cards():
    assert parse("t1: <4S><5S>9H\nstock: rest", "number_ten").face_down[0] == 2


@pytest.mark.parametrize(
    ("rules", "text", "message"),
    [
        ("forty_devils", "\n".join(map(" ".join, zip(*DEAL.tableau, strict=True))), "be rows"),
        ("canfield", "\n".join(f"{r}C {r}D {r}H {r}S" for r in "2345"), "line 1: these lines"),
        ("forty_devils", "\n".join([*PILES[1:], STOCK]), "10 piles, but the text has 9 lines"),
        ("forty_devils", "4S 3H\nt2: 5S\nstock: rest", "line 1: '4S 3H' needs a label"),
        ("forty_devils", "t1: 4S\nt2 5S\nstock: rest", "line 2"),
        ("forty_devils", "Heap A: 4S 3H\nstock: rest", "line 1: Forty Devils has no 'Heap A'"),
        ("forty_devils", "Pile 1 4S 3H\nstock: rest", "line 1"),
        ("forty_devils", "Pile 1: 1X\nstock: rest", "line 1 (t1): '1X' is not a card"),
        ("forty_devils", "Freecells: 4S\nstock: rest", "line 1: Forty Devils has no 'Freecells'"),
        ("storehouse", "redeal: 0\nstock: rest", "Did you mean 'redeals'?"),
        ("forty_devils", "t1: 4S", "'stock: unknown' and read the text with dw.Seen.parse"),
        ("forty_devils", "t1: 4S\nstock: unknown", "line 2 (stock): a Position knows every card"),
        ("number_ten", "t1: [??] 4S\nstock: rest", "dw.Seen.parse"),
    ],
)
def test_a_doubtful_text_is_refused_with_its_line(rules, text, message):
    with pytest.raises(dw.PositionError, match=re.escape(message)):
        parse(text, rules)


def test_the_rest_of_the_stock_is_drawn_in_the_order_that_the_docs_give():
    stock = parse("base: A\nstock: rest", "canfield").stock
    assert stock == tuple(rank + suit for suit in "CSHD" for rank in "A23456789TJQK")


def test_hidden_spots_are_filled_with_unlisted_cards():
    text = "t1: ?? [5S] 4S\nt2: [??] 9H\nf: 2C\nstock: unknown ?? KD"
    setup, spots = read_partly_hidden(dw.GAMES["number_ten"], text)
    assert (setup.face_down[:2], setup.tableau[0][1:]) == ((2, 1), ("5S", "4S"))
    assert (len(setup.stock), setup.stock[-1]) == (97, "KD")
    assert spots == {("t1", 0), ("t2", 0), *(("stock", index) for index in range(96))}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("t1: ?? KS\nf: rest", "line 2 (f): 'rest' cannot stand beside hidden cards"),
        ("f: rest\nstock: unknown", "line 2 (stock): 'rest' was already used"),
        ("t1: ??\nstock: unknown", "line 1 (t1): ?? is on top"),
        ("f: ??\nstock: unknown", "line 1 (f): this is in plain sight"),
        ("w: unknown", "line 1 (w): 'unknown' belongs first on the stock line"),
        ("stock: " + "?? " * 105, "105 hidden cards, but only 104"),
    ],
)
def test_hidden_cards_that_cannot_be_placed_are_refused(text, message):
    with pytest.raises(dw.PositionError, match=re.escape(message)):
        read_partly_hidden(dw.GAMES["number_ten"], text)


@pytest.mark.parametrize("pile", ["## QH", "##QH", "[##] QH", "## ## QH # mine", "# QH", "# # QH"])
def test_hashes_before_a_card_never_empty_its_pile(pile):
    with pytest.raises(dw.PositionError, match=r"line 2.*hidden"):
        parse(f"t1: KH\nt2: {pile}\nf: rest")


def test_two_hashes_are_a_hidden_card_before_a_card_and_else_a_comment():
    text = "## My puzzle\n####\nt1: ## ## QH ## the queen\nt2: # once QS\nstock: unknown"
    assert dw.Seen.parse("number_ten", text).tableau[:2] == ((None, None, "QH"), ())


FREECELL = dw.deal("freecell", 304)


def as_rows(position, gap=""):
    rows = zip_longest(*position.tableau, fillvalue=gap)
    return "\n".join(" ".join(row) for row in rows)


def suit_first(text):
    return re.sub(r"(\w)([CDHS])\b", r"\2\1", text)


@pytest.mark.parametrize(
    "text",
    [
        as_rows(FREECELL),
        "Deal 304\n1 2 3 4 5 6 7 8\n\n" + as_rows(FREECELL).replace("\n", "\n\n"),
        as_rows(FREECELL).replace(" ", "\t").replace("T", "10"),
        suit_first(as_rows(FREECELL)),
        suit_first(str(FREECELL)).lower(),
        suit_first(str(FREECELL)).replace("T", "10").replace("S", "♠").replace(" ", ""),
    ],
)
def test_freecell_reads_in_rows_and_with_the_suit_first(text):
    assert parse(text, "freecell") == FREECELL


def test_rows_of_a_game_in_play_need_their_gaps_marked():
    later = FREECELL.play("t6-c1").play("t6-c2")
    assert parse(f"cells: KS 6H\n{as_rows(later, '--')}", "freecell") == later
    with pytest.raises(dw.PositionError, match="could be rows"):
        parse(f"cells: KS 6H\n{as_rows(later)}", "freecell")


def test_a_cells_label_with_no_colon_is_not_the_two_of_clubs():
    with pytest.raises(dw.PositionError, match="line 2: 'c2 5H' needs a colon"):
        parse("t1: KS\nc2 5H\nstock: rest", "freecell")


def test_a_row_of_cards_with_stray_words_is_no_title_and_the_word_is_named():
    with pytest.raises(dw.PositionError, match="line 1: 'see' is not a card"):
        parse("see " + as_rows(FREECELL).replace("\n", " here\n", 1), "freecell")
