"""Print labelled records on small invented sales tables, to try training on.

python examples/make_records.py COUNT SEED > records.jsonl
"""

import json
import random
import sys

REGIONS = ["Austria", "Brazil", "Canada", "Denmark", "Egypt", "France", "Ghana", "India", "Japan", "Kenya", "Peru"]
PRODUCTS = ["apples", "bicycles", "coffee", "lamps", "maps", "paint", "radios", "shoes", "tents", "watches"]


def make_record(draw: random.Random) -> dict[str, object]:
    regions, products, units = draw.sample(REGIONS, 3), draw.sample(PRODUCTS, 4), draw.sample(range(2, 20), 4)
    true, row = draw.random() < 0.5, draw.randrange(3)
    region, right, wrong = regions[row], row, 3  # the fourth product and number are not in the table
    lowest, _, highest = sorted(range(3), key=units.__getitem__)
    first, second = (highest, lowest) if true else (lowest, highest)
    statements = {
        "lookup": f"{region} sold {products[right if true else wrong]}.",
        "number": f"{region} sold {units[right if true else wrong]} units.",
        "negation": f"{region} did not sell {products[wrong if true else right]}.",
        "comparative": f"{regions[first]} sold more units than {regions[second]}.",
        "superlative": f"{regions[first]} sold the most units.",
        "total": f"The regions sold {sum(units[:3]) + (0 if true else draw.choice([-3, 3]))} units in total.",
    }
    kind = draw.choice(list(statements))
    return {
        "table": {"header": ["Region", "Product", "Units"], "rows": list(zip(regions, products, units, strict=False))},
        "statement": statements[kind],
        "label": "entailed" if true else "refuted",
        "subset": kind,
    }


if __name__ == "__main__":
    count, seed = map(int, sys.argv[1:])
    draw = random.Random(seed)
    for _ in range(count):
        print(json.dumps(make_record(draw)))
