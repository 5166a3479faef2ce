"""Writing a learner's functions, as they last ran, into the file to hand in, and verifying it."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from cardlab.assignments.catalogue import (
    BUILT_IN,
    assignment_of,
    carried_by,
    closest_sibling,
    exercise_for,
)
from cardlab.charts import Flowchart, drawing, flowchart
from cardlab.checking.assignment import Assignment
from cardlab.checking.judging import not_attempted
from cardlab.errors import CardlabError
from cardlab.handin.dependencies import gather
from cardlab.handin.excerpts import Excerpt, Section, joined
from cardlab.handin.findings import Findings, findings_of
from cardlab.handin.recognition import assignment_in
from cardlab.handin.saving import save
from cardlab.handin.starters import filled
from cardlab.handin.tasks import SECONDS, job_for, perform_all
from cardlab.reading.script import read_script
from cardlab.running import source
from cardlab.running.source import Function

StrPath = str | os.PathLike[str]
Chart = Flowchart | drawing.Drawing


@dataclass(frozen=True)
class WrittenFile:
    name: str
    data: bytes
    backup: str = ""  # the name under which a different, earlier file is kept


def write_hand_in(
    path: StrPath,
    functions: Sequence[Function],
    starter: StrPath | None = None,
    own_chart: Callable[[Assignment], Chart | None] = lambda assignment: None,
) -> tuple[list[WrittenFile], list[str], Findings | None]:
    """Return the files written, what else the learner should know, and the check of the .py file.

    The flowchart is the one that `own_chart` returns, or else is drawn from the code.
    If no function has been begun, nothing is written and nothing is checked.
    """
    target = _target(path)
    assignment = _assignment_for(functions)
    inner = [source.plain_function(function) for function in functions]
    begun = {
        f.__name__: f
        for f in inner
        if f.__name__ in assignment.exercises
        and not not_attempted(assignment.exercises[f.__name__], f)
    }
    if not begun:
        said = f"○ {target.name}: not attempted. Nothing is written until you begin a function."
        return [], [said], None

    main, standard = assignment.main.name, _standard_excerpts(assignment)
    excerpts = gather(inner, standard, main)
    if starter is None:
        ending = f"\n\n{assignment.ending}\n" if assignment.ending else ""
        data = f"# {assignment.title}\n\n{joined(excerpts)}{ending}".encode()
    else:
        new = [excerpt for excerpt in excerpts if excerpt not in standard.values()]
        if standard["random"] in excerpts and any("random" in each.reads() for each in new):
            new.insert(0, standard["random"])
        data = _from_starter(Path(starter).expanduser(), assignment, new)

    files, notes = [_written(target, data)], []
    try:
        if chart := own_chart(assignment):
            notes.append("The flowchart is the one that you wired yourself.")
        elif main in begun:
            chart = flowchart(begun[main], labels="comments")
        for suffix in (".svg", ".png"):
            if chart and suffix in drawing.FORMATS:
                name = f"{target.stem}_flowchart{suffix}"
                files.append(_written(target.with_name(name), _picture(chart, name)))
    except CardlabError as error:
        notes.append(f"A flowchart was not saved. {error}")
    if models := [e.name for e in excerpts if e.is_model and e.section is Section.EXERCISE]:
        notes.append(f"These are cardlab's model answers, not your work: {', '.join(models)}.")
    job = job_for(read_script(target), assignment, SECONDS)
    found = findings_of(job, perform_all(job))
    if blank := [n for n, report in found.reports.items() if report.status == "not_attempted"]:
        notes.append(f"Still not attempted: {', '.join(blank)}.")
    return files, notes, found


def _standard_excerpts(assignment: Assignment) -> dict[str, Excerpt]:
    """Return the blank assignment, by name."""
    excerpts = [
        Excerpt("random", Section.IMPORT, "import random\n"),
        *(Excerpt(name, Section.GIVEN, assignment.given_code(name)) for name in assignment.given),
        *(Excerpt(n, Section.EXERCISE, each.stub) for n, each in assignment.exercises.items()),
    ]
    return {excerpt.name: excerpt for excerpt in excerpts}


def _target(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise CardlabError("The file's name comes first, in quotes: hand_in('name.py', play).")
    target = Path(path).expanduser()
    if target.suffix != ".py" or target.is_dir():
        raise CardlabError(f"The name of the file to hand in must end in .py, unlike '{path}'.")
    return target


def _assignment_for(functions: Sequence[Function]) -> Assignment:
    inner = [source.plain_function(function) for function in functions]
    carried = next(filter(None, map(carried_by, inner)), None)
    possible = [carried] if carried else BUILT_IN
    mains = {each.main.name for each in possible}
    exercises = [f for f in inner if any(f.__name__ in each.exercises for each in possible)]
    if not exercises:
        example = possible[0]
        raise CardlabError(
            "After the file's name, list the functions of the assignment, such as: "
            f"hand_in('{example.filename}', {', '.join(example.exercises)})."
        )
    if carried:
        return carried
    # A play with the wrong parameters is for the check to tell of.
    telling = [f for f in exercises if f.__name__ not in mains] or exercises
    found = [assignment_of(exercise_for(function)) for function in telling]
    if len({each.name for each in found}) > 1:
        raise CardlabError("These functions are from both games. Hand in one game at a time.")
    names = {function.__name__ for function in exercises}
    return found[0] if names <= set(found[0].exercises) else closest_sibling(found[0], names)


def _written(path: Path, data: bytes) -> WrittenFile:
    kept = save(path, data)
    return WrittenFile(path.name, data, kept.name if kept else "")


def _picture(chart: Chart, name: str) -> bytes:
    with TemporaryDirectory() as folder:
        chart.save(Path(folder, name))
        return Path(folder, name).read_bytes()


def _from_starter(starter: Path, assignment: Assignment, excerpts: list[Excerpt]) -> bytes:
    script = read_script(starter)
    if script.is_notebook:
        raise CardlabError(f"{starter.name} is a notebook. The starter has to be a .py file.")
    exercises = [excerpt.name for excerpt in excerpts if excerpt.section is Section.EXERCISE]
    absent = [name for name in exercises if name not in script.functions]
    # Both games have a play, which only the functions around it tell apart.
    seems = assignment_in(script) if assignment in BUILT_IN else assignment
    if absent or not seems or seems.name != assignment.name:
        raise CardlabError(
            f"{starter.name} is not the starter of {assignment.title}: "
            f"it has no place for {', '.join(absent or exercises)}."
        )
    return filled(starter, script, excerpts)
