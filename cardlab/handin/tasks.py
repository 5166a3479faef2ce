"""Judging a file's functions, one task each. Marking runs the tasks in a process of their own."""

import inspect
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from cardlab.assignments.catalogue import assignment_for
from cardlab.checking.assignment import Assignment
from cardlab.checking.edition import Edition
from cardlab.checking.given import given_fault
from cardlab.checking.judging import judge
from cardlab.checking.notices import with_unindented_body
from cardlab.checking.own_helpers import with_helpers
from cardlab.checking.report import Doubt, Report
from cardlab.checking.reused_names import with_reused_name
from cardlab.handin.renames import Renames, load_renamed, may_have_renames, renames_in, respellings
from cardlab.reading.indentation import unindented_body
from cardlab.reading.script import Script

TaskResult = dict[str, Any]

SECONDS = 10.0
_THOROUGH_TIMES = 30

# The first task, where a function is missing: whether it is there under another name.
RENAMES = "what was renamed"
# The last task: what the learner's own helpers mean for the function that plays the game.
TOGETHER = "the game with its own helpers"


@dataclass(frozen=True)
class Job:
    script: Script
    edition: Edition
    tasks: tuple[str, ...]  # names of functions, and perhaps RENAMES and TOGETHER
    seconds: float  # of processor time, for each task
    thorough: bool = False


def job_for(script: Script, assignment: Assignment, seconds: float, thorough: bool = False) -> Job:
    """Return the work that has to be done in a process of its own."""
    tasks = [
        name for name in [*assignment.exercises, *assignment.given] if name in script.functions
    ]
    if may_have_renames(script, assignment):
        tasks.insert(0, RENAMES)
    seconds *= _THOROUGH_TIMES if thorough else 1
    return Job(script, assignment.edition, (*tasks, TOGETHER) if tasks else (), seconds, thorough)


def perform_all(job: Job) -> dict[str, TaskResult]:
    """Return the result of every task, done in this process with only the guard to stop it."""
    results: dict[str, TaskResult] = {}
    for task in job.tasks:
        results[task] = perform(job, task, results)
    return results


def perform(job: Job, task: str, earlier: dict[str, TaskResult]) -> TaskResult:
    """Return what comes of one task. A fault in cardlab is raised, and is never a result."""
    if task == RENAMES:
        return {"renames": renames_in(job.script, assignment_for(job.edition))}
    if task == TOGETHER:
        return _together(job, earlier)
    result = _tried(job, job.script, task, earlier)
    # The counts beside a notebook's cells start again with each kernel, so they may or may not
    # show which version ran last. Such a guess must not cost a mark: the better version counts.
    other = job.script.by_execution_count
    if other is not job.script and task in assignment_for(job.edition).exercises:
        better = _tried(job, other, task, earlier) if _credit(result) < 1 else result
        if _credit(better) > _credit(result):
            doubt = (
                f"There are two versions of {task}, or of something that it uses. The numbers "
                f"beside the cells suggest the one that was checked, with {task} at "
                f"{other.functions[task].place}. Run All gives a worse one. Delete the old version."
            )
            report = Report.from_json(better["report"])
            report = replace(report, doubts=(*report.doubts, Doubt("Two versions", doubt)))
            return better | {"report": report.to_json(), "by_execution_count": True}
    return result


def renames_from(job: Job, results: Mapping[str, TaskResult]) -> Renames:
    """Return the renames that were found, or if that task was stopped, the plainest."""
    if "stopped" in results.get(RENAMES, {}):
        return respellings(job.script, assignment_for(job.edition))
    return dict(results.get(RENAMES, {}).get("renames", {}))


def _credit(result: TaskResult) -> float:
    return Report.from_json(result["report"]).credit if "report" in result else 0


def _tried(job: Job, script: Script, name: str, earlier: dict[str, TaskResult]) -> TaskResult:
    """Return an exercise's "report", how a given function has "changed", or why it is "unrunnable".

    Beside that are the names that it "uses", the statements that it needs and that "failed" or
    are "broken", and the variables that were "hiding" a built-in function.
    """
    assignment = assignment_for(job.edition)
    exercise = assignment.exercises.get(name)
    helpers = exercise.helpers if exercise else ()
    loaded = load_renamed(script, assignment, name, helpers, renames_from(job, earlier))
    facts = {
        "uses": [each for each in loaded.needed.users if each not in helpers],
        "failed": loaded.failures,
        "broken": [statement.place for statement in loaded.syntax_errors],
        "hiding": {hidden: by.place for hidden, by in loaded.needed.hiding.items()},
    }
    function = loaded.namespace.get(name)
    if error := script.functions[name].syntax_error:
        return facts | {"unrunnable": error}
    if loaded.syntax_errors:
        other, error = loaded.syntax_errors[0].binds[0], loaded.syntax_errors[0].syntax_error
        return facts | {"unrunnable": f"It needs {other}, which Python cannot read. {error}"}
    if function is None or not inspect.isfunction(inspect.unwrap(function)):
        return facts | {"unrunnable": " ".join([f"{name} could not be made.", *loaded.failures])}
    if exercise is None:
        return facts | {"changed": given_fault(assignment, name, function) or ""}
    report = judge(exercise, function, job.thorough)
    report = with_reused_name(report, exercise, function, lambda: script)
    if report.status != "passed":
        report = with_unindented_body(report, exercise, unindented_body(script, name))
    return facts | {"report": report.to_json()}


def _together(job: Job, earlier: dict[str, TaskResult]) -> TaskResult:
    assignment = assignment_for(job.edition)
    exercise = assignment.main
    statuses = {name: r["report"]["status"] for name, r in earlier.items() if "report" in r}
    faulty = [name for name in exercise.helpers if statuses.get(name) == "failed"]
    if exercise.name not in statuses or not faulty:
        return {}
    report = Report.from_json(earlier[exercise.name]["report"])
    if report.status == "failed" and any("stopped" in earlier.get(n, {}) for n in exercise.helpers):
        return {}  # running that helper again would only use up the time again
    renamed = renames_from(job, earlier)
    script = job.script
    if "by_execution_count" in earlier[exercise.name]:
        script = script.by_execution_count
    loaded = load_renamed(script, assignment, exercise.name, renamed, renamed)
    function = loaded.namespace[exercise.name]
    return {"report": with_helpers(report, exercise, function, faulty).to_json()}
