"""The result of a check, as text and as HTML."""

import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cache
from textwrap import indent
from typing import TYPE_CHECKING, Any, Literal

from jinja2 import Environment, PackageLoader, Template

from cardlab.cards import face, hand_html, is_hand

if TYPE_CHECKING:
    from cardlab.checking.exercise import Exercise

Status = Literal["passed", "failed", "not_attempted"]

_VERDICTS = {
    "passed": ("✓", "passed", "#2e9e4f"),
    "failed": ("✗", "not right yet", "#d9412f"),
    "not_attempted": ("○", "not attempted", "#888"),
}


@dataclass(frozen=True)
class Row:
    """One labelled line of an example: some text, or some cards by their short names."""

    label: str
    text: str
    cards: Sequence[str] = ()


def value_row(label: str, value: object) -> Row:
    """Return a row that shows a value as Python writes it."""
    try:
        text = re.sub(r" at 0x\w+", "", repr(value))
    except Exception:
        text = f"a value of type {type(value).__name__} that cannot be shown"
    return Row(label, text if len(text) <= 400 else text[:400] + " …")


def cards_row(label: str, cards: Any) -> Row:
    """Return a row that shows cards as cards, and anything else as Python writes it."""
    if is_hand(cards) and len(cards) <= 52:
        names = tuple(str(face(card)) for card in cards)
        return Row(label, " ".join(names), names)
    if isinstance(cards, list | tuple) and not cards:
        return Row(label, "no cards")
    return value_row(label, cards)


@dataclass(frozen=True)
class Group:
    """A named group of cases. A group stops at its first failure."""

    name: str
    tried: int  # 0 if it cannot be judged in full until the other groups pass
    passed: bool

    def __str__(self) -> str:
        if not self.passed:
            return f"✗ {self.name}"
        if not self.tried:
            return f"○ {self.name} (no fault seen so far)"
        return f"✓ {self.name} ({self.tried:,} tried)"


@dataclass(frozen=True, repr=False)
class Report:
    """What a check found. `status` is its verdict, and str() tells the rest."""

    function: str
    status: Status
    lesson: str
    says: str = ""
    groups: Sequence[Group] = ()
    rows: Sequence[Row] = ()
    call: str = ""
    mistake: str = ""
    question: str = ""
    remarks: Sequence[str] = ()
    chart: str = ""  # DOT

    @classmethod
    def unrunnable(cls, exercise: "Exercise", status: Status, reason: str) -> "Report":
        """Return the report on a function that could not be tried."""
        return cls(exercise.name, status, exercise.lesson, reason)

    @property
    def credit(self) -> float:
        """The share of the groups that passed."""
        # Keeping the rest of the contract earns nothing for a function that gets nothing right.
        if not any(group.passed and group.tried for group in self.groups):
            return 0.0
        return sum(group.passed for group in self.groups) / len(self.groups)

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Report":
        rebuilt: dict[str, Any] = {
            "groups": tuple(Group(**group) for group in data["groups"]),
            "rows": tuple(Row(r["label"], r["text"], tuple(r["cards"])) for r in data["rows"]),
            "remarks": tuple(data["remarks"]),
        }
        return cls(**(data | rebuilt))

    def __repr__(self) -> str:
        sign, verdict, _ = _VERDICTS[self.status]
        width = max((len(row.label) for row in self.rows), default=0) + 3
        rows = [
            f"{row.label + ':':<{width}}" + indent(row.text, " " * width).lstrip(" ")
            for row in self.rows
        ]
        failed, groups = self.status == "failed", [str(group) for group in self.groups]
        notes = [f"Note: {remark}" for remark in self.remarks]
        parts = [
            self.says,
            "\n".join(rows),
            self.mistake and f"Likely mistake: {self.mistake}\n{self.question}",
            self.call and "To see it yourself:\n" + indent(self.call, "    "),
            *(notes if failed else ()),
            "\n".join(["What was tried:"] * (failed and bool(groups)) + groups),
            *(() if failed else notes),
            f"Lesson: {self.lesson}" if failed else "",
        ]
        body = indent("\n\n".join(part for part in parts if part), "  ")
        return f"{sign} {self.function}: {verdict}\n{body}"

    def html(self, lesson_link: bool = False) -> str:
        """Return the report as HTML that needs no style sheet."""
        chart = ""
        if self.chart:
            from cardlab.charts.drawing import image_html

            chart = image_html(self.chart, f"Flowchart of {self.function}, with this game's path")
        sign, verdict, colour = _VERDICTS[self.status]
        return _template().render(
            report=self,
            sign=sign,
            verdict=verdict,
            colour=colour,
            chart=chart,
            hand_html=hand_html,
            lesson_link=lesson_link,
        )

    def _repr_html_(self) -> str:
        return self.html(lesson_link=True)


@cache
def _template() -> Template:
    loader = PackageLoader("cardlab.checking", ".")
    pages = Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    return pages.get_template("report.html")
