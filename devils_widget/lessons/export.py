"""A notebook as one HTML file that needs no network, with each board as a picture."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from ..base.errors import InputError
from ..base.files import FilePath, as_path, write_whole
from ..table.stills import IS_PICTURED, UNTIL_LIVE

LIVE_TAG = "live"
"""Marks a cell that makes sense only beside live boards, such as one that says where to click."""

_EXPORTING = "DEVILS_WIDGET_EXPORTING"
_WIDGET = "application/vnd.jupyter.widget-view+json"
_STATE = "application/vnd.jupyter.widget-state+json"
# The stock template, less the scripts that it would fetch. What is folded stays so.
_TEMPLATE = """{% extends 'lab/index.html.j2' %}
{% block html_head_js %}{% endblock %}
{% block html_head_js_mathjax %}{% endblock %}
{% block html_head_js_mermaidjs %}{% endblock %}
{% macro folded(cell, part, label, whole) -%}
{% if cell.metadata.get('jupyter', {}).get(part) -%}
<details style="flex:1;min-width:0;padding:4px 8px"><summary style="opacity:.6;cursor:pointer">
{{- label | e }}</summary>{{ whole }}</details>
{%- else %}{{ whole }}{% endif %}
{%- endmacro %}
{% block input %}{{ folded(cell, 'source_hidden', cell.source.partition('\\n')[0], super()) }}
{%- endblock %}
{% block markdowncell %}
{{- folded(cell, 'source_hidden', cell.source.partition('\\n')[0], super()) }}{% endblock %}
{% block output_group %}{{ folded(cell, 'outputs_hidden', 'Result', super()) }}{% endblock %}
"""


def unless_exporting(autosave: FilePath | None) -> FilePath | None:
    """A page that is handed out must not show what its author did on a lesson's boards."""
    return None if os.environ.get(_EXPORTING) else autosave


def export_html(path: Path, target: Path, *, hide_code: bool = False) -> None:
    _require_place_for(target, path)
    notebook = run_to_stills(path)
    from nbconvert import HTMLExporter

    notebook.cells = [c for c in notebook.cells if LIVE_TAG not in c.metadata.get("tags", ())]
    exporter = HTMLExporter(  # type: ignore[no-untyped-call]
        raw_template=_TEMPLATE,
        embed_images=True,
        exclude_input=hide_code,
        exclude_input_prompt=hide_code,
        exclude_output_prompt=hide_code,
    )
    about = {"metadata": {"name": path.stem, "path": str(path.parent)}}
    write_whole(target, exporter.from_notebook_node(notebook, about)[0])


def _require_place_for(target: Path, notebook: Path) -> None:
    """A notebook may run for minutes, so this is asked first."""
    place = as_path(target).resolve()
    if place == notebook.resolve():
        raise InputError(f"The output would overwrite {notebook}.")
    if place.is_dir():
        raise InputError(
            f"{target} is a folder. Name a file, such as {target / notebook.stem}.html."
        )
    if not place.parent.is_dir():
        raise InputError(
            f"There is no folder {target.parent} to write {target.name} in. Make it first."
        )


def read_notebook(path: Path) -> Any:
    import nbformat

    try:
        return nbformat.read(path, as_version=4)  # type: ignore[no-untyped-call]
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise InputError(f"{path} is not a notebook: {str(error)[:200]}") from None


def run_to_stills(path: Path, folder: Path | None = None) -> Any:
    """Run a notebook, beside its file or in a folder, and return it with pictures for widgets."""
    try:
        import nbclient
        from jupyter_client.kernelspec import KernelSpecManager
    except ImportError as error:
        raise InputError(f"Exporting needs nbconvert: pip install nbconvert ({error}).") from None
    notebook = read_notebook(path)
    kernel = notebook.metadata.get("kernelspec", {}).get("name", "python3")
    if kernel not in (installed := KernelSpecManager().find_kernel_specs()):
        if "python3" not in installed:
            raise InputError(f"{path} needs a kernel to run in: pip install ipykernel")
        print(f"The kernel {kernel!r} is not installed, so {path} is run in python3.")
        kernel = "python3"
    client = nbclient.NotebookClient(
        notebook,
        kernel_name=kernel,
        resources={"metadata": {"path": str(folder or path.parent)}},
        record_timing=False,
    )
    try:
        client.execute(env=os.environ | {_EXPORTING: "1"})
    except nbclient.exceptions.CellExecutionError as error:
        report = re.sub(r"\x1b\[[0-9;]*m", "", str(error))
        raise InputError(f"A cell of {path} failed.\n{report}") from None
    except RuntimeError as error:
        raise InputError(f"The kernel stopped while running {path}: {error}") from None
    replace_widgets(notebook)
    return notebook


def replace_widgets(notebook: Any) -> None:
    """Leave only outputs that show with no kernel and no script."""
    models = notebook.metadata.pop("widgets", {}).get(_STATE, {}).get("state", {})
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = list(_stills(cell.outputs, models))


def _stills(outputs: Iterable[Any], models: dict[str, Any]) -> Iterator[Any]:
    from nbformat import from_dict

    for output in map(from_dict, outputs):
        data = output.get("data", {})
        if "text/html" in data:
            data["text/html"] = "".join(data["text/html"]).replace(UNTIL_LIVE, "")
            data.pop("image/svg+xml", None)
        view = data.pop(_WIDGET, None)
        captured = list(_captured(view["model_id"], models)) if view else []
        is_shown_otherwise = captured or IS_PICTURED in output.get("metadata", {})
        if output.get("name") != "stderr" and not is_shown_otherwise:
            yield output
        for each in captured:
            yield from _stills(each, models)


def _captured(model_id: str, models: dict[str, Any]) -> Iterator[list[Any]]:
    """The contents of each Output widget in a widget."""
    state = models.get(model_id.removeprefix("IPY_MODEL_"), {}).get("state", {})
    if state.get("_model_name") == "OutputModel":
        yield state["outputs"]
    for child in state.get("children", ()):
        yield from _captured(child, models)
