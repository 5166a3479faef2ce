"""What the index tells an instructor about one student's functions.

A flag asks for a decision about one student. A note is listed with the others of its topic, to be
skimmed. Whatever needs neither is only on the student's page.
"""

from collections.abc import Collection, Iterator

from cardlab.checking.report import Report
from cardlab.handin.findings import Findings
from cardlab.marking.scheme import Note
from cardlab.reading.script import Script

OTHER_EDITION = Note(
    "Carries another edition than the one that it was marked as",
    "If you set that edition, mark again with --edition FILE.",
)


def flags_for(script: Script, found: Findings, decided: Collection[str]) -> Iterator[str]:
    """Yield what a person must decide. They have given the marks of the `decided` functions."""
    written = {
        name: report
        for name, report in found.reports.items()
        if name in script.functions or name in found.renames or script.text_cell_with(name)
    }
    if not decided and all(report.status == "not_attempted" for report in written.values()):
        yield "Did they mean to send another file? No function in this one was attempted."
    for name, report in written.items():
        if was_not_tried(report) and name not in decided:
            yield f"Does {name} earn part of its mark? It got 0, untried. {report.says}"
    if found.model_import:
        yield f"Is this their own work? It imports the model answers, at {found.model_import}."


def doubts_in(found: Findings) -> Iterator[Note]:
    """Yield what the checker could not be sure of."""
    for report in found.reports.values():
        for topic, says in report.doubts:
            yield Note(f"Not sure: {topic}", f"{report.function}: {says}")


def was_not_tried(report: Report) -> bool:
    return report.status == "failed" and not report.groups


def mistake_in(report: Report, script: Script) -> str:
    """Return what is wrong with a function, in words that all who made that mistake share."""
    if report.status == "passed":
        return ""
    if report.status == "not_attempted":
        return "Not attempted."
    if report.function not in script.functions:
        return "Missing, or under another name."
    if script.functions[report.function].syntax_error:
        return "A syntax error."
    rule = report.rule.rstrip(".") or "it could not be tried"
    return f"{rule[0].upper()}{rule[1:]}."
