"""Reading a corpus, one document at a time."""

import os
from collections.abc import Iterator
from pathlib import Path

from factcheck.errors import FactcheckError
from factcheck.files import read_text
from factcheck.records import Fields, placed, read_records
from factcheck.terminal import print_warning
from factcheck.text import fever
from factcheck.text.document import Document, tidy
from factcheck.text.prose import split_markdown, split_text

TEXT, MARKDOWN, RECORDS = (".txt", ".text"), (".md", ".markdown"), (".jsonl", ".ndjson")
MAX_TEXT_FILE_BYTES = 20_000_000
MAX_LINE_NUMBER = 100_000


def corpus_files(corpus: Path) -> list[Path]:
    """The file itself, or the readable files under a folder, hidden ones aside."""
    if not corpus.exists():
        raise FactcheckError(f"{corpus}: no such file or folder")
    found = sorted(_walk(corpus)) if corpus.is_dir() else [corpus]
    files = [path for path in found if path.suffix.lower() in TEXT + MARKDOWN + RECORDS]
    if not files:
        raise FactcheckError(f"{corpus}: a corpus is a .txt, .md or .jsonl file, or a folder of them")
    if others := sorted(set(found) - set(files)):
        print_warning(f"left out {len(others):,} that are not .txt, .md or .jsonl files, such as {others[0]}")
    return files


def read_documents(path: Path, corpus: Path) -> Iterator[tuple[str, Document]]:
    """Yield the documents of one of the corpus's files, each after its place."""
    if path.suffix.lower() not in RECORDS:
        yield str(path), _from_file(path, path.name if path == corpus else path.relative_to(corpus).as_posix())
        return
    for record in read_records(path):
        with placed(record.place):
            document = _from_record(record.fields)
        yield record.place, document


def _walk(folder: Path) -> Iterator[Path]:
    def fail(error: OSError) -> None:
        raise FactcheckError(f"{error.filename}: {error.strerror}")

    for parent, folders, names in os.walk(folder, onerror=fail):
        folders[:] = [name for name in folders if not name.startswith(".")]
        yield from (Path(parent, name) for name in names if not name.startswith("."))


def _from_file(path: Path, name: str) -> Document:
    if path.stat().st_size > MAX_TEXT_FILE_BYTES:
        raise FactcheckError(f"{path}: a text file may have {MAX_TEXT_FILE_BYTES // 1_000_000} MB at most; split it")
    text = read_text(path)
    if "\0" in text:
        raise FactcheckError(f"{path}: not UTF-8 text; save it as UTF-8")
    title, sentences = split_markdown(text) if path.suffix.lower() in MARKDOWN else ("", split_text(text))
    return Document(tidy(name), title or tidy(path.stem.replace("_", " ")), sentences)


def _from_record(fields: Fields) -> Document:
    title = fields.get("title") or ""
    if not isinstance(title, str | int):
        raise FactcheckError("`title` must be text")
    title = tidy(str(title))
    match fields:
        case {"id": str(page), "lines": str(lines)}:
            return Document(tidy(page), fever.page_title(page), _numbered_lines(lines))
        case {"id": str() | int() as name, "sentences": list(texts)} | {
            "doc_id": str() | int() as name,
            "abstract": list(texts),
        } if all(isinstance(text, str) for text in texts):
            return Document(tidy(str(name)), title, tuple(map(tidy, texts)))
        case {"id": str() | int() as name, "text": str(text)}:
            return Document(tidy(str(name)), title, split_text(text))
    raise FactcheckError('a document needs `id` and `text`, as in {"id": "a1", "title": "Oslo", "text": "..."}')


def _numbered_lines(lines: str) -> tuple[str, ...]:
    """FEVER writes "number TAB sentence TAB links" a line; a line break inside a link leaves a line with no number."""
    texts: dict[int, str] = {}
    for line in lines.split("\n"):
        number, text, *_ = *line.split("\t", 2), ""
        if text and number.isdecimal() and len(number) < 10 and int(number) <= MAX_LINE_NUMBER:
            texts.setdefault(int(number), fever.plain_sentence(text))
    return tuple(texts.get(number, "") for number in range(max(texts, default=-1) + 1))
