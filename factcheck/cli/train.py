"""factcheck train"""

from pathlib import Path
from typing import Annotated

from typer import Option

from factcheck.choices import Device

Files = list[str] | None


def train(
    data: Annotated[
        Files,
        Option(metavar="FILE", help="Labelled records. May be repeated; FILE:3 shows a file three times an epoch."),
    ] = None,
    val: Annotated[
        Files, Option(metavar="FILE", help="Records that pick the best checkpoint. Default: a tenth of --data.")
    ] = None,
    preset: Annotated[
        str | None, Option(metavar="NAME", help="grounded (the default), paper, small, ranker or verdict.")
    ] = None,
    stage: Annotated[int | None, Option(min=1, max=2, metavar="1|2", help="Train one stage. Default: both.")] = None,
    run: Annotated[
        Path | None, Option(metavar="DIR", help="The run folder. Default: runs/PRESET, or the last run to go on with.")
    ] = None,
    start: Annotated[
        str | None, Option("--from", metavar="MODEL", help="Fine-tune this model folder; `default` is the shipped one.")
    ] = None,
    triggers: Annotated[
        str | None, Option(metavar="FILE", help="The trigger pool, which sets the experts: a file or a shipped name.")
    ] = None,
    backbone: Annotated[
        str | None, Option(metavar="NAME", help="Another BERT- or RoBERTa-family encoder: a hub name or a folder.")
    ] = None,
    corpus: Annotated[str | None, Option(metavar="INDEX", help="The index that text presets retrieve from.")] = None,
    config: Annotated[Path | None, Option(metavar="FILE", help="YAML settings, laid over the preset's.")] = None,
    assignments: Annotated[
        list[str] | None,
        Option("--set", metavar="NAME=VALUE", help="One setting, such as stage1.epochs=4. May be repeated."),
    ] = None,
    max_steps: Annotated[int | None, Option(min=1, metavar="N", help="Shorten each stage to at most N steps.")] = None,
    seed: Annotated[
        int | None, Option(metavar="N", help="Seeds the weights, the order and dropout. Default: 0.")
    ] = None,
    device: Annotated[Device | None, Option(help="Where to train. Default: auto.")] = None,
    overwrite: Annotated[bool, Option("--overwrite", help="Discard what the run holds and start again.")] = False,
) -> None:
    """Train or fine-tune a model. The run folder is then a valid --model.

    An interrupted run goes on from its last checkpoint when the command is given again.

    \b
    Examples:
      factcheck train --stage 1 --data train.jsonl --val tune.jsonl
      factcheck train --stage 2
      factcheck train --from default --data mine.jsonl --triggers finance --run runs/mine
    """
    from factcheck.training.plan import make_plan
    from factcheck.training.settings import anchored, from_assignment, from_file, overlay

    options = {
        "preset": preset,
        "data": data or None,
        "val": val or None,
        "start": start,
        "triggers": triggers,
        "corpus": corpus,
        "seed": seed,
        "device": device,
        "network": backbone and {"backbone": backbone},
    }
    asked = from_file(config) if config else {}
    for layer in [
        {name: value for name, value in options.items() if value is not None},
        *map(from_assignment, assignments or []),
    ]:
        asked = overlay(asked, anchored(layer, Path()))
    plan = make_plan(asked, run, stage, max_steps, overwrite)

    from factcheck.training.stages import train_stages

    train_stages(plan)
