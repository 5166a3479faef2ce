"""The web pages about a class. Each needs nothing from outside the results folder."""

import base64
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from statistics import mean, median

from cardlab.checking.report import Report
from cardlab.errors import CardlabError
from cardlab.handin.file_chart import chart_in
from cardlab.handin.findings import Findings
from cardlab.marking.adjustments import Adjustment
from cardlab.marking.csv_files import number
from cardlab.marking.download_files import File
from cardlab.marking.file_choice import ChosenFile
from cardlab.marking.gradebook import Gradebook
from cardlab.marking.rendering import render
from cardlab.marking.scheme import Marked, Scheme
from cardlab.reading.script import Script
from cardlab.running.source import Definition

_BANDS = 10
_MISTAKES_SHOWN = 15
_LARGEST_CHART = 8_000_000  # bytes, to put inside a page
_MEDIA = {"svg": "image/svg+xml", "jpg": "image/jpeg", "pdf": "application/pdf"}
_MEDIA |= {ending: f"image/{ending}" for ending in ("png", "jpeg", "gif", "webp", "bmp")}


@dataclass(frozen=True)
class Criterion:
    """One line of the marks on a student's page."""

    name: str  # the student's own
    highest: float
    mark: float | None  # None until a person gives it
    report: Report | None  # None for one that is marked by hand
    automatic: float | None  # what the check gave, if a person has changed it
    comments: Sequence[str]


@dataclass(frozen=True)
class Feedback:
    """All that one student is told."""

    marked: Marked
    choice: ChosenFile
    found: Findings
    criteria: Sequence[Criterion]
    comments: Sequence[str]  # on the whole
    highest: float

    def page(self) -> bytes:
        script, main = self.choice.script, self.found.assignment.main.name
        chart = no_chart = ""
        if script:
            try:
                chart = chart_in(script, main).picture.html
            except Exception as error:  # no trouble with a picture may cost a class its marks
                known = isinstance(error, CardlabError)
                no_chart = str(error) if known else "It could not be drawn."
        reports = self.found.reports.items()
        return render(
            "feedback.html",
            **vars(self),
            main=main,
            chart=chart,
            no_chart=no_chart,
            own_charts=[_attachment(file) for file in self.choice.charts],
            listings={name: _listing(script, report) for name, report in reports},
        )

    def text(self) -> str:
        return render("feedback.txt", **vars(self)).decode()


def criteria_of(
    found: Findings, adjustments: Sequence[Adjustment], scheme: Scheme
) -> dict[str, Criterion]:
    """Return a student's criteria by the scheme's names, with what a person has said of each."""
    own_names, criteria = scheme.functions_in(found), {}
    for name, highest in scheme.highest.items():
        report = found.reports[own_names[name]] if name in own_names else None
        automatic = round(report.credit * highest, 2) if report else None
        said = [each for each in adjustments if each.criterion == name]
        given = next((each.mark for each in said if each.mark is not None), None)
        mark, replaced = (automatic, None) if given is None else (given, automatic)
        comments = [each.comment for each in said if each.comment]
        own = own_names.get(name, name)
        criteria[name] = Criterion(own, highest, mark, report, replaced, comments)
    return criteria


def _listing(script: Script | None, report: Report) -> list[tuple[int, str, bool]]:
    """Return the numbered lines of a function that failed, with whether each is to be looked at."""
    found = script and script.functions.get(report.line_in or report.function)
    if report.status != "failed" or not found or not isinstance(found.node, Definition):
        return []
    lines = found.cell.text.split("\n")
    numbers = range(found.line, (found.node.end_lineno or found.line) + 1)
    return [(at, lines[at - 1], at == report.line) for at in numbers]


def _attachment(file: File) -> dict[str, str]:
    """Return a student's own chart as a page holds it. An SVG in an <img> can run nothing."""
    media = _MEDIA.get(PurePosixPath(file.name).suffix.lower()[1:], "application/octet-stream")
    try:
        data = file.read()
        if len(data) > _LARGEST_CHART:
            raise CardlabError(f"It is over {_LARGEST_CHART // 10**6} MB.")
    except CardlabError as error:
        return {"name": file.own_name, "media": media, "uri": "", "problem": str(error)}
    uri = f"data:{media};base64,{base64.b64encode(data).decode()}"
    return {"name": file.own_name, "media": media, "uri": uri, "problem": ""}


def index(
    scheme: Scheme,
    everyone: Sequence[Marked],
    lessons: Mapping[str, tuple[str, str]],
    gradebook: Gradebook | None,
    uploads: Sequence[str],
) -> bytes:
    """Return the page about the whole class."""
    done, highest = [marked for marked in everyone if marked.marks], scheme.total
    totals = [marked.total for marked in done]
    # Full marks get a band of their own.
    bands = Counter(int(round(_BANDS * t / highest, 6)) if highest else _BANDS for t in totals)
    makers: dict[tuple[str, str], list[Marked]] = {}
    for marked in done:
        for mistake in marked.mistakes:
            makers.setdefault(mistake, []).append(marked)
    given = {name: [m.marks[name] for m in done if name in m.marks] for name in scheme.highest}
    return render(
        "index.html",
        scheme=scheme,
        everyone=everyone,
        done=done,
        mean=mean(totals or [0]),
        median=median(totals or [0]),
        bands=[bands[band] for band in range(_BANDS + 1)],
        means={name: number(mean(marks)) if marks else "" for name, marks in given.items()},
        waiting=awaiting_a_person(scheme, everyone),
        mistakes=sorted(makers.items(), key=lambda m: (-len(m[1]), m[0]))[:_MISTAKES_SHOWN],
        lessons=lessons,
        gradebook=gradebook,
        uploads=uploads,
    )


def awaiting_a_person(scheme: Scheme, everyone: Sequence[Marked]) -> dict[str, int]:
    """Return how many students still need a mark, for each criterion that is marked by hand."""
    reached = [marked for marked in everyone if marked.marks and marked.handed_in]
    return Counter(name for name in scheme.by_hand for m in reached if name not in m.marks)
