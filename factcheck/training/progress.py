"""Progress on standard error, from the first process only."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from factcheck.terminal import console, printable


def _silent() -> bool:
    return os.environ.get("RANK", "0") != "0"


def say(message: str) -> None:
    if not _silent():
        console(stderr=True).print(printable(message), soft_wrap=True)


@contextmanager
def progress_bar(title: str, total: int, done: int = 0) -> Iterator[Callable[..., None]]:
    """Yield a function that advances the bar, and can put a note beside it."""
    screen = console(stderr=True)
    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        TextColumn("{task.fields[note]}", markup=False),
    )
    hidden = _silent() or not screen.is_terminal
    with Progress(*columns, console=screen, transient=True, disable=hidden, refresh_per_second=2) as bar:
        task = bar.add_task(printable(title), total=total, completed=done, note="")
        yield lambda count=1, note="": bar.update(task, advance=count, note=note)
