import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import devils_widget as dw
from devils_widget.base.files import locked
from devils_widget.solver.solve import SOLVER_VERSION
from devils_widget.surveys.deal_result import Result
from devils_widget.surveys.store import SurveyFile

from .inline import DEALS, GAME, NODES, Inline, survey

RELEASED = Path(__file__).parents[1] / "released" / "survey-1.jsonl"


class Meanwhile(Inline):
    """Lets something happen just before a deal is solved."""

    def __init__(self, number, event):
        super().__init__()
        self.number, self.events = number, [event]

    def submit(self, function, rules, numbers, *rest):
        if self.number in numbers and self.events:
            self.events.pop()()
        return super().submit(function, rules, numbers, *rest)


def test_a_survey_of_the_first_release_opens_and_resumes(path):
    shutil.copy(RELEASED, path)
    stored = dw.Survey.load(path)
    assert stored.rules == dw.GAMES["canfield"]
    assert stored.counts == {"winnable": 4, "unwinnable": 2, "unknown": 6}
    assert stored.results[2] == (2, "winnable", 515, 2000, 168, None, None)
    resumed = survey(range(1, 15), path=path, executor=(again := Inline()))
    assert again.asked == [*stored.numbers("unknown"), 13, 14]
    assert resumed.results[2] == stored.results[2]
    assert path.read_text().startswith(RELEASED.read_text())
    assert dw.Survey.load(path).results[14].solver == SOLVER_VERSION


def test_more_memory_retries_the_unknown_deals_once(path):
    unknown = survey(path=path, memory=2**24).numbers("unknown")
    assert unknown
    for memory, nodes, asked in [(2**24, NODES, []), (2**25, 1000, unknown), (2**25, 1000, [])]:
        assert survey(
            path=path, memory=memory, nodes=nodes, executor=(again := Inline())
        ).is_complete
        assert again.asked == asked


@pytest.mark.parametrize(("age", "is_retried"), [(1, True), (0, False), (-1, False)])
def test_only_what_an_earlier_solver_left_unknown_is_retried_and_only_once(path, age, is_retried):
    unknown = survey(path=path, nodes=2 * NODES).numbers("unknown")
    stamp = '"solver": {}}}'.format
    path.write_text(path.read_text().replace(stamp(SOLVER_VERSION), stamp(SOLVER_VERSION - age)))
    for asked in unknown * is_retried, []:
        assert survey(path=path, executor=(again := Inline())).is_complete
        assert again.asked == asked


def test_a_file_for_a_folder_or_a_folder_for_a_file_is_refused_with_what_to_do(path):
    path.write_text("notes")
    for wrong in path, path / "inner":
        with pytest.raises(dw.InputError, match="Give the path of a folder"):
            survey(rules=[GAME], path=wrong)
    with pytest.raises(dw.InputError, match="Give a path in a folder"):
        survey(path=path / "inner.jsonl")
    for use in dw.Survey.load, dw.Arena.load, lambda folder: survey(path=folder):
        with pytest.raises(dw.InputError, match="Give the path of a file"):
            use(path.parent)
    assert path.read_text() == "notes"


def test_microsoft_s_numbers_mix_with_plain_ones(path):
    found = survey(["ms186216", 7, "MS 40,000"], "freecell", path=path)
    assert list(found.results) == [7, "ms40000", "ms186216"] == list(found.to_frame().number)
    assert dw.Survey.load(path).results == found.results
    assert found.open("MS186216").game.start == dw.deal("freecell", "ms186216")


def test_a_file_that_appears_while_earlier_rules_run_is_resumed(tmp_path):
    executor = Meanwhile(1, lambda: survey([2, 9], rules=["rainbow"], path=tmp_path))
    survey([1, 2], rules=[GAME, "rainbow"], path=tmp_path, executor=executor)
    assert list(dw.Survey.load(next(tmp_path.glob("rainbow*"))).results) == [1, 2, 9]
    assert executor.asked == [1, 2, 1]


@pytest.mark.parametrize(
    "change",
    [
        lambda path: path.write_text(path.read_text() + '{"number": "99", "verd'),
        lambda path: path.write_text(path.read_text(), encoding="utf-16"),
        lambda path: path.unlink(),
    ],
    ids=["another survey is killed", "an editor saves it", "it is deleted"],
)
def test_a_file_that_changes_during_a_survey_ends_up_whole(plain, path, change):
    survey(path=path, executor=Meanwhile(DEALS[-1], lambda: change(path)))
    assert dw.Survey.load(path).results == plain.results


def test_results_are_not_added_to_a_file_that_has_become_another_game_s(path):
    def replace():
        path.write_text(RELEASED.read_text().replace('"draw": 3', '"draw": 1'))

    with pytest.raises(dw.PositionError, match="rules differ"):
        survey(path=path, executor=Meanwhile(1, replace))
    assert len(path.read_text()) == len(RELEASED.read_text())


def test_surveys_that_append_to_and_rewrite_one_file_at_once_lose_nothing(path):
    def write(first):
        file = SurveyFile(path, dw.GAMES[GAME])
        for number in range(first, first + 25):
            file.append([Result(number, "unwinnable", 1, 1, None)])
            with locked(path), path.open("a") as cut:  # the next writer has to rewrite the file
                cut.write('{"number": "1')

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(write, range(1, 101, 25)))
    assert list(dw.Survey.load(path).results) == [*range(1, 101)]
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.slow
def test_a_larger_budget_retries_only_the_unknown_deals(plain, path):
    survey(path=path)
    again = Inline()
    larger = survey(path=path, nodes=20 * NODES, executor=again)
    assert again.asked == plain.numbers("unknown")
    assert larger.counts == survey(nodes=20 * NODES).counts == dw.Survey.load(path).counts


@pytest.mark.slow
def test_a_file_cut_at_any_byte_loses_only_the_unfinished_line(path):
    whole = survey(range(1, 3), path=path)
    data = path.read_bytes()
    for end in range(data.index(b"\n") + 1, len(data), 3):
        path.write_bytes(data[:end])
        again = Inline()
        survey(range(1, 3), path=path, executor=again)
        assert dw.Survey.load(path).results == whole.results
        assert len(again.asked) == 2 - data[:end].partition(b"\n")[2].count(b"}")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_again_resumes(plain, path, encoding):
    survey(DEALS[:5], path=path)
    path.write_bytes(f"My survey\n\n{path.read_text()}".replace("\n", "\r\n").encode(encoding))
    assert survey(path=path).results == dw.Survey.load(path).results == plain.results
    assert path.read_text().startswith("My survey")


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda text: text.replace('"draw": 3', '"draw": 1'), r"rules differ \(draw\)"),
        (lambda text: text.replace('"version": 1', '"version": 9'), "newer format"),
        (lambda text: text.replace('"2", ', '"2" '), "line 3"),
        (lambda text: "notes to self\n", "not a devils-widget survey"),
    ],
)
def test_another_or_a_damaged_file_is_refused_untouched(path, damage, words):
    survey(DEALS[:5], path=path)
    path.write_text(before := damage(path.read_text()))
    with pytest.raises(dw.PositionError, match=words):
        survey(path=path)
    assert path.read_text() == before


@pytest.mark.slow
def test_killing_a_worker_and_then_the_survey_loses_nothing(path):
    import psutil

    call = f"survey({GAME!r}, range(1, 10**6), nodes=500, path={str(path)!r})"
    code = f"import devils_widget as dw; dw.{call}"
    process = psutil.Popen([sys.executable, "-c", code], stderr=subprocess.DEVNULL)

    def wait_for_more():
        goal = (path.stat().st_size if path.exists() else 0) + 40_000
        while not path.exists() or path.stat().st_size < goal:
            assert process.poll() is None
            time.sleep(0.05)

    try:
        wait_for_more()
        next(c for c in process.children() if "LokyProcess" in " ".join(c.cmdline())).kill()
        wait_for_more()
    finally:
        for each in [process, *process.children(recursive=True)]:
            each.kill()
        process.wait()
    stored = dw.Survey.load(path)
    assert len(stored) == path.read_text().count("verdict")
    assert set(range(1, 500)) <= set(stored.results)
