"""The examples of several files as one data set."""

from collections.abc import Sequence

import numpy as np

from factcheck.errors import FactcheckError
from factcheck.samoe.pool import Pool
from factcheck.samoe.prior import assess
from factcheck.training.config import Source, TrainConfig
from factcheck.training.features import Encoding, Example, Features, load_features
from factcheck.training.splits import Part
from factcheck.verdict import LABELS

UNVERIFIABLE = LABELS.index("unverifiable")


class Dataset:
    def __init__(self, sources: Sequence[Source], files: Sequence[Features], classes: int) -> None:
        """Records whose label is not among the first `classes` are left out."""
        self.sources = sources
        self._members = [
            (file, place, number)
            for number, file in enumerate(files)
            for place, label in enumerate(file.labels)
            if label < classes
        ]
        self.sizes = [file.sizes[place] for file, place, _ in self._members]
        self.labels = np.array([file.labels[place] for file, place, _ in self._members], np.int64)
        self.source_numbers = np.array([number for _, _, number in self._members], np.int64)
        self.weights = np.array([source.weight for source in sources])[self.source_numbers]

    def __len__(self) -> int:
        return len(self._members)

    def __getitem__(self, index: int) -> Example:
        file, place, _ = self._members[index]
        return file[place]

    def priors(self, pool: Pool) -> np.ndarray:
        found = (
            assess(pool, file.statements[place], file.table_words[place].split()) for file, place, _ in self._members
        )
        return np.array([list(prior.probabilities.values()) for prior in found], np.float32)  # [examples, experts]


def load_datasets(config: TrainConfig, encoding: Encoding, classes: int) -> tuple[Dataset, Dataset]:
    """The training set and the validation set, which is held out of the training files if none is given."""

    def load(sources: Sequence[Source], part: Part, option: str) -> Dataset:
        files = [load_features(source.path, part, encoding, config.workers) for source in sources]
        dataset = Dataset(sources, files, classes)
        if (dataset.labels == UNVERIFIABLE).all():
            raise FactcheckError(f"{sources[0].path}: too few records are labelled entailed or refuted; {option}")
        return dataset

    if config.val:
        val = load(config.val, "val", "give another --val")
        return load(config.data, "train", "give more --data"), val
    return load(config.data, "kept", "give more --data"), load(config.data, "held", "give --val FILE")
