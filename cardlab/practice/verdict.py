"""What a judge says of an answer. An answer that cannot be read raises CardlabError instead."""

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
