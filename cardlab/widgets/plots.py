"""The plots of the lesson on odds, written as SVG, so that a browser needs no plotting library."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from itertools import accumulate, pairwise
from math import log
from xml.etree.ElementTree import Element, SubElement, tostring

from cardlab.cards import Picture, svg_uri

_INK, _GREY, _BLUE, _PALE, _ORANGE = "#222", "#ddd", "#1565c0", "#a9c7ea", "#b3480b"
_WIDTH, _HEIGHT = 690, 300
_LEFT, _RIGHT, _TOP, _BOTTOM = 56, 660, 40, 240  # the edges of the area between the axes
_COLUMN, _ROW = 8, 20  # the pixels that one character of the text form stands for
_POINTS = 600

# Across and up the area between the axes, each from 0 to 1.
_Place = tuple[float, float]


def settling(wins: Sequence[bool], exact: float, who: str) -> Picture:
    """Return a plot of who's share of the wins so far, against the exact chance."""
    games, totals = len(wins), list(accumulate(wins))
    svg = _axes(f"{who} wins", "Games played (each labelled step is ten times as many)")
    for power in range(len(str(games))):
        _label(svg, _x(log(10**power, games)), _BOTTOM + 20, f"{10**power:,}")
    _line(svg, [(0, exact), (1, exact)], _ORANGE, dashed=True)
    played = sorted({round(games ** (step / _POINTS)) for step in range(_POINTS + 1)})
    _line(svg, [(log(n, games), totals[n - 1] / n) for n in played], _BLUE)
    _label(svg, _x(0.45), 20, "Solid: share of the games so far", fill=_BLUE)
    _label(svg, _x(0.85), 20, f"Dashed: exact, {exact:.2%}", fill=_ORANGE)
    return _picture(
        svg,
        f"Plot: “{who} wins” as a share of the games played. After {games:,} games "
        f"it is {totals[-1] / games:.2%}, and the exact chance is {exact:.2%}.",
    )


def standing(chances: Mapping[int, float], chosen: int) -> Picture:
    """Return a bar for the player's chance at each score to stand on, with one picked out."""
    svg = _axes("Player wins", "The player stands on this score or more")
    width = 0.8 * (_RIGHT - _LEFT) / len(chances)
    for number, (score, chance) in enumerate(chances.items()):
        x, y = _x((number + 0.5) / len(chances)), _y(chance)
        fill = _BLUE if score == chosen else _PALE
        _add(svg, "rect", x=x - width / 2, y=y, width=width, height=_BOTTOM - y, fill=fill)
        _label(svg, x, y - 5, f"{chance:.1%}")
        _label(svg, x, _BOTTOM + 20, str(score))
        if score == chosen:
            _label(svg, x, y - 25, "▼")
    listed = ", ".join(f"{score}: {chance:.1%}" for score, chance in chances.items())
    return _picture(svg, f"Plot: the player's chance for each score to stand on. {listed}.")


def _x(across: float) -> float:
    return _LEFT + across * (_RIGHT - _LEFT)


def _y(up: float) -> float:
    return _BOTTOM - up * (_BOTTOM - _TOP)


def _axes(upward: str, across: str) -> Element:
    """Return an empty plot whose upward axis runs from 0% to 100%."""
    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", width=str(_WIDTH), height=str(_HEIGHT))
    svg.set("style", "background:#fff;font:13px Arial,sans-serif;text-anchor:middle")
    svg.set("viewBox", f"0 0 {_WIDTH} {_HEIGHT}")
    for fifth in range(6):
        y = _y(fifth / 5)
        _add(svg, "line", x1=_LEFT, x2=_RIGHT, y1=y, y2=y, stroke=_GREY if fifth else _INK)
        _label(svg, _LEFT - 24, y + 4, f"{fifth / 5:.0%}")
    _label(svg, _LEFT, 20, upward)
    _label(svg, _x(0.5), _BOTTOM + 44, across)
    return svg


def _add(svg: Element, tag: str, **attributes: str | float) -> Element:
    written = {k: v if isinstance(v, str) else f"{v:.1f}" for k, v in attributes.items()}
    return SubElement(svg, tag, written)


def _label(svg: Element, x: float, y: float, text: str, fill: str = _INK) -> None:
    _add(svg, "text", x=x, y=y, fill=fill).text = text


def _line(svg: Element, places: Iterable[_Place], colour: str, dashed: bool = False) -> None:
    points = " ".join(f"{_x(across):.1f},{_y(up):.1f}" for across, up in places)
    line = _add(svg, "polyline", points=points, fill="none", stroke=colour)
    line.set("stroke-width", "2")
    if dashed:
        line.set("stroke-dasharray", "7 4")


def _picture(svg: Element, alt: str) -> Picture:
    address = svg_uri(tostring(svg, encoding="unicode"))
    image = f'<img class="cardlab-plot" src="{address}" alt="{escape(alt)}" style="max-width:100%">'
    return Picture(f"<div>{image}</div>", f"{alt}\n{_in_characters(svg)}")


def _in_characters(svg: Element) -> str:
    """Return a plot's lines, bars and labels as rows of text, read back from its SVG."""
    rows = [[" "] * (_WIDTH // _COLUMN + 1) for _ in range(_HEIGHT // _ROW)]

    def put(x: float, y: float, text: str) -> None:
        start = round(x / _COLUMN - len(text) / 2)
        rows[round(y / _ROW)][start : start + len(text)] = text

    for line in svg.iter("polyline"):
        sign = "-" if line.get("stroke-dasharray") else "*"
        points = [[float(n) for n in point.split(",")] for point in line.attrib["points"].split()]
        for (x0, y0), (x1, y1) in pairwise(points):
            steps = 1 + int(abs(x1 - x0))
            for step in range(steps + 1):
                put(x0 + (x1 - x0) * step / steps, y0 + (y1 - y0) * step / steps, sign)
    for bar in svg.iter("rect"):
        x, y, width, height = (float(bar.attrib[name]) for name in ("x", "y", "width", "height"))
        for down in range(_ROW // 2, int(height), _ROW // 2):
            put(x + width / 2, y + down, "####" if bar.get("fill") == _BLUE else "::::")
    for label in svg.iter("text"):
        put(float(label.attrib["x"]), float(label.attrib["y"]), label.text or "")
    return "\n".join("".join(row).rstrip() for row in rows).strip("\n")
