"""The forms in which an activity is written.

In prose, `backticks` mark code. Code is text, which may be indented as a whole. `setup` is code
that runs first and is not shown: imports, and helpers that the learner has already met.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from textwrap import dedent, indent
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cardlab.assignments.twenty_one.wiring.puzzles import Puzzle
    from cardlab.checking.faults import Mistake
    from cardlab.checking.report import Report
    from cardlab.running.source import Function

INDENT = "    "


class Kind(StrEnum):
    PREDICT = auto()
    TRACE = auto()
    ORDER = auto()
    WRITE = auto()
    COMPLETE = auto()
    MEND = auto()
    BREAK = auto()
    WIRE = auto()


TITLES = {
    Kind.PREDICT: "Predict",
    Kind.TRACE: "Trace it",
    Kind.ORDER: "Put it in order",
    Kind.WRITE: "Write it",
    Kind.COMPLETE: "Complete it",
    Kind.MEND: "Fix it",
    Kind.BREAK: "Break it",
    Kind.WIRE: "Connect the boxes",
}


def tidy(code: str) -> str:
    """Return code at the left margin, with no blank line before or after it."""
    return dedent(code).strip("\n").rstrip()


@dataclass(frozen=True, kw_only=True, eq=False)
class Activity:
    """What every kind has. Answers are saved under `name`, so a released name never changes."""

    name: str
    kind: Kind
    question: str
    explanation: str  # of the right answer, and shown only with it
    hints: Sequence[str] = ()
    setup: str = ""


@dataclass(frozen=True, kw_only=True, eq=False)
class Predict(Activity):
    """Say what code shows: what it prints, and then its last line's value.

    The answer is typed, unless there are choices. An error, or a result with signs that are hard to
    type, needs choices. The right one spells the result, or is `in_words` if they describe results.
    """

    kind: Kind = Kind.PREDICT
    code: str
    wrong: Mapping[str, str]  # each wrong choice or likely wrong value, and why it is wrong
    choices: Sequence[str] = ()
    in_words: str = ""
    within: float = 0  # for an estimate: how far from the result a right number may be
    typed: Sequence[str] = ()  # the answers to input()


@dataclass(frozen=True)
class WrongCell:
    """A likely wrong value in one cell of a trace table. Rows count from 1."""

    row: int
    variable: str
    value: str
    why: str


@dataclass(frozen=True, kw_only=True, eq=False)
class Trace(Activity):
    """Fill in variables after each pass of code's first loop."""

    kind: Kind = Kind.TRACE
    code: str
    variables: Sequence[str]  # the columns to fill in
    given: Sequence[str] = ()  # columns that are filled in already, such as the loop's variable
    wrong: Sequence[WrongCell] = ()


class Example:
    """One case: a function's arguments, and the answers to its input()."""

    def __init__(self, *args: object, typed: Sequence[str] = ()) -> None:
        self.args, self.typed = args, tuple(typed)


@dataclass(frozen=True, kw_only=True, eq=False)
class FunctionActivity(Activity):
    """An activity whose answer is a function.

    On each case it must return what the model returns, leave its arguments as the model leaves
    them, ask as often, and print the same. A `judge` takes the place of all that.
    """

    cases: Sequence[Example] = ()  # smallest first
    wrong: "Sequence[Mistake]" = ()
    any_wording: bool = False  # whether what it prints, prompts included, is left to the learner
    judge: "Callable[[Function], Report] | None" = None


@dataclass(frozen=True, kw_only=True, eq=False)
class Write(FunctionActivity):
    """Write, complete or fix the function in a cell. As `start` has it, it is not attempted."""

    kind: Kind = Kind.WRITE
    start: str
    model: str


@dataclass(frozen=True)
class Block:
    """Lines that move together. At depth 0 they are directly inside the function."""

    label: str
    code: str
    depth: int = 0
    why_not: str = ""  # for a distractor: why it does not belong
    saved_label: str = ""  # a released label that has changed, under which the block is saved


@dataclass(frozen=True, kw_only=True, eq=False)
class Order(FunctionActivity):
    """Arrange and indent blocks under a def line. They are offered shuffled, at depth 0."""

    kind: Kind = Kind.ORDER
    header: str
    blocks: Sequence[Block]  # in one right order, at their right depths
    distractors: Sequence[Block] = ()

    @property
    def model(self) -> str:
        return self.code_of(self.blocks)

    def code_of(self, blocks: Sequence[Block]) -> str:
        """Return the function that these blocks make."""
        body = [indent(tidy(block.code), INDENT * (block.depth + 1)) for block in blocks]
        return "\n".join([tidy(self.header), *body])


class Notation(Enum):
    """The cards that a draft takes."""

    TWENTY_ONE_CARDS = auto()  # such as ['spades', 1]
    OLD_MAID_CARDS = auto()  # such as 'A♠'


@dataclass(frozen=True, kw_only=True, eq=False)
class Break(Activity):
    """Find cards on which the draft does not do what the model does.

    `refuse` and `why_not` are called with the list of cards, and return a sentence or "".
    """

    kind: Kind = Kind.BREAK
    draft: str
    model: str
    breaks: str  # one right answer, as typed
    survives: Sequence[str]  # likely answers on which the draft is right
    notation: Notation
    refuse: Callable[..., str] | None = None  # why the model cannot work with these
    why_not: Callable[..., str]  # why the draft gets these right


@dataclass(frozen=True, kw_only=True, eq=False)
class Wire(Activity):
    """Connect given boxes into a flowchart, which is then run."""

    kind: Kind = Kind.WIRE
    puzzle: "Puzzle"
    offers_answer: bool = True
