"""Real worker processes: Dask's, and our own as they start."""

import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import Executor, Future

import pytest
from distributed import Client, LocalCluster

import devils_widget as dw
from devils_widget.surveys import dispatch

from .inline import as_in_a_notebook, survey

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def cluster():
    with LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None) as cluster:
        yield cluster


def test_a_survey_runs_on_dask_s_processes(cluster, plain):
    with Client(cluster) as client:
        assert os.getpid() not in client.run(os.getpid).values()
        assert survey(executor=client.get_executor()).results == plain.results
        with pytest.raises(dw.InputError, match="get_executor"):
            survey(executor=client)


def test_dask_s_workers_play_the_same_games_and_survive_a_stall(cluster):
    players = {"random": dw.players.random, "mine": as_in_a_notebook("f = lambda seen: 'draw'")}
    stalls = {"stalls": as_in_a_notebook("def f(seen): time.sleep(1000)")}
    with Client(cluster) as client:
        stalled = dw.arena(stalls, "canfield", [1], seconds=0.1, executor=client.get_executor())
        run = dw.arena(players, "canfield", [1, 2, 3], executor=client.get_executor())
    assert stalled.games["stalls"][1].ending == "stall"
    assert run.games == dw.arena(players, "canfield", [1, 2, 3]).games


@pytest.mark.parametrize("tasks_before", [30, 1100])
def test_closing_a_dask_client_ends_a_survey_with_one_warning(cluster, path, caplog, tasks_before):
    client = Client(cluster.scheduler_address)  # with a loop of its own, which stops as it closes
    inner, closer, submitted = client.get_executor(), threading.Thread(target=client.close), []

    class ClosedMeanwhile(Executor):
        def submit(self, *task):
            submitted.append(future := inner.submit(*task))
            if len(submitted) == tasks_before:
                submitted[0].result()
                closer.start()
            return future

    with pytest.warns(UserWarning, match="stopped early") as warned:
        done = survey(range(1, 10**6), executor=ClosedMeanwhile(), path=path)
    closer.join()
    assert len([each for each in warned if each.category is UserWarning]) == 1
    assert 1 in done.results
    assert dw.Survey.load(path).results == done.results
    # Dask itself may log a result that was on its way, but nothing is logged for each task.
    assert not [each for each in caplog.records if each.name == "concurrent.futures"]


def test_an_executor_that_closes_without_a_word_is_not_waited_for(monkeypatch):
    class Silent(Executor):
        def __init__(self):
            self.futures = [Future(), Future()]

        def submit(self, *task):
            return self.futures.pop()

    monkeypatch.setattr(dispatch, "_SILENT_SECONDS", 0.01)
    with pytest.warns(UserWarning, match="stopped early"):
        assert not survey([1], executor=Silent()).is_complete


@pytest.mark.skipif(sys.platform == "win32", reason="it signals a group of processes")
def test_an_interrupt_while_the_workers_start_ends_the_program_quietly():
    code = f"""
import os, time, devils_widget as dw
from loky.backend.process import LokyProcess
start = LokyProcess.start
def start_and_interrupt(process):
    LokyProcess.start = start
    start(process)
    time.sleep(0.1)
    os.killpg(0, {signal.SIGINT:d})
    time.sleep(0.1)
LokyProcess.start = start_and_interrupt
print(dw.survey("canfield", range(1, 10**6), progress=False).is_complete)
"""
    command = [sys.executable, "-c", code]
    ended = subprocess.run(
        command, capture_output=True, text=True, start_new_session=True, timeout=50
    )
    assert (ended.stdout, ended.stderr) == ("False\n", "")
