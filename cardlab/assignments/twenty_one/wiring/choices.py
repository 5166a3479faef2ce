"""Every choice that a chart can be faced with, and the smallest deck that leads to each.

Between two cards, a chart knows only which card was dealt last and how its questions are answered.
All the classes of ending together make about twenty such choices, so a chart that is right on these
few decks is right on every deck.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from cardlab.assignments.twenty_one.engine import Box, Exit, Standing
from cardlab.assignments.twenty_one.rules import Side
from cardlab.assignments.twenty_one.wiring.puzzles import Puzzle, Wiring
from cardlab.twenty_one import Card, generate_deck

_PLAIN_VALUES = (10, 8, 6, 9, 7, 5, 4, 3, 2)


class Choice(NamedTuple):
    after: Box  # Start, or a box that deals
    yes: frozenset[Box]  # the questions whose answer is now yes


class _Hand(NamedTuple):
    """As much of a hand as its score, now and later, depends on."""

    total: int  # with aces as 1
    aces: int  # at most two can count as 11


class _Table(NamedTuple):
    player: _Hand
    dealer: _Hand
    dealer_cards: int


_Games = dict[_Table, tuple[int, ...]]  # with the values of the cards dealt so far


def next_action(puzzle: Puzzle, wiring: Wiring, choice: Choice) -> tuple[Exit, Box | None]:
    """Return the last exit that a chart takes in making a choice, and where that leads.

    That is None at a dead end, and a question if the chart goes round in circles.
    """
    way: Exit = (choice.after, None)
    asked = set()
    while (box := wiring.get(way)) and box in puzzle.questions and box not in asked:
        asked.add(box)
        way = (box, box in choice.yes)
    return way, box


@cache
def actions_due(puzzle: Puzzle) -> dict[Choice, Box | None]:
    """Return what the rules do at each choice."""
    wiring = puzzle.engine.wiring
    return {choice: next_action(puzzle, wiring, choice)[1] for choice in decks_for(puzzle)}


@cache
def decks_for(puzzle: Puzzle) -> dict[Choice, list[Card]]:
    """Return a whole deck for each choice, starting with those that need the fewest cards."""
    engine, scores = puzzle.engine, cache(puzzle.engine.rules.with_high_aces)
    questions = [(box, engine.questions[box]) for box in puzzle.questions]
    answers = cache(lambda now: frozenset(box for box, ask in questions if ask(now)))
    opening: _Games = {_Table(_Hand(0, 0), _Hand(0, 0), 0): ()}
    waiting, decks, due, seen = deque([(Box.START, opening)]), {}, {}, set()
    while waiting:
        box, games = waiting.popleft()
        for side in engine.dealing.get(box, ()):
            games = _dealt(games, side)
        onward: dict[Box, _Games] = {}
        for table, values in sorted(games.items(), key=lambda game: game[1].count(1)):
            now = Standing(scores(*table.player), scores(*table.dealer), table.dealer_cards)
            opens_bust = box is Box.DEAL_FOUR and max(now.player, now.dealer) > engine.rules.limit
            if opens_bust or (box, table) in seen:
                continue
            seen.add((box, table))
            choice = Choice(box, answers(now))
            if choice not in decks:
                decks[choice] = _deck(values)
                due[choice] = next_action(puzzle, engine.wiring, choice)[1]
            if (action := due[choice]) and action not in puzzle.ends:
                onward.setdefault(action, {})[table] = values
        waiting += onward.items()
    start, first, *_ = decks
    return decks | {start: decks[first]}  # any deck will do there, so one whose opening is fair


def _dealt(games: _Games, side: Side) -> _Games:
    """Return all that the tables can become with one more card."""
    after: _Games = {}
    for (player, dealer, cards), values in games.items():
        if side is Side.PLAYER:
            for value, hand in _drawn(player, len(values)):
                after.setdefault(_Table(hand, dealer, cards), (*values, value))
        else:
            for value, hand in _drawn(dealer, len(values)):
                after.setdefault(_Table(player, hand, cards + 1), (*values, value))
    return after


@cache
def _drawn(hand: _Hand, turn: int) -> list[tuple[int, _Hand]]:
    """Return each value with the hand that it makes. The order makes examples varied and plain."""
    turn %= len(_PLAIN_VALUES)
    values = (*_PLAIN_VALUES[turn:], *_PLAIN_VALUES[:turn], 1)
    return [(v, _Hand(hand.total + v, min(hand.aces + (v == 1), 2))) for v in values]


def _deck(values: Sequence[int]) -> list[Card]:
    """Return the 52 cards, beginning with some of these values. High cards end the game soon."""
    rest = sorted(generate_deck(), key=lambda card: -card[1])
    return [*_picked(values, rest), *rest]


def _picked(values: Sequence[int], cards: list[Card]) -> Iterator[Card]:
    for turn, value in enumerate(values):
        fitting = [card for card in cards if min(card[1], 10) == value]
        card = fitting[5 * turn % len(fitting)]
        cards.remove(card)
        yield card
