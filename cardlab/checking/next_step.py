"""Choosing the one thing that a learner should do next, from all that is known of a failure."""

import ast
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from cardlab.checking.evidence.fix_search import Fix
from cardlab.checking.evidence.source_notes import note_at
from cardlab.checking.faults import Fault, Mistake, Severity
from cardlab.checking.report import Note
from cardlab.checking.spelling import listed
from cardlab.running.problems import Problem, ProblemKind
from cardlab.running.recording import Recording, Step

_READ_THE_TABLE = (
    "Work out this example by hand. Then read the table below, and find the first line that does "
    "something else."
)
_AFTER_AN_ERROR: dict[type[BaseException] | None, str] = {
    IndexError: "The last position in a list is its length minus 1. Find in the table the line "
    "that gave this position, or that left the list so short.",
    NameError: "Give that name a value before this line, or use a name that has one.",
    UnboundLocalError: "No line that assigns this variable has run yet. Find in the table why "
    "not. Every way to this line must give it a value first.",
    ValueError: "The marked call cannot work on this value. Give it another value, or do the job "
    "without that call.",
    TypeError: "Change the marked part, so that it works on the right type of value. The table "
    "shows where each value came from.",
}
_AFTER_A_STOP = {
    ProblemKind.ERROR: "Fix the marked part first. The table shows where each value came from.",
    ProblemKind.INPUT: "Remove `input`. The parameters and the rules decide everything here.",
    ProblemKind.EXIT: "End the function with `return`.",
    ProblemKind.RECURSION: "Find out what should stop these calls, and why it does not.",
}
_AFTER_A_RUNAWAY = "Read the table below. What should end this loop, and why does that not happen?"


class NextStep(NamedTuple):
    advice: Note | None
    is_sure: bool  # that its line is wrong
    others: Sequence[Note]  # the notes that it leaves for later


def next_step(
    fault: Fault,
    mistake: Mistake | None,
    fixes: Sequence[Fix],
    notes: Sequence[Note],
    run: Recording | None,
    idea: str,
) -> NextStep:
    """Return the advice for which there is the best evidence.

    That is a line whose edit makes the function right; then a note on a line; then the question
    of a known mistake; and then the run itself, with the `idea` of the function.
    """
    fixable = [note_at(fix.source, fix.edit.line) for fix in fixes if not fix.edit.adds]
    explained = [note for note in notes if any(_same_line(note, each) for each in fixable)]
    note = _leading_note(fault, [note for note in notes if note.leads], run)
    # A line that is right where it is can often make up for another, if it is moved.
    only_moves = all(fix.edit.indents for fix in fixes)
    if explained or (len(fixable) == 1 and not (only_moves and note)):
        place = explained[0] if explained else fixable[0]
        reason = place.says or (mistake.question if mistake else fault.advice)
        change = "A change of this line's indentation" if only_moves else "One small change here"
        says = f"{reason}\n{change} is enough to fix this.".lstrip()
        return NextStep(place._replace(says=says), True, [n for n in notes if n != place])
    if fault.line and (proved := _step_at(run, fault.line)):
        says = mistake.question if mistake else "The game goes wrong at this line."
        return NextStep(proved._replace(says=says), True, notes)
    crashes, causes = _crash(fault, run)
    # A crash is the fault of its own line if no other line gave that line a value.
    is_own_fault = bool(crashes) and not (causes or fixable or fault.step is not None)
    is_own_fault &= not (fault.problem and fault.problem.error_type is UnboundLocalError)
    idea = "" if fixes or mistake or fault.severity is not Severity.RESULT else idea
    if note:
        is_sure = is_own_fault and _first_on([note], crashes[:1]) is not None
        advice = note._replace(says=f"{note.says}\n{idea}".strip())
        return NextStep(advice, is_sure, [each for each in notes if each != note])
    if is_own_fault and fault.problem and not mistake:
        step = crashes[0]
        says = f"{_after(fault.problem)}\n{idea}".strip()
        return NextStep(Note(says, step.line, step.function, step.code), True, notes)

    if fault.parts:
        return NextStep(None, False, notes)
    if mistake or fault.advice:
        says = mistake.question if mistake else fault.advice
    elif fault.problem:
        says = _after(fault.problem) if run else ""
    else:
        says = _READ_THE_TABLE if run and fault.severity is Severity.RESULT else ""
    if fixable:
        lines = listed([f"line {line}" for line in sorted(each.line for each in fixable)], "or")
        says += f"\nOne small change to {lines} is enough to fix this."
    elif any(fix.edit.adds for fix in fixes):
        says += "\nOne more line is enough."
    says = f"{says}\n{idea}".strip()
    return NextStep(Note(says) if says else None, False, notes)


def _after(problem: Problem) -> str:
    usual = _AFTER_A_STOP.get(problem.kind, _AFTER_A_RUNAWAY)
    return _AFTER_AN_ERROR.get(problem.error_type, usual)


def _same_line(one: Note, other: Note) -> bool:
    return (one.function, one.line) == (other.function, other.line)


def _step_at(run: Recording | None, line: int) -> Note | None:
    steps = run.every_step if run else ()
    return next((Note("", line, s.function, s.code) for s in steps if s.line == line), None)


def _leading_note(fault: Fault, notes: Sequence[Note], run: Recording | None) -> Note | None:
    """Return the first note on a line that had a part in the failing run.

    For a crash that is one that changed a variable which the line uses, or the line itself.
    """
    if run is None:
        return next(iter(notes), None)
    crashes, causes = _crash(fault, run)
    if crashes and fault.step is None:
        places = causes, crashes, run.every_step[:1]
        return next(filter(None, (_first_on(notes, each) for each in places)), None)
    return _first_on(notes, run.every_step[: None if fault.step is None else fault.step + 1])


def _crash(fault: Fault, run: Recording | None) -> tuple[list[Step], list[Step]]:
    """Return the steps that an error ended, innermost first, and those that gave them a value."""
    if not (run and fault.problem and fault.problem.kind is ProblemKind.ERROR):
        return [], []
    ended = list(takewhile(lambda step: step.way == "error", reversed(run.every_step)))[::-1]
    used = {name for step in ended for name in names_in(step)}
    earlier = run.every_step[1 : len(run.every_step) - len(ended)]
    return ended, [s for s in earlier if any(change.name in used for change in s.changes)]


def _first_on(notes: Sequence[Note], steps: Sequence[Step]) -> Note | None:
    lines = {(step.function, step.line) for step in steps}
    return next((note for note in notes if (note.function, note.line) in lines), None)


def names_in(step: Step) -> set[str]:
    """Return the names on the first line of a step."""
    parts = ast.walk(step.node) if step.node else ()
    return {part.id for part in parts if isinstance(part, ast.Name) and part.lineno == step.line}
