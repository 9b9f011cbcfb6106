"""The signatures in the reference tables are the code's."""

import inspect
import re
from pathlib import Path

import pytest

import devils_widget as dw

DOCS = Path(__file__).parents[1] / "docs"
# Whose members the tables under each heading list.
OWNERS = {
    "Positions": dw.Position,
    "Games": dw.Game,
    "What a player knows": dw.Seen,
    "Traces": dw.Trace,
    "Solvitaire": dw.solvitaire,
}
PREFIXES = {"Game": dw.Game, "solution": dw.Solution}


def documented():
    """Each function in the first column of a table, with its parameters as they are written."""
    for page in "api.md", "formats.md":
        text = re.sub(r"\[`([\w.]+)`\]\([^)]*\)`", r"`\1", (DOCS / page).read_text("utf-8"))
        for heading, section in re.findall(r"(?ms)^#+ ([^\n]*)(.*?)(?=^#+ |\Z)", text):
            cells = " ".join(re.findall(r"(?m)^\| (.*?) \|", section))
            for prefix, name, parameters in re.findall(r"`(?:(\w+)\.)?(\w+)\(([^`]*)\)`", cells):
                if name not in ("str", "len"):
                    owner = PREFIXES[prefix] if prefix else OWNERS.get(heading, dw)
                    yield pytest.param(getattr(owner, name), parameters, id=f"{heading}: {name}")


def parameters_of(function):
    found = inspect.signature(function).parameters.values()
    return [(each.name, each.kind, each.default) for each in found if each.name != "self"]


@pytest.mark.parametrize(("function", "written"), [*documented()])
def test_names_defaults_and_keyword_only_marks_agree(function, written):
    """A closing "…" stands for further keyword-only parameters."""
    shown = parameters_of(eval(f"lambda {written.removesuffix(', …')}: None"))
    actual = parameters_of(function)
    if written.endswith("…"):
        assert {kind for _, kind, _ in actual[len(shown) :]} == {inspect.Parameter.KEYWORD_ONLY}
        actual = actual[: len(shown)]
    assert shown == actual


def test_the_tables_are_found():
    functions = [each.values[0] for each in documented()]
    assert {dw.solve, dw.Game.add_line, dw.Solution.shortened, dw.solvitaire.read_deal} <= {
        *functions
    }
