"""Finding the line at which the hands part from the rules, in a game that was traced.

Two of the play's lists are followed from the last position that was right. A turn's three steps
(the card leaves, the card arrives, the pair goes) may come in any order that makes sense.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product, takewhile
from typing import NamedTuple

from cardlab.assignments.old_maid.fouls import Breach, Foul
from cardlab.assignments.old_maid.holdings import Holdings, Place
from cardlab.assignments.old_maid.observer import Change, Line, Stretch
from cardlab.assignments.old_maid.position import Cards, Position, Turn, in_order
from cardlab.assignments.old_maid.referee import Ruling
from cardlab.assignments.old_maid.rules import Who
from cardlab.assignments.old_maid.screen import plain

_NO_LIST: Cards = ("something that is no list of cards",)


class _Hands(NamedTuple):
    human: Cards
    robot: Cards

    def of(self, who: Who) -> Cards:
        return self.human if who is Who.HUMAN else self.robot


class _Stage(NamedTuple):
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

    def leads_to(self, other: "_Stage") -> bool:
        turns, later = self.position.turns, other.position.turns
        return later[: len(turns)] == turns and (later != turns or other.steps >= self.steps)

    @property
    def hands(self) -> _Hands:
        if self.complete:
            return _Hands(self.position.human, self.position.robot)
        turn = self.position.turns[-1]
        takers = self.position.hand(turn.taker) if self.discarded else turn.with_card
        takers = takers if self.arrived else turn.takers
        givers = self.position.hand(turn.taker.other) if self.left else turn.givers
        return _Hands(takers, givers) if turn.taker is Who.HUMAN else _Hands(givers, takers)


class _Walk(NamedTuple):
    """How two lists went: the last stage that they kept to, and what they were after that."""

    stage: _Stage
    line: Line | None  # that brought them to the stage
    astray: Sequence[tuple[Line, _Hands]]
    alike: bool  # whether the two are kept in the same way, as both hands are likely to be


def parting(ruling: Ruling) -> Foul | None:
    """Return what went wrong after the last choice that was in order, if the lists show it."""
    if (foul := ruling.foul) and foul.printed:
        prints = ruling.stretches[len(ruling.positions) - 1].prints
        lines = {line for line, text in prints if foul.printed in plain(text)}
        return replace(foul, line=lines.pop() if len(lines) == 1 else None)
    last = min(len(ruling.positions), len(ruling.stretches) - 1)
    stretch = ruling.stretches[last]
    before = ruling.stretches[last - 1] if last else None
    starts = [ruling.positions[last - 1]] if last else ruling.opening
    stages = [_Stage(start) for start in starts]
    for start in starts:
        firsts = map(start.after, ruling.chosen) if last else list(start.unasked())[1:]
        stages += _stages(later for first in firsts for later in first.unasked())
    walks = list(_walks(starts[0], before.lists if before else {}, stretch.changes, stages))
    if not walks:
        return None
    walk = max(walks, key=_progress)
    if not (walk.astray or ruling.foul):
        return None  # a crash can come in the middle of a turn, and the last may be left undone
    if walk.stage.complete:
        return _between_turns(walk, before if walk.stage.position in starts else None, stretch)
    return _within_turn(walk)


def _stages(positions: Iterable[Position]) -> Iterator[_Stage]:
    for position in positions:
        pairs = bool(position.turns[-1].pair)
        yield _Stage(position)
        yield _Stage(position, arrived=False, discarded=False)
        yield _Stage(position, left=False)
        if pairs:
            yield _Stage(position, discarded=False)
            yield _Stage(position, left=False, discarded=False)


def _progress(walk: _Walk) -> tuple[int, ...]:
    stage = walk.stage
    return len(stage.position.turns), stage.steps, walk.alike, len(walk.astray)


def _walks(
    start: Position, lists: Holdings, changes: Sequence[Change], stages: list[_Stage]
) -> Iterator[_Walk]:
    """Yield the walk of each two variables that hold the hands at the start."""
    by_hands: dict[_Hands, list[_Stage]] = {}
    for stage in stages:
        by_hands.setdefault(stage.hands, []).append(stage)
    begun: set[tuple[Place, Place]] = set()
    for number, now in enumerate([lists, *(change.lists for change in changes)]):
        places = ([p for p in now if in_order(now[p]) == start.hand(who)] for who in Who)
        for human, robot in product(*places):
            if (human, robot) not in begun and (not lists or not number):
                begun.add((human, robot))
                yield _walk(stages[0], (human, robot), changes[number:], by_hands)


def _walk(
    stage: _Stage,
    places: tuple[Place, Place],
    changes: Sequence[Change],
    by_hands: dict[_Hands, list[_Stage]],
) -> _Walk:
    hands, last, astray = stage.hands, None, list[tuple[Line, _Hands]]()
    for line, lists in changes:
        scopes = {None, *(place[0] for place in lists)}
        if any(place[0] not in scopes for place in places):
            break  # the function that had them has returned
        now = _Hands(*(in_order(lists.get(place, _NO_LIST)) for place in places))
        if now == hands:
            continue
        if now == hands[::-1] and not astray:  # the two variables have changed places
            places = places[::-1]
            continue
        hands, onward = now, list(filter(stage.leads_to, by_hands.get(now, ())))
        if onward and not astray:
            stage, last = min(onward, key=lambda each: len(each.position.turns)), line
        else:
            astray.append((line, now))
    human, robot = places
    return _Walk(stage, last, astray, human[0] is robot[0] and len(human) == len(robot))


def _between_turns(walk: _Walk, asked: Stretch | None, stretch: Stretch) -> Foul | None:
    """Return what went wrong where a turn should have begun. `asked` ends with Human's choice."""
    position, later = walk.stage.position, [hands for _, hands in walk.astray[:3]]
    line = walk.astray[0][0] if walk.astray else stretch.line
    mover, number = position.mover, len(position.turns) + 1
    if position.winner:
        when = f"turn {number - 1}" if position.turns else "the opening discard"
        detail = f"After {when}, {position.winner} has no cards left, and has won."
        return Foul(Breach.GOES_ON, f"{detail} Yet {line} runs.") if line else None
    if not later:
        if not stretch.line:
            return None
        if asked:
            detail = f"In turn {number}, Human chooses, and is asked again with no card moved."
            return Foul(Breach.HANDS, detail, line)
        detail = f"Turn {number} is Robot's, and Human is asked to choose again."
        return Foul(Breach.TWICE, detail) if position.turns else None
    taken = [
        other.turns[-1]
        for who in Who
        for other in position._replace(mover=who).following()
        if _carried_out(other, later)
    ]
    # A pair that goes in one step looks the same whoever took the card.
    turn = (
        taken[0]
        if len(taken) == 1
        else next((t for t in taken if asked and t.taker is mover), None)
    )
    if turn and turn.taker is mover is Who.HUMAN:
        return _other_card(position, turn, asked, line)
    if turn and turn.taker is not mover and position.turns and not asked:
        return Foul(
            Breach.TWICE, f"Turn {number} is {mover}'s, and {turn.taker} takes {turn.card}."
        )
    whose = f"{mover}'s" if position.turns or asked else "the first"
    chose = f" Human chose {_chosen(position, asked)}." if asked else ""
    return _described(walk, f"They part from the rules in turn {number}, {whose}.{chose}")


def _carried_out(position: Position, later: Sequence[_Hands]) -> bool:
    """Return whether the hands go through the last turn of position, until the card has moved."""
    stages = {stage.hands: stage for stage in _stages([position])}
    steps = [stages[hands] for hands in takewhile(stages.__contains__, later)]
    return any(stage.left and stage.arrived for stage in steps)


def _chosen(position: Position, asked: Stretch) -> str:
    return f"position {asked.choice}, which is {_order(position, asked)[asked.choice - 1]}"


def _order(position: Position, asked: Stretch) -> Cards:
    return next(cards for cards in asked.lists.values() if in_order(cards) == position.robot)


def _other_card(position: Position, turn: Turn, asked: Stretch | None, line: Line | None) -> Foul:
    number = len(position.turns) + 1
    if not asked:
        return Foul(Breach.NOT_ASKED, f"In turn {number}, Human is just given {turn.card}.", line)
    is_next = _order(position, asked).index(turn.card) == asked.choice
    detail = f"In turn {number}, Human chose {_chosen(position, asked)}, and got {turn.card}."
    return Foul(Breach.NEXT_CARD if is_next else Breach.WRONG_CARD, detail, line)


def _within_turn(walk: _Walk) -> Foul:
    """Return what went wrong with a turn that was begun."""
    stage = walk.stage
    turn, number = stage.position.turns[-1], len(stage.position.turns)
    took = f"In turn {number}, {turn.taker} takes {turn.card}"
    missing = [
        (breach, detail)
        for done, breach, detail in (
            (stage.left, Breach.CARD_STAYS, f"{turn.taker.other} still has it"),
            (stage.arrived, Breach.CARD_LOST, f"it never reaches {turn.taker}'s hand"),
            (
                stage.discarded or not stage.arrived,
                Breach.PAIR_STAYS,
                f"keeps {' and '.join(turn.pair)}",
            ),
        )
        if not done
    ]
    if walk.astray and not _begins_a_turn(stage, walk.astray[0][1]):
        return _described(walk, f"{took}{'' if stage.left else ', and ' + missing[0][1]}.")
    details = ", and ".join(detail for _, detail in missing)
    breach = missing[0][0] if len(missing) == 1 else Breach.HANDS
    # No line is at fault for a step that is left out.
    ran = f" The last to change a hand in that turn is {walk.line}." if walk.line else ""
    return Foul(breach, f"{took}, and {details}.{ran}")


def _begins_a_turn(stage: _Stage, then: _Hands) -> bool:
    """Return whether the other player begins to take a card, with stage's turn unfinished."""
    turn, hands = stage.position.turns[-1], stage.hands
    lost, gained = _difference(hands.of(turn.taker), then.of(turn.taker))
    if lost or gained:
        return len(lost) == 1 and not gained and (stage.left or lost[0] != turn.card)
    lost, gained = _difference(hands.of(turn.taker.other), then.of(turn.taker.other))
    if lost:  # the card may have been paired as it arrived
        mates = [card for card in hands.of(turn.taker) if card[:-1] == lost[0][:-1]]
        return stage.left and len(lost) == 1 and not gained and bool(mates)
    return len(gained) == 1 and gained[0] in hands.of(turn.taker)


def _described(walk: _Walk, opening: str) -> Foul:
    """Return a foul that only says what the first wrong line did."""
    line, then = walk.astray[0]
    deeds = []
    for who in Who:
        lost, gained = _difference(walk.stage.hands.of(who), then.of(who))
        if then.of(who) == _NO_LIST:
            deeds.append(f"makes {who}'s hand {_NO_LIST[0]}")
        elif not then.of(who) and len(lost) > 1:
            deeds.append(f"empties {who}'s hand")
        else:
            if lost:
                deeds.append(f"takes {_few(lost)} out of {who}'s hand")
            if gained:
                deeds.append(f"puts {_few(gained)} into {who}'s hand")
    return Foul(Breach.HANDS, f"{opening} Then {line} {', and '.join(deeds)}.", line)


def _difference(before: Cards, after: Cards) -> tuple[list[str], list[str]]:
    """Return the cards that went, and those that came."""
    old, new = Counter(before), Counter(after)
    return list((old - new).elements()), list((new - old).elements())


def _few(cards: list[str]) -> str:
    more = f" and {len(cards) - 8} more" if len(cards) > 8 else ""
    return ", ".join(map(repr, cards[:8])) + more
