"""`factcheck audit`"""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from factcheck.cli import options
from factcheck.cli.exits import Exit
from factcheck.cli.pipeline import print_json
from factcheck.cli.reading import with_reading
from factcheck.files import refuse_to_replace, write_text
from factcheck.tables.options import ReadOptions
from factcheck.terminal import console, plain

if TYPE_CHECKING:
    from factcheck.audit.auditor import Finding

_LABELS = {
    "refuted": ("mistake", "bold red"),
    "entailed": ("confirmed", "green"),
    "unverifiable": ("left alone", "dim"),
}


@with_reading
def audit(
    document: Annotated[
        str, typer.Argument(metavar="DOCUMENT", help="Markdown, HTML or plain text, or - for standard input.")
    ],
    tables: Annotated[
        list[str] | None, typer.Argument(metavar="TABLE...", help="Data files. The document's own tables count too.")
    ] = None,
    as_json: options.Json = False,
    html: options.Html = None,
    show_all: Annotated[bool, typer.Option("--all", help="List every sentence, not only the mistakes.")] = False,
    exit_status: Annotated[bool, typer.Option("--exit-status", help="Exit with 1 if there is a mistake.")] = False,
    maps: options.Maps = None,
    tolerance: options.Tolerance = 0.05,
    model: options.Model = None,
    device: options.Device = "auto",
    reading: ReadOptions = ReadOptions(),
) -> None:
    """Check each sentence of a document against its data, and list the mistakes.

    \b
    Examples:
      factcheck audit report.md sales.csv costs.xlsx
      factcheck audit report.md sales.csv --html audit.html --exit-status
    """
    from factcheck.audit.auditor import Auditor
    from factcheck.audit.files import read_inputs
    from factcheck.cases import checked_tolerance
    from factcheck.verifier import Verifier

    inputs = [document, *(tables or ()), model]
    if html:
        refuse_to_replace(html, inputs)
    blocks, sources = read_inputs(document, tables or (), reading)
    auditor = Auditor(Verifier(model, device), sources, options.parse_maps(maps), checked_tolerance(tolerance))
    by_block = list(auditor.audit(blocks))
    findings = [finding for found in by_block for finding in found]
    if html:
        from factcheck.audit.page import render_page

        write_text(html, render_page(document, blocks, by_block), inputs)
    if as_json:
        for finding in findings:
            print_json(finding.fields())
    else:
        _show(document, findings, show_all)
    if exit_status and any(finding.verdict.verdict == "refuted" for finding in findings):
        raise typer.Exit(Exit.REFUTED)


def _show(document: str, findings: Sequence["Finding"], show_all: bool) -> None:
    """As a linter does, so that an editor can jump to each line."""
    for finding in findings:
        verdict = finding.verdict
        if show_all or verdict.verdict == "refuted":
            label, style = _LABELS[verdict.verdict]
            why = plain(verdict.reason or verdict.explanation)
            where = plain(f"[{finding.source.path}]" if finding.source else "", "dim")
            console().print(
                plain(f"{document}:{finding.line}:", "bold"), plain(f"{label}:", style), why, where, soft_wrap=True
            )
            console().print(plain(f"    {finding.sentence}", "italic"), soft_wrap=True)
            if finding.checked not in (None, finding.sentence):
                console().print(plain(f"    read as: {finding.checked}", "dim"), soft_wrap=True)
    counts = Counter(finding.verdict.verdict for finding in findings)
    console().print(
        f"{counts['refuted']:,} mistake{'s' * (counts['refuted'] != 1)}, {counts['entailed']:,} confirmed, "
        f"{counts['unverifiable']:,} left alone",
        style="bold",
    )
