"""The manual says what the product does."""

import os
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = ["README.md", "docs/verify.md", "docs/analyze.md", "docs/tables.md", "docs/audit.md"]


def examples_in(page):
    """Each runnable example as a command, and the lines that it must print. Other fences are not run."""
    for language, block in re.findall(r"^```(\w+)\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S):
        joined = block.replace("\\\n", "")
        if language == "python":
            yield [sys.executable, "-c", block], []
        elif language == "sh":
            yield from ((line, []) for line in joined.splitlines() if line.startswith(("factcheck ", "cat ")))
        elif language == "console":
            for example in re.split(r"^\$ ", joined, flags=re.M)[1:]:
                command, *lines = example.splitlines()
                yield command, [line for line in lines if line.strip() != "..."]


@pytest.mark.parametrize("page", PAGES)
def test_examples_run_as_written(page, tmp_path, examples):
    shutil.copytree(examples, tmp_path / "examples")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    found = list(examples_in(ROOT / page))
    assert found
    for command, lines in found:
        in_shell = isinstance(command, str)
        code = in_shell and re.search(r"# exits (\d+)$", command)
        done = subprocess.run(
            ["bash", "-o", "pipefail", "-c", command] if in_shell else command,
            cwd=tmp_path,
            env=os.environ | {"PATH": path, "COLUMNS": "110"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == (int(code[1]) if code else 0), (command, done.stderr)
        printed = "".join((done.stdout + done.stderr).split())
        assert [line for line in lines if "".join(line.split()) not in printed] == [], done.stdout


def test_command_reference_is_current():
    script = runpy.run_path(str(ROOT / "docs/write_commands.py"))
    assert script["PAGE"].read_text(encoding="utf-8") == script["reference"](), "run `make docs`"


def test_links_lead_to_files():
    broken = [
        f"{page.name}: {target}"
        for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
        for target in re.findall(r"\]\(([^)#:\s]+)(?:#[^)]*)?\)", page.read_text(encoding="utf-8"))
        if not (page.parent / target).exists()
    ]
    assert broken == []
