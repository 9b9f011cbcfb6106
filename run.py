"""Set up an environment inside this checkout, then play, test or build.

python3 run.py play [JupyterLab options]
python3 run.py test [pytest options]     every check and test
python3 run.py quick [pytest options]    the tests that take little time
python3 run.py build                     builds the core and the front end again

It needs only Python, and fetches the rest into the checkout.
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0
CORE, JS = ROOT / "core", ROOT / "js"
WASM = ROOT / "devils_widget/static/core.wasm"
# One release of the compiler, since the committed file must come out the same byte for byte.
RUST = "rust=1.96.0", "rust-std-wasm32-unknown-unknown=1.96.0"
DEBIAN = {
    "chromium": "chromium",
    "firefox": "firefox-esr",
    "WebKitWebDriver": "webkit2gtk-driver",
    "Xvfb": "xvfb",
    "fc-solve": "freecell-solver-bin",
}
NO_BROWSER = "--ignore=tests/browser"
# The browser tests form two groups, which often wait. A third worker takes the rest meanwhile.
IN_PARALLEL = ["-n", "3", "--dist", "loadgroup", "--durations=15"]
FETCH = """import asyncio, sys, rattler
folder, *wanted = sys.argv[1:]
machine = rattler.VirtualPackage.detect()
packages = asyncio.run(rattler.solve(["conda-forge"], wanted, virtual_packages=machine))
asyncio.run(rattler.install(packages, folder, cache_dir=f"{folder}-packages", show_progress=False))
"""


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
    with ThreadPoolExecutor() as pool:
        work = [pool.submit(install_debian_packages)]
        install_python_packages("lab,dev")
        work.append(pool.submit(check_python))
        tools = [need for need, is_ready in TOOLS if not is_ready()]  # which fetches it, if it can
        work += map(pool.submit, (check_core, check_front_end, compile_tests))
        for each in work:
            each.result()
    lacking = "; ".join(tools + [need for need, is_ready in PROGRAMS if not is_ready()])
    if lacking and os.environ.get("CI"):
        sys.exit(f"CI leaves nothing out, and could not run {lacking}.")
    chosen = options or IN_PARALLEL
    run(PYTHON, "-m", "pytest", *([] if chromium_starts() else [NO_BROWSER]), *chosen)
    if lacking:
        print(f"Left out: {lacking}.")


def quick(options: "list[str]") -> None:
    install_python_packages("lab,dev")
    run(PYTHON, "-m", "pytest", NO_BROWSER, "-m", "not slow", "-n", "auto", *options)


def build(options: "list[str]") -> None:
    install_python_packages("lab,dev")
    if not (has_rust() and has_node()):
        sys.exit("Building needs Rust and Node, and conda-forge could not be reached.")
    WASM.write_bytes(built_core())
    install_js_packages()
    npm("run", "build")


def check_python() -> None:
    run(PYTHON, "-m", "ruff", "check")
    run(PYTHON, "-m", "ruff", "format", "--check")
    run(PYTHON, "-m", "mypy", "--strict")
    run(PYTHON.with_name("lint-imports"), "--no-cache")


def compile_tests() -> None:
    """Otherwise each worker would compile them all, and all that they import."""
    run(PYTHON, "-m", "pytest", "--collect-only", "-qqq")


def check_front_end() -> None:
    if shutil.which("npm"):
        install_js_packages()
        npm("run", "check")
        npm("test")


def check_core() -> None:
    if not shutil.which("cargo", path=tools_in(VENV / "rust")):
        return
    run("cargo", "fmt", "--check", cwd=CORE)
    run("cargo", "clippy", "--locked", "--all-targets", "--", "--deny", "warnings", cwd=CORE)
    run("cargo", "test", "--locked", "--lib", cwd=CORE)
    if built_core() != WASM.read_bytes():
        sys.exit(f"{WASM.relative_to(ROOT)} is stale. Run: python3 run.py build")


def built_core() -> bytes:
    target = "wasm32-unknown-unknown"
    run("cargo", "build", "--locked", "--release", "--target", target, cwd=CORE)
    return (CORE / "target" / target / "release/devils_core.wasm").read_bytes()


def install_python_packages(extras: str) -> None:
    # An environment holds absolute paths, so ours starts afresh once the checkout has moved.
    # One that the user made is added to, never cleared.
    home = VENV / "made-for"
    moved = home.exists() and home.read_bytes() != os.fsencode(ROOT)
    if moved and VENV.is_symlink():
        sys.exit(f"{VENV} is a link to another checkout's environment. Remove the link.")
    if moved or not any(PYTHON.parent.glob("pip*")):
        run(sys.executable, "-m", "venv", *(["--clear"] if moved else []), VENV)
        home.write_bytes(os.fsencode(ROOT))
    command = PYTHON, "-m", "pip", "install", "--no-compile", "--editable", f".[{extras}]"
    stamps = [VENV / f"installed-{extra}" for extra in extras.split(",")]
    run_if_changed(ROOT / "pyproject.toml", stamps, *command)


def install_js_packages() -> None:
    command = shutil.which("npm") or "npm", "ci"
    run_if_changed(JS / "package-lock.json", [JS / "node_modules/.installed"], *command)


def npm(*arguments: str) -> None:
    run(shutil.which("npm") or "npm", *arguments, cwd=JS)


def has_rust() -> bool:
    if not from_conda_forge("rust", *RUST):
        return False
    # Where the machine has no C compiler, the one that came along links the tests.
    for linker in [] if shutil.which("cc") else (VENV / "rust/bin").glob("*-cc"):
        machine = linker.name.split("-")[0].upper()
        os.environ[f"CARGO_TARGET_{machine}_UNKNOWN_LINUX_GNU_LINKER"] = str(linker)
    return True


def has_node() -> bool:
    return bool(shutil.which("npm")) or from_conda_forge("node", "nodejs=22")


def has_chromium() -> bool:
    download = PYTHON, "-m", "playwright", "install", "chromium", "--no-shell"
    os.environ.setdefault("PLAYWRIGHT_BROWSERS_PATH", str(VENV / "browsers"))
    return chromium_starts() or (succeeds(*download) and chromium_starts())


def chromium_starts() -> bool:
    return succeeds(PYTHON, "-m", "tests.browser.chromium")


def has_firefox() -> bool:
    """Selenium drives it through geckodriver, which Debian lacks and conda-forge has."""
    is_there = os.environ.get("DW_FIREFOX") or shutil.which("firefox")
    return bool(
        is_there and (shutil.which("geckodriver") or from_conda_forge("geckodriver", "geckodriver"))
    )


def from_conda_forge(name: str, *packages: str) -> bool:
    """Fetch the packages into a folder of the environment, and put their programs on the PATH."""
    folder = VENV / name
    stamp = folder / "fetched"
    if not stamp.exists() or stamp.read_text() != " ".join(packages):
        print("Fetching", *packages, flush=True)
        if subprocess.run([PYTHON, "-c", FETCH, folder, *packages], check=False).returncode:
            return False
        stamp.write_text(" ".join(packages))
    os.environ["PATH"] = tools_in(folder) + os.pathsep + os.environ["PATH"]
    return True


def tools_in(folder: Path) -> str:
    return os.pathsep.join(str(folder / each) for each in ("bin", "Library/bin", ""))


def install_debian_packages() -> None:
    """As root on Debian, as in CI, it installs the programs that are missing."""
    missing = [package for program, package in DEBIAN.items() if not shutil.which(program)]
    if missing and IS_ROOT and shutil.which("apt-get"):
        quickly = "-qq", "--no-install-recommends", "-o", "Dpkg::Options::=--force-unsafe-io"
        succeeds("apt-get", "update", "-qq")
        succeeds("apt-get", "install", *quickly, "fonts-dejavu-core", *missing)


TOOLS: "list[tuple[str, Callable[[], object]]]" = [
    ("the checks of the core (conda-forge gave no Rust)", has_rust),
    ("the checks of the front end (conda-forge gave no Node)", has_node),
]
PROGRAMS: "list[tuple[str, Callable[[], object]]]" = [
    ("the browser tests (no Chromium would start; DW_CHROMIUM can name one)", has_chromium),
    ("the tests in Firefox (it or geckodriver is missing; DW_FIREFOX can name it)", has_firefox),
    (
        "the tests in WebKit (Debian's webkit2gtk-driver or xvfb is missing)",
        lambda: shutil.which("WebKitWebDriver") and shutil.which("Xvfb"),
    ),
    (
        "the tests against fc-solve (Debian's freecell-solver-bin is missing)",
        lambda: shutil.which("fc-solve"),
    ),
]


def run_if_changed(source: Path, stamps: "list[Path]", *command: "str | Path") -> None:
    digest = hashlib.sha256(source.read_bytes()).hexdigest()
    if not all(stamp.exists() and stamp.read_text() == digest for stamp in stamps):
        run(*command, cwd=source.parent)
        for stamp in stamps:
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
    # Nothing is compiled as it is installed, so each new Python would compile all its imports.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    tasks = {"play": play, "test": test, "quick": quick, "build": build}
    task = tasks.get("".join(sys.argv[1:2]))
    if task is None:
        sys.exit(__doc__)
    task(sys.argv[2:])
