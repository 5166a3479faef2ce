"""Every way that a game of twenty-one can end, as two hands of card values (J, Q and K are 10)."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import Enum
from functools import cache
from typing import NamedTuple

from cardlab.assignments.twenty_one.engine import WINNERS, Box, Engine, Standing, engine_for
from cardlab.assignments.twenty_one.rules import Rules, Side

# How many cards of each value a deck holds, by value.
IN_DECK = (0, 4, 4, 4, 4, 4, 4, 4, 4, 4, 16)


class Ending(Enum):
    PLAYER_HIGHER = "the player scores higher"
    DEALER_HIGHER = "the dealer scores higher"
    TIE = "a tie"
    PLAYER_BUSTS = "the player goes over {limit}"
    DEALER_BUSTS = "the dealer goes over {limit}"


class Values(NamedTuple):
    """A hand, by its cards' values."""

    values: tuple[int, ...]  # in one order that the rules can deal them
    orders: int  # how many such orders there are
    score: int


class HandPairs(NamedTuple):
    """Each of the player's hands goes with each of the dealer's, if a deck has cards for both."""

    players: list[Values]
    dealers: list[Values]
    deals: tuple[Side, ...]  # who gets each card
    box: Box  # where the game stands


@cache
def final_hand_pairs(rules: Rules) -> list[HandPairs]:
    """Return the hands with which games end, by taking all games through the engine together.

    A game in which the opening cards are already over the limit is left out: no rule speaks of it.
    """
    engine, empty = engine_for(rules), [Values((), 1, 0)]
    drawn = cache(_drawn)  # the dealer's hands recur for each size of the player's
    waiting, ended = [HandPairs(empty, empty, (), Box.START)], []
    while waiting:
        pairs = waiting.pop()
        if pairs.box in WINNERS:
            ended.append(pairs)
        elif pairs.box in engine.questions:
            waiting += _answered(engine, pairs)
        else:
            hands = {Side.PLAYER: pairs.players, Side.DEALER: pairs.dealers}
            for side in (sides := engine.dealing.get(pairs.box, ())):
                hands[side] = drawn(tuple(hands[side]), rules)
                if pairs.box is Box.DEAL_FOUR:
                    hands[side] = [hand for hand in hands[side] if hand.score <= rules.limit]
            players, dealers = hands.values()
            following = engine.wiring[pairs.box, None]
            waiting.append(HandPairs(players, dealers, pairs.deals + sides, following))
    return sorted(ended, key=lambda pairs: len(pairs.deals))


def ending_of(rules: Rules, player: int, dealer: int) -> Ending:
    """Return how a game with these last scores ended."""
    if player > rules.limit:
        return Ending.PLAYER_BUSTS
    if dealer > rules.limit:
        return Ending.DEALER_BUSTS
    if player == dealer:
        return Ending.TIE
    return Ending.PLAYER_HIGHER if player > dealer else Ending.DEALER_HIGHER


def _answered(engine: Engine, pairs: HandPairs) -> Iterator[HandPairs]:
    """Yield the pairs, split so that all in one part give the same answer to their question."""
    question, cards = engine.questions[pairs.box], pairs.deals.count(Side.DEALER)
    dealer_scores = {hand.score for hand in pairs.dealers}
    yes_with = {
        score: frozenset(d for d in dealer_scores if question(Standing(score, d, cards)))
        for score in {hand.score for hand in pairs.players}
    }
    alike = defaultdict(list)
    for hand in pairs.players:
        alike[yes_with[hand.score]].append(hand)
    for yes, players in alike.items():
        for answer in (True, False):
            if dealers := [hand for hand in pairs.dealers if (hand.score in yes) == answer]:
                yield HandPairs(players, dealers, pairs.deals, engine.wiring[pairs.box, answer])


def _drawn(hands: Iterable[Values], rules: Rules) -> list[Values]:
    """Return the different hands that one more card can make."""
    found: dict[tuple[int, ...], Values] = {}
    for hand in hands:
        for value in range(1, 11):
            if hand.values.count(value) < IN_DECK[value]:
                values = (*hand.values, value)
                key = tuple(sorted(values))
                if known := found.get(key):
                    found[key] = Values(known.values, known.orders + hand.orders, known.score)
                else:
                    found[key] = Values(values, hand.orders, _score(key, rules))
    return list(found.values())


def _score(values: tuple[int, ...], rules: Rules) -> int:
    return rules.score([["", value] for value in values])
