"""Find the header: where it starts, how many rows it has, and the names that it gives."""

import re
from itertools import zip_longest

from factcheck.tables import words
from factcheck.tables.grid import Row, clean
from factcheck.tables.numbers import parse_number
from factcheck.tables.rows import column_forms, filled, first_text, form_of, names_figures


def header_place(rows: list[Row]) -> int:
    counts = [filled(row) for row in rows]
    widest = max(counts, default=0)
    places = [place for place, count in enumerate(counts) if count]
    if widest <= 1:
        return next((place for place in places if not rows[place][0].startswith("```")), 0)
    for place, following in zip(places, places[1:], strict=False):
        row, count = rows[place], counts[place]
        remark = first_text(row).endswith(":") or first_text(row).startswith("# ")
        above_a_header = following > place + 1 and names_figures(rows[following:])
        if count == widest and not (remark and count <= 2) and not above_a_header:
            return place
        later = next((other for other in places if other > place and counts[other] > max(count, widest // 2)), None)
        set_apart = later is not None and 0 in counts[place:later] and "number" not in map(form_of, rows[later])
        if set_apart or above_a_header or (remark and count <= 2) or (count <= 2 and len(row) * 2 <= widest):
            continue
        margin = min(next(i for i, cell in enumerate(rows[other]) if cell.strip()) for other in places)
        alone = count == 1 and len(row) > margin and row[margin].strip()
        if not alone or (len(row) >= widest and counts[following] > 1 and _is_data(rows[following:])):
            return place
    return places[0]


def header_depth(rows: list[Row]) -> int:
    if len(rows) < 3:
        return 1
    if rows[0][0].strip() and "word" not in map(form_of, rows[0][1:]) and _is_data(rows):
        return 0
    first, second = rows[:2]
    if all(cell.strip() in ("", "-", "---") for cell in second):
        return 2
    names = [cell.strip() for cell in first] + [""] * (len(second) - len(first))
    spans = any(
        left and right in ("", left) and under.strip()
        for left, right, under in zip(names, names[1:], second[1:], strict=False)
    )
    if not spans and any(form_of(cell) == "number" for cell in second):
        return 1
    forms = column_forms(rows[2:])
    if not forms:
        return 2 if spans and 2 * filled(first) <= filled(second) > 2 else 1
    under = [(form, form_of(second[place])) for place, form in forms.items() if place < len(second)]
    if any(found in (form, "number") for form, found in under) or all(found == "blank" for _, found in under):
        return 1
    labels = [
        (name, cell.strip())
        for place, (name, cell) in enumerate(zip(names, second, strict=False))
        if place not in forms
    ]
    unlabelled = all(cell in ("", "-", name) or cell[0] in "([" or not name for name, cell in labels)
    return 2 if spans or (unlabelled and any(found == "word" for _, found in under)) else 1


def _is_data(rows: list[Row]) -> bool:
    """Whether the first row has figures wherever the next rows do, and not a rising series such as ages or years."""
    forms = column_forms(rows[1:])
    cells = {place: rows[0][place] for place in forms if place < len(rows[0]) and form_of(rows[0][place]) != "blank"}
    if not cells or any(form_of(cell) != forms[place] for place, cell in cells.items()):
        return False
    series = [number.value for cell in cells.values() if (number := parse_number(cell.strip()))]
    rising = series == sorted(set(series)) and all(value.is_integer() for value in series)
    return not (rising and (len(series) >= 3 or series == [0, 1]))


def join_names(rows: list[Row], data: list[Row]) -> list[str]:
    """Column names from the header's rows. A name in an upper row reaches over the blanks to its right."""
    if len(rows) == 1:
        return [clean(name) for name in rows[0]]
    names, reaching = [], [""] * len(rows)
    figures = column_forms(data)
    for place, cells in enumerate(zip_longest(*rows, fillvalue="")):
        parts = ["" if cell.strip() in words.BLANK else clean(cell) for cell in cells]
        for level, part in enumerate(parts[:-1]):
            if part:
                reaching[level:] = [part if any(parts[level + 1 :]) else ""] + [""] * (len(rows) - level - 1)
            elif any(parts[level + 1 :]):
                parts[level] = reaching[level]
        stands_alone = place not in figures and parts[-1] and rows[-1].count(cells[-1]) == 1
        names.append(parts[-1] if stands_alone else " ".join(dict.fromkeys(filter(None, parts))))
    return names


def unique_names(names: list[str]) -> list[str]:
    taken: set[str] = set()
    unique = []
    for place, written in enumerate(names, 1):
        name, copy = written or f"column {place}", 1
        while name in taken:
            copy += 1
            name = f"{written or 'column'} ({copy})"
        taken.add(name)
        unique.append(name)
    return unique


def has_row_names(rows: list[Row], width: int) -> bool:
    """R and pandas may leave the first column out of the header. An unquoted 1,234 in every row looks much the same."""
    if (
        width < 2
        or len(rows) < 2
        or any(len(row) != width + 1 for row in rows)
        or not any(row[-1].strip() for row in rows)
    ):
        return False
    if any(
        all(re.fullmatch(r"\d{3}(\.\d+)?", row[place]) and len(row[place - 1]) <= 4 for row in rows)
        for place in range(2, width + 1)
    ):
        return False
    forms = column_forms(rows)
    counted = all(row[0] == str(number) for number, row in enumerate(rows, 1))
    return (counted and 1 not in forms) or set(forms) == set(range(1, width + 1))
