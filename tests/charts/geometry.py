"""Reading a chart back from what Graphviz drew, and requiring it to look like a textbook's."""

import re
from collections import defaultdict
from functools import cache
from itertools import combinations, pairwise
from pathlib import Path
from xml.etree import ElementTree

import matplotlib
import pygraphviz
from matplotlib.ft2font import FT2Font

SVG = "{http://www.w3.org/2000/svg}"


def read(chart):
    """Return from the DOT each node's shape and text, and each edge as (tail, label, head)."""
    graph = pygraphviz.AGraph(string=chart.source)
    nodes = {str(n): (n.attr["shape"], n.attr["label"].replace("\\n", "\n")) for n in graph}
    return nodes, [(str(e[0]), e.attr.get("label") or "", str(e[1])) for e in graph.edges()]


def drawn_text(chart):
    """Return the text of each symbol, as a browser would show it."""
    return [
        "\n".join(text.text.replace("\xa0", " ") for text in group.iter(f"{SVG}text"))
        for group in ElementTree.fromstring(chart.svg).iter(f"{SVG}g")
        if group.get("class").startswith("node")
    ]


@cache
def _advance(character):
    font = FT2Font(str(Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf")))
    font.set_size(100, 72)
    return font.load_char(ord(character)).linearHoriAdvance / 65536 / 100


def _points(element):
    text = element.get("points") or element.get("d")
    return [(float(x), float(y)) for x, y in re.findall(r"(-?[\d.]+),(-?[\d.]+)", text)]


def _bounds(points):
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _corners(box):
    return [(box[0], box[1]), (box[2], box[1]), (box[2], box[3]), (box[0], box[3])]


def _text_box(text):
    size, x, y = (float(text.get(name)) for name in ("font-size", "x", "y"))
    half = size * sum(map(_advance, text.text)) / 2
    return x - half, y - 0.75 * size, x + half, y + 0.2 * size


def _depth(point, outline):
    """Return how far inside a convex outline the point is. Outside, that is negative."""
    distances = [
        ((b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0]))
        / ((b[0] - a[0]) ** 2 + (b[1] - a[1]) ** 2) ** 0.5
        for a, b in pairwise([*outline, outline[0]])
    ]
    return max(min(distances), min(-d for d in distances))


def _meet(a, b):
    return a[0] <= b[2] and b[0] <= a[2] and a[1] <= b[3] and b[1] <= a[3]


def _enters(line, outline):
    box = _bounds(outline)
    if not _meet(line, box):
        return False
    x0, y0, x1, y1 = (f(line[i], box[i]) for i, f in enumerate((max, max, min, min)))
    samples = [(x0 + (x1 - x0) * n / 8, y0 + (y1 - y0) * n / 8) for n in range(9)]
    return any(_depth(point, outline) > 1 for point in samples)


def assert_textbook(chart):
    outlines, lines, words = {}, [], []
    groups = defaultdict(list)
    for group in ElementTree.fromstring(chart.svg).iter(f"{SVG}g"):
        groups[group.get("class").split()[0]].append(group)
    for group in groups["node"]:
        name, shape = group[0].text, [*group, None][1]
        if name in ("paper", "title", "notes", "foot"):
            continue
        if shape.tag == f"{SVG}ellipse":
            x, y, radius = (float(shape.get(key)) for key in ("cx", "cy", "rx"))
            outlines[name] = _corners((x - radius, y - radius, x + radius, y + radius))
            continue
        points = _points(shape)
        outlines[name] = points[:4] if shape.get("points") else _corners(_bounds(points))
        for text in group.iter(f"{SVG}text"):
            for corner in _corners(_text_box(text)):
                assert _depth(corner, outlines[name]) > 0, f"{text.text} sticks out of {name}"
    boxes = {name: _bounds(outline) for name, outline in outlines.items()}
    for a, b in combinations(boxes, 2):
        assert not _meet(boxes[a], boxes[b]), f"{a} and {b} overlap"
    for group in groups["edge"]:
        name = group[0].text
        tail, head = name.split("->")
        points, tip = _points(group[1]), _points(group[2])[1]
        if group[1].get("stroke-dasharray"):  # drawn from its head
            points.reverse()
        assert abs(_depth(points[0], outlines[tail])) < 1, f"{name} starts in the air"
        assert abs(_depth(tip, outlines[head])) < 2.5, f"{name} ends in the air"
        for a, b in pairwise(points):
            assert a[0] == b[0] or a[1] == b[1], f"{name} is not at right angles"
            if a != b:
                lines.append((_bounds([a, b]), head, name))
        for text in group.iter(f"{SVG}text"):
            words.append((_text_box(text), name))
            if text.text != "error":
                assert abs(float(text.get("x")) - points[0][0]) < 25, f"{name}: far label"
                assert abs(float(text.get("y")) - points[0][1]) < 25, f"{name}: far label"
    for line, _, name in lines:
        for symbol, outline in outlines.items():
            assert not _enters(line, outline), f"{name} runs through {symbol}"
        for box, owner in words:
            assert not _meet(line, box), f"{name} runs through the word on {owner}"
    for box, name in words:
        for symbol, outline in outlines.items():
            if _meet(box, boxes[symbol]):
                assert all(_depth(c, outline) < 0 for c in _corners(box)), f"{name} on {symbol}"
    for (a, head, name), (b, other_head, other) in combinations(lines, 2):
        if head != other_head and _meet(a, b):
            across, upright = (a, b) if a[1] == a[3] else (b, a)
            crosses = across[0] < upright[0] < across[2] and upright[1] < across[1] < upright[3]
            assert crosses, f"{name} and {other} run together, to different symbols"
