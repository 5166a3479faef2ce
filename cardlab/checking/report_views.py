"""A report as text, and as HTML."""

from functools import cache
from pathlib import Path
from textwrap import indent

from jinja2 import Environment, PackageLoader, Template
from markupsafe import Markup

from cardlab.cards import hand_html
from cardlab.checking.report import Note, Report

_SIGNS = {"passed": ("✓", "#2e9e4f"), "failed": ("✗", "#d9412f"), "not_attempted": ("○", "#888")}
_UNFINISHED = "#c99700"
_WIDEST_CODE = 48
_ROWS_IN_VIEW = 11  # of the trace table. The earlier ones are folded away.


def as_text(report: Report) -> str:
    groups = "\n".join(map(str, report.groups))
    is_failure = report.status == "failed" and not report.unfinished
    parts = [
        report.says,
        "" if is_failure else groups,
        _example(report),
        report.frequency,
        _note(f"It stopped at {report.place(report.stop)}", report.stop) if report.stop else "",
        report.mistake and f"Likely mistake: {report.mistake}",
        _note(*_advice(report, report.advice)) if report.advice else "",
        _trace(report),
        report.diagram and "At the end:\n" + indent(report.diagram[1], "    "),
        *(_note(f"Also, {report.place(note)}", note) for note in report.certain),
        *(f"Also: {says}" for says in report.also),
        report.call and "To see each step, run this in a cell:\n" + indent(report.call, "    "),
        *(f"Not sure: {doubt.says}" for doubt in report.doubts),
        *(f"Note: {remark}" for remark in report.remarks),
        is_failure and groups and f"What was tried:\n{groups}",
        report.status == "failed" and report.lesson and f"Lesson: {report.lesson}",
    ]
    body = indent("\n\n".join(str(part) for part in parts if part), "  ")
    return f"{_SIGNS[report.status][0]} {report.function}: {report.verdict}\n{body}"


def _advice(report: Report, advice: Note) -> tuple[str, Note]:
    """Return its heading, and itself without a line that has just been quoted."""
    heading = report.pointer or f"Start with {report.place(advice)}"
    if report.stop and (report.stop.function, report.stop.line) == (advice.function, advice.line):
        advice = advice._replace(code="")
    return heading if advice.line else "What to do next", advice


def _example(report: Report) -> str:
    width = max((len(row.label) for row in report.rows), default=0) + 3
    return "\n".join(
        f"{row.label + ':':<{width}}" + indent(row.text, " " * width).lstrip(" ")
        for row in report.rows
    )


def _note(heading: str, note: Note) -> str:
    lines = [f"{heading}:", note.code and f"    {note.code}"]
    if note.span:
        lines.append(" " * (4 + note.span[0]) + "^" * (note.span[1] - note.span[0]))
    return "\n".join(filter(None, [*lines, note.says]))


def _trace(report: Report) -> str:
    width = min(max((len(row.code) for row in report.trace), default=0), _WIDEST_CODE)
    lines = []
    for row in report.trace:
        code = row.code if len(row.code) <= width else f"{row.code[: width - 1]}…"
        sign = ">" if row.mark == "failed" else " "
        lines.append(f"{sign}{row.line or '':>4}  {code:<{width}}  {row.what}")
    return "\n".join(["What your code did:", *map(str.rstrip, lines)]) if lines else ""


def as_html(report: Report, lesson_link: bool) -> str:
    chart = diagram = ""
    if report.chart or report.diagram:
        from cardlab.charts.drawing import Drawing, image_html

        if report.chart:
            chart = image_html(report.chart, f"Flowchart of {report.function}, with this run")
        if report.diagram:
            dot, text = report.diagram
            diagram = Drawing(dot, "Names and lists", text).picture.html
    sign, colour = _SIGNS[report.status]
    return _template().render(
        report=report,
        sign=sign,
        colour=_UNFINISHED if report.unfinished else colour,
        advice=report.advice and _advice(report, report.advice),
        rows_in_view=_ROWS_IN_VIEW,
        chart=Markup(chart),
        diagram=Markup(diagram),
        lesson_link=lesson_link,
        # A workbook that is given out alone has no lessons beside it.
        lesson_here=lesson_link and Path(report.lesson).is_file(),
    )


def with_code(text: str) -> Markup:
    """Return text as HTML, with what is between backticks as code."""
    parts = text.split("`")
    if len(parts) % 2 == 0:  # one of them is the learner's own
        parts = [text]
    code = Markup("<code>{}</code>")
    return Markup().join(code.format(part) if at % 2 else part for at, part in enumerate(parts))


@cache
def _template() -> Template:
    loader = PackageLoader("cardlab.checking", ".")
    pages = Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    pages.filters |= {"prose": with_code, "cards": lambda cards: Markup(hand_html(cards, 30))}
    return pages.get_template("report.html")
