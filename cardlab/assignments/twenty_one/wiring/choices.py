"""Every choice that a chart can be faced with, and the smallest deck that leads to each.

Between two cards, a chart knows only which card was dealt last and how its questions are answered.
All the classes of ending together make about twenty such choices, so a chart that is right on these
few decks is right on every deck.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from cardlab.assignments.twenty_one.endings import IN_DECK
from cardlab.assignments.twenty_one.engine import Box, Exit, Standing
from cardlab.assignments.twenty_one.rules import Rules, Side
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
_OPENING: _Games = {_Table(_Hand(0, 0), _Hand(0, 0), 0): ()}


def next_action(puzzle: Puzzle, wiring: Wiring, choice: Choice) -> tuple[list[Exit], Box | None]:
    """Return the exits that a chart takes in making a choice, and where the last one leads.

    That is None at a dead end, and a question if the chart asks the same questions for ever.
    """
    exits: list[Exit] = [(choice.after, None)]
    while (box := wiring.get(exits[-1])) and box in puzzle.questions:
        if (way := (box, box in choice.yes)) in exits:
            break
        exits.append(way)
    return exits, box


@cache
def actions_due_card_by_card(puzzle: Puzzle) -> list[tuple[Choice, Box | None]]:
    """Return the same as actions_due, for a chart that deals the opening cards one at a time."""
    dealing = puzzle.engine.dealing
    boxes = {sides[0]: box for box, sides in dealing.items() if len(sides) == 1}
    found: list[tuple[Choice, Box | None]] = []
    games, last = _OPENING, Box.START
    for side in dealing[Box.DEAL_FOUR]:
        answers = {_yes(puzzle, _standing(puzzle.engine.rules, table)) for table in games}
        found += [(Choice(last, yes), boxes[side]) for yes in answers]
        games, last = _dealt(games, side), boxes[side]
    for (after, yes), due in actions_due(puzzle).items():
        if after is not Box.START:
            found.append((Choice(last if after is Box.DEAL_FOUR else after, yes), due))
    return found


@cache
def actions_due(puzzle: Puzzle) -> dict[Choice, Box | None]:
    """Return what the rules do at each choice."""
    wiring = puzzle.engine.wiring
    return {choice: next_action(puzzle, wiring, choice)[1] for choice in decks_for(puzzle)}


@cache
def decks_for(puzzle: Puzzle) -> dict[Choice, list[Card]]:
    """Return a whole deck for each choice, starting with those that need the fewest cards."""
    engine, answers = puzzle.engine, cache(partial(_yes, puzzle))
    waiting, decks, due, seen = deque([(Box.START, _OPENING)]), {}, {}, set()
    while waiting:
        box, games = waiting.popleft()
        for side in engine.dealing.get(box, ()):
            games = _dealt(games, side)
        onward: dict[Box, _Games] = {}
        for table, values in sorted(games.items(), key=lambda game: game[1].count(1)):
            now = _standing(engine.rules, table)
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


def _standing(rules: Rules, table: _Table) -> Standing:
    score = rules.with_high_aces
    return Standing(score(*table.player), score(*table.dealer), table.dealer_cards)


def _yes(puzzle: Puzzle, now: Standing) -> frozenset[Box]:
    return frozenset(box for box in puzzle.questions if puzzle.engine.questions[box](now))


def _dealt(games: _Games, side: Side) -> _Games:
    """Return all that the tables can become with one more card."""
    after: _Games = {}
    for (player, dealer, cards), values in games.items():
        to_player = side is Side.PLAYER
        for value, hand in _drawn(player if to_player else dealer, len(values)):
            table = (hand, dealer, cards) if to_player else (player, hand, cards + 1)
            if table not in after and values.count(value) < IN_DECK[value]:
                after[_Table(*table)] = (*values, value)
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
