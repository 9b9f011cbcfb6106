"""The site, built by an installed wheel, in browsers that can reach nothing else."""

import ast
import os
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect
from selenium.webdriver.support.wait import WebDriverWait

import devils_widget as dw

from . import other_browsers
from .lab import IS_READY, KERNEL, PANEL, Lab
from .static_host import hosting

ROOT = Path(__file__).parents[2]
LESSON_0, LESSON_4 = "lesson-0-from-klondike.ipynb", "lesson-4-write-a-solver.ipynb"
SIZE = {"viewport": {"width": 1400, "height": 1600}, "reduced_motion": "reduce"}
RUN = f"""async code => {{
    const future = {KERNEL}.requestExecute({{code}});
    const shown = [];
    future.onIOPub = ({{content}}) => shown.push(content.evalue ?? content.data?.["text/plain"]);
    return [(await future.done).content.status, shown.filter(Boolean)];
}}"""
# The site's Python with no kernel around it, which starts several times faster.
BARE_PYTHON = """async code => {
    const address = new URL("static/pyodide/pyodide.mjs", location.href);
    window.python ??= await (await import(address)).loadPyodide();
    const result = python.runPython(`import os, pathlib; P = pathlib.Path\\n${code}`);
    await new Promise(resolve => setTimeout(resolve));
    return result;
}"""
IN_CONTENTS = """async path => {
    await jupyterapp.restored;
    const {content, format} = await jupyterapp.serviceManager.contents.get(path, {content: true});
    return format === "json" ? content : JSON.parse(format === "base64" ? atob(content) : content);
}"""


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    install = ["pip", "install", "--quiet", "--no-deps", "--no-compile", "--target", "own", ROOT]
    environment = os.environ | {"PYTHONPATH": str(folder / "own")}
    for command in (install, ["devils_widget", "site", "-o", "public"]):
        subprocess.run([sys.executable, "-m", *command], cwd=folder, env=environment, check=True)
    with hosting(folder / "public") as host:
        yield host


@pytest.fixture
def student(browser, host):
    """A browser's profile, with nothing stored."""
    host.refused.clear()
    with browser.new_context(proxy={"server": host.proxy}, **SIZE) as context:
        yield context
    assert host.refused == []


@pytest.fixture(scope="module")
def site(browser, host):
    """One kernel, over HTTPS."""
    # The context's own option for this does not reach a service worker.
    session = browser.new_browser_cdp_session()
    session.send("Security.setIgnoreCertificateErrors", {"ignore": True})
    with browser.new_context(proxy={"server": host.proxy}, **SIZE) as context:
        lab = visit(context, host.link("https", "play.ipynb"))
        yield lab
        assert [error for error in lab.errors if "blob:" in error] == []
    session.detach()


def visit(context, link):
    lab = Lab(context.new_page())
    lab.page.goto(link)
    lab.wait_until_ready()
    return lab


def value(lab, code):
    """Of the last line. This kernel does not answer what ``Lab.run`` asks."""
    status, shown = lab.page.evaluate(RUN, f"import devils_widget as dw\n{code}")
    assert status == "ok", (code, shown)
    return ast.literal_eval(shown[-1])


def run_lesson_0(lab):
    value(lab, "from devils_widget.analysis import win_rates\nwin_rates.MOST_DEALS = 2\n0")
    lab.command("notebook:run-all-cells")
    expect(lab.page.locator(".dw-root")).to_have_count(6, timeout=120_000)
    return lab.board(0), lab.page.locator(".dw-lab").get_by_label("Decks")


def test_over_plain_http_a_student_s_work_outlives_the_tab_and_a_new_edition(student, host):
    lab = Lab(student.new_page())
    lab.page.goto(host.link("http"))
    expect(lab.page.get_by_role("link")).to_have_count(len([*ROOT.glob("notebooks/*.ipynb")]))
    lab.page.get_by_role("link", name="From Klondike").click()
    lab.wait_until_ready()
    assert not lab.page.evaluate("isSecureContext")
    puzzle, decks = run_lesson_0(lab)
    for depth, move in enumerate(value(lab, "[*map(str, Out[4].answer)]"), 1):
        puzzle.wait().play(move, by_dragging=True)
        puzzle.expect_at(depth)
    lab.board(1).wait().play("draw")
    lab.board(2).expect_at(1)
    lab.page.locator(".dw-lab").get_by_role("tab", name="Layout").click()
    decks.select_option("2")
    expect(lab.board(5).pile("f8")).to_be_visible()
    lab.board(5).wait().play("draw")
    lab.board(5).expect_at(1)
    lab.page.evaluate(f"{PANEL}.content.model.sharedModel.cells[0].setSource('My notes')")
    lab.command("docmanager:save")
    notice = lab.page.locator(".dw-edition")
    expect(notice).to_have_count(0)
    lab.page.close()

    rebuilt = nbformat.read(path := host.folder / "files" / LESSON_0, 4)
    rebuilt.cells[0].source, rebuilt.metadata.devils_widget_edition = "Better words", "next"
    nbformat.write(rebuilt, path)
    lab = visit(student, host.link("http", LESSON_0))
    first_cell, notice = lab.page.locator(".jp-Cell").first, lab.page.locator(".dw-edition")
    expect(first_cell).to_contain_text("My notes")
    notice.get_by_role("button", name="Take the new one").click()
    expect(notice).to_contain_text(copy := "lesson-0-from-klondike-my-copy-1.ipynb")
    expect(first_cell).to_contain_text("Better words")
    assert "".join(lab.page.evaluate(IN_CONTENTS, copy)["cells"][0]["source"]) == "My notes"

    puzzle, decks = run_lesson_0(lab)
    expect(puzzle.status).to_contain_text("Solved in 4 moves.")
    expect(decks).to_have_value("2")
    for index in (1, 2, 5):
        lab.board(index).expect_at(1)
    assert [error for error in lab.errors if "blob:" in error] == []


def test_over_plain_http_two_tabs_share_their_files_and_a_failed_save_is_told(student, host):
    first, second = tabs = student.new_page(), student.new_page()
    for tab in tabs:
        tab.goto(host.link("http"))
        tab.evaluate(BARE_PYTHON, "")
    first.evaluate(BARE_PYTHON, "os.mkdir('d'); P('d/a').write_text('1'); P('gone').touch()")
    second.wait_for_function("python.runPython(\"P('gone').exists()\")")
    second.evaluate(BARE_PYTHON, "P('b').write_text('2'); os.rename('b', 'c'); os.remove('gone')")
    first.wait_for_function("python.runPython(\"P('c').exists()\")")
    first.reload()
    listing = "str({str(p): p.read_text() for p in sorted(P().rglob('*')) if p.is_file()})"
    assert first.evaluate(BARE_PYTHON, listing) == str({"c": "2", "d/a": "1"})

    first.evaluate("""() => {
        IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
    }""")
    first.evaluate(BARE_PYTHON, "P('a').write_text('1')")
    with pytest.raises(Exception, match="No space left"):
        first.evaluate(BARE_PYTHON, "os.rename('a', 'b')")


def test_over_https_a_table_saves_among_jupyterlite_s_files(site):
    cell = "w = dw.Solitaire('forty_devils', 1, autosave='table.json')\nw"
    site.show(cell).play("draw")
    site.board().expect_at(1)
    site.show(cell).expect_at(1)
    assert site.page.evaluate(IN_CONTENTS, "table.json")["moves"] == ["draw"]


def test_a_student_has_hint_solve_cancel_analysis_and_review(site):
    board = site.show("w = dw.Solitaire('demons_and_thieves', 7)\nw")
    board.button("Hint").click()
    board.button("Play it").click()
    board.expect_at(1)
    board.keyboard.press("a")
    expect(board.root.locator(".dw-arrow b").first).to_contain_text("%", timeout=60_000)
    board.keyboard.press("a")
    board.button("Review").click()
    expect(board.root.locator(".dw-graph")).to_be_visible(timeout=60_000)
    board.button("Close the review").click()
    board.button("Solve").click()
    expect(board.status).to_contain_text("innable", timeout=60_000)
    assert value(site, "w.game.tip.position.is_won")

    hard = "dw.GAMES['forty_devils'].replace(decks=4, piles=13)"
    board = site.show(f"w.close()\nw = dw.Solitaire({hard}, 1)\nw")
    board.button("Solve").click()
    board.button("Cancel").wait_for()
    board.play("draw")  # the board is alive while the search runs
    board.expect_at(1)
    searches = "from devils_widget.table import jobs\nlen(jobs._under_way)"
    assert value(site, searches) == 1  # and so is the notebook
    board.button("Cancel").click()
    expect(board.button("Solve")).to_be_visible()
    assert value(site, searches) == 0


def test_the_rule_lab_measures_its_rates(site):
    site.show("lab = dw.RuleLab('klondike', 1)\nlab")
    expect(site.page.locator(".dw-rate").first).to_contain_text("%", timeout=60_000)
    value(site, "lab.close()\n0")


def test_a_budget_of_nodes_gives_the_same_result_as_in_cpython(site):
    games = ["forty_devils", "demons_and_thieves", "canfield", "klondike", "freecell"]
    code = f"""[
        (s.verdict, s.nodes, " ".join(s.moves))
        for game in {games} for number in (1, 2, 3)
        for s in [dw.solve(dw.deal(game, number), nodes=20_000, progress=False)]
    ]"""
    here = eval(code, {"dw": dw})
    assert {verdict for verdict, _, _ in here} == {"winnable", "unwinnable", "unknown"}
    assert value(site, code) == here


def test_a_survey_keeps_its_file(site):
    survey = "dw.survey('canfield', range(1, 6), nodes=2000, path='s.jsonl', progress=False)"
    assert value(site, f"{survey}.is_complete, len(open('s.jsonl').readlines())") == (True, 6)


def test_lesson_4_runs_whole_and_passes_its_checks(site):
    for cell in nbformat.read(ROOT / "notebooks" / LESSON_4, 4).cells:
        if cell.cell_type == "code":
            status, shown = site.page.evaluate(RUN, cell.source)
            assert status == "ok", (cell.source, shown)


def call(driver, function, *arguments):
    return driver.execute_script(f"return ({function})(...arguments)", *arguments)


@pytest.mark.parametrize("name", other_browsers.NAMES)
def test_firefox_and_webkit_keep_the_site_s_files(name, host):
    with other_browsers.started(name, host.proxy) as driver:
        driver.set_script_timeout(120)
        driver.get(host.link("http"))
        call(driver, BARE_PYTHON, "P('a').write_text('kept')")
        driver.refresh()
        assert call(driver, BARE_PYTHON, "P('a').read_text()") == "kept"
        # Over HTTPS it is JupyterLite that keeps them, and WebKit takes a minute to start that.
        if name == "firefox":
            check_a_table_is_kept_over_https(driver, host)


def check_a_table_is_kept_over_https(driver, host):
    wait = WebDriverWait(driver, 180)
    driver.get(host.link("https", "play.ipynb"))
    wait.until(lambda _: call(driver, IS_READY))
    code = "import devils_widget as dw\ndw.Solitaire(autosave='t.json').game.play('draw')"
    assert call(driver, RUN, code) == ["ok", []]
    driver.get(f"{host.link('https')}tree/index.html")
    wait.until(lambda _: call(driver, "() => !!window.jupyterapp"))
    assert call(driver, IN_CONTENTS, "t.json")["moves"] == ["draw"]
