"""Writing a laid-out chart as DOT in which everything has its position."""

import textwrap
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from math import dist

from cardlab.charts.layout import OpenArrow, PlacedSymbol, Point
from cardlab.charts.symbols import FONT_SIZE, Symbol, SymbolKind
from cardlab.running.steps import Way

ON_PATH = {"color": "#0b57d0", "penwidth": "3"}
ON_LINE = {"color": "#b3261e", "penwidth": "2", "peripheries": "2", "fillcolor": "#ffd9d4"}

FONT = "Helvetica,Arial,sans-serif"
_HEAD = 8  # Graphviz draws the arrowhead beyond the end of the line
_STRETCH = 1.0368  # and a parallelogram this much wider than it is asked to
_ORDER = ("next", "yes", "no", "error")
LOOKS: dict[SymbolKind, dict[str, str]] = {
    SymbolKind.TERMINAL: {"shape": "box", "style": "rounded,filled", "fillcolor": "#ebebeb"},
    SymbolKind.PROCESS: {"shape": "box", "fillcolor": "#e8f1fc"},
    SymbolKind.INPUT_OUTPUT: {"shape": "parallelogram", "fillcolor": "#e6f5e6"},
    SymbolKind.DECISION: {"shape": "diamond", "fillcolor": "#fff4d6"},
    SymbolKind.CONNECTOR: {"shape": "circle", "fillcolor": "white"},
}
_HEADING = f"""digraph flowchart {{
\tgraph [bgcolor=white fontname="{FONT}" layout=nop2 pad=0.25]
\tnode [fixedsize=shape fontname="{FONT}" fontsize={FONT_SIZE} style=filled]
\tedge [arrowsize=0.8 fontname="{FONT}" fontsize={FONT_SIZE}]
"""


def _attributes(looks: dict[str, str]) -> str:
    # Digraph.node and Digraph.edge take half as long to quote a chart as Graphviz takes to draw it.
    return "".join(f' {name}="{value}"' for name, value in looks.items())


_LOOKS = {kind: _attributes(looks) for kind, looks in LOOKS.items()}
_ON_PATH, _ON_LINE = _attributes(ON_PATH), _attributes(ON_LINE)


@dataclass(frozen=True)
class Arrow:
    """The way from one symbol to the next. str() says it in words."""

    number: int
    tail: Symbol
    way: Way
    head: Symbol
    points: tuple[Point, ...] = field(compare=False, repr=False)

    def __str__(self) -> str:
        way = "" if self.way == "next" else f" ({self.way})"
        return f"{self.tail.text}{way} -> {self.head.text}".replace("\n", "; ")


def arrows_of(wires: Sequence[OpenArrow]) -> tuple[Arrow, ...]:
    """Return finished wires as arrows, with a point only where they bend."""
    arrows: list[Arrow] = []
    for wire in sorted(wires, key=lambda wire: (wire.tail.number, _ORDER.index(wire.way))):
        points = wire.points[:1]
        for x, y in wire.points[1:]:
            if len(points) > 1:
                (a, b), (c, d) = points[-2:]
                if a == c == x or b == d == y:
                    points.pop()
            if (x, y) != points[-1]:
                points.append((x, y))
        assert wire.head, "every wire arrives somewhere"
        arrows.append(Arrow(len(arrows) + 1, wire.tail, wire.way, wire.head, tuple(points)))
    return tuple(arrows)


def dot_of(
    boxes: Sequence[PlacedSymbol],
    arrows: Sequence[Arrow],
    marked: Collection[Arrow],
    on_line: Collection[Symbol],
    note: str,
    sheet: Sequence[str] = (),
) -> str:
    """Return the DOT. Symbol 3 has the name and class s3, and arrow 5 has the class a5.

    `sheet` has the statements of a page to draw it on.
    """
    body = [_HEADING, *sheet]
    if note:
        rows = r"\n".join([" ", *textwrap.wrap(note, 40)])
        body.append(f'\tgraph [fontsize={FONT_SIZE} label="{rows}"]\n')
    numbers = {arrow.number for arrow in marked}
    on_path = {symbol for arrow in marked for symbol in (arrow.tail, arrow.head)}
    for box in boxes:
        symbol, shape, name = box.symbol, box.shape, _name(box.symbol)
        width = shape.width / (_STRETCH if symbol.kind == SymbolKind.INPUT_OUTPUT else 1)
        mark = _ON_LINE if symbol in on_line else _ON_PATH if symbol in on_path else ""
        body.append(
            f'\t{name} [label="{_label(shape.lines)}"{_LOOKS[symbol.kind]} width="{width / 72:.4f}"'
            f' height="{shape.height / 72:.4f}" pos="{_at((box.x, box.y))}" class="{name}"{mark}]\n'
        )
    edges = {box.symbol.number: box.x + box.shape.width / 2 for box in boxes}
    # Marked arrows come last, to lie on top where arrows run together.
    for arrow in sorted(arrows, key=lambda arrow: arrow.number in numbers):
        looks = _ON_PATH if arrow.number in numbers else ""
        if arrow.way != "next":
            looks += (
                f' label="{arrow.way}" lp="{_at(_label_place(arrow, edges[arrow.tail.number]))}"'
            )
        if arrow.way == "error":
            # Drawn from the head, the dashes of arrows that run together fall on each other.
            looks += ' style="dashed" dir="back"'
        line = _spline(arrow.points, from_head=arrow.way == "error")
        ends = f"{_name(arrow.tail)} -> {_name(arrow.head)}"
        body.append(f'\t{ends} [pos="{line}" class="a{arrow.number}"{looks}]\n')
    return "".join(body) + "}\n"


def text_node(
    name: str, rows: Sequence[str], top: Point, font_size: int = FONT_SIZE, size: Point = (1, 1)
) -> str:
    """Return the statement for text with no border, by the middle of its top edge."""
    middle = top[0], top[1] + max(size[1], 1.2 * font_size * len(rows)) / 2
    return (
        f'\t{name} [label="{_label(rows)}" shape=none style="" fixedsize=true fontsize={font_size}'
        f' width={size[0] / 72} height={size[1] / 72} pos="{_at(middle)}"]\n'
    )


def _name(symbol: Symbol) -> str:
    return f"c{-symbol.number}" if symbol.kind == SymbolKind.CONNECTOR else f"s{symbol.number}"


def _label(rows: Sequence[str]) -> str:
    text = "\n".join(rows).replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
    return text.replace("\n", r"\n")


def _at(point: Point) -> str:
    return f"{point[0]:.1f},{-point[1]:.1f}"


def _spline(points: Sequence[Point], from_head: bool) -> str:
    (x, y), (tip_x, tip_y) = points[-2:]
    back = _HEAD / dist((x, y), (tip_x, tip_y))
    line = [*points[:-1], (tip_x - back * (tip_x - x), tip_y - back * (tip_y - y))]
    first, *bends, last = map(_at, line[::-1] if from_head else line)
    tip = f"{'s' if from_head else 'e'},{_at(points[-1])}"
    return f"{tip} {first} {first} {''.join([f'{bend} ' * 3 for bend in bends])}{last} {last}"


def _label_place(arrow: Arrow, right_edge: float) -> Point:
    (x, y), (next_x, next_y) = arrow.points[:2]
    if next_x != x:
        return right_edge + (20 if arrow.way == "error" else 16), y - 9
    return (x + 20, next_y - 9) if arrow.way == "error" else (x + 16, y + 11)
