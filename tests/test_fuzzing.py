"""Whatever a reader is given, only our own errors come out."""

import contextlib
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import devils_widget as dw
from devils_widget.history.pasted import read_pasted

from .client import Client

START = dw.deal("canfield", 1)
GAME = dw.Game(START)
GAME.add_line("draw {a} draw [1]", name="x")
RECORD = GAME.to_dict()
SURVEY = [
    {"format": "devils-widget survey", "version": 1, "rules": RECORD["rules"]},
    {"number": "1", "verdict": "winnable", "nodes": 5, "budget": 9, "moves": 100},
]
DEAL = json.loads(dw.solvitaire.write_deal(START, fewer_moves=True))
RULES = json.loads(dw.solvitaire.write_rules("maria"))
FORTY = dw.deal("forty_devils", 10)
WRITTEN_MOVES = [
    "Title\n#1 Move 5C from column 10 to column 6\n#2 4♣ onto 5♣ (t10-t6)\ndraw x3\nDone now.",
    'move;score;note\n5C to 6C;0,5;"a\nb"\ndraw;1;',
    "card,from,to\n5C,9,5\n4C,9,5",
    "[('t10', 't6', 1), ('draw', np.float64(0.5), 'a')]",
]
MOVE_RECORDS = {"moves": [{"card": ["5C"], "from": 10, "to": 6}, {"move": "draw", "score": 1}]}
PASTED = ["# Canfield (draw=2), deal 1\ndraw", f"Canfield\n{START}", START.code]
BOARD = (
    "--- Foundations ---\n{}\n--- Tableau Piles ---\n{}\n--- Reserve (Stacked) ---\n{}\n".format(
        START.foundations[0][0],
        "\t".join(pile[0] for pile in START.tableau),
        "\n".join(START.reserve),
    )
    + "--- Stock | Waste ---\n{}\n=====\n".format("\n".join(START.stock))
)

leaves = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=6)
leaves |= st.sampled_from(["draw", "t1-f", "AS", "", 10**400, -1, 0, "\ud800"])
values = st.recursive(
    leaves,
    lambda v: st.lists(v, max_size=3) | st.dictionaries(st.text(max_size=4), v, max_size=2),
    max_leaves=4,
)


@st.composite
def damaged_json(draw, sample):
    if not isinstance(sample, dict | list) or not sample or draw(st.integers(0, 5)) == 0:
        return draw(values)
    copy = sample.copy()
    key = draw(st.sampled_from(list(copy) if isinstance(copy, dict) else range(len(copy))))
    if draw(st.integers(0, 5)) == 0:
        del copy[key]
    else:
        copy[key] = draw(damaged_json(copy[key]))
    return copy


@st.composite
def damaged_bytes(draw, text):
    data = text.encode(draw(st.sampled_from(["utf-8", "utf-8", "utf-16"])))
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(data)))
        junk = st.binary(max_size=4) | st.sampled_from(
            [b"\t", b"\n", b"[]", b"##", b"9" * 5000, b"\x1f\x8b"]
        )
        data = data[:at] + draw(junk) + data[at + draw(st.integers(0, 12)) :]
    return data


def as_lines(entries):
    return "".join(
        json.dumps(e) + "\n" for e in (entries if isinstance(entries, list) else [entries])
    )


def files(sample, write=json.dumps):
    return damaged_bytes(write(sample)) | damaged_json(sample).map(
        lambda data: write(data).encode()
    )


READERS = {
    "position": (damaged_bytes(str(START)), lambda path: dw.Position.parse("canfield", path)),
    "moves": (
        damaged_bytes("1. draw {a}\n2. draw [1e3]\nt1-f/2"),
        lambda path: dw.Game(START).add_line(path),
    ),
    "piles": (
        damaged_bytes("Talon: <3DAS>\n: 4S 3H\n-\nFounds: H-5\nKD7D\n  2C\nPile 4: ??"),
        lambda path: dw.Seen.parse("canfield", path),
    ),
    "code": (
        damaged_bytes(dw.deal(START.rules.replace(draw=2), 1).code),
        dw.Position.from_code,
    ),
    "written moves": (
        st.sampled_from(WRITTEN_MOVES).flatmap(damaged_bytes) | files(MOVE_RECORDS),
        lambda path: dw.Game(FORTY).add_line(path),
    ),
    "pasted": (
        st.sampled_from(PASTED).flatmap(damaged_bytes),
        lambda path: read_pasted(path.read_text(errors="replace"), START),
    ),
    "rules": (files(RULES), lambda path: dw.deal(dw.solvitaire.read_rules(path), 1)),
    "game": (files(RECORD), lambda path: dw.Game.load(path).save(path)),
    "survey": (files(SURVEY, as_lines), lambda path: dw.Survey.load(path)._repr_html_()),
    "deal": (files(DEAL), lambda path: dw.solvitaire.read_deal("canfield", path)),
    "solution": (
        damaged_bytes(BOARD * 2),
        lambda path: dw.solvitaire.read_solution("canfield", path),
    ),
}


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", READERS)
@settings(max_examples=300)
@given(data=st.data())
def test_a_damaged_file_is_read_or_refused(name, tmp_path_factory, data):
    contents, read = READERS[name]
    path = tmp_path_factory.getbasetemp() / "fuzzed"
    path.write_bytes(data.draw(contents))
    with contextlib.suppress(dw.InputError):
        read(path)


@settings(max_examples=200)
@given(damaged_json(START.to_dict()), st.lists(values, max_size=3))
def test_damaged_values_are_read_or_refused(position, line):
    with contextlib.suppress(dw.InputError):
        dw.Position.from_dict("canfield", position)
    with contextlib.suppress(dw.InputError):
        dw.Game(START).add_line([("draw", *line), *line])


ON = {"game": 0, "node": 0, "via": []}
COMMANDS = [
    {"do": "move", "move": "t1-t2/2", "on": ON},
    {"do": "send", "source": "t1", "size": 1, "on": ON},
    {"do": "goto", "game": 0, "node": 0},
    {"do": "option", "name": "autoplay", "on": False},
    {"do": "fetch", "kind": "moves"},
    {"do": "open", "name": "a", "data": "e30="},
    {"do": "resume", "game": 0},
    {"do": "retry", "game": 0},
    {"do": "note", "game": 0, "node": 0, "text": "a"},
    {"do": "delete", "game": 0, "node": 0},
]


@pytest.mark.slow
@settings(max_examples=200)
@given(st.sampled_from(COMMANDS).flatmap(damaged_json).filter(lambda c: isinstance(c, dict)))
def test_a_damaged_command_that_is_refused_changes_nothing(command):
    widget = dw.Solitaire(START)
    if message := Client(widget).send(command):
        assert not message.startswith("Python raised")
        assert (widget.position, widget.game.branches) == (START, [])
    widget.close()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_positions_and_move_lists_read_alike_in_any_encoding(tmp_path, encoding):
    path = tmp_path / "typed.txt"
    path.write_bytes(f"Zoë's puzzle\n\n{START}".replace("\n", "\r\n").encode(encoding))
    with path.open(encoding="utf-8") as file:
        assert dw.Position.parse("canfield", file) == dw.Position.parse("canfield", path) == START
    game = dw.Game(START)
    game.add_line(io.BytesIO("1.\tDRAW {café}\r\n".encode(encoding)))
    assert (game.redo(), game.comment) == ("draw", "café")


def test_input_past_a_limit_is_refused():
    for read, words in [
        (lambda: dw.Position.parse("canfield", "t1: " + "AS " * 40_000), "limit is 0.1 MB"),
        (lambda: dw.Game(START).add_line("draw " * 200_001), "at most 200,000"),
        (lambda: dw.Game(START).add_line(iter(lambda: "draw", None)), "at most 200,000"),
        (lambda: dw.solvitaire.read_deal("canfield", '{"a":' + "[" * 50_000), "nested"),
    ]:
        with pytest.raises(dw.InputError, match=words):
            read()
