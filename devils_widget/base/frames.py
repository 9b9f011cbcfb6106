"""Tables for spreadsheets, and for pandas, which is optional."""

import csv
import io
from collections.abc import Sequence
from typing import Any


def as_frame(rows: Sequence[Sequence[object]], columns: Sequence[str], dtype: Any = None) -> Any:
    try:
        import pandas
    except ImportError:
        raise ImportError("to_frame needs pandas: pip install pandas.", name="pandas") from None
    return pandas.DataFrame(rows, columns=columns, dtype=dtype)


def as_csv(rows: Sequence[Sequence[object]], columns: Sequence[str]) -> str:
    csv.writer(text := io.StringIO()).writerows(map(_inert, row) for row in (columns, *rows))
    return text.getvalue()


def _inert(cell: object) -> object:
    """A spreadsheet would run text that looks like a formula."""
    is_risky = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_risky else cell
