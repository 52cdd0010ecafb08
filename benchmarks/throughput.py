"""The whole `verify` command over many records, beside the network of TAPAS-base alone."""

from statistics import median

import torch
from transformers import TapasConfig, TapasForSequenceClassification

from benchmarks.data import records_file, write_sample
from benchmarks.measure import Row, factcheck, run, timed
from factcheck.records import read_lines

TOKENS = 512


def tapas_seconds(statements):
    """Random weights and tokens, padded as its tokenizer pads. Loading and tokenizing are left out."""
    model = TapasForSequenceClassification(TapasConfig(num_labels=2)).eval()
    ids = torch.randint(1000, 20_000, (1, TOKENS))
    with torch.inference_mode():
        return median([timed(model, ids)[0] for _ in range(statements + 1)][1:])


def measure(setting):
    records, name = records_file(setting, setting.pick(100, 12_000, 50_000))
    if setting.size == "smoke":
        records = write_sample(records, setting.folder / "sample.jsonl", 100)
    count = sum(1 for _ in read_lines(records))
    ours = run(factcheck("verify", "--input", records, "--output", setting.folder / "verdicts.jsonl"))
    rate, peer = count / ours.seconds, 1 / tapas_seconds(setting.pick(1, 6, 30))
    yield Row(
        f"`verify` over {name} ({count:,} statements), whole command",
        f"{rate:,.0f} a second, {ours.megabytes:,.0f} MB",
        f"TAPAS-base: {peer:.2f} a second",
        f"{rate / peer:,.0f}× as fast",
    )
