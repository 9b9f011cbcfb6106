"""Run the notebooks and store their outputs, with a picture in the place of each board.

python -m docs.lessons [NOTEBOOK ...]

They can then be read before they are run.
"""

import sys
import tempfile
from pathlib import Path

import nbformat

from devils_widget.lessons.export import run_to_stills

FOLDER = Path(__file__).parents[1] / "notebooks"

if __name__ == "__main__":
    # play.ipynb is left bare, since its table is dealt at random.
    stored = sorted(set(FOLDER.glob("*.ipynb")) - {FOLDER / "play.ipynb"})
    for path in map(Path, sys.argv[1:] or stored):
        with tempfile.TemporaryDirectory() as folder:
            nbformat.write(run_to_stills(path, Path(folder)), path)
