import csv
import io
import os
import subprocess
import sys
import time
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from xml.etree import ElementTree

import pytest

import devils_widget as dw
from devils_widget.surveys.store import Result

GAME, DEALS, NODES = "canfield", range(1, 41), 2_000


class Inline(Executor):
    """Solves on the spot, and notes what it was asked. It can be interrupted."""

    def __init__(self, interrupt_after=None):
        self.asked, self.limit = [], interrupt_after

    def submit(self, function, rules, numbers, *rest):
        if self.limit is not None and len(self.asked) >= self.limit:
            raise KeyboardInterrupt
        self.asked += numbers
        future = Future()
        future.set_result(function(rules, numbers, *rest))
        return future


def survey(numbers=DEALS, rules=GAME, **options):
    return dw.survey(rules, numbers, **{"nodes": NODES, "executor": Inline()} | options)


@pytest.fixture(scope="module")
def plain():
    return survey()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "survey.jsonl"


def test_a_survey_gives_the_solver_s_verdicts(plain):
    assert min(plain.counts.values()) > 0
    for number, result in plain.results.items():
        assert result.verdict == dw.solve(dw.deal(GAME, number), nodes=NODES).verdict


def test_the_executor_and_the_order_make_no_difference(plain):
    with ThreadPoolExecutor(3) as threads:
        assert survey([*DEALS[::-1], 1], executor=threads).results == plain.results
    assert survey(executor=None).results == plain.results


def test_a_survey_runs_on_dask_worker_processes(plain):
    from distributed import Client, LocalCluster

    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with LocalCluster(processes=True, **options) as cluster, Client(cluster) as client:
        assert os.getpid() not in client.run(os.getpid).values()
        assert survey(executor=client.get_executor()).results == plain.results
        with pytest.raises(dw.InputError, match="get_executor"):
            survey(executor=client)


def test_the_interval_is_wilson_s_with_unknown_deals_against_each_end():
    def interval(*counts):
        verdicts = ["winnable"] * counts[0] + ["unwinnable"] * counts[1] + ["unknown"] * counts[2]
        results = [Result(n, verdict, 1, 1, None) for n, verdict in enumerate(verdicts, 1)]
        return dw.Survey(dw.GAMES[GAME], results).interval()

    assert interval(50, 50, 0) == pytest.approx((0.40383, 0.59617), abs=1e-5)
    assert interval(50, 0, 50) == pytest.approx((0.40383, 1), abs=1e-5)
    assert interval(0, 10, 0) == pytest.approx((0, 0.27753), abs=1e-5)
    assert interval(0, 0, 0) == (0, 1)


def test_an_interrupt_returns_what_is_done_and_a_second_run_does_the_rest(plain, path):
    first = Inline(interrupt_after=1)
    partial = survey(path=path, executor=first)
    assert (list(partial.results), partial.is_complete) == (first.asked, False)
    rest = Inline()
    assert survey(path=path, executor=rest).results == plain.results
    assert rest.asked == [*DEALS[len(partial) :]]


def test_an_endless_range_is_not_laid_out_in_memory():
    assert 5 <= len(survey(range(1, 10**20), nodes=1, executor=Inline(interrupt_after=5))) < 100


def test_a_larger_budget_retries_only_the_unknown_deals(plain, path):
    survey(path=path)
    again = Inline()
    larger = survey(path=path, nodes=20 * NODES, executor=again)
    assert again.asked == plain.numbers("unknown")
    assert larger.counts == survey(nodes=20 * NODES).counts == dw.Survey.load(path).counts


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


def test_a_failing_executor_gives_what_was_done_and_a_warning():
    class Failing(Inline):
        def submit(self, function, rules, numbers, *rest):
            future = super().submit(function, rules, numbers, *rest)
            if 7 in numbers:
                (future := Future()).set_exception(MemoryError("gone"))
            return future

    with pytest.warns(UserWarning, match="MemoryError: gone"):
        done = survey(executor=Failing()).results
    assert 1 in done
    assert 7 not in done


def test_the_result_shows_converts_and_opens(plain, capsys):
    named = survey(rules=dw.GAMES[GAME].replace(name="=1+1 <script>"))
    assert "40 of 40: " in capsys.readouterr().err
    assert "<script" not in named._repr_html_()
    ElementTree.fromstring(named.plot().svg)
    rows = list(csv.DictReader(io.StringIO(named.to_csv())))
    assert (rows[0]["game"], len(rows)) == ("'=1+1 <script>", 40)
    assert plain.to_frame().verdict.value_counts().to_dict() == plain.counts
    game = plain.open(plain.numbers("winnable")[0]).game
    assert game._line[-1].position.is_won


def test_several_rule_sets_share_their_deals_and_a_folder(tmp_path):
    both = [GAME, dw.GAMES[GAME].replace(draw=1)]
    pair = survey(rules=both, path=tmp_path / "pair", nodes=20_000)
    assert set(pair.differing(proved=True).values()) == {("unwinnable", "winnable")}
    assert "Canfield (draw=1)" in pair.plot().svg
    again = Inline()
    swapped = survey(rules=both[::-1], path=tmp_path / "pair", nodes=20_000, executor=again)
    assert (again.asked, swapped[1].results) == ([], pair[0].results)


@pytest.mark.parametrize(
    "bad", [{"numbers": 5}, {"numbers": range(3)}, {"nodes": 0}, {"rules": []}]
)
def test_a_senseless_survey_is_refused(bad):
    with pytest.raises(dw.InputError):
        survey(**bad)
