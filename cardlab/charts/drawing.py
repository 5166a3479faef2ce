"""The one place that calls Graphviz. It is pygraphviz on a desktop and Viz.js in a browser.

Either runs in this process, so no `dot` need be installed.
"""

import json
import os
import re
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from html import escape
from importlib import import_module
from pathlib import Path
from typing import Any

from cardlab.cards import Picture, svg_uri
from cardlab.errors import CardlabError

_IN_A_BROWSER = sys.platform == "emscripten"
# What a chart can be saved as, here.
FORMATS = (".svg", ".dot") if _IN_A_BROWSER else (".svg", ".png", ".pdf", ".dot")
_LARGEST = 16_000  # points: Graphviz shrinks a PNG of more than 32,767 pixels, two to a point
AS_POSITIONED = "nop2"  # the engine that moves nothing

_one_at_a_time = threading.Lock()  # Graphviz keeps its state in globals


def _drawn(dot: str, form: str, engine: str) -> bytes:
    # Graphviz can crash the process on a label whose first line is empty.
    dot = re.sub(r'label *= *"(?=\\[nlr]|\n)', 'label=" ', dot)
    try:
        return (_by_viz_js if _IN_A_BROWSER else _by_pygraphviz)(dot, form, engine)
    except ValueError as error:
        raise CardlabError(f"Graphviz could not draw this graph: {error}") from None


def _by_pygraphviz(dot: str, form: str, engine: str) -> bytes:
    # Imported late: reading and marking a chart need no Graphviz.
    import pygraphviz

    with _one_at_a_time, _no_stderr(), pygraphviz.AGraph().from_string(dot) as graph:
        if form == "png":
            graph.graph_attr["dpi"] = 144
        return bytes(graph.draw(format=form, prog=engine))


@contextmanager
def _no_stderr() -> Iterator[None]:
    """Silence file descriptor 2. Fontconfig warns there, and a notebook would show it."""
    with open(os.devnull, "wb", buffering=0) as nowhere:
        saved = os.dup(2)
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(saved, 2)
            os.close(saved)


def _by_viz_js(dot: str, form: str, engine: str) -> bytes:
    viz = import_module("cardlab_viz")  # course/web/start.js provides it
    result = json.loads(viz.render(dot, form, engine))
    if result["status"] != "success":
        raise ValueError(" ".join(error["message"] for error in result["errors"]))
    return str(result["output"]).encode()


def svg_of(dot: str, engine: str = AS_POSITIONED) -> str:
    """Return the SVG of a graph, without the comments that name Graphviz's version."""
    svg = _drawn(dot, "svg", engine).decode()
    return re.sub(r"<!--.*-->\n", "", svg[svg.index("<svg") :])


def image_html(dot: str, alt: str) -> str:
    """Return a positioned graph as an <img>, which even an untrusted notebook shows."""
    return _image(svg_of(dot), alt)


def _image(svg: str, alt: str) -> str:
    return f'<img src="{svg_uri(svg)}" alt="{escape(alt)}" style="max-width:100%">'


def write(path: Path, data: bytes) -> None:
    """Write a picture, or raise CardlabError."""
    try:
        path.write_bytes(data)
    except OSError as error:
        raise CardlabError(f"{path} cannot be written: {error.strerror}.") from None


@dataclass(frozen=True, repr=False)
class Drawing:
    """A graph that shows itself in a notebook, and can be saved."""

    source: str  # DOT
    title: str
    outline: str  # the same in words
    engine: str = "dot"  # what lays it out

    @cached_property
    def svg(self) -> str:
        return svg_of(self.source, self.engine)

    @property
    def picture(self) -> Picture:
        return Picture(_image(self.svg, self.title), self.outline)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the picture as .svg or .dot or, except in a browser, as .png or .pdf."""
        write(Path(path), self.data_for(Path(path)))

    def data_for(self, path: Path) -> bytes:
        """Return the picture in the format that a file's name asks for."""
        suffix = path.suffix.lower()
        if suffix not in FORMATS:
            where = " in the browser" if _IN_A_BROWSER else ""
            raise CardlabError(
                f"A chart cannot be saved as {path.name!r}{where}. "
                f"End the name in {', '.join(FORMATS[:-1])} or {FORMATS[-1]}."
            )
        if suffix == ".png" and max(map(int, re.findall(r'"(\d+)pt"', self.svg)[:2])) > _LARGEST:
            raise CardlabError("This chart is too large for a PNG. Save it as .svg or .pdf.")
        if suffix in (".svg", ".dot"):
            return (self.svg if suffix == ".svg" else self.source).encode()
        return _drawn(self.source, suffix[1:], self.engine)

    def _repr_html_(self) -> str:
        return self.picture.html

    def __repr__(self) -> str:
        return self.outline


def draw(graph: Any) -> Drawing:
    """Return the picture of a graph that was made by hand with the graphviz package.

    >>> import graphviz
    >>> chart = graphviz.Digraph()
    >>> chart.node('q', 'Bust?', shape='diamond')
    >>> chart.edge('q', 'End', label='yes')
    >>> draw(chart)
    A graph
    q (diamond): Bust?
        yes -> End
    End (ellipse): End
    """
    dot, engine = getattr(graph, "source", None), getattr(graph, "engine", "dot")
    if not isinstance(dot, str):
        raise CardlabError(
            f"draw needs a graphviz.Digraph, and was given a value of type {type(graph).__name__}. "
            "To draw a function, use flowchart."
        )
    try:
        read = json.loads(_drawn(dot, "json", engine), strict=False)
    except CardlabError:
        _name_bad_statement(graph)
        raise
    lines = ["A graph"]
    nodes = {node["_gvid"]: node for node in read.get("objects", [])[read["_subgraph_cnt"] :]}
    for number, node in nodes.items():
        label = (node.get("label") or r"\N").replace(r"\N", node["name"])
        if label.startswith("<") and "_ldraw_" not in node and "_draw_" in node:
            raise _refusal(f"{node['name']} [label=<{label}>]")  # it would be left blank
        lines.append(f"{node['name']} ({node.get('shape') or 'ellipse'}): {label}")
        for edge in read.get("edges", []):
            if edge["tail"] == number:
                arrow = f"{edge.get('label', '')} -> {nodes[edge['head']]['name']}"
                lines.append(f"    {arrow.lstrip()}")
    outline = "\n".join(lines)
    return Drawing(dot, outline, outline, engine)


def _name_bad_statement(graph: Any) -> None:
    """Raise CardlabError about the first node or edge that Graphviz cannot draw on its own."""
    for statement in map(str.strip, getattr(graph, "body", ())):
        if statement.endswith(("{", "}")):  # the start or the end of a subgraph
            continue
        try:
            _drawn(f"{'digraph' if graph.directed else 'graph'} {{{statement}}}", "svg", "dot")
        except CardlabError:
            raise _refusal(statement) from None


def _refusal(statement: str) -> CardlabError:
    return CardlabError(
        f"Graphviz could not draw this part of the graph: {statement}\n"
        "It reads text that starts with < and ends with > as HTML, and \\ as an escape. "
        "To show such text as it is, write graphviz.escape(text)."
    )
