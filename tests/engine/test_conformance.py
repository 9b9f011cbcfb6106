"""The engine against games recorded from PySolFC, which shares no code with it."""

import pytest

import devils_widget as dw


def comparable(rules, data):
    piles = data["foundations"]
    if rules.foundation_build == "suit":
        foundations = sorted(piles)
    else:  # a card may fit several to the same effect
        foundations = sorted(map(len, piles)), sorted(card for pile in piles for card in pile)
    face_down = data.get("face_down", [0] * len(data["tableau"]))
    return data | {"foundations": foundations, "face_down": face_down}


def assert_same(position, data):
    assert comparable(position.rules, position.to_dict()) == comparable(position.rules, data)
    assert position == dw.Position.from_dict(position.rules, data)


def test_deal_numbers_give_the_reference_cards(reference):
    for record in reference("deals.jsonl"):
        assert_same(dw.deal(record["game"], record["number"]), record["start"])


def test_the_classics_are_dealt_as_in_the_reference(reference):
    for record in reference("classics.jsonl"):
        data = {key: record[key] for key in ("tableau", "face_down", "stock")}
        assert dw.deal(record["game"], record["number"]) == dw.Position.from_dict(
            record["game"], data
        )


@pytest.mark.parametrize("name", ["playouts.jsonl", "relatives.jsonl"])
def test_the_legal_moves_agree_at_every_step(reference, name):
    for record in reference(name):
        position = dw.deal(record["game"], record["number"])
        assert_same(position, record["start"])
        for index, step in enumerate(record["steps"]):
            where = f"{record['game']} {record['number']}, step {index}"
            assert sorted(map(str, position.legal_moves())) == sorted(step["legal"]), where
            position = position.play(step["move"])
        assert_same(position, record["end"])
        assert sorted(position.legal_moves()) == sorted(record["end_legal"])
