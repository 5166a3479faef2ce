"""Putting a learner's code into a starter file, and leaving its other bytes as they are."""

import ast
import re
from pathlib import Path

from cardlab.checking.edition import EDITION_VARIABLE
from cardlab.errors import CardlabError
from cardlab.handin.dependencies import cardlab_import
from cardlab.handin.excerpts import Excerpt, Section, joined
from cardlab.handin.notebook_code import first_line, is_remark, last_comment
from cardlab.reading.loading import makers_in
from cardlab.reading.repairs import encoding_of
from cardlab.reading.salvage import Broken
from cardlab.reading.scopes import names_bound
from cardlab.reading.script import Script, Statement, read_bytes
from cardlab.running import source


def filled(starter: Path, script: Script, excerpts: list[Excerpt]) -> bytes:
    """Return the starter, whose code is script, with each excerpt in place of what it supersedes.

    What supersedes nothing goes just above the first excerpt that needs it to be there.
    """
    for statement in script.statements:
        if isinstance(statement.node, ast.stmt) and cardlab_import(statement.node):
            raise CardlabError(
                f"{starter.name} imports cardlab, at {statement.place}. The file that you hand in "
                "has to run with Python alone, so take that line out."
            )
    data = read_bytes(starter)
    encoding = encoding_of(data)
    errors = "surrogatepass" if encoding.startswith("utf") else "surrogateescape"
    text = data.decode(encoding, errors)
    mark = "\ufeff" if text.startswith("\ufeff") else ""
    lines = re.findall(r"[^\r\n]*(?:\r+\n|\r|\n)|[^\r\n]+", text.removeprefix(mark))
    newline = lines[0][len(lines[0].rstrip("\r\n")) :] or "\n"
    there = [line.rstrip() for line in lines]

    changes = _changes(script, excerpts)
    for statement in reversed(script.statements):
        first, last = _span(statement, lines)
        if statement in changes:
            code = _without_repeats(there, joined(changes[statement]))
            # In an encoding that has no ♠, '\u2660' means the same.
            code = code.encode(encoding, "backslashreplace").decode(encoding)
            lines[first - 1 : last] = [code.replace("\n", newline)]
        elif isinstance(statement.node, ast.stmt) and EDITION_VARIABLE in names_bound(
            statement.node
        ):
            if first > 1 and lines[first - 2].startswith("# cardlab"):
                first -= 1
            while last < len(lines) and not lines[last].strip():
                last += 1
            del lines[first - 1 : last]
    return (mark + "".join(lines)).encode(encoding, errors)


def _changes(script: Script, excerpts: list[Excerpt]) -> dict[Statement, list[Excerpt]]:
    """Return what goes in place of each statement of script that changes."""
    exercises = [e.name for e in excerpts if e.section is Section.EXERCISE]
    first_exercise = min((script.functions[name] for name in exercises), key=_line)
    makers = makers_in(script, exercises)
    there = {ast.dump(s.node) for s in script.statements if isinstance(s.node, ast.stmt)}
    changes: dict[Statement, list[Excerpt]] = {}
    for excerpt in reversed(excerpts):
        if excerpt.section is Section.IMPORT:
            if ast.dump(excerpt.node) in there:
                continue
            old = []
        elif excerpt.name in script.functions and excerpt.section is not Section.VARIABLE:
            old = [script.functions[excerpt.name]]
        else:
            same = [s for s in makers.get(excerpt.name, []) if _stands_alone(s, script)]
            old = _superseded(excerpt.name, same, excerpts)
        needing = [
            statement
            for statement, later in changes.items()
            if any(excerpt.gives(name) for e in later for name in e.reads(ever=False))
        ]
        is_function = isinstance(excerpt.node, source.Definition)
        places = [*old[:1], *needing] if old else [first_exercise, *needing]
        for statement in old:
            changes.setdefault(statement, [])
        place = old[0] if old and is_function else min(places, key=_line)
        changes.setdefault(place, []).insert(0, excerpt)
    return changes


def _superseded(name: str, makers: list[Statement], excerpts: list[Excerpt]) -> list[Statement]:
    """Return those of a starter's statements about name that set it up, and no others."""
    ours = {ast.dump(excerpt.node) for excerpt in excerpts}
    found = []
    for statement in makers:
        node = statement.node
        assert isinstance(node, ast.stmt)
        bound = set(names_bound(node))
        simple = isinstance(
            node, ast.Assign | ast.AnnAssign | ast.AugAssign | ast.Expr | ast.ClassDef
        )
        all_replaced = all(any(e.gives(other) for e in excerpts) for other in bound)
        if ast.dump(node) in ours or all_replaced and (simple or name not in bound):
            found.append(statement)
    return found


def _stands_alone(statement: Statement, script: Script) -> bool:
    """Return whether a statement is at the left margin, with its lines to itself."""
    node = statement.node
    return (
        isinstance(node, ast.stmt)
        and node.col_offset == 0
        and not any(s.line == node.end_lineno for s in script.statements if s is not statement)
    )


def _without_repeats(there: list[str], code: str) -> str:
    """Return code without those of its outer comments that are among the starter's lines."""
    lines = code.splitlines(keepends=True)
    repeated = {
        n for n, line in enumerate(lines) if line.startswith("#") and line.rstrip() in there
    }
    for node in source.parse(code).body:
        span = range(first_line(node) - 1, node.end_lineno or 0)
        repeated -= set(span)
        if is_remark(node) and all(lines[n].rstrip() in there for n in span):
            repeated |= set(span)
    kept = "".join(line for n, line in enumerate(lines) if n not in repeated)
    return kept.strip("\n") + "\n" if kept.strip() else ""


def _line(statement: Statement) -> int:
    return statement.line


def _span(statement: Statement, lines: list[str]) -> tuple[int, int]:
    """Return the first and last line of a statement, with the indented comments at its end."""
    node = statement.node
    if isinstance(node, Broken):
        return node.first, node.last
    return first_line(node), last_comment(lines, node.end_lineno or node.lineno)
