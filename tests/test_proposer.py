"""The proposer offers the reading that a wording calls for, whatever a model then makes of it."""

import pytest

from factcheck.linking.link import Links
from factcheck.proposer.propose import propose
from factcheck.tables.case import Case
from factcheck.tables.read import read_table

HEADER = ["clinic", "area", "hours", "founded", "budget", "spent", "uptake (%)", "latitude", "accredited", "rank"]
ROWS = [
    ["T01", "SW", "FT", 1887, 500, 540, 61.5, 50.1, "yes", 14],
    ["T02", "SW", "PT", 1921, 640, 600, 32.0, 50.9, "no", 230],
    ["T03", "NE", "FT", 1954, 410, 380, 44.5, 54.7, "yes", 75],
    ["T04", "NE", "FT", 1899, 900, 950, 27.0, 55.2, "no", 102],
    ["T05", "SW", "PT", 1978, 720, 700, 12.5, 51.3, "yes", 31],
    ["T06", "NE", "FT", 2003, 300, 290, 58.0, 53.8, "yes", 480],
]


@pytest.mark.parametrize(
    ("statement", "explanation"),
    [
        ("Four clinics are full-time.", "The number of rows where hours is FT is 4."),
        ("T05 is in the southwest.", "clinic is T05 and area is SW"),
        ("Two clinics were founded in the 19th century.", "founded is between 1800 and 1899 is 2."),
        ("Three clinics have an uptake between 20% and 50%.", "uptake (%) is between 20% and 50% is 3."),
        ("T04 is north of T01.", "is 55.2 and latitude where clinic is T01 is 50.1, so the first is greater"),
        ("T04 out-spent T02.", "is 950 and spent where clinic is T02 is 600, so the first is greater"),
        ("T03's budget is not as large as T01's.", "is 410 and budget where clinic is T01 is 500, so the first is"),
        ("T05 is the runner-up on budget.", "The 2nd highest budget is 720"),
        ("T05 is number two on budget.", "The 2nd highest budget is 720"),
        ("T02 is in the top two for budget in the SW.", "budget is among the 2 highest of the rows where area is SW"),
        ("T04 is one of the two clinics with the lowest uptake.", "uptake (%) is among the 2 lowest"),
        ("T03 is in the top 100.", "rank is at most 100"),
        ("T01 went over budget.", "spent is above budget"),
        ("Uptake at T06 is a majority.", "uptake (%) is above 50"),
        ("T02 is uncertified.", "accredited is no"),
    ],
)
def test_a_true_reading_is_offered(statement, explanation):
    proposal = propose(Links(Case(read_table({"header": HEADER, "rows": ROWS}), statement)))
    offered = [reading.claim.explain() for reading in proposal.clauses[0][1] if reading.holds]
    assert any(explanation.lower() in text.lower() for text in offered), offered
