"""Filling in a platform's export with the class's totals."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from cardlab.marking.csv_files import csv_of, number, number_in
from cardlab.marking.grade_sheets import GradeSheet
from cardlab.marking.platform_names import Platform
from cardlab.marking.scheme import Marked
from cardlab.marking.sheet_matching import Matches

FILENAME = "gradebook.csv"


@dataclass(frozen=True)
class Gradebook:
    """A sheet that is ready to upload, and who is left out of it."""

    sheet: GradeSheet
    data: bytes
    given: Mapping[str, str]  # the grades that were filled in, by cell
    left_out: Mapping[str, Sequence[str]]  # who, under each reason

    @property
    def notices(self) -> list[str]:
        said = (
            f"The sheet is not in UTF-8. {FILENAME} keeps its encoding, so no name is changed, "
            "but some may look wrong here. Upload it as that encoding, or use a fresh export."
        )
        return [] if self.sheet.table.is_unicode else [said]


def fill(
    sheet: GradeSheet,
    matches: Matches,
    everyone: Sequence[Marked],
    highest: float,
    earlier: Mapping[str, Sequence[str]],
) -> Gradebook:
    """Return the sheet with each total in it. A grade stays unless it is among the `earlier`."""
    grades = {row: cells[sheet.column] for row, cells in sheet.table.rows.items()}
    given, stays, present = {}, [], set[int]()
    scale = sheet.maximum / highest if sheet.maximum and highest else 1
    decimal_mark = _decimal_mark(sheet)
    for marked in everyone:
        people = matches.certain.get(marked.name, ())
        if marked.handed_in:
            present.update(p.row for p in [*people, *matches.unclear.get(marked.name, ())])
        for person in people if marked.complete and marked.handed_in else ():
            # Rounding up to more than the maximum would make Moodle skip the row.
            total = round(marked.total * scale, 2)
            new = number(total - 0.01 if total > (sheet.maximum or total) else total)
            cell = f"{sheet.heading}: {person}"  # a name that is the same in a later export
            old = grades[person.row].strip()
            was = old if (value := number_in(old)) is None else number(value)
            if was in ("", "-", new, *earlier.get(cell, ())):
                grades[person.row], given[cell] = new.replace(".", decimal_mark), new
            else:
                stays.append(f"{person} has {old}, not {new}")
    known = {*matches.certain, *matches.unclear}
    left_out = {
        "On the sheet, and handed in nothing": [
            str(person) for person in sheet.people if person.row not in present
        ],
        "Handed in, and not on the sheet": [
            marked.name for marked in everyone if marked.handed_in and marked.name not in known
        ],
        "Not filled in, since it is not certain whose work it is": [
            f"{name} may be {' or '.join(map(str, people))}"
            for name, people in matches.unclear.items()
        ],
        "Kept the grade that the sheet had (empty its cell there to replace it)": stays,
    }
    reasons = {reason: who for reason, who in left_out.items() if who}
    return Gradebook(sheet, _uploadable(sheet, grades), given, reasons)


def _decimal_mark(sheet: GradeSheet) -> str:
    """Return the sheet's own, except that Moodle takes a point in every language."""
    cells = [cell for row in sheet.table.rows.values() for cell in row]
    commas = any(re.fullmatch(r"\s*\d+,\d\d?\s*", cell) for cell in cells)
    commas |= bool(re.search(r":\d+,\d", sheet.heading))
    return "," if commas and sheet.platform is not Platform.MOODLE else "."


def _uploadable(sheet: GradeSheet, grades: Mapping[int, str]) -> bytes:
    table, rows = sheet.table, []
    people = {person.row for person in sheet.people}
    for row, cells in table.rows.items():
        grade = grades[row]
        # To Canvas an empty cell means "erase", and a grade may have been given since the export.
        if sheet.platform is Platform.CANVAS and row in people and not grade.strip():
            continue
        # Moodle in English would read 2,8 as 2.
        if table.column("Identifier") is not None and number_in(grade) is not None:
            grade = grade.replace(",", ".")
        rows.append([*cells[: sheet.column], grade, *cells[sheet.column + 1 :]])
    semicolons = sheet.platform is Platform.CANVAS and table.separator == ";"
    # Whichever old code page a sheet is really in, writing it as it was read changes no name.
    encoding = "utf-8" if table.encoding.startswith(("utf-16", "utf-32")) else table.encoding
    return csv_of([table.header, *rows], ";" if semicolons else ",", encoding)
