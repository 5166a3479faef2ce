"""What a learner has done, lesson by lesson."""

import ast
import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from html import escape
from pathlib import Path
from warnings import catch_warnings

from cardlab.errors import CardlabError
from cardlab.practice.activities import Activity
from cardlab.practice.challenges import CHALLENGES
from cardlab.practice.lessons import LESSONS
from cardlab.practice.store import FILENAME, Entry, Store, course_store

_CELL = "text-align:left;padding:3px 16px 3px 0"
_KEY = "✓ solved   ◐ done after an answer was shown   ○ not done"
_SAVED = (
    "Your answers, the number of tries and your first answer to each activity are saved in {}. "
    "Nothing is sent anywhere. If your instructor asks for your progress, hand in that file."
)


class State(Enum):
    SOLVED = "✓"
    SHOWN = "◐"
    TO_DO = "○"

    @classmethod
    def of(cls, entry: Entry) -> "State":
        return cls.TO_DO if not entry.done else cls.SHOWN if entry.shown else cls.SOLVED


@dataclass(frozen=True)
class ActivityState:
    """Whether one activity is done."""

    lesson: str
    name: str
    kind: str
    done: bool


@dataclass(frozen=True)
class _Row:
    title: str
    notebook: str  # in which to do the next step
    steps: Mapping[str, State]


@dataclass(frozen=True, repr=False)
class Overview:
    """Every activity in the order of the course, then the workbooks, and last their challenges."""

    lessons: Mapping[str, Sequence[Activity]]
    entries: Mapping[str, Entry]
    folder: Path
    notice: str = ""  # about the file of answers

    @property
    def activities(self) -> list[ActivityState]:
        return [
            ActivityState(lesson, each.name, each.kind, self._state(each.name) is not State.TO_DO)
            for lesson, activities in self.lessons.items()
            for each in activities
        ]

    def _state(self, name: str) -> State:
        return State.of(self.entries.get(name, Entry()))

    def _rows(self) -> list[_Row]:
        rows = [
            _Row(lesson, f"{lesson}.ipynb", {a.name: self._state(a.name) for a in activities})
            for lesson, activities in self.lessons.items()
        ]
        whole_course = not lessons_present(self.folder)
        offered = [
            each
            for each in CHALLENGES.values()
            if whole_course or _offers_challenge(self.folder / f"{each.workbook}.ipynb")
        ]
        for each in offered:
            steps = {"pass every check, and run the last cell": self._state(each.workbook)}
            rows.append(_Row(each.workbook, f"{each.workbook}.ipynb", steps))
        for each in offered:
            opened = each.name if (self.folder / f"{each.name}.ipynb").exists() else each.workbook
            steps = {"the same game with new rules": self._state(each.name)}
            rows.append(_Row(each.name, f"{opened}.ipynb", steps))
        return rows

    def _summary(self, rows: Sequence[_Row], as_html: bool) -> str:
        states = [self._state(each.name) for each in self.activities]
        said = f"{_tally(states)} activities done"
        if shown := states.count(State.SHOWN):
            said += f": {states.count(State.SOLVED)} solved, and {shown} after an answer was shown"
        for row in rows:
            if step := _next_in(row):
                where = _link(row.notebook, row.notebook) if as_html else row.notebook
                return f"{said}. Next: {step}, in {where}."
        return f"{said}. If you have not handed in your workbooks yet, do that next."

    def __repr__(self) -> str:
        rows, lines = self._rows(), [self.notice] if self.notice else []
        for row in rows:
            lines.append(f"{row.title}: {_tally(list(row.steps.values()))}")
            lines += [f"  {state.value} {name}" for name, state in row.steps.items()]
        return "\n".join([*lines, _KEY, _SAVED.format(FILENAME), self._summary(rows, False)])

    def _repr_html_(self) -> str:
        # Styles are inline, because an untrusted notebook strips <style>.
        rows, heads = self._rows(), ("Notebook", "Activities", "Done", "Next to do")
        table = "<tr>" + "".join(f'<th style="{_CELL}">{text}</th>' for text in heads) + "</tr>"
        for row in rows:
            cells = [
                _link(row.notebook, row.title.replace("_", " ")),
                " ".join(map(_mark, row.steps, row.steps.values())),
                _tally(list(row.steps.values())),
                escape(_next_in(row)) or "All done",
            ]
            table += (
                "<tr>" + "".join(f'<td style="{_CELL}">{cell}</td>' for cell in cells) + "</tr>"
            )
        notice = f"<p><b>Note:</b> {escape(self.notice)}</p>" if self.notice else ""
        file = f'<a class="cardlab-download" href="{FILENAME}" download="{FILENAME}">{FILENAME}</a>'
        return (
            f"{notice}<p><b>{self._summary(rows, True)}</b></p>"
            f'<table style="margin-left:0;font-size:inherit">{table}</table>'
            f'<p style="white-space:pre-wrap">{_KEY}</p><p>{_SAVED.format(file)}</p>'
            "<p><em>Run this cell again to update the table.</em></p>"
        )


def progress() -> Overview:
    """Return what is done in this course folder, and where to go next."""
    return _progress(course_store())


def progress_in(folder: Path) -> Overview:
    """Return the progress that is saved in a folder, which must exist."""
    if not folder.is_dir():
        raise CardlabError(f"{folder} is not a folder. Name the one that holds your notebooks.")
    return _progress(Store(folder))


def lessons_in(folder: Path | None) -> Mapping[str, Sequence[Activity]]:
    """Return the lessons whose notebooks are in a folder, or all of them if it holds no course."""
    present = lessons_present(folder) if folder else []
    return {name: LESSONS[name] for name in present or sorted(LESSONS)}


def _progress(store: Store) -> Overview:
    folder = store.path.parent
    return Overview(lessons_in(folder), store.entries(), folder, store.notices())


def lessons_present(folder: Path) -> list[str]:
    """Return the names of the lessons whose notebooks are in a folder."""
    return sorted({path.stem for path in folder.glob("*.ipynb")} & LESSONS.keys())


def _offers_challenge(workbook: Path) -> bool:
    """Return whether a workbook has the cell that offers one. An old copy or an edition has not."""
    with suppress(OSError, ValueError, LookupError):
        for cell in reversed(json.loads(workbook.read_bytes())["cells"]):
            with suppress(SyntaxError), catch_warnings(action="ignore"):
                nodes = ast.walk(ast.parse("".join(cell["source"])))
                if any(isinstance(n, ast.Attribute) and n.attr == "next_challenge" for n in nodes):
                    return True
    return False


def _next_in(row: _Row) -> str:
    return next((name for name, state in row.steps.items() if state is State.TO_DO), "")


def _tally(states: Sequence[State]) -> str:
    return f"{len(states) - states.count(State.TO_DO)} of {len(states)}"


def _link(notebook: str, text: str) -> str:
    return f'<a href="{notebook}">{text}</a>'


def _mark(name: str, state: State) -> str:
    colour = {State.SOLVED: "#2e9e4f", State.SHOWN: "#b26a00"}.get(state, "inherit")
    return f'<b title="{escape(name)}" style="color:{colour}">{state.value}</b>'
