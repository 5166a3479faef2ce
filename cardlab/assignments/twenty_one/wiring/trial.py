"""Running a learner's wiring on every class of ending, and finding its first wrong arrow."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from cardlab.assignments.twenty_one.engine import Box, Exit, Walk
from cardlab.assignments.twenty_one.rules import Side
from cardlab.assignments.twenty_one.wiring.choices import (
    actions_due,
    actions_due_card_by_card,
    decks_for,
    next_action,
)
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
    chart, found = replace(puzzle.engine, wiring=wiring), []
    for deck in decks_for(puzzle).values():
        right = puzzle.engine.walk(deck)
        path: list[Exit] = []
        theirs = _legs(puzzle, wiring, chart.walk(deck))
        ours = _legs(puzzle, puzzle.engine.wiring, right)
        for did, due in zip(theirs, ours, strict=False):
            if did.action is not due.action:
                dealt = sum(len(chart.dealing.get(box, ())) for box, _ in [*path, *did.exits])
                cards, hands = deck[: len(right.deals)], puzzle.engine.walk(deck[:dealt]).hands
                found.append(Failure(cards, hands, path, did, due, did.exits[-1] not in wiring))
                break
            path += did.exits
    if not found or _is_right_card_by_card(puzzle, wiring):
        return None
    first = min(found, key=lambda failure: (failure.dead_end, len(failure.deck)))
    if first.dead_end:
        return replace(first, path=[*first.path, *first.did.exits])
    path = [*first.path, *_to_wrong_arrow(puzzle, wiring, first.did.exits)]
    while wiring[path[-1]] is puzzle.engine.wiring[path[-1]]:  # the rules' own arrow is not wrong
        path.pop()
    return replace(first, path=path)


def exits_taken(puzzle: Puzzle, wiring: Wiring) -> set[Exit]:
    """Return the exits that some game leaves by, in a chart that plays rightly."""
    choices = list(actions_due(puzzle))
    if _is_right_card_by_card(puzzle, wiring):
        choices = [choice for choice, _ in actions_due_card_by_card(puzzle)]
    return {way for choice in choices for way in next_action(puzzle, wiring, choice)[0]}


def _is_right_card_by_card(puzzle: Puzzle, wiring: Wiring) -> bool:
    """Return whether a chart does without the opening box, as its loop deals those cards too."""
    choices = actions_due_card_by_card(puzzle)
    return all(next_action(puzzle, wiring, choice)[1] is due for choice, due in choices)


def _legs(puzzle: Puzzle, wiring: Wiring, walk: Walk) -> list[Leg]:
    legs, exits = [], []
    for way in walk.path:
        if way[0] in puzzle.ends:
            break
        exits.append(way)
        if way in wiring and wiring[way] not in puzzle.questions:
            legs.append(Leg(exits, wiring[way]))
            exits = []
    return [*legs, Leg(exits, None)] if exits else legs


def _to_wrong_arrow(puzzle: Puzzle, wiring: Wiring, exits: list[Exit]) -> list[Exit]:
    """Return the exits as far as the first whose arrow leaves no way to finish the chart rightly.

    An arrow that the rules spell out is never the one, so all of those are taken as settled.
    """
    kept = {way: box for way, box in wiring.items() if puzzle.engine.wiring[way] is box}
    for number, way in enumerate(exits[:-1], 1):
        if way not in kept:
            kept[way] = wiring[way]
            if not _can_be_finished(puzzle, kept, wiring):
                return exits[:number]
    return exits


def _can_be_finished(puzzle: Puzzle, kept: Wiring, own: Wiring, spare: int = 1) -> bool:
    """Return whether more arrows can make the kept ones play rightly.

    Trying every arrow takes minutes. So one that leads to a question is the learner's own or the
    rules', but for a spare one.
    """
    waiting: dict[Exit, set[Box | None]] = {}  # each dead end, and what is due when games meet it
    for choice, due in actions_due(puzzle).items():
        exits, box = next_action(puzzle, kept, choice)
        if box is None:
            waiting.setdefault(exits[-1], set()).add(due)
        elif box is not due:
            return False
    # Where most is still to be told apart, a wrong guess shows soonest.
    way = max(waiting, key=lambda each: len(waiting[each]), default=(Box.START, None))
    if len(waiting.get(way, ())) <= 1:
        return True  # each dead end can lead straight to the action that is due
    likely = (puzzle.engine.wiring[way], own.get(way))
    return any(
        _can_be_finished(puzzle, {**kept, way: box}, own, spare if box in likely else spare - 1)
        for box in puzzle.questions
        if spare or box in likely
    )
