"""The help for one of the assignments' functions: hints, its parts, its blocks, its solution."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cache
from hashlib import sha256

from cardlab.assignments.catalogue import ASSIGNMENTS, assignment_of
from cardlab.assignments.templates import template_of
from cardlab.checking.exercise import Exercise
from cardlab.checking.judging import judge
from cardlab.checking.report import Report
from cardlab.practice.activities import INDENT, Block, Order, tidy
from cardlab.practice.store import Entry, course_store
from cardlab.running.source import Function

# In a game's blocks.py.jinja, a block starts with "#: label", and one that does not belong with
# "#: label | why not". A label that has changed since a release is followed by "[old label]".
# A `pass` is there only so that the text is Python until it is cut up.
_BLOCK = re.compile(r"^( *)#: (.*?)(?: \[(.*?)\])?(?: \| (.*))?\n", re.MULTILINE)
_FILLER = re.compile(r"^ *(pass|# .*)?\n", re.MULTILINE)


class HelpStep(StrEnum):
    HINTS = auto()
    PARTS = auto()
    BLOCKS = auto()
    SOLUTION = auto()


@dataclass(frozen=True)
class OpenedHelp:
    """How much of one exercise's help a learner has opened."""

    exercise: Exercise
    hints: int = 0
    highest: HelpStep | None = None
    showing: HelpStep | None = None

    @property
    def steps(self) -> list[HelpStep]:
        """The steps that the edition allows."""
        if assignment_of(self.exercise).edition.solutions:
            return list(HelpStep)
        return [HelpStep.HINTS, HelpStep.PARTS]

    @property
    def within_reach(self) -> list[HelpStep]:
        """The steps that have been opened, and the next."""
        if self.highest in (None, HelpStep.HINTS) and self.hints < len(self.exercise.hints):
            return [HelpStep.HINTS]
        return self.steps[: list(HelpStep).index(self.highest or HelpStep.HINTS) + 2]

    def opening(self, step: HelpStep | None) -> "OpenedHelp":
        """Return the help with that step on show, if it is within reach, or with none."""
        if step is None:
            return replace(self, showing=None)
        if step not in self.within_reach:
            return self
        wants_another = step is HelpStep.HINTS and (self.showing is step or not self.hints)
        hints = min(self.hints + 1, len(self.exercise.hints)) if wants_another else self.hints
        highest = max(step, self.highest or step, key=list(HelpStep).index)
        return OpenedHelp(self.exercise, hints, highest, step)

    def save(self) -> None:
        answer = {"highest": self.highest, "showing": self.showing}
        course_store().save(_name("help", self.exercise), Entry(answer, hints=self.hints))


def saved_help(exercise: Exercise) -> OpenedHelp:
    """Return the help that is saved in the course folder, as far as the edition allows it."""
    entry, opened = course_store().entry(_name("help", exercise)), OpenedHelp(exercise)
    saved = entry.answer if isinstance(entry.answer, dict) else {}
    highest = next((step for step in HelpStep if step == saved.get("highest")), None)
    opened = OpenedHelp(exercise, max(0, min(entry.hints, len(exercise.hints))), highest)
    showing = next((step for step in opened.within_reach if step == saved.get("showing")), None)
    return replace(opened, showing=showing)


@cache
def blocks_of(exercise: Exercise) -> Order:
    """Return an exercise as blocks to put in order, which the checker judges."""
    assignment = assignment_of(exercise)
    facts = {"rules": exercise.rules, "stub": _with_standard_names(exercise)}
    macros = template_of(assignment, "blocks.py.jinja").make_module(facts)
    marked = assignment.edition.renamed(str(getattr(macros, exercise.role)()))
    header, *cuts = _BLOCK.split(_FILLER.sub("", marked + "\n"))
    blocks = [
        Block(label, tidy(code), len(margin) // len(INDENT) - 1, why_not or "", old or "")
        for margin, label, old, why_not, code in zip(*(cuts[n::5] for n in range(5)), strict=True)
    ]

    def judged(function: Function) -> Report:
        report = judge(exercise, function, search=False)
        if report.status == "not_attempted":
            return replace(report, says="These blocks do none of the work yet.")
        return report

    return Order(
        name=_name("blocks", exercise),
        question=f"Build `{exercise.name}` from blocks. Any order that works is right.",
        explanation=f"Now hide the help, and write `{exercise.name}` in its cell yourself.",
        setup="import random",
        header=header,
        blocks=[block for block in blocks if not block.why_not],
        distractors=[block for block in blocks if block.why_not],
        judge=judged,
    )


def _with_standard_names(exercise: Exercise) -> str:
    return ASSIGNMENTS[assignment_of(exercise).name].with_role(exercise.role).stub


def _name(kind: str, exercise: Exercise) -> str:
    """Return what something is saved as: apart for each game, and for an instructor's edition."""
    edition = assignment_of(exercise).edition
    name = f"{kind}-{edition.assignment}-{exercise.name}"
    rules = " ".join(map(str, vars(edition.rules).values()))
    return f"{name}-{sha256(rules.encode()).hexdigest()[:6]}" if edition.text else name
