"""What `prune` and `serialize` share: a token budget, and whose tokens they are."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from factcheck.errors import FactcheckError
from factcheck.records import Fields

if TYPE_CHECKING:
    from factcheck.tables.case import Case
    from factcheck.tables.table import Table

DEFAULT_MAX_TOKENS = 512
_SPECIAL_TOKENS = 3  # <s> statement </s> table </s>

MaxTokens = Annotated[int, Option(metavar="N", min=1, help="The budget for the statement and the table together.")]
Model = Annotated[Path | None, Option(metavar="DIR", help="Count with the tokenizer of this model or run folder.")]
Backbone = Annotated[str | None, Option(metavar="NAME", help="Count with the tokenizer of this pretrained encoder.")]


class Budget:
    def __init__(self, max_tokens: int, model: Path | None, backbone: str | None) -> None:
        from factcheck.tables.prune import estimate_tokens

        self.max_tokens = max_tokens
        self.counted_by = str(model or backbone or "estimate")
        self._count = _token_counter(model, backbone) if model or backbone else estimate_tokens

    def fit(self, case: "Case", spaced: bool = False) -> tuple["Table", Fields]:
        """The pruned table, and the fields that say what it cost."""
        from factcheck.linking.link import linked_cells
        from factcheck.tables.prune import prune
        from factcheck.tables.serialize import serialize

        spent = self._count(case.statement) + _SPECIAL_TOKENS
        table = prune(case.table, *linked_cells(case), self.max_tokens - spent, self._count, spaced)
        tokens = spent + self._count(serialize(table, spaced))
        if tokens > self.max_tokens:
            raise FactcheckError(f"the statement and one cell take {tokens} tokens; raise --max-tokens")
        columns = list(table.dropped_columns[len(case.table.dropped_columns) :])
        dropped = {"columns": columns, "rows": len(case.table) - len(table)}
        return table, {"dropped": dropped, "tokens": tokens, "counted_by": self.counted_by}


def describe_dropped(dropped: Fields) -> str:
    rows, columns = dropped["rows"], dropped["columns"]
    parts = [f"{rows:,} row{'s' * (rows != 1)}"] if rows else []
    if columns:
        parts.append(f"the column{'s' * (len(columns) != 1)} {', '.join(columns)}")
    return f"dropped {' and '.join(parts) or 'nothing'}"


def _token_counter(model: Path | None, backbone: str | None) -> Callable[[str], int]:
    from factcheck.samoe.folder import read_config

    if model and backbone:
        raise FactcheckError("give --model or --backbone, not both")
    if model and read_config(model).family == "grounded":
        raise FactcheckError(f"{model}: this model reads whole tables and has no tokenizer; give --backbone or neither")
    from factcheck.samoe.transformer.backbone import Backbone

    tokenizer = (Backbone.read(model) if model else Backbone.fetch(str(backbone))).tokenizer
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.encode_special_tokens = True  # "</s>" in a cell is text
    return lambda text: len(tokenizer.encode(text, add_special_tokens=False))
