"""The result of a check, as text and as HTML."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cache
from pathlib import Path
from textwrap import indent
from typing import TYPE_CHECKING, Any, Literal

from jinja2 import Environment, PackageLoader, Template

from cardlab.cards import face, hand_html
from cardlab.running.values import written

if TYPE_CHECKING:
    from cardlab.checking.exercise import Exercise

Status = Literal["passed", "failed", "not_attempted"]

_VERDICTS = {
    "passed": ("✓", "passed", "#2e9e4f"),
    "failed": ("✗", "not right yet", "#d9412f"),
    "not_attempted": ("○", "not attempted", "#888"),
}
_short_name = cache(str)  # of a card. A wrong function's rows are made for hundreds of cases.


@dataclass(frozen=True)
class Row:
    """One labelled line of an example: some text, or some cards by their short names."""

    label: str
    text: str
    cards: Sequence[str] = ()


def value_row(label: str, value: object) -> Row:
    """Return a row that shows a value much as Python writes it."""
    return Row(label, written(value, 400))


def cards_row(label: str, cards: Any) -> Row:
    """Return a row that shows cards as cards, and anything else as Python writes it."""
    if isinstance(cards, list | tuple) and 0 < len(cards) <= 52:
        if all(faces := list(map(face, cards))):
            names = tuple(map(_short_name, faces))
            return Row(label, " ".join(names), names)
    if isinstance(cards, list | tuple) and not cards:
        return Row(label, "no cards")
    return value_row(label, cards)


@dataclass(frozen=True)
class Group:
    """A named group of cases, or a part of an unfinished function."""

    name: str
    tried: int
    passed: bool | None  # None if it was not judged

    def __str__(self) -> str:
        if self.passed is None:
            return f"○ {self.name}"
        if not self.passed:
            return f"✗ {self.name}"
        return f"✓ {self.name} ({self.tried:,} tried)" if self.tried else f"✓ {self.name}"


@dataclass(frozen=True, repr=False)
class Report:
    """What a check found. `status` is its verdict, and str() tells the rest."""

    function: str
    status: Status
    lesson: str
    says: str = ""
    groups: Sequence[Group] = ()
    rows: Sequence[Row] = ()
    call: str = ""  # opens the stepper on the run that is shown
    mistake: str = ""
    question: str = ""
    remarks: Sequence[str] = ()
    chart: str = ""  # DOT
    line: int | None = None  # the line to look at, numbered as in its file or cell
    line_in: str = ""  # the function that holds that line
    code: str = ""  # that line's text
    frequency: str = ""  # how often it goes wrong, as a sentence
    doubts: Sequence[str] = ()  # what the check could not be sure of, for a person to judge
    runaway: str = ""  # the ProblemKind, if a run had to be stopped
    unfinished: bool = False  # right so far; the groups are then the function's parts
    credit: float = 0.0  # the share of the function's marks, from 0 to 1

    @classmethod
    def unrunnable(cls, exercise: "Exercise", status: Status, reason: str) -> "Report":
        """Return the report on a function that could not be tried."""
        return cls(exercise.name, status, exercise.lesson, reason)

    def noting(self, *remarks: str) -> "Report":
        """Return this report with more remarks."""
        return replace(self, remarks=(*self.remarks, *remarks))

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Report":
        rebuilt: dict[str, Any] = {
            "groups": tuple(Group(**group) for group in data["groups"]),
            "rows": tuple(Row(r["label"], r["text"], tuple(r["cards"])) for r in data["rows"]),
            "remarks": tuple(data["remarks"]),
            "doubts": tuple(data["doubts"]),
        }
        return cls(**(data | rebuilt))

    @property
    def verdict(self) -> str:
        return "not finished yet" if self.unfinished else _VERDICTS[self.status][1]

    @property
    def pointer(self) -> str:
        """Such as 'Look at line 4', or ''."""
        if self.line is None:
            return ""
        within = f", in {self.line_in}" if self.line_in not in ("", self.function) else ""
        return f"Look at line {self.line}{within}"

    @property
    def notes(self) -> list[tuple[str, str]]:
        """The doubts and the remarks, each with its label."""
        doubts = [("Not sure", doubt) for doubt in self.doubts]
        return doubts + [("Note", remark) for remark in self.remarks]

    @property
    def heading_of_groups(self) -> str:
        failed = self.status == "failed" and self.groups and not self.unfinished
        return "What was tried:" if failed else ""

    def __repr__(self) -> str:
        width = max((len(row.label) for row in self.rows), default=0) + 3
        rows = [
            f"{row.label + ':':<{width}}" + indent(row.text, " " * width).lstrip(" ")
            for row in self.rows
        ]
        failed = self.status == "failed"
        groups = "\n".join(filter(None, [self.heading_of_groups, *map(str, self.groups)]))
        notes = [f"{label}: {text}" for label, text in self.notes]
        details = [
            "\n".join(rows),
            self.frequency,
            self.pointer and f"{self.pointer}:\n    {self.code}",
            self.mistake and f"Likely mistake: {self.mistake}\n{self.question}",
            self.call and "To see it yourself:\n" + indent(self.call, "    "),
            *notes,
        ]
        parts = [*details, groups] if self.heading_of_groups else [groups, *details]
        parts = [self.says, *parts, f"Lesson: {self.lesson}" if failed and self.lesson else ""]
        body = indent("\n\n".join(part for part in parts if part), "  ")
        return f"{_VERDICTS[self.status][0]} {self.function}: {self.verdict}\n{body}"

    def html(self, lesson_link: bool = False) -> str:
        """Return the report as HTML that needs no style sheet."""
        chart = ""
        if self.chart:
            from cardlab.charts.drawing import image_html

            chart = image_html(self.chart, f"Flowchart of {self.function}, with this run's path")
        sign, _, colour = _VERDICTS[self.status]
        return _template().render(
            report=self,
            sign=sign,
            colour="#c99700" if self.unfinished else colour,
            chart=chart,
            hand_html=hand_html,
            lesson_link=lesson_link,
            # A workbook that is given out alone has no lessons beside it.
            lesson_here=lesson_link and Path(self.lesson).is_file(),
        )

    def _repr_html_(self) -> str:
        return self.html(lesson_link=True)


@cache
def _template() -> Template:
    loader = PackageLoader("cardlab.checking", ".")
    pages = Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    return pages.get_template("report.html")
