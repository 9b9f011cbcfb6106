"""Tables for pandas, which is optional."""

from collections.abc import Sequence
from typing import Any


def as_frame(rows: Sequence[Sequence[object]], columns: Sequence[str], dtype: Any = None) -> Any:
    try:
        import pandas
    except ImportError:
        raise ImportError("to_frame needs pandas: pip install pandas.") from None
    return pandas.DataFrame(rows, columns=columns, dtype=dtype)
