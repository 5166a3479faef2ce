"""The cases are as many as the reports say."""

from collections import Counter

import pytest

from cardlab import check
from cardlab.assignments.catalogue import ASSIGNMENTS
from cardlab.assignments.twenty_one import cases as games
from cardlab.assignments.twenty_one.exercises import score_hand
from cardlab.assignments.twenty_one.moves import moves
from cardlab.assignments.twenty_one.rules import STANDARD
from cardlab.twenty_one import generate_deck, play
from cardlab.twenty_one import score_hand as score

# The sum of these tells how many cards of each value a hand has.
WEIGHTS = [16 ** min(n, 10) for n in range(14)]
DECK = {tuple(card) for card in generate_deck()}


def is_legal(cards):
    return len(DECK.intersection(map(tuple, cards))) == len(cards)


def hands_of(game):
    winner, *hands = game.result
    return hands if winner == "player" else hands[::-1]


def test_a_thorough_check_of_score_hand_meets_every_hand_that_a_game_can_reach():
    hands = score_hand.reachable(21)
    by_rank = {tuple(n for _, n in hand) for hand in hands}
    assert len(hands) == len(by_rank) == 16_127
    assert all(is_legal(hand) and sum(min(n, 10) for _, n in hand[:-1]) <= 21 for hand in hands)
    groups = ASSIGNMENTS["twenty-one"].exercises["score_hand"].cases(True).values()
    tried = {tuple(n for _, n in case.args[0]) for group in groups for case in group}
    assert by_rank - tried == {()}
    assert {(1, 5, 9), (5, 1, 9), (9, 5, 1), (9, 8, 1, 1)} <= tried


def test_there_is_a_legal_game_for_each_class_of_ending():
    found = [game for group in games.ending_classes(STANDARD).values() for game in group]
    classes = {
        tuple((score(h), len(h), any(n == 1 for _, n in h)) for h in hands_of(game))
        for game in found
    }
    assert len(found) == len(classes) == 3_578
    for game in found:
        end = moves(game.deck)[-1]
        assert is_legal(game.deck)
        assert [end.player_hand, end.dealer_hand] == hands_of(game)
        assert play(game.deck[:]) == game.result


@pytest.mark.slow
def test_there_is_a_legal_game_for_each_ending():
    endings = Counter()
    for game in games.all_endings(STANDARD):  # the next test holds their results to the model play
        assert is_legal(game.deck)
        endings[tuple([sum([WEIGHTS[n] for _, n in hand]) for hand in hands_of(game)])] += 1
    assert len(endings) == endings.total() == 251_680


@pytest.mark.slow
def test_a_thorough_check_tries_every_ending():
    assert "✓ every ending that a game can have (251,680 tried)" in str(check(play, thorough=True))
