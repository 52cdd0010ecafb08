"""Writing to the terminal so that users' text stays text."""

import re
import sys
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from factcheck.errors import FactcheckError

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text

# Control characters, and those that reverse the direction of the text that follows.
_ACTIVE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_BREAKS = re.compile("[\t\n\r\u2028\u2029]+")


def printable(text: object) -> str:
    """The text on one line, with anything that a terminal would act on spelled out."""
    return _ACTIVE.sub(lambda match: ascii(match[0])[1:-1], _BREAKS.sub(" ", str(text)))


def plain(text: object, style: str = "") -> "Text":
    """Users' text for rich, which then reads no markup in it."""
    from rich.text import Text

    return Text(printable(text), style)


@cache
def console(stderr: bool = False) -> "Console":
    """A console that reads no markup or emoji codes in strings: style with `plain` or `Text`."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def print_error(message: str) -> None:
    print(f"error: {printable(message)}", file=sys.stderr)


def run_tool(main: Callable[[], None]) -> None:
    """Run a `python -m` tool, which answers bad input with one line and the exit code 2."""
    try:
        main()
    except (FactcheckError, OSError) as error:
        print_error(str(error))
        sys.exit(2)


def print_warning(message: str) -> None:
    print(f"warning: {printable(message)}", file=sys.stderr)
