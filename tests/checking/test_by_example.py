"""check(f, model=, examples=), for a function on any topic."""

import pytest
from learner import cell

from cardlab import CardlabError, check


def checked(mine, model, examples, before=""):
    variables = cell(f"{before}\n{model}\n{mine}")
    return check(variables["mine"], model=variables["model"], examples=examples)


MEAN = "def model(numbers):\n    return sum(numbers) / len(numbers)"


def test_the_smallest_failing_example_is_shown_with_its_trace_and_line():
    mine = "def mine(xs):\n    t = 0\n    for x in xs[1:]:\n        t += x\n    return t / len(xs)"
    report = checked(mine, MEAN, [([5, 6, 7, 8],), ([0, 4],), ([3, 4],)])
    assert not report and report.function == "mine"
    assert [row.text for row in report.rows] == ["[3, 4]", "3.5", "2.0"]
    assert report.advice.code == "for x in xs[1:]:" and report.trace[-1].what == "returns 2.0"


def test_a_report_is_true_only_when_it_passed():
    bodies = "return sum(xs) / len(xs)", "return 1", "pass"
    reports = [checked(f"def mine(xs):\n    {body}", MEAN, [([3, 4],)]) for body in bodies]
    assert [(bool(report), report.status) for report in reports] == [
        (True, "passed"),
        (False, "failed"),
        (False, "not_attempted"),
    ]


@pytest.mark.parametrize(
    ("mine", "model", "passes"),
    [
        ("0.1 + 0.2", "0.3", True),
        ("{'a': 1, 'b': 2}", "{'b': 2, 'a': 1}", True),
        ("Point(x)", "Point(x)", True),
        ("Point(x)", "Point(x + 1)", False),
        ("[2.0]", "[2]", False),
        ("'1'", "1", False),
    ],
)
def test_results_are_compared_by_value_and_type(mine, model, passes):
    point = "class Point:\n    def __init__(self, x):\n        self.x = x"
    mine, model = f"def mine(x):\n    return {mine}", f"def model(x):\n    return {model}"
    assert bool(checked(mine, model, [(1,)], point)) == passes


def test_arguments_are_compared_afterwards_and_the_examples_are_not_changed():
    examples = [([2, 1],)]
    report = checked("def mine(x):\n    x = sorted(x)", "def model(x):\n    x.sort()", examples)
    assert "the caller's `x`" in report.says and report.diagram and examples == [([2, 1],)]


def test_an_example_may_leave_out_an_argument_with_a_default():
    mine, model = (f"def {name}(a, b=2):\n    return a * b" for name in ("mine", "model"))
    assert checked(mine, model, [(1,), (1, 5)])


def test_a_model_that_takes_many_passes_of_a_loop_is_no_trouble():
    code = "def {}(n):\n    while n:\n        n -= 1\n    return n"
    assert checked(code.format("mine"), code.format("model"), [(5_000,)])


@pytest.mark.parametrize(
    ("examples", "words"),
    [([], "some examples"), ([[1, 2]], r"write \(\[1, 2\],\)"), ([([],)], r"model\(\[\]\)")],
)
def test_bad_examples_are_refused_with_the_cause(examples, words):
    with pytest.raises(CardlabError, match=words):
        checked("def mine(xs):\n    return 1", MEAN, examples)
