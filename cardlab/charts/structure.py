"""A function's control flow, as a tree of symbols. It has no arrows: the layout makes those."""

from dataclasses import dataclass, field
from enum import StrEnum

from cardlab.running.instrumenting import Key


class SymbolKind(StrEnum):
    """The four symbols of a flowchart, and the one that joins its parts on a page."""

    TERMINAL = "terminal"
    PROCESS = "process"
    INPUT_OUTPUT = "input/output"
    DECISION = "decision"
    CONNECTOR = "connector"


@dataclass(eq=False)
class Target:
    """A place that is jumped to: the top or the end of a loop, or the handlers of a try."""

    backward: bool = False
    used: bool = False


@dataclass(frozen=True)
class Symbol:
    """One symbol. `keys` are the steps that run in it, in order."""

    number: int
    kind: SymbolKind
    text: str
    keys: tuple[Key, ...] = ()
    on_error: Target | None = field(default=None, compare=False, repr=False)
    leads_on: bool = True
    row_length: float = field(default=1, compare=False)  # as a share of the usual one

    def __hash__(self) -> int:
        return self.number


@dataclass(frozen=True)
class Jump:
    """Always the last item of its block."""

    target: Target


@dataclass(frozen=True)
class If:
    test: Symbol
    yes: "Statements"
    no: "Statements"
    rung: bool = False  # one of a chain of elif, case or except


@dataclass(frozen=True)
class Loop:
    test: Symbol | None  # `while True` has none, and its body starts with a symbol
    body: "Statements"
    orelse: "Statements"
    again: Target
    out: Target
    before_test: tuple[Symbol, ...] = ()  # the input that the test asks for, each time round


@dataclass(frozen=True)
class Try:
    """Both blocks start with a symbol."""

    body: "Statements"
    caught: Target
    handlers: "Statements"


Item = Symbol | Jump | If | Loop | Try


@dataclass
class Statements:
    """Items that run one after another."""

    items: list[Item] = field(default_factory=list)
    leads_on: bool = True  # whether a run can come out at the bottom

    @property
    def blank(self) -> bool:
        """Whether it has no symbol."""
        return not self.items or isinstance(self.items[0], Jump)

    def add(self, other: "Statements") -> "Statements":
        """Put other at the end, and return self."""
        self.items += other.items
        self.leads_on = other.leads_on
        return self
