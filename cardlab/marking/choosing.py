"""Choosing, among a student's files, the one to mark."""

import ast
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from cardlab.checking.assignment import Assignment
from cardlab.errors import CardlabError
from cardlab.handin.recognition import assignment_in, unrecognised
from cardlab.marking.downloads import File, Student, contents
from cardlab.reading.script import Script, script_of
from cardlab.running.source import parse

# A function that has more of these than its stub has been worked on.
_WORK = (ast.For, ast.While, ast.If, ast.IfExp, ast.comprehension, ast.Call)


@dataclass(frozen=True)
class Choice:
    """The file to mark. With no script, the one flag says why there is none."""

    filename: str
    script: Script | None
    flags: tuple[str, ...] = ()


def assignment_of_class(students: Sequence[Student]) -> Assignment:
    """Return the assignment that most students handed in, or raise CardlabError."""
    votes: Counter[Assignment] = Counter()
    for done, student in enumerate(students, 1):
        found = (assignment_in(script) for _, script in _scripts(student)[0])
        votes.update(dict.fromkeys(filter(None, found), 1))
        most, second, *_ = [*sorted(votes.values(), reverse=True), 0, 0]
        if most - second > len(students) - done:
            break
    if not votes:
        raise CardlabError(
            "No file there has the functions of twenty-one or Old Maid. "
            "To write marks all the same, name one with --assignment."
        )
    return votes.most_common(1)[0][0]


def choose(student: Student, assignment: Assignment) -> Choice:
    """Return the latest and most complete of the student's files for this assignment."""
    scripts, problems = _scripts(student)
    candidates = []
    for file, script in scripts:
        found = assignment_in(script)
        if found is assignment:
            candidates.append((file, script))
        else:
            why = f"It is {found.title}, not {assignment.title}." if found else unrecognised(script)
            problems.append((file, why))
    said = [f"{file.name}: {why}" if file else why for file, why in problems]
    if not candidates:
        reason = f"Unreadable. {_some(said, ' ')}" if said else "Nothing was handed in."
        return Choice("", None, (reason,))

    def merit(candidate: tuple[File, Script]) -> tuple[object, ...]:
        file, script = candidate
        begun = _begun(script, assignment)
        named = file.name.endswith(assignment.filename)
        return bool(begun), file.submitted, begun, not script.is_notebook, file.serial, named

    file, script = max(candidates, key=merit)
    chosen = _code(script, assignment)
    others = [f.name for f, s in candidates if s is not script and _code(s, assignment) != chosen]
    flags = [f"Several candidate files. Not marked: {_some(others, ', ')}"] if others else []
    flags += [
        f"Not read. {text}"
        for text, (other, why) in zip(said, problems, strict=True)
        if not other or "limit" in why or other.submitted > file.submitted and ".py" in other.name
    ]
    return Choice(file.name, script, tuple(flags[:4]))


def _scripts(student: Student) -> tuple[list[tuple[File, Script]], list[tuple[File | None, str]]]:
    """Return the files that can be read, and why each of the others cannot."""
    scripts: list[tuple[File, Script]] = []
    problems: list[tuple[File | None, str]] = []
    try:
        for file, data in contents(student):
            try:
                if isinstance(data, str):
                    raise CardlabError(data)
                scripts.append((file, script_of(data)))
            except CardlabError as error:
                problems.append((file, str(error)))
    except CardlabError as error:
        return [], [(None, str(error))]
    return scripts, problems


def _some(texts: list[str], between: str) -> str:
    return between.join(texts[:3]) + (f" (and {len(texts) - 3} more)" if len(texts) > 3 else "")


def _begun(script: Script, assignment: Assignment) -> int:
    """Return how many of the assignment's functions hold more than a starter does."""

    def work(node: object) -> int:
        if not isinstance(node, ast.AST):
            return 1000  # a syntax error is a sign of work too
        return sum(isinstance(part, _WORK) for part in ast.walk(node))

    return sum(
        work(script.functions[name].node) > work(parse(exercise.stub))
        for name, exercise in assignment.exercises.items()
        if name in script.functions
    )


def _code(script: Script, assignment: Assignment) -> list[str]:
    nodes = [script.functions[n].node for n in assignment.exercises if n in script.functions]
    return [ast.dump(node) if isinstance(node, ast.AST) else repr(node) for node in nodes]
