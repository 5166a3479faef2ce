"""What a learner has done, lesson by lesson."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from itertools import groupby
from pathlib import Path

from cardlab.errors import CardlabError
from cardlab.practice.lessons import LESSONS
from cardlab.practice.store import Store, course_store

_CELL = "text-align:left;padding:3px 16px 3px 0"


@dataclass(frozen=True)
class ActivityState:
    """Whether one activity is done."""

    lesson: str
    name: str
    kind: str
    done: bool


@dataclass(frozen=True, repr=False)
class Overview:
    """Every activity, in the order of the course."""

    activities: Sequence[ActivityState]
    notice: str = ""  # about the file of answers

    @property
    def next(self) -> ActivityState | None:
        """The first activity that is not done."""
        return next((each for each in self.activities if not each.done), None)

    def _lessons(self) -> list[tuple[str, list[ActivityState]]]:
        return [(name, list(part)) for name, part in groupby(self.activities, lambda a: a.lesson)]

    def _advice(self, lesson: str) -> str:
        total = f"{_tally(self.activities)} activities done."
        if self.next is None:
            return f"{total} Next: finish the two workbooks, and hand them in."
        return f"{total} Next: {self.next.name}, in {lesson}."

    def __repr__(self) -> str:
        lines = [self.notice] if self.notice else []
        for lesson, part in self._lessons():
            lines.append(f"{lesson}: {_tally(part)}")
            lines += [f"  {'✓' if a.done else '○'} {a.name} ({a.kind})" for a in part]
        return "\n".join([*lines, self._advice(f"{self.next.lesson}.ipynb" if self.next else "")])

    def _repr_html_(self) -> str:
        # Styles are inline, because an untrusted notebook strips <style>.
        rows = ""
        for lesson, part in self._lessons():
            marks = " ".join(map(_mark, part))
            left = next((each.name for each in part if not each.done), "")
            cells = [_link(lesson), marks, _tally(part), escape(left) or "All done"]
            rows += "<tr>" + "".join(f'<td style="{_CELL}">{cell}</td>' for cell in cells) + "</tr>"
        heads = ("Lesson", "Activities", "Done", "Next to do")
        head = "".join(f'<th style="{_CELL}">{text}</th>' for text in heads)
        notice = f"<p><b>Note:</b> {escape(self.notice)}</p>" if self.notice else ""
        advice = self._advice(_link(self.next.lesson) if self.next else "")
        return (
            f"{notice}<p><b>{advice}</b></p>"
            f'<table style="margin-left:0;font-size:inherit"><tr>{head}</tr>{rows}</table>'
            "<p><em>Run this cell again to bring it up to date.</em></p>"
        )


def progress() -> Overview:
    """Return which activities are done in this course folder, and where to go next."""
    return _progress(course_store())


def progress_in(folder: Path) -> Overview:
    """Return the progress that is saved in a folder, which must exist."""
    if not folder.is_dir():
        raise CardlabError(f"{folder} is not a folder. Name the one that holds your notebooks.")
    return _progress(Store(folder))


def _progress(store: Store) -> Overview:
    done = {name for name, entry in store.entries().items() if entry.done}
    activities = [
        ActivityState(lesson, each.name, each.kind.value, each.name in done)
        for lesson, part in sorted(LESSONS.items())
        for each in part
    ]
    return Overview(activities, store.notices())


def _tally(activities: Sequence[ActivityState]) -> str:
    return f"{sum(each.done for each in activities)} of {len(activities)}"


def _link(lesson: str) -> str:
    return f'<a href="{lesson}.ipynb">{lesson.replace("_", " ")}</a>'


def _mark(activity: ActivityState) -> str:
    title = escape(f"{activity.name} ({activity.kind})")
    if activity.done:
        return f'<b title="{title}" style="color:#2e9e4f">✓</b>'
    return f'<span title="{title}">○</span>'
