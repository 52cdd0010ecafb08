"""One verdict from a new process, beside importing torch."""

from benchmarks.data import EXAMPLES
from benchmarks.measure import Row, factcheck, in_turns, python

TABLE, STATEMENT = EXAMPLES / "medals.csv", "Norway won the most gold medals."
API = "import sys, factcheck; factcheck.Verifier().verify(*sys.argv[1:])"


def measure(setting):
    commands = {
        "One verdict from a cold process": factcheck("verify", TABLE, STATEMENT),
        "The same through the Python API": python(API, TABLE, STATEMENT),
        "`--help`": factcheck("--help"),
    }
    peer, *usages = in_turns([python("import torch"), *commands.values()], setting.pick(1, 7, 21))
    for work, ours in zip(commands, usages, strict=True):
        yield Row(
            work, str(ours), f"`import torch`: {peer.seconds:.2f} s", f"{ours.seconds / peer.seconds:.2f} of the time"
        )
