"""Seeded tables, claims and documents of any size."""

import csv
import random
from datetime import date, timedelta
from itertools import cycle, islice, product
from pathlib import Path

from factcheck.records import read_records, write_records

EXAMPLES = Path(__file__).parent.parent / "examples"
REGIONS = ["North", "South", "East", "West", "Central"]
PRODUCTS = ["Kettle", "Lamp", "Blanket", "Mirror", "Clock", "Basket", "Vase", "Rug"]
SYLLABLES = ["".join(pair) for pair in product("bdfklmnprstv", "aeiou")]
HEADER = ["Order", "Date", "Customer", "Region", "Product", "Units", "Price", "Revenue", "Discount", "Returned"]


def word(generator):
    return "".join(generator.choices(SYLLABLES, k=3))


def orders(count, seed=0):
    generator = random.Random(seed)
    for number in range(1, count + 1):
        units, price = generator.randint(1, 40), generator.randint(300, 20_000) / 100
        yield [
            number,
            date(2020, 1, 1) + timedelta(generator.randrange(1800)),
            word(generator).title(),
            generator.choice(REGIONS),
            generator.choice(PRODUCTS),
            units,
            f"{price:.2f}",
            f"{units * price:.2f}",
            f"{generator.randint(0, 30)}%",
            generator.choice(["yes", "no"]),
        ]


def write_table(path, rows, seed=0):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerow(HEADER)
        csv.writer(file).writerows(orders(rows, seed))
    return path


def claims(rows, seed=0):
    """Endless pairs of a statement about `orders(rows, seed)` and its label, which is true every other time."""
    generator, table = random.Random(seed), list(orders(rows, seed))
    for error in cycle([0, 1]):
        _, _, customer, region, item, units, *_ = generator.choice(table)
        in_region = [row[5] for row in table if row[3] == region]
        statement = generator.choice(
            [
                f"{customer} bought {units + error} units.",
                f"{len(in_region) + error} orders came from the {region} region.",
                f"The total of units for the {item} was {sum(row[5] for row in table if row[4] == item) + error}.",
                f"The highest number of units in the {region} was {max(in_region) + error}.",
            ]
        )
        yield statement, "refuted" if error else "entailed"


def write_claims(folder, count, name="claims.jsonl"):
    """Labelled records, ten to a table of 15 rows, over at most 1,000 tables."""

    def records():
        for seed in range(min(1000, count // 10 + 1)):
            table = write_table(folder / f"orders-{seed}.csv", 15, seed).name
            for statement, label in islice(claims(15, seed), 10):
                yield {"table": table, "statement": statement, "label": label}

    write_records(folder / name, islice(cycle(records()), count))
    return folder / name


def records_file(setting, count):
    """The user's records, or generated ones, and what to call them."""
    if setting.data:
        return setting.data, setting.data.name
    return write_claims(setting.folder, count), "generated records"


def write_sample(source, path, count):
    """A seeded sample of a file's records, with their tables' paths made whole."""
    records = list(read_records(source))
    chosen = random.Random(0).sample(records, min(count, len(records)))
    write_records(
        path, (one.fields | ({"table": str(one.table)} if isinstance(one.table, Path) else {}) for one in chosen)
    )
    return path


def write_corpus(path, count):
    generator = random.Random(0)

    def document(number):
        title = f"{word(generator)} {word(generator)}".title()
        sentences = [f"{title} lies in the {generator.choice(REGIONS)}."]
        sentences += [" ".join(word(generator) for _ in range(12)).capitalize() + "." for _ in range(5)]
        return {"id": str(number), "title": title, "text": " ".join(sentences)}

    write_records(path, map(document, range(count)))
    return path
