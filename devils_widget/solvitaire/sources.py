"""The text that a reader is given."""

import re
from pathlib import Path

from ..base.errors import PositionError, quoted
from ..base.files import text_of

MOST_JSON_BYTES = 100_000


def text_in(source: object, most_bytes: int) -> str:
    """A string of one line with no brace is taken for a path."""
    is_path = isinstance(source, str) and re.fullmatch(r"[^{\n\r\0]{1,1000}", source)
    text = text_of(Path(str(source)) if is_path else source, most_bytes)
    if text is None:
        raise PositionError(f"Expected a path, a file or text, not {quoted(source)}.")
    return re.sub(r"\r\n?", "\n", text)


def squeezed(word: object) -> str:
    """A key or a choice, without the case and the spacing that people vary."""
    return re.sub(r"[\s_-]", "", word.lower()) if isinstance(word, str) else quoted(word)
