"""python -m benchmarks.articles: how many mistakes `audit` catches in data/articles, and its false alarms."""

import json
import subprocess
from collections import Counter
from pathlib import Path

from benchmarks.measure import factcheck

ARTICLES = Path(__file__).parent.parent / "data" / "articles"


def outcomes(folder):
    """Each sentence's label, with its verdict. One that `audit` split differently takes the verdicts of its parts."""
    command = factcheck("audit", folder / "article.md", *sorted(folder.glob("*.csv")), "--json")
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    findings = [json.loads(line) for line in printed.splitlines()]
    for record in map(json.loads, (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines()):
        text = record["sentence"]
        verdicts = {each["verdict"] for each in findings if each["statement"] in text or text in each["statement"]}
        yield record["label"], next((v for v in ("refuted", "entailed") if v in verdicts), "unverifiable")


def main():
    counts = Counter(pair for folder in sorted(ARTICLES.glob("*/")) for pair in outcomes(folder))
    labels = Counter(label for label, _ in counts.elements())
    alarms = counts["entailed", "refuted"] + counts["unverifiable", "refuted"]
    print(f"Mistakes caught: {counts['refuted', 'refuted']} of {labels['refuted']}")
    print(f"Mistakes confirmed as true: {counts['refuted', 'entailed']}")
    print(f"False alarms: {alarms} in {labels.total()} sentences")
    print(f"True sentences confirmed: {counts['entailed', 'entailed']} of {labels['entailed']}")


if __name__ == "__main__":
    main()
