"""Every way that a game of twenty-one can end, as two hands of card values (J, Q and K are 10)."""

from collections.abc import Iterable
from functools import cache
from typing import Literal, NamedTuple

from cardlab.twenty_one import score_hand

# How many cards of each value a deck holds, by value.
IN_DECK = (0, 4, 4, 4, 4, 4, 4, 4, 4, 4, 16)

Way = Literal["player_busts", "dealer_busts", "player_higher", "dealer_higher", "tie"]


class Hand(NamedTuple):
    values: tuple[int, ...]  # in one order that the rules can deal them
    orders: int  # how many such orders there are
    score: int


@cache
def meetings(stand_on: int = 15) -> list[tuple[list[Hand], list[Hand]]]:
    """Return lists of the player's and the dealer's last hands, in pairs.

    Any hand of one list meets any hand of the other, if a deck has the cards for both.
    """
    two = _drawn(_drawn([Hand((), 1, 0)]))
    three = _drawn(two)
    stood = [hand for hand in two if hand.score >= stand_on]
    third = _drawn(hand for hand in two if hand.score < stand_on)
    when_dealer_draws = stood + [hand for hand in third if hand.score <= 21]
    finished, hands = [], when_dealer_draws
    while hands:
        finished += [hand for hand in hands if hand.score >= stand_on]
        hands = _drawn(hand for hand in hands if hand.score < stand_on)
    return [
        ([hand for hand in third if hand.score > 21], two),
        (when_dealer_draws, [hand for hand in three if hand.score > 21]),
        (finished, [hand for hand in three if hand.score <= 21]),
    ]


def way(player: int, dealer: int) -> Way:
    """Return how a game with these last scores ended."""
    if player > 21:
        return "player_busts"
    if dealer > 21:
        return "dealer_busts"
    if player == dealer:
        return "tie"
    return "player_higher" if player > dealer else "dealer_higher"


def _drawn(hands: Iterable[Hand]) -> list[Hand]:
    """Return the different hands that one more card can make."""
    found: dict[tuple[int, ...], Hand] = {}
    for hand in hands:
        for value in range(1, 11):
            if hand.values.count(value) < IN_DECK[value]:
                values = (*hand.values, value)
                key = tuple(sorted(values))
                known = found.get(key) or Hand(values, 0, score_hand([["", v] for v in values]))
                found[key] = known._replace(orders=known.orders + hand.orders)
    return list(found.values())
