import pytest
from learner import cell
from widgets.using import buttons, press, put, text

from cardlab import old_maid
from cardlab.assignments.catalogue import ASSIGNMENTS
from cardlab.errors import CardlabError
from cardlab.running.program import Program
from cardlab.widgets import old_maid_table

FIRST = "Take Robot's card 1"


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_clicking_plays_the_same_game_as_typing(seed):
    table = old_maid_table(old_maid.play, seed)
    words = text(table)
    while FIRST in buttons(table):
        cards = sum(name.startswith("Take") for name in buttons(table))
        assert f"Robot's hand ({cards} card" in words
        words = press(table, FIRST)
    with Program(old_maid.play, seed=seed) as program:
        typed = program.call(answers=["", *["1"] * 200]).printed
    assert words.split()[-len(typed.split()) :] == typed.split()
    assert words.startswith("★ Game over") == ("You win" in typed)
    assert "Game over" in words and "Continue" not in buttons(table)


def test_a_turn_shows_the_card_and_the_pair():
    table = old_maid_table(old_maid.play)
    words = press(table, FIRST)
    took = next(line for line in words.split("\n") if line.startswith("You took")).split()
    assert took[3:5] == ["and", "discarded"] and took[2] in took[5:] and len(took) == 7
    assert "\nRobot took " in words


def test_new_game_and_the_seed():
    table = old_maid_table(old_maid.play)
    start = text(table)
    press(table, FIRST)
    assert press(table, "Same deal again") == start
    assert press(table, "New game") == text(old_maid_table(old_maid.play, 2)) != start
    assert put(table, "Seed", 1) == start
    with pytest.raises(CardlabError, match="whole number"):
        old_maid_table(old_maid.play, "1")


def test_a_late_click_on_a_card_that_has_gone_does_nothing():
    table = old_maid_table(old_maid.play)
    last = [card for name, card in buttons(table).items() if name.startswith("Take")][-1]
    last.click()
    words = text(table)
    last.click()
    assert text(table) == words


def test_a_bare_input_gets_a_text_box():
    table = old_maid_table(cell("def play():\n    print('Hello', input('Name? '))")["play"])
    put(table, "Answer", "<b>")
    assert press(table, "Continue").endswith("Name? <b>\nHello <b>")


def test_a_stub_is_not_attempted():
    stub = cell(ASSIGNMENTS["old-maid"].exercises["play"].stub)["play"]
    assert "not attempted" in text(old_maid_table(stub))
