import pickle
import random
from collections import Counter

import pytest

import devils_widget as dw
from devils_widget.engine.cards import card_of
from devils_widget.engine.sight import as_imagined


def wandering(game_name, moves=60):
    """A game after each of some random moves, with a leaning to the foundations and the stock."""
    game, chooser = dw.Game(dw.deal(game_name, 3)), random.Random(1)
    for _ in range(moves):
        if not (legal := game.position.legal_moves()):
            return
        keen = [move for move in legal if move.target == "f"] or [*legal, *legal[-1:] * 3]
        game.play(chooser.choice(keen))
        yield game


def test_hidden_cards_are_none_and_the_rest_are_as_dealt():
    position = dw.deal("rank_and_file", 1)
    seen = position.seen()
    assert seen.tableau[0] == (None, None, None, position.tableau[0][-1])
    assert seen.stock == (None,) * 64
    hidden = [*position.stock, *(card for pile in position.tableau for card in pile[:3])]
    assert seen.unseen == tuple(sorted(hidden))
    assert not hasattr(seen, "number")


@pytest.mark.parametrize("name", ["forty_devils", "demons_and_thieves", "rank_and_file"])
def test_positions_that_look_alike_are_seen_alike_down_to_the_pickle(name):
    position = dw.deal(name, 5)
    other = position.seen().sample(random.Random(1))
    assert other != position
    assert other.number is None
    assert {other.seen()} == {position.seen()}
    assert pickle.dumps(other.seen()) == pickle.dumps(position.seen())
    assert other.seen()._repr_svg_() == position.seen()._repr_svg_()
    assert position.seen().imagined() == as_imagined(position)


def test_a_sample_tells_twins_apart_and_puts_any_card_on_top():
    seen, chooser = dw.deal("canfield", 1).seen(), random.Random(0)
    assert {seen.sample(chooser).stock[-1] for _ in range(400)} == set(seen.unseen)
    sample = dw.deal("forty_devils", 1).seen().sample(chooser)
    cards = [*sample.stock, *(card for pile in sample.tableau for card in pile)]
    assert len({(card, card.deck) for card in cards}) == 104


@pytest.mark.parametrize("name", dw.GAMES)
def test_what_is_printed_reads_back_and_has_the_same_moves(name):
    for game in wandering(name):
        if game.node.depth % 10 == 0:
            seen = game.seen()
            assert dw.Seen.parse(name, str(seen)) == seen
            assert seen.legal_moves() == game.position.legal_moves()


@pytest.mark.parametrize("name", ["canfield", "demons_and_thieves", "rank_and_file"])
def test_a_game_can_be_followed_by_naming_the_cards_that_turn_up(name):
    seen = dw.deal(name, 3).seen()
    for game in wandering(name, 90):
        shown = Counter(seen.unseen) - Counter(game.seen().unseen)
        drawn = game.position.waste[-shown.total() :] if shown else ()
        seen = seen.play(game.node.move, drawn if game.node.move == "draw" else [*shown])
        assert seen == game.seen()


@pytest.mark.parametrize(
    ("move", "shows", "words"),
    [
        ("draw", (), "turns up 1 hidden card, and you named 0"),
        ("draw", "AH AH", "and you named 2"),
        ("draw", "5D", "5♦ cannot turn up"),
        ("draw", "five", "is not a card"),
        ("draw", 5, "named in text"),
        ("t9-f", "AH", "turns up no hidden card"),
        ("t1-f", (), "cannot go to a foundation"),
    ],
)
def test_cards_that_cannot_have_turned_up_are_refused(move, shows, words):
    with pytest.raises(dw.InputError, match=words):
        dw.deal("forty_devils", 5).seen().play(move, shows)


def test_only_a_game_knows_that_an_endless_stock_has_been_gone_through():
    game = dw.Game(dw.deal("canfield", 1))
    while game.position.stock:
        game.play("draw")
    game.play("redeal")
    assert game.seen().stock == game.position.stock
    assert set(game.position.seen().stock) == {None}
    game.goto(1)
    assert set(game.seen().stock) == {None}


@pytest.mark.parametrize("word", ["unknown", "rest"])
def test_a_stock_in_no_given_order_is_hidden(word):
    position = dw.deal("forty_devils", 5)
    tableau = str(position).partition("stock")[0]
    assert dw.Seen.parse("forty_devils", f"{tableau}stock: {word}") == position.seen()
    peeked = dw.Seen.parse("forty_devils", f"{tableau}stock: {word} AH")
    assert peeked.stock[-2:] == (None, card_of(1, "H", 0))
    assert peeked.play("draw").waste == ("AH",)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("base: 5\nw: ?? 5H\nstock: unknown", r"line 2 \(w\): the waste lies face up"),
        ("base: 5\nr: ?? ??\nstock: unknown", r"line 2 \(r\): \?\? is on top"),
        ("base: 5\nstock: unknown\nunseen: 5H", "it lists 1, but the text hides 104 cards"),
    ],
)
def test_a_card_in_plain_sight_cannot_be_typed_as_hidden(text, words):
    with pytest.raises(dw.PositionError, match=words):
        dw.Seen.parse("demons_and_thieves", text)


@pytest.mark.parametrize("taker", ["Game", "Solitaire", "solve", "Trace"])
def test_what_needs_every_card_says_how_to_guess_them(taker):
    with pytest.raises(dw.InputError, match=r"seen\.sample"):
        getattr(dw, taker)(dw.deal("forty_devils", 1).seen())


def test_a_bare_seed_is_refused_as_a_chooser():
    with pytest.raises(dw.InputError, match=r"random\.Random"):
        dw.deal("forty_devils", 1).seen().sample(1)
