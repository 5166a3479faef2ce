"""One student's marks, and the page that explains them. The page needs no other file."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from cardlab.checking.report import Report
from cardlab.errors import CardlabError, InternalError
from cardlab.handin.file_chart import chart_in
from cardlab.handin.findings import Findings
from cardlab.marking.adjustments import Adjustment
from cardlab.marking.csv_files import number
from cardlab.marking.download_files import File
from cardlab.marking.file_choice import ChosenFile
from cardlab.marking.flags import OTHER_EDITION, doubts_in, flags_for, mistake_in, was_not_tried
from cardlab.marking.rendering import render
from cardlab.marking.scheme import Marked, Mistake, Note, Scheme
from cardlab.marking.students import Student
from cardlab.reading.script import Script
from cardlab.running.source import Definition

_LARGEST_CHART = 8_000_000  # bytes, to put inside a page
_MEDIA = {"svg": "image/svg+xml", "jpg": "image/jpeg", "pdf": "application/pdf"}
_MEDIA |= {ending: f"image/{ending}" for ending in ("png", "jpeg", "gif", "webp", "bmp")}


@dataclass(frozen=True)
class Criterion:
    """One line of the marks on a student's page."""

    name: str  # the student's own
    highest: float
    mark: float | None  # None until a person gives it
    reason: str
    comments: Sequence[str]
    is_given: bool  # by a person
    report: Report | None


@dataclass(frozen=True)
class Feedback:
    """All that is known of one student's work."""

    student: Student
    choice: ChosenFile
    found: Findings | InternalError
    adjustments: Sequence[Adjustment]
    scheme: Scheme

    @cached_property
    def criteria(self) -> dict[str, Criterion]:
        """By the scheme's names."""
        return {name: self._criterion(name) for name in self.scheme.highest}

    def _criterion(self, name: str) -> Criterion:
        own, highest = name, self.scheme.highest[name]
        report, automatic, why = None, None, "Not marked yet."
        if name in self.scheme.weights and isinstance(self.found, Findings):
            own = self.choice.assignment.edition.name(self.scheme.assignment.exercises[name].role)
            report = self.found.reports.get(own)
            automatic = 0 if report is None else round(report.credit * highest, 2)
            why = "There was nothing to mark." if report is None else _why(report)
        said = [each for each in self.adjustments if each.criterion == name]
        comments = [each.comment for each in said if each.comment]
        given = next((each.mark for each in said if each.mark is not None), None)
        if given is None:
            return Criterion(own, highest, automatic, why, comments, False, report)
        check = "" if automatic is None else f" The check gave {number(automatic)}. {why}"
        return Criterion(
            own, highest, given, f"Given by your instructor.{check}", comments, True, report
        )

    def marked(self, page: str) -> Marked:
        """Return what the results for the class need of this."""
        student, script, criteria = self.student, self.choice.script, self.criteria
        marks = {name: each.mark for name, each in criteria.items() if each.mark is not None}
        adjusted = tuple(name for name, each in criteria.items() if each.is_given)
        weights = self.scheme.weights
        complete = marks.keys() >= weights.keys()
        handed_in = bool(adjusted) or any(file.parts[-1] for file in student.files)
        flags, notes, mistakes = [*student.flags], [], []
        if isinstance(self.found, InternalError) and not complete:
            flags.append(
                "Not marked, through a fault in cardlab and not in this work. Give the marks in "
                f"adjustments.csv, and please report the fault: {self.found.args[0]}"
            )
        # No other file could earn more than full marks.
        if handed_in and any(marks.get(name, 0) < most for name, most in weights.items()):
            flags += self.choice.flags
        if student.late:
            notes.append(Note("Late, at no cost unless you adjust the mark", student.late))
        if self.choice.other_edition:
            notes.append(OTHER_EDITION)
        if not handed_in:
            notes.append(Note("Handed in nothing", "Their folder is empty."))
        if script and isinstance(self.found, Findings):
            flags += flags_for(script, self.found, [criteria[name].name for name in adjusted])
            notes += doubts_in(self.found)
            for name, each in criteria.items():
                if each.report is not None and (title := mistake_in(each.report, script)):
                    mistakes.append(Mistake(name, title, each.report.lesson))
        told = tuple(mistakes), tuple(dict.fromkeys(flags)), tuple(dict.fromkeys(notes))
        filename = self.choice.filename
        return Marked(student.name, page, filename, marks, adjusted, *told, handed_in, complete)

    def page(self) -> bytes:
        script, chart, no_chart = self.choice.script, "", ""
        if script:
            try:
                chart = chart_in(script, self.choice.assignment.main.name).picture.html
            except CardlabError as error:
                no_chart = str(error)
            except Exception as error:  # no trouble with a picture may cost a class its marks
                no_chart = f"It could not be drawn, through a fault in cardlab: {error!r}"
        return self._rendered(
            "feedback.html",
            chart=chart,
            no_chart=no_chart,
            own_charts=[_attachment(file) for file in self.choice.charts],
            listing=lambda report: _listing(script, report),
        )

    def text(self) -> str:
        return self._rendered("feedback.txt").decode()

    def _rendered(self, template: str, **values: object) -> bytes:
        criteria, faults = self.criteria.values(), self.choice.remarks
        return render(
            template,
            name=self.student.name,
            choice=self.choice,
            main=self.choice.assignment.main.name,
            criteria=criteria,
            reports=[each.report for each in criteria if each.report is not None],
            faults=(*self.found.faults, *faults) if isinstance(self.found, Findings) else faults,
            comments=[each.comment for each in self.adjustments if not each.criterion],
            total=sum(each.mark or 0 for each in criteria),
            highest=self.scheme.total,
            **values,
        )


def _why(report: Report) -> str:
    """Return the reason for what the check gave."""
    if report.status != "failed":
        return "Passed." if report.status == "passed" else "Not attempted."
    if was_not_tried(report):
        return f"It could not be tried. {report.says}"
    return f"{report.says} {report.why}"


def _listing(script: Script | None, report: Report) -> list[tuple[int, str, bool]]:
    """Return the numbered lines of a function that failed, with whether each is to be looked at."""
    found = script and script.functions.get(report.line_in or report.function)
    if report.status != "failed" or not found or not isinstance(found.node, Definition):
        return []
    lines = found.cell.lines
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
