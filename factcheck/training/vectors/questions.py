"""What the vectors are tuned on: which of several names a text speaks of."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

from factcheck.linking.sheet import sheet_of
from factcheck.tables.read import read_table
from factcheck.training.sketches.invent import labels_of
from factcheck.training.sketches.sketch import STYLES, Sketch, read_sketches
from factcheck.training.splits import by_table


class Question(NamedTuple):
    text: str
    names: tuple[str, ...]  # headers, or the cells of a column
    meant: tuple[bool, ...]
    source: str  # the table or the sketch


def questions(path: Path) -> list[Question]:
    """From records that name their `columns`, from glosses or from sketches."""
    if path.suffix == ".jsonl":
        found = _of_records(path)
    elif path.parent.name == "glosses":
        found = _of_glosses(path)
    else:
        found = (question for sketch in read_sketches(path) for question in _of_sketch(sketch))
    return [question for question in dict.fromkeys(found) if len(set(question.meant)) == 2]


def _of_records(path: Path) -> Iterator[Question]:
    for records in by_table(path):
        assert isinstance(records[0].table, Path)
        sheet = sheet_of(read_table(records[0].table))
        names = tuple(measure.name for measure in sheet.measures if measure.adds_up and measure.part == "whole")
        for record in records:
            meant = tuple(name in record.fields.get("columns", ()) for name in names)
            yield Question(record.statement, names, meant, str(record.table))


def _one_of(source: str, text: str, names: Sequence[str], place: int) -> Question:
    return Question(text, tuple(names), tuple(at == place for at in range(len(names))), source)


def _of_glosses(path: Path) -> Iterator[Question]:
    """A line is `header|header : word, word`, and a blank line ends a table."""
    for group in path.read_text("utf-8").strip().split("\n\n"):
        lines = [line.partition(" : ") for line in group.strip().splitlines()]
        spellings = [headers.split("|") for headers, _, _ in lines]
        for style in range(STYLES):
            names = [headers[style % len(headers)] for headers in spellings]
            for place, (_, _, words) in enumerate(lines):
                texts = [*(f"{word}." for word in words.split(", ")), *spellings[place]]
                yield from (_one_of(lines[place][0], text, names, place) for text in texts if text != names[place])


def _of_sketch(sketch: Sketch) -> Iterator[Question]:
    one_of = partial(_one_of, sketch.name)
    for said, written in permutations(range(STYLES), 2):
        for place, column in enumerate(sketch.columns):
            yield one_of(column.header(said), [other.header(written) for other in sketch.columns], place)
    for labels in (labels_of(column.content) for column in sketch.columns):
        for place, others in enumerate(labels.values()):
            yield from (one_of(other, list(labels), place) for other in others if other not in labels)
    # A column of labels is found through its cells, unless it only says yes or no.
    unnamed = [c for c in sketch.columns if not c.is_key and c.content.count(";") < 2 and " ~ " not in c.content]
    for claim in sketch.claims:
        for sentence, formula in dict.fromkeys(claim.variant(way) for way in range(4)):
            used = set(re.findall(r"[a-z]+", re.sub(r"'.*?'", "", formula)))
            text, meant = re.sub(r"\{.*?\}", "", sentence), tuple(column.name in used for column in unnamed)
            yield from (Question(text, tuple(c.header(s) for c in unnamed), meant, sketch.name) for s in range(STYLES))
