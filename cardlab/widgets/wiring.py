"""The form in which given boxes are connected, one arrow at a time, beside the growing chart."""

from functools import partial
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import ipywidgets as w

from cardlab.assignments.twenty_one.engine import Box, Exit
from cardlab.assignments.twenty_one.wiring.feedback import arrow_name, loose_ends
from cardlab.assignments.twenty_one.wiring.outline import outline
from cardlab.assignments.twenty_one.wiring.picture import drawing_of, kind_of
from cardlab.assignments.twenty_one.wiring.wrong_arrow import decks_for
from cardlab.cards import Picture
from cardlab.charts.drawing import FORMATS
from cardlab.errors import CardlabError
from cardlab.handin.saving import save
from cardlab.practice.activities import Wire
from cardlab.practice.store import course_store
from cardlab.practice.verdict import Verdict
from cardlab.practice.wiring import finished_drawing, judge_wiring
from cardlab.widgets.activity_frame import Form
from cardlab.widgets.control import View, button, mark, once, row
from cardlab.widgets.pictures import NOTHING, copyable, line, notice, prose, stack, styled

_SAVED_AS = "my_flowchart"


class WireForm(Form):
    """One exit is chosen. A box's button leads its arrow there, and chooses the next dead end."""

    def __init__(self, activity: Wire) -> None:
        self.puzzle = puzzle = activity.puzzle
        self.name, self.offers_answer = activity.name, activity.offers_answer
        self.last_saved = course_store().entry(self.name).answer
        self.news = ""
        decks_for(puzzle)  # now, so that the first Check does not wait for it
        self.wiring = dict(puzzle.given)
        self.chosen = puzzle.dead_ends(self.wiring)[0]
        self.path: list[Exit] = []
        self.passed = False
        self.earlier: list[tuple[dict[Exit, Box], Exit]] = []
        self.material = _rules(dict(puzzle.rules_shown))
        boxes = ", ".join(f"“{puzzle.label(box)}”" for box in puzzle.targets)
        self.blank = stack(line(f"The boxes: {boxes}."), drawing_of(puzzle, self.wiring).picture)

        self.chart = w.HTML().add_class("cardlab-sheet")
        self.prompt, self.loose = View(self.draw_prompt), View(self.draw_loose_ends)
        self.picker = w.Dropdown(description="Arrow").add_class("cardlab-arrow")
        self.picker.observe(lambda _: self.pick(), "index")
        self.boxes = {
            box: button(puzzle.label(box), partial(self.connect, box)) for box in puzzle.targets
        }
        for box, made in self.boxes.items():
            made.add_class(f"cardlab-{kind_of(puzzle, box)}")
        tools = row(self.picker, button("Erase", self.erase), button("Undo", self.undo))
        palette = once(row(*self.boxes.values())).add_class("cardlab-palette")
        self.widgets = [self.chart, self.prompt, palette, tools, self.loose]

        self.saved = w.HTML().add_class("cardlab-view")
        suffixes = [suffix for suffix in (".png", ".svg", ".pdf") if suffix in FORMATS]
        savers = [button(f"Save as {s[1:].upper()}", partial(self.save, s)) for s in suffixes]
        self.saving = row(*savers, self.saved)
        self.below = [self.saving]
        self.show()

    def caught_up(self) -> bool:
        """Take over a chart that another notebook has saved meanwhile. Return whether one was."""
        saved = course_store().entry(self.name).answer
        if not isinstance(saved, dict) or saved in (self.last_saved, self.read()):
            return False
        self.remember()
        self.path, self.passed, self.last_saved = [], False, saved
        self.news = "You changed this chart in another notebook. Here it is as you left it there."
        self.write(saved)
        self.changed()
        return True

    def connect(self, box: Box) -> None:
        if self.caught_up():
            return
        self.remember()
        is_new = box not in self.puzzle.reached(self.wiring)
        self.wiring[self.chosen] = box
        # Go on from a new box, or else with this question's other answer, or the first dead end.
        dead, near = self.puzzle.dead_ends(self.wiring), (box if is_new else None, self.chosen[0])
        nearest = [way for each in near for way in dead if way[0] is each]
        self.chosen = [*nearest, *dead, self.chosen][0]
        self.edited()

    def erase(self) -> None:
        if not self.caught_up() and self.chosen in self.wiring:
            self.remember()
            del self.wiring[self.chosen]
            self.edited()

    def remember(self) -> None:
        self.earlier.append((dict(self.wiring), self.chosen))

    def undo(self) -> None:
        if not self.caught_up() and self.earlier:
            self.wiring, self.chosen = self.earlier.pop()
            self.edited()

    def pick(self) -> None:
        if not self.showing and self.picker.index is not None:
            self.chosen, self.passed = self.puzzle.exits[self.picker.index], False
            self.show()

    def edited(self) -> None:
        self.path, self.passed, self.saved.value = [], False, ""
        self.last_saved, self.news = self.read(), ""
        self.show()
        self.changed()

    def show(self) -> None:
        puzzle, self.showing = self.puzzle, True
        names = tuple(arrow_name(puzzle, self.wiring, way) for way in puzzle.exits)
        with self.picker.hold_sync():
            if names != self.picker.options:
                self.picker.options = names
            self.picker.index = puzzle.exits.index(self.chosen)
        self.showing = False
        for box, made in self.boxes.items():
            mark(made, "target", not self.passed and self.wiring.get(self.chosen) is box)
        chosen = None if self.passed else self.chosen
        self.chart.value = drawing_of(
            puzzle, self.wiring, chosen=chosen, path=self.path
        ).picture.html
        mark(self.saving, "hidden", not (self.passed and puzzle.is_whole_game))
        self.prompt.refresh()
        self.loose.refresh()

    def draw_prompt(self) -> Picture:
        if self.passed:
            return styled(
                "prompt", prose("To change an arrow, choose it in the list below.", "It works.")
            )
        ask = "Which box comes next?"
        if self.chosen in self.wiring:
            ask = "To change where this arrow leads, choose another box."
        return styled("prompt", prose(ask, f"{self.puzzle.fact(self.chosen).capitalize()}."))

    def draw_loose_ends(self) -> Picture:
        if self.passed:
            return NOTHING
        said = loose_ends(self.puzzle, self.wiring)
        if not self.puzzle.dead_ends(self.wiring):
            said = ["No dead end is left. Press Check to run your chart.", *said]
        return styled("loose", line(" ".join([self.news, *said]).strip()))

    def read(self) -> dict[str, str]:
        return self.puzzle.stored(self.wiring)

    def write(self, answer: Any) -> None:
        if not isinstance(answer, dict):
            raise TypeError(answer)
        self.wiring = self.puzzle.restored(answer)
        self.chosen = [*self.puzzle.dead_ends(self.wiring), self.chosen][0]
        self.show()

    def judge(self) -> Verdict:
        self.caught_up()
        verdict, self.path = judge_wiring(self.puzzle, self.wiring)
        self.chosen, self.passed = [self.chosen, *self.path][-1], verdict.right
        self.show()
        return verdict

    def after(self, verdict: Verdict) -> Picture:
        if not (verdict.right and self.puzzle.is_whole_game):
            return NOTHING
        advice = (
            "Here it is as an outline. Paste it into your function in the workbook, and turn each "
            "line into code."
        )
        comments = copyable(outline(self.puzzle, self.wiring), "Copy the outline")
        return styled("outline", prose(advice), comments)

    def picture(self) -> Picture:
        return drawing_of(self.puzzle, self.wiring, path=self.path).picture

    def summary(self, verdict: Verdict) -> str:
        ways = self.path[-1:] or self.wiring  # the wrong arrow, if there is one
        return "\n".join(arrow_name(self.puzzle, self.wiring, way) for way in ways)

    def solution(self) -> Picture:
        puzzle = self.puzzle
        names = (arrow_name(puzzle, puzzle.engine.wiring, way) for way in puzzle.exits)
        return stack(*map(line, names))

    def save(self, suffix: str) -> None:
        path = Path(_SAVED_AS + suffix)
        try:
            with TemporaryDirectory() as scratch:
                finished_drawing(self.puzzle, self.wiring).save(scratch / path)
                backup = save(path, (scratch / path).read_bytes())
            said = f"Saved as {path}, in the list of files on the left."
            said += f" The one before is kept as {backup}." if backup else ""
        except CardlabError as error:
            said = str(error)
        self.saved.value = notice(said).html


def _rules(rules: dict[int, str]) -> Picture:
    items = "".join(f'<li value="{n}">{escape(rule)}</li>' for n, rule in rules.items())
    text = "\n".join(f"{n}. {rule}" for n, rule in rules.items())
    return Picture(f'<ol class="cardlab-rules">{items}</ol>', text)
