"""`factcheck analyze`"""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from factcheck.cli import options
from factcheck.cli.exits import Exit
from factcheck.cli.pipeline import print_json, records_input
from factcheck.errors import FactcheckError
from factcheck.files import refuse_to_replace, write_text
from factcheck.records import STDIN, Record, read_records, source_name
from factcheck.terminal import print_error


def analyze(
    source: Annotated[
        str | None, typer.Argument(metavar="FILE", help="What `verify` wrote, - for standard input, or a run folder.")
    ] = None,
    as_json: options.Json = False,
    html: options.Html = None,
    run: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Add this run's learning curves, and use its reasoning types.")
    ] = None,
    triggers: Annotated[
        str | None, typer.Option(metavar="FILE", help="The trigger pool that gives each statement its reasoning type.")
    ] = None,
    mistakes: Annotated[
        int, typer.Option(metavar="N", min=0, help="How many of the most confident mistakes to list.")
    ] = 10,
    device: options.Device = "auto",
) -> None:
    """Report accuracy, calibration and how the experts differ.

    Given a run folder, it verifies the run's validation data with the run's model, and adds the learning curves.

    \b
    Examples:
      factcheck verify --input claims.jsonl | factcheck analyze -
      factcheck analyze runs/default --html report.html
    """
    from factcheck.analysis.report import build_report
    from factcheck.analysis.run import read_curves
    from factcheck.samoe.folder import POOL
    from factcheck.samoe.pool import DEFAULT_POOL, load_pool

    source = records_input(None, source, None) or str(source)
    of_run = source != STDIN and Path(source).is_dir()
    run = Path(source) if of_run else run
    curves = read_curves(run) if run else []
    if html:
        refuse_to_replace(html, [triggers, *(_files_of(run) if run else ()), None if of_run else source])
    pool = load_pool(triggers or (run / POOL if run and (run / POOL).is_file() else DEFAULT_POOL))
    records = _verify_validation_data(Path(source), device) if of_run else read_records(source)
    report = build_report(records, pool, mistakes) | {"curves": curves}
    if not report["records"] and not curves:
        raise FactcheckError(f"{source_name(source)}: holds no records")

    if html:
        from factcheck.analysis.page import render_page

        write_text(html, render_page(report, Path(source_name(source)).name))
    if as_json:
        print_json(report)
    else:
        from factcheck.cli.report_display import show_report

        show_report(report)
    if report["errors"]:
        print_error(f"{report['errors']:,} of {report['records']:,} records have an `error`, and are left out")
        raise typer.Exit(Exit.BAD_INPUT)


def _files_of(run: Path) -> list[Path]:
    from factcheck.analysis.run import data_files

    own = [path for path in run.iterdir() if path.suffix != ".html"]
    return [*own, *data_files(run, "data"), *data_files(run, "val")]


def _verify_validation_data(run: Path, device: str) -> Iterator[Record]:
    """Nothing, for a text model or a run that has yet to finish a stage."""
    from factcheck.analysis.run import validation_records
    from factcheck.cases import Cases
    from factcheck.cli.verify import table_job
    from factcheck.samoe.folder import POOL
    from factcheck.verifier import Verifier

    if not (run / POOL).is_file():
        return
    yield from table_job(Verifier(run, device), Cases()).records(validation_records(run))
