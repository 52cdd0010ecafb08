"""python -m benchmarks [NAME ...] [--full] [--data val.jsonl]"""

import argparse
import importlib
import platform
import tempfile
from pathlib import Path

import joblib
import psutil

from benchmarks.measure import Setting

ON_CPU = ["throughput", "cold", "large", "paper", "scaling", "stream", "index"]


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description="Time each path beside its peer.")
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help=f"{', '.join(ON_CPU)} (the default: all these) or cuda"
    )
    parser.add_argument("--full", action="store_const", dest="size", const="full", help="larger sizes and more repeats")
    parser.add_argument(
        "--smoke", action="store_const", dest="size", const="smoke", help="tiny sizes, to see that it runs"
    )
    parser.add_argument("--data", type=Path, help="labelled table records, such as TabFact val (default: generated)")
    parser.add_argument("--backbone", help="another encoder for paper and cuda (default: RoBERTa-large)")
    parser.add_argument("--device", choices=["cuda", "cpu"], default="cuda", help="cpu rehearses cuda with no GPU")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - {*ON_CPU, "cuda"}:
        parser.error(f"no such benchmark: {', '.join(unknown)}")

    memory = psutil.virtual_memory().total / 2**30
    print(f"{joblib.cpu_count()} cores, {platform.machine()}, {memory:.0f} GiB, Python {platform.python_version()}\n")
    print("| Work | Ours | Peer | Ratio |\n| --- | --- | --- | --- |", flush=True)
    for name in arguments.names or ON_CPU:
        with tempfile.TemporaryDirectory() as folder:
            data = arguments.data and arguments.data.resolve()
            setting = Setting(Path(folder), arguments.size or "quick", data, arguments.backbone, arguments.device)
            for row in importlib.import_module(f"benchmarks.{name}").measure(setting):
                print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main()
