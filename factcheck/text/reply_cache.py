"""A site's recent replies, kept on disk."""

import hashlib
import json
import os
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import platformdirs

from factcheck.errors import FactcheckError
from factcheck.files import check_version, write_text

VERSION = 1
DEFAULT_SECONDS = 3_600


class ReplyCache:
    def __init__(self) -> None:
        self.folder = platformdirs.user_cache_path("factcheck") / "wiki"
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # replies show what was asked
        seconds = os.environ.get("FACTCHECK_WIKI_CACHE_SECONDS") or str(DEFAULT_SECONDS)
        if not seconds.isdecimal():
            raise FactcheckError(f"FACTCHECK_WIKI_CACHE_SECONDS must be a whole number, not {seconds!r}")
        self._seconds = int(seconds)
        for path in self.folder.glob("[!.]*.json"):
            with suppress(FileNotFoundError):
                if self._age(path) > max(self._seconds, DEFAULT_SECONDS):
                    path.unlink()

    def get(self, request: Any) -> Any:
        """The stored reply, or None if there is no fresh and whole one."""
        path = self._path(request)
        try:
            stored = json.loads(path.read_bytes()) if self._age(path) < self._seconds else None
        except (OSError, ValueError):
            return None
        if stored is None:
            return None
        check_version(stored, VERSION, path)
        return stored.get("reply")

    def put(self, request: Any, reply: Any) -> None:
        if self._seconds:
            write_text(self._path(request), json.dumps({"version": VERSION, "reply": reply}))

    def _path(self, request: Any) -> Path:
        return self.folder / f"{hashlib.sha256(json.dumps(request, sort_keys=True).encode()).hexdigest()}.json"

    @staticmethod
    def _age(path: Path) -> float:
        return time.time() - path.stat().st_mtime
