"""The exact chance of each ending of twenty-one."""

from collections import Counter
from fractions import Fraction
from functools import cache
from math import perm

from cardlab.assignments.twenty_one.endings import IN_DECK, Ending, ending_of, final_hand_pairs
from cardlab.assignments.twenty_one.rules import Rules


@cache
def chances(rules: Rules) -> dict[Ending, Fraction]:
    """Return the chance of each ending, counted over every order of the deck."""
    deals: Counter[tuple[int, int, int]] = Counter()  # by the two scores and the cards used
    for players, dealers, sides, _ in final_hand_pairs(rules):
        draws = [[(v, d.values[:i].count(v)) for i, v in enumerate(d.values)] for d in dealers]
        for player in players:
            left, player_deals = list(IN_DECK), player.orders
            for value in player.values:
                player_deals *= left[value]
                left[value] -= 1
            by_score = dict.fromkeys({dealer.score for dealer in dealers}, 0)
            for dealer, draw in zip(dealers, draws, strict=True):
                count = dealer.orders
                for value, taken in draw:
                    count *= left[value] - taken
                by_score[dealer.score] += count
            for score, count in by_score.items():
                deals[player.score, score, len(sides)] += count * player_deals
    found = dict.fromkeys(Ending, Fraction(0))
    for (player_score, dealer_score, used), count in deals.items():
        found[ending_of(rules, player_score, dealer_score)] += Fraction(count, perm(52, used))
    return found
