"""Hands and games that are worked out for an edition's workbook."""

from collections.abc import Iterator, Sequence
from itertools import count
from random import Random
from typing import Any, NamedTuple

from cardlab.assignments.twenty_one.endings import Ending, ending_of
from cardlab.assignments.twenty_one.engine import engine_for
from cardlab.assignments.twenty_one.rules import Rules
from cardlab.twenty_one import Card, generate_deck

_NAMES = {1: "ace", 11: "jack", 12: "queen", 13: "king"}
_HANDS = ((7, 13, 9), (8, 6, 1), (2, 1, 1, 5), (1, 3), (1, 1))
_SHUFFLES = 300  # an ending that is rarer than this makes a poor example


class WorkedHand(NamedTuple):
    cards: str
    sum: str
    score: int


class WorkedGame(NamedTuple):
    seed: int
    deck: list[Card]  # the cards that it uses
    dealt: str
    player: WorkedHand
    dealer: WorkedHand
    ending: str
    result: list[Any]


def examples(rules: Rules) -> dict[str, Sequence[object]]:
    """Return some hands, and one game for each way of ending, the shortest first."""
    games: dict[Ending, WorkedGame] = {}
    for (ending, game), _ in zip(_games(rules), range(_SHUFFLES), strict=False):
        games.setdefault(ending, game)
    hands = [_worked(rules, [["spades", number] for number in hand]) for hand in _HANDS]
    return {"hands": hands, "games": sorted(games.values(), key=lambda game: len(game.deck))}


def _games(rules: Rules) -> Iterator[tuple[Ending, WorkedGame]]:
    cards = generate_deck()
    for seed in count(1):
        deck = Random(seed).sample(cards, len(cards))
        walk = engine_for(rules).walk(deck)
        player, dealer = walk.hands.values()
        if walk.winner and max(rules.score(player[:2]), rules.score(dealer[:2])) <= rules.limit:
            ending = ending_of(rules, rules.score(player), rules.score(dealer))
            used, hands = deck[: len(walk.deals)], (_worked(rules, player), _worked(rules, dealer))
            said = ending.value.format(limit=rules.limit)
            result = rules.result_of(walk.winner, player, dealer)
            yield ending, WorkedGame(seed, used, _in_words(used), *hands, said, result)


def _worked(rules: Rules, hand: list[Card]) -> WorkedHand:
    points, score = [min(card[1], 10) for card in hand], rules.score(hand)
    while sum(points) < score:
        points[points.index(1)] = 11
    return WorkedHand(_in_words(hand), " + ".join(map(str, points)), score)


def _in_words(cards: list[Card]) -> str:
    return ", ".join(_NAMES.get(card[1], str(card[1])) for card in cards)
