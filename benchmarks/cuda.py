"""Checks the CUDA paths, then times the `paper` preset's training and inference on one GPU."""

import subprocess
import sys
from statistics import median

import torch

from benchmarks.data import EXAMPLES, records_file, write_sample
from benchmarks.measure import Row, factcheck, run, timed
from benchmarks.plain import Plain, largest_gap
from factcheck.checkers import load_checker
from factcheck.records import read_records
from factcheck.samoe.losses import stage1_loss

MICRO_BATCH = 8
HALF_PRECISION_GAP = 0.02


def plain_step_seconds(plain, cases, steps):
    plain.model.train()
    optimizer = torch.optim.AdamW(plain.model.parameters(), lr=0)  # the weights stay as they are
    batches = [plain.batch(cases[start : start + MICRO_BATCH]) for start in range(0, len(cases), MICRO_BATCH)]

    def step():
        for batch in batches:
            experts, manager, _ = plain.opinions(batch, supervised=False)
            labels = torch.ones(len(manager), dtype=torch.long, device=plain.device)
            stage1_loss(experts, manager, labels, torch.zeros_like(manager).softmax(-1), 0.1).backward()
        torch.nn.utils.clip_grad_norm_(plain.model.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        if plain.device == "cuda":
            torch.cuda.synchronize()

    return median([timed(step)[0] for _ in range(steps + 1)][1:])


def measure(setting):
    device = setting.device
    if device == "cuda":
        if not torch.cuda.is_available():
            raise SystemExit("torch finds no GPU here; `--device cpu --smoke` with a small --backbone rehearses this")
        subprocess.run(
            [sys.executable, "-m", "pytest", "-k", "cuda"], cwd=EXAMPLES.parent, stdout=sys.stderr, check=True
        )
    hardware = torch.cuda.get_device_name() if device == "cuda" else "the CPU, as a rehearsal"
    steps, batch_size, statements = setting.pick((2, 2, 2), (20, 32, 128), (100, 32, 512))
    records, name = records_file(setting, steps * batch_size)
    data = write_sample(records, setting.folder / "data.jsonl", steps * batch_size)
    val, folder = write_sample(records, setting.folder / "val.jsonl", 4), setting.folder / "run"

    # The log's `seconds` cover the steps alone: not loading, evaluating or saving.
    train = factcheck("train", "--preset", "paper", "--data", data, "--val", val, "--run", folder, "--device", device)
    train += ["--stage", "1", "--max-steps", str(steps), "--set", f"stage1.batch_size={batch_size}"]
    run(train + (["--backbone", setting.backbone] if setting.backbone else []))
    *_, last = read_records(folder / "metrics.jsonl")
    ours = last.fields["seconds"] / steps
    plain = Plain(folder, device)
    cases = plain.typical_cases(data, statements)
    peer = plain_step_seconds(plain, cases[:batch_size], setting.pick(1, 2, 10))
    yield Row(
        f"`paper` preset, training on {hardware}, {name}",
        f"{ours:.2f} s a step of {batch_size}",
        f"fp32, padded, with gradient checkpointing: {peer:.2f} s",
        f"{peer / ours:.1f}× as fast",
    )

    batches = [plain.batch(cases[start : start + batch_size]) for start in range(0, len(cases), batch_size)]
    peer, probabilities = timed(lambda: [one for batch in batches for one in plain.probabilities(batch)])
    checker = load_checker(folder, device)
    checker.check(cases)
    ours, verdicts = timed(checker.check, cases)
    gap = largest_gap(verdicts, probabilities)
    yield Row(
        f"`paper` preset, inference on {hardware}, {name}",
        f"{len(cases) / ours:.1f} a second; largest gap in probability {gap:.1g}",
        f"fp32, padded: {len(cases) / peer:.1f} a second",
        f"{peer / ours:.1f}× as fast",
    )
    if not gap < HALF_PRECISION_GAP:
        raise SystemExit(f"half precision moved a probability by {gap}, which is more than {HALF_PRECISION_GAP}")
