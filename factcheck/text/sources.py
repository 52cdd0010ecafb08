"""Where documents come from: an index on disk or a MediaWiki site."""

import os
from pathlib import Path
from typing import Protocol

from factcheck.text.document import Hit


class Source(Protocol):
    def search(self, claim: str) -> list[Hit]:
        """The few documents most likely to decide the claim, best first."""
        ...


def is_url(name: str | Path) -> bool:
    return str(name).lower().startswith(("http://", "https://"))


def is_text_source(name: str | Path) -> bool:
    return is_url(name) or os.path.isdir(name)  # noqa: PTH112 - unlike Path.is_dir, it accepts any text


def open_source(name: str | Path) -> Source:
    if is_url(name):
        from factcheck.text.wiki import Wiki

        return Wiki(str(name))
    from factcheck.text.index import Index

    return Index(Path(name))
