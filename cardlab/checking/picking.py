"""The third step of a check: picking the one failure to show."""

from collections import Counter

from cardlab.checking.faults import Fault, Severity
from cardlab.checking.runner import Runner
from cardlab.checking.trials import Results

_SMALLER_CASES_TRIED = 300


def pick_failure(runner: Runner, results: Results) -> Fault:
    """Return the failure that happens most in ordinary use, on the smallest case that has it."""
    counts = Counter(fault.kind for fault in results.ordinary_wrong)
    kind, count = counts.most_common(1)[0] if counts else (None, 0)
    widest = max(results.failures, key=lambda fault: fault.share or 0)
    if (widest.share or 0) * results.ordinary_tried > count:
        return widest
    if kind is None:
        return min(results.failures, key=_order)
    best = min((fault for fault in results.wrong if fault.kind == kind), key=_order)
    # A group ends at its first failure, so one of another kind may hide a smaller of this kind.
    hidden = any(_order(fault) < _order(best) for fault in results.wrong)
    return _smaller(runner, best) if hidden and not results.runaway else best


def how_often(ordinary: str, results: Results, failure: Fault) -> str:
    """Return how often a failure happens in the ordinary group, or '' if that is not known."""
    tried, wrong = results.ordinary_tried, results.ordinary_wrong
    if not tried or any(fault.runaway for fault in wrong):
        return ""
    if failure.share is not None:
        return f"This happens in {_of(round(failure.share * tried), tried)} {ordinary}."
    if failure.severity is Severity.CONTRACT:
        count = results.ordinary_others[failure.says]
        return f"This happens in {_of(count, tried)} {ordinary}." if count else ""
    # Other ordinary cases may have another fault, or may have been left in doubt.
    if len(wrong) < tried and any(
        each.share or results.ordinary_others[each.says]
        for each in results.others.values()
        if each.severity is not Severity.REMARK
    ):
        return (
            f"The check found it wrong in at least {len(wrong)} of {tried} {ordinary}."
            if wrong
            else ""
        )
    if not wrong:
        return f"This example was chosen to be hard. It was right in all {tried} {ordinary}."
    return f"The check found it wrong in {_of(len(wrong), tried)} {ordinary}."


def _of(count: int, total: int) -> str:
    return f"all {total}" if count == total else f"{count} of {total}"


def _order(fault: Fault) -> tuple[bool, int]:
    return fault.severity is not Severity.RESULT, fault.case.size if fault.case else 0


def _smaller(runner: Runner, best: Fault) -> Fault:
    assert best.case
    groups = runner.exercise.cases(False).values()
    smaller = [case for cases in groups for case in cases if case.size < best.case.size]
    with runner:
        for case in sorted(smaller, key=lambda case: case.size)[:_SMALLER_CASES_TRIED]:
            fault = runner.failure(case)
            if fault and fault.kind == best.kind:
                return fault
            if fault and fault.runaway:
                break
    return best
