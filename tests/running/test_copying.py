"""Helpers are replaced, and the notebook is left alone, however the code is arranged."""

from textwrap import dedent

import pytest
from learner import cell

from cardlab.running.program import Program

ARRANGEMENTS = {
    "method": "class A:\n def go(self): return g()\ndef f(): return A().go()",
    "inherited": (
        "class A:\n def go(self): return g()\nclass B(A):\n def go(self): return super().go()\n"
        "def f(): return B().go()"
    ),
    "static": "class A:\n @staticmethod\n def go(): return g()\ndef f(): return A.go()",
    "class method": "class A:\n @classmethod\n def go(cls): return g()\ndef f(): return A.go()",
    "helper as a member": "class A:\n go = staticmethod(g)\ndef f(): return A.go()",
    "special method": "class A:\n def __len__(self): return g()\ndef f(): return len(A())",
    "object": "class A:\n def __init__(self): self.go = g\na = A()\ndef f(): return a.go()",
    "dataclass": (
        "from dataclasses import dataclass\n@dataclass(frozen=True)\nclass A:\n n: int\n"
        " def go(self): return g() * self.n\na = A(1)\ndef f(): return a == A(1) and a.go()"
    ),
    "inner function": "def f():\n def inner(): return g()\n return inner()",
    "inner class": "def f():\n class A:\n  def go(self): return g()\n return A().go()",
    "cached": "import functools\n@functools.cache\ndef h(): return g()\nh()\ndef f(): return h()",
    "shared variable": (
        "def pair():\n n = 0\n def put():\n  nonlocal n; n = g()\n def get(): return n\n"
        " return put, get\nput, get = pair()\ndef f(): put(); return get()"
    ),
}


@pytest.mark.parametrize("readable", [True, False], ids=["source", "no source"])
@pytest.mark.parametrize("name", ARRANGEMENTS)
def test_a_helper_is_replaced_wherever_it_is_called(name, readable):
    notebook = cell("def g(): return 1\n" + ARRANGEMENTS[name], readable=readable)
    with Program(notebook["f"], {"g": lambda: 2}) as program:
        outcome = program.call()
    assert (outcome.problem, outcome.value, notebook["f"]()) == (None, 2, 1)


COUNTING = dedent("""
    class Game:
        played, log = 0, []
        def go(self):
            Game.played += 1
            Game.last = self
            self.log.append(g())
            self.turns.append(1)
            return Game.played, self.log, self.turns
    def g(): return 1
    game = Game()
    game.turns = []
    def f(): return game.go()
""")


def test_classes_and_objects_are_left_as_they_were():
    notebook = cell(COUNTING)
    before = dict(vars(notebook["Game"]))
    for _ in range(2):
        with Program(notebook["f"]) as program:
            assert program.call().value == (1, [1], [1])
    assert before.items() <= vars(notebook["Game"]).items()
    assert not hasattr(notebook["Game"], "last")
    assert (before["log"], notebook["game"].turns) == ([], [])


def test_a_class_that_cannot_be_copied_still_runs_under_the_guard():
    code = "import enum\nclass A(enum.Enum):\n X = 1\n def go(self, n):\n  while n: n += 1\n"
    with Program(cell(code + "def f(n): return A.X.go(n)")["f"]) as program:
        assert program.call(0).problem is None and program.call(1).problem.runaway
