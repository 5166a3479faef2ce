"""The second step of a check: running the function on each group of cases."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from cardlab.checking.cases import Case, Groups, sample
from cardlab.checking.exercise import Exercise
from cardlab.checking.faults import Fault, Severity
from cardlab.checking.report import Group
from cardlab.checking.runner import Runner
from cardlab.running.source import Function

_FIRST_BATCH, _BATCH = 10, 300
# A slow function is tried on fewer cases. Each time that it takes so many more steps than the
# allowance for its cases, only a quarter as many of the group's remaining cases are tried.
_STEPS_FOR_A_CASE, _OVERDRAFT = 200, 200_000


@dataclass
class Results:
    """How a function did on its cases."""

    groups: list[Group] = field(default_factory=list)
    # Each wrong result of the ordinary group, and the first of every other group.
    wrong: list[Fault] = field(default_factory=list)
    others: dict[str, Fault] = field(default_factory=dict)  # the smallest of each, by its words
    ordinary_tried: int = 0
    ordinary_wrong: list[Fault] = field(default_factory=list)
    ordinary_others: Counter[str] = field(default_factory=Counter)
    runaway: Fault | None = None  # nothing is tried after it
    thinned: bool = False

    @property
    def failures(self) -> list[Fault]:
        return [*self.wrong, *(fault for fault in self.others.values() if fault.fails)]

    def of(self, severity: Severity) -> list[Fault]:
        return [fault for fault in self.others.values() if fault.severity is severity]

    def keep(self, fault: Fault) -> None:
        """Keep a fault that is no wrong result of one case, unless a smaller one says the same."""
        earlier = self.others.get(fault.says)
        if not earlier or (fault.case and earlier.case and fault.case.size < earlier.case.size):
            self.others[fault.says] = fault


def run_cases(runner: Runner, groups: Groups, hasty: bool = False) -> Results:
    """Return the results of the groups. If hasty, nothing is tried after a wrong result."""
    results, over_all = Results(), runner.exercise.faults_over_all
    with runner:
        for name, cases in groups.items():
            if results.runaway or (hasty and results.wrong):
                results.groups.append(Group(f"{name} (not tried)", 0, None))
            else:
                _run_group(runner, name, cases, results, hasty)
        if over_all and not (results.runaway or (hasty and results.wrong)):
            for fault in over_all(runner):
                results.keep(fault)
    return results


def passes(exercise: Exercise, function: Function) -> bool:
    """Return whether function passes. For one that does not, this is quicker than a report."""
    return not run_cases(Runner(exercise, function), exercise.cases(False), hasty=True).failures


def run_sample(runner: Runner) -> Results:
    """Return the results of a sample of each group, as far as the first wrong one."""
    groups, size = runner.exercise.cases(False), runner.exercise.sample_size
    return run_cases(runner, {name: sample(cases, size) for name, cases in groups.items()}, True)


def _run_group(
    runner: Runner, name: str, cases: Sequence[Case], results: Results, hasty: bool
) -> None:
    ordinary, wrong = name == runner.exercise.ordinary, list[Fault]()
    steps_before, tried, to_skip = runner.steps_taken, 0, 0
    for batch in _batches(cases):
        quick = runner.exercise.exact and not (wrong or to_skip or results.others)
        if quick and runner.all_exact(batch):
            tried += len(batch)
            continue
        for case in batch:
            if to_skip:
                to_skip, results.thinned = to_skip - 1, True
                continue
            faults, tried = runner.faults(case), tried + 1
            overdrawn = runner.steps_taken - steps_before - _STEPS_FOR_A_CASE * tried
            to_skip = 4 ** (max(overdrawn, 0) // _OVERDRAFT) - 1
            wrong += [fault for fault in faults if fault.severity is Severity.RESULT][:1]
            for fault in faults:
                if fault.severity is not Severity.RESULT:
                    results.keep(fault)
                    results.ordinary_others[fault.says] += ordinary
            if wrong and (wrong[-1].runaway or hasty or not ordinary):
                break
        else:
            continue
        break
    results.groups.append(Group(name, tried, not wrong))
    results.wrong += wrong
    if wrong and wrong[-1].runaway:
        results.runaway = wrong[-1]
    if ordinary:
        results.ordinary_tried, results.ordinary_wrong = tried, wrong


def _batches(cases: Sequence[Case]) -> Iterator[Sequence[Case]]:
    """Yield the cases in batches. The first is small, so that a broken function fails at once."""
    yield cases[:_FIRST_BATCH]
    for start in range(_FIRST_BATCH, len(cases), _BATCH):
        yield cases[start : start + _BATCH]
