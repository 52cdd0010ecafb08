"""The memory of a long stream of records, beside that of a shorter one."""

from benchmarks.data import write_claims
from benchmarks.measure import Row, factcheck, run


def measure(setting):
    counts = {"verify": setting.pick(100, 20_000, 1_000_000), "prior": setting.pick(1000, 300_000, 1_000_000)}
    for command, count in counts.items():
        fewer = count // setting.pick(5, 5, 100)
        short, long = (
            run(factcheck(command, "--input", write_claims(setting.folder, size))) for size in (fewer, count)
        )
        ratio = f"{long.megabytes / short.megabytes:.2f}× the memory"
        yield Row(f"`{command} --input`, {count:,} records", str(long), f"{fewer:,} records: {short}", ratio)
