"""Carrying out a plan, stage by stage."""

from contextlib import ExitStack

import torch

from factcheck.errors import FactcheckError
from factcheck.samoe.pool import pool_path
from factcheck.training.config import TrainConfig
from factcheck.training.fingerprint import file_digest
from factcheck.training.loop import fit
from factcheck.training.machine import Machine, open_machine
from factcheck.training.plan import Plan
from factcheck.training.progress import say
from factcheck.training.tasks import make_task


def train_stages(plan: Plan) -> None:
    with open_machine(plan.config) as machine, ExitStack() as lock:
        for stage in plan.stages:
            _train(plan, stage, machine, lock)


def _train(plan: Plan, stage: int, machine: Machine, lock: ExitStack) -> None:
    config, run, first = plan.config, plan.run, stage == plan.stages[0]
    afresh, digests = plan.afresh or not first, _digests(config, stage)
    changed = [path for path, digest in digests.items() if run.state.digests.get(path) != digest]
    if changed and not afresh:
        raise FactcheckError(f"{changed[0]}: has changed since stage {stage} began; restore it, or use --overwrite")
    torch.manual_seed(config.seed)
    continues = stage == 2 and (not first or 1 in run.state.finished)
    task = make_task(config, machine, stage, run.folder if continues else None)
    # Nothing in the run folder is touched until the data and the model have proved usable.
    machine.wait()
    if machine.is_main:
        if first:
            lock.enter_context(run.held())
        if afresh:
            run.forget(stage)
        run.begin(plan.settings, digests)
    machine.wait()
    best = fit(task, config.schedule(stage), run, stage, config.seed)
    if machine.is_main:
        say("  writing the model")
        task.model.cpu().eval()
        run.finish(stage, task.publish)
    machine.wait()
    kept = f"step {best['step']:,}" if best["step"] else "the starting weights, which no later step beat"
    say(f"stage {stage} finished: kept {kept} (validation {best['score']:.2%}); use it with --model {run.folder}")


def _digests(config: TrainConfig, stage: int) -> dict[str, str]:
    paths = [source.path for source in (*config.data, *config.val)]
    if stage == 1 and config.triggers:
        paths.append(pool_path(config.triggers))
    return {str(path): file_digest(path) for path in paths}
