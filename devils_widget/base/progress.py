"""Progress on stderr, which a terminal and a notebook both show."""

import sys


def report_to_stderr(text: str) -> None:
    print(text.strip(), file=sys.stderr, flush=True)


class ProgressLine:
    """A line that rewrites itself. Text that ends its own line stays."""

    def __init__(self, wanted: bool) -> None:
        self._wanted = wanted
        self._width = 0

    def show(self, text: str) -> None:
        if self._wanted:
            line = "\r" * bool(self._width) + text.rstrip("\n").ljust(self._width)
            stays = text.endswith("\n")
            print(line, end="\n" * stays, file=sys.stderr, flush=True)
            self._width = 0 if stays else len(text)

    def end(self, last_words: str) -> None:
        if self._width:
            self.show(last_words + "\n")
