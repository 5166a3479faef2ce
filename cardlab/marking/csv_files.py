"""Reading and writing CSV files, as spreadsheets save them."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from cardlab.errors import CardlabError
from cardlab.reading.repairs import encoding_of

_SEPARATORS = ",;\t|"
_MOST_TITLE_ROWS = 20
_WORKBOOKS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True)
class Sheet:
    """A table. No row is empty, and none is shorter than the header."""

    header: Sequence[str]
    rows: dict[int, list[str]]  # by the number that a spreadsheet shows
    separator: str
    has_bom: bool

    def column(self, *headings: str) -> int | None:
        """Return the place of the first of these columns that is there."""
        own = [folded(heading) for heading in self.header]
        return next((own.index(folded(h)) for h in headings if folded(h) in own), None)

    def cells(self, column: int) -> list[str]:
        return [row[column].strip() for row in self.rows.values()]


def folded(text: str) -> str:
    """Return text without what retyping may change: case, spacing and how accents are stored."""
    return " ".join(unicodedata.normalize("NFKC", text).replace("\u200b", "").casefold().split())


def read_sheet(path: Path, fits: Callable[[Sheet], object]) -> Sheet | None:
    """Return the table in a file, by the separator and header row with which it `fits`, or None."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise CardlabError(f"{path} cannot be opened: {error.strerror}.") from None
    if data.startswith(_WORKBOOKS):
        raise CardlabError(f"{path} is a spreadsheet's own kind of file. Save it as CSV UTF-8.")
    text = data.decode(encoding_of(data), "replace").lstrip("\ufeff").rstrip("\0\x1a")
    text = re.sub("\r+\n", "\n", text)
    for separator in _SEPARATORS:
        lines = io.StringIO(text, newline="")
        try:
            table = list(csv.reader(lines, delimiter=separator))
        except csv.Error:
            continue
        rows = [(number, row) for number, row in enumerate(table, 1) if "".join(row).strip()]
        for at in range(min(len(rows), _MOST_TITLE_ROWS)):
            sheet = _trimmed(rows[at][1], rows[at + 1 :], separator, data[:3] == codecs.BOM_UTF8)
            if len(sheet.header) > 1 and fits(sheet):
                return sheet
    return None


def _trimmed(
    header: list[str], rows: list[tuple[int, list[str]]], separator: str, has_bom: bool
) -> Sheet:
    """Return the sheet without the empty columns around it, or its header where that repeats."""
    used = [at for at, heading in enumerate(header) if heading.strip()]
    first, width = used[0], used[-1] + 1 - used[0]
    trimmed = {}
    for number, row in rows:
        cells = row[first:] + [""] * (first + width - len(row))
        while len(cells) > width and not cells[-1].strip():
            cells.pop()
        if row != header:
            trimmed[number] = cells
    return Sheet([h.strip() for h in header[first : first + width]], trimmed, separator, has_bom)


def number_in(cell: str) -> float | None:
    """Return the number in a cell, which may have either decimal mark, or None.

    >>> number_in(" 1,5"), number_in("'.25"), number_in("1/2")
    (1.5, 0.25, None)
    """
    text = folded(cell).removeprefix("'").replace("−", "-").replace(",", ".")
    return float(text) if re.fullmatch(r"-?(\d+\.?\d*|\.\d+)(e[+-]?\d\d?)?", text) else None


def number(mark: float) -> str:
    """Return a mark with no more decimals than it needs.

    >>> number(10.0), number(0.1 + 0.2)
    ('10', '0.3')
    """
    return f"{mark:.2f}".rstrip("0").rstrip(".")


def as_text(name: str) -> str:
    """Return a name in a form that a spreadsheet will not run as a formula, as it would =1+1."""
    return f"'{name}" if re.match(r"\s*[=+\-@]", name) else name


def csv_of(rows: Iterable[Sequence[str]], separator: str = ",", bom: bool = False) -> bytes:
    """Return the bytes of a CSV file, in UTF-8."""
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode("utf-8-sig" if bom else "utf-8", "replace")
