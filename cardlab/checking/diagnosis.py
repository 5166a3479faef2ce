"""Naming the known mistake that a function makes, when the evidence leaves no doubt."""

import ast
from collections.abc import Iterator
from functools import cache

from cardlab.checking.exercise import Attempt, Case, Exercise, Fault, Mistake, defined, same
from cardlab.errors import CardlabError
from cardlab.running.source import Function, source_of


def diagnose(exercise: Exercise, function: Function, fault: Fault, case: Case) -> Mistake | None:
    """Return the first of the exercise's mistakes that fits function, whose smallest failure
    is fault, or None."""
    signs, compared = set(fault.signs), []
    by_itself = case is not None and fault.example is None  # and not only over many cases
    if fault.kind == "result" and by_itself and "remembers" not in signs:
        signs.update(_signs_in_source(function, signs))
        compared = [case, *_probes(exercise)]
    attempts: list[Attempt] = []
    examiner = exercise.examiner(function)

    def tried() -> Iterator[Attempt | None]:
        """Yield the attempt at each compared case, made when first needed. None for a runaway."""
        for i, probe in enumerate(compared):
            if i == len(attempts):
                with examiner.program:
                    attempts.append(examiner.attempt(probe))
            problem = attempts[i].outcome.problem
            yield None if problem and problem.kind in ("endless", "flood") else attempts[i]

    def behaves_like(code: str) -> bool:
        twin = exercise.examiner(defined(exercise, code))
        with twin.program:
            return bool(compared) and all(
                attempt and same(attempt.behaviour, twin.attempt(probe).behaviour)
                for probe, attempt in zip(compared, tried(), strict=True)
            )

    def always_shows(sign: str) -> bool:
        return all(
            attempt and all(sign in f.signs for f in attempt.faults if f.kind == "result")
            for attempt in tried()
        )

    for mistake in exercise.mistakes:
        if mistake.sign:
            if mistake.sign in signs and (not mistake.always or always_shows(mistake.sign)):
                return mistake
        elif any(map(behaves_like, mistake.wrong)):
            return mistake
    return None


def prepare(exercise: Exercise) -> None:
    """Build the probes and the wrong solutions that every diagnosis needs."""
    _probes(exercise)
    for mistake in exercise.mistakes:
        for code in () if mistake.sign else mistake.wrong:
            exercise.examiner(defined(exercise, code))


@cache
def _probes(exercise: Exercise) -> list[Case]:
    """Return the smallest cases of each group, and an even spread of the rest."""
    probes = []
    for group in exercise.examiner(exercise.model).groups(False).values():
        cases = [case for case in group if case != []]  # no cards is a case apart
        probes += cases[:20] + cases[20 :: len(cases) // 60 + 1]
    return probes


def _signs_in_source(function: Function, seen: set[str]) -> Iterator[str]:
    try:
        tree = source_of(function).node
    except CardlabError:
        return
    for loop in ast.walk(tree):
        if isinstance(loop, ast.For | ast.While):
            last = loop.body[-1]
            skips = any(isinstance(node, ast.Continue) for node in ast.walk(loop))
            if isinstance(last, ast.Return) and not skips:
                yield "return in loop"
        if isinstance(loop, ast.For):
            shrinks = {f"{ast.unparse(loop.iter)}.{method}" for method in ("remove", "pop")}
            calls = {ast.unparse(n.func) for n in ast.walk(loop) if isinstance(n, ast.Call)}
            if shrinks & calls and "pair left" in seen:
                yield "removes while looping"
