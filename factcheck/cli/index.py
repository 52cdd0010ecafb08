"""`factcheck index`"""

from pathlib import Path
from typing import Annotated

import typer

from factcheck.terminal import console, printable


def index(
    corpus: Annotated[
        Path, typer.Argument(metavar="CORPUS", help="A .txt, .md or .jsonl file, or a folder of them, at any depth.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The index to make or replace.")],
) -> None:
    """Index documents, so that claims can be checked against them.

    JSON Lines hold one document a line, with `id`, `title` and `text`. FEVER's wiki-pages and SciFact's corpus are
    read as they are.

    \b
    Example:
      factcheck index notes/ --output notes-index
    """
    from factcheck.text.index import build_index

    with console(stderr=True).status("indexing") as status:
        documents, sentences = build_index(corpus, output, lambda done: status.update(f"{done:,} documents"))
    print(printable(f"{output}: documents {documents:,}, sentences {sentences:,}"))
