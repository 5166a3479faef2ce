import random

import pytest
from learner import cell

from cardlab import CardlabError, old_maid, twenty_one
from cardlab.running.recording import MOST_STEPS, record
from cardlab.running.values import snapshot, written


def run(code, *args, **options):
    return record(cell(code)["f"], args, **options)


def ways(recording):
    return [(step.key.line, step.way) for step in recording.steps[1:]]


def test_a_game_is_played_on_a_copy_and_ends_as_it_would():
    deck = twenty_one.generate_deck()
    recording = record(twenty_one.play, [deck])
    assert deck == twenty_one.generate_deck()
    assert recording.outcome.value == twenty_one.play(deck)
    assert "14 < 15" in [step.detail for step in recording.steps]


@pytest.mark.parametrize(
    ("test", "detail", "way", "calls"),
    [
        ("g(1) < g(2) < g(3)", "1 < 2 < 3", "yes", [1, 2, 3]),
        ("g(2) < g(1) < g(3)", "2 < 1 < …", "no", [2, 1]),
        ("g(0) and g(1) not in g([])", "0 and …", "no", [0]),
        ("not (g('') or g('{0}') == 1)", "not ('' or '{0}' == 1)", "yes", ["", "{0}"]),
        ("(y := g(5)) > 4 and y", "5 > 4 and 5", "yes", [5]),
    ],
)
def test_a_decision_shows_its_values_and_works_each_out_once(test, detail, way, calls):
    code = f"def g(v):\n print(repr(v))\n return v\ndef f():\n if {test}: pass"
    recording = run(code)
    assert (recording.steps[1].detail, recording.steps[1].way) == (detail, way)
    assert recording.outcome.printed.split() == list(map(repr, calls))


def test_truth_is_taken_once_and_looking_runs_none_of_the_learners_code():
    recording = run("""
        class Loud:
            def __bool__(self):
                print("bool")
                return False
            def __repr__(self):
                print("repr")
        def f():
            x, rest = Loud(), iter([1, 2])
            if x and rest: pass
            if rest: return list(rest)
    """)
    assert (recording.outcome.printed, recording.outcome.value) == ("bool\n", [1, 2])


def test_each_step_keeps_the_variables_and_printing_of_its_moment():
    recording = run("def f(a):\n a.append(1)\n print(a)\n a.append(2)", [])
    assert [step.variables["a"].text for step in recording.steps] == ["[]", "[1]", "[1]", "[1, 2]"]
    assert [step.written > 0 for step in recording.steps] == [False, False, True, True]


def test_a_global_is_shown_and_left_as_it_was():
    notebook = cell("count = 1\ndef f():\n global count\n count += 1")
    assert record(notebook["f"], []).steps[-1].variables["count"].text == "2"
    assert notebook["count"] == 1


def test_an_error_is_on_its_own_step_and_not_on_the_finally():
    recording = run("def f():\n try:\n  1 / 0\n except KeyError:\n  pass\n finally:\n  a = 1")
    assert ways(recording) == [(3, "error"), (4, "no"), (7, "next")]
    assert recording.steps[1].detail == "ZeroDivisionError: division by zero"
    assert recording.outcome.problem.line == 3


def test_a_failure_to_unpack_belongs_to_the_for():
    assert ways(run("def f():\n for a, b in ['xy', 'z']:\n  pass")) == [
        (2, "yes"),
        (3, "next"),
        (2, "error"),
    ]


def test_a_recursive_call_is_one_step():
    recording = run("def f(n):\n if n == 0: return 1\n return n * f(n - 1)", 4)
    assert (ways(recording), recording.outcome.value) == ([(2, "no"), (3, "next")], 24)


def test_running_out_of_answers_is_not_an_error_to_be_caught():
    recording = run("def f():\n try:\n  input()\n except:\n  pass\n finally:\n  a = 1")
    assert ways(recording) == [(3, "stopped")]


def test_a_long_run_is_cut_and_still_finishes():
    recording = run("def f():\n for n in range(20_000): pass\n return n")
    assert (len(recording.steps), recording.cut) == (MOST_STEPS, True)
    assert recording.outcome.value == 19_999


def test_random_is_used_as_it_is_and_put_back():
    random.seed(5)
    hand = old_maid.make_deck()[::4]
    recorded = record(old_maid.remove_pairs, [hand]).outcome.value
    assert recorded == old_maid.remove_pairs(hand)


def test_a_method_gets_a_copy_of_its_object():
    box = cell("class Box:\n n = 1\n def f(self):\n  self.n += 1\n  return self.n")["Box"]()
    assert (record(box.f, []).outcome.value, box.n) == (2, 1)


@pytest.mark.parametrize(
    ("code", "args", "words"),
    [
        ("def f(hand): pass", [], r"f\(hand\) cannot be called"),
        ("def f(): yield", [], "yield"),
        ("def f(a): pass", [(n for n in "a")], "cannot be copied"),
    ],
)
def test_what_cannot_be_recorded_is_refused(code, args, words):
    with pytest.raises(CardlabError, match=words):
        run(code, *args)


def test_values_are_written_briefly():
    loop = []
    loop.append(loop)
    assert written(loop, 99) == "[[[[[[…]]]]]]"
    assert written(10**9_999, 99) == "<a huge number>"
    assert len(snapshot([0] * 10**6).text) < 2_000
    assert [part.cards for part in snapshot(["x", ["2♠"]]).parts] == [(), ("2♠",)]
