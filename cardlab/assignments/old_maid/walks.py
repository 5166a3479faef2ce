"""Following two of a traced play's lists from the last position that was right.

A turn's three steps (the card leaves, the card arrives, the pair goes) may come in any order
that makes sense.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from cardlab.assignments.old_maid.holdings import Holdings, Place
from cardlab.assignments.old_maid.observer import Change, Line, Stretch
from cardlab.assignments.old_maid.position import Cards, Position, in_order
from cardlab.assignments.old_maid.rules import Who

NO_LIST: Cards = ("something that is no list of cards",)


class Hands(NamedTuple):
    human: Cards
    robot: Cards

    def of(self, who: Who) -> Cards:
        return self.human if who is Who.HUMAN else self.robot


class Stage(NamedTuple):
    """A moment in the last turn of `position`."""

    position: Position
    left: bool = True
    arrived: bool = True
    discarded: bool = True

    @property
    def complete(self) -> bool:
        return self.steps == 3

    @property
    def steps(self) -> int:
        return self.left + self.arrived + self.discarded

    def leads_to(self, other: "Stage") -> bool:
        turns, later = self.position.turns, other.position.turns
        return later[: len(turns)] == turns and (later != turns or other.steps >= self.steps)

    @property
    def hands(self) -> Hands:
        if self.complete:
            return Hands(self.position.human, self.position.robot)
        turn = self.position.turns[-1]
        takers = self.position.hand(turn.taker) if self.discarded else turn.with_card
        takers = takers if self.arrived else turn.takers
        givers = self.position.hand(turn.taker.other) if self.left else turn.givers
        return Hands(takers, givers) if turn.taker is Who.HUMAN else Hands(givers, takers)


class ListHistory(NamedTuple):
    """How two lists went: the last stage that they kept to, and what they were after that."""

    stage: Stage
    line: Line | None  # that brought them to the stage
    astray: Sequence[tuple[Line, Hands]]
    alike: bool  # whether the two are kept in the same way, as both hands are likely to be


def stages_of(positions: Iterable[Position]) -> Iterator[Stage]:
    """Yield each moment that the last turn of each position can go through."""
    for position in positions:
        pairs = bool(position.turns[-1].pair)
        yield Stage(position)
        yield Stage(position, arrived=False, discarded=False)
        yield Stage(position, left=False)
        if pairs:
            yield Stage(position, discarded=False)
            yield Stage(position, left=False, discarded=False)


def best_walk(
    start: Position, lists: Holdings, stretch: Stretch, stages: list[Stage]
) -> ListHistory | None:
    """Return how the two variables went that are most likely to be the hands.

    `lists` are those at the start of the stretch, and `stages` all that the rules allow in it.
    """
    return max(_walks(start, lists, stretch, stages), key=_progress, default=None)


def _progress(walk: ListHistory) -> tuple[int, ...]:
    stage = walk.stage
    # A variable such as `giver` holds now one player's hand, and now the other's.
    crossing = {
        who
        for _, hands in walk.astray
        for who in Who
        if len(set(hands.of(who)) & set(theirs := stage.hands.of(who.other))) > 1
        or hands.of(who) == theirs != ()
    }
    steady = len(crossing) != 1
    return len(stage.position.turns), stage.steps, walk.alike, steady, len(walk.astray)


def _walks(
    start: Position, lists: Holdings, stretch: Stretch, stages: list[Stage]
) -> Iterator[ListHistory]:
    """Yield the walk of each two variables that hold the hands at the start."""
    by_hands: dict[Hands, list[Stage]] = {}
    for stage in stages:
        by_hands.setdefault(stage.hands, []).append(stage)
    begun: set[tuple[Place, Place]] = set()
    changes = stretch.changes
    # When the last card is taken back, it looks as if the variables had changed places.
    taken_back = any(len(before) == 1 for before, _ in stretch.discards)
    for number, now in enumerate([lists, *(change.lists for change in changes)]):
        places = ([p for p in now if in_order(now[p]) == start.hand(who)] for who in Who)
        for human, robot in product(*places):
            if (human, robot) not in begun and (not lists or not number):
                begun.add((human, robot))
                yield _walk(stages[0], (human, robot), changes[number:], by_hands, taken_back)


def _walk(
    stage: Stage,
    places: tuple[Place, Place],
    changes: Sequence[Change],
    by_hands: dict[Hands, list[Stage]],
    taken_back: bool,
) -> ListHistory:
    hands, last, astray = stage.hands, None, list[tuple[Line, Hands]]()
    for line, lists in changes:
        scopes = {None, *(place[0] for place in lists)}
        if any(place[0] not in scopes for place in places):
            break  # the function that had them has returned
        now = Hands(*(in_order(lists.get(place, NO_LIST)) for place in places))
        if now == hands:
            continue
        if now == hands[::-1] and not astray and not (taken_back and () in now):
            places = places[::-1]  # the two variables have changed places
            continue
        hands, onward = now, list(filter(stage.leads_to, by_hands.get(now, ())))
        if onward and not astray:
            stage, last = min(onward, key=lambda each: len(each.position.turns)), line
        else:
            astray.append((line, now))
    human, robot = places
    return ListHistory(stage, last, astray, human[0] is robot[0] and len(human) == len(robot))
