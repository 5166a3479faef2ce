"""Reading an edition, and checking functions by its rules and names."""

import itertools
import pickle

import pytest
from learner import cell

from cardlab import CardlabError, check, hint, solution
from cardlab.assignments.catalogue import (
    ASSIGNMENTS,
    BUILT_IN,
    assignment_for,
    parse_edition,
    read_edition,
)
from cardlab.checking.given import given_fault

# Written from the assignment's text, and sharing nothing with the engine.
PLAIN = """
def deal_card(deck, hand):
    hand.append(deck.pop(0))

def score_hand(hand):
    totals = {0}
    for _, number in hand:
        worths = (1, 11) if number == 1 else (min(number, 10),)
        totals = {total + worth for total in totals for worth in worths}
    return max([total for total in totals if total <= LIMIT] or [min(totals)])

def play(deck):
    player, dealer = [], []
    for hand in player, dealer, player, dealer:
        deal_card(deck, hand)
    winner = game(deck, player, dealer)
    if RESULT == "scores":
        return [winner, score_hand(dealer), score_hand(player)]
    return [winner, player, dealer] if winner == "player" else [winner, dealer, player]

def busts(deck, hand):
    deal_card(deck, hand)
    return score_hand(hand) > LIMIT

def game(deck, player, dealer):
    if DEALER == "third card in turn":
        if score_hand(player) < STAND_ON and busts(deck, player):
            return "dealer"
        if busts(deck, dealer):
            return "player"
    while score_hand(player) < STAND_ON:
        if busts(deck, player):
            return "dealer"
    if DEALER == "third card last" and busts(deck, dealer):
        return "player"
    while DEALER == "while behind" and score_hand(dealer) < score_hand(player):
        if busts(deck, dealer):
            return "player"
    if score_hand(player) == score_hand(dealer):
        return TIES
    return "player" if score_hand(player) > score_hand(dealer) else "dealer"
"""
CHOICES = {
    "ties": ["dealer", "player"],
    "dealer": ["third card in turn", "third card last", "while behind"],
    "result": ["hands", "scores"],
}
NUMBERS = [(21, 15), (15, 5), (15, 15), (18, 12), (20, 20), (22, 17), (25, 5), (25, 21), (19, 14)]
COMBINATIONS = [dict(zip(CHOICES, v, strict=True)) for v in itertools.product(*CHOICES.values())]
RULES = [
    {"limit": limit, "stand_on": stand_on, **choices}
    for at, choices in enumerate(COMBINATIONS)
    for limit, stand_on in (NUMBERS[at % 9], NUMBERS[(at * 2 + 4) % 9])
]


def toml(assignment, rules=(), names=(), solutions="true"):
    tables = [
        f"[{title}]\n" + "".join(f"{key} = {value!r}\n" for key, value in dict(table).items())
        for title, table in (("rules", rules), ("names", names))
    ]
    return f'assignment = "{assignment}"\nsolutions = {solutions}\n' + "".join(tables)


def plain(edition, rules):
    return cell(PLAIN, {"CARDLAB_EDITION": edition} | {k.upper(): v for k, v in rules.items()})


def solved(assignment, *codes):
    parts = ["import random", *(model.code for model in assignment.models.values()), *codes]
    return cell("\n".join([assignment.edition_code * bool(assignment.edition.text), *parts]))


@pytest.mark.parametrize("rules", RULES, ids=lambda rules: " ".join(map(str, rules.values())))
def test_twenty_one_follows_every_combination_of_rules(rules):
    edition = toml("twenty-one", rules)
    for variables in plain(edition, rules), solved(parse_edition(edition)):
        report = check(variables["play"])
        assert (report.status, report.remarks) == ("passed", ()), str(report)
    # The next value of one choice is another game, and fails.
    key = list(CHOICES)[RULES.index(rules) % 3] if rules["stand_on"] > 5 else "result"
    other = CHOICES[key][CHOICES[key].index(rules[key]) - 1]
    assert check(plain(edition, rules | {key: other})["play"]).status == "failed"


@pytest.mark.parametrize("limit", [15, 20, 22, 25])
def test_the_limit_decides_the_ace(limit):
    edition = toml("twenty-one", {"limit": limit})
    assert check(plain(edition, {"limit": limit})["score_hand"]).status == "passed"
    assert check(plain(edition, {"limit": 21})["score_hand"]).status == "failed"


def test_a_report_speaks_of_the_editions_numbers():
    rules = RULES[0] | {"limit": 23, "stand_on": 17}
    report = check(plain(toml("twenty-one", rules), rules | {"stand_on": 18})["play"])
    assert report.mistake == "the player draws on exactly 17." and "over 23" in str(report)


NAMES = {"deal_card": "draw_one(hand, deck)", "score_hand": "points(cards)", "play": "one_game"}


def test_names_and_the_order_of_parameters_follow_the_edition():
    assignment = parse_edition(toml("twenty-one", names=NAMES))
    variables = solved(assignment)
    assert "draw_one(player_hand, shuffled_deck)" in repr(solution(variables["one_game"]))
    for name in ("draw_one", "points", "one_game"):
        assert (check(variables[name]).status, check(variables[name]).remarks) == ("passed", ())
    assert "draw_one" in repr(hint(variables["one_game"]))
    wrong = cell("def draw_one(hand, deck):\n    hand.append(deck.pop())", variables)["draw_one"]
    assert check(wrong).mistake == "the card comes from the bottom of the deck."
    assert "step_through(draw_one, [], [[" in check(wrong).call
    standard = cell("def draw_one(deck, hand):\n    hand.append(deck.pop(0))", variables)
    report = check(standard["draw_one"])
    assert report.line == 1 and "not in the order of `draw_one(hand, deck)`" in str(report)


def test_two_roles_may_trade_names():
    names = {"deal_card": "score_hand", "score_hand": "deal_card"}
    variables = solved(parse_edition(toml("twenty-one", names=names)))
    assert [check(variables[name]).status for name in (*names, "play")] == ["passed"] * 3


OLD_MAID = [
    parse_edition(toml("old-maid", {"removed": removed, "first": first, "deal": deal}))
    for (first, deal), removed in zip(
        itertools.product(["either", "human", "robot"], ["other first", "either"]),
        ["J♣", "10♢", "A♠", "2♥", "Q♣", "7♣"],
        strict=True,
    )
]


@pytest.mark.parametrize("assignment", [*BUILT_IN, *OLD_MAID], ids=lambda a: str(a.edition.rules))
def test_an_editions_starter_is_blank_and_its_solutions_pass(assignment):
    blank, variables = (
        cell(assignment.starter().removesuffix(f"{assignment.ending}\n")),
        solved(assignment),
    )
    assert {given_fault(assignment, name, blank[name]) for name in assignment.given} == {None}
    for name in assignment.exercises:
        assert check(blank[name]).status == "not_attempted"
        report = check(variables[name])
        assert (report.function, report.status, report.remarks) == (name, "passed", ()), str(report)
    assert assignment_for(pickle.loads(pickle.dumps(assignment.edition))) is assignment


@pytest.mark.parametrize("assignment", [*BUILT_IN[1:], *OLD_MAID[:2]])
def test_the_dealer_may_be_dealt_first_only_where_the_edition_says_so(assignment):
    name = assignment.edition.name("deal_cards")
    report = check(solved(assignment, f"def {name}(p): return p[::2], p[1::2]")[name])
    assert (report.status == "passed") == (assignment.edition.rules.deal == "either")


def test_solutions_can_be_withheld():
    variables = solved(parse_edition(toml("twenty-one", solutions="false")))
    assert "withheld" in repr(solution(variables["play"]))
    assert all("solution(" not in repr(hint(variables["play"])) for _ in range(6))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", ["assignment", "old-maid"]),
        ("assignment = [", ["not valid TOML"]),
        ("assignment = ['poker']", ["assignment", "twenty-one"]),
        ('assignment = "old-maid"\nlimit = 21', ["limit", "solutions, rules, names"]),
        ('assignment = "old-maid"\nrules = 3', ["rules", "removed"]),
        (toml("old-maid", solutions='"no"'), ["solutions", "true or false"]),
        (toml("old-maid", {"limit": 21}), ["rules.limit", "removed, first, deal"]),
        (toml("old-maid", {"removed": "1♣"}), ["rules.removed", "2 to 10"]),
        (toml("old-maid", {"first": "Human"}), ["rules.first", '"human"']),
        (toml("twenty-one", {"limit": 26}), ["rules.limit", "15 to 25"]),
        (toml("twenty-one", {"limit": 21.0}), ["rules.limit", "whole number"]),
        (toml("twenty-one", {"limit": 16, "stand_on": 17}), ["rules.stand_on", "5 to 16"]),
        (toml("twenty-one", {"dealer": ["never"]}), ["rules.dealer", "while behind"]),
        (toml("twenty-one", names={"score": "x"}), ["names.score", "score_hand"]),
        (toml("twenty-one", names={"play": "for"}), ["names.play", "a name"]),
        (toml("twenty-one", names={"play": "my game"}), ["names.play", "a name"]),
        (toml("twenty-one", names={"play": 7}), ["names.play", "a name"]),
        (toml("twenty-one", names={"score_hand": "len"}), ["names.score_hand", "Python"]),
        (toml("twenty-one", names={"score_hand": "play"}), ["names.score_hand", "that of play"]),
        (toml("twenty-one", names={"deal_card": "f(a, b)"}), ["deal_card(deck, hand)"]),
        (toml("twenty-one", names={"deal_card": "f(deck)"}), ["deal_card(deck, hand)"]),
    ],
)
def test_a_bad_edition_names_the_key_and_what_is_allowed(text, words):
    with pytest.raises(CardlabError) as refused:
        parse_edition(text)
    assert all(word in str(refused.value) for word in words), refused.value


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_edition_is_read_as_editors_save_it(tmp_path, encoding):
    text = "# A comment with \\ and ''' in it.\n" + toml("old-maid", {"removed": "Q♣"})
    (tmp_path / "mine.toml").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assignment = read_edition(tmp_path / "mine.toml")
    assert assignment.edition.rules.removed == "Q♣"
    assert parse_edition(cell(assignment.edition_code)["CARDLAB_EDITION"]) is assignment


def test_a_play_without_its_deck_is_still_twenty_ones():
    play = solved(ASSIGNMENTS["twenty-one"], "def play():\n    deal_card([], [])")["play"]
    assert (
        "play(shuffled_deck)" in check(play).says
        and check(play).line == play.__code__.co_firstlineno
    )
