"""Inference with the `paper` preset on the CPU. The heads are untrained, which does not change the work."""

from dataclasses import asdict
from statistics import mean

import torch

from benchmarks.data import records_file, write_sample
from benchmarks.measure import Row, timed
from benchmarks.plain import Plain, largest_gap
from factcheck.checkers import load_checker
from factcheck.samoe.folder import WEIGHTS, ModelConfig, write_config
from factcheck.samoe.pool import load_pool
from factcheck.samoe.transformer.backbone import Backbone
from factcheck.samoe.transformer.config import PAPER_BACKBONE, TransformerConfig
from factcheck.samoe.transformer.encode import size
from factcheck.samoe.transformer.network import pretrained
from factcheck.samoe.weights import save_weights


def write_untrained(folder, name):
    config, backbone, pool = TransformerConfig(name), Backbone.fetch(name), load_pool()
    torch.manual_seed(0)
    save_weights(pretrained(config, backbone, len(pool.names)), folder / WEIGHTS)
    backbone.write(folder)
    write_config(folder, ModelConfig("transformer", pool.names, asdict(config), 2), pool)
    return folder


def measure(setting):
    records, name = records_file(setting, 200)
    folder = write_untrained(setting.folder / "model", setting.backbone or PAPER_BACKBONE)
    plain = Plain(folder)
    cases = plain.typical_cases(write_sample(records, setting.folder / "sample.jsonl", 200), setting.pick(2, 4, 20))
    plain.probabilities([part[:, :8] for part in plain.batch(cases[:1])])  # brings the weights into memory
    padded = [timed(plain.probabilities, plain.batch([case])) for case in cases[: setting.pick(1, 2, 20)]]
    peer = mean(seconds for seconds, _ in padded)
    tokens = mean(size(plain.encode(case)) for case in cases)
    described = f"{plain.layers} plain fp32 layers at {plain.tokens} tokens: {peer:.2f} s"
    del plain

    for precision in "fp32", "int8":
        checker = load_checker(folder, "cpu", precision)
        checker.check(cases[:1])
        seconds, verdicts = timed(checker.check, cases)
        del checker
        gap = largest_gap(verdicts, [probability for _, (probability,) in padded])
        yield Row(
            f"`paper` preset on the CPU in {precision}, {name} ({tokens:.0f} tokens on average)",
            f"{seconds / len(cases):.2f} s a statement; largest gap in probability {gap:.1g}",
            described,
            f"{peer * len(cases) / seconds:.1f}× as fast",
        )
