"""Whether the function that Python has is the one that the learner last wrote."""

import pytest

from cardlab import check
from cardlab.reading.history import outdated
from cardlab.widgets.newest import Newest

DEAL = "def deal_card(deck, hand):\n    hand.append(deck.pop({}))\n"


@pytest.mark.parametrize(
    ("newer", "said"),
    [
        (DEAL.format("0]"), "could not read its cell"),
        (DEAL.format(0) + "  return", "could not read its cell"),
        (DEAL.format(0) + "    break", "could not read its cell"),
        ("x = = 1\n" + DEAL.format(-1), "could not read its cell"),
        ("print(oops)\n" + DEAL.format(-1), "stopped above the def"),
    ],
)
def test_a_cell_that_did_not_define_the_function_is_told_of_until_it_is_fixed(run, newer, said):
    report = check(run(DEAL.format(0), newer)["deal_card"])
    assert report.status == "failed" and said in report.says
    assert report.advice.code == newer.split("\n")[report.line - 1].strip()
    assert check(run(DEAL.format(0))["deal_card"]).status == "passed"


@pytest.mark.parametrize(
    "later",
    [
        "deal_card(",
        "# def deal_card(deck):\nx = = 1",
        "'''\ndef deal_card(deck):\n'''\n1 / 0",
        DEAL.format(-1) + "1 / 0",
        "1 / 0\n" + DEAL.format(0),
        "if True:\n    def deal_card(deck, hand): pass",
    ],
)
def test_an_error_that_did_not_stop_the_def_is_no_matter(run, later):
    assert outdated(run(DEAL.format(0), later)["deal_card"]) is None


def test_a_def_lower_in_the_running_cell_is_not_yet_missed(run):
    asking = "from cardlab.reading.history import outdated\nsaid = outdated(deal_card)\n"
    assert run(DEAL.format(0), asking + DEAL.format(-1))["said"] is None


def test_a_helper_counts_unless_it_is_ignored(run):
    function = run("def top(): return 0", DEAL.format("top()"), "def top() return 1")["deal_card"]
    assert (outdated(function).name, outdated(function, ["top"])) == ("top", None)


def test_a_control_is_warned_and_then_follows_the_fixed_cell(run):
    newest = Newest(run(DEAL.format(0))["deal_card"])
    before = newest.value
    run(DEAL.format("0]"))
    newest.look_again()
    assert "Your newest deal_card did not run" in newest.warning and newest.value != before
    home = run(DEAL.format(-1))
    newest.look_again()
    assert (newest.warning, newest()) == ("", home["deal_card"])


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("def deal_card(deck, hand):\n    'Deal.'\nhand.append(deck.pop(0))", "deal_card"),
        (
            "def score_hand(hand):\n    'Score.'\nn = 0\nfor c in hand: n += 1\nreturn n",
            "score_hand",
        ),
    ],
)
def test_a_body_that_is_not_indented_is_named_with_its_line(run, text, name):
    report = check(run(text)[name])
    assert (report.status, report.line) == ("failed", 3) and "is not indented" in report.says


def test_a_right_function_passes_whatever_follows_it(run):
    assert check(run(DEAL.format(0) + "print(hand)")["deal_card"]).status == "passed"
