"""Fitting a chart on pages. It is cut into parts, which stand in columns and meet at connectors.

A part is a run of symbols, each where the whole chart has it. An arrow to or from another part is
followed to the edge of this one, and stops at a connector there.
"""

import io
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import dist
from pathlib import Path
from string import ascii_uppercase
from typing import TYPE_CHECKING

from cardlab.charts.dot import Arrow, dot_of, text_node
from cardlab.charts.drawing import AS_POSITIONED, Drawing, write
from cardlab.charts.layout import Bounds, PlacedSymbol, Point, bounds_of
from cardlab.charts.symbols import FONT_SIZE, Shape, Symbol, SymbolKind
from cardlab.errors import CardlabError

if TYPE_CHECKING:
    from cardlab.charts.chart import Flowchart

SIZES = {"a4": (595, 842), "letter": (612, 792), "slide": (960, 540)}  # in points
_LEAST_SCALE = 9.1 / FONT_SIZE  # with room for rounding, the text stays at 9 points
_MARGIN, _GUTTER, _TITLE = 30, 24, 18
_ACROSS, _DOWN = 28, 11  # how far beyond a part an arrow is followed
_CONNECTOR, _LAST_STRETCH = 18, 12  # with the stretch, there is room for its word and its head


@dataclass(frozen=True)
class _Part:
    boxes: list[PlacedSymbol]  # with its connectors, whose text is the number of the symbol meant
    arrows: list[Arrow]
    bounds: Bounds


def save(chart: "Flowchart", path: Path, page: str, title: str, name: str) -> list[Path]:
    """Write a chart's pages as one PDF, or else as a file for each. Return the files."""
    pages = [
        Drawing(dot, title, "", AS_POSITIONED).data_for(path)
        for dot in _dots(chart, page, title, name)
    ]
    if path.suffix.lower() == ".pdf" and len(pages) > 1:
        from pypdf import PdfWriter  # Graphviz writes one page to a file

        joined, data = PdfWriter(), io.BytesIO()
        for each in pages:
            joined.append(io.BytesIO(each))
        joined.write(data)
        pages = [data.getvalue()]
    paths = [path, *(path.with_stem(f"{path.stem}-page{n + 1}") for n in range(1, len(pages)))]
    for place, each in zip(paths, pages, strict=True):
        write(place, each)
    return paths


def _dots(chart: "Flowchart", page: str, title: str, name: str) -> Iterator[str]:
    """Yield the DOT of each page."""
    if page.lower() not in SIZES:
        raise CardlabError(f'page must be "a4", "letter" or "slide", not {page!r}.')
    paper = SIZES[page.lower()]
    # Letters are counted at the largest scale and the width of capitals, so that a row always fits.
    titles = textwrap.wrap(title, int((paper[0] - 2 * _MARGIN) / (0.7 * _TITLE)))
    notes = [row for text in (name, chart.note) for row in textwrap.wrap(text, 60)]
    below_title = _MARGIN + 1.2 * _TITLE * len(titles)
    top = below_title + 1.2 * FONT_SIZE * len(notes) + _GUTTER / 2
    whole = chart.bounds
    needed = whole.width + 2 * _MARGIN + 1, whole.height + top + _MARGIN + 1
    scale = max(_LEAST_SCALE, min(1, paper[0] / needed[0], paper[1] / needed[1]))
    width, height = paper[0] / scale, paper[1] / scale
    across, down = width - 2 * _MARGIN, height - top - _MARGIN
    ways = [
        _in_columns(parts, across)
        for wrapped in chart.ever_narrower()
        for room in (across, (across - _GUTTER) / 2)
        if (parts := _parts(wrapped, room, down))
    ]
    if not ways:
        raise CardlabError(f"A symbol of {chart.name} is too large to fit under this page's title.")
    pages = min(ways, key=lambda pages: (len(pages), sum(map(len, pages))))
    letters: dict[str, str] = {}
    for number, parts in enumerate(pages, 1):
        boxes, arrows = [], []
        gap = (across + _GUTTER - sum(part.bounds.width for part in parts)) / len(parts)
        left = _MARGIN + (gap - _GUTTER) / 2
        for part in parts:
            x, y = left - part.bounds.left, top - part.bounds.top
            boxes += [replace(_lettered(b, letters), x=b.x + x, y=b.y + y) for b in part.boxes]
            arrows += [
                replace(arrow, points=tuple((a + x, b + y) for a, b in arrow.points))
                for arrow in part.arrows
            ]
            left += part.bounds.width + gap
        foot = [f"Page {number} of {len(pages)}"] if len(pages) > 1 else []
        sheet = [
            f'\tgraph [pad=0 margin=0 size="{paper[0] / 72},{paper[1] / 72}"]\n',
            text_node("paper", [], (width / 2, 0), size=(width, height)),
            text_node("title", titles, (width / 2, _MARGIN), _TITLE),
            text_node("notes", notes, (width / 2, below_title)),
            text_node("foot", foot, (width / 2, height - _MARGIN - 4)),
        ]
        yield dot_of(boxes, arrows, chart.emphasised, chart.on_line, "", sheet)


def _lettered(box: PlacedSymbol, letters: dict[str, str]) -> PlacedSymbol:
    """Return a box, with its letter if it is a connector. All that mean one symbol share one."""
    if box.symbol.kind != SymbolKind.CONNECTOR:
        return box
    count = len(letters)
    letter = letters.setdefault(box.symbol.text, ascii_uppercase[count:][:1] or str(count - 25))
    return replace(box, shape=box.shape._replace(lines=(letter,)))


def _in_columns(parts: list[_Part], across: float) -> list[list[_Part]]:
    """Return the parts of each page."""
    pages = [parts[:1]]
    for part in parts[1:]:
        if sum(each.bounds.width + _GUTTER for each in pages[-1]) + part.bounds.width <= across:
            pages[-1].append(part)
        else:
            pages.append([part])
    return pages


def _parts(chart: "Flowchart", across: float, down: float) -> list[_Part]:
    """Return a chart in parts that fit: few, with few connectors, and of like heights. Or none."""
    boxes = sorted(chart.boxes, key=lambda box: box.symbol.number)
    touching: dict[Symbol, list[Arrow]] = {box.symbol: [] for box in boxes}
    for arrow in chart.arrows:
        touching[arrow.tail].append(arrow)
        touching[arrow.head].append(arrow)
    best: dict[int, tuple[float, list[_Part]]] = {0: (0, [])}  # for the first so many boxes
    for start in filter(best.__contains__, range(len(boxes))):
        for end in range(start + 1, len(boxes) + 1):
            own = boxes[start:end]
            if bounds_of(own, []).height > down:
                break
            part = _part(own, list(dict.fromkeys(a for b in own for a in touching[b.symbol])))
            connectors = len(part.boxes) - len(own)
            cost = best[start][0] + 100 + connectors + 6 * (part.bounds.height / down) ** 2
            fits = part.bounds.width <= across and part.bounds.height <= down
            if fits and (end not in best or cost < best[end][0]):
                best[end] = cost, [*best[start][1], part]
    return best.get(len(boxes), (0, []))[1]


def _part(boxes: Sequence[PlacedSymbol], touching: Sequence[Arrow]) -> _Part:
    own = {box.symbol for box in boxes}
    arrows = [arrow for arrow in touching if arrow.tail in own and arrow.head in own]
    left, top, right, bottom = bounds_of(boxes, [arrow.points for arrow in arrows])
    edge = Bounds(left - _ACROSS, top - _DOWN, right + _ACROSS, bottom + _DOWN)
    connectors: dict[Point, PlacedSymbol] = {}

    def connector(arrow: Arrow, line: list[Point], number: int) -> Symbol:
        symbol = Symbol(number, SymbolKind.CONNECTOR, str(arrow.head.number))
        middle = _beyond(line, _CONNECTOR / 2)
        box = PlacedSymbol(symbol, Shape((), _CONNECTOR, _CONNECTOR), *middle)
        return connectors.setdefault(middle, box).symbol

    arriving: dict[Symbol, tuple[Arrow, list[Point]]] = {}
    for arrow in touching:
        if arrow.head not in own:
            line = _as_far_as(edge, arrow.points)
            head = connector(arrow, line, -2 * arrow.number)
            arrows.append(replace(arrow, head=head, points=tuple(line)))
        elif arrow.tail not in own:  # one way into a symbol serves them all: the straightest
            line = _as_far_as(edge, arrow.points[::-1])
            if arrow.head not in arriving or len(line) < len(arriving[arrow.head][1]):
                arriving[arrow.head] = arrow, line
    for arrow, line in arriving.values():
        tail = connector(arrow, line, 1 - 2 * arrow.number)
        arrows.append(replace(arrow, tail=tail, way="next", points=tuple(line[::-1])))
    every = [*boxes, *connectors.values()]
    return _Part(every, arrows, bounds_of(every, [arrow.points for arrow in arrows]))


def _as_far_as(edge: Bounds, points: Sequence[Point]) -> list[Point]:
    """Return a line up to where it first leaves those bounds, and a last stretch beyond."""
    for count, (x, y) in enumerate(points):
        inside = min(max(x, edge.left), edge.right), min(max(y, edge.top), edge.bottom)
        if inside != (x, y):
            stretch = _LAST_STRETCH - dist(inside, (x, y))
            return [*points[:count], _beyond([inside, (x, y)], stretch)]
    return list(points)


def _beyond(line: Sequence[Point], further: float) -> Point:
    """Return the point so far beyond the end of a line."""
    (x, y), (end_x, end_y) = line[-2:]
    share = further / dist(*line[-2:])
    return round(end_x + share * (end_x - x), 3), round(end_y + share * (end_y - y), 3)
