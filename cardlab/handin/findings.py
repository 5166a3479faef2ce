"""What is found in one file: a report on each of its functions, and its faults as a whole."""

import ast
from collections.abc import Mapping
from dataclasses import dataclass, field
from textwrap import indent
from typing import Any

from cardlab.assignments.catalogue import assignment_for
from cardlab.checking.assignment import Assignment
from cardlab.checking.report import Report
from cardlab.handin.tasks import TOGETHER, Job, TaskResult, renames_from
from cardlab.reading.script import Script, Statement
from cardlab.running.problems import ProblemKind

# Why a function's process was stopped: for the learner, and for the instructor.
_STOPS = {
    "time": (
        "It ran out of time, and was stopped. Is there a loop that never ends?",
        "Out of time",
    ),
    "memory": ("It used up all the memory that it was allowed.", "Out of memory"),
    "crash": ("It crashed Python, or ended the whole program.", "Crashed or ended Python"),
    "error": ("It broke off the check with {error}.", "Broke off the check with {error}"),
}
_RUNAWAYS: dict[str, str] = {
    ProblemKind.ENDLESS: "Out of time, in an endless loop",
    ProblemKind.FLOOD: "Prints without end",
    ProblemKind.MEMORY: "Out of memory",
}


@dataclass(frozen=True, repr=False)
class Findings:
    """What was found in one file. str() tells it all."""

    assignment: Assignment
    reports: Mapping[str, Report]
    faults: tuple[str, ...] = ()  # of the file as a whole
    flags: tuple[str, ...] = ()  # why a person should look
    renames: Mapping[str, str] = field(default_factory=dict)  # the learner's name for a function
    model_import: str = ""  # where the file imports the model answers

    @property
    def fine(self) -> bool:
        return not self.faults and all(r.status == "passed" for r in self.reports.values())

    @property
    def summary(self) -> str:
        passed = sum(report.status == "passed" for report in self.reports.values())
        rest = ", and the file itself needs mending" if self.faults else ""
        return f"{self.assignment.title}: {passed} of {len(self.reports)} functions passed{rest}."

    def marks(self, weights: Mapping[str, float]) -> dict[str, float]:
        return {name: round(r.credit * weights[name], 2) for name, r in self.reports.items()}

    def __repr__(self) -> str:
        faults = "✗ the file\n" + indent("\n".join(self.faults), "  ") if self.faults else ""
        return "\n\n".join(filter(None, [faults, *map(str, self.reports.values()), self.summary]))

    def gradescope(self, weights: Mapping[str, float]) -> dict[str, Any]:
        """Return the contents of Gradescope's results.json."""
        marks = self.marks(weights)
        tests = [
            {
                "name": name,
                "score": marks[name],
                "max_score": weights[name],
                "status": "passed" if report.status == "passed" else "failed",
                "output": str(report),
                "output_format": "text",
            }
            for name, report in self.reports.items()
        ]
        output = "\n".join([*self.faults, self.summary])
        score = round(sum(marks.values()), 2)
        return {"score": score, "output": output, "output_format": "text", "tests": tests}


def findings_of(job: Job, results: Mapping[str, TaskResult]) -> Findings:
    """Return the findings on a job's script, from what its tasks came to."""
    script, assignment = job.script, assignment_for(job.edition)
    faults, reports, renames = script.faults, {}, renames_from(job, results)
    flags = [f"Python refuses or misreads the file. {fault}" for fault in faults[:1]]
    for name in [*assignment.exercises, *assignment.given]:
        result, exercise = results.get(name, {}), assignment.exercises.get(name)
        found = script.functions.get(name)
        reason, flag = _why_not_run(name, script, assignment, result, renames.get(name, ""))
        flags += [flag, *result.get("failures", ())]
        faults += result.get("failures", ())
        if exercise is None:
            if changed := result.get("fault") or reason:
                faults.append(f"The given function {name} must stay as it was given. {changed}")
                flags += [f"The given function {name} was changed."] if found else []
        elif reason:
            reports[name] = Report.unrunnable(exercise, "failed", reason)
        else:
            together = results.get(TOGETHER, {}) if exercise is assignment.main else {}
            reports[name] = _placed(Report.from_json((result | together)["report"]), found)
            reports[name] = reports[name].noting(
                *(
                    f"Your {other} was taken for {helper}, so its name costs {name} nothing."
                    for helper, other in renames.items()
                    if helper in exercise.helpers
                )
            )
            if runaway := _RUNAWAYS.get(reports[name].runaway):
                flags.append(f"{runaway}: {name}.")
            flags += [f"Not sure of {name}. {doubt}" for doubt in reports[name].doubts]
    if place := _model_import(script, assignment):
        flags.append(f"Imports cardlab's model answers, at {place}.")
    return Findings(assignment, reports, _once(faults), _once(flags), renames, place)


def _once(texts: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, texts)))


def _why_not_run(
    name: str, script: Script, assignment: Assignment, result: TaskResult, renamed_to: str
) -> tuple[str, str]:
    """Return the reason for the learner and the flag for the instructor; '' for none."""
    if found := script.functions.get(name):
        if "stopped" in result:
            reason, flag = (words.format_map(result) for words in _STOPS[result["stopped"]])
            return reason, f"{flag}: {name}."
        return found.syntax_error or result.get("unrunnable", ""), ""
    missing = f"{name} is missing: the file has no def with that name."
    # A notebook may take the given functions from cardlab, as the lessons do.
    if name in assignment.given and script.is_notebook and _model_import(script, assignment, name):
        return "", ""
    if renamed_to:
        return (
            f"{missing} Was it renamed to {renamed_to}, at {script.functions[renamed_to].place}? "
            "It has to keep the handout's name.",
            f"{name} seems to be renamed to {renamed_to}.",
        )
    return missing, ""


def _placed(report: Report, found: Statement | None) -> Report:
    """Return report, with the cell that its line numbers count in."""
    if found and found.cell.number and report.status == "failed":
        where = f"The last def of {report.function}, which counts, is at {found.place}."
        return report.noting(where)
    return report


def _model_import(script: Script, assignment: Assignment, given: str = "") -> str:
    """Return where script imports the model answers, or else one given function; or ''."""
    module = assignment.module.__name__
    wanted = [given] if given else [*assignment.exercises, ""]
    for statement in script.statements:
        if isinstance(statement.node, ast.stmt) and "cardlab" in statement.cell.text:
            for node in ast.walk(statement.node):
                if isinstance(node, ast.Import | ast.ImportFrom):
                    within = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                    names = {within + alias.name for alias in node.names}
                    if names & {f"{module}.{name}".rstrip(".") for name in [*wanted, "*"]}:
                        return statement.place
    return ""
