"""The symbols of a flowchart, and the shape that each needs for its text. Sizes are in points."""

import re
from dataclasses import dataclass, field
from enum import StrEnum
from math import ceil
from typing import NamedTuple
from unicodedata import category, east_asian_width

from cardlab.running.instrumenting import Key


class SymbolKind(StrEnum):
    """The four symbols of a flowchart, and the one that joins its parts on a page."""

    TERMINAL = "terminal"
    PROCESS = "process"
    INPUT_OUTPUT = "input/output"
    DECISION = "decision"
    CONNECTOR = "connector"


@dataclass(eq=False)
class Target:
    """A place that is jumped to: the top or the end of a loop, or the handlers of a try."""

    backward: bool = False


@dataclass(frozen=True)
class Symbol:
    """One symbol. `keys` are the steps that run in it, in order."""

    number: int
    kind: SymbolKind
    text: str
    keys: tuple[Key, ...] = ()
    on_error: Target | None = field(default=None, compare=False, repr=False)
    leads_on: bool = True
    row_length: float = field(default=1, compare=False)  # as a share of the usual one

    def __hash__(self) -> int:
        return self.number


FONT_SIZE = 12
LINE = 15
SLANT = 0.205  # how far Graphviz leans a parallelogram, as a share of its width

_WIDEST: dict[SymbolKind, int] = {
    SymbolKind.TERMINAL: 28,
    SymbolKind.PROCESS: 48,
    SymbolKind.INPUT_OUTPUT: 38,
    SymbolKind.DECISION: 32,
}
_MOST_ROWS = 8  # for one line of code

# Hundredths of an em for each ASCII character in DejaVu Sans, the widest of the usual fallbacks.
_ADVANCES = (
    "32 40 46 84 64 95 78 27 39 39 50 84 32 36 32 34 64 64 64 64 64 64 64 64 64 64 34 34 84 84 84 "
    "56 102 68 69 72 77 67 61 78 75 29 50 67 56 86 75 79 67 79 72 67 61 73 68 99 69 67 69 39 34 39 "
    "84 56 50 61 63 55 63 62 35 63 63 28 28 58 28 97 63 61 63 63 41 52 39 63 59 82 59 59 52 64 34 "
    "64 84"
)
_ASCII = bytes([100] * 32 + [*map(int, _ADVANCES.split())]).ljust(256, b"\0")
# The places to break a line, best first.
_BREAKS = [r" (?=(?:and|or) )", r"(?<=[^ ]) ", r"(?<=[(\[,.+])"]


class Shape(NamedTuple):
    lines: tuple[str, ...]
    width: int
    height: int


def text_width(text: str) -> float:
    """Return the room that one line of text needs."""
    ems = sum(text.encode("ascii", "ignore").translate(_ASCII)) / 100
    if not text.isascii():
        ems += sum(1.3 if east_asian_width(c) in "WF" else 1 for c in text if not c.isascii())
    return FONT_SIZE * ems


def shape_of(symbol: Symbol) -> Shape:
    """Return the lines and the size of a symbol."""
    lines = [row for line in symbol.text.split("\n") for row in _rows(line, symbol)]
    is_diamond, tall = symbol.kind == SymbolKind.DECISION, LINE * len(lines)
    leans = symbol.kind == SymbolKind.INPUT_OUTPUT
    height = 2 * tall + 24 if is_diamond else tall + 18
    widths = [72.0]
    for number, width in enumerate(map(text_width, lines)):
        # How far the line's outer edge is from the middle, where 1 is the shape's top or bottom.
        reach = (abs(2 * number + 1 - len(lines)) + 1) * LINE / height
        if is_diamond:
            widths += 128, (width + 4) / (1 - reach)
        elif leans:
            widths.append((width + 4) / (1 - SLANT * (1 + reach)))
        else:
            widths.append(width + 20)
    return Shape(tuple(lines), 4 * ceil(max(widths) / 4), 4 * ceil(height / 4))


def _rows(line: str, symbol: Symbol) -> list[str]:
    if not line.isprintable():
        line = "".join(c if _visible(c) else ascii(c)[1:-1] for c in line.expandtabs(4))
    kind = symbol.kind
    widest = round(_WIDEST[kind] * symbol.row_length)
    if len(line) <= widest:
        return [line]
    rows = _broken(line[: 2 * widest * _MOST_ROWS], widest, 0 if kind == SymbolKind.DECISION else 1)
    return rows if len(rows) <= _MOST_ROWS else [*rows[: _MOST_ROWS - 1], "…"]


def _visible(character: str) -> bool:
    return character.isprintable() or category(character) in ("Zs", "Cf")


def _broken(text: str, widest: int, level: int) -> list[str]:
    """Return text in rows of about equal length, broken at the best places that it has."""
    if len(text) <= widest:
        return [text]
    if level == len(_BREAKS):
        return [text[start : start + widest] for start in range(0, len(text), widest)]
    parts, glue = re.split(_BREAKS[level], text), " " if level < 2 else ""
    rows = _filled(parts, glue, widest)
    for narrower in range(len(text) // len(rows), widest, 2):
        if len(even := _filled(parts, glue, narrower)) == len(rows):
            rows = even
            break
    return [row for long in rows for row in _broken(long, widest, level + 1)]


def _filled(parts: list[str], glue: str, widest: int) -> list[str]:
    rows = parts[:1]
    for part in parts[1:]:
        if len(rows[-1] + glue + part) <= widest:
            rows[-1] += glue + part
        else:
            rows.append(part)
    return rows
