import random

import pytest
from learner import cell

from cardlab import CardlabError, old_maid, twenty_one
from cardlab.running.recorder import MOST_STEPS
from cardlab.running.recording import record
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


def test_a_helpers_steps_are_inside_the_step_that_called_it():
    code = """
        def take(cards):
            print("taking")
            return cards.pop()
        def f(deck):
            "A docstring is no step."
            card = take(deck)
    """
    recording = run(code, [1, 2])
    assert [(s.number, s.function, s.depth, s.line) for s in recording.every_step] == [
        (0, "f", 0, 4),
        (1, "take", 1, 1),
        (2, "take", 1, 2),
        (3, "take", 1, 3),
        (4, "f", 0, 6),
    ]
    inner, outer = recording.every_step[3:]
    assert [frame.title for frame in inner.after] == ["global", "caller", "f", "take"]
    assert inner.variables["cards"].identity == outer.variables["deck"].identity
    assert (inner.returned.text, inner.printed, outer.printed) == ("2", "", "taking\n")
    assert [(c.name, c.in_place) for c in outer.changes] == [("deck", True), ("card", False)]


def test_a_replaced_helper_is_one_step():
    recording = run("def g(): return 1\ndef f(): return g()", replace={"g": lambda: 2})
    assert (len(recording.every_step), recording.returned.text) == (2, "2")


def test_deep_recursion_is_recorded_only_near_the_top():
    recording = run("def f(n):\n if n == 0: return 0\n return n + f(n - 1)", 100)
    assert (ways(recording), recording.outcome.value) == ([(2, "no"), (3, "next")], 5050)
    assert max(step.depth for step in recording.every_step) == 5
    assert run("def f(): f()").problem.kind == "recursion"


def test_a_new_list_is_told_from_a_changed_one():
    steps = run("def f(deck):\n deck.pop()\n deck = deck[:]\n deck.pop()", [1, 2, 3]).steps[1:]
    assert [step.changes[0].in_place for step in steps] == [True, False, True]


@pytest.mark.parametrize(
    ("line", "nothing"),
    [
        ("hand + [1]", True),
        ("sorted(hand)", True),
        ("n = 1", True),
        ("hand = hand[:]", False),
        ("hand[0][1] = 10", False),
        ("print(n)", False),
        ("note()", False),
        ("if n: pass", False),
    ],
)
def test_a_line_that_changed_nothing_is_known(line, nothing):
    code = f"seen = []\ndef note(): seen.append(1)\ndef f(hand, n):\n {line}"
    assert run(code, [["spades", 1]], 1).steps[1].changed_nothing is nothing


def test_a_break_is_a_step_and_only_an_if_or_a_while_has_a_condition():
    steps = run("def f():\n for n in [0, 1]:\n  if n:\n   break").steps[1:]
    assert [step.condition for step in steps] == [None, False, None, True, None]
    assert steps[-1].code == "break"


@pytest.mark.parametrize(
    ("test", "sides"),
    [
        ("card == 'jack'", ("card", "'jack'")),
        ("card[1] > 5 or not card[1] in ['A', 'K']", ("card[1]", "['A', 'K']")),
        ("card[1] == 1.0", None),
        ("card[1] in [None, 'A']", None),
        ("card[0] in 'hearts'", None),
        ("card in []", None),
        ("card or card == 3", None),
    ],
)
def test_values_that_can_never_be_equal_are_noticed(test, sides):
    unlike = run(f"def f(card):\n if {test}: pass", ["spades", 1]).steps[1].unlike
    assert (unlike and unlike[::2]) == sides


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
    assert written(loop, 99) == "[…]"
    assert written(10**9_999, 99) == "<a huge number>"
    assert len(snapshot([0] * 10**6).text) < 2_000
    assert [part.cards for part in snapshot(["x", ["2♠"]]).items] == [(), ("2♠",)]
