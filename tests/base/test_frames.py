import csv
import io

import pytest

from devils_widget.base.frames import as_csv


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize(
    "text", ["=1+1", " @A1", "Ada;=1+1;", 'Ada;"=1+1";', "Ada\t+1", "Ada\n-1+1", "a|=1", "a,=1"]
)
def test_no_cell_is_a_formula_wherever_a_spreadsheet_splits(text, delimiter):
    written = as_csv([[text, 1, text]], [text, "b", "c"])
    rows = csv.reader(io.StringIO(written, newline=""), delimiter=delimiter)
    assert not [cell for row in rows for cell in row if cell.lstrip().startswith(tuple("=+-@"))]


def test_other_text_and_negative_numbers_are_unchanged():
    assert as_csv([["t1-t2; draw=1", -1.5]], ["a", "b"]) == "a,b\r\nt1-t2; draw=1,-1.5\r\n"
