"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from factcheck import choices
from factcheck.errors import FactcheckError

TableFile = Annotated[str | None, Argument(metavar="TABLE", help="A table file, or - for standard input.")]
Statement = Annotated[str | None, Argument(metavar="STATEMENT", help="One sentence, in quotes.")]
Input = Annotated[
    str | None,
    Option("--input", "-i", metavar="FILE", help="Read JSON Lines records from FILE, or from standard input with -."),
]
Output = Annotated[
    Path | None, Option("--output", "-o", metavar="FILE", help="Write JSON Lines to FILE, not to standard output.")
]
Json = Annotated[bool, Option("--json", help="Print JSON in place of the display.")]
Html = Annotated[Path | None, Option("--html", metavar="FILE", help="Also write one self-contained HTML page.")]
Caption = Annotated[
    str | None, Option("--caption", metavar="TEXT", help="What the table is about. Default: its file name.")
]
Model = Annotated[
    Path | None, Option("--model", metavar="DIR", help="A model or run folder. Default: the model that is shipped.")
]
Device = Annotated[choices.Device, Option("--device", help="Where the network runs.")]
Tolerance = Annotated[
    float,
    Option("--tolerance", metavar="SHARE", help='How far "about" and "roughly" stretch: 0.05 is 5%.'),
]
Maps = Annotated[
    list[str] | None,
    Option("--map", metavar="WORDS=NAME", help="Take WORDS to mean the column or cell NAME. May be repeated."),
]


def parse_maps(maps: list[str] | None) -> dict[str, str]:
    meanings = {}
    for text in maps or ():
        words, _, name = (part.strip() for part in text.partition("="))
        if not words or not name:
            raise FactcheckError(f'--map takes "words=Column or cell", not "{text}"')
        meanings[words] = name
    return meanings
