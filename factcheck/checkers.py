"""From a model folder to the checker of its family."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, get_args

from factcheck.choices import Precision
from factcheck.errors import FactcheckError
from factcheck.samoe.folder import DEFAULT_MODEL, read_config
from factcheck.verdict import Verdict

if TYPE_CHECKING:
    from factcheck.tables.case import Case


class Checker(Protocol):
    def check(self, cases: Sequence["Case"]) -> list[Verdict]: ...


def load_checker(folder: Path | None = None, device: str = "auto", precision: str = "auto") -> Checker:
    """`precision` is for the transformer family; a grounded model is small, and always runs in full precision."""
    if precision not in get_args(Precision):
        raise FactcheckError(f"the precision must be one of {', '.join(get_args(Precision))}, not {precision!r}")
    if (device, precision) == ("cuda", "int8"):
        raise FactcheckError("int8 runs on the CPU only; leave out --device cuda")
    folder = folder or DEFAULT_MODEL
    if read_config(folder).family == "grounded":
        from factcheck.grounded.checker import GroundedChecker

        return GroundedChecker(folder, device)
    from factcheck.samoe.transformer.checker import TransformerChecker

    return TransformerChecker(folder, device, precision)
