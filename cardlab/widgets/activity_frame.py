"""What the controls of all activities share: the question, checking, help and saving."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import ipywidgets as w

from cardlab.cards import Picture
from cardlab.practice.activities import TITLES, Activity
from cardlab.practice.store import Entry, course_store
from cardlab.practice.verdict import Verdict
from cardlab.widgets.control import Control, View, button, mark, note, once, row
from cardlab.widgets.pictures import NOTHING, evidence, hints_so_far, notice, prose, stack, styled


class Form:
    """The part of an activity's control that takes the answer. Each kind has its own.

    An answer is anything that JSON can hold. A form calls `changed` when the learner changes it.
    """

    widgets: Sequence[w.Widget] = ()
    material: Picture = NOTHING  # shown under the question
    below: Sequence[w.Widget] = ()  # shown under the verdict
    blank: Picture = NOTHING  # a picture of the widgets, before any answer
    check_label = "Check"
    answer_is_the_cell = False  # if so, it is judged as the cell runs, and there is no button
    offers_answer = True  # after the last hint
    wrong_shows_answer = False
    changed: Callable[[], None] = staticmethod(lambda: None)

    def read(self) -> Any:
        """Return the answer as it stands."""
        raise NotImplementedError

    def write(self, answer: Any) -> None:
        """Put a saved answer back. One that no longer fits raises, and is passed over."""

    def judge(self) -> Verdict:
        raise NotImplementedError

    def picture(self) -> Picture:
        """Return a picture of the answer as it stands."""
        return NOTHING

    def summary(self, verdict: Verdict) -> str:
        """Return the answer as an instructor reads it, in a list of common wrong answers."""
        return str(self.read())

    def after(self, verdict: Verdict) -> Picture:
        """Return what follows the verdict, other than the explanation of a right answer."""
        return NOTHING

    def solution(self) -> Picture:
        """Return a right answer, for a learner who has no hints left."""
        raise NotImplementedError


class ActivityControl(Control):
    """The control of an activity, with the answer that was saved for it."""

    def __init__(self, activity: Activity, form: Form) -> None:
        self.activity, self.form, self.store = activity, form, course_store()
        self.entry = self.store.entry(activity.name)
        self.right_answer: Any = None  # the last that this control found right
        self.feedback = self.restored = NOTHING
        self.question = View(lambda: self.draw_question(self.badge()))
        self.said = View(lambda: self.feedback).add_class("cardlab-verdict")
        self.help, self.notice = View(self.draw_help), View(lambda: notice(self.store.notices()))
        self.helper = once(button("Hint", self.help_more))
        saving = note("Your answers and tries are saved.")
        if form.answer_is_the_cell:
            parts = [self.said, *form.below, row(self.helper, saving)]
        else:
            checker = button(form.check_label, self.check).add_class("cardlab-submit")
            checker.button_style = "primary"
            parts = [*form.widgets, row(checker, self.helper, saving), self.said, *form.below]
        super().__init__([self.question, *parts, self.help, self.notice], self.draw_unanswered)
        self.add_class("cardlab-activity").add_class("cardlab-saved").add_class("cardlab-entry")
        if form.answer_is_the_cell:
            self.check()
        else:
            self.restore()
        form.changed = self.changed

    def restore(self) -> None:
        if self.entry.answer is not None:
            with suppress(TypeError, ValueError, LookupError):
                self.form.write(self.entry.answer)
            if self.entry.checked and self.judge().is_answer:
                self.restored = self.feedback
            else:
                self.feedback = NOTHING
        self.show()

    def changed(self) -> None:
        if (answer := self.form.read()) != self.entry.answer:
            mark(self.said, "spent", True)  # still there to read, but of the answer before
            self.save(replace(self.saved(), answer=answer, checked=False))

    def check(self) -> None:
        verdict = self.judge()
        mark(self.said, "spent", False)
        if not verdict.is_answer:
            self.show()
            return
        entry = self.saved().tried(self.form.read(), verdict.right, self.form.summary(verdict))
        self.save(entry.after_showing() if self.form.wrong_shows_answer else entry)

    def judge(self) -> Verdict:
        verdict = self.form.judge()
        self.feedback = self.draw_verdict(verdict)
        if verdict.right:
            self.right_answer = self.form.read()
        return verdict

    def help_more(self) -> None:
        entry, hints = self.saved(), len(self.activity.hints)
        entry = replace(entry, hints=min(entry.hints + 1, hints + self.form.offers_answer))
        self.save(entry.after_showing() if entry.hints > hints else entry)

    def saved(self) -> Entry:
        """Return the entry as the file has it now. Another notebook may have changed it."""
        return self.store.entry(self.activity.name)

    def save(self, entry: Entry) -> None:
        self.entry = entry
        self.store.save(self.activity.name, entry)
        self.notice.refresh()
        self.show()

    def show(self) -> None:
        asked, hints, offers = self.entry.hints, len(self.activity.hints), self.form.offers_answer
        if asked < hints:
            self.helper.description = "Another hint" if asked else "Hint"
        else:
            self.helper.description = "Show an answer" if offers else "No more hints"
        # Not disabled, which would take the keyboard's place on the page away.
        mark(self.helper, "spent", asked >= hints + offers)
        mark(self.helper, "hidden", not (hints or offers))
        for view in (self.question, self.said, self.help):
            view.refresh()
        if self.entry.answer is not None:
            feedback = self.feedback if self.entry.checked else NOTHING
            self.keep_picture(stack(self.question.picture(), self.form.picture(), feedback))

    def badge(self) -> str:
        if not self.entry.done:
            return ""
        if self.form.read() == self.right_answer:
            return '<span class="cardlab-done">✓ Done</span>'
        return '<span class="cardlab-changed-since">Changed since it was right</span>'

    def draw_unanswered(self) -> Picture:
        """Return the cell's stored output, which is the same whatever was saved."""
        feedback = NOTHING if self.feedback is self.restored else self.feedback
        return stack(self.draw_question(), self.form.blank, feedback)

    def draw_question(self, badge: str = "") -> Picture:
        title, name = TITLES[self.activity.kind], self.activity.name
        head = f'<div class="cardlab-title"><b>{title}</b> <small>{name}</small> {badge}</div>'
        question = prose(self.activity.question)
        return stack(Picture(head, f"{title}: {name}"), question, self.form.material)

    def draw_verdict(self, verdict: Verdict) -> Picture:
        report = NOTHING
        if verdict.report is not None:
            report = Picture(verdict.report.html(), str(verdict.report))
            if not verdict.right:
                return report
        if not verdict.is_answer:
            return styled("plain", prose(verdict.why), evidence(verdict.rows))
        said = prose(verdict.why, "✓ Right." if verdict.right else "✗ Not right.")
        parts = [said, evidence(verdict.rows), self.form.after(verdict)]
        if verdict.right:
            return stack(styled("right", *parts, prose(self.activity.explanation)), report)
        return styled("wrong", *parts)

    def draw_help(self) -> Picture:
        hints, asked = self.activity.hints, max(self.entry.hints, 0)
        parts = hints_so_far(hints, asked)
        if self.form.offers_answer and asked > len(hints):
            parts += [prose("", "One right answer:"), self.form.solution()]
            parts += [prose(self.activity.explanation), prose("Now enter it yourself.")]
        return styled("help", *parts) if parts else NOTHING
