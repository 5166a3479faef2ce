"""Marking one file in a process of its own."""

from dataclasses import replace
from pathlib import Path

from cardlab.assignments.catalogue import closest_sibling
from cardlab.checking.assignment import Assignment
from cardlab.errors import CardlabError
from cardlab.handin.findings import Findings, findings_of
from cardlab.handin.recognition import (
    assignment_in,
    carries_other_edition,
    edition_in,
    unrecognised,
)
from cardlab.handin.tasks import SECONDS, job_for
from cardlab.marking.worker_pool import Pool
from cardlab.reading.script import read_script

_OTHER_EDITION = (
    "The file carries another edition, which was not used. To use it, leave out --edition and "
    "--assignment."
)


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
        found = findings_of(job, pool.submit(job).result())
    if carries_other_edition(script, assignment):
        return replace(found, note=_OTHER_EDITION)
    return found
