import inspect

import pytest
from learner import cell
from widgets.using import buttons, press, put, text

from cardlab import twenty_one
from cardlab.assignments.catalogue import ASSIGNMENTS, parse_edition
from cardlab.widgets import deck_builder, deck_game, twenty_one_table

OPENING = ["Player draws", "Dealer draws"] * 2


def changed(old, new):
    """Return a notebook's play, with one change to the model answer."""
    code = inspect.getsource(twenty_one)
    assert old in code
    return cell(code.replace(old, new))["play"]


def test_the_quiz_marks_each_call_and_gives_the_rule():
    table = twenty_one_table(twenty_one.play)
    words = press(table, *OPENING)
    assert "Player (score 15): 7♢ 8♣" in words and "Dealer (score 11): 6♡ 5♠" in words
    assert "✓ Right: dealer draws." in words
    words = press(table, "Player draws")
    assert "The rules say “dealer draws”. The player stands on 15 or more." in words
    assert "Rule 4:" in words and "Dealer (score 12): 6♡ 5♠ A♠" in words
    words = press(table, "Game over")
    assert "Rule 7:" in words and "['player', [['diamonds', 7]" in words
    assert "You predicted 5 of 6 moves right." in words
    assert "Game over" not in buttons(table)
    assert "top card first: A♠ 8♡" in press(table, "Another deck")


def test_back_and_next_with_a_seed():
    table = twenty_one_table(twenty_one.play, quiz=False)
    start = put(table, "Deck", "Shuffled with a seed")
    assert "top card first: 3♣ Q♢ 9♢ 9♠ J♣" in start and "Back" not in buttons(table)
    assert "Rule 3: The player has 22" in press(table, *["Next"] * 6)
    assert "Next" not in buttons(table)
    assert press(table, *["Back"] * 6) == start


def test_a_typed_deck_can_be_mended():
    table = twenty_one_table(twenty_one.play)
    put(table, "Deck", "Typed by you")
    assert "“x” is not a card" in put(table, "Cards", "2 x")
    assert "runs out after 2" in put(table, "Cards", "2 3")
    put(table, "Cards", "2 10 3 10 4 A K")
    assert "must wait for the dealer's third card" in press(table, *OPENING, *["Player draws"] * 2)


def test_the_table_shows_what_a_wrong_play_really_does():
    table = twenty_one_table(changed("< 15", "<= 15"))
    words = press(table, *OPENING, "Dealer draws")
    assert "✓ Right: dealer draws." in words and "Player (score 16): 7♢ 8♣ A♠" in words
    assert "breaks a rule. Rule 2: the player has 15, which is not under 15" in words
    assert "play returns:" in press(table, "Next", "Next")


def test_a_stub_is_not_attempted():
    stub = cell(ASSIGNMENTS["twenty-one"].exercises["play"].stub)["play"]
    table = twenty_one_table(stub)
    assert "not attempted" in text(table) and "Player draws" not in buttons(table)


def test_the_deck_builders_test_passes_a_right_play_and_fails_a_wrong_one():
    wrong = changed("< 15", "<= 15")
    words = text(deck_builder(wrong))
    assert "The rules give: 'player' wins, with 7♢ 8♣ against 6♡ 5♠ A♠." in words
    test = words[words.index("deck = [") :]
    exec(test, {"play": twenty_one.play})
    with pytest.raises((AssertionError, IndexError)):
        exec(test, {"play": wrong})
    assert "needs more than 0 cards" in press(deck_builder(twenty_one.play), "Clear")


WINNING = """
7 6 8 5 A
10 10 10 10 10
10 5 4 5 K
2 10 3 10 4 A K
10 5 10 5 10
10 10 5 9 2
4 2 10 3 7 5
2 2 3 3 4 4 5 K
"""


def test_the_deck_game_starts_with_given_decks_and_can_be_won():
    given = [twenty_one.generate_deck()[:9], "7 6 8 5 A"]
    assert "Arrows covered: 0 of" in text(deck_game(twenty_one.play))
    game = deck_game(twenty_one.play, given)
    assert "(marked)" in text(game) and "✗ Missed" in text(game)
    assert "Line 2 is not used" in put(game, "Test decks", "7 6 8 5 A\n7 6")
    assert "Every arrow is covered" in put(game, "Test decks", WINNING + "K Q J 10 K")


def test_a_missed_play_says_what_it_would_take():
    words = text(deck_game(twenty_one.play, ["A 5 K 5 5"]))
    assert "Missed: Exactly 21 counts as over 21. It shows only when a card that is drawn" in words


@pytest.mark.parametrize("dealer", ["third card in turn", "third card last", "while behind"])
def test_the_table_follows_the_edition(dealer):
    edition = parse_edition(
        f'assignment = "twenty-one"\n[rules]\nlimit = 25\nstand_on = 24\ndealer = "{dealer}"\n'
        'result = "scores"'
    )
    code = [edition.edition_code, *(model.code for model in edition.models.values())]
    table = twenty_one_table(cell("\n".join(code))["play"])
    for _ in range(4):
        seen = ""
        while "Player draws" in buttons(table):
            seen += press(table, "Player draws")
        assert "under 24" in seen and "play returns" in seen and "15 or more" not in seen
        assert "breaks a rule" not in seen
        press(table, "Another deck")


def test_a_card_dealt_to_a_third_list_is_shown_as_that():
    code = "def play(deck):\n    for hand in [], [], []:\n        deal_card(deck, hand)"
    table = twenty_one_table(cell(inspect.getsource(twenty_one) + code)["play"], quiz=False)
    assert "gives 8♣ to a third list" in press(table, *["Next"] * 3)
