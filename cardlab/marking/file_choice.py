"""Choosing, among a student's files, the one to mark."""

import ast
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from cardlab.assignments.catalogue import ASSIGNMENTS, BUILT_IN, closest_sibling
from cardlab.checking.assignment import Assignment
from cardlab.errors import CardlabError
from cardlab.handin.recognition import (
    assignment_in,
    carries_other_edition,
    edition_in,
    unrecognised,
)
from cardlab.marking.download_files import File, FileKind, contents
from cardlab.marking.helper_files import joined, parts_of
from cardlab.marking.lesson_pages import is_lesson
from cardlab.marking.students import Student
from cardlab.reading.script import Script, script_of
from cardlab.running.source import parse

# A function that has more of these than its stub has been worked on.
_WORK = (ast.For, ast.While, ast.If, ast.IfExp, ast.comprehension, ast.Call)
_MEANT_AS_CODE = re.compile(r"(?i).*\.(pyw?|ipynb|zip|txt)")
_SAYS_CHART = re.compile(r"(?i)flow|chart|diagram|organigram")
_CHARTS_SHOWN = 3


@dataclass(frozen=True)
class ChosenFile:
    """The file to mark, and the edition to mark it as. With no script, the remark says why."""

    assignment: Assignment
    file: File | None = None
    script: Script | None = None
    flags: tuple[str, ...] = ()  # why another file might earn more
    charts: tuple[File, ...] = ()  # the student's own
    remarks: tuple[str, ...] = ()  # for the student, on how their files were read
    other_edition: bool = False  # whether the work carries another edition than `assignment`

    @property
    def filename(self) -> str:
        return self.file.name if self.file else ""


@dataclass
class _Sorted:
    """A student's files, by what could be made of them."""

    scripts: list[tuple[File, Script]] = field(default_factory=list)
    lessons: list[File] = field(default_factory=list)
    unread: list[tuple[File, str]] = field(default_factory=list)  # with the reason


def is_solution(assignment: Assignment | None, file: File) -> bool:
    """Return whether a file has the function that plays the game, in any edition if not given."""
    try:
        script = script_of(file.read())
        editions = [assignment, edition_in(script), *BUILT_IN]
    except CardlabError:
        return False
    return any(each and each.main.name in script.functions for each in editions)


def assignment_of_class(students: Sequence[Student]) -> Assignment:
    """Return the game that most students handed in, or raise CardlabError."""
    votes: Counter[str] = Counter()
    for done, student in enumerate(students, 1):
        try:
            scripts = [script for _, script in _sorted(student).scripts]
            found = [assignment_in(script) or edition_in(script) for script in scripts]
        except CardlabError:
            continue
        votes.update({each.name: 1 for each in found if each})
        most, second, *_ = [*sorted(votes.values(), reverse=True), 0, 0]
        if most - second > len(students) - done:
            break
    if not votes:
        raise CardlabError(
            "No file there has the functions of twenty-one or Old Maid. "
            "If you set an edition of your own, give it with --edition. "
            "To write marks all the same, name a game with --assignment."
        )
    return ASSIGNMENTS[votes.most_common(1)[0][0]]


def choose(student: Student, assignment: Assignment) -> ChosenFile:
    """Return the latest and most complete of the student's files for the class's assignment."""
    try:
        files = _sorted(student)
    except CardlabError as error:
        return _nothing(assignment, f"Unreadable. {error}")
    charts = _charts([file for file, _ in files.unread])
    candidates = [
        (file, script, edition)
        for file, script in files.scripts
        if (edition := _edition_of(script, assignment))
    ]
    if not candidates:
        nothing = _nothing(assignment, _why_nothing(files, assignment))
        carried = any(carries_other_edition(script, assignment) for _, script in files.scripts)
        return replace(nothing, charts=charts, other_edition=carried)
    file, script, edition = candidates[0]
    if len(candidates) > 1:
        dated = all(file.saved for file, _, _ in candidates)
        file, script, edition = max(candidates, key=lambda candidate: _merit(dated, *candidate))
    beside = {f.own_name: s for f, s in files.scripts if f is not file and _together(f, file)}
    names = parts_of(script, beside, edition.models) if beside else []
    parts = {name: beside[name] for name in names}
    others = [
        (other, code)
        for other, code, _ in candidates
        if all(code is not used for used in (script, *parts.values()))
        and _begun(code, edition)
        and _code(code, edition) != _code(script, edition)
    ]
    flags, remarks = [], []
    if others:
        remarks.append(f"Not marked: {_some([other.own_name for other, _ in others], ', ')}.")
    # A resubmission replaces what came before it, and nobody need decide that.
    if rivals := [other.name for other, _ in others if _age(other) >= _age(file)]:
        flags.append(f"Is {file.name} the file to mark? It differs from {_some(rivals, ', ')}.")
    if passed_over := list(_passed_over(files, file, [other for other, _, _ in candidates])):
        flags.append(f"Is {file.name} the work that they meant? {_some(passed_over, ' ')}")
    if parts:
        script = joined(script, parts)
        remarks.append(f"Several files were marked as one: {file.own_name}, {', '.join(parts)}.")
    carried = carries_other_edition(script, edition)
    return ChosenFile(edition, file, script, tuple(flags), charts, tuple(remarks), carried)


def _nothing(assignment: Assignment, why: str) -> ChosenFile:
    flag = f"Will you ask for the work again? There was nothing to mark, so it got 0. {why}"
    return ChosenFile(assignment, flags=(flag,), remarks=(why,))


def _sorted(student: Student) -> _Sorted:
    files = _Sorted()
    for file, data in contents(student.files):
        if isinstance(data, str):
            files.unread.append((file, data))
            continue
        try:
            script = script_of(data)
        except CardlabError as error:
            files.unread.append((file, str(error)))
            continue
        if script.is_notebook and is_lesson(file.own_name, data):
            files.lessons.append(file)
        else:
            files.scripts.append((file, script))
    return files


def _edition_of(script: Script, assignment: Assignment) -> Assignment | None:
    """Return what to mark a script as, if it is work for the class's assignment.

    Only its functions' names count. An edition that it carries is the student's to change.
    """
    has, found = set(script.functions), assignment_in(script)
    own = closest_sibling(assignment, has)
    if found and found.name == own.name:
        return own
    # Both games have one name in common, so that alone is no sign of the other game.
    ours, theirs = has & set(own.models), has & set(found.models if found else ())
    return own if ours and len(ours) >= len(theirs) else None


def _age(file: File) -> tuple[bool, datetime]:
    """Return a value that is greater for a later submission."""
    return file.added, file.origin.submitted if file.origin else datetime.min


def _serial(file: File) -> int:
    return int(file.origin.file_id or 0) if file.origin else 0


def _together(one: File, other: File) -> bool:
    return _age(one) == _age(other) and one.parts[:-1] == other.parts[:-1]


def _merit(dated: bool, file: File, script: Script, edition: Assignment) -> tuple[object, ...]:
    """Return a value that is greatest for the file to mark."""
    begun = _begun(script, edition)
    as_set = not carries_other_edition(script, edition)
    fullness = as_set, edition.main.name in begun, len(begun)
    lateness = file.saved if dated else (), not script.is_notebook, _serial(file)
    return bool(begun), _age(file), fullness, lateness, file.name.endswith(edition.filename)


def _passed_over(files: _Sorted, chosen: File, candidates: Sequence[File]) -> Iterator[str]:
    """Yield what could not be marked, and may be later work than the chosen file."""
    for file, reason in files.unread:
        was_code = file.kind is FileKind.ARCHIVE or _MEANT_AS_CODE.fullmatch(file.name)
        later = _age(file) > _age(chosen) and not _is_chart(file)
        if later or (was_code and _age(file) >= _age(chosen)):
            yield f"{file.name}: {reason}"
    for file in [*(file for file, _ in files.scripts), *files.lessons]:
        is_later = (_age(file), _serial(file)) > (_age(chosen), _serial(chosen))
        same_stem = file.own_name.startswith(chosen.own_name.split(".")[0])
        if file not in candidates and is_later and (_age(file) > _age(chosen) or same_stem):
            yield f"{file.name}: It is later, and is not this assignment."


def _why_nothing(files: _Sorted, assignment: Assignment) -> str:
    found = [(file, assignment_in(script)) for file, script in files.scripts]
    if others := [f"{f.name}: It is {a.title}, not {assignment.title}." for f, a in found if a]:
        return f"The other assignment. {_some(others, ' ')}"
    said = [f"{file.name}: {unrecognised(script)}" for file, script in files.scripts]
    said += [f"{file.name}: {reason}" for file, reason in files.unread]
    if files.lessons:
        names = _some([file.name for file in files.lessons], ", ")
        return (
            f"Only the course's lessons, which earn no marks: {names}. {_some(said, ' ')}".strip()
        )
    return f"Unreadable. {_some(said, ' ')}" if said else "Nothing was handed in."


def _is_chart(file: File) -> bool:
    named = file.kind is FileKind.DOCUMENT and _SAYS_CHART.search(file.own_name)
    return file.kind is FileKind.PICTURE or bool(named)


def _charts(files: Sequence[File]) -> tuple[File, ...]:
    """Return the files most likely to be the student's flowchart, the latest first."""
    found = [file for file in files if _is_chart(file) or file.name.lower().endswith(".pdf")]
    found = [file for file in found if _SAYS_CHART.search(file.own_name)] or found
    found.sort(key=lambda f: (_age(f), f.kind is FileKind.PICTURE, _serial(f)), reverse=True)
    # hand_in may save one chart in several forms.
    by_stem = {file.own_name.rpartition(".")[0]: file for file in reversed(found)}
    return tuple(file for file in found if file in by_stem.values())[:_CHARTS_SHOWN]


def _some(texts: list[str], between: str) -> str:
    return between.join(texts[:3]) + (f" (and {len(texts) - 3} more)" if len(texts) > 3 else "")


def _begun(script: Script, assignment: Assignment) -> list[str]:
    """Return those of the assignment's functions that hold more than a starter does."""

    def work(node: object) -> int:
        if not isinstance(node, ast.AST):
            return 1000  # a syntax error is a sign of work too
        return sum(isinstance(part, _WORK) for part in ast.walk(node))

    return [
        name
        for name, exercise in assignment.exercises.items()
        if name in script.functions
        and work(script.functions[name].node) > work(parse(exercise.stub))
    ]


def _code(script: Script, assignment: Assignment) -> list[str]:
    nodes = [script.functions[n].node for n in assignment.exercises if n in script.functions]
    return [ast.dump(node) if isinstance(node, ast.AST) else repr(node) for node in nodes]
