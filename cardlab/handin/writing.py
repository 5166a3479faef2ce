"""Writing a learner's functions, as they last ran, into the file to hand in, and checking it."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from types import FunctionType

from cardlab.assignments.catalogue import (
    BUILT_IN,
    assignment_of,
    carried_by,
    closest_sibling,
    exercise_for,
)
from cardlab.charts import Flowchart, drawing, flowchart
from cardlab.checking.assignment import Assignment
from cardlab.checking.blanks import not_attempted
from cardlab.checking.edition import EDITION_VARIABLE
from cardlab.errors import CardlabError
from cardlab.handin.excerpts import Excerpt, Section, excerpts_for, excerpts_in, joined, section_of
from cardlab.handin.findings import Findings, findings_of
from cardlab.handin.saving import save
from cardlab.handin.starters import filled
from cardlab.handin.tasks import SECONDS, job_for, perform, perform_all
from cardlab.reading.history import outdated, unindented_body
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


@dataclass(frozen=True)
class Written:
    """What came of handing in. With no files, the notes say why."""

    notes: Sequence[str]
    files: Sequence[WrittenFile] = ()
    found: Findings | None = None
    is_blank: bool = False  # no function has been begun


def write_hand_in(
    path: StrPath,
    functions: Sequence[Function],
    starter: StrPath | None = None,
    own_chart: Callable[[Assignment], tuple[Chart | None, str]] = lambda assignment: (None, ""),
) -> Written:
    """Write the .py file and its flowchart, and check the file.

    `own_chart` returns the learner's chart, or None to draw one from the code, and a note on that.
    """
    target, inner = _target(path), [source.plain_function(each) for each in functions]
    assignment = _assignment_for(inner)
    exercises = {f.__name__: f for f in inner if f.__name__ in assignment.exercises}
    begun = {n: f for n, f in exercises.items() if not not_attempted(assignment.exercises[n], f)}
    unindented = {n: notice for n, f in exercises.items() if (notice := unindented_body(f))}
    empty = [notice for name, notice in unindented.items() if name not in begun]
    if stop := next(filter(None, [*map(outdated, inner), *empty]), None):
        said = f"{stop.says}\nLook at line {stop.line} of that cell:\n    {stop.code}"
        return Written([f"✗ {target.name} was not written.", said])
    if not begun:
        said = f"○ {target.name}: not attempted. Nothing is written until you begin a function."
        return Written([said], is_blank=True)

    excerpts, notes = excerpts_for(inner, assignment), list[str]()
    if assignment.edition.text:
        code = f"# The checker reads your rules from this.\n{assignment.edition_code}"
        excerpts.insert(0, Excerpt(Section.SETUP, code, frozenset([EDITION_VARIABLE])))
    if starter is None:
        excerpts, notes = _with_given(excerpts, assignment, target)
        data = _whole_file(assignment, excerpts).encode()
    else:
        data = filled(Path(starter).expanduser(), assignment, _in_order(excerpts, assignment))
    files = [_written(target, data)]
    try:
        chart, note = own_chart(assignment)
        if not chart and (main := begun.get(assignment.main.name)):
            chart = flowchart(main, labels="comments")
            note = f"The flowchart is drawn from your {assignment.main.name}. {note}".strip()
        files += _pictures(chart, target) if chart else []
        notes.append(note)
    except CardlabError as error:
        notes.append(f"A flowchart was not saved. {error}")
    copied = {name for each in excerpts if each.is_model for name in each.names}
    if models := [name for name in assignment.exercises if name in copied]:
        notes.append(f"These are cardlab's model answers, not your work: {', '.join(models)}.")

    job = job_for(read_script(target), assignment, SECONDS)
    found = findings_of(job, perform_all(job))
    notes += [x.says for n, x in unindented.items() if found.reports[n].status != "passed"]
    if blank := [n for n, report in found.reports.items() if report.status == "not_attempted"]:
        notes.append(f"Still not attempted: {', '.join(blank)}.")
    if found.faults or any(report.status == "failed" for report in found.reports.values()):
        notes.append(f"Line numbers below count in {target.name}, not in your cells.")
    return Written(list(filter(None, notes)), files, found)


def _with_given(
    excerpts: list[Excerpt], assignment: Assignment, target: Path
) -> tuple[list[Excerpt], list[str]]:
    """Return excerpts with every given function, and a note on where those come from.

    A course's own given functions must stay as they are. So a version that is not cardlab's
    comes first: the notebook's, or else one that works in the file that is being replaced.
    """
    ours = {name: assignment.given_code(name) for name in assignment.given}
    code_of = {name: each.code for each in excerpts for name in each.names}
    standard = [n for n, code in ours.items() if code.strip() in code_of.get(n, code)]
    with suppress(CardlabError):
        job = job_for(read_script(target), assignment, SECONDS)
        there = {n: job.script.functions[n].code for n in standard if n in job.tasks}
        kept = [n for n in there if there[n].strip() != ours[n].strip()]
        kept = [n for n in kept if perform(job, n, {}).get("changed") == ""]
        if theirs := list(excerpts_in(job.script, kept, assignment, {})):
            note = f"These given functions are from the earlier {target.name}: {', '.join(kept)}."
            return [*(each for each in excerpts if each.names.isdisjoint(kept)), *theirs], [note]
    note = (
        "The given functions are cardlab's versions. If your course gave you a file to fill in, "
        'add starter="its_name.py" to keep its versions.'
    )
    return excerpts, [note] if len(standard) == len(ours) else []


def _whole_file(assignment: Assignment, excerpts: list[Excerpt]) -> str:
    """Return the file with excerpts in it, and with the starter's code for all that they lack."""
    blank = {name: assignment.given_code(name) for name in assignment.given}
    blank |= {name: exercise.stub for name, exercise in assignment.exercises.items()}
    everything = [Excerpt(Section.IMPORT, "import random\n"), *excerpts]
    for name, code in blank.items():
        if not any(name in each.names for each in excerpts):
            everything.append(Excerpt(section_of(name, assignment), code, frozenset([name])))
    ending = f"\n\n{assignment.ending}\n" if assignment.ending else ""
    return f"# {assignment.title}\n\n{joined(_in_order(everything, assignment))}{ending}"


def _in_order(excerpts: list[Excerpt], assignment: Assignment) -> list[Excerpt]:
    """Return excerpts by section, with the handout's functions in the handout's order."""
    places = {name: place for place, name in enumerate(assignment.models)}
    setup = [each for each in excerpts if each.section is Section.SETUP]  # may repeat on purpose
    others = {each.code: each for each in excerpts if each.section is not Section.SETUP}

    def place(excerpt: Excerpt) -> tuple[Section, int]:
        named = excerpt.names if excerpt.section > Section.SETUP else ()
        return excerpt.section, min((places.get(n, len(places)) for n in named), default=0)

    return sorted([*setup, *others.values()], key=place)


def _target(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise CardlabError("The file's name comes first, in quotes, and then your functions.")
    target = Path(path).expanduser()
    if target.suffix != ".py" or target.is_dir():
        raise CardlabError(f"The name of the file to hand in must end in .py. '{path}' does not.")
    return target


def _assignment_for(functions: Sequence[FunctionType]) -> Assignment:
    carried = next(filter(None, map(carried_by, functions)), None)
    possible = [carried] if carried else BUILT_IN
    exercises = [f for f in functions if any(f.__name__ in each.exercises for each in possible)]
    if not exercises:
        example = possible[0]
        raise CardlabError(
            "After the file's name, list the functions of the assignment, such as: "
            f"hand_in('{example.filename}', {', '.join(example.exercises)})."
        )
    if carried:
        return carried
    # A main function with the wrong parameters is for the check to report.
    mains = {each.main.name for each in possible}
    telling = [f for f in exercises if f.__name__ not in mains] or exercises
    found = [assignment_of(exercise_for(function)) for function in telling]
    if len({each.name for each in found}) > 1:
        raise CardlabError("These functions are from both games. Hand in one game at a time.")
    names = {function.__name__ for function in exercises}
    return found[0] if names <= set(found[0].exercises) else closest_sibling(found[0], names)


def _written(path: Path, data: bytes) -> WrittenFile:
    kept = save(path, data)
    return WrittenFile(path.name, data, kept.name if kept else "")


def _pictures(chart: Chart, target: Path) -> list[WrittenFile]:
    names = [f"{target.stem}_flowchart{end}" for end in (".svg", ".png") if end in drawing.FORMATS]
    with TemporaryDirectory() as folder:
        for name in names:
            chart.save(Path(folder, name))
        return [_written(target.with_name(n), Path(folder, n).read_bytes()) for n in names]
