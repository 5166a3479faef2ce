"""A right wiring as comments to code from: its arrows turned into ifs and loops."""

from dataclasses import replace
from textwrap import fill
from typing import NamedTuple

from cardlab.assignments.twenty_one.engine import Box
from cardlab.assignments.twenty_one.wiring.puzzles import Puzzle, Wiring
from cardlab.assignments.twenty_one.wiring.wrong_arrow import decks_for

_WIDTH = 72
_INDENT = "    "


class _Place(NamedTuple):
    """The boxes at which a run of lines stops."""

    top: Box | None = None  # of the loop that it is in
    after: Box | None = None  # where that loop leads
    join: Box | None = None  # where the lines that follow it begin
    outer: Box | None = None  # the top of the loop around that loop


def outline(puzzle: Puzzle, wiring: Wiring) -> str:
    """Return indented comments that can be pasted into the body of play."""
    arrows, comments = _arrows_that_matter(puzzle, wiring), []
    for line in _indented(_Nester(puzzle, arrows).lines(arrows[Box.START, None], _Place())):
        margin = line.removesuffix(text := line.lstrip()) + "# "
        comments.append(fill(text, _WIDTH, initial_indent=margin, subsequent_indent=f"{margin}  "))
    return "\n".join(comments)


def _arrows_that_matter(puzzle: Puzzle, wiring: Wiring) -> Wiring:
    """Return a right wiring without the questions that have only one answer.

    An arrow that no game takes was never judged. If one is missing or strays from the rules, they
    are all left out.
    """
    chart, reached = replace(puzzle.engine, wiring=wiring), puzzle.reached(wiring)
    used = {way for deck in decks_for(puzzle) for way in chart.walk(deck).path}
    unused = [way for way in puzzle.exits if way[0] in reached and way not in used]
    if all(wiring.get(way) is puzzle.engine.wiring[way] for way in unused):
        used |= set(unused)

    def skipping(box: Box) -> Box:
        onward = {wiring[way] for way in puzzle.exits_of(box) if way in used}
        return skipping(*onward) if box in puzzle.questions and len(onward) == 1 else box

    return {way: skipping(wiring[way]) for way in used}


class _Nester(NamedTuple):
    puzzle: Puzzle
    arrows: Wiring

    def onward(self, box: Box) -> list[Box]:
        """Return where a box leads: yes before no."""
        return [self.arrows[way] for way in self.puzzle.exits_of(box) if way in self.arrows]

    def ahead(self, place: _Place, *boxes: Box) -> list[Box]:
        """Return these boxes and all that they lead to within a place, nearest first."""
        found = list(boxes)
        for box in found:
            if box not in place:
                found += [each for each in self.onward(box) if each not in found]
        return found

    def lines(self, box: Box, place: _Place) -> list[str]:
        if box is place.join:
            return []
        if box is place.top:
            return ["Go back to the top of the loop (continue)"]
        if box is place.after:
            return ["Leave the loop (break)"]
        if box is place.outer:
            return [f"Go back to the outer loop that starts at “{self.puzzle.label(box)}”"]
        is_top = box in self.ahead(place, *self.onward(box))
        return self.loop(box, place) if is_top else self.starting_at(box, place)

    def starting_at(self, box: Box, place: _Place) -> list[str]:
        if box in self.puzzle.ends:
            return [f"{self.puzzle.label(box)}: return the result"]
        if box not in self.puzzle.questions:
            return [self.puzzle.label(box), *self.lines(self.arrows[box, None], place)]
        ahead = {answer: self.ahead(place, self.arrows[box, answer]) for answer in (True, False)}
        shared = [each for each in ahead[True] if each in ahead[False] and self.onward(each)]
        join = max(shared, key=lambda each: len(self.ahead(place, each)), default=None)
        if join is None:  # so one branch ends in a return or a jump, and the other needs no else
            goes_on = {a: place.join in ahead[a] or place.top in ahead[a] for a in ahead}
            first = min(ahead, key=lambda answer: (goes_on[answer], len(ahead[answer])))
            then = self.lines(self.arrows[box, first], place._replace(join=None))
            rest = self.lines(self.arrows[box, not first], place)
            return [f"If {self.puzzle.fact((box, first))}:", *_indented(then), *rest]
        yes, no = (self.lines(each, place._replace(join=join)) for each in self.onward(box))
        branches = [f"If {self.puzzle.fact((box, bool(yes)))}:", *_indented(yes or no)]
        if yes and no:
            branches += ["Else:", *_indented(no)]
        return [*branches, *self.lines(join, place)]

    def loop(self, top: Box, place: _Place) -> list[str]:
        inside = [box for box in self.ahead(place, top) if top in self.ahead(place, box)]
        beyond = [box for each in inside for box in self.onward(each) if box not in inside]
        after = next((box for box in beyond if self.onward(box)), None)
        within = _Place(top, after, join=top, outer=place.top)
        if after in self.onward(top):
            stay = top, self.arrows[top, True] is not after
            head, body = f"While {self.puzzle.fact(stay)}:", self.lines(self.arrows[stay], within)
        else:
            head, body = "Repeat (while True):", self.starting_at(top, within)
        return [head, *_indented(body), *(self.lines(after, place) if after else ())]


def _indented(lines: list[str]) -> list[str]:
    return [_INDENT + line for line in lines]
