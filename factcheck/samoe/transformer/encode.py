"""A case as `<s> statement </s> table </s>`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from factcheck.linking.link import linked_cells
from factcheck.samoe.pool import tokenize
from factcheck.samoe.prior import words_of
from factcheck.samoe.transformer.config import TransformerConfig
from factcheck.samoe.transformer.wording import lemmatized, without_caption, without_full_stop
from factcheck.tables.case import Case
from factcheck.tables.prune import prune
from factcheck.tables.serialize import serialize
from factcheck.tables.table import Table

Example = dict[str, np.ndarray]


@dataclass(frozen=True)
class View:
    """What the model sees of a case."""

    example: Example
    table: Table  # pruned
    linked: tuple[set[int], set[int]]  # columns and rows, of the whole table
    cut: bool  # the statement or a cell was too long even so


@dataclass(frozen=True)
class Encoder:
    config: TransformerConfig
    vocabulary: str  # the tokenizer, as JSON

    @cached_property
    def _tokenizer(self) -> Tokenizer:
        tokenizer = Tokenizer.from_str(self.vocabulary)
        tokenizer.no_padding()
        tokenizer.no_truncation()
        tokenizer.encode_special_tokens = True  # "</s>" in a cell is text
        return tokenizer

    def __call__(self, case: Case, hints: Mapping[str, Any] | None = None) -> Example:
        return self.view(case).example

    def view(self, case: Case) -> View:
        room, spaced = self.config.max_tokens - 3, self.config.authors_template
        whole = self._ids(self._worded(case))
        statement = whole[: room * 3 // 4]
        room -= len(statement)
        columns, rows = linked_cells(case)
        table = prune(case.table, columns, rows, room, lambda text: len(self._table_ids(text)), spaced)
        cells = self._table_ids(serialize(table, spaced))
        start, separator = self._tokenizer.encode("").ids
        ids = np.array([start, *statement, separator, *cells[:room], separator], np.int32)
        segments = (np.arange(len(ids)) > len(statement) + 1).astype(np.int8)
        return View({"ids": ids, "segments": segments}, table, (columns, rows), statement != whole or len(cells) > room)

    def _worded(self, case: Case) -> str:
        statement = without_full_stop(case.statement)
        cell_words = words_of(case.table).difference(*(tokenize(column.name) for column in case.table.columns))
        if self.config.lemmatize:
            statement = lemmatized(statement, cell_words)
        if self.config.authors_template:
            statement = without_caption(statement, case.caption, cell_words)
        return statement

    def _table_ids(self, text: str) -> list[int]:
        return self._ids(text.lower() if self.config.lemmatize else text)

    def _ids(self, text: str) -> list[int]:
        return self._tokenizer.encode(text, add_special_tokens=False).ids


def size(example: Example) -> int:
    return len(example["ids"])


def collate(examples: Sequence[Example]) -> Example:
    """Pad to the longest example, and add a mask only if any is shorter."""
    lengths = np.array([size(example) for example in examples])
    mask = np.arange(lengths.max()) < lengths[:, None]
    batch = {}
    for name, first in examples[0].items():
        batch[name] = np.zeros(mask.shape, first.dtype)
        batch[name][mask] = np.concatenate([example[name] for example in examples])
    return batch if mask.all() else batch | {"mask": mask}
