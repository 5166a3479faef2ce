"""Which failure leads, how often it is said to happen, the line to look at, and the marks."""

import random

import pytest
from learner import cell
from mutants import SOLUTIONS, mutants_of
from solved import changed, edited, notebook, with_body

from cardlab import check, old_maid, twenty_one

TIE = ("> score_hand(dealer_hand)", ">= score_hand(dealer_hand)")
WRONG_WINNERS = [
    ('["player", p', '["DEALER", p'),
    ('["dealer", d', '["player", d'),
    ("DEALER", "dealer"),
]
RARE_CRASH = (
    "    # Does anyone",
    "    1 / (score_hand(player_hand) * score_hand(dealer_hand) - 16)\n    # Does anyone",
)


def test_the_commonest_failure_leads_though_another_is_smaller():
    code = "def score_hand(hand):\n    return min(hand[1][1], 10) + min(hand[0][1], 10)"
    report = check(cell(code)["score_hand"])
    assert not report.stop and len(report.rows[0].cards) > 1


def test_a_rare_crash_does_not_hide_a_mistake_in_every_game():
    report = check(changed(twenty_one.play, *WRONG_WINNERS, RARE_CRASH))
    assert "Yours says" in report.says and report.credit <= 0.25
    assert len(report.rows[0].cards) == 5


def test_the_frequency_is_that_of_real_games():
    play, ties = changed(twenty_one.play, TIE), 0
    for seed in range(200):
        random.seed(seed)
        deck = twenty_one.shuffle(twenty_one.generate_deck())
        ties += play(deck[:]) != twenty_one.play(deck[:])
    assert (
        check(play).frequency
        == f"The check found it wrong in {ties} of 200 games with shuffled decks."
    )


def test_a_rare_failure_is_said_to_be_special_and_keeps_most_marks():
    report = check(changed(twenty_one.play, RARE_CRASH))
    assert report.status == "failed" and report.credit >= 0.75
    assert "chosen to be hard" in report.frequency


def test_a_count_is_a_lower_bound_when_other_games_have_another_fault():
    report = check(changed(twenty_one.play, ("< 15", "< 17"), ('["player"', '["Player"')))
    assert "at least" in report.frequency


def test_marks_follow_seriousness():
    slips = [[], [RARE_CRASH], [TIE], [("or len", "and len")], WRONG_WINNERS]
    credits = [check(changed(twenty_one.play, *edits)).credit for edits in slips]
    assert credits == sorted(set(credits), reverse=True) and (credits[0], credits[-1]) == (1, 0)


def test_nothing_is_tried_after_a_runaway_and_earns_nothing():
    report = check(with_body(twenty_one.score_hand, "while True: hand = hand"))
    assert [group.tried for group in report.groups] == [1, 0, 0, 0, 0, 0]
    assert {group.passed for group in report.groups[1:]} == {None} and report.credit == 0
    assert report.call.splitlines()[-1].startswith("step_through(score_hand")


def test_a_rare_runaway_keeps_most_marks():
    stuck = "    while score_hand(player_hand) == score_hand(dealer_hand) == 21:\n        pass\n"
    report = check(changed(twenty_one.play, (RARE_CRASH[0], stuck + RARE_CRASH[0])))
    assert report.runaway and report.credit >= 0.75


def test_the_line_is_quoted_and_lit_and_its_edit_is_not_shown():
    code = "# A comment above.\n\n" + edited(twenty_one.play, TIE)
    report = check(notebook(twenty_one, code)["play"])
    assert (
        code.split("\n")[report.line - 1].strip() == report.advice.code
        and TIE[1] in report.advice.code
    )
    assert f"Look at line {report.line}:" in str(report) and TIE[0] not in str(report)
    other = check(notebook(twenty_one, edited(twenty_one.play, TIE, RARE_CRASH))["play"])
    assert other.line is None
    assert [r.chart.count("peripheries") for r in (report, other)] == [1, 0]


def test_a_right_function_has_no_line():
    assert check(twenty_one.score_hand).line is None


def test_the_line_may_be_in_a_helper_of_the_learners_own():
    helper = "def points(number):\n    # Faces are worth ten.\n    return min(number, 11)\n"
    code = edited(twenty_one.score_hand, ("number > 10", "False"), ("+ number", "+ points(number)"))
    report = check(notebook(twenty_one, helper, code)["score_hand"])
    assert (report.line, report.pointer) == (3, "Look at line 3, in points")


def test_of_two_lines_whose_edits_both_work_none_is_named():
    report = check(changed(old_maid.get_valid_input, ("return choice", "return choice + 1")))
    assert report.advice.code == "return choice + 1"
    twice = "def deal_cards(p):\n    a = 0\n    b = 1\n    return p[a + b - 1 :: 2], p[::2]"
    assert check(cell(twice)["deal_cards"]).line is None


def test_a_crash_that_no_other_line_had_a_part_in_points_at_its_line():
    report = check(cell("def score_hand(hand):\n    n = 0\n    return hand.total()")["score_hand"])
    assert report.line == 3


def test_a_return_that_ends_a_search_is_not_said_to_be_inside_the_loop():
    code = """
        def score_hand(hand):
            low = sum(min(card[1], 10) for card in hand)
            for card in hand:
                if card[1] != 1:
                    continue
                return low + 10 if low < 10 else low
            return low
    """
    report = check(cell(code)["score_hand"])
    assert (report.status, report.mistake, report.line) == ("failed", "", 6)


@pytest.mark.slow
def test_single_slips_in_varied_solutions_are_pointed_at():
    names = ["score_hand", "deal_cards", "remove_pairs", "get_valid_input"]
    every = [m for path in sorted(SOLUTIONS.glob("*.py")) for m in mutants_of(path, names)]
    reports = [(m, check(cell(m.text)[m.function])) for m in random.Random(0).sample(every, 50)]
    lines = [(mutant.line, report.line) for mutant, report in reports if report.status == "failed"]
    right = sum(made == named for made, named in lines)
    other = sum(named not in (made, None) for made, named in lines)
    assert right >= 0.8 * len(lines) > 0 and other <= 0.1 * len(lines)


OPENING = """def play(deck):
    p, d = [], []
    for hand in p, d, p, d:
        deal_card(deck, hand)
"""
RULE_2 = "    if score_hand(p) < 15:\n        deal_card(deck, p)\n"
RULE_3 = "        if score_hand(p) > 21:\n            return ['dealer', d, p]\n"
RULE_4 = "    deal_card(deck, d)\n"
RULE_5 = "    if score_hand(d) > 21:\n        return ['player', p, d]\n"
RULE_7 = "    return ['player', p, d] if score_hand(p) > score_hand(d) else ['dealer', d, p]\n"


@pytest.mark.parametrize(
    ("rest", "done", "following"),
    [
        ("", {1}, 2),
        ("    print(p, d)\n", {1}, 2),
        ("    return p, d\n", {1}, 2),
        (RULE_7, {1, 7}, 2),
        (RULE_2, {1, 2}, 3),
        (RULE_2 + RULE_3, {1, 2, 3}, 4),
        (RULE_2 + RULE_3 + RULE_7, {1, 2, 3, 7}, 4),
        (RULE_2 + RULE_3 + RULE_4, {1, 2, 3, 4}, 5),
        (RULE_2 + RULE_3 + RULE_4 + RULE_5, {1, 2, 3, 4, 5}, 6),
    ],
)
def test_an_unfinished_play_is_told_what_is_done_and_what_comes_next(rest, done, following):
    report = check(notebook(twenty_one, OPENING + rest)["play"])
    assert report.status == "failed" and f"Rule {following} comes next" in report.says
    assert {n for n, group in enumerate(report.groups, 1) if group.passed} == done
    assert "✗" not in str(report).partition("\n")[2]


def test_a_wrong_rule_in_an_unfinished_play_is_not_ticked():
    report = check(notebook(twenty_one, OPENING + RULE_2.replace("<", "<="))["play"])
    assert "✓ Rule 2" not in str(report)
    assert "has 15, which is not under 15" in report.says


def test_a_renamed_helper_gets_no_false_reason():
    codes = [
        edited(f, ("remove_pairs", "removePairs")) for f in (old_maid.remove_pairs, old_maid.play)
    ]
    variables = notebook(old_maid, *codes, "del remove_pairs")
    report = check(variables["play"])
    assert "calls removePairs" in report.says and not report.mistake


def test_parameters_swapped_throughout_cost_marks_once():
    deal = edited(twenty_one.deal_card, ("(deck, hand)", "(hand, deck)"))
    swaps = [
        (f"(shuffled_deck, {h}_hand)", f"({h}_hand, shuffled_deck)") for h in ("player", "dealer")
    ]
    variables = notebook(twenty_one, deal, edited(twenty_one.play, *swaps))
    assert [check(variables[name]).credit for name in ("deal_card", "play")] == [0.7, 1]
    assert check(variables["play"])


def test_the_search_copes_with_whatever_the_guard_rewrites():
    code = """
        def score_hand(hand):
            low = sum([min(card[1], 10) * 1 for card in list(reversed(hand))])
            while len(hand) ** 2 < 0:
                low *= 2
            return max(low, (low + 10) * (low < 11) * any(map(lambda c: c[1] == 1, hand)))
    """
    assert check(cell(code)["score_hand"]).line == 5


def test_a_list_that_holds_itself_many_times_over_is_shown_in_brief():
    report = check(
        changed(old_maid.deal_cards, ("other.append(p[position])", "other = other + [other]"))
    )
    assert report.status == "failed" and len(str(report)) < 3_000


def test_an_answer_that_was_converted_is_not_said_to_be_text():
    again = ('print("There is no card at that position.")', "return get_valid_input(answer)")
    report = check(changed(old_maid.get_valid_input, again))
    assert "TypeError" in report.stop.says and not report.mistake


def test_a_mistake_is_not_named_if_another_failure_belies_it():
    code = """
        def score_hand(hand):
            total = sum(min(card[1], 10) for card in hand if card[1] != 1)
            for left in reversed(range([card[1] for card in hand].count(1))):
                total += 11 if total + 11 + left <= 22 else 1
            return total
    """
    report = check(cell(code)["score_hand"])
    assert (report.status, report.mistake) == ("failed", "")
