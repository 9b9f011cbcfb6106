"""Autosave, and the files that the board hands out."""

import base64
import dataclasses
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import devils_widget as dw
from benchmarks.long_game import shuttling_game
from devils_widget.table import autosave, record_folder
from devils_widget.table.table_file import fingerprint

from ..client import STOCK, Client, move, settle
from ..history.test_record import everything

RELEASED = Path(__file__).parents[1] / "released"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "table.json"


def test_autosave_resumes_the_game_its_options_its_tally_and_the_game_before(path):
    first = dw.Solitaire("forty_devils", autosave=path)
    four_colours = {"do": "option", "name": "four_colours", "on": True}
    Client(first).send(STOCK, {"do": "choose", "name": "canfield"}, STOCK, STOCK, four_colours)
    second = dw.Solitaire("forty_devils", autosave=path)
    assert everything(second.game) == everything(first.game) == everything(dw.Game.load(path))
    assert (second.four_colours, second.view["tally"]) == (True, {"played": 2, "won": 0})
    assert [words for _, words in second.view["aside"]] == [w for _, w in first.view["aside"]]


def test_asking_for_another_deal_puts_the_saved_game_aside(path):
    dw.Solitaire("forty_devils", 7, autosave=path).game.play("draw")
    widget = dw.Solitaire("forty_devils", 8, autosave=path)
    assert widget.position == dw.deal("forty_devils", 8)
    assert widget.view["aside"][0][1] == "Forty Devils, deal 7, move 1"


def test_a_game_that_is_handed_over_is_not_replaced_by_the_file_s(path):
    dw.Solitaire("forty_devils", 7, autosave=path)
    game = dw.Game(dw.deal("forty_devils", 7))
    game.play("draw")
    assert dw.Solitaire(game, autosave=path).game is game


@pytest.mark.slow
@pytest.mark.parametrize("then", [lambda widget: settle(), dw.Solitaire.close])
def test_a_long_game_is_saved_a_little_later_or_on_closing(path, then):
    widget = dw.Solitaire(shuttling_game(2100), autosave=path)
    widget.game.undo()
    then(widget)
    assert len(dw.Game.load(path).moves) == 2099


def test_a_quick_rerun_has_a_long_game_s_last_move_and_goes_on_saving(path):
    first = dw.Solitaire(shuttling_game(2100), autosave=path)
    first.game.play("draw")
    second = dw.Solitaire(shuttling_game(2100), autosave=path)
    second.game.play("draw")
    settle()
    assert (len(dw.Game.load(path).moves), second.view["trouble"]) == (2102, None)


def deal(number):
    return {"do": "deal", "number": str(number)}


def lines(widget):
    return sorted((each.number, each.open().moves) for each in widget.record)


def test_no_game_drops_out_however_many_come_after_it(path):
    widget = dw.Solitaire("forty_devils", 1, autosave=path)
    client = Client(widget)
    client.send(STOCK, *(action for number in range(2, 12) for action in (deal(number), STOCK)))
    client.send({"do": "resume", "game": 0}, STOCK, {"do": "new"})
    again = dw.Solitaire("forty_devils", 1, autosave=path)
    assert lines(again) == [(1, ["draw"] * 2), *((number, ["draw"]) for number in range(2, 12))]
    Client(again).send({"do": "resume", "game": again.view["previous"]})
    assert (again.game.start.number, again.game.moves) == (1, ["draw"] * 2)


@pytest.mark.parametrize("looks", [[], [{"do": "undo"}]])
def test_a_second_tab_that_makes_no_move_takes_nothing_from_the_first(path, looks):
    first = dw.Solitaire("forty_devils", 1, autosave=path)
    client = Client(first)
    client.send(STOCK)
    second = dw.Solitaire("forty_devils", 1, autosave=path)
    client.send(STOCK)
    Client(second).send({"do": "poll"}, *looks)
    assert dw.Game.load(path).moves == ["draw"] * 2
    client.send(STOCK)
    assert first.view["trouble"] is None
    assert lines(dw.Solitaire("forty_devils", 1, autosave=path)) == [(1, ["draw"] * 3)]


@pytest.mark.parametrize("before", [[], ["draw"]])
def test_two_tabs_that_both_play_keep_both_games(path, before):
    first = dw.Solitaire("forty_devils", 1, autosave=path)
    for each in before:
        first.game.play(each)
    second = dw.Solitaire("forty_devils", 1, autosave=path)
    for widget, played in [(first, "t8-t4"), (second, "draw"), (first, "draw"), (second, "draw")]:
        widget.game.play(played)
        assert widget.view["trouble"] is None
    both = [(1, [*before, "draw", "draw"]), (1, [*before, "t8-t4", "draw"])]
    assert lines(dw.Solitaire("forty_devils", 1, autosave=path)) == both
    assert len(first.record) == len(second.record) == 2


def option(name):
    return {"do": "option", "name": name, "on": True}


def test_a_tab_writes_only_the_options_that_were_changed_in_it(path):
    older = Client(dw.Solitaire("forty_devils", 1, autosave=path))
    older.send(STOCK)
    Client(dw.Solitaire("forty_devils", 1, autosave=path)).send(option("four_colours"))
    older.send({"do": "undo"})
    older.send(option("autoplay"))
    again = dw.Solitaire("forty_devils", 1, autosave=path)
    assert (again.four_colours, again.autoplay, again.light) == (True, True, False)


def test_two_tabs_that_part_both_say_so_once_and_count_as_their_records_do(path):
    first = Client(dw.Solitaire("forty_devils", 1, autosave=path))
    first.send(STOCK)
    second = Client(dw.Solitaire("forty_devils", 1, autosave=path))
    assert first.send(move("t8-t4", node=1)) is None
    for tab in (second, first):
        assert "it is now two games" in tab.send(STOCK)
        assert tab.widget.view["tally"]["played"] == len(tab.widget.record) == 2
    assert (second.send(STOCK), first.send(STOCK)) == (None, None)


def test_a_tab_s_record_gains_every_game_that_another_has_played(path):
    first = Client(dw.Solitaire("forty_devils", 1, autosave=path))
    Client(dw.Solitaire(autosave=path)).send(deal(2), STOCK, deal(3), STOCK, deal(4), STOCK)
    assert first.send(STOCK) is None
    assert first.widget.view["tally"]["played"] == len(first.widget.record) == 4


class Killed(BaseException):
    pass


@pytest.mark.parametrize("writer", [record_folder, autosave])
@pytest.mark.parametrize(
    "change",
    [
        lambda game: game.play("draw"),
        lambda game: game.delete(),
        lambda game: game.write_note(game.node, "Hm"),
        lambda game: game.name_line("Mine"),
    ],
)
def test_a_kill_between_the_folder_and_the_file_leaves_one_game(path, monkeypatch, writer, change):
    def die(*_):
        raise Killed

    game = dw.Solitaire("forty_devils", 1, autosave=path).game
    game.play_action([dw.Move("draw")] * 2)
    before = everything(game)
    with monkeypatch.context() as patch, pytest.raises(Killed):  # noqa: PT012
        patch.setattr(writer, "write_whole", die)
        change(game)
    for _ in range(2):
        again = dw.Solitaire("forty_devils", 1, autosave=path)
        assert len(again.record) == 1
        assert everything(again.game) in (before, everything(game))
    again.game.play("t8-t4")
    assert len(dw.Solitaire("forty_devils", 1, autosave=path).record) == 1


def test_an_old_copy_of_the_file_that_differs_from_the_folder_is_kept_beside_it(path):
    game = dw.Solitaire("forty_devils", 1, autosave=path).game
    game.play("draw")
    copy = path.read_bytes()
    game.delete()
    game.play("t8-t4")
    path.write_bytes(copy)
    assert lines(dw.Solitaire("forty_devils", 1, autosave=path)) == [(1, ["draw"]), (1, ["t8-t4"])]


def test_files_whose_names_start_alike_have_records_of_their_own(tmp_path):
    names = ["table.ada", "table.bo", "table", "table.json", "table.ada.json"]
    for number, name in enumerate(names, 1):
        dw.Solitaire("forty_devils", number, autosave=tmp_path / name).game.play("draw")
    for number, name in enumerate(names, 1):
        assert lines(dw.Solitaire(autosave=tmp_path / name)) == [(number, ["draw"])]


@pytest.mark.parametrize("name", ["table.json", "table.ada", "table"])
def test_a_released_table_with_its_record_folder_resumes_whole(tmp_path, name):
    shutil.copy(RELEASED / "table-2.json", tmp_path / name)
    shutil.copytree(RELEASED / "table-2.record", tmp_path / "table.record")
    for played in (0, 1):  # as it was found, and then as it is written today
        widget = dw.Solitaire("forty_devils", 2, autosave=tmp_path / name)
        assert (widget.game.moves, widget.game.root.child("t8-t4").depth) == (
            ["draw"] * (1 + played),
            1,
        )
        assert (widget.four_colours, widget.view["tally"]) == (True, {"played": 4, "won": 1})
        assert [(each.number, each.result) for each in widget.record] == [
            *((2, "won"), (7, "unfinished"), (None, "helped"), (1, "unfinished"))
        ]
        assert widget.record[0].open().position.is_won
        assert widget.record[1].open().comment == "Zoë\u2019s ♥"
        assert Client(widget).send(STOCK) is None


def test_a_game_with_one_of_microsoft_s_numbers_is_read_back(path):
    dw.Solitaire(dw.deal("freecell", "ms186216"), autosave=path).game.play("t1-c1")
    assert lines(dw.Solitaire(autosave=path)) == [("ms186216", ["t1-c1"])]


def test_a_game_saved_over_the_table_s_file_joins_the_record(path):
    widget = dw.Solitaire("forty_devils", 1, autosave=path)
    other = dw.Game(dw.deal("forty_devils", 2))
    other.play("draw")
    other.save(path)
    widget.game.play("t8-t4")
    assert lines(dw.Solitaire("forty_devils", 1, autosave=path)) == [(1, ["t8-t4"]), (2, ["draw"])]


def test_a_table_that_the_first_release_saved_resumes_whole(path):
    shutil.copy(RELEASED / "table-1.json", path)
    for played in (0, 1):  # as it was found, and then as it is written today
        widget = dw.Solitaire("forty_devils", autosave=path)
        assert (widget.game.start.number, len(widget.game.moves)) == (1, 2 + played)
        assert (widget.four_colours, widget.view["tally"]) == (True, {"played": 8, "won": 1})
        assert [(each.number, each.result == "won") for each in widget.record] == [
            (number, number == 2) for number in (13, 14, 15, 2, 7, 1)
        ]
        assert widget.record[3].open().position.is_won
        Client(widget).send(STOCK)


def test_a_new_rule_changes_a_fingerprint_only_where_it_is_used():
    @dataclasses.dataclass(frozen=True, kw_only=True)
    class Rules(dw.Rules):
        jokers: int = 0

    def of(rules):
        return fingerprint(dw.Game(dw.deal(rules, 1)), is_random=True)

    old = dw.GAMES["canfield"]
    fields = {each.name: getattr(old, each.name) for each in dataclasses.fields(old)}
    assert of(old) == of(Rules(**fields)) != of(Rules(**fields, jokers=2))


def test_a_copy_that_was_made_in_the_folder_is_a_game_that_can_be_played_on(path):
    dw.Solitaire("forty_devils", 1, autosave=path).game.play("draw")
    (stored,) = path.with_suffix(".record").iterdir()
    shutil.copy(stored, stored.with_name("mine (1).json"))
    widget = dw.Solitaire("forty_devils", 1, autosave=path)
    (widget.game,) = [each.open() for each in widget.record if each.key == "mine (1)"]
    widget.game.play("draw")
    again = dw.Solitaire("forty_devils", 1, autosave=path)
    assert (again.view["trouble"], lines(again)) == (None, [(1, ["draw"]), (1, ["draw"] * 2)])


def test_a_damaged_file_in_the_record_is_named_and_left_alone(path):
    dw.Solitaire("forty_devils", 1, autosave=path).game.play("draw")
    (damaged := path.with_suffix(".record") / "old.json").write_text("{")
    widget = dw.Solitaire("forty_devils", 1, autosave=path)
    widget.game.play("draw")
    assert "old.json" in widget.view["trouble"]
    assert (damaged.read_text(), dw.Game.load(path).moves) == ("{", ["draw"] * 2)


def test_a_file_that_cannot_be_read_is_never_overwritten(path):
    path.write_text("my thesis")
    widget = dw.Solitaire(autosave=path)
    Client(widget).send(STOCK)
    assert "To turn autosave on, rename or delete" in widget.view["trouble"]
    assert path.read_text() == "my thesis"
    path.unlink()
    widget.game.play("draw")
    assert (widget.view["trouble"], dw.Game.load(path).moves) == (None, ["draw"] * 2)


def test_a_file_that_something_else_changed_is_not_overwritten(path):
    widget = dw.Solitaire(autosave=path)
    path.write_text("another table")
    widget.game.play("draw")
    assert "something else" in widget.view["trouble"]
    assert path.read_text() == "another table"


def test_a_failed_autosave_shows_until_one_succeeds(tmp_path):
    widget = dw.Solitaire(autosave=tmp_path / "missing" / "game.json")
    assert "Not saved" in widget.view["trouble"]
    (tmp_path / "missing").mkdir()
    widget.game.play("draw")
    assert widget.view["trouble"] is None


def test_closing_makes_up_for_a_failed_write(path):
    widget = dw.Solitaire("forty_devils", 1, autosave=path)
    path.chmod(0o444)
    widget.game.play("draw")
    assert "read-only" in widget.view["trouble"]
    path.chmod(0o644)
    widget.close()
    assert dw.Game.load(path).moves == ["draw"]


@pytest.mark.slow
def test_python_s_exit_makes_up_for_a_failed_write_and_is_quiet_if_it_cannot(tmp_path):
    code = """if True:
        import os, devils_widget as dw
        tables = [dw.Solitaire(autosave=f"{folder}/t.json") for folder in ("late", "never")]
        tables[0].game.play("draw")
        os.mkdir("late")
    """
    ended = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True)
    assert (ended.stderr, dw.Game.load(tmp_path / "late" / "t.json").moves) == (b"", ["draw"])


def test_what_the_board_hands_out_reads_back():
    widget = dw.Solitaire("forty_devils", 1)
    client = Client(widget)
    client.send(move("t8-t4"), STOCK)

    def fetched(kind):
        client.send({"do": "fetch", "kind": kind})
        return widget.view["parcels"][0]["text"]

    assert dw.Position.parse("forty_devils", fetched("position")) == widget.position
    copy = dw.Game(widget.game.start)
    copy.add_line(fetched("moves"))
    copy.goto(2)
    assert copy.moves == widget.game.moves
    data = base64.b64encode(fetched("game").encode("utf-16")).decode()
    client.send({"do": "new"}, {"do": "open", "name": "a.json", "data": data})
    assert everything(widget.game) == everything(copy)
    assert "Cannot open 'a.json'" in client.send({"do": "open", "name": "a.json", "data": "e30="})
