"""Code that ends is let run to its end, however long it takes by the clock."""

import itertools

import pytest
from learner import cell

from cardlab.running import budget
from cardlab.running.problems import ProblemKind
from cardlab.running.program import Program

LONG = {
    "for": "for n in range(300_000): pass",
    "while": "n = 0\n while n < 300_000: n += 1",
    "counting down": "n = 300_000\n while n: n -= 1",
    "a break": "n = 0\n while True:\n  n += 1\n  if n == 300_000: break",
    "a flag": "n = done = 0\n while not done:\n  n += 1; done = n >= 30_000",
    "filling a list": "l = []\n while len(l) < 300_000: l.append(1)",
    "emptying a list": "l = [0] * 30_000\n while l: l.pop()",
    "a limit in a helper": "n = 0\n while not enough(n): n += 1",
    "a limit that is worked out": "n, k = 0, 3_000\n while n < 10 * k: n += 1",
    "two ends that meet": "a, b = 0, len('ab' * 20_000)\n while a < b: a += 1; b -= 1",
    "a counter in an object": "c = Counter()\n while c.n < 30_000: c.n += 1",
    "a counter in a list": "c = [0]\n while c[0] < 30_000: c[0] += 1",
    "an iterator": "it = iter('a' * 30_000)\n while next(it, None): pass",
    "a short loop, many times": "for _ in range(300):\n  n = 0\n  while n != 300: n += 1",
    "a library in each round": "n = 0\n while n < 30_000: n += random.randint(1, 2)",
    "a large list": "l = list(range(1_000_000))\n for n in range(50_000): pass",
    "one hand in many places": "h = list(range(52))\n l = [h.__iadd__([]) for _ in range(200_000)]",
    "waiting for the clock": "end = time.time() + 2\n while time.time() < end: pass",
}
HELPERS = "import random, time\ndef enough(n): return n > 30_000\nclass Counter:\n n = 0\n"


def called(code, *args, readable=True, **options):
    with Program(cell(code, readable=readable)["f"]) as program:
        return program.call(*args, **options)


@pytest.mark.parametrize(
    ("name", "readable"),
    [(name, True) for name in LONG]
    + [(name, False) for name in ("for", "while", "a flag", "a short loop, many times")],
)
def test_a_long_loop_is_not_endless(name, readable):
    assert called(f"{HELPERS}def f():\n {LONG[name]}", readable=readable).problem is None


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


def test_guarded_operators_do_what_they_always_do():
    code = """
        def f(hand):
            same, table = hand, {"n": 3}
            hand *= 2
            table["n"] **= 2
            return same, table, 2 * "ab", 1.5 * 2, 1 << 3, 2 ** -1, [n * n for n in range(3)]
    """
    assert called(code, [1]).value == cell(code)["f"]([1])
    problem = called("def f():\n return [1] * [2]").problem
    assert (problem.error_type, problem.line) == (TypeError, 2)


def test_a_list_that_outgrew_the_memory_is_cut_and_its_loop_is_named():
    # It ends by itself at 270 MB, should the guard fail.
    code = "def f(hand):\n for n in range(25):\n  hand += hand\n  hand.pop"
    problem = called(code, hand := [1]).problem
    assert (problem.kind, problem.line, problem.runaway) == (ProblemKind.MEMORY, 2, True)
    assert len(hand) == 100
