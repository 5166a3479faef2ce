"""What the controls of all activities share: the question, checking, help and saving."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import ipywidgets as w

from cardlab.cards import Picture
from cardlab.errors import CardlabError
from cardlab.practice.activities import Activity, Kind
from cardlab.practice.store import course_store
from cardlab.practice.verdict import Verdict
from cardlab.widgets.control import Control, View, button, mark, once, row
from cardlab.widgets.pictures import NOTHING, evidence, notice, prose, stack, styled

_TITLES = {
    Kind.PREDICT: "Predict",
    Kind.TRACE: "Trace it",
    Kind.ORDER: "Put it in order",
    Kind.WRITE: "Write it",
    Kind.COMPLETE: "Complete it",
    Kind.MEND: "Mend it",
    Kind.BREAK: "Break it",
    Kind.WIRE: "Wire it",
}


class Form:
    """The part of an activity's control that takes the answer. Each kind has its own.

    An answer is anything that JSON can hold. A form calls `changed` when the learner changes it.
    """

    widgets: Sequence[w.Widget] = ()
    material: Picture = NOTHING  # shown under the question
    below: Sequence[w.Widget] = ()  # shown under the verdict
    unrun: Picture = NOTHING  # shown in place of the widgets, in a notebook that is not running
    verb = "Check"  # with none there is no button, and the answer is judged at once
    offers_answer = True
    changed: Callable[[], None] = staticmethod(lambda: None)

    def read(self) -> Any:
        """Return the answer as it stands."""
        raise NotImplementedError

    def write(self, answer: Any) -> None:
        """Put a saved answer back. One that no longer fits raises, and is passed over."""

    def judge(self) -> Verdict:
        """Return the verdict on the answer. Raise CardlabError if it is empty or nonsense."""
        raise NotImplementedError

    def after(self, verdict: Verdict) -> Picture:
        """Return what follows the verdict, other than the explanation of a right answer."""
        return NOTHING

    def solution(self) -> Picture:
        """Return a right answer, for a learner who has run out of hints."""
        raise NotImplementedError


def framed(activity: Activity, form: Form) -> Control:
    """Return the control of an activity, with the answer that was saved for it."""
    frame = _Frame(activity, form)
    parts = [frame.question, *form.widgets, frame.buttons, frame.said, *form.below]
    parts += [frame.help, frame.notice]
    if not form.verb:
        parts = [frame.question, frame.said, frame.buttons, frame.help, frame.notice]
    control = Control(parts, frame.still)
    control.add_class("cardlab-activity").add_class("cardlab-saved")
    if form.verb:
        control.add_class("cardlab-entry")
    return control


class _Frame:
    def __init__(self, activity: Activity, form: Form) -> None:
        self.activity, self.form, self.store = activity, form, course_store()
        self.entry = saved = self.store.entry(activity.name)
        self.steps_of_help = len(activity.hints) + int(form.offers_answer)
        self.feedback = self.restored = NOTHING
        self.question, self.said = View(self.draw_question), View(lambda: self.feedback)
        self.help, self.notice = View(self.draw_help), View(lambda: notice(self.store.notices()))
        self.helper = once(button("Hint", self.help_more))
        checker = button(form.verb, self.check).add_class("cardlab-submit")
        checker.button_style = "primary"
        self.buttons = row(checker, self.helper) if form.verb else row(self.helper)
        if not form.verb:
            self.check()
        elif saved.answer is not None:
            with suppress(TypeError, ValueError, LookupError):
                form.write(saved.answer)
                if saved.checked and form.read() == saved.answer:
                    self.feedback = self.restored = self.judged()[1]
        form.changed = self.changed
        self.show()

    def still(self) -> Picture:
        """Return the picture for a notebook's file, in which nothing that was saved is seen."""
        feedback = NOTHING if self.feedback is self.restored else self.feedback
        return stack(self.draw_question(done=False), self.form.unrun, feedback)

    def changed(self) -> None:
        if (answer := self.form.read()) != self.entry.answer:
            mark(self.said, "spent", True)  # still there to read, but of the answer before
            self.save(answer=answer, checked=False)

    def check(self) -> None:
        verdict, self.feedback = self.judged()
        mark(self.said, "spent", False)
        if verdict and not (verdict.report and verdict.report.status == "not_attempted"):
            done = self.entry.done or verdict.right
            self.save(answer=self.form.read(), checked=True, done=done)
        self.show()

    def help_more(self) -> None:
        self.save(hints=min(self.entry.hints + 1, self.steps_of_help))

    def save(self, **fields: Any) -> None:
        # Read again first, so as to keep what another notebook has saved for this activity.
        self.entry = replace(self.store.entry(self.activity.name), **fields)
        self.store.save(self.activity.name, self.entry)
        self.notice.refresh()
        self.show()

    def show(self) -> None:
        asked, hints = self.entry.hints, len(self.activity.hints)
        if asked < hints:
            self.helper.description = "Another hint" if asked else "Hint"
        else:
            self.helper.description = (
                "Show an answer" if self.form.offers_answer else "No more hints"
            )
        # Not disabled, which would take the keyboard's place on the page away.
        mark(self.helper, "spent", asked >= self.steps_of_help)
        mark(self.helper, "hidden", not self.steps_of_help)
        for view in (self.question, self.said, self.help):
            view.refresh()

    def judged(self) -> tuple[Verdict | None, Picture]:
        try:
            verdict = self.form.judge()
        except CardlabError as error:
            return None, notice(str(error))
        parts = []
        if verdict.right or verdict.why or not verdict.report:
            word = "✓ Right." if verdict.right else "✗ Not right."
            parts += [prose(verdict.why, word), evidence(verdict.rows)]
        parts.append(self.form.after(verdict))
        if verdict.right:
            parts.append(prose(self.activity.explanation))
        said = styled("right" if verdict.right else "wrong", *parts)
        if not verdict.report:
            return verdict, said
        report = Picture(verdict.report.html(), str(verdict.report))
        return verdict, stack(said, report) if said.text else report

    def draw_question(self, done: bool = True) -> Picture:
        title, name = _TITLES[self.activity.kind], self.activity.name
        tick = '<span class="cardlab-done">✓ Done</span>' if done and self.entry.done else ""
        head = f'<div class="cardlab-title"><b>{title}</b> <small>{name}</small>{tick}</div>'
        question = prose(self.activity.question)
        return stack(Picture(head, f"{title}: {name}"), question, self.form.material)

    def draw_help(self) -> Picture:
        hints, asked = self.activity.hints, max(self.entry.hints, 0)
        parts = [prose(h, f"Hint {n} of {len(hints)}.") for n, h in enumerate(hints[:asked], 1)]
        if self.form.offers_answer and asked > len(hints):
            parts += [prose("", "One right answer:"), self.form.solution()]
            parts += [prose(self.activity.explanation), prose("Now put it in yourself.")]
        return styled("help", *parts) if parts else NOTHING
