"""Decks that lead twenty-one to each of its endings."""

import random
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from cardlab.assignments.twenty_one.endings import Hand, Way, meetings, way
from cardlab.twenty_one import Card, generate_deck, play

# Spare cards, so that a play which draws too many shows it in its hands and does not crash.
_SPARE = [["clubs", number] for number in (10, 13, 12, 11)]
_SUITS = ("spades", "hearts", "clubs", "diamonds")


class Game(NamedTuple):
    deck: list[Card]
    result: list[Any]

    @property
    def used(self) -> int:
        return len(self.result[1]) + len(self.result[2])


class _Held(NamedTuple):
    cards: list[Card]
    score: int
    mask: int  # one bit for each of the cards


def game_of(deck: list[Card]) -> Game:
    """Return a deck with the result that the rules give it."""
    return Game(deck, play(deck[:]))


def shuffled_games(count: int) -> list[Game]:
    """Return games with whole decks, as `random.seed(0)`, 1, 2 ... and `shuffle` give them."""
    games = [game_of(random.Random(seed).sample(generate_deck(), 52)) for seed in range(count)]
    return sorted(games, key=lambda game: game.used)


def all_endings() -> Iterator[Game]:
    """Yield one game for every pair of last hands, those with the fewest cards first."""
    tables = [(player, dealers) for players, dealers in _meetings() for player in players]
    for player, dealers in sorted(tables, key=lambda t: len(t[0].cards) + len(t[1][0].cards)):
        for dealer in dealers:
            if not player.mask & dealer.mask:
                yield _game(player, dealer)


@cache
def ending_classes() -> dict[Way, list[Game]]:
    """Return one game for every class of ending: each hand's score, size, and having an ace."""
    games = defaultdict(list)
    for players, dealers in _meetings():
        dealer_classes = _classes(dealers)
        for alike in _classes(players):
            for others in dealer_classes:
                fitting = ((p, d) for p in alike for d in others if not p.mask & d.mask)
                if pair := next(fitting, None):
                    games[way(pair[0].score, pair[1].score)].append(_game(*pair))
    return {name: sorted(found, key=_plainness) for name, found in games.items()}


def _plainness(game: Game) -> tuple[int, int]:
    return game.used, [card[1] for card in game.deck].count(1)


def _classes(hands: list[_Held]) -> list[list[_Held]]:
    classes = defaultdict(list)
    for hand in hands:
        classes[hand.score, len(hand.cards), any(n == 1 for _, n in hand.cards)].append(hand)
    return list(classes.values())


@cache
def _meetings() -> list[tuple[list[_Held], list[_Held]]]:
    # The two take suits from opposite ends, so they clash only if the deck has too few.
    return [
        (
            [_held(hand, _SUITS, i) for i, hand in enumerate(players)],
            [_held(hand, _SUITS[::-1], i) for i, hand in enumerate(dealers)],
        )
        for players, dealers in meetings()
    ]


def _held(hand: Hand, suits: tuple[str, ...], variety: int) -> _Held:
    cards: list[Card] = []
    for i, value in enumerate(hand.values):
        before = hand.values[:i].count(value)
        if value == 10:
            cards.append([suits[0], 10 + (variety + before) % 4])
        else:
            cards.append([suits[before], value])
    return _Held(cards, hand.score, sum(1 << (_SUITS.index(s) + 4 * n) for s, n in cards))


def _game(player: _Held, dealer: _Held) -> Game:
    p, d = player.cards, dealer.cards
    deck = [p[0], d[0], p[1], d[1], *p[2:3], *d[2:], *p[3:], *_SPARE]
    wins = dealer.score > 21 or dealer.score < player.score <= 21
    return Game(deck, ["player", p, d] if wins else ["dealer", d, p])
