import base64
import re
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

import devils_widget as dw
from devils_widget.lessons.export import export_html


def export(*arguments):
    command = [sys.executable, "-m", "devils_widget", "export", *arguments]
    return subprocess.run(command, capture_output=True, text=True)


def exported(folder, cells, *options, **metadata):
    nbformat.write(new_notebook(cells=cells, metadata=metadata), folder / "own.ipynb")
    result = export(folder / "own.ipynb", *options)
    assert result.returncode == 0, result.stderr
    return (folder / "own.html").read_text(encoding="utf-8"), result.stdout


@pytest.mark.slow
def test_an_exported_notebook_has_its_boards_as_pictures_and_fetches_nothing(tmp_path):
    cells = [
        "import ipywidgets, devils_widget as dw",
        "dw.Compare('forty_devils', 'streets', 1)",
        "dw.Exercise(dw.deal('forty_devils', 10), 'empty any', prompt='<script>a & b</script>')",
        "ipywidgets.HBox([dw.Solitaire(), ipywidgets.Label('x')])",
        "out = ipywidgets.Output()\nwith out: display(dw.Solitaire('canfield')); print(6 * 7)\nout",
        "ipywidgets.VBox([ipywidgets.HBox([out]), dw.Solitaire('josephine')])",
    ]
    page, _ = exported(tmp_path, [*map(new_code_cell, cells)])
    assert re.findall(r'<img alt="(Forty Devils|Streets|Canfield|Josephine)"', page) == [
        *("Forty Devils", "Streets", "Forty Devils", "Forty Devils"),
        *("Canfield", "Josephine", "Canfield"),
    ]
    assert page.count("<pre>42") == 2
    assert "<p>&lt;script&gt;a &amp; b&lt;/script&gt;</p>" in page
    assert ">ipywidgets<" in page
    assert not re.search(r"<script|(src|href)=.http|Run the cell|Output\(\)|&lt;Solitaire", page)


@pytest.mark.slow
def test_code_and_live_cells_are_left_out_and_a_missing_kernel_is_replaced(tmp_path):
    live = {"metadata": {"tags": ["live"]}}
    cells = [
        new_markdown_cell("Read me"),
        new_markdown_cell("Click the stock", **live),
        new_code_cell("secret = 'shown'; print('hush')", **live),
        new_code_cell("print(secret * 2)"),
    ]
    kernel = {"name": "conda-env-maths", "display_name": "Maths"}
    page, said = exported(tmp_path, cells, "--hide-code", kernelspec=kernel)
    found = re.findall("Read me|Click the stock|secret|hush|shownshown", page)
    assert found == ["Read me", "shownshown"]
    assert "'conda-env-maths' is not installed" in said


@pytest.mark.slow
def test_what_is_folded_stays_folded_and_the_author_s_own_work_is_not_shown(tmp_path):
    def folded(part):
        return {"metadata": {"jupyter": {part: True}}}

    make = "dw.Exercise(dw.deal('forty_devils', 10), 'empty any', autosave='work.json')"
    dw.Exercise(
        dw.deal("forty_devils", 10), "empty any", autosave=tmp_path / "work.json"
    ).game.play("t10-t6")
    cells = [
        new_code_cell("# <A> puzzle\nimport devils_widget as dw", **folded("source_hidden")),
        new_markdown_cell("Answer\n\nForty-two", **folded("source_hidden")),
        new_code_cell("print('Spoil' + 'er')", **folded("outputs_hidden")),
        new_code_cell(f"print('Moves:', len({make}.game.moves))"),
    ]
    page, _ = exported(tmp_path, cells)
    folds = re.findall(r"(?s)<summary[^>]*>(.*?)</summary>(.*?)</details>", page)
    assert [label for label, _ in folds] == ["# &lt;A&gt; puzzle", "Answer", "Result"]
    for (_, inside), words in zip(folds, [">devils_widget<", "Forty-two", "Spoiler"], strict=True):
        assert (inside.count(words), page.count(words)) == (1, 1)
    assert "Moves: 0" in page


@pytest.mark.parametrize(
    ("target", "words"),
    [
        ("missing/a.html", "no folder .*missing to write a.html"),
        (".", "is a folder"),
        ("own.ipynb", "would overwrite"),
    ],
)
def test_a_page_that_has_no_place_is_refused_before_the_notebook_is_read(tmp_path, target, words):
    with pytest.raises(dw.InputError, match=words):
        export_html(tmp_path / "own.ipynb", tmp_path / target)


@pytest.mark.slow
def test_a_file_that_is_no_notebook_is_refused(tmp_path):
    refused = export(__file__, "-o", tmp_path / "x")
    assert "is not a notebook" in refused.stderr
    assert "Traceback" not in refused.stderr


@pytest.mark.parametrize(
    ("other", "number", "arrows"),
    [("forty_devils_strict", 1, [["draw"], []]), ("forty_devils", 1, [[], []])],
)
def test_the_pictures_of_two_boards_have_their_arrows(other, number, arrows):
    pair = dw.Compare("forty_devils", other, number)
    found = re.findall(r'base64,([^"]+)', pair._repr_mimebundle_()["text/html"])
    assert [base64.b64decode(each).decode() for each in found[:2]] == [
        dw.Diagram(side.position, arrows=moves).svg
        for side, moves in zip((pair.left, pair.right), arrows, strict=True)
    ]
