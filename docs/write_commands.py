"""Writes commands.md from the commands' own help."""

from pathlib import Path

import typer

from factcheck.cli.app import build_app

PAGE = Path(__file__).with_name("commands.md")
WIDTH = 110


def sections(command, name, parent=None):
    context = typer.Context(command, parent, name, terminal_width=WIDTH, **command.context_settings)
    yield f"## {context.command_path}\n\n```text\n{command.get_help(context)}\n```\n"
    for name, subcommand in getattr(command, "commands", {}).items():
        yield from sections(subcommand, name, context)


def reference():
    opening = "# Commands\n\nEach command's `--help`. `make docs` writes this page from the code.\n"
    return "\n".join([opening, *sections(typer.main.get_command(build_app()), "factcheck")])


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
