"""Generated functions are run, and each run must be a path of the chart.

Every piece of a generated function calls a helper with a number of its own. The helpers log those
numbers and decide at random what happens, so the log owes nothing to the charts or the recorder.
"""

import random
import re
from itertools import count

import pytest
from charts.geometry import assert_textbook, read
from learner import cell

from cardlab import flowchart
from cardlab.running.recording import record

HELPERS = """
import random
from contextlib import nullcontext

def note(number, way, risk=0.12):
    if random.random() < risk:
        log((number, "error"))
        raise random.choice([ValueError, KeyError, OSError])
    log((number, way))

def do(number, padding=""):
    note(number, "")

def fail(number):
    note(number, "", risk=1)

def ask(number, padding=""):
    answer = random.random() < 0.5
    note(number, "yes" if answer else "no")
    return answer

def some(number):
    while ask(number):
        yield

def pick(number):
    do(number)
    return random.randrange(3)

def opened(number):
    do(number)
    return nullcontext()
"""


def generated(seed):
    rng, numbers = random.Random(seed), count(100)

    def call(name):
        padding = " ".join(rng.choices(["W", "mmm", "a♠", "little"], k=rng.randrange(12)))
        padded = name in ("do", "ask") and rng.random() < 0.2
        return f"{name}({next(numbers)}" + (f", {padding!r})" if padded else ")")

    def block(depth, in_loop):
        lines = [x for _ in range(rng.choice([1, 1, 2, 3])) for x in statement(depth, in_loop)]
        return ["    " + line for line in lines]

    def statement(depth, in_loop):
        def part(header, chance=1, loop=in_loop):
            return [header, *block(depth + 1, loop)] if rng.random() < chance else []

        kinds = ["do"] * 4 + ["print", "pass", "return"] + ["break", "continue"] * in_loop
        if rng.random() < 0.9 - 0.27 * depth:
            kinds = ["if", "if", "if", "while", "forever", "for", "try", "try", "with", "match"]
        match rng.choice(kinds):
            case "do":
                return [call("do")]
            case "print":
                return [f"print({call('do')})"]
            case "return":
                return [rng.choice(["return", f"return {call('do')}", f"raise {call('fail')}"])]
            case "if":
                lines = part(f"if {call('ask')}:")
                for _ in range(2):
                    lines += part(f"elif {call('ask')}:", 0.2)
                return lines + part("else:", 0.4)
            case "while":
                return part(f"while {call('ask')}:", loop=True) + part("else:", 0.3)
            case "forever":
                return part("while True:", loop=True) + [f"    if {call('ask')}: break"]
            case "for":
                return part(f"for _ in {call('some')}:", loop=True) + part("else:", 0.3)
            case "with":
                return part(f"with {call('opened')}:")
            case "match":
                cases = part("case 0:") + part("case 1 | 5:", 0.5) + part("case _:", 0.5)
                return [f"match {call('pick')}:", *("    " + line for line in cases)]
            case "try":
                body = part("try:")
                handlers = part("except ValueError:", 0.6)
                handlers += part("except (KeyError, TypeError) as error:", 0.3)
                handlers += part("except:", 0.2)
                handlers += part("else:", 0.3) if handlers else []
                return body + handlers + part("finally:", 0.3 if handlers else 1)
            case word:
                return [word]

    return "\n".join(["def f():", *block(0, False), *block(1, False)]) + "\n"


def is_path(chart_read, log, failed):
    """Return whether the drawn edges allow this log, from the start to a fitting end."""
    nodes, edges = chart_read
    numbers = {
        name: [] if text.startswith(("does", "end of")) else re.findall(r"\d{3,}", text)
        for name, (_, text) in nodes.items()
    }

    def after(name, way):
        return [(head, 0) for tail, label, head in edges if tail == name and way in (label, None)]

    def settled(places):
        """Add where one can get to through symbols that log nothing."""
        places, fresh = set(), list(places)
        while fresh:
            if (place := fresh.pop()) not in places:
                places.add(place)
                if not numbers[place[0]]:
                    fresh += [p for way in ("", "yes", "no") for p in after(place[0], way)]
        return places

    places, ended = settled([("s1", 0)]), set()
    for number, way in log:
        found = [(n, i) for n, i in places if numbers[n][i : i + 1] == [str(number)]]
        more = [(n, i + 1) for n, i in found if i + 1 < len(numbers[n]) and way != "error"]
        done = [n for n, i in found if (n, i + 1) not in more]
        ended = {way == "error" for n in done if not after(n, way if way == "error" else None)}
        places = settled(more + [place for n in done for place in after(n, way)])
    ends = [nodes[n][1] for n, _ in places if not numbers[n] and not after(n, None)]
    return failed in ended | {text == "Stop with the error" for text in ends}


@pytest.mark.parametrize(
    "first", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (10, 40, 70))]
)
def test_each_run_is_a_path_of_a_textbook_chart(first):
    for number in range(first, first + 10 if first == 0 else first + 30):
        check(generated(number))


def check(code):
    log = []
    helpers = cell(HELPERS, {"__name__": "helpers", "log": log.append})
    function = cell(code, dict(helpers))["f"]
    chart = flowchart(function)
    assert_textbook(chart)
    drawn = read(chart)
    for seed in range(8):
        log.clear()
        recording = record(function, [], seed=seed)
        recorded, problem = list(log), recording.outcome.problem
        if problem and problem.kind != "error":
            break  # it never ends, so it cannot be called without a guard
        log.clear()
        random.seed(seed)
        try:
            function()
        except (ValueError, KeyError, OSError) as error:
            assert problem.error == type(error).__name__, code
        else:
            assert not problem, code
        assert recorded == log, code
        assert is_path(drawn, log, bool(problem)), (code, log)
        visits = chart.visits(recording)
        assert recording.cut or not visits[-1].symbol.leads_on or problem, code
        for before, visit in zip(visits, visits[1:], strict=False):
            assert (visit.arrow.tail if visit.arrow else visit.symbol) == before.symbol, code


def test_a_run_that_the_chart_lacks_is_noticed():
    code = "def f():\n    while ask(100):\n        do(101)\n    do(102)"
    drawn = read(flowchart(cell(code)["f"]))
    assert is_path(drawn, [(100, "yes"), (101, ""), (100, "no"), (102, "")], False)
    assert not is_path(drawn, [(100, "yes"), (101, ""), (102, "")], False)
    assert not is_path(drawn, [(100, "yes"), (102, "")], False)
    assert not is_path(drawn, [(100, "no")], False)
