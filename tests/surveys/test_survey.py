import csv
import io
from concurrent.futures import Future, ThreadPoolExecutor
from xml.etree import ElementTree

import pandas
import pytest

import devils_widget as dw
from devils_widget.solver.solve import SOLVER_VERSION
from devils_widget.surveys.deal_result import Result

from .inline import DEALS, GAME, NODES, Inline, survey


def test_a_survey_gives_the_solver_s_verdicts(plain):
    assert min(plain.counts.values()) > 0
    for number, result in plain.results.items():
        assert result.verdict == dw.solve(dw.deal(GAME, number), nodes=NODES).verdict


@pytest.mark.slow
def test_the_executor_and_the_order_make_no_difference(plain):
    with ThreadPoolExecutor(3) as threads:
        assert survey([*DEALS[::-1], 1], executor=threads).results == plain.results
    assert survey(executor=None).results == plain.results


def test_the_interval_counts_unknown_deals_against_each_end():
    def interval(*counts):
        verdicts = ["winnable"] * counts[0] + ["unwinnable"] * counts[1] + ["unknown"] * counts[2]
        results = [Result(n, verdict, 1, 1, None) for n, verdict in enumerate(verdicts, 1)]
        return dw.Survey(dw.GAMES[GAME], results).interval()

    assert interval(50, 50, 0) == pytest.approx((0.39832, 0.60168), abs=1e-5)
    assert interval(50, 0, 50) == pytest.approx((0.39832, 1), abs=1e-5)
    assert interval(0, 10, 0) == pytest.approx((0, 0.30850), abs=1e-5)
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


@pytest.mark.parametrize("cancel_futures", [False, True])
def test_an_executor_that_is_shut_down_gives_what_was_done_and_a_warning(path, cancel_futures):
    class Closing(ThreadPoolExecutor):
        def submit(self, function, rules, numbers, *rest):
            future = super().submit(function, rules, numbers, *rest)
            if 1 in numbers:
                future.result()
            if 7 in numbers:
                self.shutdown(cancel_futures=cancel_futures)
            return future

    with pytest.warns(UserWarning, match="shut down"):
        done = survey(range(1, 500), executor=Closing(1), path=path)
    assert 1 in done.results
    assert not done.is_complete
    assert dw.Survey.load(path).results == done.results


def test_the_frame_and_the_csv_hold_every_field(plain):
    frame = plain.to_frame()
    assert ["game", *Result._fields] == list(frame) == plain.to_csv().splitlines()[0].split(",")
    assert (set(frame.memory), set(frame.solver)) == ({10**9}, {SOLVER_VERSION})
    assert list(frame.number[frame.moves.notna()]) == plain.numbers("winnable")
    assert pandas.read_csv(io.StringIO(plain.to_csv())).astype(frame.dtypes).equals(frame)
    assert list(dw.Survey(plain.rules, []).to_frame()) == list(frame)


def test_deals_are_listed_by_the_words_that_the_table_uses_too(plain):
    assert plain.numbers("lost") == plain.numbers("Proved lost") == plain.numbers("unwinnable")
    assert plain.numbers("won") == plain.numbers("winnable") != plain.numbers("lost")
    with pytest.raises(dw.InputError, match="'unwinnable' or 'lost'"):
        plain.numbers("drawn")


def test_the_result_shows_converts_and_opens(plain, capsys):
    named = survey(rules=dw.GAMES[GAME].replace(name="=1+1 <script>"))
    assert "40 of 40: " in capsys.readouterr().err
    assert "<script" not in named._repr_html_()
    assert "&lt;script&gt;" in named._repr_html_()
    ElementTree.fromstring(named.plot().svg)
    rows = list(csv.DictReader(io.StringIO(named.to_csv())))
    assert (rows[0]["game"], len(rows)) == ("'=1+1 <script>", 40)
    assert plain.to_frame().verdict.value_counts().to_dict() == plain.counts
    game = plain.open(plain.numbers("winnable")[0]).game
    assert game.tip.position.is_won


@pytest.mark.slow
def test_several_rule_sets_share_their_deals_and_a_folder(tmp_path):
    both = [GAME, dw.GAMES[GAME].replace(draw=1)]
    pair = survey(rules=both, path=tmp_path / "pair", nodes=20_000)
    assert set(pair.differing(proved=True).values()) == {("unwinnable", "winnable")}
    assert "Canfield (draw=1)" in pair.plot().svg
    assert pair.to_frame().groupby("game").size().tolist() == [len(DEALS)] * 2
    shown = pair.open(min(pair.differing(proved=True)))
    assert [board.game.tip.position.is_won for board in shown.boards] == [False, True]
    assert "Canfield (draw=1)" in shown._repr_mimebundle_()["text/html"]
    again = Inline()
    swapped = survey(rules=both[::-1], path=tmp_path / "pair", nodes=20_000, executor=again)
    assert (again.asked, swapped[1].results) == ([], pair[0].results)


@pytest.mark.parametrize(
    "bad", [{"numbers": 5}, {"numbers": range(3)}, {"nodes": 0}, {"rules": []}]
)
def test_a_senseless_survey_is_refused(bad):
    with pytest.raises(dw.InputError):
        survey(**bad)
