"""The call that a report prints opens the stepper on a run that the check saw fail."""

import old_maid_plays
import pytest
from solved import notebook
from wrong_solutions import WRONG

from cardlab.assignments.catalogue import ASSIGNMENTS
from cardlab.checking.exercise import Examiner
from cardlab.checking.judging import judge
from cardlab.widgets import stepper


def gist(outcome):
    if outcome.problem and outcome.problem.runaway:
        return outcome.problem.kind
    return repr(outcome.value), outcome.printed, outcome.problem and outcome.problem.error


@pytest.mark.parametrize("wrong", WRONG, ids=str)
def test_the_call_in_a_report_opens_a_failing_run(wrong, monkeypatch):
    assignment, failing, runs = ASSIGNMENTS[wrong.game], set(), []
    home, attempt = notebook(assignment.module, wrong.code), Examiner.attempt

    def watched(examiner, case):
        made = attempt(examiner, case)
        if examiner.function is home[wrong.name] and made.faults:
            failing.add(gist(made.outcome))
        return made

    monkeypatch.setattr(Examiner, "attempt", watched)
    monkeypatch.setattr(stepper, "_stepper", runs.append)
    report = judge(assignment.exercises[wrong.name], home[wrong.name], search=False)
    exec(report.call, home)
    (run,) = runs
    assert run[-1].result or run[-1].problem or run[-1].waiting
    if failing:  # or else the fault, such as never shuffling, shows only over many runs
        assert gist(run.replay.record().outcome) in failing


# The referee's own tests replay every one of these, without the stepper.
@pytest.mark.parametrize("name", list(old_maid_plays.WRONG)[::6])
def test_a_game_of_old_maid_is_stepped_as_it_was_refereed(name, monkeypatch):
    play, runs = old_maid_plays.defined(old_maid_plays.WRONG[name].code), []
    monkeypatch.setattr(stepper, "_stepper", runs.append)
    report = judge(ASSIGNMENTS["old-maid"].main, play, search=False)
    exec(report.call, play.__globals__)
    (run,) = runs
    last_lines = "".join(row.text for row in report.rows if row.label == "Last lines printed")
    assert report.runaway or all(line in run[-1].printed for line in last_lines.split("\n"))
