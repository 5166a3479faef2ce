"""Code that never ends or never stops growing. Run as a script, so that it has a memory cap.

It prints, as JSON, how each case was stopped under each way of running it.
"""

import json
import sys
from contextlib import suppress

from learner import cell

from cardlab.running.program import Program
from cardlab.running.recording import record

MEMORY_CAP = 700 * 10**6
START = "import copy, itertools, random\nfrom cardlab.twenty_one import score_hand\nkept = [1]\n"


def forever(body, before="pass"):
    return f"def f(hand):\n {before}\n while True:\n  {body}"


ENDLESS = {
    "loop": forever("pass"),
    "loop on one line": "def f(hand):\n while True: pass",
    "bare except": forever("try:\n   while True: x = 1\n  except:\n   pass"),
    "loop in the handler": "def f(hand):\n try:\n  while 1: x = 1\n except:\n  while 1: x = 2",
    "swallowed by finally": "def f(hand):\n try:\n  while True: x = 1\n finally:\n  return 1",
    "helper": "def g():\n while 1: x = 1\ndef f(hand):\n g()",
    "helper deep in a table": (
        "def g():\n while 1: x = 1\nT = [({1: g},)]\nT.append(T)\ndef f(hand):\n T[0][0][1]()"
    ),
    "method": "class A:\n def g(self):\n  while 1: x = 1\ndef f(hand):\n A().g()",
    "property": "class A:\n @property\n def g(self):\n  while 1: x = 1\na = A()\ndef f(hand): a.g",
    "cached helper": (
        "import functools\n@functools.cache\ndef g():\n while 1: x = 1\ndef f(hand):\n g()"
    ),
    "comprehension": "def f(hand):\n [0 for _ in itertools.count()]",
    "lambda": "def f(hand):\n list(iter(lambda: 0, 1))",
    "loop after recursion": "def g():\n g()\n" + forever("x = 1", "try: g()\n except: pass"),
    "counting past the end": "def f(hand):\n n = 0\n while n != 10:\n  n += 3",
    "counting the wrong way": "def f(hand):\n n = 0\n while n < 10:\n  n -= 1",
    "slow rounds": forever("random.shuffle(deck)", "deck = list(range(52))"),
    "inner loop": forever("for card in hand * 26: x = card"),
    "doubling a number": forever("n *= 2", "n = 1"),
}
# Each with a part of what is said of it.
GROWING = {
    "append": (forever("hand.append(hand[0])"), "`hand`"),
    "append and score": (forever("hand.append(hand[0]); score_hand(hand)"), "`hand`"),
    "copy and add": (forever("hand = hand + [1]"), "`hand`"),
    "append while looping": ("def f(hand):\n for x in hand:\n  hand.append(x)", "`hand`"),
    "many small lists": (
        "def f(hand):\n for n in itertools.count():\n  kept.append([n, n])",
        "`kept`",
    ),
    "add to itself": (forever("hand = hand + hand"), "`hand`"),
    "add three times": (forever("hand = hand + hand + hand"), "`hand`"),
    "extend by itself": (forever("hand.extend(hand)"), "`hand`"),
    "in a for loop": ("def f(hand):\n for n in range(52):\n  hand += hand", "`hand`"),
    "under a bare except": (forever("try: hand += hand\n  except: pass"), "`hand`"),
    "a global": ("def g():\n kept.extend(kept)\n" + forever("g()"), "`kept`"),
    "inside a dictionary": (forever("d[1] += d[1]", "d = {1: hand}"), "too large"),
    "inside an object": (
        "class A: pass\n" + forever("a.h = a.h + a.h", "a = A(); a.h = hand"),
        "too large",
    ),
    "string": (forever("s = f'{s}{s}'", "s = '♠'"), "`s`"),
    "recursion": ("def f(hand):\n return f(hand + hand)", "`hand`"),
    "squaring a number": (forever("n = n * n", "n = 3"), "The number `n`"),
    "times two": (forever("hand *= 2"), "`hand`"),
}
OTHERS = {
    "printing": (forever("print('x' * 99)"), "flood"),
    "asking": (forever("try: input()\n  except: pass"), "input"),
    "calling itself": ("def f(hand):\n f(hand)", "recursion"),
    "calling itself twice": (
        "def f(hand, n=99):\n return n and f(0, n-1) + f(0, n-1)",
        "recursion",
    ),
    "raising the limit": (
        "import sys\ndef f(h):\n sys.setrecursionlimit(10**8); f(h)",
        "recursion",
    ),
    "exit": ("def f(hand):\n exit()", "exit"),
    "sys.exit": ("import sys\ndef f(hand):\n sys.exit(1)", "exit"),
    "os._exit": ("import os\ndef f(hand):\n os._exit(1)", "exit"),
}
_RECORDED = {"loop", "bare except", "add to itself", "times two", "printing"}


def each_way(cases):
    """Return pairs of a case's name and a way to run it."""
    return [
        *((name, "called") for name in cases),
        *((name, "recorded") for name in cases if name in _RECORDED),
        *((name, "traced") for name in cases),
    ]


def problem_of(code, way):
    function = cell(START + code, readable=way != "traced")["f"]
    hand = [["spades", 5], ["hearts", 6]]
    if way == "recorded":
        return record(function, [hand]).outcome.problem
    with Program(function, steps=20_000 if way == "traced" else 500_000) as program:
        return program.call(hand).problem


def main():
    with suppress(ImportError, ValueError):  # Windows has no such cap, and macOS refuses it
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    cases = ENDLESS | {name: code for name, (code, _) in (GROWING | OTHERS).items()}
    results = {}
    for name, way in each_way(cases):
        print(name, way, file=sys.stderr, flush=True)
        problem = problem_of(cases[name], way)
        results[f"{name}, {way}"] = [problem.kind, problem.explanation, problem.error]
    print(json.dumps(results))


if __name__ == "__main__":
    main()
