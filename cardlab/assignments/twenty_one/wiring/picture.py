"""A learner's wiring as a flowchart, which Graphviz lays out."""

from collections.abc import Iterator, Sequence

import graphviz

from cardlab.assignments.twenty_one.engine import Box, Exit
from cardlab.assignments.twenty_one.wiring.puzzles import ANSWERS, Puzzle, Wiring
from cardlab.charts.dot import FONT, LOOKS, ON_LINE, ON_PATH
from cardlab.charts.drawing import Drawing
from cardlab.charts.symbols import SymbolKind, text_width

_WRONG = {"color": ON_LINE["color"], "fontcolor": ON_LINE["color"], "penwidth": "4"}
_LOOSE = {"color": "#a34e00", "fontcolor": "#a34e00", "style": "dashed"}
_CHOSEN = {"color": "#7b1fa2", "fontcolor": "#7b1fa2", "penwidth": "2.5"}
_GAP = {"label": "?", "shape": "circle", "width": "0.28", "height": "0.28", "fillcolor": "white"}
_APART = {"style": "dashed,filled", "fontcolor": "#595959"}


def kind_of(puzzle: Puzzle, box: Box) -> SymbolKind:
    if box is Box.START or box in puzzle.ends:
        return SymbolKind.TERMINAL
    return SymbolKind.DECISION if box in puzzle.questions else SymbolKind.PROCESS


def drawing_of(
    puzzle: Puzzle, wiring: Wiring, *, chosen: Exit | None = None, path: Sequence[Exit] = ()
) -> Drawing:
    """Return the chart so far. A dead end has a question mark, and an unreachable box is dashed.

    The chosen exit is purple. A path is blue, and its last arrow red.
    """
    graph = graphviz.Digraph(
        "flowchart",
        graph_attr={"bgcolor": "white", "pad": "0.1", "ranksep": "0.12", "nodesep": "0.3"},
        node_attr={"fontname": FONT, "fontsize": "12", "style": "filled", "fixedsize": "shape"},
        edge_attr={"fontname": FONT, "fontsize": "11", "arrowsize": "0.7"},
    )
    reached, lines = puzzle.reached(wiring), []
    touched = {box for way, target in wiring.items() for box in (way[0], target)}
    touched |= {chosen[0]} if chosen else set()
    boxes = reached + [box for box in puzzle.unreachable(wiring) if box in touched]
    for box in boxes:
        looks = _symbol(puzzle, box)
        if box not in reached:
            looks |= _APART | {"style": f"{looks.get('style', 'filled')},dashed"}
        elif any(way[0] is box for way in path):
            looks |= ON_PATH | {"penwidth": "2"}
        graph.node(box.name, puzzle.label(box), **looks)
        arrows = list(_arrows(puzzle, wiring, box, chosen, path))
        for head, arrow, _ in arrows:
            if head not in Box.__members__:
                graph.node(head, **(_GAP | {k: arrow[k] for k in ("color", "fontcolor")}))
            graph.edge(box.name, head, **arrow)
        words = ", ".join(said for _, _, said in arrows)
        apart = "" if box in reached else " (unreachable)"
        line = f"{looks['shape']}: {puzzle.label(box)}{apart}"
        lines.append(f"{line}  [{words}]" if words else line)
    outline = "\n".join(["Your flowchart", *lines])
    return Drawing(str(graph.source), outline, outline)


def _symbol(puzzle: Puzzle, box: Box) -> dict[str, str]:
    kind, text = kind_of(puzzle, box), text_width(puzzle.label(box))
    width, height = (1.25 * text + 14, 38) if kind is SymbolKind.DECISION else (text + 16, 24)
    return {**LOOKS[kind], "width": f"{width / 72:.2f}", "height": f"{height / 72:.2f}"}


def _arrows(
    puzzle: Puzzle, wiring: Wiring, box: Box, chosen: Exit | None, path: Sequence[Exit]
) -> Iterator[tuple[str, dict[str, str], str]]:
    """Yield the head, the looks and the words of each arrow that leaves a box."""
    for way in puzzle.exits_of(box):
        answer, target = ANSWERS[way[1]], wiring.get(way)
        looks, mark = {"label": f" {answer} "} if answer else {}, ""
        if target is None:
            looks |= _LOOSE if answer else _LOOSE | {"minlen": "2"}
        if way in path:
            is_last = way == path[-1]
            looks |= _WRONG if is_last else ON_PATH
            mark = " (look here)" if is_last else " (marked)"
        elif way == chosen:
            looks |= _CHOSEN
        words = f"{looks.get('label', '').strip()} -> {puzzle.label(target) if target else '?'}"
        head = target.name if target else f"gap_{box.name}_{answer}"
        yield head, looks, f"{words}{mark}".strip()
