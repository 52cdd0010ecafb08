"""Reasons to give no verdict, even when the network leans one way."""

from factcheck.grounded.account import Account
from factcheck.grounded.runtime import Outputs
from factcheck.language.tokens import keys, spaced
from factcheck.readings.claims import Exists
from factcheck.readings.wording import listed
from factcheck.tables.table import Table

SURE = 0.83  # the share of belief that sound readings with one truth value need, for a verdict
LACKING = "the table lacks it"
NOT_UNDERSTOOD = "the statement was not understood"

Abstention = tuple[str, str]  # the reason, and a sentence that explains it


def abstention(table: Table, account: Account, outputs: Outputs, holds: bool) -> Abstention | None:
    return _unread(account) or _unsure(account, outputs, holds) or _unsettled(table, account, holds)


def _unread(account: Account) -> Abstention | None:
    links = account.links
    if links.too_long:
        return NOT_UNDERSTOOD, "It is too long to read as one claim; split it into sentences."
    if links.tokens[-1].word == "?" and not links.in_name[-2:].any():
        return NOT_UNDERSTOOD, "It is a question, not a claim."
    return None


def _unsure(account: Account, outputs: Outputs, holds: bool) -> Abstention | None:
    if account.claims and outputs.backed[int(holds)] >= SURE:
        stray = account.stray_numbers()
        return (NOT_UNDERSTOOD, f"Its likeliest reading has no place for {listed(stray)}.") if stray else None
    words = listed([f'"{words}"' for words in account.ignored()], "or")
    if not account.claims or outputs.classes[2] > 0.5:
        return (LACKING, f"Nothing in the table answers to {words}.") if words else (LACKING, "No rows bear on it.")
    return NOT_UNDERSTOOD, "No one reading of it is likely enough" + (
        f", and none accounts for {words}." if words else "."
    )


def _unsettled(table: Table, account: Account, holds: bool) -> Abstention | None:
    """The reading is clear, but the table as given cannot settle it."""
    found = holds and all(_needs_only_its_rows(claim) for claim in account.claims)
    left_out = {account.links.tokens[at].key for at in account.left_out()}
    if dropped := [name for name in table.dropped_columns if left_out.intersection(keys(spaced(name)))]:
        return LACKING, f"The column {dropped[0]} was pruned away."
    lookups = [part for part in account.parts if isinstance(part, Exists)]
    if not holds and any(lookup.is_blank() for lookup in lookups):
        return LACKING, "The cell that would settle it is blank."
    for column in sorted(account.tested_columns()):
        doubt = table.columns[column].doubt
        if doubt and ("is ambiguous" in doubt or not found):  # a row that was found stands, whatever other cells say
            return "the table is ambiguous", f"{doubt[:1].upper()}{doubt[1:].rstrip('.')}."
    if table.partial and not found:
        return LACKING, "The answer could depend on rows that were pruned away."
    return None


def _needs_only_its_rows(claim: object) -> bool:
    plain = ("is", "contains", "amounts", "during", "sign", "versus")
    return isinstance(claim, Exists) and all(c.form.split()[0] in plain for c in claim.rows.conditions)
