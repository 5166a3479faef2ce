"""Following the two variables that hold the hands, step by step through a recorded game.

A turn has three parts: the card leaves, the card arrives, and the pair goes. They may come in any
order that makes sense.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from cardlab.assignments.old_maid.position import Cards, Position, in_order
from cardlab.assignments.old_maid.rules import Who
from cardlab.running.recording import Frame, Step
from cardlab.running.values import Value

Hands = dict[Who, Cards]  # each in the order of its list

_DEEPEST = 3


class Stage(NamedTuple):
    """A moment in the last turn of `position`."""

    position: Position
    left: bool = True
    arrived: bool = True
    discarded: bool = True
    is_sure: bool = True  # False if a pair is gone, and either player may have made it

    @property
    def progress(self) -> tuple[int, int]:
        return len(self.position.turns), self.left + self.arrived + self.discarded

    @property
    def is_complete(self) -> bool:
        return self.left and self.arrived and self.discarded

    def leads_to(self, other: "Stage") -> bool:
        turns = self.position.turns
        return other.position.turns[: len(turns)] == turns and other.progress > self.progress

    def hand(self, who: Who) -> Cards:
        if self.is_complete:
            return self.position.hand(who)
        turn = self.position.turns[-1]
        if who is not turn.taker:
            return self.position.hand(who) if self.left else turn.givers
        if not self.arrived:
            return turn.takers
        return self.position.hand(who) if self.discarded else turn.with_card

    def fits(self, hands: Hands) -> bool:
        return all(in_order(hands[who]) == self.hand(who) for who in Who)


def stages_of(positions: Iterable[Position], discarded: Collection[Cards]) -> Iterator[Stage]:
    """Yield each moment that the last turn of each position can go through.

    `discarded` are the hands that were given to remove_pairs.
    """
    for position in positions:
        turn = position.turns[-1]
        is_sure = not turn.pair or turn.with_card in discarded
        yield Stage(position, is_sure=is_sure)
        yield Stage(position, arrived=False, discarded=False)
        if is_sure:  # or else this would also fit a player who takes from their own hand
            yield Stage(position, left=False)
        if turn.pair:
            yield Stage(position, discarded=False)
            yield Stage(position, left=False, discarded=False)


class Place(NamedTuple):
    """A variable of one of the running calls, or an item inside it."""

    depth: int
    function: str
    name: str
    items: tuple[int, ...] = ()

    def value(self, frames: Sequence[Frame]) -> Value | None:
        if self.depth >= len(frames) or frames[self.depth].title != self.function:
            return None
        value = frames[self.depth].variables.get(self.name)
        for at in self.items:
            value = value.items[at] if value and at < len(value.items) else None
        return value


def cards_of(value: Value) -> Cards:
    """Return the items of a list. Anything that is no card is there as Python writes it."""
    if value.plain:
        return (value.brief,)
    return tuple(item.card or item.brief for item in value.items)


def places_of(hand: Cards, frames: Sequence[Frame]) -> Iterator[Place]:
    """Yield each place that holds just these cards."""

    def search(value: Value, place: Place) -> Iterator[Place]:
        if not value.plain and value.length == len(hand) and in_order(value.cards) == hand:
            yield place
        elif not value.hand and len(place.items) < _DEEPEST:
            for at, item in enumerate(value.items):
                yield from search(item, place._replace(items=(*place.items, at)))

    for depth, frame in enumerate(frames):
        for name, value in frame.variables.items():
            yield from search(value, Place(depth, frame.title, name))


@dataclass
class History:
    """How far two variables kept to the rules, and the step at which they did not."""

    places: dict[Who, Place]
    first: Hands
    stage: Stage  # the last that they reached
    hands: Hands  # at that stage
    before_turn: Hands  # before the turn that the stage belongs to
    turn_began: Step | None = None
    wrong: tuple[Step, Hands] | None = None  # the first change after it, with what it left


def history_of(start: Position, stages: Sequence[Stage], steps: Sequence[Step]) -> History | None:
    """Return the history of the two variables that are most likely to be the hands.

    `stages` are all that the rules allow after start. None: no two variables hold its hands.
    """
    for at, step in enumerate(steps):
        found = [list(places_of(start.hand(who), step.before)) for who in Who]
        if all(found):
            pairs = (dict(zip(Who, pair, strict=True)) for pair in product(*found))
            return max((_followed(pair, start, stages, steps[at:]) for pair in pairs), key=_merit)
    return None


def _merit(history: History) -> tuple[object, ...]:
    human, robot = history.places.values()
    # The two hands are likely to be kept in the same way, and outside any helper.
    alike = human.depth == robot.depth and len(human.items) == len(robot.items)
    return history.stage.progress, alike, bool(history.wrong), -human.depth


def _followed(
    places: dict[Who, Place], start: Position, stages: Sequence[Stage], steps: Sequence[Step]
) -> History:
    values = {who: value for who in Who if (value := places[who].value(steps[0].before))}
    hands = {who: cards_of(values[who]) for who in Who}
    history = History(places, hands, Stage(start), hands, hands)
    for step in steps:
        now = {who: value for who in Who if (value := history.places[who].value(step.after))}
        if len(now) < 2:
            break  # the call that had them has returned
        if all(now[who].identity == values[who.other].identity != 0 for who in Who):
            history.places = {who: history.places[who.other] for who in Who}  # as taker and giver
            continue
        values, hands = now, {who: cards_of(now[who]) for who in Who}
        if history.stage.fits(hands):
            continue
        later = [stage for stage in stages if stage.fits(hands) and history.stage.leads_to(stage)]
        # A play may get back to the rules from a state that is none of the stages.
        # A card that is only missing shows no such return.
        if history.wrong:
            later = [stage for stage in later if stage.is_sure and stage.arrived]
        if not later:
            history.wrong = history.wrong or (step, hands)
            continue
        if history.stage.is_complete:
            history.before_turn, history.turn_began = history.hands, step
        history.stage = min(later, key=lambda stage: stage.progress)
        history.hands, history.wrong = hands, None
    return history
