"""`prune` and `serialize`."""

from hypothesis import given, settings
from hypothesis import strategies as st

from factcheck.tables.inline import to_inline
from factcheck.tables.prune import estimate_tokens, prune
from factcheck.tables.read import read_table
from factcheck.tables.serialize import serialize

SHOPS = "Shop,Notes,Orders,Rent\n" + "".join(
    f"Shop{letter},many long words here,{n},{n * 7}\n" for n, letter in enumerate("abcdefghij", 11)
)


def test_the_two_templates():
    table = read_table({"header": ["a", "b"], "rows": [["x", 1], ["y", 2]]})
    assert serialize(table) == "row 1 is: a is x; b is 1. row 2 is: a is y; b is 2."
    assert serialize(table, spaced=True) == "row 1 is : a is x ; b is 1 . row 2 is : a is y ; b is 2 ."


def test_a_table_that_fits_is_kept_whole(factcheck, write):
    record = factcheck("prune", write("shops.csv", SHOPS), "Shopj had 20 orders.", "--json").json
    assert record["dropped"] == {"columns": [], "rows": 0}
    assert (len(record["table"]["rows"]), record["counted_by"]) == (10, "estimate")


def test_columns_fill_the_budget_after_the_linked_ones(factcheck, write):
    shown = factcheck("prune", write("shops.csv", SHOPS), "Shopj had 20 orders.", "--max-tokens", 190).out
    assert "Rent" in shown
    assert "(an estimate); dropped the column Notes" in shown


def test_linked_rows_keep_their_numbers_through_a_pipe(factcheck, write):
    write("shops.csv", SHOPS)
    pruned = factcheck("prune", "--max-tokens", 35, stdin=[{"table": "shops.csv", "statement": "Shopj had 20 orders."}])
    assert pruned.json["dropped"] == {"columns": ["Notes", "Rent"], "rows": 8}
    text = factcheck("serialize", stdin=pruned.out).json["text"]
    assert text == "row 1 is: Shop is Shopa; Orders is 11. row 10 is: Shop is Shopj; Orders is 20."
    table = read_table(pruned.json["table"])
    assert (table.partial, table.dropped_columns, table.caption) == (True, ("Notes", "Rent"), "shops")


def test_a_budget_too_small_for_one_cell_is_refused(factcheck, write):
    assert (
        "--max-tokens"
        in factcheck("prune", write("t.csv", SHOPS), "Shopj had 20 orders.", "--max-tokens", 9, code=2).error
    )


def test_a_pruned_table_remembers_what_the_dropped_rows_showed(write):
    table = read_table(write("t.csv", "Day;Sum\n03/04/2024;1.234\n25/04/2024;2,5\n"))
    back = read_table(to_inline(prune(table, {0, 1}, {0}, 22)))
    assert [(column.numbers.tolist(), column.doubt) for column in back.columns] == [([20240403], None), ([1234], None)]


@settings(derandomize=True, deadline=None, database=None)
@given(st.sets(st.integers(0, 3)), st.sets(st.integers(0, 9)), st.integers(12, 300))
def test_pruning_fits_wastes_no_column_and_prefers_linked_rows(columns, rows, budget):
    header, *cells = [line.split(",") for line in SHOPS.splitlines()]
    table = read_table({"header": header, "rows": cells})
    pruned = prune(table, columns, rows, budget)
    kept_rows = (pruned.row_numbers - 1).tolist()
    kept = [header.index(column.name) for column in pruned.columns]
    assert estimate_tokens(serialize(pruned)) <= budget
    assert serialize(pruned) == serialize(table, columns=kept, rows=kept_rows)
    assert rows <= set(kept_rows) or set(kept_rows) <= rows
    assert pruned.partial == (len(kept_rows) < 10)
    for other in set(range(4)) - set(kept):
        assert estimate_tokens(serialize(table, columns=[*kept, other], rows=kept_rows)) > budget
