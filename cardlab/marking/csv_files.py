"""Reading and writing CSV files, as spreadsheets save them."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import chardet

from cardlab.errors import CardlabError

_SEPARATORS = ",;\t|"
_MOST_TITLE_ROWS = 20
_WORKBOOKS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")
# A few names are too little to tell old code pages apart, so all of those are read as Western.
_ENCODINGS = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252 iso-8859-1".split()
_LONGEST_CELL = 2**31 - 1  # Moodle puts pasted pictures in one


@dataclass(frozen=True)
class Table:
    """No row is empty, and none is shorter than the header."""

    header: Sequence[str]
    rows: dict[int, list[str]]  # by the number that a spreadsheet shows
    separator: str
    encoding: str

    @property
    def is_unicode(self) -> bool:
        return self.encoding.startswith(("utf", "ascii"))

    def column(self, *headings: str) -> int | None:
        """Return the place of the first of these columns that is there."""
        own = [folded(heading) for heading in self.header]
        return next((own.index(folded(h)) for h in headings if folded(h) in own), None)

    def cells(self, column: int) -> list[str]:
        return [row[column].strip() for row in self.rows.values()]


def folded(text: str) -> str:
    """Return text without what retyping may change: case, spacing and how accents are stored."""
    return " ".join(unicodedata.normalize("NFKC", text).replace("\u200b", "").casefold().split())


def read_table(path: Path, fits: Callable[[Table], object]) -> Table | None:
    """Return the table in a file, by the separator and header row with which it `fits`, or None."""
    data = path.read_bytes()
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
    if data.startswith(_WORKBOOKS) or not found["encoding"]:
        raise CardlabError(f"{path} is not a CSV file. Save it as CSV UTF-8.")
    encoding = found["encoding"].lower()
    try:
        text = data.decode(encoding).lstrip("\ufeff").rstrip("\0\x1a").replace("\r\r\n", "\r\n")
    except UnicodeError:
        raise CardlabError(f"{path} is damaged text. Save it again as CSV UTF-8.") from None
    csv.field_size_limit(_LONGEST_CELL)
    for separator in _SEPARATORS:
        lines = csv.reader(io.StringIO(text, newline=""), delimiter=separator)
        rows = [(number, row) for number, row in enumerate(lines, 1) if "".join(row).strip()]
        for at in range(min(len(rows), _MOST_TITLE_ROWS)):
            table = _trimmed(rows[at][1], rows[at + 1 :], separator, encoding)
            if len(table.header) > 1 and fits(table):
                return table
    return None


def _trimmed(
    header: list[str], rows: list[tuple[int, list[str]]], separator: str, encoding: str
) -> Table:
    """Return the table without the empty columns around it, or its header where that repeats."""
    used = [at for at, heading in enumerate(header) if heading.strip()]
    first, width = used[0], used[-1] + 1 - used[0]
    trimmed = {}
    for number, row in rows:
        cells = row[first:] + [""] * (first + width - len(row))
        while len(cells) > width and not cells[-1].strip():
            cells.pop()
        if row != header:
            trimmed[number] = cells
    return Table([h.strip() for h in header[first : first + width]], trimmed, separator, encoding)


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


def csv_of(rows: Iterable[Sequence[str]], separator: str = ",", encoding: str = "utf-8") -> bytes:
    """Return the bytes of a CSV file."""
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode(encoding, "replace")
