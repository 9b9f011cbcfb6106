"""A notebook as one HTML file that needs no network, with each board as a picture."""

import re
from pathlib import Path
from typing import Any

from ..base.errors import InputError
from ..base.files import write_whole

_WIDGET = "application/vnd.jupyter.widget-view+json"
# The stock template, less the scripts that it would fetch.
_TEMPLATE = """{% extends 'lab/index.html.j2' %}
{% block html_head_js %}{% endblock %}
{% block html_head_js_mathjax %}{% endblock %}
{% block html_head_js_mermaidjs %}{% endblock %}
"""
_FIRST_CELL = f"import {__name__}; {__name__}.show_boxes_as_pictures()"


def run_to_stills(path: Path) -> Any:
    """Run a notebook, and return it with a picture in the place of each widget."""
    try:
        import nbclient
        import nbformat
    except ImportError as error:
        raise InputError(f"Exporting needs nbconvert: pip install nbconvert ({error}).") from None
    try:
        notebook = nbformat.read(path, as_version=4)  # type: ignore[no-untyped-call]
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise InputError(f"{path} is not a notebook: {str(error)[:200]}") from None
    notebook.cells.insert(0, nbformat.v4.new_code_cell(_FIRST_CELL))  # type: ignore[no-untyped-call]
    client = nbclient.NotebookClient(
        notebook,
        resources={"metadata": {"path": str(path.parent)}},
        record_timing=False,
        store_widget_state=False,
    )
    try:
        client.execute()
    except nbclient.exceptions.CellExecutionError as error:
        report = re.sub(r"\x1b\[[0-9;]*m", "", str(error))
        raise InputError(f"A cell of {path} failed.\n{report}") from None

    del notebook.cells[0]
    notebook.metadata.pop("widgets", None)
    code_cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for number, cell in enumerate(code_cells, 1):
        cell.execution_count = number
        cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]
        for output in cell.outputs:
            if "execution_count" in output:
                output.execution_count = number
            data = output.get("data", {})
            data.pop(_WIDGET, None)
            if "text/html" in data:
                data.pop("image/svg+xml", None)
    return notebook


def export_html(path: Path, target: Path) -> None:
    notebook = run_to_stills(path)
    from nbconvert import HTMLExporter

    exporter = HTMLExporter(raw_template=_TEMPLATE, embed_images=True)  # type: ignore[no-untyped-call]
    about = {"metadata": {"name": path.stem, "path": str(path.parent)}}
    write_whole(target, exporter.from_notebook_node(notebook, about)[0])


def show_boxes_as_pictures() -> None:
    """In the exporting kernel: give boards inside an HBox or VBox a picture too."""
    import ipywidgets

    def bundle(box: Any, **_: Any) -> dict[str, str]:
        parts = (child._repr_mimebundle_() for child in box.children)
        stills = (part[0] if isinstance(part, tuple) else part for part in parts)
        return {"text/html": "".join(still.get("text/html", "") for still in stills)}

    ipywidgets.Box._repr_mimebundle_ = bundle
