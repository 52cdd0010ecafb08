"""Fixtures that run the real command."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


@dataclass
class Result:
    code: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def json(self):
        (record,) = self.records
        return record

    @property
    def error(self):
        """The one line with which bad input was refused."""
        (line,) = self.err.splitlines()
        assert line.startswith("error: ")
        return line


def run_factcheck(*arguments, stdin=None, code=0, env=None, cwd=None):
    """Run the command in a new process, and check its exit code unless `code` is None."""
    if isinstance(stdin, list):
        stdin = "".join(json.dumps(record) + "\n" for record in stdin)
    if isinstance(stdin, str):
        stdin = stdin.encode()
    done = subprocess.run(
        [sys.executable, "-m", "factcheck", *map(str, arguments)],
        capture_output=True,
        cwd=cwd,
        env=os.environ | {"COLUMNS": "120", "NO_COLOR": "1"} | (env or {}),
        **({"stdin": subprocess.DEVNULL} if stdin is None else {"input": stdin}),
    )
    result = Result(done.returncode, done.stdout.decode(), done.stderr.decode())
    assert "Traceback" not in result.err, result.err
    assert code is None or result.code == code, result.err
    return result


@pytest.fixture(scope="session")
def run():
    """The command, for fixtures that outlive one test. Pass `cwd`."""
    return run_factcheck


@pytest.fixture
def factcheck(tmp_path):
    """The command, run in the test's own folder."""
    return lambda *arguments, **options: run_factcheck(*arguments, **{"cwd": tmp_path} | options)


@pytest.fixture
def write(tmp_path):
    """Write text, bytes or a list of records into the test's folder, and return the path."""

    def write(name, content):
        if isinstance(content, list):
            content = "".join(json.dumps(record) + "\n" for record in content)
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture(scope="session")
def examples():
    return ROOT / "examples"
