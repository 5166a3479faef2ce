"""Running a learner's wiring beside the rules' own, and finding its first wrong arrow."""

from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from cardlab.assignments.twenty_one.cases import unlike_endings
from cardlab.assignments.twenty_one.engine import Box, Exit, Standing, Walk
from cardlab.assignments.twenty_one.rules import Side
from cardlab.assignments.twenty_one.wiring.puzzles import Puzzle, Wiring
from cardlab.twenty_one import Card


class Leg(NamedTuple):
    """A game's way from one action, through any questions, to the next."""

    exits: list[Exit]
    action: Box | None  # a deal or an end; None if the game never gets to one


@dataclass(frozen=True)
class Failure:
    """The smallest game that a wiring does not play by the rules, at the moment it goes wrong."""

    deck: list[Card]
    hands: dict[Side, list[Card]]
    path: list[Exit]  # up to the first wrong arrow, or to the dead end
    did: Leg
    due: Leg
    dead_end: bool


def first_failure(puzzle: Puzzle, wiring: Wiring) -> Failure | None:
    """Return None if the wiring plays rightly. A wrong arrow comes before any dead end."""
    if plays_rightly(puzzle, wiring):
        return None
    found = filter(None, (_failure(puzzle, wiring, deck) for deck in decks_for(puzzle)))
    first = min(found, key=lambda failure: failure.dead_end)
    if first.dead_end:
        return first
    after = first.did.exits[::-1].index(_wrong_arrow(puzzle, wiring, first.did))
    return replace(first, path=first.path[: len(first.path) - after])


def plays_rightly(puzzle: Puzzle, wiring: Wiring) -> bool:
    """Return whether a wiring always deals the cards that the rules deal, and ends as they do."""
    chart = replace(puzzle.engine, wiring=wiring)
    return all(
        _result(chart.walk(deck)) == _result(puzzle.engine.walk(deck)) for deck in decks_for(puzzle)
    )


@cache
def decks_for(puzzle: Puzzle) -> list[list[Card]]:
    """Return a few of the checker's decks, smallest first, that tell all about a chart.

    Between two cards, a chart knows only who was dealt the last, and how its questions are
    answered. Only some twenty such states can arise, so a deck is kept only if it has a new one.
    """
    engine, rules = puzzle.engine, puzzle.engine.rules
    games = [game for alike in unlike_endings(rules).values() for game in alike]
    decks, seen = [], set[object]()
    for game in sorted(games, key=lambda game: game.used):
        hands, known = {side: list[Card]() for side in Side}, len(seen)
        for side, card in zip(engine.walk(game.deck).deals, game.deck, strict=False):
            hands[side].append(card)
            player, dealer = hands[Side.PLAYER], hands[Side.DEALER]
            now = Standing(rules.score(player), rules.score(dealer), len(dealer))
            answers = [engine.questions[box](now) for box in puzzle.questions]
            seen.add((side, min(len(player + dealer), 5), *answers))  # the first 4 have one box
        if len(seen) > known:
            decks.append(game.deck)
    return sorted(decks, key=lambda deck: len(engine.walk(deck).deals))


def _result(walk: Walk) -> tuple[object, ...]:
    """Return the deals and the end. A part of the game can end at a box that has no arrow."""
    return walk.deals, walk.winner or (walk.halt, walk.path[-1])


def _failure(puzzle: Puzzle, wiring: Wiring, deck: list[Card]) -> Failure | None:
    """Return the first leg that is not the rules', with the path to its end."""
    engine, path = puzzle.engine, list[Exit]()
    legs = _legs(puzzle, wiring, deck), _legs(puzzle, engine.wiring, deck)
    for did, due in zip(*legs, strict=False):
        path += did.exits
        if did.action is not due.action:
            dealt = sum(len(engine.dealing.get(box, ())) for box, _ in path)
            cards, hands = deck[: len(engine.walk(deck).deals)], engine.walk(deck[:dealt]).hands
            return Failure(cards, hands, path, did, due, path[-1] not in wiring)
    return None


def _wrong_arrow(puzzle: Puzzle, wiring: Wiring, leg: Leg) -> Exit:
    """Return the arrow to change in a leg that goes wrong. It is never one of the rules' own.

    Best is one that alone stands between the chart and a right one, and next one that would also
    break the rules' chart.
    """
    right = puzzle.engine.wiring
    own = [way for way in leg.exits if wiring[way] is not right[way]]
    for way in reversed(own):
        if any(plays_rightly(puzzle, {**wiring, way: box}) for box in puzzle.targets):
            return way
    harmful = (way for way in own if not plays_rightly(puzzle, {**right, way: wiring[way]}))
    return next(harmful, own[-1])


def _legs(puzzle: Puzzle, wiring: Wiring, deck: list[Card]) -> list[Leg]:
    legs, exits = [], []
    for way in replace(puzzle.engine, wiring=wiring).walk(deck).path:
        if way[0] in puzzle.ends:
            break
        exits.append(way)
        if way in wiring and wiring[way] not in puzzle.questions:
            legs.append(Leg(exits, wiring[way]))
            exits = []
    return [*legs, Leg(exits, None)] if exits else legs
