"""A crash is explained from its values, or not at all."""

import pytest
from learner import cell

from cardlab.running.program import Program
from cardlab.running.recording import record

START = """\
import random
def size(cards):
    total = len(cards)
    return total
def f():
    hand, empty, nothing, word, n = [['spades', 1], ['hearts', 9]], [], None, 'ten', 2
    """

# The line, the part that is marked, and some of the explanation.
EXPLAINED = [
    ("x = '7' > n", "'7' > n", "`int(...)` makes a number"),
    ("x = sum(hand)", "sum(hand)", "the first item here is a list"),
    ("x = input(word, n)", "input(word, n)", "takes one string"),
    ("x = empty[-1]", "empty[-1]", "`empty` is `[]`, so it has no last item."),
    ("x = '♠♡' + hand[n][0]", "hand[n]", "are 0 to 1. It has no position 2. `n` is `2`."),
    ("hand[0][2] = 1", "hand[0][2]", "`hand[0]` is `['spades', 1]`, so its positions are 0 to 1"),
    ("x = word[3]", "word[3]", "positions are 0 to 2"),
    ("empty.pop(0)", "empty.pop(0)", "`empty` is `[]`, so it has no first item."),
    ("hand.pop(hand[0])", "hand.pop(hand[0])", "`pop` needs a position, but `hand[0]` is a list"),
    ("hand.pop[0]", "hand.pop[0]", "write `hand.pop(...)`, with round brackets"),
    ("hand(0)", "hand(0)", "To take an item, use `[ ]`."),
    ("x = hand[word]", "hand[word]", "whole number, but `word` is text (`'ten'`)"),
    ("x = hand[:n / 2]", "hand[:n / 2]", "whole number, but `n / 2` is a number (`1.0`)"),
    ("word[0] = 'T'", "word[0]", "its characters cannot be changed"),
    ("x = {'a': 1}[word]", "{'a': 1}[word]", "has no key `'ten'`"),
    ("if hand < 15: pass", "hand < 15", "`hand` is a list (`[A♠ 9♡]`), and `15` is a number."),
    ("while word > n: pass", "word > n", "They cannot be compared"),
    ("if size < 15: pass", "size < 15", "`size` is a function"),
    ("x = 1 in n", "1 in n", "`in` cannot look inside it"),
    ("nothing.append(1)", "nothing.append", "`nothing` is `None`, so it has no `.append`."),
    ("x = nothing[0]", "nothing[0]", "A function with no `return` gives `None`"),
    ("x = len(nothing)", "len(nothing)", "it has no length"),
    ("for card in nothing: pass", "nothing", "a `for` loop cannot go through it"),
    ("for i in len(hand): pass", "len(hand)", "write `range(len(hand))`"),
    ("for i in range(hand): pass", "range(hand)", "`range` needs a whole number"),
    ("a, b = nothing", "a, b", "cannot give values to 2 names"),
    ("a, b, c = hand", "a, b, c", "3 names on the left, but `hand` has 2 items"),
    ("x = word + n", "word + n", "cannot join text and a number"),
    ("x = 'Size: ' + size(hand)", "'Size: ' + size(hand)", "`size(hand)` is not text"),
    ("n += hand[0]", "n += hand[0]", "`n` is a number (`2`), and `hand[0]` is a list"),
    ("x = hand + word", "hand + word", "use `append`"),
    ("x = word % 2", "word % 2", "does not give a remainder"),
    ("x = n / len(empty)", "n / len(empty)", "`len(empty)` is `0`"),
    ("x = total", "total", "There is a `total` in `size`"),
    ("x = hnad", "hnad", "similar name: `hand`"),
    ("count += 1", "count", "`count` has no value yet."),
    ("time.sleep(1)", "time", "`import time`"),
    ("hand.remove(n)", "hand.remove(n)", "`hand` is `[A♠ 9♡]`, and `2` is not in it."),
    ("size(hand, n)", "size(hand, n)", "`size(cards)` takes 1 argument, but this call gives 2."),
    ("hand.append(1, 2)", "hand.append(1, 2)", "takes 1 argument"),
    ("x = int(word)", "int(word)", "`word` is text (`'ten'`) that is not a whole number."),
    ("random.choice(empty)", "random.choice(empty)", "no item to choose"),
    ("random.randint(1, len(empty))", "random.randint(1, len(empty))", "from 1 up to 0"),
]
# Here the values as they are afterwards would suggest something false, or nothing.
UNEXPLAINED = [
    "raise IndexError('list index out of range')",
    "x = hand[0][size(hand) + hand.pop(0)[1]]",
    "x = hand[-1] + hand.pop()[1]",
    "x = [hand[n] for n in range(5)]",
    "x = hand < [1]",
    "x = [n, word] < [n, n]",
    "x = 0 ** -n",
    "try: x = hand[2]\n    finally: hand.clear()",
]


def called(function):
    with Program(function) as program:
        return program.call().problem


@pytest.mark.parametrize("run", [called, lambda f: record(f, []).problem], ids=["run", "recorded"])
@pytest.mark.parametrize(("line", "part", "words"), EXPLAINED)
def test_the_part_that_failed_is_marked_and_explained(line, part, words, run):
    problem = run(cell(START + line)["f"])
    assert problem.code[slice(*problem.span)] == part
    assert words in problem.help


@pytest.mark.parametrize("line", UNEXPLAINED)
def test_what_the_values_do_not_show_is_left_to_pythons_message(line):
    problem = called(cell(START + line)["f"])
    assert problem.error and problem.explanation == ""


def test_explaining_runs_none_of_the_learners_code():
    code = "def g():\n print('g')\n return []\ndef f(): return g()[0]"
    with Program(cell(code)["f"]) as program:
        assert program.call().printed == "g\n"


def test_code_with_no_source_has_pythons_message_alone():
    problem = called(cell("def f(): return [][0]", readable=False)["f"])
    assert (problem.span, problem.help, problem.error_type) == (None, "", IndexError)


def test_the_learners_text_stays_text():
    html = called(cell("def f():\n tag = '<u>'\n return '<u>' + int(tag)")["f"]).html()
    assert "<u>" not in html and "<mark>int(tag)</mark>" in html
