import ast
import builtins
import importlib.util
import itertools
import linecache
import random
import sys
import threading

import pytest
from learner import cell

import cardlab
from cardlab import CardlabError, twenty_one, typed
from cardlab.errors import InternalError
from cardlab.running import budget, memory
from cardlab.running.program import Program
from cardlab.running.source import source_of

both_guards = pytest.mark.parametrize("readable", [True, False], ids=["source", "no source"])


def run(code, *args, readable=True, **options):
    with Program(cell(code, readable=readable)["f"], steps=20_000) as program:
        return program.call(*args, **options)


def test_the_endless_loop_is_named_and_not_the_helper_that_it_calls():
    code = "def g():\n for i in range(9): pass\ndef f():\n for i in [1]:\n  while True:\n   g()"
    problem = run(code).problem
    assert (problem.function, problem.line, problem.code) == ("f", 5, "while True:")


def test_an_error_in_a_library_is_shown_at_the_learners_line():
    problem = run("import random\ndef f():\n return random.choice([])").problem
    assert problem.place == "line 3, in f"
    assert problem.error_type is IndexError


@pytest.mark.parametrize("handler", ["", "except: pass"], ids=["plain", "under a bare except"])
@pytest.mark.parametrize("where", ["answers", "helper", "guard"])
def test_a_bug_in_cardlab_is_never_the_learners_problem(where, handler, monkeypatch):
    def broken(*args):
        raise KeyError("ours")

    ours = {"__name__": "cardlab.assignments.made_up"}
    exec(compile("def g(): assert False", cardlab.__file__, "exec"), ours)
    line = {"answers": "input()", "helper": "g()", "guard": "for n in range(9): pass"}[where]
    f = cell(f"def f():\n try:\n  {line}\n {handler or 'finally: pass'}")["f"]
    if where == "guard":
        monkeypatch.setattr(
            budget, "perf_counter", itertools.chain([0, 0], itertools.count()).__next__
        )
        monkeypatch.setattr(memory, "too_large", None)
    with Program(f, {"g": ours["g"]}) as program, pytest.raises(InternalError):
        program.call(answers=broken)


def test_a_correct_helper_that_is_given_wrong_values_is_the_learners_problem():
    with Program(cell("def f(): g([], [])")["f"], {"g": twenty_one.deal_card}) as program:
        assert program.call().problem.error_type is IndexError


@both_guards
def test_the_notebook_is_left_as_it_was(readable):
    code = """
        import random, time
        from time import sleep
        seen, calls = [], 0
        def f(memory=[]):
            global calls
            calls += 1
            seen.append(1); memory.append(1)
            random.seed(); time.sleep(99); sleep(99)
            return random.random()
    """
    notebook = cell(code, readable=readable)
    before = random.getstate(), sys.stdout, builtins.input, random.seed, sys.gettrace()
    values = []
    for _ in range(2):
        with Program(notebook["f"]) as program:
            values.append(program.call().value)
    assert values == [random.Random(0).random()] * 2
    assert (notebook["seen"], notebook["calls"], notebook["f"].__defaults__) == ([], 0, ([],))
    assert before == (random.getstate(), sys.stdout, builtins.input, random.seed, sys.gettrace())


def test_a_replaced_helper_is_replaced_under_an_alias_too():
    notebook = cell("def g(): return 1\nh = g\ndef f(k=g): return g() + h() + k()")
    with Program(notebook["f"], {"g": lambda: 10}) as program:
        assert program.call().value == 30
        assert program.own("g")() == 1


def test_answers_are_echoed():
    outcome = run("def f():\n print('Hi', input('Name? '))", answers=["Ada"])
    assert outcome.printed == "Name? Ada\nHi Ada\n"


def test_other_threads_keep_their_screen(capsys):
    with Program(cell("def f(): print('ours')")["f"]) as program:
        outcome = program.call()
        thread = threading.Thread(target=print, args=["theirs"])
        thread.start()
        thread.join()
    assert (outcome.printed, capsys.readouterr().out) == ("ours\n", "theirs\n")


def test_an_edited_file_is_not_taken_for_the_source(tmp_path):
    path = tmp_path / "edited.py"
    path.write_text("def f(n):\n    return n < 15\n", encoding="utf-8")
    spec = importlib.util.spec_from_file_location("edited", path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    path.write_text("def f(n):\n    return n <= 15\n", encoding="utf-8")
    linecache.checkcache()
    with pytest.raises(CardlabError, match="changed since"):
        source_of(module.f)
    with Program(module.f) as program:
        assert program.call(15).value is False


def test_typed_says_when_its_answers_run_out():
    from cardlab.old_maid import get_valid_input

    with pytest.raises(CardlabError, match="answer number 2"), typed("9"):
        get_valid_input(3)


def test_a_line_is_quoted_whole():
    problem = run("def f():\n if [][0]:\n  pass").problem
    assert str(problem).startswith("At line 2, in f:\n    if [][0]:\n       ^^^^^\nIndexError")


def test_a_call_has_its_own_seed_and_budget():
    code = "import random\ndef f(n):\n for i in range(n): pass\n return random.random()"
    with Program(cell(code)["f"]) as program:
        short, seeded = program.call(50, steps=20), program.call(50, seed=7)
    assert short.problem.runaway
    assert (seeded.value, seeded.steps) == (random.Random(7).random(), 51)


def test_only_reseed_starts_chance_again():
    with Program(cell("import random\ndef f(): return random.random()")["f"]) as program:
        first = program.call().value
        with program:
            assert program.call().value != first
        program.reseed()
        assert program.call().value == first


def test_an_edited_function_is_swapped_in_for_all_its_callers_and_out_again():
    notebook = cell("def add(n): return n + 1\ndef f(n): return add(n)")
    edited = ast.parse("def add(n):\n while n: pass\n return 9").body[0]
    before = ast.dump(edited)
    with Program(notebook["f"]) as program:
        with program.swapped("add", edited):
            assert program.call(0).value == 9
            assert program.call(1, steps=100).problem.runaway
        assert program.call(0).value == 1
    assert ast.dump(edited) == before
