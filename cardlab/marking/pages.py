"""The web pages about a class. Each needs nothing from outside the results folder."""

import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from statistics import mean, median

from jinja2 import Environment, PackageLoader, StrictUndefined

from cardlab.charts import chart_of
from cardlab.checking.assignment import Assignment
from cardlab.course import notebooks
from cardlab.errors import CardlabError
from cardlab.handin.findings import Findings
from cardlab.marking.choosing import Choice

_BANDS = 10
_MISTAKES_SHOWN = 15


@dataclass(frozen=True, slots=True)
class Row:
    """All that is kept of a student once their page is written."""

    name: str
    page: str = ""
    filename: str = ""
    marks: Mapping[str, float] = field(default_factory=dict)
    mistakes: tuple[tuple[str, str], ...] = ()  # a function, and what is wrong with it
    flags: tuple[str, ...] = ()

    @property
    def total(self) -> float:
        return sum(self.marks.values())


def number(mark: float) -> str:
    """Return a mark with no more decimals than it needs.

    >>> number(10.0), number(0.1 + 0.2)
    ('10', '0.3')
    """
    return f"{mark:.2f}".rstrip("0").rstrip(".")


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("cardlab.marking"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=StrictUndefined,
        auto_reload=False,
    )
    templates.filters["number"] = number
    return templates


def row(name: str, page: str, choice: Choice, found: Findings, weights: Mapping[str, float]) -> Row:
    """Return the summary of one student."""
    mistakes = []
    for function, report in found.reports.items():
        failed = next((group.name for group in report.groups if not group.passed), "")
        if failed:
            mistakes.append(
                (function, report.mistake or f"something else, which fails “{failed}”.")
            )
    flags = tuple(dict.fromkeys(choice.flags + found.flags))
    return Row(name, page, choice.filename, found.marks(weights), tuple(mistakes), flags)


def feedback(name: str, choice: Choice, found: Findings, weights: Mapping[str, float]) -> str:
    """Return one student's page."""
    chart = no_chart = ""
    if choice.script:
        try:
            chart = chart_of(choice.script.source_of("play")).picture.html
        except Exception as error:  # no trouble with a picture may cost a class its marks
            no_chart = str(error) if isinstance(error, CardlabError) else "It could not be drawn."
    return (
        _templates()
        .get_template("feedback.html")
        .render(
            name=name,
            filename=choice.filename,
            found=found,
            marks=found.marks(weights),
            weights=weights,
            chart=chart,
            no_chart=no_chart,
        )
    )


def write_index(
    out: Path, assignment: Assignment, rows: Sequence[Row], weights: Mapping[str, float]
) -> None:
    """Write index.html, and the lessons that it links to."""
    done, highest = [row for row in rows if row.marks], sum(weights.values())
    totals = [row.total for row in done]
    # Full marks get a band of their own.
    bands = Counter(int(round(_BANDS * t / highest, 6)) if highest else _BANDS for t in totals)
    makers: dict[tuple[str, str], list[Row]] = {}
    for each in done:
        for mistake in each.mistakes:
            makers.setdefault(mistake, []).append(each)
    page = _templates().get_template("index.html")
    html = page.render(
        assignment=assignment,
        rows=rows,
        done=done,
        weights=weights,
        highest=highest,
        mean=mean(totals or [0]),
        median=median(totals or [0]),
        bands=[bands[band] for band in range(_BANDS + 1)],
        means={name: mean([row.marks[name] for row in done] or [0]) for name in weights},
        mistakes=sorted(makers.items(), key=lambda m: (-len(m[1]), m[0]))[:_MISTAKES_SHOWN],
        lessons=_write_lessons(out / "lessons", assignment),
    )
    (out / "index.html").write_text(html, "utf-8", "replace")


def _write_lessons(folder: Path, assignment: Assignment) -> dict[str, tuple[str, str]]:
    """Write the assignment's lessons as pages. Return each function's link and its words."""
    from markdown_it import MarkdownIt

    folder.mkdir(exist_ok=True)
    markdown, links = MarkdownIt().enable("table"), {}
    written = {exercise.lesson for exercise in assignment.exercises.values()}

    def relinked(link: re.Match[str]) -> str:
        return f"[{link[1]}]({link[2]}.html)" if f"{link[2]}.ipynb" in written else link[1]

    for function, exercise in assignment.exercises.items():
        path = notebooks() / exercise.lesson
        if not path.exists():
            continue
        parts = []
        for cell in json.loads(path.read_text(encoding="utf-8"))["cells"]:
            text = "".join(cell["source"])
            if cell["cell_type"] == "markdown":
                text = re.sub(r"\[([^]]*)\]\((\w+)\.ipynb[^)]*\)", relinked, text)
                parts.append(("html", markdown.render(text)))
                continue
            parts.append(("code", text))
            for output in cell.get("outputs", ()):
                data = output.get("data", {})
                error = [f"{output['ename']}: {output['evalue']}"] if "ename" in output else []
                plain = output.get("text") or data.get("text/plain") or error
                kind = "html" if "text/html" in data else "output"
                parts.append((kind, "".join(data.get("text/html", plain))))
        order, _, words = path.stem.partition("_")
        title = f"Lesson {order}: {words.replace('_', ' ')}"
        html = _templates().get_template("lesson.html").render(title=title, parts=parts)
        (folder / f"{path.stem}.html").write_text(html, encoding="utf-8")
        links[function] = (f"{folder.name}/{path.stem}.html", title)
    return links
