"""Writing a learner's functions, as they are in the notebook now, into the file to hand in."""

import ast
import os
import re
from dataclasses import dataclass
from html import escape
from pathlib import Path

from cardlab.assignments.catalogue import ASSIGNMENTS, assignment_of, exercise_for
from cardlab.charts import flowchart
from cardlab.checking.assignment import Assignment
from cardlab.checking.judging import not_attempted
from cardlab.errors import CardlabError
from cardlab.handin.dependencies import (
    EXERCISE,
    GIVEN,
    HELPER,
    IMPORT,
    Piece,
    function_piece,
    gather,
    joined,
)
from cardlab.handin.findings import Findings, findings_of
from cardlab.handin.recognition import assignment_in
from cardlab.handin.saving import save
from cardlab.handin.tasks import SECONDS, job_for, perform_all
from cardlab.reading.repairs import encoding_of
from cardlab.reading.salvage import Broken
from cardlab.reading.script import Statement, read_bytes, read_script
from cardlab.running import source
from cardlab.running.source import Function

StrPath = str | os.PathLike[str]


@dataclass(frozen=True, repr=False)
class HandIn:
    """What was written, and how the file did in its check. `status` is as for a report."""

    status: str
    lines: tuple[str, ...]
    found: Findings | None = None

    def __repr__(self) -> str:
        return "\n".join(self.lines) + (f"\n\n{self.found}" if self.found else "")

    def _repr_html_(self) -> str:
        def said(text: str) -> str:
            return f'<div style="white-space:pre-wrap;margin:4px 0">{escape(text)}</div>'

        parts = [said(line) for line in self.lines]
        if self.found:
            parts.append(f"<b>{said(self.found.summary)}</b>")
            parts += [said(f"✗ {fault}") for fault in self.found.faults]
            parts += [report.html(lesson_link=True) for report in self.found.reports.values()]
        return f"<div>{''.join(parts)}</div>"


def hand_in(path: StrPath, *functions: Function, starter: StrPath | None = None) -> HandIn:
    """Write the file to hand in and the flowchart of play, check the file, and tell how it went.

    The file holds the functions, all that they use, and the given code. With `starter`, it is
    that file with the functions put in. A file that is already there is kept as a backup.
    """
    target = _target(path)
    assignment = _assignment_for(functions)
    inner = [source.plain_function(function) for function in functions]
    own = {f.__name__: f for f in inner if f.__name__ in assignment.exercises}
    if all(not_attempted(assignment.exercises[name], f) for name, f in own.items()):
        said = f"○ {target.name}: not attempted. Nothing is written until you begin a function."
        return HandIn("not_attempted", (said,))

    standard = {n: Piece(n, GIVEN, assignment.given_code(n)) for n in assignment.given}
    standard["random"] = Piece("random", IMPORT, "import random\n")
    standard |= {n: Piece(n, EXERCISE, e.stub) for n, e in assignment.exercises.items()}
    starts = [
        (function_piece(f, EXERCISE if f.__name__ in own else HELPER), f.__globals__) for f in inner
    ]
    pieces = gather(starts, standard)
    if starter is None:
        ending = f"\n\n{assignment.ending}\n" if assignment.ending else ""
        data = f"# {assignment.title}\n\n{joined(pieces)}{ending}".encode()
    else:
        new = [piece for piece in pieces if piece not in standard.values()]
        if any("random" in piece.reads() for piece in new):
            new.insert(0, standard["random"])
        data = _filled(Path(starter).expanduser(), assignment, new)

    lines = _saved(target, data)
    if "play" in own and not not_attempted(assignment.exercises["play"], own["play"]):
        try:
            chart = flowchart(own["play"], labels="comments").svg
            lines += _saved(target.with_name(f"{target.stem}_flowchart.svg"), chart.encode())
        except CardlabError as error:
            lines.append(f"The flowchart was not saved. {error}")
    if models := [piece.name for piece in pieces if piece.is_model and piece.kind == EXERCISE]:
        lines.append(f"These are cardlab's model answers, not your work: {', '.join(models)}.")
    job = job_for(read_script(target), assignment, SECONDS)
    found = findings_of(job, perform_all(job))
    if blank := [n for n, report in found.reports.items() if report.status == "not_attempted"]:
        lines.append(f"Still not attempted: {', '.join(blank)}.")
    return HandIn("passed" if found.fine else "failed", tuple(lines), found)


def _target(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise CardlabError("The file's name comes first, in quotes: hand_in('name.py', play).")
    target = Path(path).expanduser()
    if target.suffix != ".py" or target.is_dir():
        raise CardlabError(f"The name of the file to hand in must end in .py, unlike '{path}'.")
    return target


def _assignment_for(functions: tuple[Function, ...]) -> Assignment:
    names = {name for assignment in ASSIGNMENTS.values() for name in assignment.exercises}
    exercises = [f for f in functions if source.plain_function(f).__name__ in names]
    # A play with the wrong parameters is for the check to tell of.
    telling = [f for f in exercises if source.plain_function(f).__name__ != "play"] or exercises
    found = {assignment_of(exercise_for(function)) for function in telling}
    if len(found) > 1:
        raise CardlabError("These functions are from both games. Hand in one game at a time.")
    if not found:
        raise CardlabError(
            "After the file's name, list the functions of the assignment, such as: "
            "hand_in('twenty_one.py', deal_card, score_hand, play)."
        )
    return found.pop()


def _saved(path: Path, data: bytes) -> list[str]:
    kept = save(path, data)
    return [f"Wrote {path.name}." + (f" The one before is kept as {kept.name}." if kept else "")]


def _filled(starter: Path, assignment: Assignment, pieces: list[Piece]) -> bytes:
    """Return starter with the exercises replaced, and what else they need put in before them."""
    script, data = read_script(starter), read_bytes(starter)
    if script.is_notebook:
        raise CardlabError(f"{starter.name} is a notebook. The starter has to be a .py file.")
    exercises = {piece.name: piece for piece in pieces if piece.kind == EXERCISE}
    absent = [name for name in exercises if name not in script.functions]
    if absent or assignment_in(script) is not assignment:
        raise CardlabError(
            f"{starter.name} is not the starter of {assignment.title}: "
            f"it has no place for {', '.join(absent or exercises)}."
        )
    there = {ast.dump(s.node) for s in script.statements if isinstance(s.node, ast.stmt)}
    extras = []
    for piece in pieces:
        if piece.kind != EXERCISE and ast.dump(source.parse(piece.code).body[0]) not in there:
            if piece.name in script.functions:
                exercises[piece.name] = piece  # a helper from an earlier hand-in
            else:
                extras.append(piece)

    encoding = encoding_of(data)
    errors = "surrogatepass" if encoding.startswith("utf") else "surrogateescape"
    text = data.decode(encoding, errors)
    mark = "\ufeff" * text.startswith("\ufeff")
    lines = re.findall(r"[^\r\n]*(?:\r+\n|\r|\n)|[^\r\n]+", text.removeprefix(mark))
    newline = lines[0][len(lines[0].rstrip("\r\n")) :] or "\n"
    spans = sorted((*_span(script.functions[name], lines), name) for name in exercises)
    first_exercise = min(span for span in spans if span[2] in assignment.exercises)
    for span in reversed(spans):
        code = joined([*(extras if span == first_exercise else ()), exercises[span[2]]])
        # In an encoding that has no ♠, '\u2660' means the same.
        code = code.encode(encoding, "backslashreplace").decode(encoding)
        lines[span[0] - 1 : span[1]] = [code.replace("\n", newline)]
    return (mark + "".join(lines)).encode(encoding, errors)


def _span(statement: Statement, lines: list[str]) -> tuple[int, int]:
    """Return the first and last line of a definition, with the indented comments at its end."""
    node = statement.node
    if isinstance(node, Broken):
        return node.first, node.last
    first = source.first_line(node) if isinstance(node, source.Definition) else node.lineno
    last = node.end_lineno or first
    for number, line in enumerate(lines[last:], last + 1):
        if re.match(r"\s+#", line):
            last = number
        elif line.strip():
            break
    return first, last
