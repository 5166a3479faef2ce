"""The limits are counts, however long the code takes by the clock."""

import itertools

import pytest
from learner import cell

from cardlab.running import budget
from cardlab.running.problems import ProblemKind
from cardlab.running.program import Program

LONG = {
    "for": "for n in range(300_000): pass",
    "while": "n = 0\n while n < 2_048: n += 1",
    "a short loop, many times": "for _ in range(100):\n  n = 0\n  while n != 300: n += 1",
    "a large list": "l = list(range(1_000_000))\n for n in range(50_000): pass",
    "one hand in many places": "h = list(range(52))\n l = [h.__iadd__([]) for _ in range(200_000)]",
    "waiting for the clock": "end = time.time() + 2\n while time.time() < end: pass",
}


def called(code, *args, readable=True, **options):
    with Program(cell(code, readable=readable)["f"]) as program:
        return program.call(*args, **options)


@pytest.mark.parametrize(
    ("name", "readable"),
    [(name, True) for name in LONG] + [("while", False), ("a short loop, many times", False)],
)
def test_a_long_loop_is_not_endless(name, readable):
    assert called(f"import time\ndef f():\n {LONG[name]}", readable=readable).problem is None


@pytest.mark.parametrize("seconds", [0, 0.001, 3_600])
def test_the_clock_changes_nothing(seconds, monkeypatch):
    monkeypatch.setattr(budget, "perf_counter", itertools.count(0, seconds).__next__)
    finite = called("def f():\n for n in range(3_000): pass")
    endless = called("def f():\n n = 0\n while n != 5:\n  n += 2")
    assert (finite.problem, finite.steps) == (None, 3_001)
    assert (endless.problem.kind, endless.problem.line) == (ProblemKind.ENDLESS, 3)


def test_an_import_takes_no_steps(tmp_path, monkeypatch):
    (tmp_path / "slow_to_import.py").write_text("for n in range(10**6): pass", encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    outcome = called("def f():\n import slow_to_import")
    assert (outcome.problem, outcome.steps) == (None, 1)


@pytest.mark.parametrize("readable", [True, False])
def test_an_open_ended_loop_is_stopped_at_its_cap_and_only_what_was_seen_is_said(readable):
    code = "def f(hand):\n while len(hand) < 2_100:\n  hand.append(1)"
    problem = called(code, hand := [], readable=readable).problem
    assert problem.kind is ProblemKind.ENDLESS and 2_048 <= len(hand) <= 2_050
    assert problem.explanation == (
        "This loop was still going after very many passes, so it was stopped. "
        f"By then `hand` had {len(hand):,} items."
    )


def test_a_while_true_that_stops_for_another_reason_is_not_called_endless():
    problem = called("def f():\n while True:\n  choice = input()", answers=[1, 2]).problem
    assert (problem.kind, problem.runaway) == (ProblemKind.INPUT, False)


def test_a_list_that_outgrew_the_memory_is_cut_and_its_loop_is_named():
    # It ends by itself at 270 MB, should the guard fail.
    code = "def f(hand):\n for n in range(25):\n  hand += hand\n  hand.pop"
    problem = called(code, hand := [1]).problem
    assert (problem.kind, problem.line, problem.runaway) == (ProblemKind.MEMORY, 2, True)
    assert len(hand) == 100
