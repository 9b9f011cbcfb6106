"""The ``devils-widget`` command."""

import argparse
import sys
from pathlib import Path

from .errors import InputError
from .export import export_html


def main() -> None:
    parser = argparse.ArgumentParser(prog="devils-widget")
    commands = parser.add_subparsers(dest="command", required=True)
    export = commands.add_parser(
        "export", help="run a notebook, and write it as HTML that works offline"
    )
    export.add_argument("notebook", type=Path)
    export.add_argument("-o", "--output", type=Path, help="default: beside it, ending in .html")
    args = parser.parse_args()
    try:
        target = args.output or args.notebook.with_suffix(".html")
        if target.resolve() == args.notebook.resolve():
            raise InputError(f"The output would overwrite {args.notebook}.")
        export_html(args.notebook, target)
        print(f"Wrote {target}")
    except (InputError, OSError) as error:
        sys.exit(f"devils-widget: {error}")


if __name__ == "__main__":
    main()
