"""The grade sheets that platforms export: whose each row is, and where the grade goes."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from cardlab.errors import CardlabError
from cardlab.marking.csv_files import Table, folded, number_in, read_table
from cardlab.marking.platform_names import GROUP_WORD, Platform

_CANVAS_KEYS = ("SIS User ID", "SIS Login ID", "Integration ID")
_CANVAS_OTHERS = ("Student", "LastName", "FirstName", "ID", "Section", "Root Account", "Notes")
_CANVAS_TOTAL = re.compile(r"(?i)\b(current|final|override) (score|points|grade|status)( \(|$)")
_CANVAS_ASSIGNMENT = re.compile(r".*\(\d+\)")
_BRIGHTSPACE_KEYS = ("OrgDefinedId", "Org Defined ID", "Username")
_BRIGHTSPACE_ITEM = re.compile(r"(?i)(.*?)( Points Grade( *<.*>)?| *<[^:>]*: ?\d.*>)")
_PARTICIPANT = re.compile(r"(\D+?)\s*(\d+)")


@dataclass(frozen=True, slots=True, order=True)
class Person:
    """Somebody with a row in an export."""

    row: int
    name: str  # '' if the export has no names
    id: str = ""  # as in the names of the platform's download
    logins: tuple[str, ...] = ()  # user name, student number, email address
    groups: tuple[tuple[int, str], ...] = ()  # each with its column
    alias: str = ""  # Moodle's word for a participant, which stands for a hidden name

    def __str__(self) -> str:
        key = self.id or next(iter(self.logins), "")
        return f"{self.name} ({key})" if self.name and key else self.name or key


@dataclass(frozen=True)
class GradeSheet:
    platform: Platform
    table: Table
    people: Sequence[Person]
    column: int  # of the grades to fill in
    maximum: float | None

    @property
    def heading(self) -> str:
        return self.table.header[self.column]


def read_grade_sheet(path: Path, column: str | None = None) -> GradeSheet:
    """Return a platform's sheet, or raise CardlabError. `column` is the grades' heading."""
    sheet = read_table(path, _platform_of)
    platform = sheet and _platform_of(sheet)
    if not sheet or not platform:
        raise CardlabError(
            f"{path} is not a grade sheet as Canvas, Moodle or Brightspace exports it. Canvas's "
            "has the columns Student and ID, Moodle's grading worksheet has Identifier, and "
            "Brightspace's has OrgDefinedId or Username."
        )
    for row, cells in sheet.rows.items():
        if len(cells) > len(sheet.header):
            raise CardlabError(f"{path}, row {row}: it has more cells than there are headings.")
    read = {Platform.CANVAS: _canvas, Platform.MOODLE: _moodle, Platform.BRIGHTSPACE: _brightspace}
    people, maxima = read[platform](sheet)
    if not people:
        raise CardlabError(f"{path} has its headings, and no row for any student.")
    place = _chosen(path, sheet, list(maxima), column)
    return GradeSheet(platform, sheet, people, place, maxima[place] or None)


def _platform_of(sheet: Table) -> Platform | None:
    if sheet.column("ID") is not None and sheet.column("Student", "LastName") is not None:
        return Platform.CANVAS
    if sheet.column("ID") == 1 and any(map(_CANVAS_ASSIGNMENT.fullmatch, sheet.header)):
        return Platform.CANVAS
    if sheet.column("Identifier") is not None:
        return Platform.MOODLE
    if sheet.column(*_BRIGHTSPACE_KEYS[:2], "End-of-Line Indicator") is not None:
        return Platform.BRIGHTSPACE
    # In another language, a sheet is known by its cells. A title above it has fewer headings.
    if any(len(row) > len(sheet.header) for row in sheet.rows.values()):
        return None
    if set(sheet.cells(-1)) == {"#"}:
        return Platform.BRIGHTSPACE
    if _identifiers(sheet) is not None and _moodle_maxima(sheet):
        return Platform.MOODLE
    return Platform.BRIGHTSPACE if sheet.column("Username") is not None else None


def _chosen(path: Path, sheet: Table, places: Sequence[int], wanted: str | None) -> int:
    """Return the one of the columns for grades that is meant."""
    listed = "".join(f"\n  {sheet.header[place]}" for place in places)
    if not places:
        raise CardlabError(
            f"{path} has no column for a grade in points. Make the assignment on the platform, "
            "with a grade in points, and export the sheet again."
        )
    if wanted is not None:
        exact = [place for place in places if folded(sheet.header[place]) == folded(wanted)]
        places = exact or [p for p in places if folded(wanted) in _titles(sheet.header[p])]
    if not places:
        raise CardlabError(f"{path} has no column of grades called {wanted!r}. It has:{listed}")
    if len(places) > 1:
        raise CardlabError(
            f"{path} has several columns that the marks could go in. "
            f"Give the whole heading of one with --column:{listed}"
        )
    return places[0]


def _titles(heading: str) -> set[str]:
    """Return a heading without what the platform has added to the assignment's title."""
    endings = r" *\(\d+\)$", r" *<.*>$", r"(?i) Points Grade.*"
    return {folded(re.sub(ending, "", heading)) for ending in endings}


def _cells(sheet: Table, row: int, *headings: str) -> list[str]:
    """Return what a row has in those of these columns that are there."""
    places = (sheet.column(heading) for heading in headings)
    found = (sheet.rows[row][at].strip().removeprefix("#") for at in places if at is not None)
    return [cell for cell in found if cell]


def group_columns(sheet: Table) -> list[int]:
    return [at for at, heading in enumerate(sheet.header) if GROUP_WORD.search(heading.rstrip("s"))]


def _groups(cells: Sequence[str], columns: Iterable[int]) -> tuple[tuple[int, str], ...]:
    return tuple((at, cells[at].strip()) for at in columns if cells[at].strip())


def _canvas(sheet: Table) -> tuple[list[Person], dict[int, float | None]]:
    """Return who is on a sheet, and each column for grades with its maximum."""
    people: list[Person] = []
    possible = [""] * len(sheet.header)
    names = ["Student", "LastName", "FirstName"]
    if sheet.column(*names) is None:  # in another language
        names = [sheet.header[0]]
    for row, cells in sheet.rows.items():
        name = ", ".join(_cells(sheet, row, *names))
        ids, logins = _cells(sheet, row, "ID"), _cells(sheet, row, *_CANVAS_KEYS)
        has_maxima = not people and any(number_in(cell) is not None for cell in cells)
        if not ids and not logins and (has_maxima or folded(name) == "points possible"):
            possible = cells
        elif name or ids:
            people.append(Person(row, name, "".join(ids), tuple(logins)))
    known = {folded(heading) for heading in (*_CANVAS_KEYS, *_CANVAS_OTHERS, "")}
    maxima = {
        at: number_in(possible[at])
        for at, heading in enumerate(sheet.header)
        if folded(heading) not in known and not _CANVAS_TOTAL.search(heading)
        # In place of its maximum, a total has "(read only)" in the user's language.
        if not possible[at].strip() or number_in(possible[at]) is not None
    }
    numbered = [at for at in maxima if _CANVAS_ASSIGNMENT.fullmatch(sheet.header[at])]
    return people, {at: n for at, n in maxima.items() if n or at in numbered or not numbered}


def _moodle(sheet: Table) -> tuple[list[Person], dict[int, float | None]]:
    key, maxima = _identifiers(sheet) or 0, _moodle_maxima(sheet)
    # What follows the grade is free text, such as the student's own, and names nobody.
    about = range(key + 1, min(maxima, default=0))
    name, groups = sheet.column("Full name"), group_columns(sheet)
    if name is None and sheet.column("Identifier") is None:
        name = key + 1  # in every language it follows the identifier, unless names are hidden
    if not groups:  # any of these may be headed Group, in a language that is not known here
        groups = [at for at in about if at != name]
    people = []
    for row, cells in sheet.rows.items():
        if found := _PARTICIPANT.fullmatch(cells[key].strip()):
            emails = [cells[at].strip() for at in about if "@" in cells[at]]
            logins = (*_cells(sheet, row, "Username", "ID number"), *emails)
            called = "" if name is None else cells[name].strip()
            people.append(Person(row, called, found[2], logins, _groups(cells, groups), found[1]))
    return people, maxima


def _identifiers(sheet: Table) -> int | None:
    """Return the column in which each cell is the same word for participant, and a number."""
    if (named := sheet.column("Identifier")) is not None:
        return named
    for at in range(len(sheet.header)):
        found = [_PARTICIPANT.fullmatch(cell) for cell in sheet.cells(at)]
        if all(found) and len({match[1] for match in found if match}) == 1:
            return at
    return None


def _moodle_maxima(sheet: Table) -> dict[int, float | None]:
    """Return the column of grades, which comes just before that of their maximum."""
    grade, maximum = sheet.column("Grade"), sheet.column("Maximum Grade")
    if grade is not None and sheet.column("Scale") is None:
        stated = [] if maximum is None else sheet.cells(maximum)
        return {grade: next(filter(None, map(number_in, stated)), None)}
    found = {}
    for at in range(2, len(sheet.header)):
        values = set(map(number_in, sheet.cells(at)))
        grades = [number_in(cell) for cell in sheet.cells(at - 1) if cell not in ("", "-")]
        if len(values) == 1 and None not in values and None not in grades:
            found[at - 1] = values.pop()
    # Where everyone has the same grade, that column looks like a maximum too.
    return {at: value for at, value in found.items() if at + 1 not in found}


def _brightspace(sheet: Table) -> tuple[list[Person], dict[int, float | None]]:
    items = [at for at, heading in enumerate(sheet.header) if _BRIGHTSPACE_ITEM.fullmatch(heading)]
    people, groups = [], group_columns(sheet)
    for row, cells in sheet.rows.items():
        before = [cell.strip() for cell in cells[: min(items, default=0)]]
        emails = [cell for cell in before if "@" in cell]
        keys = _cells(sheet, row, *_BRIGHTSPACE_KEYS)
        logins = keys or [cell[1:] for cell in before if cell.startswith("#")]
        names = _cells(sheet, row, "First Name", "Last Name")
        if sheet.column("First Name", "Last Name") is None:  # in another language
            names = [c for c in before if c and c.lstrip("#") not in logins + emails][:2]
        people.append(Person(row, " ".join(names), "", (*logins, *emails), _groups(cells, groups)))
    stated = (re.search(r"<[^:>]*: ?(\d+([.,]\d+)?)", sheet.header[at]) for at in items)
    return people, {at: m and number_in(m[1]) for at, m in zip(items, stated, strict=True)}
