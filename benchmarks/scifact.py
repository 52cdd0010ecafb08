"""Accuracy, speed and memory on SciFact dev, beside the plain pipeline. Prints totals only.

python -m benchmarks.scifact FOLDER [RANKER ...]

FOLDER holds corpus.jsonl, claims_train.jsonl and claims_dev.jsonl. Each RANKER adds a row for `verify --ranker`.
"""

import resource
import sys
import tempfile
from pathlib import Path

from benchmarks.measure import factcheck, run
from factcheck.analysis.fever import fever_metrics
from factcheck.records import read_records

COLUMNS = "Pipeline", "Recall@5", "On unshared abstracts", "Label accuracy", "Definite verdicts right", "FEVER score"
COSTS = "Claims a CPU second", "Claims a second", "Memory"


def cpu_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def abstracts(record):
    return {document for group in record["gold_evidence"] for document, _ in group}


def figures(command, output, trained_on):
    before, usage = cpu_seconds(), run(command)
    seconds = cpu_seconds() - before
    records = [record.fields for record in read_records(output)]
    whole = fever_metrics(records)
    apart = fever_metrics([record for record in records if not abstracts(record) & trained_on])
    definite = [record["verdict"] == record["label"] for record in records if record["verdict"] != "unverifiable"]
    return (
        f"{whole['recall_at_5']:.1%} of {whole['claims_with_evidence']}",
        f"{apart['recall_at_5']:.1%} of {apart['claims_with_evidence']}",
        f"{whole['label_accuracy']:.1%}",
        f"{sum(definite) / len(definite):.1%} of {len(definite)}",
        f"{whole['fever_score']:.1%}",
        f"{len(records) / seconds:.2f}",
        f"{len(records) / usage.seconds:.2f}",
        f"{usage.megabytes:,.0f} MB",
    )


def main(folder, rankers, scratch):
    corpus, index, output = folder / "corpus.jsonl", scratch / "index", scratch / "verdicts.jsonl"
    run(factcheck("index", corpus, "--output", index))
    for split in ("train", "dev"):
        run(factcheck("convert", "scifact", folder / f"claims_{split}.jsonl", "--output", scratch / f"{split}.jsonl"))
    trained_on = set().union(*(abstracts(record.fields) for record in read_records(scratch / "train.jsonl")))
    verify = factcheck("verify", index, "--input", scratch / "dev.jsonl", "--output", output)
    commands = {
        "Baseline": [
            sys.executable,
            "-m",
            "benchmarks.text_baseline",
            *map(str, [corpus, scratch / "dev.jsonl", output]),
        ],
        "Defaults": verify,
        **{f"`--ranker {ranker}`": [*verify, "--ranker", ranker] for ranker in rankers},
    }
    print("|", " | ".join(COLUMNS + COSTS), "|\n|" + " --- |" * len(COLUMNS + COSTS))
    for name, command in commands.items():
        print("|", " | ".join([name, *figures(command, output, trained_on)]), "|", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        raise SystemExit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), sys.argv[2:], Path(scratch))
