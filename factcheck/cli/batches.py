"""Working through a stream in batches, in order and in flat memory: alone, on every core, or under torchrun."""

import gc
import os
import signal
import stat
import threading
import time
from collections.abc import Callable, Generator, Iterable, Iterator, Sized
from functools import partial
from itertools import chain, islice
from pathlib import Path
from queue import Queue
from typing import Any, Generic, TypeVar

from factcheck.records import STDIN, Line, read_lines

Item = TypeVar("Item")
Result = TypeVar("Result")
Batch = TypeVar("Batch", bound=Sized)

SECONDS_BEFORE_WORKERS = 0.5  # about what starting them costs, so a short stream never pays for it
BATCHES_A_ROUND = 8  # how many each torchrun process does between two exchanges
OBJECTS_A_COLLECTION = 50_000  # Python's own 700 spends a tenth of the time on short-lived readings

_work: Callable[[Any], Any]  # set in worker processes only


class _Ahead(Generic[Item]):
    """Runs an iterator in a thread, at most `limit` items ahead of its reader."""

    def __init__(self, items: Iterable[Item], limit: int) -> None:
        self._queue: Queue[Any] = Queue(limit)
        threading.Thread(target=self._fill, args=(items,), daemon=True).start()

    def _fill(self, items: Iterable[Item]) -> None:
        if hasattr(signal, "pthread_sigmask"):  # leave Ctrl-C to the main thread; workers started here inherit this
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            for item in items:
                self._queue.put(item)
            self._queue.put(StopIteration())
        except Exception as error:
            self._queue.put(error)

    def __iter__(self) -> "_Ahead[Item]":
        return self

    def __next__(self) -> Item:
        item = self._queue.get()
        if isinstance(item, Exception):
            self._queue.put(item)
            raise item
        return item

    def waiting(self) -> int:
        return self._queue.qsize()


def in_batches(items: Iterator[Item], size: int) -> Iterator[list[Item]]:
    while batch := list(islice(items, size)):
        yield batch


def read_batches(source: str, size: int) -> Iterator[list[Line]]:
    """A file comes in batches of `size`; a pipe in whatever has arrived, so that no line waits for the next."""
    lines = read_lines(source)
    if stat.S_ISREG((os.fstat(0) if source == STDIN else Path(source).stat()).st_mode):
        yield from in_batches(lines, size)
    else:
        arrived = _Ahead(lines, 4 * size)
        for first in arrived:
            yield [first, *islice(arrived, min(size - 1, arrived.waiting()))]


def on_every_core(
    work: Callable[[Batch], Result], batches: Iterator[Batch], size: int, jobs: int | None
) -> Generator[Result, None, None]:
    """Unless `jobs` says how many workers to use, start alone and hand over once the stream proves long."""
    gc.set_threshold(OBJECTS_A_COLLECTION)
    busy = 0.0
    for done, batch in enumerate(batches):
        if jobs is None and busy > SECONDS_BEFORE_WORKERS and len(batch) == size:
            jobs = _affordable_workers()
        if jobs is not None and jobs > 1:
            yield from _in_workers(work, chain([batch], batches), jobs)
            return
        started = time.perf_counter()
        result = work(batch)
        if done:  # the first batch also pays for loading
            busy += time.perf_counter() - started
        yield result


def _affordable_workers() -> int:
    """One for each core, as far as half the free memory holds copies of this process."""
    import joblib
    import psutil

    return max(1, min(joblib.cpu_count(), psutil.virtual_memory().available // 2 // psutil.Process().memory_info().rss))


def _in_workers(work: Callable[[Batch], Result], batches: Iterator[Batch], jobs: int) -> Iterator[Result]:
    from factcheck.workers import worker_pool

    os.environ.setdefault("OMP_NUM_THREADS", "1")
    with worker_pool(jobs, "--jobs 1", partial(_start_worker, work)) as pool:
        for future in _Ahead((pool.submit(_do_work, batch) for batch in batches), 3 * jobs):
            yield future.result()


def _start_worker(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    gc.set_threshold(OBJECTS_A_COLLECTION)


def _do_work(batch: Any) -> Any:
    return _work(batch)


def torchrun_rank() -> int | None:
    """This process's place among those that torchrun started, or None when it is alone."""
    if "TORCHELASTIC_RUN_ID" in os.environ and int(os.environ["WORLD_SIZE"]) > 1:
        return int(os.environ["RANK"])
    return None


def across_torchrun(work: Callable[[Batch], Result], batches: Iterator[Batch]) -> Generator[Result, None, None]:
    """Every process reads the whole stream and does its share. Rank 0 yields all the results, the others none."""
    import torch.distributed as group

    group.init_process_group("gloo")
    rank, ranks = group.get_rank(), group.get_world_size()
    for round_ in in_batches(batches, ranks * BATCHES_A_ROUND):
        shares: list[Any] = [None] * ranks
        group.gather_object([work(batch) for batch in round_[rank::ranks]], None if rank else shares)
        if not rank:
            yield from (shares[index % ranks][index // ranks] for index in range(len(round_)))
    group.barrier()
    group.destroy_process_group()
