"""Judging a file's functions, one task each. Marking runs the tasks in a process of their own."""

import inspect
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any

from cardlab.assignments.catalogue import assignment_for
from cardlab.checking.assignment import Assignment
from cardlab.checking.edition import Edition
from cardlab.checking.given import given_fault
from cardlab.checking.judging import judge, with_helpers
from cardlab.checking.report import Report
from cardlab.checking.surroundings import with_reused_name
from cardlab.handin.renames import Renames, load_renamed, may_have_renames, renames_in, respellings
from cardlab.reading.loading import Loaded
from cardlab.reading.script import Script

TaskResult = dict[str, Any]

SECONDS = 10.0
_THOROUGH_TIMES = 30

# The first task, where a function is missing: whether it is there under another name.
RENAMES = "what was renamed"
# The last task: what the learner's own helpers mean for play.
TOGETHER = "play with its own helpers"


@dataclass(frozen=True)
class Job:
    script: Script
    edition: Edition
    tasks: tuple[str, ...]  # names of functions, and perhaps RENAMES and TOGETHER
    seconds: float  # of processor time, for each task
    thorough: bool = False


def job_for(script: Script, assignment: Assignment, seconds: float, thorough: bool = False) -> Job:
    """Return the work that has to be done in a process of its own."""
    found = script.functions
    names = [*assignment.exercises, *assignment.given]
    tasks = [name for name in names if name in found and not found[name].syntax_error]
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
    """Return a "report" or a given function's "fault"; or else why it is "unrunnable"."""
    assignment = assignment_for(job.edition)
    if task == RENAMES:
        return {"renames": renames_in(job.script, assignment)}
    if task == TOGETHER:
        return _together(job, earlier)
    exercise = assignment.exercises.get(task)
    loaded = _loaded(job, task, exercise.helpers if exercise else (), earlier)
    function = loaded.namespace.get(task)
    if loaded.syntax_errors:
        name, error = next(iter(loaded.syntax_errors.items()))
        return {"unrunnable": f"It needs {name}, which Python cannot read. {error}"}
    if function is None or not inspect.isfunction(inspect.unwrap(function)):
        return {"unrunnable": " ".join([f"{task} could not be made.", *loaded.failures])}
    if exercise is None:
        return {"fault": given_fault(assignment, task, function), "failures": loaded.failures}
    report = judge(exercise, function, job.thorough)
    report = with_reused_name(report, exercise, function, lambda: job.script)
    report = replace(report, doubts=(*report.doubts, *loaded.doubts))
    return {"report": report.to_json(), "failures": loaded.failures}


def renames_from(job: Job, results: Mapping[str, TaskResult]) -> Renames:
    """Return the renames that were found, or if that task was stopped, the plainest."""
    if "stopped" in results.get(RENAMES, {}):
        return respellings(job.script, assignment_for(job.edition))
    return dict(results.get(RENAMES, {}).get("renames", {}))


def _loaded(
    job: Job, name: str, replaced: Collection[str], earlier: dict[str, TaskResult]
) -> Loaded:
    assignment = assignment_for(job.edition)
    return load_renamed(job.script, assignment, name, replaced, renames_from(job, earlier))


def _together(job: Job, earlier: dict[str, TaskResult]) -> TaskResult:
    exercise = assignment_for(job.edition).main
    statuses = {name: r["report"]["status"] for name, r in earlier.items() if "report" in r}
    faulty = [name for name in exercise.helpers if statuses.get(name) == "failed"]
    if exercise.name not in statuses or not faulty:
        return {}
    report = Report.from_json(earlier[exercise.name]["report"])
    if report.status == "failed" and any("stopped" in earlier.get(n, {}) for n in exercise.helpers):
        return {}  # running that helper again would only use up the time again
    renamed = renames_from(job, earlier)
    function = _loaded(job, exercise.name, renamed, earlier).namespace[exercise.name]
    return {"report": with_helpers(report, exercise, function, faulty).to_json()}
