"""An IPython extension for a site: a cell that cannot run there shows its stored result."""

import ast
import json
from collections.abc import Sequence
from importlib.resources import files
from types import TracebackType
from typing import Any

from IPython.display import clear_output, display

FILE_NAME = "stored_results.json"
"""Beside this module, in a site's copy of the package."""

Stored = dict[str, list[dict[str, Any]]]
"""For one notebook: the source of each cell, and the data of each of its outputs."""

# What a browser lacks: the solver's packages, those that start processes, and pandas.
_ABSENT = {"numba", "numpy", "loky", "subprocess", "pandas"}
_NEEDS = "This cell needs the full install of devils-widget, and cannot run in a browser."
_SHOWN = " Here is the result that was stored with the notebook."


def stored_in(notebook: Any) -> Stored:
    return {
        cell.source.strip(): [
            {"text/plain": output.text} if output.output_type == "stream" else output.data
            for output in cell.outputs
            if output.output_type != "error"
        ]
        for cell in notebook.cells
        if cell.cell_type == "code"
    }


def load_ipython_extension(shell: Any) -> None:
    StandIn(shell, json.loads(files(__package__).joinpath(FILE_NAME).read_bytes()))


class StandIn:
    def __init__(self, shell: Any, notebooks: Sequence[Stored]) -> None:
        self._notebooks = notebooks
        self._sources: list[str] = []
        # What the cells that could not run would have defined. Cells that use it cannot run either.
        self._undefined: set[str] = set()
        shell.events.register("pre_run_cell", self._note_source)
        shell.set_custom_exc((ImportError, NameError), self._on_error)

    def _note_source(self, cell: Any) -> None:
        self._sources.append(cell.raw_cell.strip())

    def _on_error(
        self,
        shell: Any,
        kind: type[Exception],
        error: ImportError | NameError,
        traceback: TracebackType,
        tb_offset: int | None = None,
    ) -> None:
        if error.name not in (self._undefined if isinstance(error, NameError) else _ABSENT):
            shell.showtraceback((kind, error, traceback), tb_offset=tb_offset)
            return
        source = self._sources[-1]
        self._undefined |= _names_defined(shell.transform_cell(source))
        if outputs := self._outputs_of(source):
            clear_output()  # type: ignore[no-untyped-call]
        for data in [_notice(_NEEDS + _SHOWN * bool(outputs)), *outputs]:
            display(data, raw=True)  # type: ignore[no-untyped-call]

    def _outputs_of(self, source: str) -> list[dict[str, Any]]:
        """A kernel is not told which notebook it serves. It is the one most like what has run."""
        holders = [each for each in self._notebooks if source in each]
        ours = max(holders, key=lambda each: len(each.keys() & self._sources), default={})
        return ours.get(source, [])


def _names_defined(code: str) -> set[str]:
    names = set()
    for node in ast.walk(ast.parse(code)):
        match node:
            case (
                ast.Name(id=name, ctx=ast.Store())
                | ast.FunctionDef(name=name)
                | ast.ClassDef(name=name)
            ):
                names.add(name)
            case ast.alias():
                names.add(node.asname or node.name)
    return names


def _notice(words: str) -> dict[str, str]:
    style = "border-left:4px solid #f0a500;padding:8px 12px;background:#f0a50022"
    markup = f'<div class="dw-stored" style="{style}">{words}</div>'
    return {"text/plain": words, "text/html": markup}
