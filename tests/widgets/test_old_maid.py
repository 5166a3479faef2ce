from pathlib import Path

import pytest
from learner import cell
from solved import notebook
from widgets.using import buttons, press, put, text

from cardlab import check, old_maid
from cardlab.assignments.catalogue import ASSIGNMENTS
from cardlab.checking.exercise import plain_code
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


def mine(*edits, name="play", before=""):
    """Return play in a notebook that holds the model answers, with some text replaced."""
    code = "\n".join(plain_code(getattr(old_maid, each)) for each in old_maid.__all__)
    for old, new in edits:
        assert old in code
        code = code.replace(old, new)
    return cell(f"import random\n{before}\n{code}")[name]


def to_the_end(table):
    words = text(table)
    for _ in range(40):
        if FIRST in buttons(table) and "✗" not in words:
            words = press(table, FIRST)
    return words


def test_a_wrong_helper_is_blamed_and_play_is_not():
    words = to_the_end(old_maid_table(mine(("return choice", "return choice - 1"))))
    assert "Run check(get_valid_input)" in words and "This play breaks" not in words


def test_a_wrong_play_is_told_the_rule_and_no_hidden_card():
    words = press(old_maid_table(mine(("not humans_turn", "True"))), FIRST)
    assert "This play breaks a rule. The turns do not alternate.\n" in words


def test_an_unfinished_play_is_told_what_check_tells_it():
    start = plain_code(old_maid.play).partition("    # Do both still have cards?")[0]
    turn = "    display_cards(human)\n    card = dealer.pop(get_valid_input(len(dealer)) - 1)\n"
    turn += "    human = remove_pairs(human + [card])\n"
    play = mine((plain_code(old_maid.play), start + turn))
    words, says = press(old_maid_table(play), FIRST), check(play).says
    assert "This comes next.\nRobot's turn" in says
    assert words.startswith(f"Your play ends here.\n{says}\nRobot's hand")


def test_a_finished_play_that_stops_early_breaks_a_rule():
    words = to_the_end(old_maid_table(mine(("while len(human) > 0", "while len(human) > 3"))))
    assert "This play breaks a rule. The game stops while both still have cards." in words


def test_a_helper_that_is_still_a_stub_wins_nothing():
    stub = ASSIGNMENTS["old-maid"].exercises["remove_pairs"].stub
    words = text(old_maid_table(mine((plain_code(old_maid.remove_pairs), stub))))
    assert words.startswith("remove_pairs: not attempted") and "win" not in words


def test_a_helper_that_drops_every_card_wins_nothing():
    words = text(old_maid_table(mine(("return result", "return []"))))
    assert "check(remove_pairs)" in words and "so you win" not in words


def test_the_table_follows_the_edition():
    edition = 'CARDLAB_EDITION = \'assignment = "old-maid"\\nrules.first = "robot"\''
    assert "wrong player takes the first card" in text(old_maid_table(mine(before=edition)))
    french = [("remove_pairs", "elimine_paires"), ("get_valid_input", "entrez_position_valide")]
    french += [("deal_cards", "donne_cartes"), ("display_cards", "affiche_cartes")]
    french += [("wait_for_player", "attend_le_joueur"), ("def play", "def joue")]
    words = to_the_end(old_maid_table(mine(*french, name="joue")))
    assert "no cards left, so" in words and "✗" not in words


@pytest.mark.parametrize("number", range(1, 9))
def test_every_right_solution_plays_to_a_winner(number):
    path = Path(__file__).parent.parent / "solutions" / f"old_maid_{number}.py"
    table = old_maid_table(cell(path.read_text(encoding="utf-8"))["play"], 5)
    for _ in range(80):
        if pressable := [name for name in ("Continue", FIRST) if name in buttons(table)]:
            press(table, pressable[0])
    assert "no cards left, so" in text(table) and "✗" not in text(table)


def test_one_click_moves_though_get_valid_input_pauses_first():
    code = "def get_valid_input(n):\n    input('Ready?')\n    return int(input('Which? '))"
    table = old_maid_table(notebook(old_maid, code)["play"])
    assert "You took" in press(table, FIRST)


def test_a_menu_asked_through_get_valid_input_is_not_taken_for_robots_hand():
    code = """
        def play():
            deck = make_deck()
            shuffle_deck(deck)
            dealer, human = map(remove_pairs, deal_cards(deck))
            mine = get_valid_input(2) == 1
            while human and dealer:
                if mine:
                    display_cards(human)
                    human = remove_pairs(human + [dealer.pop(get_valid_input(len(dealer)) - 1)])
                else:
                    dealer = remove_pairs(dealer + [human.pop(random.randrange(len(human)))])
                mine = not mine
            print("Robot wins" if human else "You win")
    """
    table = old_maid_table(notebook(old_maid, code)["play"])
    assert "Robot's hand (5 cards)" in put(table, "Answer", "1") and FIRST not in buttons(table)
    assert "Robot's hand (5 cards)" in press(table, "Continue") and FIRST in buttons(table)
