"""FEVER's figures, as its official scorer defines them."""

from collections.abc import Collection, Sequence
from statistics import fmean
from typing import Any

from factcheck.records import Fields
from factcheck.text.document import SentenceId
from factcheck.text.fever import EVIDENCE_COUNTED, cited, gold_groups, has_a_group


def fever_metrics(records: Sequence[Fields]) -> dict[str, Any]:
    """The figures of labelled records. Without verdicts, as in `retrieve`'s output, only those of the evidence."""
    precisions, recalls, right, strict = [], [], [], []
    for record in records:
        groups, found = gold_groups(record["gold_evidence"]), cited(record)[:EVIDENCE_COUNTED]
        decidable, complete = record["label"] != "unverifiable", has_a_group(groups, found)
        if decidable:
            precisions.append(_precision({sentence for group in groups for sentence in group}, found))
            recalls.append(complete or not groups)
        if "verdict" in record:
            right.append(record["verdict"] == record["label"])
            strict.append(right[-1] and (complete or not decidable))
    figures: dict[str, Any] = {"claims": len(records), "claims_with_evidence": len(recalls)}
    if recalls:
        precision, recall = fmean(precisions), fmean(recalls)
        f1 = 2 * precision * recall / (precision + recall) if precision + recall else 0.0
        figures |= {"precision_at_5": precision, "recall_at_5": recall, "f1_at_5": f1}
    if right:
        figures |= {"label_accuracy": fmean(right), "fever_score": fmean(strict)}
    return figures


def _precision(gold: Collection[SentenceId], found: Sequence[SentenceId]) -> float:
    return fmean(sentence in gold for sentence in found) if found else 1.0
