"""Marking one file in a process of its own, and the weights of its functions."""

import re
from collections.abc import Iterable
from pathlib import Path

from cardlab.assignments.catalogue import closest_sibling
from cardlab.checking.assignment import Assignment
from cardlab.checking.report import Report
from cardlab.errors import CardlabError
from cardlab.handin.findings import Findings, findings_of
from cardlab.handin.recognition import assignment_in, edition_in, unrecognised
from cardlab.handin.tasks import SECONDS, job_for
from cardlab.marking.processes import Pool
from cardlab.reading.script import read_script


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


def check_file(
    path: Path,
    assignment: Assignment | None = None,
    thorough: bool = False,
    seconds: float = SECONDS,
) -> Findings:
    """Return what is found in the file at path, or raise CardlabError."""
    script = read_script(path)
    if assignment:
        assignment = closest_sibling(assignment, script.functions)
    else:
        assignment = edition_in(script) or assignment_in(script)
    if assignment is None:
        raise CardlabError(f"{path} cannot be checked. {unrecognised(script)}")
    job = job_for(script, assignment, seconds, thorough)
    with Pool() as pool:
        return findings_of(job, pool.submit(job).result())


def unmarkable(assignment: Assignment, reason: str) -> Findings:
    """Return the findings on a submission in which there is nothing to mark."""
    reports = {
        name: Report.unrunnable(exercise, "not_attempted", "There was nothing to mark.")
        for name, exercise in assignment.exercises.items()
    }
    return Findings(assignment, reports, (reason,), (reason,))
