"""Records: JSON Lines in and out, streamed."""

import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from factcheck.errors import FactcheckError
from factcheck.files import Inputs, as_text, atomic_file
from factcheck.verdict import Label

Fields = dict[str, Any]
Result = TypeVar("Result")

STDIN = "-"
MAX_STATEMENT_LENGTH = 2_000
MAX_LINE_LENGTH = 100_000_000

_LABEL_SPELLINGS: dict[Label, tuple[str, ...]] = {
    "entailed": ("entailed", "supports", "supported", "support", "true", "1", "1.0"),
    "refuted": ("refuted", "refutes", "contradict", "false", "0", "0.0"),
    "unverifiable": ("unverifiable", "not enough info", "nei"),
}
_LABELS = {spelling: label for label, spellings in _LABEL_SPELLINGS.items() for spelling in spellings}
_NOT_TEXT = "not UTF-8 text; save it as JSON Lines in UTF-8"
_DESCRIPTORS = ("/dev", "/dev/fd", "/proc/self/fd")  # where /dev/stdin and a shell's <(...) lie
_UNDECODED = re.compile("[\udc80-\udcff]")
# JSON allows these unescaped, but terminals act on them, line splitters break at them, or UTF-8 cannot hold them.
_TO_ESCAPE = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


@dataclass(frozen=True)
class Record:
    """One record. Its errors do not name `place`: whoever reports them adds it."""

    fields: Fields
    folder: Path = Path()  # what a table's path is relative to
    place: str = ""  # "claims.jsonl:7"

    @property
    def has_statement(self) -> bool:
        return self._stated is not None

    @property
    def statement(self) -> str:
        if not self.has_statement:
            raise FactcheckError("the record has no `statement`")
        return checked_statement(self._stated)

    @property
    def caption(self) -> str | None:
        caption = self.fields.get("caption")
        return str(caption) if isinstance(caption, str | int) else None

    @property
    def table(self) -> Path | Fields | None:
        table = self.fields.get("table")
        if table is None or table == "":
            return None
        if isinstance(table, dict):
            return table
        if isinstance(table, str) and "\0" not in table and str(Path(table)) != STDIN:
            return self.folder / table
        raise FactcheckError('`table` must be a path or {"header": [...], "rows": [[...]]}')

    @property
    def label(self) -> Label | None:
        written = self.fields.get("label")
        spelling = "" if written is None else str(written).strip().lower().replace("_", " ")
        if spelling and spelling not in _LABELS:
            raise FactcheckError(f"`label` must be entailed, refuted or unverifiable, not {written!r:.40}")
        return _LABELS.get(spelling)

    @property
    def _stated(self) -> Any:
        statement = self.fields.get("statement")
        return self.fields.get("claim") if statement is None else statement


class Line(NamedTuple):
    """A line of a records file, not yet parsed."""

    source: str
    number: int
    text: str

    @property
    def place(self) -> str:
        return f"{source_name(self.source)}:{self.number}"

    def parse(self) -> Record:
        if _UNDECODED.search(self.text):
            raise FactcheckError(_NOT_TEXT)
        if self.text == "{":
            raise FactcheckError("not valid JSON Lines: a record takes one line; convert the file with `jq -c .`")
        try:
            fields = json.loads(self.text)
        except json.JSONDecodeError as error:
            raise FactcheckError(f"not valid JSON: {error.msg.removesuffix(' at')} at column {error.colno}") from None
        except (RecursionError, ValueError):
            raise FactcheckError("JSON that is nested too deeply or holds an overlong number") from None
        if not isinstance(fields, dict):
            raise FactcheckError('each line must be one JSON object, such as {"statement": "..."}')
        folder = Path(self.source).parent
        return Record(fields, Path() if str(folder) in _DESCRIPTORS else folder, self.place)


@contextmanager
def placed(place: str) -> Iterator[None]:
    """Start any error with the place where it arose."""
    try:
        yield
    except FactcheckError as error:
        raise FactcheckError(f"{place}: {error}") from None
    except Exception as error:
        error.add_note(f"at {place}")
        raise


def attempt(action: Callable[..., Result], *arguments: Any) -> Result | FactcheckError:
    """The result or, for bad input, the error, so that one record's fault does not stop the others."""
    try:
        return action(*arguments)
    except FactcheckError as error:
        return error


def checked_statement(statement: Any) -> str:
    if not isinstance(statement, str):
        raise FactcheckError("the statement must be text")
    if not statement.strip():
        raise FactcheckError("the statement is empty")
    if len(statement) > MAX_STATEMENT_LENGTH:
        raise FactcheckError(
            f"the statement has {len(statement):,} characters and the limit is {MAX_STATEMENT_LENGTH:,}; "
            "check a document with `factcheck audit`"
        )
    return statement


def source_name(source: str | Path) -> str:
    return "standard input" if str(source) == STDIN else str(source)


def read_lines(source: str | Path) -> Iterator[Line]:
    """Yield the lines that are not blank, from a file or from standard input."""
    name, piped = source_name(source), str(source) == STDIN
    try:
        with (
            open(sys.stdin.fileno() if piped else source, "rb", closefd=not piped) as data,  # noqa: PTH123
            as_text(data, "surrogateescape") as file,
        ):
            for number, text in enumerate(iter(lambda: file.readline(MAX_LINE_LENGTH + 1), ""), 1):
                if len(text) > MAX_LINE_LENGTH:
                    raise FactcheckError(f"{name}:{number}: a line may have {MAX_LINE_LENGTH:,} characters at most")
                text = text.lstrip("\ufeff").strip()
                if number == 1 and (problem := _another_format(name, text, file.encoding)):
                    raise FactcheckError(f"{name}: {problem}")
                if text:
                    yield Line(str(source), number, text)
    except OSError as error:
        raise FactcheckError(f"{name}: {error.strerror}") from None
    except UnicodeError:
        raise FactcheckError(f"{name}: {_NOT_TEXT}") from None


def _another_format(name: str, first_line: str, encoding: str) -> str | None:
    """Such a file gets one message, and not one for each of its lines."""
    if "\0" in first_line or (not encoding.startswith("utf-8") and first_line[:1] not in ("", "{", "[")):
        return _NOT_TEXT
    if first_line == "[":
        return "a JSON array, not JSON Lines; convert it with `jq -c '.[]'`"
    if name.lower().endswith((".csv", ".tsv")) and first_line[:1] not in ("", "{"):
        return 'a table, not JSON Lines; records are one object a line, such as {"statement": "...", "table": "t.csv"}'
    return None


def read_records(source: str | Path) -> Iterator[Record]:
    """Yield every record, and stop with an error at the first line that is not one."""
    for line in read_lines(source):
        with placed(line.place):
            record = line.parse()
        yield record


def merged(fields: Mapping[str, Any], added: Mapping[str, Any], reserved: Iterable[str] = ()) -> Fields:
    """Add to a record's fields. One whose name is added or reserved is kept as `input_<name>`."""
    taken = {*added, *reserved}
    result = {}
    for name, value in fields.items():
        if name in taken:
            while name in taken or name in fields or name in result:
                name = f"input_{name}"
        result[name] = value
    return result | dict(added)


def to_line(fields: Mapping[str, Any]) -> str:
    text = json.dumps(fields, ensure_ascii=False)
    return _TO_ESCAPE.sub(lambda match: f"\\u{ord(match[0]):04x}", text) + "\n"


def write_records(output: Path, records: Iterable[Mapping[str, Any]], inputs: Inputs = ()) -> None:
    with atomic_file(output, inputs) as draft, draft.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(map(to_line, records))
