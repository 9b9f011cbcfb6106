"""The programs that a build calls."""

import subprocess
from pathlib import Path

from ..base.errors import InputError


def run_tool(name: str, command: list[str], folder: Path) -> None:
    """What it prints is shown only if it fails."""
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if result.returncode:
        raise InputError(f"The site was not built, since {name} failed.\n{result.stderr[-2000:]}")
