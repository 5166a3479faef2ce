"""What is found in a saved file, and what each of its faults is said to cost."""

import json

import pytest
from submissions import ALWAYS_ONE, solved

from cardlab.assignments.catalogue import ASSIGNMENTS
from cardlab.handin.findings import findings_of
from cardlab.handin.tasks import job_for, perform_all
from cardlab.reading.script import script_of

DEAL = "def deal_card(deck, hand):\n    hand.append(deck.pop({}))\n"
RIGHT, WRONG = DEAL.format(0), DEAL.format(-1)


def findings(text, game="twenty-one"):
    job = job_for(script_of(text.encode()), ASSIGNMENTS[game], 10)
    return findings_of(job, perform_all(job))


def notebook(*cells):
    """Each cell is its execution count, or its kind if it is not code, and its text."""
    saved = [
        {"cell_type": n if isinstance(n, str) else "code", "source": text, "execution_count": n}
        for n, text in cells
    ]
    return json.dumps({"cells": saved})


@pytest.mark.parametrize(
    ("cells", "in_doubt"),
    [
        ([(40, WRONG), (3, RIGHT)], False),  # the first is from an earlier kernel
        ([(None, WRONG), (None, RIGHT)], False),
        ([(1, WRONG), (None, RIGHT)], False),
        ([(7, RIGHT), (2, WRONG)], True),
        ([(7, RIGHT), (None, DEAL.format("0]"))], True),
        ([(5, "N = 0"), (3, DEAL.format("N")), (4, "N = -1")], True),
        ([(9, "import math"), (2, "N = math.floor(0.5)"), (3, DEAL.format("N"))], False),
    ],
)
def test_execution_counts_never_cost_a_mark(cells, in_doubt):
    report = findings(notebook(*cells)).reports["deal_card"]
    assert (report.status, bool(report.doubts)) == ("passed", in_doubt)


def test_counts_that_agree_with_run_all_leave_no_choice():
    assert findings(notebook((1, RIGHT), (2, WRONG))).reports["deal_card"].status == "failed"


@pytest.mark.parametrize("kind", ["markdown", "raw"])
@pytest.mark.parametrize("code", ["import random", "def deal_card(deck, hand):\n    pass"])
def test_a_def_in_a_text_cell_is_named(kind, code):
    report = findings(notebook((1, code), (kind, f"Mine:\n\n{RIGHT}"))).reports["deal_card"]
    assert report.status == "failed" and f"cell 2, which is a {kind.title()} cell" in report.says


@pytest.mark.parametrize(
    ("above", "main"), [("N = 0", "N = -1"), ("N = None", "N = 0"), ("", "N = 0")]
)
def test_a_file_is_judged_as_imported_unless_only_its_main_part_sets_a_name(above, main):
    text = f"{above}\n{DEAL.format('N')}if __name__ == '__main__':\n    {main}\n"
    assert findings(text).reports["deal_card"].status == "passed"


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("    'Deal.'\nhand.append(deck.pop(0))", "Line 3 is not indented"),
        ("    card = deck.pop(0)\nhand.append(card)", "Line 3 is not indented"),
        ("    pass\nn = 1\nreturn n", "The code at line 4 has a return"),
        ("hand.append(deck.pop(0))", "line 1: the body under this def is not indented"),
    ],
)
def test_a_body_that_is_not_indented_is_named(body, said):
    report = findings(f"def deal_card(deck, hand):\n{body}\n").reports["deal_card"]
    assert report.status == "failed" and said in report.says


@pytest.mark.parametrize("tests", ["hand = []\nprint(hand)", "deal_card(deck, hand)\nprint(hand)"])
def test_tests_under_a_function_are_not_taken_for_its_body(tests):
    assert "indented" not in str(findings(WRONG + tests).reports["deal_card"])


@pytest.mark.parametrize(
    ("scoring", "below", "cost"),
    [
        ("def score_hand(hand)\n    return 1", "", "Because of it, score_hand could not be"),
        ("def f(:\n    1\ndef score_hand(h): return f()", "", "Because of it, score_hand could"),
        (ALWAYS_ONE, "def unused(:\n    pass", "No function failed because of it."),
        (ALWAYS_ONE, "print 1", "This may be why score_hand failed."),
        ("N = 1 / 0\ndef score_hand(h): return N", "", "This may be why score_hand failed."),
        (ALWAYS_ONE, "x = “1”", "none failed because of it."),
        (ALWAYS_ONE, "len = 3", "none failed because of it."),
        (ALWAYS_ONE, "def shuffle(deck): pass", "No function failed because of it."),
    ],
)
def test_a_fault_of_the_file_says_what_it_cost(scoring, below, cost):
    (fault,) = findings(f"{solved(score_hand=scoring)}\n{below}\n").faults
    assert cost in fault


def test_relying_on_a_changed_given_function_is_named_with_its_line():
    text = "import random\ndef shuffle_deck(p):\n    random.shuffle(p)\n    return p\n"
    text += "def play():\n    cards = shuffle_deck([1, 2])\n"
    said = "play relies on that change, at line 6: `cards = shuffle_deck([1, 2])`."
    assert any(said in fault for fault in findings(text, "old-maid").faults)
