"""Worker processes that never outlive the command."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager

from factcheck.errors import FactcheckError


@contextmanager
def worker_pool(count: int, fewer: str, start: Callable[[], None] | None = None) -> Iterator[ProcessPoolExecutor]:
    """Each worker calls `start` first. `fewer` is the option that asks for one process."""
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start, (start,))
    try:
        yield pool
    except BrokenExecutor:
        raise FactcheckError(f"a worker process ended, perhaps out of memory; try {fewer}") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start(start: Callable[[], None] | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to answer
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    if start:
        start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
