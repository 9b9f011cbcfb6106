"""Why a JSON file cannot be read, in a player's words: what is wrong, where, and what to do."""

import re
from json import JSONDecodeError

from .errors import quoted

_CHOOSE = "Choose the file that the game or survey was saved in."
_NOTEBOOK = f"This is a Jupyter notebook: open it in Jupyter. {_CHOOSE}"
# A notebook's cells are objects. Free cells are cards, or a count.
NOTEBOOK_START = r'\s*\{\s*"cells"\s*:\s*\[\s*(\{|\]\s*,\s*"(metadata|nbformat))'
# By how a file starts.
_OTHER_KINDS = {
    NOTEBOOK_START: _NOTEBOOK,
    r'\s*\{"format": "devils-widget survey".*\n\s*\{': (
        "This is a survey of many deals, and holds no game. Read it with dw.Survey.load(path)."
    ),
    r'\s*\{"format": "devils-widget arena".*\n\s*\{': (
        "This holds the games of an arena. Read it with dw.Arena.load(path)."
    ),
    r"\s*<(?i:!doctype|html|svg|\?xml)": (
        f"This is a web page or a picture: open it in a browser. {_CHOOSE}"
    ),
    r"%PDF|(?s:.{0,500})[\0-\x08]": (
        f"This is not text: it may be a picture, a document or an archive. {_CHOOSE}"
    ),
}
# By how the parser's message starts.
_MISTAKES = {
    "Expecting ','": "a comma or a closing bracket is missing",
    "Expecting ':'": "a colon is missing",
    "Expecting property": "a name in double quotes is missing, or there is a comma too many",
    "Expecting value": "a value is missing, or text is not in double quotes",
    "Illegal trailing comma": "there is a comma too many",
    "Invalid control": "a closing quote is missing, or text runs over the end of its line",
    "Invalid \\": "a backslash should be doubled",
    "Extra data": "more follows the closing bracket",
}


def other_kind_of_file(text: str) -> str | None:
    """What to say of a file that was chosen by mistake, if its kind can be told."""
    return next((words for start, words in _OTHER_KINDS.items() if re.match(start, text)), None)


def why_no_object(text: str) -> str:
    if not text.strip():
        return "The file is empty. Save or download it again, or use an earlier copy."
    start = quoted(text.lstrip()[:40])
    return other_kind_of_file(text) or (
        f"This starts {start}, but a saved file is JSON that starts with '{{'. {_CHOOSE}"
    )


def why_damaged(error: JSONDecodeError) -> str:
    place, rest = f"line {error.lineno}, column {error.colno}", error.doc[error.pos :]
    runs_out = error.msg.startswith("Unterminated") or not re.search(r"[]}]", rest)
    if runs_out and error.msg != "Extra data":
        return (
            f"{place}: the file is cut short here. Copy or download the whole of it again, "
            "or use an earlier copy."
        )
    found = (words for start, words in _MISTAKES.items() if error.msg.startswith(start))
    return (
        f"{place}: {next(found, 'the file is damaged')}, at {quoted(rest[:20])}. "
        "Mend it in a text editor, or use an earlier copy."
    )


def why_other_format(data: object, wanted: str) -> str:
    keys = data if isinstance(data, dict) else {}
    if "nbformat" in keys:
        return _NOTEBOOK
    found = keys.get("format")
    what = "nothing in it says what it is" if found is None else f"it says it is {quoted(found)}"
    return f"This is not a {wanted} file: {what}. {_CHOOSE}"
