"""Taking a function through its groups of cases, and choosing the failure that matters most."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice, takewhile
from typing import NamedTuple

from cardlab.checking.exercise import Examiner
from cardlab.checking.faults import Case, Fault, Severity
from cardlab.checking.report import Group

# The most that a function with any fault can earn.
FAULTY_CREDIT = 0.85

_LARGEST_BATCH = 500
_TRIED_SINGLY = 20  # of the ordinary group, before any in bulk
# A slow function is tried on fewer cases. It has so many steps for each case, and each time that
# it overdraws by so many more, only a quarter as many of the group's remaining cases are tried.
_STEPS_FOR_A_CASE, _OVERDRAFT = 200, 200_000
_CASES_IN_SEARCH_OF_SMALLER = 2_000


class Found(NamedTuple):
    fault: Fault
    case: Case  # None for a fault that only shows over many cases


@dataclass
class Examination:
    """How a function did."""

    groups: list[Group] = field(default_factory=list)
    results: list[Found] = field(default_factory=list)  # the first wrong one of each group
    ordinary: list[Found] = field(default_factory=list)  # every wrong one of the ordinary group
    others: dict[str, Found] = field(default_factory=dict)  # each other fault, by its words
    ordinary_tried: int = 0
    ordinary_breaches: Counter[str] = field(default_factory=Counter)  # of the others
    runaway: Fault | None = None
    ordinary_cut_short: bool = False
    thinned: bool = False

    @property
    def failures(self) -> list[Found]:
        return [*self.results, *(each for each in self.others.values() if each.fault.fails)]

    def said(self, severity: Severity) -> list[str]:
        """Return the words of the other faults that have this severity."""
        return [says for says, found in self.others.items() if found.fault.severity is severity]

    @property
    def credit(self) -> float:
        """The share of the marks. It follows how often the function is right in ordinary use."""
        if not self.failures:
            return 1.0
        if self.ordinary_tried:
            # Only the first few cases were judged if one ran away, so they prove less.
            wrong = len(self.ordinary) + (1 if self.ordinary_cut_short else 0)
            share = max(self.ordinary_tried - wrong, 0) / self.ordinary_tried
        else:
            share = sum(bool(group.passed) for group in self.groups) / len(self.groups)
        for fault, _ in self.failures:
            if fault.share is not None:
                share = min(share, 1 - fault.share)
        for _severity in {fault.severity for fault, _ in self.failures}:
            share *= FAULTY_CREDIT
        return round(share, 4)


def examine(
    examiner: Examiner, thorough: bool = False, most: int | None = None, hasty: bool = False
) -> Examination:
    """Try about so many cases of each group. Nothing is tried after a runaway, nor, if hasty,
    after any wrong result."""
    findings = Examination()
    with examiner.program:
        for name, cases in examiner.groups(thorough).items():
            if findings.runaway or (hasty and findings.results):
                findings.groups.append(Group(f"{name} (not tried)", 0, None))
            else:
                _try_group(examiner, name, _spread(cases, most), findings, hasty)
        if not (findings.runaway or (hasty and findings.results)):
            for fault in examiner.overall():
                findings.others.setdefault(fault.says, Found(fault, None))
    return findings


def is_sound(examiner: Examiner, most: int | None = None) -> bool:
    """Return whether the function passes, on about so many cases of each group."""
    return not examine(examiner, most=most, hasty=True).failures


def _spread(cases: Iterable[Case], most: int | None) -> Iterator[Case]:
    """Return about so many cases: the smallest, and evenly from the rest."""
    if most is None:
        return iter(cases)
    every, half = list(cases), most // 2 + 1
    return iter(every[:half] + every[half :: len(every) // half + 1])


def _try_group(
    examiner: Examiner, name: str, cases: Iterator[Case], findings: Examination, hasty: bool
) -> None:
    is_ordinary, wrong = name == examiner.ordinary, list[Found]()
    tried = overdrawn = to_skip = 0

    def singly() -> Iterator[Case]:
        """Yield the cases but for those that pass in bulk, which is much quicker."""
        nonlocal tried
        # The first is tried alone, so that a function that never works is found out at once.
        first = _TRIED_SINGLY if is_ordinary else 1
        while batch := list(islice(cases, min(100 + tried, _LARGEST_BATCH) if tried else first)):
            # Of the ordinary group, every case that goes wrong is counted.
            counting = is_ordinary and (tried < _TRIED_SINGLY or wrong or findings.others)
            if not (counting or overdrawn) and examiner.all_right(batch):
                tried += len(batch)
            else:
                yield from batch

    for case in singly():
        if to_skip:
            to_skip, findings.thinned = to_skip - 1, True
            continue
        attempt = examiner.attempt(case)
        tried += 1
        if not attempt.outcome.problem:
            overdrawn = max(overdrawn + attempt.outcome.steps - _STEPS_FOR_A_CASE, 0)
        to_skip = 4 ** (overdrawn // _OVERDRAFT) - 1
        for fault in attempt.faults:
            if fault.severity is not Severity.RESULT:
                first = findings.others.get(fault.says)
                if first is None or examiner.size(case) < examiner.size(first.case):
                    findings.others[fault.says] = Found(fault, case)
                if is_ordinary:
                    findings.ordinary_breaches[fault.says] += 1
        if attempt.faults and (failure := attempt.wrong):
            wrong.append(Found(failure, case))
            if failure.runaway:
                findings.runaway, findings.ordinary_cut_short = failure, is_ordinary
            if failure.runaway or hasty or not is_ordinary:
                break
    findings.groups.append(Group(name, tried, not wrong))
    findings.results += wrong[:1]
    if is_ordinary:
        findings.ordinary, findings.ordinary_tried = wrong, tried


def leading(examiner: Examiner, findings: Examination) -> Found:
    """Return the failure that happens most often in ordinary use, on its smallest case."""
    commonest = Counter(fault.cause for fault, _ in findings.ordinary).most_common(1)
    overall = [
        found
        for found in findings.failures
        if found.case is None and found.fault.severity is Severity.RESULT
    ]
    widest = max(overall, key=lambda found: found.fault.share or 0, default=None)
    spoilt = (widest.fault.share or 0) * findings.ordinary_tried if widest else 0
    if widest and spoilt > (commonest[0][1] if commonest else 0):
        return widest

    def urgency(found: Found) -> tuple[bool, bool, int]:
        fault, case = found
        size = 0 if case is None else examiner.size(case)
        return fault.severity is not Severity.RESULT, case is None, size

    if not commonest:
        return min(findings.failures, key=urgency)
    cause = commonest[0][0]
    plain = [found for found in findings.results if found is not findings.ordinary[0]]
    best = min((f for f in plain + findings.ordinary if f.fault.cause == cause), key=urgency)
    # A group ends at its first failure, and one of another cause may hide a smaller of this.
    if not findings.runaway and any(urgency(found) < urgency(best) for found in plain):
        return _smaller(examiner, best)
    return best


def _smaller(examiner: Examiner, best: Found) -> Found:
    size = examiner.size(best.case)
    with examiner.program:
        groups = examiner.groups(False).values()
        small = (takewhile(lambda case: examiner.size(case) < size, group) for group in groups)
        for case in sorted(chain(*small), key=examiner.size)[:_CASES_IN_SEARCH_OF_SMALLER]:
            fault = examiner.attempt(case).wrong
            if fault and fault.cause == best.fault.cause:
                return Found(fault, case)
            if fault and fault.runaway:
                break
    return best


def frequency(examiner: Examiner, findings: Examination, lead: Found) -> str:
    """Return how often the function goes wrong in ordinary use, or '' if that is not known."""
    tried, fault = findings.ordinary_tried, lead.fault
    if not tried or findings.ordinary_cut_short or (lead.case is None and fault.share is None):
        return ""
    among = f"{tried} {examiner.ordinary}"
    if fault.share is not None:
        return f"This happens in {round(fault.share * tried)} of {among}."
    if fault.severity is Severity.CONTRACT:
        count = findings.ordinary_breaches[fault.says]
        return f"This happens in {count} of {among}." if count else ""
    if not findings.ordinary:
        return f"This is rare: it was right in all of {among}."
    count = sum(other.cause == fault.cause for other, _ in findings.ordinary)
    others = len(findings.ordinary) - count
    more = f", and it goes wrong in another way in {others} more" if others else ""
    return f"This happens in {count} of {among}{more}."
