"""Filling in a platform's export with the class's totals."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from cardlab.marking.csv_files import csv_of, number, number_in
from cardlab.marking.grade_sheets import Export, Person
from cardlab.marking.platform_names import Platform
from cardlab.marking.scheme import Marked
from cardlab.marking.sheet_matching import Matches

FILENAME = "gradebook.csv"


@dataclass(frozen=True)
class Gradebook:
    """A sheet that is ready to upload, and who is left out of it."""

    export: Export
    data: bytes
    given: Mapping[str, str]  # the grades that were filled in, by cell
    left_out: Mapping[str, Sequence[str]]  # who, under each reason


def fill(
    export: Export,
    matches: Matches,
    everyone: Sequence[Marked],
    highest: float,
    earlier: Mapping[str, Sequence[str]],
) -> Gradebook:
    """Return the sheet with each total in it. A grade stays unless it is among the `earlier`."""
    grades = {row: cells[export.column] for row, cells in export.sheet.rows.items()}
    given, stays, present = {}, [], set[int]()
    scale = export.maximum / highest if export.maximum and highest else 1
    decimal_mark = _decimal_mark(export)
    for marked in everyone:
        people = matches.certain.get(marked.name, ())
        if marked.handed_in or not marked.marks:
            present.update(p.row for p in [*people, *matches.unclear.get(marked.name, ())])
        for person in people if marked.marks and marked.handed_in else ():
            # Rounding up to more than the maximum would make Moodle skip the row.
            total = round(marked.total * scale, 2)
            new = number(total - 0.01 if total > (export.maximum or total) else total)
            cell, old = _cell(export, person), grades[person.row].strip()
            was = old if (value := number_in(old)) is None else number(value)
            if was in ("", "-", new, *earlier.get(cell, ())):
                grades[person.row], given[cell] = new.replace(".", decimal_mark), new
            else:
                stays.append(f"{person} has {old}, not {new}")
    known = {*matches.certain, *matches.unclear}
    left_out = {
        "On the sheet, and handed in nothing": [
            str(person) for person in export.people if person.row not in present
        ],
        "Handed in, and not on the sheet": [
            marked.name for marked in everyone if marked.handed_in and marked.name not in known
        ],
        "Not filled in, since namesakes cannot be told apart": [
            f"{name} may be {' or '.join(map(str, people))}"
            for name, people in matches.unclear.items()
        ],
        "Kept the grade that the sheet had (empty its cell there to replace it)": stays,
    }
    reasons = {reason: who for reason, who in left_out.items() if who}
    return Gradebook(export, _uploadable(export, grades), given, reasons)


def _cell(export: Export, person: Person) -> str:
    """Return a name for a person's grade that is the same in a later export."""
    return f"{export.sheet.header[export.column]}: {person}"


def _decimal_mark(export: Export) -> str:
    """Return the sheet's own, except that Moodle takes a point in every language."""
    sheet = export.sheet
    cells = [cell for row in sheet.rows.values() for cell in row]
    commas = any(re.fullmatch(r"\s*\d+,\d\d?\s*", cell) for cell in cells)
    commas |= bool(re.search(r":\d+,\d", sheet.header[export.column]))
    return "," if commas and export.platform is not Platform.MOODLE else "."


def _uploadable(export: Export, grades: Mapping[int, str]) -> bytes:
    sheet, rows = export.sheet, []
    people = {person.row for person in export.people}
    for row, cells in sheet.rows.items():
        grade = grades[row]
        # To Canvas an empty cell means "erase", and a grade may have been given since the export.
        if export.platform is Platform.CANVAS and row in people and not grade.strip():
            continue
        # Moodle in English would read 2,8 as 2.
        if sheet.column("Identifier") is not None and number_in(grade) is not None:
            grade = grade.replace(",", ".")
        rows.append([*cells[: export.column], grade, *cells[export.column + 1 :]])
    semicolons = export.platform is Platform.CANVAS and sheet.separator == ";"
    return csv_of([sheet.header, *rows], ";" if semicolons else ",", sheet.has_bom)
