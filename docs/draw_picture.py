"""Draws verify.svg, the README's picture, from what the command prints."""

import io
import os
import subprocess
import sys
from pathlib import Path

from rich.console import Console
from rich.terminal_theme import MONOKAI
from rich.text import Text

DOCS = Path(__file__).parent
WIDTH = 88
TABLE, STATEMENT = "examples/medals.csv", "Germany won the most bronze medals."

# Rich's own template would fetch a web font.
TEMPLATE = """\
<svg viewBox="0 0 {width} {height}" xmlns="http://www.w3.org/2000/svg" xml:space="preserve">
<style>
.{unique_id}-matrix {{ font: {char_height}px/{line_height}px Menlo, Consolas, "DejaVu Sans Mono", monospace; }}
{styles}
</style>
<defs>{lines}</defs>
{chrome}
<g transform="translate({terminal_x}, {terminal_y})">{backgrounds}<g class="{unique_id}-matrix">{matrix}</g></g>
</svg>
"""


def draw():
    terminal = {"FORCE_COLOR": "1", "NO_COLOR": "", "TERM": "xterm-256color", "COLUMNS": str(WIDTH), "PYTHONUTF8": "1"}
    command = [sys.executable, "-m", "factcheck", "verify", TABLE, STATEMENT]
    printed = subprocess.check_output(command, cwd=DOCS.parent, env=os.environ | terminal, encoding="utf-8")
    console = Console(record=True, width=WIDTH, file=io.StringIO())
    console.print(Text.assemble(("$ ", "dim"), (f'factcheck verify {TABLE} "{STATEMENT}"', "bold")))
    console.print(Text.from_ansi(printed.rstrip("\n")))
    return console.export_svg(title="", theme=MONOKAI, code_format=TEMPLATE, unique_id="verify")


if __name__ == "__main__":
    (DOCS / "verify.svg").write_text(draw(), encoding="utf-8")
