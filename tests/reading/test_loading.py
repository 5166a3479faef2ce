from textwrap import dedent

import pytest

from cardlab.reading.loading import load
from cardlab.reading.script import script_of
from cardlab.running.program import Program
from cardlab.running.source import source_of


def loaded(code, name="f", **options):
    return load(script_of(dedent(code).encode()), name, **options)


@pytest.mark.parametrize(
    "code",
    [
        "N = 7\ndef f(): return N",
        "def f(): return N\nif __name__ == '__main__':\n    N = 7\n    play()",
        "T = {}\nfor n in range(8):\n    T[n] = n\ndef f(): return T[7]",
        "T = []\nT.append(7)\ndef f(): return T[0]",
        "T = []\ndef fill(table): table.append(7)\nfill(T)\ndef f(): return T[0]",
        "def setup():\n    global N\n    N = 7\nsetup()\ndef f(): return N",
        "from math import *\ndef f(): return floor(7.5)",
        "try:\n    import math as m\nexcept ImportError:\n    pass\ndef f(): return m.floor(7.5)",
        "class C:\n    n = 7\ndef f(): return C().n",
        "from __future__ import annotations\ndef f() -> Unknown: return 7",
        "def f(): return 7\nf = f()",
        "def g(): return 7\nf = g",
        "f = lambda: 7",
        "A = 3\nN = A + 4\nA = 0\ndef f(): return N + A",
        "class C:\n    def n(self): return N\nc = C()\nN = 7\ndef f(): return c.n()",
        "n = 1 / 0\nT = [n for n in range(8)]\ndef f(): return T[7]",
        "name = input('Who? ')\ndef f(): return 6 + len(name)",
        "def play(): 1 / 0\nN = 7\nwhile True:\n    play()\n    N += 1\ndef f(): return N",
        "T = [7]\ndef deal(t): t.pop()\ndeal(T)\ndef f(): return T[0]",
        "import missing_module\nprint(1 / 0)\nexit()\nwhile True: pass\ndef f(): return 7",
    ],
)
def test_only_what_the_function_needs_is_run(code, capsys):
    result = loaded(code, exercises=["deal", "play"])
    assert (result.namespace["f"](), result.failures, capsys.readouterr().out) == (7, [], "")


@pytest.mark.parametrize(
    ("setup", "said"),
    [
        ("N = 1 / 0", "Line 1 did not run: ZeroDivisionError"),
        ("while True: N = 1", "Line 1 did not run: This loop"),
        ("from missing_module import N", "No module named 'missing_module'"),
    ],
)
def test_a_needed_statement_that_fails_is_told_of(setup, said):
    (failure,) = loaded(f"{setup}\ndef f(): return N").failures
    assert said in failure


def test_a_broken_helper_is_named_unless_it_is_replaced():
    code = "def helper()\n    pass\ndef f(): return helper()"
    assert [statement.place for statement in loaded(code).syntax_errors] == ["line 1"]
    assert loaded(code, replaced=["helper"]).syntax_errors == []


def test_what_only_a_replaced_helper_needs_is_not_run():
    code = "N = 1 / 0\ndef helper(): return N\ndef f(): return helper()"
    assert loaded(code).failures and not loaded(code, replaced=["helper"]).failures


def test_the_source_is_found_and_an_alias_of_input_follows_the_run():
    function = loaded("ask = input\n\ndef f():\n    return ask()").namespace["f"]
    assert source_of(function).node.lineno == 3
    with Program(function) as program:
        assert program.call(answers=["yes"]).value == "yes"


def test_a_function_keeps_its_source_when_another_file_is_loaded():
    first = loaded("def f():\n    return 1  # first").namespace["f"]
    second = loaded("def f():\n    return 1  # second").namespace["f"]
    assert "# first" in source_of(first).code and "# second" in source_of(second).code


def test_two_lambdas_on_one_line_are_not_taken_for_each_other():
    function = loaded("a, b = lambda: 1, lambda: 2\ndef f(): return a(), b()").namespace["f"]
    with Program(function) as program:
        assert program.call().value == (1, 2)


def test_a_variable_that_hides_a_built_in_is_left_out_and_reported():
    result = loaded("def f(): return sum([3, 4])\nsum = 0")
    assert result.namespace["f"]() == 7
    assert result.needed.hiding["sum"].place == "line 2"


@pytest.mark.parametrize(
    "other", ["def is_min(n): return n", "# min(a, b)", "NOTE = 'min(a)'", "def g(): min(1, 2)"]
)
def test_a_variable_with_a_built_in_name_stays_unless_the_function_calls_that_name(other):
    result = loaded(f"min = 7\n{other}\ndef f(): return min")
    assert (result.namespace["f"](), result.needed.hiding) == (7, {})


def test_the_game_is_known_by_the_editions_name():
    code = (
        "def round_of(): 1 / 0\ndef play(): return 7\nN = play()\nN = round_of()\ndef f(): return N"
    )
    result = loaded(code, exercises=["round_of"])
    assert (result.namespace["f"](), result.failures) == (7, [])
