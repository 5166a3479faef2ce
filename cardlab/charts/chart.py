"""The flowchart of a function, and the path that a run takes through it."""

import ast
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from cardlab.cards import Picture
from cardlab.charts import pages
from cardlab.charts.dot import Arrow, arrows_of, dot_of
from cardlab.charts.drawing import AS_POSITIONED, Drawing, svg_of
from cardlab.charts.flow import flow_of
from cardlab.charts.input_output import io_names, uses_from, uses_in
from cardlab.charts.labels import Labels, Wording
from cardlab.charts.layout import Bounds, PlacedSymbol, bounds_of
from cardlab.charts.statement_kinds import lines_around
from cardlab.charts.symbols import Symbol, SymbolKind
from cardlab.errors import CardlabError
from cardlab.running.problems import ProblemKind
from cardlab.running.recording import Call, Step
from cardlab.running.source import Function, Source, plain_function, source_of, text_behind

_ROW_LENGTHS = (0.8, 0.65, 0.55)


@dataclass(frozen=True)
class Visit:
    """One moment of a run, on the chart."""

    symbol: Symbol
    arrow: Arrow | None  # the arrow just taken; none between the statements of one symbol
    step: Step | None  # none at a symbol, such as End, that runs no code


@dataclass(frozen=True, repr=False, eq=False)
class Flowchart:
    """A function's flowchart. It shows itself in a notebook, and is drawn only when needed."""

    name: str
    boxes: tuple[PlacedSymbol, ...]
    arrows: tuple[Arrow, ...]
    origin: Source
    words: Wording
    note: str = ""
    emphasised: frozenset[Arrow] = frozenset()
    on_line: frozenset[Symbol] = frozenset()  # the symbols that hold the line to look at

    @cached_property
    def _drawing(self) -> Drawing:
        title = f"Flowchart of {self.name}" + (", with a path marked" if self.emphasised else "")
        outline = "\n".join([title, *self._outline(), self.note]).strip()
        return Drawing(self.source, title, outline, AS_POSITIONED)

    def _outline(self) -> Iterator[str]:
        """Yield a line for each symbol: its kind, its words, and the arrows that leave it."""
        leaving: dict[int, list[str]] = {}
        for arrow in self.arrows:
            way = "" if arrow.way == "next" else f"{arrow.way} "
            mark = " (marked)" if self.emphasised and arrow in self.emphasised else ""
            leaving.setdefault(arrow.tail.number, []).append(f"{way}-> {arrow.head.number}{mark}")
        for number, symbol in sorted((box.symbol.number, box.symbol) for box in self.boxes):
            mark = " (look here)" if symbol in self.on_line else ""
            arrows = f"  [{', '.join(leaving[number])}]" if number in leaving else ""
            yield f"{number}. {symbol.kind}: {symbol.text}{mark}{arrows}".replace("\n", "; ")

    @cached_property
    def source(self) -> str:
        """The chart in Graphviz's DOT language, with every position."""
        return dot_of(self.boxes, self.arrows, self.emphasised, self.on_line, self.note)

    @property
    def bounds(self) -> Bounds:
        """The smallest rectangle around the symbols and arrows, in points."""
        return bounds_of(self.boxes, [arrow.points for arrow in self.arrows])

    @property
    def width(self) -> float:
        return self.bounds.width

    @cached_property
    def svg(self) -> str:
        """The chart as the text of an SVG picture."""
        return svg_of(self.source)

    @property
    def picture(self) -> Picture:
        """The chart as an image, and as an outline of every symbol and arrow."""
        return self._drawing.picture

    def save(
        self,
        path: str | os.PathLike[str],
        *,
        page: str | None = None,
        title: str | None = None,
        name: str = "",
    ) -> list[str] | None:
        """Write the chart to a file whose name ends in .svg, .png, .pdf or .dot.

        With a page ("a4", "letter" or "slide") it is fitted on as many as it needs, under a title
        and its writer's name. The files that were written are then returned.
        """
        if page is None:
            if title or name:
                raise CardlabError("A title or a name needs a page: a4, letter or slide.")
            self._drawing.save(path)
            return None
        heading = f"Flowchart of {self.name}" if title is None else str(title)
        return list(map(str, pages.save(self, Path(path), str(page), heading, str(name))))

    def ever_narrower(self) -> Iterator["Flowchart"]:
        """Yield this chart, and then the same with its words in shorter and shorter rows."""
        yield self
        for row_length in _ROW_LENGTHS:
            narrower = _laid_out(self.origin, self.words, row_length)
            yield replace(narrower, emphasised=self.emphasised, on_line=self.on_line)

    def marked(self, arrows: Iterable[Arrow], line: int | None = None) -> "Flowchart":
        """Return this chart with those arrows, and the symbols at their ends, thick and blue.

        The symbol that holds `line`, numbered as in its file or cell, gets a double red border.
        A line with no symbol, such as `else:` or `break`, lights none.
        """
        lines = lines_around(self.origin.node, line) if line else range(0)
        symbols = (box.symbol for box in self.boxes)
        on_line = [symbol for symbol in symbols if any(key.line in lines for key in symbol.keys)]
        return replace(self, emphasised=frozenset(arrows), on_line=frozenset(on_line))

    def path(self, recording: Call) -> list[Arrow]:
        """Return the arrows that a run of this function took, in order."""
        return [visit.arrow for visit in self.visits(recording) if visit.arrow]

    def visits(self, recording: Call) -> list[Visit]:
        """Return each moment of a run of this function, from its start."""
        leaving = {(arrow.tail.number, arrow.way): arrow for arrow in self.arrows}
        holders = {key: box.symbol for box in self.boxes[::-1] for key in box.symbol.keys}
        visits: list[Visit] = []

        def onward() -> list[Visit]:
            """Return the way on, past symbols that run no code, to the next one that does."""
            ahead = visits[-1:]
            while len(ahead) == 1 or not ahead[-1].symbol.keys:
                last = ahead[-1]
                way = last.step.way if last.step else "next"
                if way == "yes" and last.symbol.kind != SymbolKind.DECISION:
                    way = "next"  # such as a bare except, which has no other answer
                if not (arrow := leaving.get((last.symbol.number, way))):
                    break
                ahead.append(Visit(arrow.head, arrow, None))
            return ahead[1:]

        # Following the arrows, not the keys, is what tells the copies of a finally apart.
        raised = strayed = False
        for step in recording.steps:
            symbol = visits[-1].symbol if visits else self.boxes[0].symbol
            ahead = onward() if visits else []
            if step.key in symbol.keys[bool(visits) :]:
                visits.append(Visit(symbol, None, step))
            elif visits and step.key not in holders:
                pass
            elif ahead and ahead[-1].symbol.keys[:1] == (step.key,):
                visits += [*ahead[:-1], replace(ahead[-1], step=step)]
            elif raised:  # an error so unlikely that it has no arrow
                visits.append(Visit(holders[step.key], None, step))
                strayed = True
            else:
                raise CardlabError(
                    f"At line {step.key.line} this run takes a way that the flowchart of "
                    f"{self.name} does not have, so it cannot be shown on that chart."
                )
            raised = raised or step.way == "error"
        if visits and not recording.cut:
            final, problem = recording.steps[-1], recording.problem
            stopped = problem and (
                strayed or problem.kind not in (ProblemKind.ERROR, ProblemKind.EXIT)
            )
            if not stopped and (final.key in holders or final.way != "error"):
                visits += [visit for visit in onward() if not visit.symbol.keys]
        return visits

    def _repr_html_(self) -> str:
        return self.picture.html

    def __repr__(self) -> str:
        return self._drawing.outline


def flowchart(function: Function, labels: Labels = "code") -> Flowchart:
    """Return the flowchart of a function, labelled with its "code" or with its "comments".

    >>> from cardlab.twenty_one import deal_card
    >>> flowchart(deal_card)
    Flowchart of deal_card
    1. terminal: Start deal_card(deck, hand)  [-> 2]
    2. process: card = deck.pop(0); hand.append(card)  [-> 3]
    3. terminal: End
    """
    return chart_of(source_of(function), labels, _io_around(function))


def narrow_chart(function: Function | Source, width: int) -> Flowchart:
    """Return a function's flowchart, with its words wrapped as far as that helps it fit a width."""
    whole = chart_of(function) if isinstance(function, Source) else flowchart(function)
    for chart in whole.ever_narrower():
        if chart.width <= width:
            break
    return chart


def _io_around(function: Function) -> frozenset[str]:
    inner = plain_function(function)
    # The helpers of a method or an inner function stand beside it, and are not global.
    beside = uses_in(text_behind(inner) or "") if "." in inner.__qualname__ else {}
    return io_names(beside, uses_from(inner))


def chart_of(
    source: Source, labels: Labels = "code", io: frozenset[str] | None = None
) -> Flowchart:
    """Return the flowchart of a function's source. Nothing is run.

    `io` names the functions that print or ask, if they are not just those in the same text.
    """
    if labels not in ("code", "comments"):
        raise CardlabError(f'labels must be "code" or "comments", not {labels!r}.')
    return _laid_out(source, Wording(source, labels, io or io_names(uses_in(source.text))), 1)


def _laid_out(source: Source, words: Wording, row_length: float) -> Flowchart:
    try:
        region, missed = flow_of(source, words, row_length)
    except RecursionError:
        raise CardlabError(f"{source.node.name} is nested too deeply to be drawn.") from None
    boxes, arrows = tuple(region.boxes), arrows_of(region.wires)
    return Flowchart(source.node.name, boxes, arrows, source, words, _note(missed))


def _note(missed: list[ast.stmt]) -> str:
    spans: list[tuple[int, int]] = []
    for node in missed:
        first = spans.pop()[0] if spans and node.lineno <= spans[-1][1] + 1 else node.lineno
        spans.append((first, node.end_lineno or node.lineno))
    places = [f"line {a}" if a == b else f"lines {a} to {b}" for a, b in spans]
    return f"Not drawn, because it can never run: {', '.join(places)}." if places else ""
