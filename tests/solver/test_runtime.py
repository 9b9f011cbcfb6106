"""The core as a WebAssembly instance: its faults, its memory and its start."""

import gc
import re
import subprocess
import sys
from pathlib import Path

import pytest
import wasmtime

import devils_widget as dw
from devils_widget.solver.player import Player
from devils_widget.solver.runtime import Core
from devils_widget.solver.weights import WEIGHTS

ROOT = Path(__file__).parents[2]


def under_a_limit(gigabytes, code):
    limit = (
        f"import resource; resource.setrlimit(resource.RLIMIT_AS, ({int(gigabytes * 2**30)},) * 2)"
    )
    command = [sys.executable, "-c", f"{limit}\nimport devils_widget as dw\n{code}"]
    return subprocess.check_output(command, text=True).split()


def test_it_imports_nothing():
    binary = ROOT / "devils_widget" / "static" / "core.wasm"
    assert wasmtime.Module.from_file(wasmtime.Engine(), binary).imports == []


def test_a_trap_is_a_python_error_that_says_where_and_the_next_search_works():
    with pytest.raises(RuntimeError, match=r"(?s)wire\.rs.*the message is too short"):
        Core().call("set_problem", [3])
    assert dw.solve(dw.deal("freecell", 1)).verdict == "winnable"


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces this limit")
def test_it_runs_in_4_gb_of_addresses_as_it_does_without_a_limit():
    code = """if True:
        print(dw.solve(dw.deal("forty_devils", 5), nodes=10**5).nodes)
        print(dw.solve(dw.deal("freecell", 11982), workers=4).verdict)
        print(dw.hint(dw.deal("forty_devils", 1)).move)
    """
    nodes = dw.solve(dw.deal("forty_devils", 5), nodes=10**5).nodes
    move = dw.hint(dw.deal("forty_devils", 1)).move
    assert under_a_limit(4, code) == [str(nodes), "unwinnable", move]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces this limit")
def test_a_machine_that_runs_out_of_memory_gives_an_unknown_and_the_next_search_works():
    code = """if True:
        from devils_widget.solver.packing import Problem
        from devils_widget.solver.search import Search, Settings
        greedy = Settings(3 * 10**9, first_width=0, proves_depth_first=False)
        search = Search(Problem(dw.deal("streets", 1)), greedy)
        search.advance(10**9)
        print(search.outcome.name, search.findings()[0])
        print(dw.solve(dw.deal("freecell", 1)).verdict)
    """
    assert under_a_limit(0.45, code) == ["OUT_OF_MEMORY", "None", "winnable"]


def test_the_core_reads_the_weights_in_the_order_that_python_writes_them():
    source = (ROOT / "core" / "src" / "score" / "mod.rs").read_text()
    assert re.findall(r"pub (\w+): i32", source) == [*WEIGHTS]


def test_a_core_that_was_collected_in_a_cycle_can_be_used_again():
    seen = dw.deal("forty_devils", 1).seen()
    cycle = [player := Player()]
    cycle.append(cycle)
    moves = player.moves_in_mind(seen)
    del cycle, player
    gc.collect()
    assert Player().moves_in_mind(seen) == moves
