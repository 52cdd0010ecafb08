"""Check a statement against a table or a text corpus, and show why."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from factcheck.errors import FactcheckError
    from factcheck.tables.options import ReadOptions
    from factcheck.verdict import Verdict
    from factcheck.verifier import Verifier

__all__ = ["FactcheckError", "ReadOptions", "Verdict", "Verifier"]

_HOMES = {"FactcheckError": "errors", "ReadOptions": "tables.options", "Verdict": "verdict", "Verifier": "verifier"}


def __getattr__(name: str) -> Any:
    """Import on first use, so that the command starts fast."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
