"""Writing a laid-out chart as DOT in which everything has its position."""

import textwrap
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

import graphviz

from cardlab.charts.layout import OpenArrow, PlacedSymbol, Point
from cardlab.charts.shapes import FONT_SIZE
from cardlab.charts.structure import Symbol, SymbolKind
from cardlab.running.steps import Way

ON_PATH = {"color": "#0b57d0", "penwidth": "3"}
ON_LINE = {"color": "#b3261e", "penwidth": "2", "peripheries": "2", "fillcolor": "#ffd9d4"}

FONT = "Helvetica,Arial,sans-serif"
_HEAD = 8  # Graphviz draws the arrowhead beyond the end of the line
_STRETCH = 1.0368  # and a parallelogram this much wider than it is asked to
_ORDER = ("next", "yes", "no", "error")
_BARE = {"box", "diamond", "parallelogram", "yes", "no", "error"}
LOOKS: dict[SymbolKind, dict[str, str]] = {
    SymbolKind.TERMINAL: {"shape": "box", "style": "rounded,filled", "fillcolor": "#ebebeb"},
    SymbolKind.PROCESS: {"shape": "box", "fillcolor": "#e8f1fc"},
    SymbolKind.INPUT_OUTPUT: {"shape": "parallelogram", "fillcolor": "#e6f5e6"},
    SymbolKind.DECISION: {"shape": "diamond", "fillcolor": "#fff4d6"},
}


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
        for point in wire.points[1:]:
            if len(points) > 1 and any(points[-2][i] == points[-1][i] == point[i] for i in (0, 1)):
                points.pop()
            if point != points[-1]:
                points.append(point)
        assert wire.head, "every wire arrives somewhere"
        arrows.append(Arrow(len(arrows) + 1, wire.tail, wire.way, wire.head, tuple(points)))
    return tuple(arrows)


def dot_of(
    boxes: Sequence[PlacedSymbol],
    arrows: Sequence[Arrow],
    marked: Collection[Arrow],
    on_line: Collection[Symbol],
    note: str,
) -> str:
    """Return the DOT. Symbol 3 has the name and class s3, and arrow 5 has the class a5."""
    graph = graphviz.Digraph(
        "flowchart",
        graph_attr={"layout": "nop2", "bgcolor": "white", "pad": "0.25", "fontname": FONT},
        node_attr={"fontname": FONT, "fontsize": str(FONT_SIZE), "fixedsize": "shape"},
        edge_attr={"fontname": FONT, "fontsize": "11", "arrowsize": "0.8"},
    )
    graph.node_attr["style"] = "filled"
    if note:
        graph.attr(label=r"\n".join([" ", *textwrap.wrap(note, 40)]), fontsize="11")
    on_path = {symbol for arrow in marked for symbol in (arrow.tail, arrow.head)}
    for box in boxes:
        name, kind = f"s{box.symbol.number}", box.symbol.kind
        width = box.shape.width / (_STRETCH if kind == SymbolKind.INPUT_OUTPUT else 1)
        looks = {"label": r"\n".join(map(_escaped, box.shape.lines)), **LOOKS[kind]}
        looks |= {"width": f"{width / 72:.4f}", "height": f"{box.shape.height / 72:.4f}"}
        looks |= {"pos": _at((box.x, box.y)), "class": name}
        if box.symbol in on_line:
            looks |= ON_LINE
        elif box.symbol in on_path:
            looks |= ON_PATH
        graph.body.append(_statement(name, looks))
    edges = {box.symbol.number: box.x + box.shape.width / 2 for box in boxes}
    # Marked arrows come last, to lie on top where arrows run together.
    for arrow in sorted(arrows, key=lambda arrow: arrow in marked):
        tail, looks = arrow.tail.number, {}
        if arrow.way != "next":
            looks = {"label": arrow.way, "lp": _at(_label_place(arrow, edges[tail]))}
        if arrow.way == "error":
            # Drawn from the head, the dashes of arrows that run together fall on each other.
            looks |= {"style": "dashed", "dir": "back"}
        looks |= {"pos": _spline(arrow.points, "dir" in looks), "class": f"a{arrow.number}"}
        if arrow in marked:
            looks |= ON_PATH
        graph.body.append(_statement(f"s{tail} -> s{arrow.head.number}", looks))
    return str(graph.source)


def _statement(subject: str, looks: dict[str, str]) -> str:
    # Digraph.node and Digraph.edge take half as long to quote a chart as Graphviz takes to draw it.
    said = " ".join(f"{k}={v}" if v in _BARE else f'{k}="{v}"' for k, v in looks.items())
    return f"\t{subject} [{said}]\n"


def _escaped(line: str) -> str:
    return line.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")


def _at(point: Point) -> str:
    return f"{point[0]:.1f},{-point[1]:.1f}"


def _spline(points: Sequence[Point], from_head: bool) -> str:
    (x, y), (tip_x, tip_y) = points[-2:]
    end = (tip_x - _HEAD * _sign(tip_x - x), tip_y - _HEAD * _sign(tip_y - y))
    line = [*points[:-1], end]
    first, *bends, last = map(_at, line[::-1] if from_head else line)
    tip = f"{'s' if from_head else 'e'},{_at(points[-1])}"
    thrice = [bend for bend in bends for _ in range(3)]
    return " ".join([tip, first, first, *thrice, last, last])


def _sign(number: float) -> int:
    return (number > 0) - (number < 0)


def _label_place(arrow: Arrow, right_edge: float) -> Point:
    (x, y), (next_x, next_y) = arrow.points[:2]
    if next_x != x:
        return right_edge + (20 if arrow.way == "error" else 16), y - 9
    return (x + 20, next_y - 9) if arrow.way == "error" else (x + 16, y + 11)
