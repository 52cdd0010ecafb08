"""FEVER's way of writing labels, titles, sentences and evidence."""

import re
from collections.abc import Collection, Iterable
from typing import Any

from factcheck.errors import FactcheckError
from factcheck.records import Fields
from factcheck.text.document import SentenceId, sentence_id, tidy
from factcheck.verdict import Label

FEVER_LABELS: dict[Label, str] = {"entailed": "SUPPORTS", "refuted": "REFUTES", "unverifiable": "NOT ENOUGH INFO"}
EVIDENCE_COUNTED = 5

_SIGNS = {"LRB": "(", "RRB": ")", "LSB": "[", "RSB": "]", "LCB": "{", "RCB": "}", "COLON": ":"}
_ESCAPE = re.compile(r"-([LR][RSC]B|COLON)-")
_BARE_ESCAPE = re.compile(r"(?<![\w-])([LR][RSC]B)(?![\w-])")
_TOKEN_SPACE = re.compile(r" (?=[,.;:!?%)\]}]+(?: |$)|'(?:'|s\b| )|n't\b)|(?<=[(\[{$]) |(?<=``) ")


def page_title(page: str) -> str:
    return tidy(_unescaped(page).replace("_", " "))


def plain_sentence(text: str) -> str:
    """Undo the tokenisation: ``He -LRB- born 1970 -RRB- won .`` becomes ``He (born 1970) won.``"""
    return _TOKEN_SPACE.sub("", tidy(_unescaped(text))).replace("``", '"').replace("''", '"')


def with_hyphens(text: str) -> str:
    """Restore the escapes of the ranker's files, which write LRB for -LRB-."""
    return _BARE_ESCAPE.sub(r"-\1-", text)


def gold_groups(evidence: Any) -> list[list[SentenceId]]:
    """Check a record's `gold_evidence`. Any one group decides the claim, with all its sentences."""
    match evidence:
        case None:
            return []
        case list() if all(isinstance(group, list) and all(map(_is_pair, group)) for group in evidence):
            return [[sentence_id(*pair) for pair in group] for group in evidence if group]
    raise FactcheckError('`gold_evidence` must be groups of [document, sentence], such as [[["Oslo", 0]]]')


def cited(fields: Fields) -> list[SentenceId]:
    """The sentences in a record's `evidence`, best first."""
    evidence = fields.get("evidence", [])
    if isinstance(evidence, list) and all(isinstance(passage, dict) for passage in evidence):
        pairs = [(passage.get("document"), passage.get("sentence")) for passage in evidence]
        if all(map(_is_pair, pairs)):
            return [sentence_id(*pair) for pair in pairs]
    raise FactcheckError("`evidence` must be a list of {document, sentence}, as `verify` writes for text")


def has_a_group(groups: Iterable[Iterable[SentenceId]], found: Collection[SentenceId]) -> bool:
    return any(all(sentence in found for sentence in group) for group in groups)


def _is_pair(pair: Any) -> bool:
    match pair:
        case [str() | int(), int()]:
            return True
    return False


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda match: _SIGNS[match[1]], text)
