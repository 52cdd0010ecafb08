"""Published claims as records, and verdicts as FEVER's submissions."""

import hashlib
from collections.abc import Callable, Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Any

from factcheck.errors import FactcheckError
from factcheck.records import Fields, Record, placed, read_records, source_name
from factcheck.text import fever
from factcheck.text.corpus import MAX_LINE_NUMBER
from factcheck.text.document import tidy


class Pool:
    """The corpus made of the sentences that come with the claims."""

    def __init__(self) -> None:
        self._documents: dict[str, tuple[str, dict[int, str]]] = {}
        self._numbers: dict[tuple[str, str], int] = {}

    def __bool__(self) -> bool:
        return bool(self._documents)

    def add(self, document: str, title: str, text: str, number: int | None = None) -> list[Any]:
        """Return the sentence's [document, number]. Without a number, it takes its document's next."""
        _, texts = self._documents.setdefault(document, (title, {}))
        if number is None:
            number = self._numbers.setdefault((document, text), len(texts))
        elif not 0 <= number <= MAX_LINE_NUMBER:
            raise ValueError(number)
        texts[number] = text
        return [document, number]

    def documents(self) -> Iterator[Fields]:
        for name, (title, texts) in self._documents.items():
            yield {"id": name, "title": title, "sentences": [texts.get(n, "") for n in range(max(texts) + 1)]}


def converted(source: str | Path, convert: Callable[[Record], Fields], kind: str) -> Iterator[Fields]:
    """`kind` says what each line should be."""
    record = None
    for record in read_records(source):
        with placed(record.place):
            try:
                fields = convert(record)
            except (LookupError, TypeError, ValueError, AttributeError):
                raise FactcheckError(f"not {kind}") from None
        yield fields
    if record is None:
        raise FactcheckError(f"{source_name(source)}: holds no records")


def from_fever(pool: Pool, record: Record) -> Fields:
    """Some copies give the gold sentences' text and not their pages; each sentence is then a document."""
    if "evidence" in record.fields:
        groups = [
            [[tidy(page), int(number)] for _, _, page, number in group if page is not None]
            for group in record.fields["evidence"]
        ]
    else:
        texts = map(fever.plain_sentence, record.fields.get("evidence_text", ()))
        groups = [[pool.add(hashlib.sha256(text.encode()).hexdigest()[:16], "", text)] for text in texts]
    return _record(record, groups)


def from_scifact(record: Record) -> Fields:
    if "evidence" not in record.fields:  # the test split
        return _record(record, [])
    rationales = [(document, one) for document, group in record.fields["evidence"].items() for one in group]
    groups = [[[document, int(number)] for number in one["sentences"]] for document, one in rationales]
    return _record(
        Record(record.fields | {"label": rationales[0][1]["label"] if rationales else "unverifiable"}), groups
    )


def from_fm2(pool: Pool, record: Record) -> Fields:
    """The gold sentences are one group. Sentences join their page in alphabetical order, which hides the gold ones."""
    page = tidy(record.fields["wikipedia_page"])
    gold, others = (
        [tidy(one["text"]) for one in record.fields[name]] for name in ("gold_evidence", "retrieved_evidence")
    )
    places = {text: pool.add(page, page, text) for text in sorted({*gold, *others})}
    return _record(Record(record.fields | {"claim": record.fields["text"]}), [[places[text] for text in gold]])


def from_kgat(pool: Pool, record: Record) -> Fields:
    """The flags do not say which sentences belong together, so each gold one is a group."""
    groups = []
    for page, number, text, flag in record.fields["evidence"]:
        sentence = fever.plain_sentence(fever.with_hyphens(text))
        place = pool.add(tidy(page), fever.page_title(page), sentence, int(number))
        if flag == 1:
            groups.append([place])
    return _record(record, groups)


def from_prediction(record: Record) -> Fields:
    verdict = Record({"label": record.fields["predicted_label"]}).label
    evidence = [{"document": page, "sentence": number} for page, number in record.fields["predicted_evidence"]]
    return {
        "verdict": verdict,
        "probability": {"entailed": 1, "refuted": 0}.get(verdict or "", 0.5),
        "evidence": evidence,
    }


def with_predictions(records: Iterator[Fields], predictions: Path) -> Iterator[Fields]:
    """Line by line, as the official scorer pairs them."""
    for record, prediction in zip_longest(records, converted(predictions, from_prediction, "a FEVER prediction")):
        if record is None or prediction is None:
            raise FactcheckError(f"{predictions}: must have one line for each claim, in the same order")
        yield record | prediction


def to_submission(record: Record) -> Fields:
    if "verdict" not in record.fields:
        raise FactcheckError("the record has no `verdict`; a submission needs one from `verify` for every claim")
    return {
        "id": record.fields["id"],
        "predicted_label": fever.FEVER_LABELS[record.fields["verdict"]],
        "predicted_evidence": fever.cited(record.fields)[: fever.EVIDENCE_COUNTED],
    }


def _record(record: Record, groups: list[list[list[Any]]]) -> Fields:
    fields = {"id": record.fields["id"], "statement": record.statement}
    distinct = [group for number, group in enumerate(groups) if group and group not in groups[:number]]
    return fields | {"label": record.label, "gold_evidence": distinct} if record.label else fields
