"""Timing commands and functions."""

import contextlib
import os
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil


@dataclass(frozen=True)
class Setting:
    folder: Path  # scratch space
    size: str
    data: Path | None
    backbone: str | None
    device: str

    def pick(self, smoke, quick, full):
        return {"smoke": smoke, "quick": quick, "full": full}[self.size]


class Row(NamedTuple):
    work: str
    ours: str
    peer: str
    ratio: str


class Usage(NamedTuple):
    seconds: float
    megabytes: float  # the peak of the resident memory, summed over the process and its workers

    def __str__(self):
        return f"{self.seconds:.2f} s, {self.megabytes:,.0f} MB"


def factcheck(*arguments):
    return [sys.executable, "-m", "factcheck", *map(str, arguments)]


def python(code, *arguments):
    return [sys.executable, "-c", code, *map(str, arguments)]


def run(command, cache=None):
    """Time a whole command, which must succeed. `cache` is a folder to use in place of the user's."""
    environment = os.environ | ({"XDG_CACHE_HOME": str(cache)} if cache else {})
    finished, sizes = threading.Event(), [0]

    def watch(process):
        while not finished.wait(0.05):
            with contextlib.suppress(psutil.Error):
                sizes.append(sum(one.memory_info().rss for one in [process, *process.children(recursive=True)]))

    with tempfile.TemporaryFile() as errors:
        started = time.perf_counter()
        process = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=errors, env=environment
        )
        threading.Thread(target=watch, args=(psutil.Process(process.pid),), daemon=True).start()
        code = process.wait()
        seconds = time.perf_counter() - started
        finished.set()
        if code:
            errors.seek(0)
            raise SystemExit(f"{' '.join(command)} exited with {code}:\n{errors.read().decode()}")
    return Usage(seconds, max(sizes) / 1e6)


def in_turns(commands, repeats):
    """Each command's median time and largest memory. They take turns, so that other load falls on all alike."""
    rounds = [[run(command) for command in commands] for _ in range(repeats)]
    return [
        Usage(median(usage.seconds for usage in usages), max(usage.megabytes for usage in usages))
        for usages in zip(*rounds, strict=True)
    ]


def timed(function, *arguments):
    started = time.perf_counter()
    result = function(*arguments)
    return time.perf_counter() - started, result
