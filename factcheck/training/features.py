"""A file of records as encoded examples: computed once, in worker processes, and cached on disk."""

import json
import mmap
import os
import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy
from platformdirs import user_cache_path

from factcheck.cases import Cases
from factcheck.errors import FactcheckError
from factcheck.files import atomic_folder, read_versioned
from factcheck.records import Record, placed
from factcheck.samoe.pool import tokenize
from factcheck.samoe.prior import words_of
from factcheck.tables.case import Case
from factcheck.training.fingerprint import code_digest, digest, file_digest
from factcheck.training.progress import progress_bar
from factcheck.training.splits import Part, by_table, select
from factcheck.verdict import LABELS
from factcheck.workers import worker_pool

VERSION = 1
INDEX, EXAMPLES = "index.json", "examples.bin"
CHUNK = 200  # records that a worker takes at once, in whole tables
WORTH_WORKERS = 1000  # records

Example = dict[str, np.ndarray]
Encoded = list[tuple[bytes, dict[str, Any]]]  # each example's bytes, and its entry in the index


@dataclass(frozen=True)
class Encoding:
    """How a family encodes cases. Workers receive it, so it holds nothing that needs torch."""

    encode: Callable[[Case, Mapping[str, Any] | None], Example]
    size: Callable[[Example], int]
    identity: str = ""  # whatever the examples depend on, besides the records and the code


class Features:
    """The examples stay on disk, each as the bytes of a safetensors file."""

    def __init__(self, folder: Path) -> None:
        index = read_versioned(folder / INDEX, VERSION)
        self.sizes: list[int] = index["sizes"]
        self.labels: list[int] = index["labels"]
        self.statements: list[str] = index["statements"]
        self.table_words: list[str] = index["table_words"]  # the statement's words that stand in its table
        self._offsets = [0, *np.cumsum(index["lengths"], dtype=int).tolist()]
        with (folder / EXAMPLES).open("rb") as file:
            self._bytes = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) if self.sizes else b""

    def __getitem__(self, index: int) -> Example:
        return safetensors.numpy.load(self._bytes[self._offsets[index] : self._offsets[index + 1]])


def load_features(path: Path, part: Part, encoding: Encoding, workers: int | None) -> Features:
    tables = by_table(path)
    module = encoding.size.__module__
    contents = [file_digest(path), *map(_table_digest, tables), code_digest(module, __name__)]
    slot = user_cache_path("factcheck") / "features" / digest([path, part, module, encoding.identity])
    folder = slot / digest(contents)
    if not (folder / INDEX).exists():
        with atomic_folder(folder, marker=INDEX) as draft:
            _write(draft, select(tables, part), _Worker(encoding, part in ("train", "kept")), workers, path.name)
        for outdated in set(slot.glob("[!.]*")) - {folder}:
            shutil.rmtree(outdated, ignore_errors=True)
    return Features(folder)


def _table_digest(records: list[Record]) -> str:
    with placed(records[0].place):
        table = records[0].table
        if table is None:
            raise FactcheckError("the record has no `table`")
        return file_digest(table) if isinstance(table, Path) else ""


@dataclass(frozen=True)
class _Worker:
    encoding: Encoding
    hinted: bool

    def __call__(self, records: Sequence[Record]) -> Encoded:
        cases, encoded = Cases(), []
        for record in records:
            with placed(record.place):
                case = cases(record)
                example = self.encoding.encode(case, record.fields if self.hinted else None)
            stored = safetensors.numpy.save({name: np.asarray(array, order="C") for name, array in example.items()})
            entry = {
                "lengths": len(stored),
                "sizes": int(self.encoding.size(example)),
                "labels": LABELS.index(record.label),
                "statements": case.statement,
                "table_words": " ".join(sorted(words_of(case.table).intersection(tokenize(case.statement)))),
            }
            encoded.append((stored, entry))
        return encoded


def _write(folder: Path, groups: list[list[Record]], worker: _Worker, workers: int | None, name: str) -> None:
    chunks: list[list[Record]] = [[]]
    for group in groups:
        if len(chunks[-1]) >= CHUNK:
            chunks.append([])
        chunks[-1] += group
    total = sum(map(len, chunks))
    if workers is None:
        workers = (os.cpu_count() or 1) if total >= WORTH_WORKERS else 0
    index: dict[str, list[Any]] = {key: [] for key in ("lengths", "sizes", "labels", "statements", "table_words")}
    with (
        (folder / EXAMPLES).open("wb") as file,
        progress_bar(f"encoding {name}", total) as advance,
        _mapped(worker, chunks, workers) as results,
    ):
        for encoded in results:
            for stored, entry in encoded:
                file.write(stored)
                for key, value in entry.items():
                    index[key].append(value)
            advance(len(encoded))
    (folder / INDEX).write_text(json.dumps({"version": VERSION, **index}))


@contextmanager
def _mapped(worker: _Worker, chunks: list[list[Record]], workers: int) -> Iterator[Iterator[Encoded]]:
    if workers <= 1:
        yield map(worker, chunks)
        return
    with worker_pool(workers, "--set workers=1") as pool:
        yield pool.map(worker, chunks)
