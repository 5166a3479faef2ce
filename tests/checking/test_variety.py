"""Ways of writing that are unusual but right, and slips that look like another mistake."""

import pytest
from learner import cell
from solved import edited

from cardlab import check, old_maid, twenty_one
from cardlab.checking.exercise import plain_code

ASK = "choice = get_valid_input(len(dealer))"
FIRST = "humans_turn = True"


def checked(game, name, *codes):
    models = [plain_code(getattr(game, each)) for each in game.__all__]
    return check(cell("\n".join(["import random", *models, *codes]))[name])


@pytest.mark.parametrize(
    "code",
    [
        plain_code(old_maid.play) + "    if input('Again? yes/no ') != 'no':\n        play()\n",
        plain_code(old_maid.play) + "    if input('Type q to quit ') != 'q':\n        play()\n",
        edited(old_maid.play, (FIRST, "humans_turn = int(input('0 for me, 1 for you: ')) == 1")),
        edited(old_maid.play, (ASK, f"display_cards([*range(1, len(dealer) + 1)]); {ASK}")),
    ],
    ids=["again", "quit", "who starts", "positions"],
)
def test_a_play_with_questions_or_displays_of_its_own_passes(code):
    assert checked(old_maid, "play", code).status == "passed"


def test_nobody_need_ask_for_a_choice_of_one():
    code = edited(old_maid.get_valid_input, ("    while", "    if n == 1: return 1\n    while"))
    assert checked(old_maid, "get_valid_input", code).status == "passed"


def test_asking_twice_is_not_taken_for_a_pair_that_stays():
    report = checked(old_maid, "play", edited(old_maid.play, (ASK, f"{ASK}; {ASK}")))
    assert "do not change" in report.says and "pair" not in report.mistake


def test_a_deal_for_exactly_51_cards_is_judged_on_51():
    right = checked(old_maid, "deal_cards", edited(old_maid.deal_cards, ("len(p)", "51")))
    assert right.status == "passed" and "shorter lists" in right.remarks[0]
    wrong = checked(old_maid, "deal_cards", edited(old_maid.deal_cards, ("len(p)", "50")))
    assert wrong.mistake == "the last card is never dealt."
    assert len(wrong.rows[0].cards) == 51


def test_a_crash_on_every_hand_is_not_blamed_on_the_empty_one():
    code = edited(old_maid.remove_pairs, ("sorted(l)", "sort(l)"))
    report = checked(old_maid, "remove_pairs", code)
    assert "NameError" in report.stop.says and not report.mistake


def test_keeping_the_last_card_is_named_though_it_also_crashes_on_no_cards():
    code = (
        "def remove_pairs(l):\n"
        "    last = sorted(l)[-1]\n"
        "    odd = {c[:-1]: c for c in l if [d[:-1] for d in l].count(c[:-1]) % 2}\n"
        "    return list((odd | {last[:-1]: last}).values())\n"
    )
    report = checked(old_maid, "remove_pairs", code)
    assert (report.mistake, len(report.rows[0].cards)) == (
        "the card that sorts last is always kept.",
        2,
    )


def test_a_deal_card_that_returns_the_deck_covers_for_its_play():
    deal = "def deal_card(deck, hand):\n    hand.append(deck[0])\n    return deck[1:]\n"
    play = edited(twenty_one.play, ("deal_card(", "shuffled_deck = deal_card("))
    assert "hide each other" in checked(twenty_one, "play", deal, play).remarks[-1]


@pytest.mark.parametrize(
    ("name", "edit", "remark"),
    [
        ("deal_cards", ("p[position]", "p.pop()"), "changes the list `p`"),
        ("remove_pairs", ("return result", "l.append(''); return result"), "changes the list `l`"),
        ("remove_pairs", ("return result", "l.clear(); return result"), "changes the list `l`"),
    ],
)
def test_what_the_handout_leaves_open_passes_with_a_remark(name, edit, remark):
    report = checked(old_maid, name, edited(getattr(old_maid, name), edit))
    assert (report.status, report.credit) == ("passed", 1) and remark in report.remarks[0]


def test_cards_may_be_printed_in_colour():
    code = r"""def display_cards(p): print(*(f"\x1b[1;31m{card}\x1b[0m" for card in p))"""
    assert checked(old_maid, "display_cards", code).status == "passed"


@pytest.mark.parametrize(
    ("pause", "status"),
    [
        ("wait_for_player()", "passed"),
        ("print('Appuyez sur Entrée.'); input()", "passed"),
        ("unused = input('Tryk på en tast')", "passed"),
        ("int(input('Press Enter'))", "failed"),  # it needs a number, and loses it
    ],
)
def test_a_pause_after_a_bad_number_takes_no_answer(pause, status):
    code = edited(
        old_maid.get_valid_input, ("return choice\n", f"return choice\n        {pause}\n")
    )
    assert checked(old_maid, "get_valid_input", code).status == status


@pytest.mark.parametrize("prompt", ["Pick a card and press Enter: ", "Appuyez sur Entrée", ""])
def test_the_words_of_a_prompt_make_no_difference(prompt):
    code = f"""
def get_valid_input(n):
    input({prompt!r})
    while not 0 < (choice := int(input({prompt!r}))) <= n:
        pass
    return choice
"""
    assert checked(old_maid, "get_valid_input", code)
    wrong = checked(old_maid, "get_valid_input", code.replace("<= n", "< n"))
    assert "while" in wrong.advice.code and "answers=['', " in wrong.call


@pytest.mark.parametrize(("rule", "status"), [("<= 21", "passed"), ("< 21", "failed")])
def test_a_slow_function_is_judged_on_fewer_cases(rule, status):
    slow = ("total = 0", "for _ in range(2_000):\n        total = 0")
    report = checked(twenty_one, "score_hand", edited(twenty_one.score_hand, slow, ("<= 21", rule)))
    assert report.status == status and (status == "failed" or "fewer cases" in report.remarks[0])
