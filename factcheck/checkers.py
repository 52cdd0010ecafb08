"""From a model folder to the checker of its family."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from factcheck.samoe.folder import DEFAULT_MODEL, read_config
from factcheck.verdict import Verdict

if TYPE_CHECKING:
    from factcheck.tables.case import Case


class Checker(Protocol):
    def check(self, cases: Sequence["Case"]) -> list[Verdict]: ...


def load_checker(folder: Path | None = None, device: str = "auto") -> Checker:
    folder = folder or DEFAULT_MODEL
    if read_config(folder).family == "grounded":
        from factcheck.grounded.checker import GroundedChecker

        return GroundedChecker(folder, device)
    from factcheck.samoe.transformer.checker import TransformerChecker

    return TransformerChecker(folder, device)
