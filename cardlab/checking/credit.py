"""The share of its marks that a function earns."""

from cardlab.checking.exercise import Exercise
from cardlab.checking.faults import Severity
from cardlab.checking.trials import Results

MOST_WITH_A_FAULT = 0.85
LEAST_FOR_A_SLIP = 0.7

RULE = (
    f"A function that passes earns all of its marks. Any other earns at most "
    f"{MOST_WITH_A_FAULT:.0%}: less, the more often its result is wrong in ordinary use. Results "
    "that a function would get right by luck do not count. If one small change makes it pass, it "
    f"earns at least {LEAST_FOR_A_SLIP:.0%}."
)


def credit_for(exercise: Exercise, results: Results, is_slip: bool) -> tuple[float, str]:
    """Return what a function that fails earns, from 0 to 1, and why."""
    share, why = _share_right(exercise, results)
    share = max(share - exercise.luck, 0) / (1 - exercise.luck)
    if is_slip:
        credit = LEAST_FOR_A_SLIP + (MOST_WITH_A_FAULT - LEAST_FOR_A_SLIP) * share
        return round(credit, 4), "One small change makes it pass."
    kinds = {fault.severity for fault in results.failures}
    if Severity.RESULT not in kinds:
        why = "Its results are right, but it does not do all that the handout asks."
    return round(share * MOST_WITH_A_FAULT ** len(kinds), 4), why


def _share_right(exercise: Exercise, results: Results) -> tuple[float, str]:
    tried, wrong = results.ordinary_tried, results.ordinary_wrong
    if not tried:
        right, groups = sum(bool(group.passed) for group in results.groups), len(results.groups)
        return right / groups, f"It is right in {right} of {groups} groups of cases."
    spoilt = max(round((fault.share or 0) * tried) for fault in results.failures)
    right = tried - max(len(wrong), spoilt)
    if wrong and wrong[-1].runaway:  # only the first few cases were judged, and they prove less
        return max(right - 1, 0) / tried, f"It was right in {right} cases, and then did not finish."
    return right / tried, f"Its result is right in {right} of {tried} {exercise.ordinary}."
