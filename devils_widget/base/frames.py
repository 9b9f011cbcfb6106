"""Tables for spreadsheets, and for pandas, which is optional."""

import csv
import io
import re
import sys
from collections.abc import Sequence
from typing import Any

# A spreadsheet that expects another delimiter ignores our quotation marks, so a cell may begin for
# it after any such delimiter or line end. The last four signs are the full-width ones.
_BEFORE_A_FORMULA = re.compile(r'(?:^|(?<=[;|\t\r\n]))(?=[ \xa0"]*[=+@\-\uff1d\uff0b\uff20\uff0d])')


def as_frame(rows: Sequence[Sequence[object]], columns: Sequence[str], dtype: Any = None) -> Any:
    try:
        import pandas
    except ImportError:
        advice = "a site has none" if sys.platform == "emscripten" else "pip install pandas"
        raise ImportError(f"to_frame needs pandas: {advice}.", name="pandas") from None
    return pandas.DataFrame(rows, columns=columns, dtype=dtype)


def as_csv(rows: Sequence[Sequence[object]], columns: Sequence[str]) -> str:
    csv.writer(text := io.StringIO()).writerows(map(_inert, row) for row in (columns, *rows))
    return text.getvalue()


def _inert(cell: object) -> object:
    """A spreadsheet would run text that looks like a formula."""
    return _BEFORE_A_FORMULA.sub("'", cell) if isinstance(cell, str) else cell
