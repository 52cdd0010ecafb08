"""The settings of the grounded network."""

from dataclasses import dataclass

# Features are hashed into embeddings, the first of which is padding. Words, which are many and mostly rare, have
# buckets of their own, so that none shares one with an operator.
BUCKETS = 45_000
WORD_BUCKETS = 15_000
GRAPH = "model.onnx"
CALIBRATION = "calibration.json"
VERSION = 1  # of the calibration file


@dataclass(frozen=True)
class GroundedConfig:
    width: int = 64
    layers: int = 2  # over the statement's tokens
    channels: int = 4  # ways in which a part of a reading can account for a token
    dropout: float = 0.12
    blind: float = 0.25  # the share of training examples whose readings are chosen without seeing how they came out

    def __post_init__(self) -> None:
        if min(self.width, self.channels) < 1 or self.layers < 0 or self.width % (4 * self.channels):
            raise ValueError("width must be a positive multiple of 4 times channels")
        if not (0 <= self.dropout < 1 and 0 <= self.blind < 1):
            raise ValueError("dropout and blind must be at least 0 and less than 1")
