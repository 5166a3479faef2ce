"""The result of a check. `report_views` shows it."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cache
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from cardlab.cards import face
from cardlab.running.values import written

if TYPE_CHECKING:
    from cardlab.checking.exercise import Exercise

Status = Literal["passed", "failed", "not_attempted"]
Mark = Literal["", "idle", "failed"]  # of a step: it did nothing, or it went wrong

_VERDICTS = {"passed": "passed", "failed": "not right yet", "not_attempted": "not attempted"}
_short_name = cache(str)  # of a card. A wrong function's rows are made for hundreds of cases.


class Row(NamedTuple):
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


class Group(NamedTuple):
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


class Note(NamedTuple):
    """Something said of the learner's code, and the line that it is about, if any."""

    says: str  # `backticks` mark code
    line: int = 0  # numbered as in its file or cell
    function: str = ""  # that holds the line
    code: str = ""
    span: Sequence[int] = ()  # where in code the marked part starts and ends
    leads: bool = True  # False if the failing run shows that this did no harm there


class TraceRow(NamedTuple):
    """One step of a run. A row with no line stands for the steps that are left out."""

    line: int
    code: str
    what: str
    mark: Mark = ""


class Doubt(NamedTuple):
    """What the check could not be sure of, for a person to judge."""

    topic: str  # the same for all doubts of one kind
    says: str


@dataclass(frozen=True, repr=False)
class Report:
    """What a check found. It is true only if the function passed, and str() tells the rest."""

    function: str
    status: Status
    lesson: str
    says: str = ""
    groups: Sequence[Group] = ()
    remarks: Sequence[str] = ()
    doubts: Sequence[Doubt] = ()
    credit: float = 0.0  # the share of the function's marks, from 0 to 1

    # The rest is for a failure.
    why: str = ""  # it earns that credit
    rule: str = ""  # a few words that are the same for all who fail in this way
    rows: Sequence[Row] = ()  # the example
    frequency: str = ""
    stop: Note | None = None  # where the run crashed or was stopped
    mistake: str = ""
    advice: Note | None = None  # the one thing to do next
    line: int | None = None  # the line to look at, only if that is sure
    certain: Sequence[Note] = ()  # what else is true of the code
    also: Sequence[str] = ()  # its other failures
    trace: Sequence[TraceRow] = ()
    diagram: Sequence[str] = ()  # of the names and lists at the end: its DOT, and its text
    chart: str = ""  # DOT
    call: str = ""  # opens the stepper on the run that is shown
    runaway: str = ""  # the ProblemKind, if a run had to be stopped
    unfinished: bool = False  # right so far; the groups are then the function's parts

    def __bool__(self) -> bool:
        return self.status == "passed"

    @classmethod
    def unrunnable(cls, exercise: "Exercise", status: Status, reason: str) -> "Report":
        """Return the report on a function that could not be tried."""
        return cls(exercise.name, status, exercise.lesson, reason)

    def noting(self, *remarks: str) -> "Report":
        """Return this report with more remarks."""
        return replace(self, remarks=(*self.remarks, *remarks))

    def pointing(self, line: int, function: str, code: str, says: str = "") -> "Report":
        """Return this report with a line that is sure to be wrong."""
        return replace(self, line=line, advice=Note(says, line, function, code))

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Report":
        def frozen(value: Any) -> Any:
            return tuple(map(frozen, value)) if isinstance(value, list | tuple) else value

        fields = {name: frozen(value) for name, value in data.items()}
        lists = {"groups": Group, "doubts": Doubt, "rows": Row, "certain": Note, "trace": TraceRow}
        fields |= {name: tuple(kind(*x) for x in fields[name]) for name, kind in lists.items()}
        fields |= {name: fields[name] and Note(*fields[name]) for name in ("stop", "advice")}
        return cls(**fields)

    @property
    def verdict(self) -> str:
        return "not finished yet" if self.unfinished else _VERDICTS[self.status]

    @property
    def line_in(self) -> str:
        """The function that holds `line`."""
        return self.advice.function if self.line and self.advice else ""

    @property
    def code(self) -> str:
        """The text of `line`."""
        return self.advice.code if self.line and self.advice else ""

    @property
    def question(self) -> str:
        """The words of the advice."""
        return self.advice.says if self.advice else ""

    @property
    def pointer(self) -> str:
        """Such as 'Look at line 4', or ''."""
        return f"Look at {self.place(self.advice)}" if self.line and self.advice else ""

    def place(self, note: Note) -> str:
        """Such as 'line 4', or 'line 4, in card_value' for a line of another function."""
        within = f", in {note.function}" if note.function not in ("", self.function) else ""
        return f"line {note.line}{within}"

    def __repr__(self) -> str:
        from cardlab.checking.report_views import as_text

        return as_text(self)

    def html(self, lesson_link: bool = False) -> str:
        """Return the report as HTML that needs no style sheet."""
        from cardlab.checking.report_views import as_html

        return as_html(self, lesson_link)

    def _repr_html_(self) -> str:
        return self.html(lesson_link=True)
