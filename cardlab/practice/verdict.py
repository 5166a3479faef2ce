"""What a judge says of an answer."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardlab.checking.report import Report, Row


@dataclass(frozen=True)
class Verdict:
    right: bool
    why: str = ""  # in which `backticks` mark code
    rows: Sequence[Row] = ()
    report: Report | None = None  # on an answer that is a function
    cell: tuple[int, int] | None = None  # the first wrong one of a table: row and column, from 0
    is_answer: bool = True


def no_answer(why: str, rows: Sequence[Row] = ()) -> Verdict:
    """Return the verdict on what is empty, unfinished or unreadable. It does not count as a try."""
    return Verdict(False, why, rows, is_answer=False)
