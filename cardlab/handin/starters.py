"""Putting a learner's code into a starter file, and leaving its other lines as they are."""

import ast
import re
from pathlib import Path

from cardlab.assignments.catalogue import BUILT_IN
from cardlab.checking.assignment import Assignment
from cardlab.checking.edition import EDITION_VARIABLE
from cardlab.errors import CardlabError
from cardlab.handin.excerpts import Excerpt, Section, cardlab_import, joined, last_line
from cardlab.handin.recognition import assignment_in
from cardlab.reading.needs import Needs
from cardlab.reading.script import Script, Statement, read_script
from cardlab.reading.text import encoding_of, read_bytes
from cardlab.running import source


def filled(starter: Path, assignment: Assignment, excerpts: list[Excerpt]) -> bytes:
    """Return the starter with excerpts in place of its own versions, but for the given functions.

    Raises CardlabError if it is not a starter for this assignment.
    """
    script, data = read_script(starter), read_bytes(starter)
    _require_fitting(starter.name, script, assignment, excerpts)
    encoding = "utf-8" if encoding_of(data) == "ascii" else encoding_of(data)
    text = data.decode(encoding, "surrogateescape")
    lines = re.findall(r"[^\r\n]*(?:\r+\n|\r|\n)|[^\r\n]+", text)
    newline = lines[0][len(lines[0].rstrip("\r\n")) :] or "\n"
    changes, there = _changes(script, assignment, excerpts), {line.rstrip() for line in lines}
    for statement in reversed(script.statements):
        if statement in changes:
            code = _without_repeats(there, changes[statement])
            # In an encoding that has no ♠, '\u2660' means the same.
            code = code.encode(encoding, "backslashreplace").decode(encoding)
            lines[statement.span[0] - 1 : last_line(statement)] = [code.replace("\n", newline)]
    return "".join(lines).encode(encoding, "surrogateescape")


def _require_fitting(
    name: str, script: Script, assignment: Assignment, excerpts: list[Excerpt]
) -> None:
    if script.is_notebook:
        raise CardlabError(f"{name} is a notebook. The starter must be a .py file.")
    if statement := next(filter(cardlab_import, script.statements), None):
        raise CardlabError(
            f"{name} imports cardlab, at {statement.place}. The file that you hand in must run "
            "with Python alone, so remove that line."
        )
    exercises = [n for n in assignment.exercises if any(n in each.names for each in excerpts)]
    absent = [each for each in exercises if each not in script.functions]
    # The games' main functions have one name, so only the functions around it tell them apart.
    seems = assignment_in(script) if assignment in BUILT_IN else assignment
    if absent or not seems or seems.name != assignment.name:
        raise CardlabError(
            f"{name} is not the starter of {assignment.title}: "
            f"it has no place for {', '.join(absent or exercises)}."
        )


def _changes(
    script: Script, assignment: Assignment, excerpts: list[Excerpt]
) -> dict[Statement, list[Excerpt]]:
    """Return what goes in place of each statement of script that changes.

    An excerpt goes where the starter's version was, or else above the first exercise. But it
    never goes below a later excerpt that uses it as it runs.
    """
    needs, order = Needs(script, assignment.exercises), script.statements.index
    written = [n for n in assignment.exercises if any(n in each.names for each in excerpts)]
    first_exercise = min((script.functions[name] for name in written), key=order)
    there = {ast.dump(s.node) for s in script.statements if isinstance(s.node, ast.stmt)}
    # An edition in the starter gives way to the workbook's, or to none.
    changes: dict[Statement, list[Excerpt]] = {s: [] for s in script.setters(EDITION_VARIABLE)}
    next_setup = script.statements[-1]
    for excerpt in reversed(excerpts):
        is_given = excerpt.names & assignment.given.keys() & script.functions.keys()
        body = source.parse(excerpt.code).body
        if is_given or excerpt.section is Section.IMPORT and ast.dump(body[0]) in there:
            continue
        makers = (s for name in excerpt.names for s in needs.makers(name))
        old = [s for s in makers if _gives_way(s, excerpts) and excerpt.section > Section.IMPORT]
        changes |= {statement: [] for statement in old if statement not in changes}
        place = min(old or [first_exercise], key=order)
        if excerpt.section <= Section.SETUP:
            place = next_setup = min(place, next_setup, key=order)
        changes.setdefault(place, []).insert(0, excerpt)
    return changes


def _gives_way(statement: Statement, excerpts: list[Excerpt]) -> bool:
    """Return whether a starter's statement can go, as excerpts make every name that it makes."""
    made = {name for excerpt in excerpts for name in excerpt.names}
    is_loop = isinstance(statement.node, ast.For)  # its counter is no loss
    return bool(statement.defines or statement.room) and (is_loop or made >= set(statement.binds))


def _without_repeats(there: set[str], excerpts: list[Excerpt]) -> str:
    """Return the code of excerpts, without the outer comments that the starter has already."""
    code = joined(excerpts)
    lines, inside = code.splitlines(keepends=True), set[int]()
    for node in source.parse(code).body:
        span = range(node.lineno - 1, node.end_lineno or 0)
        is_remark = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if not is_remark or not there.issuperset(lines[n].rstrip() for n in span):
            inside.update(span)
        else:
            lines[span.start : span.stop] = [""] * len(span)
    outer = {n for n, line in enumerate(lines) if n not in inside and line[:1] == "#"}
    kept = "".join(x for n, x in enumerate(lines) if n not in outer or x.rstrip() not in there)
    return kept.strip("\n") + "\n" if kept.strip() else ""
