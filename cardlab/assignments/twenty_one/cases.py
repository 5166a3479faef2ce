"""Decks that lead twenty-one to each of its endings."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import count, islice, product
from operator import itemgetter
from typing import Any, NamedTuple

from cardlab.assignments.twenty_one.endings import (
    Ending,
    HandPairs,
    Values,
    ending_of,
    final_hand_pairs,
)
from cardlab.assignments.twenty_one.engine import WINNERS, engine_for
from cardlab.assignments.twenty_one.rules import Rules, Side
from cardlab.twenty_one import Card, generate_deck

_SUITS = ("spades", "hearts", "clubs", "diamonds")
_REVERSED = _SUITS[::-1]
# Every case is made of these very lists, to save memory. A run gets a copy.
CARDS = {(card[0], card[1]): card for card in generate_deck()}
# Spare cards, so that a play which draws too many shows it in its hands and does not crash.
_SPARE = [CARDS["clubs", number] for number in (10, 13, 12, 11)]
_SHUFFLED_GAMES = 200
_TRIES_FOR_A_CLASS = 60  # enough for every class of the standard game

EXAMPLE_DECKS = [
    [CARDS[next(s for s in _SUITS if s[0] == card[0]), int(card[1:])] for card in deck.split()]
    for deck in (
        "d7 h6 c8 s5 s1 h1 s6 d3 s10 h11",
        "s1 h8 s8 c13 h13 d12 s11 d7 d10 d8",
        "c1 h8 d8 h12 s2 s8 c4 d12 d2 c5",
        "h3 d11 s12 s9 h7 h1 d12 c3 d4 c10",
    )
]


class RuledDeck(NamedTuple):
    """A deck, and what the rules make of it."""

    deck: list[Card]
    result: list[Any]
    used: int  # how many cards
    hands: tuple[list[Card], list[Card]]  # the player's and the dealer's


class _Held(NamedTuple):
    cards: list[Card]
    score: int
    mask: int  # one bit for each of the cards


def games_of(rules: Rules, decks: Iterable[list[Card]]) -> Iterator[RuledDeck]:
    """Yield the game of each deck, but for one that runs out or opens over the limit."""
    for deck in decks:
        walk = engine_for(rules).walk(deck)
        if walk.winner and all(rules.score(h[:2]) <= rules.limit for h in walk.hands.values()):
            player, dealer = walk.hands.values()
            result = rules.result_of(walk.winner, player, dealer)
            yield RuledDeck(deck, result, len(walk.deals), (player, dealer))


@cache
def shuffled_games(rules: Rules) -> list[RuledDeck]:
    """Return games with whole decks, as `random.seed(0)`, 1, 2 ... and `shuffle` give them."""
    cards = list(CARDS.values())
    decks = (random.Random(seed).sample(cards, len(cards)) for seed in count())
    return sorted(islice(games_of(rules, decks), _SHUFFLED_GAMES), key=lambda game: game.used)


def all_endings(rules: Rules) -> Iterator[RuledDeck]:
    """Yield one game for every pair of last hands, those with the fewest cards first."""
    for pairs in final_hand_pairs(rules):
        dealers, game = _with_suits(pairs.dealers, _REVERSED), _dealing(rules, pairs)
        for player in _with_suits(pairs.players, _SUITS):
            for dealer in dealers:
                if not player.mask & dealer.mask:
                    yield game(player, dealer)


@cache
def ending_classes(rules: Rules) -> dict[Ending, list[RuledDeck]]:
    """Return one game for every class of ending: each hand's score, size, and having an ace."""
    games: dict[Ending, list[RuledDeck]] = {ending: [] for ending in Ending}
    classes, held = cache(_classes), cache(_held)
    for pairs in final_hand_pairs(rules):
        game = _dealing(rules, pairs)
        for alike in product(classes(tuple(pairs.players)), classes(tuple(pairs.dealers))):
            # The two take suits from opposite ends, so they clash only if the deck has too few.
            for ours, theirs in islice(product(*alike), _TRIES_FOR_A_CLASS):
                player, dealer = (
                    held(ours, _SUITS, ours.score),
                    held(theirs, _REVERSED, theirs.score),
                )
                if not player.mask & dealer.mask:
                    ending = ending_of(rules, player.score, dealer.score)
                    games[ending].append(game(player, dealer))
                    break
    return {ending: sorted(found, key=_plainness) for ending, found in games.items() if found}


@cache
def unlike_endings(rules: Rules) -> dict[Ending, list[RuledDeck]]:
    """Return those classes of ending that bring something new, the plainest first.

    That is a new pair of scores with the size of the player's hand, or a new kind of either hand.
    """
    kept: dict[Ending, list[RuledDeck]] = {}
    for ending, games in ending_classes(rules).items():
        seen: set[tuple[object, ...]] = set()
        for game in games:
            player, dealer = (
                (rules.score(hand), len(hand), any(card[1] == 1 for card in hand))
                for hand in game.hands
            )
            traits = {(Side.PLAYER, player), (Side.DEALER, dealer), (player[:2], dealer[0])}
            if not traits <= seen:
                seen |= traits
                kept.setdefault(ending, []).append(game)
    return kept


def _plainness(game: RuledDeck) -> tuple[int, int]:
    return game.used, [card[1] for card in game.deck].count(1)


def _classes(hands: tuple[Values, ...]) -> list[list[Values]]:
    classes = defaultdict(list)
    for hand in hands:
        classes[hand.score, 1 in hand.values].append(hand)
    return list(classes.values())


def _with_suits(hands: list[Values], suits: tuple[str, ...]) -> list[_Held]:
    return [_held(hand, suits, i) for i, hand in enumerate(hands)]


def _held(hand: Values, suits: tuple[str, ...], variety: int) -> _Held:
    cards: list[Card] = []
    for i, value in enumerate(hand.values):
        before = hand.values[:i].count(value)
        if value == 10:
            cards.append(CARDS[suits[0], 10 + (variety + before) % 4])
        else:
            cards.append(CARDS[suits[before], value])
    return _Held(cards, hand.score, sum(1 << (_SUITS.index(s) + 4 * n) for s, n in cards))


def _dealing(rules: Rules, pairs: HandPairs) -> Callable[[_Held, _Held], RuledDeck]:
    """Return what makes the game of any two of these hands."""
    used, winner = len(pairs.deals), WINNERS[pairs.box]
    positions = {Side.PLAYER: count(), Side.DEALER: count(pairs.deals.count(Side.PLAYER))}
    in_order_dealt = itemgetter(*(next(positions[side]) for side in pairs.deals))

    def game(player: _Held, dealer: _Held) -> RuledDeck:
        deck = [*in_order_dealt(player.cards + dealer.cards), *_SPARE]
        hands = player.cards, dealer.cards
        return RuledDeck(deck, rules.result_of(winner, *hands), used, hands)

    return game
