"""A right wiring as comments to code from: its arrows turned into ifs and loops."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from textwrap import wrap

from cardlab.assignments.twenty_one.engine import Box, Exit
from cardlab.assignments.twenty_one.wiring.puzzles import Puzzle, Wiring
from cardlab.assignments.twenty_one.wiring.trial import exits_taken

_WIDTH = 72


@dataclass(frozen=True)
class OutlineIf:
    way: Exit
    then: Sequence["OutlineStep"]
    otherwise: Sequence["OutlineStep"] = ()


@dataclass(frozen=True)
class OutlineLoop:
    first: Box
    body: Sequence["OutlineStep"]
    way: Exit | None = None  # the condition, if the loop starts by asking whether to go on


class OutlineJump(Enum):
    AGAIN = "Go back to the top of the loop (continue)"
    OUT = "Leave the loop (break)"


@dataclass(frozen=True)
class GoBack:
    """A jump to the top of a loop that is not the innermost."""

    to: Box


OutlineStep = Box | OutlineIf | OutlineLoop | OutlineJump | GoBack


@dataclass(frozen=True)
class _Place:
    tops: tuple[Box, ...] = ()  # of the loops around it, the innermost last
    after: Box | None = None  # where the innermost loop leads
    join: Box | None = None  # where the branches of the innermost if meet


def outline(puzzle: Puzzle, wiring: Wiring) -> str:
    """Return indented comments that can be pasted into the body of play."""
    return "\n".join(_comments(puzzle, steps_of(puzzle, wiring), 1))


def steps_of(puzzle: Puzzle, wiring: Wiring) -> list[OutlineStep]:
    """Return a right wiring as nested steps.

    An arrow that no game takes was never judged. If one is missing or strays from the rules, they
    are all left out, and so are the questions that then have one answer.
    """
    used, reached = exits_taken(puzzle, wiring), puzzle.reached(wiring)
    unused = [way for way in puzzle.exits if way[0] in reached and way not in used]
    if all(wiring.get(way) is puzzle.engine.wiring[way] for way in unused):
        used |= set(unused)
    taken = {way: wiring[way] for way in used if way in wiring}

    def skipping(box: Box) -> Box:
        onward = [taken[way] for way in puzzle.exits_of(box) if way in taken]
        return skipping(onward[0]) if box in puzzle.questions and len(set(onward)) == 1 else box

    arrows = {way: skipping(box) for way, box in taken.items()}
    return _Nester(arrows).steps(arrows[Box.START, None], _Place())


class _Nester:
    def __init__(self, arrows: Wiring) -> None:
        self.arrows = arrows

    def onward(self, box: Box) -> list[Box]:
        ways = ((box, answer) for answer in (None, True, False))
        return [self.arrows[way] for way in ways if way in self.arrows]

    def ahead(self, boxes: list[Box], barriers: Sequence[Box | None]) -> list[Box]:
        """Return these boxes and all that they lead to, nearest first, never passing a barrier."""
        found = list(dict.fromkeys(boxes))
        for box in found:
            if box not in barriers:
                found += [each for each in dict.fromkeys(self.onward(box)) if each not in found]
        return found

    def steps(self, box: Box, place: _Place) -> list[OutlineStep]:
        if box is place.join:
            return []
        if box in place.tops:
            is_innermost = box is place.tops[-1]
            return [
                OutlineJump.AGAIN
                if is_innermost
                else OutlineJump.OUT
                if box is place.after
                else GoBack(box)
            ]
        if box is place.after:
            return [OutlineJump.OUT]
        barriers = (*place.tops, place.after, place.join)
        if box in self.ahead(self.onward(box), barriers):
            return self.loop(box, place)
        return self.starting_at(box, place)

    def starting_at(self, box: Box, place: _Place) -> list[OutlineStep]:
        if len(onward := self.onward(box)) < 2:
            return [box, *(self.steps(onward[0], place) if onward else ())]
        barriers = (*place.tops, place.after, place.join)
        yes, no = (self.ahead([each], barriers) for each in onward)
        shared = [each for each in yes if each in no and self.onward(each)]
        join = max(shared, key=lambda each: len(self.ahead([each], barriers)), default=None)
        if join is None:  # so a branch ends in a return or a jump, and the other needs no else
            first = min((True, False), key=lambda answer: self.weight(box, answer, place))
            then = self.steps(self.arrows[box, first], replace(place, join=None))
            return [OutlineIf((box, first), then), *self.steps(self.arrows[box, not first], place)]
        then, otherwise = (self.steps(each, replace(place, join=join)) for each in onward)
        branch = (
            OutlineIf((box, True), then, otherwise) if then else OutlineIf((box, False), otherwise)
        )
        return [branch, *self.steps(join, place)]

    def weight(self, box: Box, answer: bool, place: _Place) -> tuple[bool, int]:
        """Return a key that is least for the branch that reads best under an if."""
        ahead = self.ahead([self.arrows[box, answer]], (*place.tops, place.after, place.join))
        return any(each in ahead for each in (place.join, *place.tops[-1:])), len(ahead)

    def loop(self, top: Box, place: _Place) -> list[OutlineStep]:
        barriers = (*place.tops, place.after, place.join)
        ahead = [box for box in self.ahead([top], barriers) if box not in barriers]
        inside = [box for box in ahead if top in self.ahead([box], barriers)]
        beyond = [box for each in inside for box in self.onward(each) if box not in inside]
        after = next((box for box in beyond if self.onward(box)), None)
        body = _tidied(self.starting_at(top, _Place((*place.tops, top), after)))
        loop, first = OutlineLoop(top, body), body[0]
        if (
            isinstance(first, OutlineIf)
            and list(first.then) == [OutlineJump.OUT]
            and not first.otherwise
        ):
            loop = OutlineLoop(top, body[1:], (first.way[0], not first.way[1]))
        return [loop, *(self.steps(after, place) if after else ())]


def _tidied(body: Sequence[OutlineStep]) -> list[OutlineStep]:
    """Return a loop's body without the jump that its end makes anyway."""
    if body and body[-1] is OutlineJump.AGAIN:
        return list(body[:-1])
    if body and isinstance(last := body[-1], OutlineIf):
        return [
            *body[:-1],
            OutlineIf(last.way, _tidied(last.then) or last.then, _tidied(last.otherwise)),
        ]
    return list(body)


def _comments(puzzle: Puzzle, steps: Sequence[OutlineStep], depth: int) -> Iterator[str]:
    def comment(text: str) -> list[str]:
        margin = "    " * depth + "# "
        return wrap(text, _WIDTH, initial_indent=margin, subsequent_indent=f"{margin}  ")

    for step in steps:
        match step:
            case OutlineIf(way, then, otherwise):
                yield from comment(f"If {puzzle.fact(way)}:")
                yield from _comments(puzzle, then, depth + 1)
                if otherwise:
                    yield from comment("Else:")
                    yield from _comments(puzzle, otherwise, depth + 1)
            case OutlineLoop(_, body, way):
                yield from comment(f"While {puzzle.fact(way)}:" if way else "Repeat (while True):")
                yield from _comments(puzzle, body, depth + 1)
            case OutlineJump():
                yield from comment(step.value)
            case GoBack(to):
                yield from comment(f"Go back to the outer loop that starts at “{puzzle.label(to)}”")
            case Box():
                ending = ": return the result" if step in puzzle.ends else ""
                yield from comment(f"{puzzle.label(step)}{ending}")
