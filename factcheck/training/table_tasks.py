"""The two stages of SaMoE, for either family."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

from factcheck.errors import FactcheckError
from factcheck.samoe.folder import WEIGHTS, ModelConfig, read_config, read_pool, write_config
from factcheck.samoe.losses import divergence, expert_ability, expert_losses, stage1_loss
from factcheck.samoe.mixture import SaMoE
from factcheck.samoe.pool import Pool
from factcheck.samoe.weights import recast, save_weights, silence_supervisor
from factcheck.training.batches import Batches
from factcheck.training.config import TrainConfig
from factcheck.training.dataset import UNVERIFIABLE, Dataset, load_datasets
from factcheck.training.families import open_family
from factcheck.training.machine import Machine
from factcheck.training.settings import pool_of
from factcheck.training.task import Task


class _MixtureTask(Task):
    model: SaMoE
    stage: int

    def __init__(self, config: TrainConfig, machine: Machine, pool: Pool, folder: Path | None) -> None:
        self.config, self.machine, self.pool = config, machine, pool
        with machine.one_first():
            self.family = open_family(config, folder)
            self.train, self.val = load_datasets(config, self.family.encoding, self.family.classes)
        names = read_config(folder).experts if folder else pool.names
        self.model = self.family.build(len(names))
        if names != pool.names:
            recast(self.model, names, pool.names)
        self.model.to(machine.device)
        self.sizes, self.weights = self.train.sizes, self.train.weights.tolist()

    def batch(self, dataset: Dataset, indices: Sequence[int]) -> dict[str, Tensor]:
        return self.machine.tensors(self.family.collate([dataset[index] for index in indices]))

    def labels(self, indices: Sequence[int]) -> Tensor:
        return torch.from_numpy(self.train.labels[list(indices)]).to(self.machine.device)

    def evaluate(self) -> dict[str, Any]:
        """Two-way accuracy on the records that are entailed or refuted."""

        def leanings(indices: list[int]) -> Tensor:
            opinions = self.model(self.batch(self.val, indices))
            both = torch.cat([opinions.probabilities.unsqueeze(1), opinions.experts], 1)
            return both[..., 1] >= both[..., 0]  # [batch, 1 + experts]

        val, decidable = self.val, self.val.labels != UNVERIFIABLE
        right = self.machine.predict(leanings, val.sizes).numpy() == val.labels[:, None]
        accuracy, *experts = right[decidable].mean(0).tolist()
        files = {source.path: decidable & (val.source_numbers == place) for place, source in enumerate(val.sources)}
        ambiguous = len({path.name for path in files}) < len(files)
        return {
            "score": float(np.average(right[decidable, 0], weights=val.weights[decidable])),
            "accuracy": accuracy,
            "experts": dict(zip(self.pool.names, experts, strict=True)),
            "files": {
                str(path) if ambiguous else path.name: float(right[among, 0].mean())
                for path, among in files.items()
                if among.any()
            },
        }

    def publish(self, folder: Path) -> None:
        stored = ModelConfig(self.config.family, self.pool.names, asdict(self.family.network), self.stage)
        save_weights(self.model, folder / WEIGHTS)
        write_config(folder, stored, self.pool)
        self.family.publish(self.model, folder, self.val)


class MultiExpertTask(_MixtureTask):
    """Stage 1: the extractor, the experts and the manager learn from the labels and the prior."""

    stage = 1

    def __init__(self, config: TrainConfig, machine: Machine) -> None:
        super().__init__(config, machine, pool_of(config), Path(config.start) if config.start else None)
        silence_supervisor(self.model)
        self.model.supervisor.requires_grad_(False)
        self._priors = torch.from_numpy(self.train.priors(self.pool)).to(machine.device)

    def loss(self, indices: Sequence[int]) -> Tensor:
        features = self.model.extractor(self.batch(self.train, indices))
        experts, manager = self.model.consult(features), self.model.manager(features)
        return stage1_loss(
            experts, manager, self.labels(indices), self._priors[list(indices)], self.config.manager_loss
        )


class SelfAdaptiveTask(_MixtureTask):
    """Stage 2: the supervisor alone learns which experts to trust. It is kept only if it does no worse than none."""

    stage = 2
    keep_start = True

    def __init__(self, config: TrainConfig, machine: Machine, stage1_model: Path | None) -> None:
        folder = stage1_model or Path(str(config.start))
        if not stage1_model and pool_of(config).names != read_config(folder).experts:
            raise FactcheckError("a pool with other types needs stage 1 too; leave out --stage 2")
        super().__init__(config, machine, read_pool(folder), folder)
        if stage1_model:
            silence_supervisor(self.model)
        self.model.eval().requires_grad_(False)
        self.model.supervisor.requires_grad_(True)
        self._targets = self._compute_targets()

    def _compute_targets(self) -> Tensor:
        """a_E and e_M, once and without dropout, for just the examples that the stage will come to."""
        schedule = self.config.schedule(2)
        batches = Batches(self.sizes, self.weights, schedule.batch_size, self.config.seed)
        steps = range(schedule.total_steps(batches.in_epoch))
        seen = sorted({index for _, batch in zip(steps, batches.after(0), strict=False) for index in batch})

        def compute(places: list[int]) -> Tensor:
            indices = [seen[place] for place in places]
            features = self.model.extractor(self.batch(self.train, indices))
            losses = expert_losses(self.model.consult(features), self.labels(indices))
            ability = expert_ability(losses, self.config.ability_variance)
            return torch.stack([ability, self.model.manager(features).float()], 1)

        targets = torch.full((len(self.train), 2, len(self.pool.names)), torch.nan)
        targets[seen] = self.machine.predict(compute, [self.sizes[index] for index in seen], "rating the experts")
        return targets.to(self.machine.device)

    def resume_training(self) -> None:
        self.model.supervisor.train()

    def loss(self, indices: Sequence[int]) -> Tensor:
        with torch.no_grad():
            features = self.model.extractor(self.batch(self.train, indices))
        ability, manager = self._targets[list(indices)].unbind(1)
        return divergence(ability, manager + self.model.supervisor(features))
