"""Set up an environment inside this checkout, then play or test.

python3 run.py play [JupyterLab options]    needs only Python
python3 run.py test [pytest options]        also needs Node
python3 run.py quick [pytest options]       the tests that take little time
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0


def play(options: "list[str]") -> None:
    install_python_packages("lab")
    # Ctrl+C is for JupyterLab, which asks before it shuts down.
    signal.signal(signal.SIGINT, lambda *_: None)
    command = [
        str(PYTHON),
        "-m",
        "devils_widget",
        "play",
        f"--folder={ROOT / 'notebooks'}",
        *options,
    ]
    if os.name != "nt":
        os.execv(PYTHON, command)
    run(*command)


def test(options: "list[str]") -> None:
    npm = shutil.which("npm") or sys.exit("The tests need Node 20.19 or later, with npm.")
    install_python_packages("lab,dev")
    with ThreadPoolExecutor() as beside:
        compiling = beside.submit(compile_solver)
        js = ROOT / "js"
        run_if_changed(js / "package-lock.json", js / "node_modules/.installed", npm, "ci")
        install_chromium()
        install_firefox()
        run(PYTHON, "-m", "ruff", "check")
        run(PYTHON, "-m", "ruff", "format", "--check")
        run(PYTHON, "-m", "mypy", "--strict")
        run(PYTHON.with_name("lint-imports"), "--no-cache")
        run(npm, "run", "check", cwd=js)
        run(npm, "test", cwd=js)
        compiling.result()
    if options:
        run(PYTHON, "-m", "pytest", *options)
    else:
        test_in_two_halves()


def quick(options: "list[str]") -> None:
    install_python_packages("lab,dev")
    compile_solver()
    run(PYTHON, "-m", "pytest", "--ignore=tests/browser", "-m", "not slow", *options)


def compile_solver() -> None:
    run(PYTHON, "-c", "import devils_widget as dw; dw.solve(dw.deal('canfield', 1))")


def test_in_two_halves() -> None:
    """The browser tests mostly wait, so the others run beside them."""
    pytest = [str(PYTHON), "-m", "pytest", "--durations=15"]
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        browser = subprocess.Popen([*pytest, "tests/browser"], cwd=ROOT, stdout=log, stderr=log)
        others_passed = succeeds(*pytest, "--ignore=tests/browser")
        browser.wait()
        log.seek(0)
        print(log.read(), flush=True)
    if browser.returncode or not others_passed:
        sys.exit("Failed: pytest")


def install_python_packages(extras: str) -> None:
    # An environment holds absolute paths, so ours starts afresh once the checkout has moved.
    # One that the user made is added to, never cleared.
    home = VENV / "made-for"
    moved = home.exists() and home.read_bytes() != os.fsencode(ROOT)
    if moved or not any(PYTHON.parent.glob("pip*")):
        run(sys.executable, "-m", "venv", *(["--clear"] if moved else []), VENV)
        home.write_bytes(os.fsencode(ROOT))
    command = PYTHON, "-m", "pip", "install", "--editable", f".[{extras}]"
    run_if_changed(ROOT / "pyproject.toml", VENV / f"installed-{extras}", *command)


def install_chromium() -> None:
    launch = PYTHON, "-m", "tests.browser.chromium"
    download = PYTHON, "-m", "playwright", "install", "chromium", "--no-shell"
    if succeeds(*launch) or (succeeds(*download) and succeeds(*launch)):
        return
    install_from_debian("chromium", "No Chromium would start.", "DW_CHROMIUM")


def install_firefox() -> None:
    """Selenium drives it through geckodriver, which Debian lacks and conda-forge has."""
    if not (os.environ.get("DW_FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")):
        install_from_debian("firefox-esr", "One test needs Firefox.", "DW_FIREFOX")
    own = VENV / "geckodriver"
    if shutil.which("geckodriver") or shutil.which("geckodriver", path=own / "bin"):
        return
    conda = shutil.which("micromamba") or shutil.which("mamba") or shutil.which("conda")
    if not conda:
        sys.exit(
            "One test needs geckodriver on the PATH. Install it (brew install geckodriver, or "
            "cargo install geckodriver), or install micromamba, and this command will fetch it. "
            "None of those needs root."
        )
    channel = "--override-channels", "--channel", "conda-forge"
    run(conda, "create", "--yes", "--prefix", own, *channel, "geckodriver")


def install_from_debian(package: str, need: str, variable: str) -> None:
    if not (IS_ROOT and shutil.which("apt-get")):
        sys.exit(
            f"{need} Install it (on Debian: sudo apt-get install {package}), "
            f"or set {variable} to the path of a copy, which can be in your own folder."
        )
    run("apt-get", "update")
    run("apt-get", "install", "--yes", package)


def run_if_changed(source: Path, stamp: Path, *command: "str | Path") -> None:
    digest = hashlib.sha256(source.read_bytes()).hexdigest()
    if not stamp.exists() or stamp.read_text() != digest:
        run(*command, cwd=source.parent)
        stamp.write_text(digest)


def run(*command: "str | Path", cwd: Path = ROOT) -> None:
    if not succeeds(*command, cwd=cwd):
        sys.exit(f"Failed: {' '.join(map(str, command))}")


def succeeds(*command: "str | Path", cwd: Path = ROOT) -> bool:
    print("$", Path(command[0]).name, *command[1:], flush=True)
    return subprocess.run(command, cwd=cwd, check=False).returncode == 0


if __name__ == "__main__":
    # This file keeps to old syntax, so that an old Python gets as far as saying so.
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"devils-widget needs Python 3.11 or later; this is {sys.version.split()[0]}.")
    task = {"play": play, "test": test, "quick": quick}.get("".join(sys.argv[1:2]))
    if task is None:
        sys.exit(__doc__)
    task(sys.argv[2:])
