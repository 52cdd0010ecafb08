"""Each command on an input, beside itself on a tenth of that input."""

from itertools import islice

from benchmarks.data import claims, write_claims, write_corpus, write_table
from benchmarks.measure import Row, factcheck, python, run
from factcheck.records import write_records

STATEMENT = "The North region had the most orders."
API = """
import sys, factcheck
verifier = factcheck.Verifier()
for line in open(sys.argv[2]):
    verifier.verify(sys.argv[1], line)
"""


def on_records(*arguments):
    return lambda folder, count: factcheck(*arguments, write_claims(folder, count))


def on_rows(command):
    return lambda folder, count: factcheck(command, write_table(folder / "orders.csv", count), STATEMENT, "--json")


def write_sentences(folder, count):
    (folder / "report.md").write_text("".join(f"{statement}\n" for statement, _ in islice(claims(50), count)))
    return write_table(folder / "orders.csv", 50), folder / "report.md"


def analyze(folder, count):
    experts = [{"name": name, "probability": 0.7, "weight": 0.2, "manager_weight": 0.2} for name in "abcde"]
    records = (
        {
            "statement": statement,
            "label": label,
            "verdict": "entailed",
            "probability": number / count,
            "experts": experts,
        }
        for number, (statement, label) in enumerate(islice(claims(15), count))
    )
    write_records(folder / "verdicts.jsonl", records)
    return factcheck("analyze", folder / "verdicts.jsonl", "--html", folder / "report.html")


def index(folder, count):
    return factcheck("index", write_corpus(folder / "corpus.jsonl", count), "--output", folder / "index")


def retrieve(folder, count):
    run(index(folder, count))
    return factcheck("retrieve", folder / "index", "Kalemi Toruva lies in the North.")


def train(folder, count):
    data, val = write_claims(folder, count), write_claims(folder, 20, "val.jsonl")
    return factcheck(
        "train", "--data", data, "--val", val, "--run", folder / "run", "--stage", 1, "--set", "stage1.epochs=1"
    )


# What is timed, what is counted, the smaller count at the quick size, and how to make the command.
WORK = [
    ("`verify --input`", "records", 200, on_records("verify", "--input")),
    ("`verify`", "rows", 20_000, on_rows("verify")),
    ("Python API", "calls", 100, lambda folder, count: python(API, *write_sentences(folder, count))),
    ("`prune --input`", "records", 200, on_records("prune", "--input")),
    ("`prune`", "rows", 10_000, on_rows("prune")),
    ("`serialize --input`", "records", 1000, on_records("serialize", "--input")),
    ("`serialize`", "rows", 10_000, on_rows("serialize")),
    ("`prior --input`", "records", 1000, on_records("prior", "--input")),
    ("`analyze`", "records", 2000, analyze),
    ("`audit`", "sentences", 100, lambda folder, count: factcheck("audit", *write_sentences(folder, count)[::-1])),
    ("`index`", "documents", 2000, index),
    ("`retrieve`", "documents", 2000, retrieve),
    ("`train`, one epoch", "records", 100, train),
]


def measure(setting):
    for place, (work, unit, quick, make) in enumerate(WORK):
        count, usages = setting.pick(max(2, quick // 50), quick, quick * 10), []
        for size in count, count * 10:
            folder = setting.folder / f"{place}-{size}"
            folder.mkdir()
            usages.append(run(make(folder, size), cache=folder / "cache" if make is train else None))
        small, large = usages
        ratio = f"{large.seconds / small.seconds:.1f}× the time"
        yield Row(f"{work}, {count * 10:,} {unit}", str(large), f"{count:,} {unit}: {small}", ratio)
