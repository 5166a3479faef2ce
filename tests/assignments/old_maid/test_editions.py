"""Old Maid's play is judged by the rules and the names of its edition."""

import ast
import re
from itertools import product

import pytest
from learner import cell
from old_maid_plays import LOOP, START, WRONG, defined, ending, source

from cardlab import check, old_maid
from cardlab.assignments.catalogue import parse_edition
from cardlab.assignments.old_maid import deals
from cardlab.assignments.old_maid.models import OPENING
from cardlab.assignments.old_maid.rules import CARDS, Rules
from cardlab.checking.exercise import plain_code

RARE = (LOOP, "while mine is True or human and dealer:", "= not mine", "= int(not mine)")
DEALER_FIRST = ("return p[1::2], p[::2]", "return p[::2], p[1::2]")
FRENCH = {
    "make_deck": "prepare_paquet",
    "shuffle_deck": "melange_paquet",
    "wait_for_player": "attend_le_joueur",
    "deal_cards": "donne_cartes",
    "remove_pairs": "elimine_paires",
    "display_cards": "affiche_cartes",
    "get_valid_input": "entrez_position_valide",
    "play": "joue",
}


def toml(**rules):
    return 'assignment = "old-maid"\n[rules]\n' + "".join(
        f'{k} = "{v}"\n' for k, v in rules.items()
    )


def checked(code, **rules):
    code = code.replace('"J♣"', repr(rules.get("removed", "J♣")))
    return check(defined(f"CARDLAB_EDITION = {toml(**rules)!r}\n{code}"))


def renamed(code, names):
    return re.sub(r"\w+", lambda word: names.get(word[0], word[0]), code)


def english(code):
    code = code.replace('for v in values for s in "♠♡♢♣"', 'for s in "♠♡♢♣" for v in values')
    code = code.replace('"J♣"', '"Q♣"').replace(
        'input("Enter, please. ")', "input('Enter'); print()"
    )
    return defined(renamed(code, {"display_cards": "print_deck", "play": "play_game"}), "play_game")


def test_every_deck_has_a_deal_that_leaves_a_hand_empty():
    for card in CARDS[3::4]:
        deck = tuple(Rules(card).deck())
        assert [deals.cards_left(deck, seed) for seed in deals.rare(deck)] == [0, *[2] * 4]


@pytest.mark.parametrize("removed", ["2♠", "10♡", "A♢"])
def test_any_card_can_be_left_out(removed):
    right = checked(source(), removed=removed)
    assert (right.status, right.remarks, right.doubts) == ("passed", (), ())
    assert "Human has no cards" in checked(source(*RARE), removed=removed).says
    avoids = WRONG["never the jack"].code.replace("c[0] != 'J'", f"c[:-1] != {removed[:-1]!r}")
    chances = checked(avoids, removed=removed).rows[-1].text
    assert re.search(f"^{removed[:-1]}.: 0 of", chances, re.M)


@pytest.mark.parametrize(
    ("first", "deal"), [*product(["human", "robot"], ["other first", "either"])]
)
def test_the_edition_says_who_starts(first, deal):
    for starter, code in {"human": source(), "robot": source(START, "mine = False")}.items():
        report = checked(code, first=first, deal=deal)
        if starter == first:
            assert (report.status, report.doubts) == ("passed", ()), str(report)
        else:
            assert f"{first.title()} goes first" in report.says


@pytest.mark.parametrize("first", ["either", "human", "robot"])
def test_an_editions_own_solution_passes(first):
    assignment = parse_edition(toml(first=first, removed="7♡"))
    code = "\n".join(model.code for model in assignment.models.values())
    report = check(cell(f"import random\n{assignment.edition_code}\n{code}")["play"])
    assert (report.status, report.remarks, report.doubts) == ("passed", (), ())


def test_with_either_deal_play_need_only_be_right_for_its_own():
    # When Robot is dealt first and Human starts, the one who takes a card goes out by pairing it.
    code = source(*DEALER_FIRST, LOOP, "while dealer if mine else human:")
    assert checked(code, deal="either").status == "passed"
    assert checked(code.replace(*DEALER_FIRST[::-1]), deal="either").status == "failed"


def test_a_wrong_deal_is_not_followed():
    # It gives Robot 26 cards, as a deal that begins with Robot does. Its fix gives Robot 25.
    wrong_deal = (DEALER_FIRST[0], "return p[1::2] + p[-1:], p[:-1:2]")
    report = checked(source(*wrong_deal, LOOP, "while dealer if mine else human:"), deal="either")
    assert report.status == "failed" and "Two mistakes hide each other" in report.remarks[0]


def test_the_french_sibling_is_judged_in_its_own_names():
    code = ending("FELICITATIONS, VOUS AVEZ GAGNE", "Vous avez perdu! Moi, Robot, j'ai gagne.")
    right = check(defined(renamed(code, FRENCH), "joue"))
    assert (right.status, right.remarks, right.doubts) == ("passed", (), ())
    wrong = check(defined(renamed(WRONG["the wrong range"].code, FRENCH), "joue"))
    assert "entrez_position_valide is given" in wrong.mistake and "step_through(joue" in wrong.call


@pytest.mark.parametrize("deal", [(), DEALER_FIRST])
def test_the_english_sibling_has_no_queen_of_clubs_and_deals_either_way(deal):
    right = check(english(source(*deal)))
    assert (right.status, right.remarks, right.doubts) == ("passed", (), ())
    assert "rare" in check(english(source(*deal, *RARE))).says
    assert "print_deck" in check(english(WRONG["None is printed"].code)).advice.says


def test_the_starters_opening_is_that_of_the_model_answer():
    given, model = (ast.parse(code).body[0].body for code in (OPENING, plain_code(old_maid.play)))
    assert list(map(ast.dump, given)) == list(map(ast.dump, model[: len(given)]))
