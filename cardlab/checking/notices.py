"""Reports on a function that is not, in Python, what the learner sees in their cell or file."""

from dataclasses import replace

from cardlab.checking.exercise import Exercise
from cardlab.checking.report import Report
from cardlab.reading.indentation import Notice


def report_of(notice: Notice, exercise: Exercise) -> Report:
    """Return a failed report that says what the notice says, and points at its line."""
    report = Report.unrunnable(exercise, "failed", notice.says)
    return report.pointing(notice.line, notice.name, notice.code)


def with_unindented_body(report: Report, exercise: Exercise, notice: Notice | None) -> Report:
    """Return report with the notice: in place of "not attempted", or added to a failure."""
    if notice is None or report.status == "passed":
        return report
    if report.status == "not_attempted":
        return report_of(notice, exercise)
    return replace(report, says=f"{notice.says}\n{report.says}")
