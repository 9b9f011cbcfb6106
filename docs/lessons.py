"""Run the lessons and store their outputs, with a picture in the place of each board.

python -m docs.lessons

A stored widget would say "model not found" to whoever opens the lesson before running it.
"""

from pathlib import Path

import nbformat

from devils_widget.lessons.export import run_to_stills

if __name__ == "__main__":
    for path in sorted((Path(__file__).parents[1] / "notebooks").glob("lesson-*.ipynb")):
        nbformat.write(run_to_stills(path), path)
