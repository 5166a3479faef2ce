"""Marking one file: which assignment it is, and a report on each of its functions."""

import ast
import dataclasses
import difflib
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from textwrap import indent
from typing import Any

from cardlab.assignments.catalogue import ASSIGNMENTS, Assignment
from cardlab.checking.exercise import Exercise
from cardlab.checking.report import Report
from cardlab.errors import CardlabError
from cardlab.marking.processes import Pool
from cardlab.marking.tasks import TOGETHER, Job, Result
from cardlab.reading.script import Script, Statement, read_script
from cardlab.running.problems import runaway_in
from cardlab.running.source import Definition

SECONDS = 10.0
_THOROUGH_TIMES = 30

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


@dataclass(frozen=True, repr=False)
class Marked:
    """What was found in one file. str() tells it all."""

    assignment: Assignment
    reports: Mapping[str, Report]
    faults: tuple[str, ...] = ()  # of the file as a whole
    flags: tuple[str, ...] = ()  # why a person should look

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
            }
            for name, report in self.reports.items()
        ]
        output = "\n".join([*self.faults, self.summary])
        return {"score": round(sum(marks.values()), 2), "output": output, "tests": tests}


def weights_for(assignment: Assignment, settings: Iterable[str] = ()) -> dict[str, float]:
    """Return each function's highest mark: 1, unless a setting such as 'play=5' gives another."""
    weights = dict.fromkeys(assignment.exercises, 1.0)
    for setting in settings:
        name, _, number = (part.strip() for part in setting.partition("="))
        if not re.fullmatch(r"\d{1,6}(\.\d{0,2})?|\.\d{1,2}", number):
            raise CardlabError(
                f"{setting!r} is not a weight. Write it like play=5 or play=2.25: "
                "a function, then a number from 0 up with at most two decimals."
            )
        if name not in weights:
            known = ", ".join(weights)
            raise CardlabError(f"{assignment.title} has no {name} to weigh. It has {known}.")
        weights[name] = float(number)
    return weights


def assignment_in(script: Script) -> Assignment | None:
    """Return the assignment whose functions the script defines, if it is one of them."""
    play = _parameters(script.functions["play"]) if "play" in script.functions else None

    def evidence(each: Assignment) -> tuple[int, bool, int]:
        others = [name for name in each.exercises if name != "play"]
        return (
            sum(name in script.functions for name in others)
            + any(name in script.functions for name in each.given),
            play is not None and bool(play) == bool(each.exercises["play"].parameters),
            sum(bool(_spelt_like(name, script.functions)) for name in others),
        )

    best = max(ASSIGNMENTS.values(), key=evidence)
    return best if any(evidence(best)) else None


def unrecognised(script: Script) -> str:
    """Return why script is of neither assignment."""
    has = f"It defines {', '.join(list(script.functions)[:10])}." if script.functions else ""
    parts = ["It has none of the functions of twenty-one or Old Maid.", has, *script.faults[:1]]
    return " ".join(filter(None, parts))


def job_for(script: Script, assignment: Assignment, seconds: float, thorough: bool = False) -> Job:
    """Return the work that has to be done in a process of its own."""
    found = script.functions
    names = [*assignment.exercises, *assignment.given]
    tasks = [name for name in names if name in found and not found[name].syntax_error]
    seconds *= _THOROUGH_TIMES if thorough else 1
    return Job(script, assignment.name, (*tasks, TOGETHER) if tasks else (), seconds, thorough)


def check_file(
    path: Path,
    assignment: Assignment | None = None,
    thorough: bool = False,
    seconds: float = SECONDS,
) -> Marked:
    """Return what is found in the file at path, or raise CardlabError."""
    script = read_script(path)
    assignment = assignment or assignment_in(script)
    if assignment is None:
        raise CardlabError(f"{path} cannot be checked. {unrecognised(script)}")
    job = job_for(script, assignment, seconds, thorough)
    with Pool() as pool:
        return marked(job, pool.submit(job).result())


def unmarkable(assignment: Assignment, reason: str) -> Marked:
    """Return the findings on a submission in which there is nothing to mark."""
    reports = {
        name: Report.unrunnable(exercise, "not_attempted", "There was nothing to mark.")
        for name, exercise in assignment.exercises.items()
    }
    return Marked(assignment, reports, (reason,), (reason,))


def marked(job: Job, results: Mapping[str, Result]) -> Marked:
    """Return the findings on a job's script, from what its tasks came to."""
    script, assignment = job.script, ASSIGNMENTS[job.assignment]
    faults, reports = script.faults, {}
    flags = [f"Python refuses or misreads the file. {fault}" for fault in faults[:1]]
    for name in [*assignment.exercises, *assignment.given]:
        result, exercise = results.get(name, {}), assignment.exercises.get(name)
        found = script.functions.get(name)
        reason, flag = _why_not_run(name, script, assignment, result)
        flags += [flag, *result.get("failures", ())]
        faults += result.get("failures", ())
        if exercise is None:
            if changed := result.get("fault") or reason:
                faults.append(f"The given function {name} must stay as it was given. {changed}")
                flags += [f"The given function {name} was changed."] if found else []
        elif reason:
            reports[name] = Report.unrunnable(exercise, "failed", reason)
        else:
            together = results.get(TOGETHER, {}) if name == "play" else {}
            reports[name] = _placed(Report.from_json((result | together)["report"]), found)
            if runaway := runaway_in(reports[name].says):
                flags.append(f"{runaway}: {name}.")
    if place := _model_import(script, assignment):
        flags.append(f"Imports cardlab's model answers, at {place}.")
    return Marked(assignment, reports, _once(faults), _once(flags))


def _once(texts: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, texts)))


def _why_not_run(
    name: str, script: Script, assignment: Assignment, result: Result
) -> tuple[str, str]:
    """Return the reason for the learner and the flag for the instructor; '' for none."""
    if found := script.functions.get(name):
        if "stopped" in result:
            reason, flag = (words.format_map(result) for words in _STOPS[result["stopped"]])
            return reason, f"{flag}: {name}."
        return found.syntax_error or result.get("unrunnable", ""), ""
    missing = f"{name} is missing: the file has no def with that name."
    if name not in assignment.exercises:
        # A notebook may take the given functions from cardlab, as the lessons do.
        imported = script.is_notebook and _model_import(script, assignment, name)
        return "" if imported else missing, ""
    if other := _renamed(assignment.exercises[name], script, assignment):
        return (
            f"{missing} Was it renamed to {other}, at {script.functions[other].place}? "
            "It has to keep the handout's name.",
            f"{name} seems to be renamed to {other}.",
        )
    return missing, ""


def _placed(report: Report, found: Statement | None) -> Report:
    """Return report, with the cell that its line numbers count in."""
    if found and found.cell.number and report.status == "failed":
        where = f"The last def of {report.function}, which counts, is at {found.place}."
        return dataclasses.replace(report, remarks=(*report.remarks, where))
    return report


def _parameters(statement: Statement) -> tuple[str, ...] | None:
    node = statement.node
    return tuple(arg.arg for arg in node.args.args) if isinstance(node, Definition) else None


def _spelt_like(name: str, names: Iterable[str]) -> str:
    plain = {other.lower().replace("_", ""): other for other in names}
    close = difflib.get_close_matches(name.replace("_", ""), plain, 1, 0.8)
    return plain[close[0]] if close else ""


def _renamed(exercise: Exercise, script: Script, assignment: Assignment) -> str:
    """Return the extra function that looks most like the missing exercise, or ''."""
    known = {*assignment.exercises, *assignment.given}
    extra = {name: _parameters(s) for name, s in script.functions.items() if name not in known}
    words = set(exercise.name.split("_"))
    alike = [
        [name for name in extra if words & set(name.lower().split("_"))],
        [name for name in extra if extra[name] == exercise.parameters],
        [name for name in extra if len(extra[name] or ()) == len(exercise.parameters)],
    ]
    return _spelt_like(exercise.name, extra) or next((n[0] for n in alike if len(n) == 1), "")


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
