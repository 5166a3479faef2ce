"""What a learner sees from check, hint and solution."""

import random

import pytest
from learner import cell
from solved import changed, edited, notebook, with_body

from cardlab import CardlabError, check, flowchart, hint, old_maid, solution, twenty_one
from cardlab.assignments import hints as helping
from cardlab.assignments.catalogue import ASSIGNMENTS, exercise_for
from cardlab.checking.exercise import plain_code
from cardlab.checking.given import given_fault

MODELS = [getattr(each.module, name) for each in ASSIGNMENTS.values() for name in each.exercises]
every_function = pytest.mark.parametrize(
    "model", MODELS, ids=[f"{m.__module__}.{m.__name__}" for m in MODELS]
)
both_guards = pytest.mark.parametrize("readable", [True, False], ids=["source", "no source"])


def rows(report):
    return {row.label: row.text for row in report.rows}


GREEDY_ACES = """
def score_hand(hand):
    total = sum(min(card[1], 10) for card in hand if card[1] != 1)
    for card in hand:
        if card[1] == 1:
            total += 11 if total + 11 <= 21 else 1
    return total
"""
PLAYER_FINISHES_FIRST = ("if score_hand(player_hand) < 15", "while score_hand(player_hand) < 15")


def test_a_failure_shows_the_smallest_hand():
    variables = cell(GREEDY_ACES)
    report = check(variables["score_hand"])
    assert [card[:-1] for card in report.rows[0].cards] == ["A", "A", "K"]
    assert (rows(report)["Expected"], rows(report)["Yours returned"]) == ("12", "22")
    assert [group.passed for group in report.groups] == [False, True, True, True, False, None]


def test_a_failed_report_does_not_claim_what_it_could_not_judge():
    report = check(changed(old_maid.play, ("not humans_turn", "True")))
    assert str(report.groups[-1]).startswith("○ Human sees")


def test_twenty_one_names_the_first_rule_broken_and_marks_the_path():
    play = changed(twenty_one.play, PLAYER_FINISHES_FIRST)
    report = check(play)
    assert report.says == (
        "Rule 4: the sixth card goes to the dealer, who has only two cards. "
        "Yours gave it to the player. In one pass of your loop, each of them may get one card."
    )
    assert "player_hand" in report.chart and "<img" in report.html()
    assert report.chart != flowchart(play).source


def test_an_error_is_shown_at_the_learners_line():
    report = check(cell("def score_hand(hand):\n    n = 0\n    return hand[5]")["score_hand"])
    assert (report.stop.line, report.stop.code[slice(*report.stop.span)]) == (3, "hand[5]")
    assert "It has no position 5" in report.stop.says and "Traceback" not in str(report)


@pytest.mark.parametrize(
    ("edit", "status", "words"),
    [
        (
            ("for card in sorted(l)", "l.sort()\n    for card in l"),
            "passed",
            "changes the list `l`",
        ),
        (("return result", "l[:] = result; return l"), "failed", "return a new list"),
        (("return result", "return tuple(result)"), "failed", "type tuple"),
    ],
)
def test_remove_pairs_may_change_its_argument_but_must_return_a_new_list(edit, status, words):
    report = check(changed(old_maid.remove_pairs, edit))
    assert report.status == status and words in str(report)


def test_twenty_one_may_not_ask():
    report = check(changed(twenty_one.deal_card, ("card = ", "input('?'); card = ")))
    assert report.status == "failed" and "must not ask" in report.says


def test_a_changed_header_is_named():
    report = check(cell("def deal_card(deck):\n    return deck")["deal_card"])
    assert report.status == "failed" and "deal_card(deck, hand)" in report.says


@pytest.mark.parametrize(
    ("thing", "words"), [(5, "type int"), (len, "def"), (old_maid.make_deck, "remove_pairs")]
)
def test_only_the_assignments_functions_are_checked(thing, words):
    with pytest.raises(CardlabError, match=words):
        check(thing)


def test_a_right_play_passes_and_is_told_of_a_wrong_helper():
    report = check(notebook(twenty_one, GREEDY_ACES)["play"])
    assert report.status == "passed" and "Your own score_hand did not pass" in report.remarks[0]


def test_a_play_is_checked_before_its_helpers_are_written():
    report = check(cell(plain_code(twenty_one.play))["play"])
    assert report.status == "passed" and "not written deal_card or score_hand" in report.remarks[0]


def test_two_separate_mistakes_are_not_said_to_cover_for_each_other():
    variables = notebook(twenty_one, GREEDY_ACES, edited(twenty_one.play, ("< 15", "<= 15")))
    report = check(variables["play"])
    assert report.mistake == "the player draws on exactly 15."
    assert "also need to fix" in report.remarks[0]


# With the deal the wrong way round, Human has the even number of cards, and so the one who
# takes a card is always the one who can go out.
WRONG_DEAL = edited(old_maid.deal_cards, ("== 0", "== 1"))
WATCHES_THE_TAKER = edited(
    old_maid.play,
    ("while len(human) > 0 and len(dealer) > 0", "hand = human\n    while remove_pairs(hand)"),
)


@pytest.mark.parametrize(
    ("name", "helper", "play"),
    [
        ("deal_cards", WRONG_DEAL, WATCHES_THE_TAKER),
        (
            "get_valid_input",
            edited(old_maid.get_valid_input, ("return choice", "return choice - 1")),
            edited(old_maid.play, ("choice - 1", "choice")),
        ),
    ],
    ids=["wrong deal", "choice minus 1"],
)
def test_mistakes_that_cover_for_each_other_are_said_to(name, helper, play):
    report = check(notebook(old_maid, helper, play)["play"])
    assert report.status == "failed"
    assert f"So fix both {name} and play" in report.remarks[-1]


RUNAWAYS = {
    "loop": ("while True: x = 1", "still going"),
    "bare except": (
        "while True:\n        try:\n            while True: x = 1\n        except: pass",
        "still going",
    ),
    "helper": ("spin()", "still going"),
    "printing": ("while True: print('x' * 80)", "so it was stopped"),
    "asking": ("while True: input()", "ask"),
    "recursion": ("again()", "keeps calling itself"),
    "exit": ("exit()", "exit()"),
}
SPINNERS = "def spin():\n    while True: x = 1\ndef again():\n    again()"


@both_guards
@pytest.mark.parametrize("name", RUNAWAYS)
@pytest.mark.parametrize("model", [twenty_one.play, old_maid.play], ids=["21", "old maid"])
def test_a_runaway_play_ends_in_a_report(model, name, readable):
    body, words = RUNAWAYS[name]
    report = check(with_body(model, body, SPINNERS, readable))
    never_began = name == "exit" and "never calls `deal_cards`" in report.says
    assert report.status == "failed" and (words in str(report) or never_began)


@every_function
def test_an_endless_loop_in_any_function_ends_in_a_report(model):
    report = check(with_body(model, "while True: x = 1"))
    assert report.credit == 0 and report.stop.line == 2


def test_a_runaway_helper_does_not_stop_the_check_of_play():
    report = check(notebook(twenty_one, "def score_hand(hand):\n    while True: x = 1")["play"])
    assert report.status == "passed" and "score_hand" in report.remarks[0]


def test_a_function_with_no_source_is_checked_and_diagnosed():
    assert check(changed(old_maid.play, readable=False)).status == "passed"
    report = check(changed(twenty_one.play, PLAYER_FINISHES_FIRST, readable=False))
    assert (report.mistake, report.chart) == (
        "the player finishes drawing before the dealer draws.",
        "",
    )


ODD = """
import numpy
class Odd:
    def __eq__(self, other): raise RuntimeError
    def __repr__(self): raise RuntimeError
    def __bool__(self): raise RuntimeError
class Mute(Exception):
    def __str__(self): raise RuntimeError
def loop():
    l = []
    l.append(l)
    return l
"""
ODD_BODIES = [
    "return Odd()",
    "return numpy.array([1, 2, 3])",
    "return [Odd(), [Odd()], [numpy.array([1, 2])]]",
    "return [Odd()], [Odd()]",
    "return loop()",
    "return object()",
    "yield 1",
    "raise Mute",
    "raise ValueError(object())",
    "import sys; sys.stdout.write([1])",
    "for x in list(locals().values()): x[:] = [Odd()] * len(x)\n    return 1",
]


@every_function
def test_odd_values_end_in_the_same_report_each_time(model):
    for body in ODD_BODIES:
        report, again = (check(with_body(model, body, ODD)) for _ in range(2))
        assert report.status == "failed" and str(report) == str(again), body
        assert "0x" not in str(report), body


def test_checking_repeats_itself_and_leaves_everything_as_it_was():
    play = changed(
        old_maid.play,
        (
            "p = make_deck()",
            "global games; games += 1; log.append(1); random.seed(); p = make_deck()",
        ),
        ("dealer.pop(choice - 1)", "dealer.pop(random.randrange(len(dealer)))"),
        before="games, log = 0, []",
    )
    variables, reports = dict(play.__globals__), []
    for seed in (1, 2):
        random.seed(seed)
        reports.append(check(play))
        assert random.getstate() == random.Random(seed).getstate()
    assert reports[0] == reports[1] and reports[0].status == "failed"
    assert play.__globals__ == variables and variables["log"] == []


def test_a_decorated_function_is_checked():
    decorator = """
        import functools
        def counted(function):
            @functools.wraps(function)
            def wrapper(*args):
                return function(*args)
            return wrapper
    """
    header = ("def play", "@counted\ndef play")
    assert check(changed(twenty_one.play, header, before=decorator)).status == "passed"
    report = check(changed(twenty_one.play, header, ("< 15", "<= 15"), before=decorator))
    assert report.mistake == "the player draws on exactly 15."


def test_a_learners_text_stays_text_in_html():
    tag = "<script>&amp;</script>"
    for body in (f"print('{tag}')", f"return '{tag}'", f"raise ValueError('{tag}')"):
        for model in (twenty_one.score_hand, twenty_one.play):
            html = check(with_body(model, body)).html()
            assert "&lt;script&gt;&amp;amp;" in html and "<script" not in html


@every_function
def test_blank_functions_are_not_attempted(model):
    stub = cell(exercise_for(model).stub)[model.__name__]
    bodies = ["pass", "...", "'''To do.'''", "return None", "raise NotImplementedError"]
    for function in [stub, *(with_body(model, body) for body in bodies)]:
        assert check(function).status == "not_attempted"
    assert check(with_body(model, "return 0")).status == "failed"


def test_the_handouts_shape_of_starter_is_not_attempted():
    blank = cell("""
        def deal_cards(p):
             '''Another docstring.'''
             dealer=[]
             other=[]
             # to do
             return (dealer, other)
        def play():
            p=make_deck()
            shuffle_deck(p)
            tmp=deal_cards(p)
            dealer=tmp[0]
            human=tmp[1]
            print("Bonjour.")
            print("Votre main:")
            display_cards(human)
            print("Je ne vois rien.")
            print("Jetez vos paires.")
            wait_for_player()
            dealer=remove_pairs(dealer)
            human=remove_pairs(human)
    """)
    assert {check(blank[name]).status for name in ("deal_cards", "play")} == {"not_attempted"}


@every_function
def test_hints_come_one_at_a_time(model, monkeypatch):
    monkeypatch.setattr(helping, "_asked", helping.Counter())
    hints = exercise_for(model).hints
    for count in range(1, len(hints) + 2):
        text = repr(hint(model))
        assert [each in text for each in hints] == [i < count for i in range(len(hints))]
    assert f"solution({model.__name__})" in text


@every_function
def test_the_solution_is_the_model_without_annotations(model):
    code = repr(solution(with_body(model, "pass")))
    shown = cell(code)[model.__name__]
    assert shown.__code__.co_names == model.__code__.co_names and not shown.__annotations__


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_the_starter_has_sound_given_functions(name):
    assignment = ASSIGNMENTS[name]
    variables = cell(assignment.starter().removesuffix("play()\n"))
    assert {given_fault(assignment, n, variables[n]) for n in assignment.given} == {None}


@pytest.mark.parametrize(
    ("game", "model", "edit", "words"),
    [
        ("old-maid", old_maid.make_deck, ("deck.remove", "str"), "J♣ should not be there"),
        ("old-maid", old_maid.shuffle_deck, ("(p)\n", "(p[:])\n"), "unshuffled"),
        ("old-maid", old_maid.wait_for_player, ("input", "print"), "calls input() 0 times"),
        ("twenty-one", twenty_one.shuffle, ("len(deck)", "99"), "does not finish"),
        (
            "twenty-one",
            twenty_one.generate_deck,
            ("return cards", "return Odd()"),
            "in place of a list of cards",
        ),
    ],
)
def test_a_changed_given_function_is_found(game, model, edit, words):
    function = changed(model, edit, before=ODD)
    assert words in given_fault(ASSIGNMENTS[game], model.__name__, function)


def test_a_function_that_alters_cards_fails_and_spoils_no_later_check():
    code = plain_code(twenty_one.score_hand).replace(
        "number = card[1]", "number = card[1] = min(card[1], 10)"
    )
    report = check(cell(code)["score_hand"])
    assert (report.status, report.rule) == ("failed", "it changes the caller's list")
    no_faces = plain_code(twenty_one.score_hand).replace("number > 10", "False")
    assert check(cell(no_faces)["score_hand"]).mistake == "face cards are worth 11, 12 and 13."


def test_a_card_used_as_a_number_is_said_to_be_a_list():
    def compares(hand):
        return 10 if hand[0] > 10 else 0

    def adds(hand):
        return 0 + hand[0]

    for function in (compares, adds):
        function.__name__ = "score_hand"
        assert "is a list (`" in check(function).stop.says
