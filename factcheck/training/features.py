"""A file of records as encoded examples: computed once, in worker processes, and cached on disk."""

import json
import mmap
import multiprocessing
import os
import shutil
import signal
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

import numpy as np
import safetensors.numpy
from platformdirs import user_cache_path

from factcheck.cases import Cases
from factcheck.errors import FactcheckError
from factcheck.files import atomic_folder, read_versioned
from factcheck.records import Record, read_records
from factcheck.samoe.pool import tokenize
from factcheck.samoe.prior import words_of
from factcheck.tables.case import Case
from factcheck.training.fingerprint import code_digest, digest, file_digest
from factcheck.training.progress import progress_bar
from factcheck.verdict import LABELS

VERSION = 1
INDEX, EXAMPLES = "index.json", "examples.bin"
CHUNK = 200  # records that a worker takes at once, in whole tables
WORTH_WORKERS = 1000  # records
HELD_OUT = 10  # without a validation file, one table in this many validates

Example = dict[str, np.ndarray]
# "train" and "val" are a whole file; "kept" and "held" are its two parts when there is no validation file.
Part = Literal["train", "val", "kept", "held"]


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
    tables = _by_table(path)
    module = encoding.size.__module__
    contents = [file_digest(path), *map(_table_digest, tables), code_digest(module, __name__)]
    slot = user_cache_path("factcheck") / "features" / digest([path, part, module, encoding.identity])
    folder = slot / digest(contents)
    if not (folder / INDEX).exists():
        with atomic_folder(folder, marker=INDEX) as draft:
            _write(draft, _select(tables, part), _Worker(encoding, part in ("train", "kept")), workers, path.name)
        for outdated in set(slot.glob("[!.]*")) - {folder}:
            shutil.rmtree(outdated, ignore_errors=True)
    return Features(folder)


@contextmanager
def _placed(record: Record) -> Iterator[None]:
    try:
        yield
    except FactcheckError as error:
        raise FactcheckError(f"{record.place}: {error}") from None
    except Exception as error:
        error.add_note(f"while encoding {record.place}")
        raise


def _by_table(path: Path) -> list[list[Record]]:
    tables: dict[str, list[Record]] = {}
    for record in read_records(path):
        if original := record.fields.get("original"):
            record = replace(record, fields=record.fields | {"statement": original})
        with _placed(record):
            if record.statement and record.label is None:
                raise FactcheckError("the record has no `label`")
        tables.setdefault(repr(record.fields.get("table")), []).append(record)
    if not tables:
        raise FactcheckError(f"{path}: holds no records")
    return list(tables.values())


def _table_digest(records: list[Record]) -> str:
    with _placed(records[0]):
        table = records[0].table
        if table is None:
            raise FactcheckError("the record has no `table`")
        return file_digest(table) if isinstance(table, Path) else ""


def _select(tables: list[list[Record]], part: Part) -> list[list[Record]]:
    """Hold out whole tables if there are enough of them, and otherwise single records."""
    if part in ("train", "val"):
        return tables
    groups = tables if len(tables) >= HELD_OUT else [[record] for records in tables for record in records]
    drawn = np.random.default_rng(0).permutation(len(groups))[: max(len(groups) // HELD_OUT, len(groups) > 1)]
    held = set(drawn.tolist())
    return [group for place, group in enumerate(groups) if (place in held) == (part == "held")]


@dataclass(frozen=True)
class _Worker:
    encoding: Encoding
    hinted: bool

    def __call__(self, records: Sequence[Record]) -> list[tuple[bytes, dict[str, Any]]]:
        cases, encoded = Cases(), []
        for record in records:
            with _placed(record):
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
    with (folder / EXAMPLES).open("wb") as file, progress_bar(f"encoding {name}", total) as advance:
        for encoded in _mapped(worker, chunks, workers):
            for stored, entry in encoded:
                file.write(stored)
                for key, value in entry.items():
                    index[key].append(value)
            advance(len(encoded))
    (folder / INDEX).write_text(json.dumps({"version": VERSION, **index}))


def _mapped(worker: _Worker, chunks: list[list[Record]], workers: int) -> Iterator[list[tuple[bytes, dict[str, Any]]]]:
    if workers <= 1:
        yield from map(worker, chunks)
        return
    with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _follow_parent) as pool:
        yield from pool.map(worker, chunks)


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end when it ends, even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=watch, daemon=True).start()
