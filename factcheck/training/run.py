"""The run folder: its settings, checkpoints and metrics log, and the model that it ends as."""

import hashlib
import json
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from factcheck.errors import FactcheckError
from factcheck.files import read_text, read_versioned, write_text
from factcheck.records import read_records, to_line
from factcheck.samoe.folder import CONFIG
from factcheck.samoe.schema import validated

VERSION = 1
STATE = "run.json"
METRICS = "metrics.jsonl"


@dataclass
class State:
    version: int = VERSION
    settings: dict[str, Any] = field(default_factory=dict)
    digests: dict[str, str] = field(default_factory=dict)  # of the files that the current stage reads
    finished: list[int] = field(default_factory=list)
    published: list[str] = field(default_factory=list)  # the model's files


class Run:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.state = self._read()

    def _read(self) -> State:
        path = self.folder / STATE
        if path.exists():
            return validated(State, read_versioned(path, VERSION), path)
        if self.folder.exists() and (self.folder.is_file() or any(self.folder.glob("[!.]*"))):
            raise FactcheckError(f"{self.folder}: exists and is not a run folder; choose another --run")
        return State()

    def checkpoint(self, stage: int) -> Path:
        return self.folder / f"stage{stage}" / "checkpoint.safetensors"

    def best(self, stage: int, step: int) -> Path:
        return self.checkpoint(stage).with_name(f"best-{step}.safetensors")

    def begun(self, stage: int) -> bool:
        return stage in self.state.finished or self.checkpoint(stage).exists()

    @contextmanager
    def held(self) -> Iterator[None]:
        """Keep other trainings out, and clear what a killed one left half written."""
        self.folder.mkdir(parents=True, exist_ok=True)
        busy = FactcheckError(f"{self.folder}: another training is using this run; choose another --run")
        try:
            lock = FileLock(self.folder / ".lock").acquire(timeout=0)
        except Timeout:
            raise busy from None
        with lock:
            if self._read() != self.state:
                raise busy
            for draft in [*self.folder.glob(".draft-*"), *self.folder.glob("stage[12]/.*")]:
                _remove(draft)
            yield

    def begin(self, settings: dict[str, Any], digests: dict[str, str]) -> None:
        self.state.settings, self.state.digests = settings, digests
        self._write()
        with suppress(OSError, FactcheckError):
            write_text(_last_run_file(), str(self.folder.resolve()))

    def forget(self, first_stage: int) -> None:
        """Discard this stage and those after it. Files that training did not write stay."""
        for stage in range(first_stage, 3):
            _remove(self.checkpoint(stage).parent)
            self.log(stage, [])
        self.state.finished = [stage for stage in self.state.finished if stage < first_stage]
        self._write()
        if not self.state.finished:
            for name in {path.name for path in self.folder.iterdir()}.intersection(self.state.published):
                _remove(self.folder / name)

    def log(self, stage: int, evaluations: Sequence[dict[str, Any]]) -> None:
        path = self.folder / METRICS
        logged = [record.fields for record in read_records(path)] if path.exists() else []
        others = [line for line in logged if line.get("stage") != stage]
        if logged or evaluations:
            write_text(path, "".join(map(to_line, [*others, *evaluations])))

    def keep_only(self, stage: int, best_step: int | None) -> None:
        for path in self.checkpoint(stage).parent.glob("best-*"):
            if best_step is None or path != self.best(stage, best_step):
                path.unlink()

    def finish(self, stage: int, publish: Callable[[Path], None]) -> None:
        draft = self.folder / ".draft-model"
        draft.mkdir()
        publish(draft)
        paths = sorted(draft.iterdir(), key=lambda path: path.name == CONFIG)  # last, since it makes the folder a model
        self.state.published = [path.name for path in paths]
        self._write()
        for path in paths:
            if path.is_dir():
                _remove(self.folder / path.name)
            path.replace(self.folder / path.name)
        draft.rmdir()
        self.state.finished.append(stage)
        self._write()
        _remove(self.checkpoint(stage).parent)

    def _write(self) -> None:
        write_text(self.folder / STATE, json.dumps(asdict(self.state), indent=2) + "\n")


def last_run() -> Path | None:
    """The run that was trained last from this working folder."""
    folder = Path(read_text(_last_run_file())) if _last_run_file().is_file() else None
    return folder if folder and (folder / STATE).is_file() else None


def _last_run_file() -> Path:
    return user_cache_path("factcheck") / "last-run" / hashlib.sha256(bytes(Path.cwd())).hexdigest()[:16]


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
