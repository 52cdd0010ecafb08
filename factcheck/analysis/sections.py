"""A report as titled tables and plots, for the terminal and the page alike."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from factcheck.analysis.plots import Plot, plot
from factcheck.analysis.report import GROUPINGS, Report

MAX_GROUPS = 40
MAX_EVALUATIONS = 12
GROUP_TITLES = {"subset": "subset", "kind": "kind", "type": "reasoning type"}

Value = str | int | float | None  # an int is a count and a float is a share


@dataclass(frozen=True)
class Section:
    title: str
    note: str
    header: Sequence[str]
    rows: Sequence[Sequence[Value]]
    plot: Plot | None = None
    shaded: bool = False  # a matrix, best read by colour
    prose: bool = False  # holds sentences, so it needs the whole width

    def is_numeric(self, column: int) -> bool:
        return column > 0 and not self.prose and all(written(row[column])[:1] in "–0123456789" for row in self.rows)


def written(value: Value) -> str:
    if isinstance(value, float):
        return f"{value:.1%}"
    return f"{value:,}" if isinstance(value, int) else "–" if value is None else value


def sections(report: Report) -> list[Section]:
    parts = (_overall, _evidence, _groups, _confidence, _experts, _curves, _mistakes)
    return [section for part in parts for section in part(report) if section.rows]


def headline(report: Report) -> str:
    verdicts = ", ".join(f"{count:,} {verdict}" for verdict, count in report["verdicts"].items())
    text = f"Verdicts: {verdicts}." if any(report["verdicts"].values()) else "No verdicts."
    if report["errors"]:
        text += f" Left out of every figure for an error: {report['errors']:,}."
    unlabelled = sum(report["verdicts"].values()) - report["labelled"]
    if unlabelled and not report["labelled"]:
        return f"{text} No record has a `label`, so there is no accuracy to report."
    return f"{text} Without a label: {unlabelled:,}." if unlabelled else text


def _interval(figures: Report) -> str:
    low, high = figures["interval"]
    return f"{low * 100:.1f}–{high:.1%}"


def _overall(report: Report) -> Iterator[Section]:
    if not report["labelled"]:
        return
    rows: list[tuple[Value, ...]] = [
        ("Accuracy", report["accuracy"], f"{report['accuracy_basis']}; 95% interval {_interval(report)}"),
        ("Two-way", report["two_way_accuracy"], "by probability, on records labelled entailed or refuted"),
        ("Three-way", report["three_way_accuracy"], "the verdict equals the label"),
        ("Precision", report["definite_precision"], "of the definite verdicts, those that are right"),
        ("Decided", report["decided_share"], "of the decidable records, those given a definite verdict"),
        ("Calibration error", report["calibration_error"], "the expected gap between confidence and accuracy"),
    ]
    yield Section("Accuracy", "", ("Figure", "Value", "Meaning"), rows)
    confusion = [(label, *counts.values()) for label, counts in report["confusion"].items() if any(counts.values())]
    yield Section("Verdicts by label", "", ("Label", *report["verdicts"]), confusion)


def _evidence(report: Report) -> Iterator[Section]:
    evidence = [(name.replace("_", " "), value) for name, value in (report["evidence"] or {}).items()]
    yield Section("Evidence", "Scored as FEVER does, on the first five sentences.", ("Figure", "Value"), evidence)


def _groups(report: Report) -> Iterator[Section]:
    extra = {"Precision": "definite_precision", "Decided": "decided_share"}
    if report["accuracy_basis"] == "three-way":
        extra = {"Two-way": "two_way_accuracy"} | extra
    for grouping in GROUPINGS:
        groups = sorted(report[f"by_{grouping}"].items(), key=lambda group: -group[1]["labelled"])
        rows = [
            (name, group["labelled"], group["accuracy"], _interval(group), *(group[key] for key in extra.values()))
            for name, group in groups[:MAX_GROUPS]
        ]
        note = f"The largest {MAX_GROUPS} of {len(groups):,}; --json has them all." if len(groups) > MAX_GROUPS else ""
        header = (grouping.capitalize(), "Records", "Accuracy", "95% interval", *extra)
        yield Section(f"By {GROUP_TITLES[grouping]}", note, header, rows)


def _confidence(report: Report) -> Iterator[Section]:
    bins, coverage = report["calibration"], report["coverage"]
    yield Section(
        "Calibration",
        "A well calibrated model is right as often as it is confident.",
        ("Confidence", "Records", "Mean", "Accuracy"),
        [
            (f"{one['from'] * 100:.0f}–{one['to']:.0%}", one["records"], one["confidence"], one["accuracy"])
            for one in bins
        ],
        plot(
            "Confidence",
            "Accuracy",
            {"accuracy": [(one["confidence"], one["accuracy"]) for one in bins]},
            guide=[(0.5, 0.5), (1, 1)],
        ),
    )
    yield Section(
        "Accuracy against coverage",
        "Two-way accuracy when only the most confident records are answered.",
        ("Answered", "Down to confidence", "Accuracy"),
        [(written(one["coverage"]), one["confidence"], one["accuracy"]) for one in coverage[::-2][::-1]],
        plot("Share answered", "Accuracy", {"accuracy": [(one["coverage"], one["accuracy"]) for one in coverage]}),
    )


def _experts(report: Report) -> Iterator[Section]:
    if not (experts := report["experts"]):
        return
    names = experts["names"]
    accuracies = [*experts["accuracy_by_type"].items(), ("all", experts["accuracy"])] if experts["accuracy"] else []
    rows = [(name, *by_expert.values()) for name, by_expert in accuracies]
    yield Section("Experts' accuracy", "A column for each expert.", ("Reasoning type", *names), rows, shaded=True)
    yield Section(
        "Experts' agreement",
        f"The share of records on which two vote alike. All agree on {experts['unanimous']:.1%}.",
        ("Expert", *names),
        [(name, *row) for name, row in zip(names, experts["agreement"], strict=True)],
        shaded=True,
    )
    at_least = list(enumerate(experts["at_least_k_right"], 1))
    yield Section(
        "At least k experts right",
        "The share for k = 1 is the most that any weighting of these experts could reach.",
        ("k", "Records"),
        [(str(k), part) for k, part in at_least],
        plot("k", "Records", {"records": at_least}, x_counts=True),
    )
    yield Section("Experts' weights", "", ("Expert", "Mean weight"), list(experts["mean_weight"].items()))
    top = [(name.replace("_", " "), *shares) for name, shares in experts["top_k"].items()]
    header = ("Weights", *(f"Top {k}" for k in range(1, len(top[0]) if top else 0)))
    yield Section("Top-k accuracy of the weights", "How often the best expert is among the k heaviest.", header, top)


def _curves(report: Report) -> Iterator[Section]:
    for stage, group in groupby(report.get("curves", ()), key=lambda evaluation: evaluation["stage"]):
        log: list[dict[str, Any]] = [evaluation for evaluation in group if evaluation["score"] is not None]
        if not log:
            continue
        best = max(reversed(log), key=lambda evaluation: evaluation["score"])  # of equals, training keeps the latest
        names = list(best["experts"])
        lines = {"whole model": [(one["step"], one["score"]) for one in log]}
        lines |= {
            name: [(one["step"], one["experts"][name]) for one in log if name in one["experts"]] for name in names
        }
        shown = log[:: -math.ceil(len(log) / MAX_EVALUATIONS)][::-1]
        yield Section(
            f"Learning curves, stage {stage}",
            f"On the validation data. Best: {best['score']:.1%} at step {best['step']:,}.",
            ("Step", "Score", *names),
            [(written(one["step"]), one["score"], *map(one["experts"].get, names)) for one in shown],
            plot("Step", "Score", lines, x_counts=True),
        )


def _mistakes(report: Report) -> Iterator[Section]:
    rows = [
        (one["statement"], one["explanation"], one["label"], one["verdict"], one["confidence"], one["place"])
        for one in report["mistakes"]
    ]
    header = ("Statement", "Explanation", "Label", "Verdict", "Confidence", "Record")
    yield Section("Most confident mistakes", "", header, rows, prose=True)
