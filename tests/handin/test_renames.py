import re

import pytest
from submissions import ALWAYS_ONE, solved

from cardlab.handin.findings import findings_of
from cardlab.handin.recognition import assignment_in
from cardlab.handin.tasks import job_for, perform_all
from cardlab.reading.script import script_of


def found_in(code):
    script = script_of(code.encode())
    job = job_for(script, assignment_in(script), 10)
    return findings_of(job, perform_all(job))


def renamed(code, **names):
    return re.sub(r"\w+", lambda word: names.get(word[0], word[0]), code)


def losing(found):
    return {name: report.credit for name, report in found.reports.items() if report.credit < 1}


@pytest.mark.parametrize(
    ("game", "names"),
    [
        ("old-maid", {"remove_pairs": "removePairs"}),
        ("old-maid", {"get_valid_input": "ask", "display_cards": "show_hand"}),
        ("twenty-one", {"score_hand": "points", "deal_card": "hit"}),
        ("twenty-one", {"play": "game"}),
    ],
)
def test_a_renamed_function_costs_only_its_own_marks(game, names):
    found = found_in(renamed(solved(game), **names))
    assert losing(found) == dict.fromkeys(names, 0)
    for name, other in names.items():
        assert f"renamed to {other}, at line" in found.reports[name].says


def test_a_renamed_given_function_costs_play_nothing():
    found = found_in(renamed(solved("old-maid"), shuffle_deck="mix"))
    assert losing(found) == {} and "renamed to mix" in found.faults[0]


@pytest.mark.parametrize(
    ("helper", "name"),
    [(ALWAYS_ONE, "points"), ("def score_hand(hand)\n    return 1\n", "scoreHand")],
    ids=["wrong", "unreadable"],
)
def test_play_keeps_its_marks_when_the_renamed_helper_is_faulty_too(helper, name):
    found = found_in(renamed(solved(score_hand=helper), score_hand=name))
    assert losing(found) == {"score_hand": 0}
    assert f"{name} was taken for score_hand" in str(found.reports["play"])


@pytest.mark.parametrize(
    "other",
    [
        "def hand_size(hand):\n    return len(hand)\n",
        "def wait(hand):\n    while True:\n        pass\n",
        "def score_hands(first, second):\n    return 1\n",
    ],
)
def test_an_unrelated_function_is_not_called_a_rename(other):
    found = found_in(solved(score_hand=other))
    assert losing(found) == {"score_hand": 0}
    assert "is missing" in str(found) and "renamed" not in str(found) and not found.renames
