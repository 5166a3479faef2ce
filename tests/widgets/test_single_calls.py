import random

import pytest
from ipywidgets import Textarea
from learner import cell
from widgets.using import html, parts, press, put, text

from cardlab import old_maid, twenty_one, widgets
from cardlab.cards import hand_text
from cardlab.errors import CardlabError


def first_taker_wins(taker, giver):
    return ["Robot", "Human"][taker]


# For each control: how to make it from f, the parameters of f, a right f, and how to use it.
CONTROLS = {
    "shuffle_slider": (
        lambda f: widgets.shuffle_slider(twenty_one.generate_deck, f),
        "deck",
        twenty_one.shuffle,
        lambda c: put(c, "Seed", 9),
    ),
    "deal_button": (
        widgets.deal_button,
        "deck, hand",
        twenty_one.deal_card,
        lambda c: press(c, "Deal"),
    ),
    "card_picker": (
        widgets.card_picker,
        "hand",
        twenty_one.score_hand,
        lambda c: press(c, "9 of clubs"),
    ),
    "twenty_one_table": (
        lambda f: widgets.twenty_one_table(f, quiz=False),
        "deck",
        twenty_one.play,
        lambda c: press(c, "Next"),
    ),
    "deck_builder": (
        widgets.deck_builder,
        "deck",
        twenty_one.play,
        lambda c: press(c, "9 of clubs"),
    ),
    "deck_game": (
        widgets.deck_game,
        "deck",
        twenty_one.play,
        lambda c: put(c, "Test decks", "7 6 8 5 A"),
    ),
    "deal_slider": (
        widgets.deal_slider,
        "p",
        old_maid.deal_cards,
        lambda c: put(c, "Cards dealt", 51),
    ),
    "pair_picker": (widgets.pair_picker, "l", old_maid.remove_pairs, lambda c: press(c, "Clear")),
    "answer_box": (widgets.answer_box, "n", old_maid.get_valid_input, lambda c: press(c, "Enter")),
    "old_maid_table": (widgets.old_maid_table, "", old_maid.play, lambda c: press(c, "New game")),
    "first_turn_plot": (
        widgets.first_turn_plot,
        "taker, giver",
        first_taker_wins,
        lambda c: put(c, "First turn", "robot"),
    ),
    "settling_plot": (
        widgets.settling_plot,
        "deck",
        twenty_one.play,
        lambda c: put(c, "Games", 30),
    ),
}


def test_every_control_that_calls_a_function_is_listed():
    others = {"help_with", "label_switch", "next_challenge", "stand_slider"}
    assert {*CONTROLS, *others} == set(widgets.__all__)


@pytest.mark.parametrize("name", CONTROLS)
def test_a_right_function_is_drawn_the_same_each_time_and_leaves_no_trace(name, capfd):
    make, _, right, use = CONTROLS[name]
    state = random.getstate()
    first, second = make(right), make(right)
    before = text(second)
    after = use(first)
    assert after != before == text(second)
    assert use(second) == after and html(first) == html(second)
    assert "Something went wrong" not in html(first) and "✗" not in after.replace("✗ Missed", "")
    assert random.getstate() == state
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("name", CONTROLS)
@pytest.mark.parametrize(
    "body, message",
    [
        ("return 1 // 0", "ZeroDivisionError"),
        ("while True: x = 1", "still going"),
        ("raise ValueError('<b>bold</b>')", "<b>bold</b>"),
        ("exit()", "exit() ends the whole program"),
    ],
)
def test_the_newest_definition_is_run_and_its_trouble_is_shown(name, body, message):
    make, parameters, _, use = CONTROLS[name]
    notebook = cell(f"def f({parameters}):\n    return 'old'")
    control = make(notebook["f"])
    cell(f"def f({parameters}):\n    {body}", notebook)
    if (name, body) == ("old_maid_table", "exit()"):  # a fair way to end that game
        message = "play ended before any cards were dealt"
    assert message in use(control)
    assert "<b>bold" not in html(control)


@pytest.mark.parametrize("name", CONTROLS)
@pytest.mark.parametrize("value", ["None", "'<i>'", "[[], 3, None]"])
def test_nonsense_is_called_wrong(name, value):
    make, parameters, _, use = CONTROLS[name]
    control = make(cell(f"def f({parameters}):\n    x = len('a')\n    return {value}")["f"])
    words = use(control)
    assert "✗" in html(control) or "before any cards were dealt" in words
    assert "Error" not in words and " at 0x" not in words and "<i>" not in html(control)


@pytest.mark.parametrize("name", CONTROLS)
def test_something_that_is_not_a_function_is_refused(name):
    with pytest.raises(CardlabError, match="needs a function"):
        CONTROLS[name][0]([1])


def test_shuffle_slider_agrees_with_random_seed():
    control = widgets.shuffle_slider(twenty_one.generate_deck, twenty_one.shuffle)
    assert "random.seed(3): 3♣ Q♢ 9♢ 9♠ J♣" in text(control)
    assert "The original deck is unchanged" in text(control)


def test_shuffle_slider_shows_a_shuffle_in_place():
    shuffle = cell("import random\ndef shuffle(deck):\n    random.shuffle(deck)")["shuffle"]
    words = text(widgets.shuffle_slider(twenty_one.generate_deck, shuffle))
    assert "shuffle returned None" in words and "The original deck was changed" in words


def test_deal_button_deals_to_the_end_of_the_deck_and_starts_again():
    control = widgets.deal_button(twenty_one.deal_card)
    start = text(control)
    assert "hand = [['spades', 10], ['hearts', 2]]" in press(control, "Deal", "Deal")
    assert "The deck is empty" in press(control, *["Deal"] * 5)
    assert press(control, "Start again") == start


def test_deal_button_shows_that_a_slice_leaves_the_deck_alone():
    code = "def deal_card(deck, hand):\n    hand.append(deck[0])\n    deck = deck[1:]"
    words = press(widgets.deal_button(cell(code)["deal_card"]), "Deal")
    assert "deck: 10♠ 2♡" in words and "Deck should be: 2♡" in words


def test_card_picker_counts_the_aces_every_way():
    control = widgets.card_picker(cell("def f(hand):\n    return 17")["f"])
    assert text(control).split("\n")[2:] == [
        "1, 1 | 1 + 1 + 5 = 7",
        "11, 1 | 11 + 1 + 5 = 17 | ★ best",
        "11, 11 | 11 + 11 + 5 = 27 | over 21",
        "✓ score_hand returns 17.",
    ]
    words = press(control, "5 of clubs, in the hand", "king of clubs")
    assert "The hand: A♠ A♡ K♣" in words and "Expected: 12\nYours returned: 17" in words


def test_label_switch():
    control = widgets.label_switch(twenty_one.play)
    assert "Is the player under 15?" in text(control)
    assert "score_hand(player_hand) < 15" in put(control, "Labels", "code")
    unreadable = cell("def play(deck):\n    return 1", readable=False)["play"]
    assert "cannot be read" in text(widgets.label_switch(unreadable))


def test_deal_slider():
    control = widgets.deal_slider(old_maid.deal_cards)
    words = put(control, "Cards dealt", 51)
    assert "other (26 cards)" in words and "dealer (25 cards)" in words
    assert "other (0 cards)" in put(control, "Cards dealt", 0)
    swapped = cell("def f(p):\n    return p[::2], p[1::2]")["f"]
    assert "`other` gets the first" in text(widgets.deal_slider(swapped))


def test_pair_picker():
    control = widgets.pair_picker(old_maid.remove_pairs)
    assert "Goes: 2♠ 2♡" in text(control)
    assert "✓" in press(control, "2 of clubs")
    assert f"Goes: {hand_text(['2♠', '2♡', '2♣', '2♢'])}" in press(control, "2 of diamonds")
    keeps = cell("def f(l):\n    return l[:]")["f"]
    assert "in any order: 10♠ K♢" in text(widgets.pair_picker(keeps))


def answer(control, *lines):
    for typed in lines:
        put(control, "Your answer", typed)
        press(control, "Enter")
    return text(control)


def test_answer_box():
    control = widgets.answer_box(old_maid.get_valid_input, n=3)
    assert answer(control, "4", "two").endswith("from 1 to 3:\nIt is waiting for an answer.")
    assert "get_valid_input(3) returned 2.\n✓" in answer(control, "2")
    assert answer(control, "1").startswith("Choose a card from 1 to 3: 1\nget_valid_input(3)")
    less = widgets.answer_box(cell("def f(n):\n    return int(input()) - 1")["f"])
    assert "✗ It should return the valid number that was typed" in answer(less, "3")
    assert "✗ No number from 1 to 5" in answer(less, "9")
    assert "ValueError" in answer(less, "x")
    with pytest.raises(CardlabError, match="1 or more"):
        widgets.answer_box(old_maid.get_valid_input, n=0)


def test_typed_decks_come_back_with_any_that_the_cell_has_gained():
    first = widgets.deck_game(twenty_one.play, ["7 6 8 5 A"])
    stored = text(first)
    assert "is not used" not in put(first, "Test decks", "Ks Ks Ks 5s 5s")
    again = widgets.deck_game(twenty_one.play, ["7 6 8 5 A"])
    assert parts(again, Textarea)[0].value == "Ks Ks Ks 5s 5s"
    assert text(again) == stored
    longer = widgets.deck_game(twenty_one.play, ["7 6 8 5 A", "A 8 8 K K"])
    assert parts(longer, Textarea)[0].value == "Ks Ks Ks 5s 5s\nA 8 8 K K\n"


def test_wrong_code_gets_no_tick_where_it_happens_to_look_right():
    bottom = cell("def deal_card(deck, hand):\n    hand.append(deck.pop())")["deal_card"]
    assert "✓" not in press(widgets.deal_button(bottom), *["Deal"] * 5)
    empties = cell("def score_hand(hand):\n    hand.clear()\n    return 17")["score_hand"]
    words = text(widgets.card_picker(empties))
    assert "✓" not in words and "It changes the list `hand`" in words


def test_the_answer_box_sees_a_valid_answer_refused():
    code = "def get_valid_input(n):\n    while not 1 <= int(input()) < n:\n        pass"
    control = widgets.answer_box(cell(code)["get_valid_input"], 3)
    put(control, "Your answer", "3")
    assert "asks again after 3" in press(control, "Enter")
