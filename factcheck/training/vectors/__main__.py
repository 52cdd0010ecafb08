"""Distil word vectors from two sentence encoders, tune them for linking, and save them in the package."""

import argparse
import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import save_file

from factcheck.language.tokens import spaced, stem
from factcheck.language.vectors import VECTORS_FILE, WIDTH, vectors
from factcheck.training.vectors.distil import common_stems, distilled, vocabulary
from factcheck.training.vectors.questions import Question, questions
from factcheck.training.vectors.tune import Tuner, adjustable, batched, tune


def main() -> None:
    parser = argparse.ArgumentParser("python -m factcheck.training.vectors", description=__doc__)
    parser.add_argument("data", type=Path, nargs="+", metavar="FILE", help="sketches, or records with `columns`")
    parser.add_argument("--val", type=Path, nargs="+", default=[], metavar="FILE", help="the same, to measure on")
    options = parser.parse_args()
    torch.manual_seed(0)
    asked = [question for path in options.data for question in questions(path)]
    said, written = _further_words(asked)
    known = vocabulary()
    stems, start = distilled([*known, *said, *written])
    common = common_stems() | (set(map(stem, said)) - set(map(stem, known)))
    _save(stems, common, start[:, :WIDTH])  # headers are split into words by what has a vector
    tuner = Tuner(start, adjustable(asked, vectors()))
    held = {path: batched(questions(path), vectors()) for path in options.val}
    before = {path: tuner.accuracy(batches) for path, batches in held.items()}
    tune(tuner, batched(asked, vectors()))
    for path, batches in held.items():
        print(
            f"{path}: the right names come first in {before[path]:.1%}, and once tuned in {tuner.accuracy(batches):.1%}"
        )
    _save(stems, common, tuner.vectors(torch.arange(len(stems))).detach())


def _further_words(asked: Sequence[Question]) -> tuple[list[str], list[str]]:
    """The lower-case words of sentences, and the words that the headers of several tables share."""
    sentences = (question.text for question in asked if question.text.endswith("."))
    sources = defaultdict(set)
    for name, source in {(name, question.source) for question in asked for name in question.names}:
        for word in re.findall(r"[a-z]+", spaced(name).lower()):
            sources[word].add(source)
    said = {word for sentence in sentences for word in re.findall(r"\b[a-z]{3,}\b", sentence)}
    return sorted(said), sorted(word for word, tables in sources.items() if len(tables) > 2)


def _save(stems: list[str], common: Collection[str], table: torch.Tensor) -> None:
    quantised = (127 * table / table.abs().amax(1, keepdim=True).clamp(min=1e-9)).round().numpy()
    tensors = {
        "stems": np.frombuffer("\n".join(stems).encode(), np.uint8),
        "common": np.array([word in common for word in stems]),
        "vectors": quantised.astype(np.int8),
        "scales": 1 / np.linalg.norm(quantised, axis=1).clip(1),
    }
    save_file(tensors, VECTORS_FILE)
    vectors.cache_clear()


if __name__ == "__main__":
    main()
