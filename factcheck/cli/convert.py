"""factcheck convert"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from factcheck.cli.convert_text import fever, fm2, kgat, scifact, submission
from factcheck.records import write_records
from factcheck.terminal import printable

convert = app = Typer(help="Turn a published data set into records, or a checkpoint into a model folder.")

Folder = Annotated[Path, Option("--output", "-o", metavar="DIR", help="The folder to write.")]


@app.command()
def tabfact(
    download: Annotated[Path, Argument(metavar="DIR", help="A copy of the Table-Fact-Checking repository.")],
    output: Folder,
) -> None:
    """Write TabFact's splits as records: train, val, test, simple_test, complex_test and small_test.

    \b
    Example:
      factcheck convert tabfact Table-Fact-Checking --output data
    """
    from factcheck.training.tabfact import tabfact_splits

    for split, records in list(tabfact_splits(download, output)):
        path = output / f"{split}.jsonl"
        write_records(path, records)
        print(printable(f"{path}: {len(records):,} records"))


@app.command()
def checkpoint(
    source: Annotated[Path, Argument(metavar="FILE", help="pytorch_model.bin, of stage 1 or stage 2.")],
    output: Folder,
    backbone: Annotated[
        str, Option(metavar="NAME", help="The encoder that it was trained from, for its tokenizer.")
    ] = "FacebookAI/roberta-large",
) -> None:
    """Make a model folder of a checkpoint by SaMoE's authors, with their preprocessing.

    \b
    Example:
      factcheck convert checkpoint pytorch_model.bin --output samoe
    """
    from factcheck.samoe.transformer.authors import convert_checkpoint

    model = convert_checkpoint(source, output, backbone)
    print(printable(f"{output}: a stage {model.stage} model; use it with --model"))


for command in (fever, scifact, fm2, kgat, submission):
    app.command()(command)
