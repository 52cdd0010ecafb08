"""What training the ranker and the verdict model share: labelled claims, an index, and a cross-encoder."""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch

from factcheck.errors import FactcheckError
from factcheck.records import Record, placed, read_records
from factcheck.text.document import Sentence, SentenceId, tidy
from factcheck.text.encoder import CrossEncoder
from factcheck.text.fever import gold_groups
from factcheck.text.index import Index
from factcheck.training.config import Source, TrainConfig
from factcheck.training.machine import Machine
from factcheck.training.progress import say
from factcheck.training.splits import HELD_OUT
from factcheck.training.task import Task
from factcheck.verdict import Label


@dataclass(frozen=True)
class Claim:
    text: str
    label: Label | None
    gold: tuple[tuple[Sentence, ...], ...]  # groups
    weight: float

    @property
    def gold_ids(self) -> list[list[SentenceId]]:
        return [[sentence.id for sentence in group] for group in self.gold]

    @property
    def is_held_out(self) -> bool:
        """Claims about one document stay on one side."""
        return zlib.crc32((self.gold[0][0].document if self.gold else self.text).encode()) % HELD_OUT == 0


class TextTask(Task):
    def __init__(self, config: TrainConfig, machine: Machine, needs: str, usable: Callable[[Claim], bool]) -> None:
        if config.corpus is None:
            raise FactcheckError(f"the preset {config.preset} needs --corpus INDEX, a folder made by `factcheck index`")
        self.machine, self.index = machine, Index(config.corpus)
        self.claims, self.held = (list(filter(usable, self._read(files))) for files in (config.data, config.val))
        if not config.val:
            self.held = [claim for claim in self.claims if claim.is_held_out]
            self.claims = [claim for claim in self.claims if not claim.is_held_out]
        if not self.claims:
            raise FactcheckError(f"{config.data[0].path}: too few records have {needs}")
        if not self.held:
            raise FactcheckError(f"too few records to validate on have {needs}; give --val FILE with some")

    def adopt(self, encoder: CrossEncoder, config: TrainConfig) -> None:
        self.encoder, self.model = encoder, encoder.network
        if config.gradient_checkpointing:
            encoder.network.activation_checkpointing_enable()

    def share_of_held(self, succeeds: Callable[[Claim], bool]) -> float:
        def compute(indices: list[int]) -> torch.Tensor:
            return torch.tensor([succeeds(self.held[index]) for index in indices])

        weights = torch.tensor([claim.weight for claim in self.held])
        return float((self.machine.predict(compute, [0] * len(self.held)) * weights).sum() / weights.sum())

    def publish(self, folder: Path) -> None:
        self.encoder.save(folder)

    def _read(self, sources: Sequence[Source]) -> list[Claim]:
        claims, lacking = [], []
        for source in sources:
            for record in read_records(source.path):
                with placed(record.place):
                    claim = self._claim(record, source.weight)
                if claim:
                    claims.append(claim)
                else:
                    lacking.append(record.place)
        if len(lacking) > len(claims):
            raise FactcheckError(f"{lacking[0]}: {self.index.folder} lacks the gold sentences, as for most records")
        if lacking:
            say(f"left out {len(lacking):,} records whose gold sentences are not in the index, such as {lacking[0]}")
        return claims

    def _claim(self, record: Record, weight: float) -> Claim | None:
        groups = gold_groups(record.fields.get("gold_evidence"))
        known: dict[SentenceId, Sentence] = {}
        for document in {document for group in groups for document, _ in group}:
            known |= self.index.sentences(document)
        gold = tuple(tuple(known[one] for one in group) for group in groups if known.keys() >= set(group))
        return Claim(tidy(record.statement), record.label, gold, weight) if gold or not groups else None
