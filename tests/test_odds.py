"""The exact odds, against figures worked out apart from cardlab, and against games played out."""

import random
from collections import Counter
from dataclasses import asdict
from fractions import Fraction
from math import sqrt

import pytest

from cardlab import CardlabError, odds
from cardlab.assignments.twenty_one.endings import IN_DECK, final_hand_pairs
from cardlab.assignments.twenty_one.exercises.score_hand import reachable
from cardlab.assignments.twenty_one.rules import STANDARD
from cardlab.old_maid import make_deck

DECK = [min(number, 10) for number in range(1, 14)] * 4
GAMES = 20_000


def score(values):
    return sum(values) + 10 * (1 in values and sum(values) <= 11)


def twenty_one_game(deck, stand_on):
    """Return the way that a game ends, by the name of its field in the odds."""
    player, dealer = [deck.pop(), deck.pop()], [deck.pop(), deck.pop()]
    while score(player) < stand_on or len(dealer) < 3:
        if score(player) < stand_on:
            player.append(deck.pop())
        if score(player) > 21:
            return "player_busts"
        if len(dealer) < 3:
            dealer.append(deck.pop())
        if score(dealer) > 21:
            return "dealer_busts"
    lead = score(player) - score(dealer)
    return "tie" if lead == 0 else "player_higher" if lead > 0 else "dealer_higher"


def human_wins_old_maid(chance, first):
    human, robot = set(), set()
    for position, card in enumerate(chance.sample(make_deck(), 51)):
        (robot if position % 2 else human).symmetric_difference_update({card[:-1]})
    taker, giver = (human, robot) if first == "human" else (robot, human)
    while human and robot:
        value = chance.choice(sorted(giver))
        giver.remove(value)
        taker ^= {value}
        taker, giver = giver, taker
    return not human


def is_near(count, exact):
    """Return whether a count of GAMES is within four standard errors of an exact chance."""
    return abs(count / GAMES - exact) <= 4 * sqrt(exact * (1 - exact) / GAMES)


def test_twenty_one():
    exact = odds.twenty_one()
    assert exact.player_wins == Fraction(441658917428167, 715104644804550)
    assert exact.dealer_wins == 1 - exact.player_wins
    assert {way: round(float(chance), 6) for way, chance in asdict(exact).items()} == {
        "dealer_busts": 0.343511,
        "player_higher": 0.274104,
        "player_busts": 0.118782,
        "dealer_higher": 0.203757,
        "tie": 0.059847,
    }


def test_how_many_games_and_endings_there_are():
    games, sizes, endings, classes = 0, set(), set(), set()
    for players, dealers, *_ in final_hand_pairs(STANDARD):
        needs = [Counter(dealer.values).items() for dealer in dealers]
        for player in players:
            left = [count - player.values.count(value) for value, count in enumerate(IN_DECK)]
            for dealer, need in zip(dealers, needs, strict=True):
                if all(count <= left[value] for value, count in need):
                    games += player.orders * dealer.orders
                    sizes.add((len(player.values), len(dealer.values)))
                    endings.add((tuple(sorted(player.values)), tuple(sorted(dealer.values))))
                    classes.add(
                        tuple((h.score, len(h.values), 1 in h.values) for h in (player, dealer))
                    )
    assert (games, len(endings), len(classes)) == (8_471_353, 251_680, 3_578)
    assert max(map(sum, sizes)) == 12
    assert max(player for player, _ in sizes) == 9


def test_how_many_hands_a_game_can_reach():
    assert len(reachable(21)) == 16_127


@pytest.mark.parametrize("stand_on", [2, 12, 14, 17, 19, 21])
def test_other_scores_to_stand_on_agree_with_games_played_out(stand_on):
    exact = asdict(odds.twenty_one(stand_on))
    assert sum(exact.values()) == 1
    chance = random.Random(stand_on)
    seen = Counter(twenty_one_game(chance.sample(DECK, 20), stand_on) for _ in range(GAMES))
    assert [way for way in exact if not is_near(seen[way], exact[way])] == []


def test_a_player_who_never_draws_against_every_deal():
    ways = Counter()

    def deal(dealt, chance):
        if len(dealt) == 5:
            ways[twenty_one_game(dealt, 2)] += chance
            return
        for value in range(1, 11):
            if left := DECK.count(value) - dealt.count(value):
                deal([*dealt, value], chance * left)

    deal([], 1)
    for way, exact in asdict(odds.twenty_one(2)).items():
        assert exact == Fraction(ways[way], ways.total())


def test_old_maid():
    first, second = odds.old_maid(), odds.old_maid(first="robot")
    assert first.human_wins == Fraction(813289898327, 1662562131531)
    assert round(float(second.human_wins), 6) == 0.505595
    assert first.human_wins + first.robot_wins == second.human_wins + second.robot_wins == 1


@pytest.mark.parametrize("first", ["human", "robot"])
def test_old_maid_agrees_with_games_played_out(first):
    chance = random.Random(0)
    wins = sum(human_wins_old_maid(chance, first) for _ in range(GAMES))
    assert is_near(wins, odds.old_maid(first).human_wins)


@pytest.mark.parametrize("stand_on", [-1, 22, 14.5, "15", None, [15]])
def test_a_bad_score_to_stand_on_is_named(stand_on):
    with pytest.raises(CardlabError, match="stand_on is a whole number") as error:
        odds.twenty_one(stand_on)
    assert repr(stand_on) in str(error.value)


@pytest.mark.parametrize("first", ["dealer", "Human", "", None, ["human"]])
def test_a_bad_first_player_is_named(first):
    with pytest.raises(CardlabError, match='"human" or "robot"') as error:
        odds.old_maid(first)
    assert repr(first) in str(error.value)
