"""From what the user asked for to a run folder, its settings and the stages left to train. Needs no torch."""

from dataclasses import dataclass
from pathlib import Path

from factcheck.errors import FactcheckError
from factcheck.samoe.folder import read_config
from factcheck.samoe.schema import validated
from factcheck.training.config import MACHINE_SETTINGS, TrainConfig
from factcheck.training.run import Run, last_run
from factcheck.training.settings import Settings, differences, from_preset, overlay, pool_of, preset_for

RUNS = Path("runs")


@dataclass(frozen=True)
class Plan:
    run: Run
    settings: Settings  # as the run stores them
    config: TrainConfig
    stages: tuple[int, ...]
    afresh: bool  # what the run holds of these stages is discarded


def make_plan(asked: Settings, folder: Path | None, stage: int | None, max_steps: int | None, overwrite: bool) -> Plan:
    start = asked.get("start") and str(asked["start"])
    run = Run(folder or _default_folder(asked, stage))
    stored, first = run.state.settings, stage or 1
    kept = [number for number in (1, 2) if run.begun(number) and not (overwrite and number >= first)]
    if kept or (stored and "data" not in asked and asked.get("preset") in (None, stored.get("preset"))):
        settings = overlay(stored, asked)
    else:
        settings = overlay(from_preset(asked.get("preset") or preset_for(start), start), asked)
    finished = [number for number in kept if number in run.state.finished]
    for number in (1, 2):
        if max_steps and number not in finished and isinstance(settings.get(f"stage{number}"), dict):
            settings = overlay(settings, {f"stage{number}": {"max_steps": max_steps}})
    config = validated(TrainConfig, settings, "settings")

    two_stages = config.stage2 is not None and len(_experts(config, run, finished)) > 1
    if stage == 2 and not two_stages:
        raise FactcheckError(
            "there is no stage 2: `stage2` is null in the preset or the settings, or there is one expert"
        )
    if stage == 2 and 1 not in finished and (1 in kept or not config.start):
        raise FactcheckError(f"{run.folder}: stage 1 has not finished; run `factcheck train --stage 1`, or give --run")
    wanted = (stage,) if stage else (1, 2) if two_stages else (1,)
    stages = tuple(number for number in wanted if number not in finished and number >= max(kept, default=0))
    if not stages:
        what = f"stage {stage} of this run" if stage else "this run"
        raise FactcheckError(f"{run.folder}: {what} is finished; choose another --run, or replace it with --overwrite")
    if not config.data:
        raise FactcheckError("there is nothing to train on; give --data FILE, a JSON Lines file of labelled records")
    free = {*MACHINE_SETTINGS, *(() if 2 in kept else ("stage2", "ability_variance"))}
    if kept and (changed := [name for name in differences(stored, settings) if name.split(".")[0] not in free]):
        raise FactcheckError(
            f"{run.folder}: this run began with another {changed[0]}; leave that as it was to go on, "
            "choose another --run, or replace it with --overwrite"
        )
    if config.start and Path(config.start) == run.folder.resolve():
        raise FactcheckError(
            f"{run.folder}: training here would replace the model it starts from; choose another --run"
        )
    if config.start and "backbone" in asked.get("network", ()) and not kept:
        raise FactcheckError("give --from or --backbone, not both: a model to fine-tune has its own backbone")
    return Plan(run, settings, config, stages, afresh=stages[0] not in kept)


def _default_folder(asked: Settings, stage: int | None) -> Path:
    last, preset = last_run(), asked.get("preset")
    going_on = "start" not in asked and (stage == 2 or "data" not in asked)
    if last and going_on and preset in (None, Run(last).state.settings.get("preset")):
        return last
    return RUNS / str(preset or preset_for(asked.get("start") and str(asked["start"])))


def _experts(config: TrainConfig, run: Run, finished: list[int]) -> tuple[str, ...]:
    return read_config(run.folder).experts if finished else pool_of(config).names
