"""Finding the line to look at: the one where a small edit makes the function pass.

The search is bounded by counts and never by time, so it ends the same way on any machine.
"""

import ast
import dataclasses
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from functools import reduce
from typing import NamedTuple

from cardlab.checking.editing import SWITCH, Edit, with_edit, with_switch
from cardlab.checking.edits import edits_of
from cardlab.checking.examining import Examination, Found, examine
from cardlab.checking.exercise import Examiner, Exercise
from cardlab.checking.faults import Attempt, Case, Severity, same
from cardlab.errors import CardlabError
from cardlab.running.problems import ProblemKind
from cardlab.running.recording import Recording
from cardlab.running.source import Function, Source, plain_function, source_of

_MOST_EDITS = 600
_MOST_EDITS_OF_A_RUNAWAY = 150
_MOST_EXAMINED = 12  # edits that are taken beyond the cases that have failed
_STEPS_FOR_OTHER_CASES = 5_000


@dataclass(frozen=True)
class Clues:
    """The line to look at, if any, and the signs of a mistake that the search came across."""

    line: int | None = None
    function: str = ""
    code: str = ""
    signs: Collection[Enum] = ()

    @classmethod
    def at(cls, source: Source, line: int, signs: Collection[Enum] = ()) -> "Clues":
        return cls(line, source.node.name, source.text.split("\n")[line - 1].strip(), signs)

    @classmethod
    def at_header(cls, function: Function) -> "Clues":
        with suppress(CardlabError):
            source = source_of(function)
            return cls.at(source, source.node.lineno)
        return cls()


class _Candidate(NamedTuple):
    name: str  # of the function that is edited
    source: Source
    edit: Edit

    @property
    def place(self) -> tuple[str, int]:
        return self.name, self.edit.line


def locate(
    exercise: Exercise,
    function: Function,
    lead: Found,
    findings: Examination,
    run: Recording | None,
) -> Clues:
    """Return the line of the one edit that mends function; or else where it was seen to fail."""
    examiner = exercise.examiner(function)
    sources = dict(_sources(examiner))
    problem, mends, telling = lead.fault.problem, [], []
    fills_memory = problem and problem.kind is ProblemKind.MEMORY  # as each try would again
    if not fills_memory and (lead.case is not None or lead.fault.severity is Severity.RESULT):
        search = _Search(examiner, lead, findings)
        candidates, telling = _candidates(examiner, sources, lead, run), search.telling
        # A small mend of a line that the run points to is chosen over any other.
        suspects = examiner.suspects(lead.fault)
        mends = search.among([each for each in candidates if each.edit.line in suspects])
        if all(each.edit.larger for each in mends):
            mends += search.among([each for each in candidates if each.edit.line not in suspects])

    chosen = _chosen(mends, lead) or (telling[0] if telling and not mends else None)
    if chosen:
        signs = [each.edit.sign for each in (chosen, *telling) if each.place == chosen.place]
        return Clues.at(chosen.source, chosen.edit.line, list(filter(None, signs)))
    line = lead.fault.line
    holders = [
        source
        for source in sources.values()
        if source.node.lineno <= line <= (source.node.end_lineno or 0)
        and not (problem and problem.function.rpartition(".")[2] != source.node.name)
    ]
    return Clues.at(holders[0], line) if len(holders) == 1 and not mends else Clues()


def _chosen(mends: list[_Candidate], lead: Found) -> _Candidate | None:
    """Return the mend to point at. Of several, the line at which the run was seen to go wrong."""
    plainest = [each for each in mends if not each.edit.larger] or mends
    for those in (plainest, [each for each in plainest if each.edit.line == lead.fault.line]):
        if len({each.place for each in those}) == 1:
            return those[0]
    return None


def _sources(examiner: Examiner) -> Iterator[tuple[str, Source]]:
    """Yield the function and those of the learner's own that it can reach, by qualified name."""
    function = plain_function(examiner.function)
    for name in examiner.program.guarded:
        first, *rest = name.split(".")
        with suppress(CardlabError, AttributeError, KeyError):
            if name == function.__code__.co_qualname:
                yield name, source_of(function)
            else:
                yield name, source_of(reduce(getattr, rest, function.__globals__[first]))


def _candidates(
    examiner: Examiner, sources: dict[str, Source], lead: Found, run: Recording | None
) -> list[_Candidate]:
    """Return the edits that could change the failing run, the likeliest first."""
    main, rules = plain_function(examiner.function).__code__.co_qualname, examiner.exercise.rules
    numbers = [n for n in (dataclasses.astuple(rules) if rules else ()) if type(n) is int]
    kinds: dict[str, set[str]] = defaultdict(set)
    for step in run.steps if run else ():
        for variable, value in step.variables.items():
            kinds[variable].add(_kind_of(value.text))
    found = [
        _Candidate(name, source, edit)
        for name, source in sources.items()
        for edit in edits_of(
            source.node, dict(kinds) if name == main else {}, numbers, lead.fault.line
        )
    ]
    if run and not run.cut and main in sources:
        idle = _idle_lines(sources[main], run)
        # A statement that never ran may be the one that is indented too far.
        found = [c for c in found if c.name != main or c.edit.line not in idle or _moves(c.edit)]
    line = lead.fault.line
    found.sort(key=lambda each: (each.edit.larger, abs(each.edit.line - line) if line else 0))
    return found[: _MOST_EDITS_OF_A_RUNAWAY if lead.fault.runaway else _MOST_EDITS]


def _moves(edit: Edit) -> bool:
    return any(isinstance(node, ast.If | ast.For | ast.While) for node in edit.changes)


def _kind_of(text: str) -> str:
    """Return a mark that is the same for all lists, all numbers, all strings, and so on."""
    return "0" if text[:1] in "-0123456789" else "T" if text == "False" else text[:1]


def _idle_lines(source: Source, run: Recording) -> set[int]:
    """Return the lines of the simple statements that a run never reached."""
    ran = {step.key.line for step in run.steps}
    inner = [node for part in source.node.body for node in ast.walk(part)]
    if any(isinstance(node, ast.FunctionDef | ast.ClassDef) for node in inner):
        return set()  # their steps are not recorded
    simple = (ast.Assign, ast.AugAssign, ast.Expr, ast.Return)
    return {node.lineno for node in inner if isinstance(node, simple)} - ran


class _Search:
    """Puts edits through three sieves: the failing case, others that failed, and a whole spread."""

    def __init__(self, examiner: Examiner, lead: Found, findings: Examination) -> None:
        self.telling: list[_Candidate] = []  # telling edits that change the failing run
        self._examiner, self._case = examiner, lead.case
        self._hard: list[Case] = [c for _, c in findings.failures if c is not None][:4]
        with examiner.program:
            if self._case is None:
                self._case = next(iter(next(iter(examiner.groups(False).values()))))
            self._before = None if lead.fault.runaway else examiner.attempt(self._case)
        self._shown = lead.case is not None
        # Many edited functions never end, so each gets little more than a right one would need.
        used = (
            self._before.outcome.steps if self._before and not self._before.outcome.problem else 0
        )
        self._steps = max(min(80 + examiner.size(self._case) ** 2, 400), 3 * used)

    def among(self, candidates: list[_Candidate]) -> list[_Candidate]:
        """Return edits that make the function pass: one for each line that has any."""
        hopeful = [
            each
            for name in dict.fromkeys(each.name for each in candidates)
            for each in self._hopeful([each for each in candidates if each.name == name])
        ]
        mends: dict[tuple[str, int], _Candidate] = {}
        examined = 0
        for each in sorted(hopeful, key=lambda each: each.edit.larger):
            if each.place not in mends and examined < _MOST_EXAMINED:
                examiner = self._examiner.exercise.examiner(self._examiner.function)
                examiner.program.budget.steps = max(self._steps, _STEPS_FOR_OTHER_CASES)
                with examiner.program.swapped(each.name, with_edit(each.source.node, each.edit)):
                    if self._passes_hard_cases(examiner):
                        examined += 1
                        failures = examine(examiner, most=examiner.spread, hasty=True).failures
                        self._hard += [case for _, case in failures[:1] if case is not None]
                        if not failures:
                            mends[each.place] = each
        return list(mends.values())

    def _hopeful(self, candidates: list[_Candidate]) -> Iterator[_Candidate]:
        """Yield those edits of one function with which the cases that failed are right."""
        examiner, (name, source, _) = self._examiner, candidates[0]
        program, together = examiner.program, with_switch(source.node, [c.edit for c in candidates])
        with suppress(SyntaxError, RecursionError), program.swapped(name, together), program:
            for number, candidate in enumerate(candidates):
                program.namespace[SWITCH], program.budget.steps = number, self._steps
                with program:
                    after = examiner.attempt(self._case)
                differs = self._differs(after)
                if candidate.edit.telling and differs:
                    self.telling.append(candidate)
                if (differs or not self._shown) and not any(f.fails for f in after.faults):
                    program.budget.steps = max(self._steps, _STEPS_FOR_OTHER_CASES)
                    if self._passes_hard_cases(examiner):
                        yield candidate

    def _differs(self, after: Attempt) -> bool:
        if (before := self._before) is None:
            return not after.ran_away
        seen = [
            (each.behaviour, each.outcome.printed, len(each.faults)) for each in (before, after)
        ]
        return not same(*seen)

    def _passes_hard_cases(self, examiner: Examiner) -> bool:
        with examiner.program:
            attempts = map(examiner.attempt, reversed(self._hard))
            return not any(fault.fails for attempt in attempts for fault in attempt.faults)
