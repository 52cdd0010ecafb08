"""The entry point: finds the command, runs it, and turns however it ends into an exit code."""

import importlib
import io
import os
import re
import signal
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING

from factcheck.cli.exits import Exit
from factcheck.errors import FactcheckError

if TYPE_CHECKING:
    import typer

# factcheck/cli/NAME.py defines NAME: a function, or a typer.Typer for a command with subcommands.
COMMANDS: list[str] = [
    "verify",
    "audit",
    "inspect",
    "prune",
    "serialize",
    "prior",
    "index",
    "retrieve",
    "train",
    "analyze",
    "convert",
]


def build_app(commands: Iterable[str] = COMMANDS) -> "typer.Typer":
    import typer

    def print_version(asked: bool) -> None:
        if asked:
            from importlib.metadata import version

            print("factcheck", version("factcheck-toolkit"))
            raise typer.Exit

    app = typer.Typer(
        add_completion=False, rich_markup_mode=None, context_settings={"help_option_names": ["-h", "--help"]}
    )

    @app.callback()
    def factcheck(
        version: bool = typer.Option(False, "--version", callback=print_version, help="Show the version and exit."),
    ) -> None:
        """Check a statement against a table or a text corpus, and show why.

        \b
        Example:
          factcheck verify medals.csv "Norway won the most gold medals."
        """

    for name in commands:
        command = getattr(importlib.import_module(f"factcheck.cli.{name}"), name)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def main() -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(Exit.TERMINATED))  # unwinds, so that drafts are removed
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        code = _run(sys.argv[1:] or ["--help"])
        sys.stdout.flush()
    except BaseException as error:
        code = _report(error)
    sys.exit(code)


def _run(arguments: list[str]) -> int:
    import typer

    app = build_app(arguments[:1] if arguments[0] in COMMANDS else COMMANDS)
    try:
        return typer.main.get_command(app).main(arguments, "factcheck", standalone_mode=False) or Exit.DONE
    except typer.TyperException as error:
        context = getattr(error, "ctx", None)
        command = context.command_path if context else "factcheck"
        problem = error.format_message().replace("Value error, ", "").rstrip(".?")
        if re.match(r"No such option: -\d", problem):
            problem += "; put -- before a statement that starts with a minus sign"
        elif "extra argument" in problem:
            problem += "; a statement or a path with spaces needs quotes"
        raise FactcheckError(f"{problem}; see `{command} --help`") from None


def _report(error: BaseException) -> int:
    from factcheck.terminal import print_error

    # Typer and rich both answer a closed pipe by exiting with 1, which here means "refuted".
    if isinstance(error.__context__ if isinstance(error, SystemExit) else error, BrokenPipeError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        return Exit.CLOSED_PIPE
    match error:
        case KeyboardInterrupt():
            return Exit.INTERRUPTED
        case SystemExit(code=int(code)) if code != Exit.REFUTED:
            return code
        case FactcheckError():
            print_error(str(error))
        case OSError(strerror=str(cause)):
            print_error(f"{error.filename}: {cause}" if error.filename else cause)
        case _:
            import traceback

            traceback.print_exception(error)
            print_error("factcheck crashed; this is a fault in the program, not in your input")
            return Exit.CRASHED
    return Exit.BAD_INPUT
