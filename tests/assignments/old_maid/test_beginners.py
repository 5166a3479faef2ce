"""What a beginner's play is told, and what it earns."""

import ast

import pytest
from old_maid_beginners import DRAFTS, RIGHT, WRONG
from old_maid_plays import WRONG as SLIPS
from old_maid_plays import defined, mostly_slow

from cardlab import check


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_play_passes_without_a_doubt(name):
    report = check(defined(RIGHT[name]))
    assert (report.status, report.remarks, report.doubts) == ("passed", (), ()), str(report)


@pytest.mark.parametrize("name", DRAFTS)
def test_a_draft_is_told_what_comes_next(name):
    code, part = DRAFTS[name]
    report = check(defined(code))
    assert report.unfinished and f"comes next.\n{part}" in report.says, str(report)
    assert not (report.stop or report.doubts or report.line)
    assert next(group.name for group in report.groups if not group.passed).startswith(part)


def failed_row(report):
    assert [row.mark for row in report.trace].index("failed") == len(report.trace) - 1
    call = ast.parse(report.call).body[-1].value
    assert "failed_at" in [word.arg for word in call.keywords]
    return report.trace[-1].code.strip()


def hands(report):
    return [row.cards for row in report.rows]


def test_a_missing_test_between_the_turns_blames_no_line():
    report = check(defined(WRONG["both turns with no test between them"]))
    assert "Robot has no cards" in report.says and "empty hand" in report.mistake
    assert report.line is None and "One more line" in report.advice.says
    assert failed_row(report).startswith("taken = human.pop") and report.credit >= 0.7


def test_a_card_from_robots_own_hand_is_no_turn():
    report = check(defined(WRONG["Robot takes from its own hand"]))
    assert "out of Robot's hand (`dealer`)" in report.says and "Robot takes" not in report.says
    assert failed_row(report) == report.advice.code and "dealer.pop(random" in report.advice.code


def test_a_card_from_humans_own_hand_is_not_one_of_robots():
    report = check(defined(WRONG["Human takes from their own hand"]))
    assert "out of Human's hand" in report.says and "at position" not in report.says


def test_a_second_line_that_asks_for_a_card_is_no_menu():
    report = check(defined(WRONG["Human is asked at two lines, and Robot never"]))
    assert "Turn 2 is Robot's. But Human is asked again" in report.says


def test_a_position_is_that_of_the_hand_as_it_is_shown():
    report = check(defined(SLIPS["the choice is an index"].code))
    _, robot = hands(report)
    choice = ast.literal_eval(ast.parse(report.call).body[-1].value.keywords[0].value)[-1]
    assert f"position {choice}, which is {robot[choice - 1]}" in report.says
    assert f"takes {robot[choice]}, at position {choice + 1}" in report.says


def test_the_hands_are_those_before_the_turn_that_is_named():
    report = check(defined(WRONG["Robot's discard is dropped"]))
    human, robot = hands(report)
    assert "In turn 2" in report.says and report.rows[0].label == "Human's hand before turn 2"
    assert (len(human), len(robot)) == (3, 4)  # they were 4 and 5 before Human made a pair


def test_with_two_slips_no_right_line_is_named():
    report = check(defined(WRONG["a card stays, and one hand is watched"]))
    assert "not removed" in report.mistake
    assert report.line is None and "line" not in report.says


def test_a_rare_deal_is_called_rare_and_not_counted():
    report = check(defined(WRONG["the ending needs a turn"]))
    assert "This deal is rare" in report.says and not report.frequency


def test_an_ending_in_every_turn_is_not_called_silent():
    report = check(defined(WRONG["the ending is inside the loop"]))
    assert "during the game too" in report.says and report.advice.code == "if len(human) == 0:"


ONE_EDIT = [
    "either hand will do",
    "the choice is an index",
    "swapped",
    "one place twice",
    "always Human",
    "one hand is watched",
    "Human keeps the card",
    "Robot's card is lost",
    "Robot never discards",
    "the choice is ignored",
    "a fixed range",
    "Human plays on",
    "Robot plays on",
    "letters are added",
    "looks after popping",
    "the hands come back swapped",
]


@pytest.mark.parametrize("name", mostly_slow(ONE_EDIT, 3))
def test_one_small_edit_from_right_earns_most_of_the_mark(name):
    report = check(defined(SLIPS[name].code))
    assert report.credit >= 0.7 and report.why == "One small change makes it pass."


def test_a_play_with_no_game_earns_next_to_nothing():
    for code in (WRONG["no game"], DRAFTS["both turns and the ending"][0]):
        assert check(defined(code)).credit < 0.1
