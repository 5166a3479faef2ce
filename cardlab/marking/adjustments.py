"""adjustments.csv: the marks and comments that a person gives. It is theirs, and only read."""

import difflib
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from cardlab.errors import CardlabError
from cardlab.marking.csv_files import Table, as_text, csv_of, folded, number, number_in, read_table
from cardlab.marking.scheme import Scheme

FILENAME = "adjustments.csv"
_HEADER = ("Student", "Criterion", "Mark", "Comment")
_REFUSALS_SHOWN = 10
_ROW_IN_A_COMMENT = re.compile(r"\n[^\n]+([,;\t])\w+\1[\d.]+(\1|$)", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Adjustment:
    """One row. A mark takes the place of the criterion's own."""

    row: int
    criterion: str  # '' for a comment on the whole
    mark: float | None
    comment: str


def start_adjustments(path: Path, students: Iterable[str], scheme: Scheme) -> None:
    """Make the file if there is none, with a row for each mark that is to be given by hand."""
    if not path.exists():
        rows = [[as_text(name), what, "", ""] for name in students for what in scheme.by_hand]
        # Excel takes a file for UTF-8 only when it begins with a byte-order mark.
        encoding = "utf-8" if all(cell.isascii() for row in rows for cell in row) else "utf-8-sig"
        with path.open("xb") as file:
            file.write(csv_of([_HEADER, *rows], encoding=encoding))


def read_adjustments(
    path: Path, students: Sequence[str], scheme: Scheme
) -> dict[str, list[Adjustment]]:
    """Return each student's adjustments, or raise CardlabError with every row that is wrong."""
    if not path.exists() or path.is_file() and not path.read_bytes().strip(b"\xef\xbb\xbf\r\n ,;"):
        return {}
    sheet = read_table(path, lambda sheet: None not in map(sheet.column, _HEADER[:3]))
    if sheet is None:
        raise CardlabError(f"{path} needs a first row with the headings {', '.join(_HEADER)}.")
    names: dict[str, list[str]] = {}
    for name in students:
        names.setdefault(_retyped(name), []).append(name)
    found: dict[str, list[Adjustment]] = {}
    refusals = []
    for row in sheet.rows:
        try:
            written, criterion, mark, comment = _cells(sheet, row)
            if mark or comment:
                student = _student(written, names)
                criterion = _criterion(criterion, scheme) if criterion or mark else ""
                given = _mark(mark, criterion, scheme) if mark else None
                _add(Adjustment(row, criterion, given, comment), found.setdefault(student, []))
        except CardlabError as error:
            refusals.append(f"{path}, row {row}: {error}")
    if more := refusals[_REFUSALS_SHOWN:]:
        refusals[_REFUSALS_SHOWN:] = [f"{len(more)} more rows are wrong."]
    if refusals:
        raise CardlabError("\n".join([*refusals, "Nothing was marked or changed."]))
    return found


def _cells(sheet: Table, row: int) -> list[str]:
    """Return a row's student, criterion, mark and comment."""
    cells, width = sheet.rows[row], len(sheet.header)
    places = [sheet.column(heading) for heading in _HEADER]
    # A comment that was typed with commas, and without quotes, has been cut at them.
    if places[3] == width - 1:
        cells = [*cells[: width - 1], sheet.separator.join(cells[width - 1 :])]
    student, criterion, mark, comment = ("" if at is None else cells[at].strip() for at in places)
    after_mark = [*sheet.rows[row], ""][(places[2] or 0) + 1]
    if sheet.separator == "," and mark.isdigit() and re.fullmatch(r"\d\d?", after_mark):
        raise CardlabError(
            f"{mark},{after_mark} may be one mark, or a mark and a comment. "
            f"Write the mark as {mark}.{after_mark}, or put words in the comment."
        )
    if _ROW_IN_A_COMMENT.search(comment):
        raise CardlabError('A " in the comment is not closed, so it takes in the next rows.')
    return [student, criterion, mark, comment]


def _retyped(name: str) -> str:
    """Return a name without what a spreadsheet may change, such as the zeros before a number."""
    return re.sub(r"^0+(?=\d+$)", "", folded(name).removeprefix("'"))


def _student(written: str, names: Mapping[str, Sequence[str]]) -> str:
    alike = names.get(_retyped(written), ())
    exact = [name for name in alike if written in (name, as_text(name))]
    if len(exact or alike) == 1:
        return (exact or alike)[0]
    longer = [key for key in names if key.startswith(f"{_retyped(written)}_")]
    close = longer or difflib.get_close_matches(_retyped(written), names, 1)
    guesses = " or ".join(repr(name) for key in close[:4] for name in names[key])
    advice = f"Is it {guesses}?" if guesses else "Write the name as it is in marks.csv."
    raise CardlabError(f"There is no student called {written!r} in this download. {advice}")


def _criterion(written: str, scheme: Scheme) -> str:
    for name, criterion in scheme.criterion_of.items():
        if folded(name) == folded(written):
            return criterion
    advice = f" To add it, give --by-hand {written}=N." if written else ""
    raise CardlabError(
        f"There is no criterion called {written!r}. There are: {', '.join(scheme.highest)}.{advice}"
    )


def _mark(written: str, criterion: str, scheme: Scheme) -> float:
    mark, highest = number_in(written), scheme.highest[criterion]
    if mark is None or not 0 <= round(mark, 2) <= highest:
        raise CardlabError(
            f"{written!r} is not a mark for {criterion}. "
            f"Write the whole new mark, a number from 0 to {number(highest)}."
        )
    return abs(round(mark, 2))


def _add(new: Adjustment, earlier: list[Adjustment]) -> None:
    for old in earlier:
        marks = {old.mark, new.mark} - {None}
        if old.criterion == new.criterion and len(marks) > 1:
            raise CardlabError(
                f"Row {old.row} gives this student another mark for {new.criterion}. Keep one."
            )
    earlier.append(new)
