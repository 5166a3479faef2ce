"""The call that a report prints opens the stepper on the run that the report shows."""

from unittest.mock import Mock

import old_maid_plays
import pytest
from solved import notebook
from wrong_solutions import WRONG

from cardlab.assignments.catalogue import ASSIGNMENTS
from cardlab.checking.evidence.trace_table import trace_table
from cardlab.checking.judging import judge
from cardlab.widgets import stepper


def assert_replayed(exercise, function, monkeypatch):
    replays = []
    monkeypatch.setattr(stepper, "_Stepper", lambda replay: replays.append(replay) or Mock())
    report = judge(exercise, function, search=False)
    exec(report.call, function.__globals__)
    (replay,) = replays
    replayed = replay.record()
    if report.runaway:
        assert replayed.outcome.problem.runaway
    elif report.trace:
        failed = replayed.every_step[replay.failed_at]
        assert tuple(trace_table(replayed, failed)) == report.trace
    else:
        assert report.unfinished or "call=" in report.call


@pytest.mark.parametrize("wrong", WRONG[::6], ids=str)
def test_the_call_in_a_report_opens_the_run_of_its_table(wrong, monkeypatch):
    assignment = ASSIGNMENTS[wrong.game]
    function = notebook(assignment.module, wrong.code)[wrong.name]
    assert_replayed(assignment.exercises[wrong.name], function, monkeypatch)


@pytest.mark.parametrize("name", list(old_maid_plays.WRONG)[::12])
def test_a_game_of_old_maid_is_stepped_as_it_was_refereed(name, monkeypatch):
    play = old_maid_plays.defined(old_maid_plays.WRONG[name].code)
    assert_replayed(ASSIGNMENTS["old-maid"].main, play, monkeypatch)
