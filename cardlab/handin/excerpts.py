"""The statements of the file to hand in, and their order."""

import ast
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from functools import cached_property

from cardlab.handin.notebook_code import (
    names_read,
    opening_comment,
)
from cardlab.reading.scopes import names_bound
from cardlab.running import source


class Section(IntEnum):
    """The parts of a file, in their order."""

    IMPORT = auto()
    VARIABLE = auto()
    GIVEN = auto()
    HELPER = auto()
    EXERCISE = auto()


@dataclass(frozen=True)
class Excerpt:
    """One top-level statement of the file to hand in, with its comments."""

    name: str  # the name for whose sake it is there
    section: Section
    code: str
    is_model: bool = False  # it is one of cardlab's own answers
    cell: str = ""  # the text that it was taken from
    ran: int | None = None  # its place among the statements that ran, if the order matters

    @cached_property
    def node(self) -> ast.stmt:
        return source.parse(self.code).body[-1]

    def reads(self, ever: bool = True) -> list[str]:
        """Return the names that it needs: ever, or else at the moment that it runs."""
        return names_read(self.node, ever or not isinstance(self.node, source.Definition))

    def gives(self, name: str) -> bool:
        return name == self.name or name in names_bound(self.node)


def joined(excerpts: Iterable[Excerpt]) -> str:
    """Return the code of excerpts, with the usual blank lines between them."""
    text, last = "", None
    for excerpt in excerpts:
        if last and max(last, excerpt.section) > Section.VARIABLE:
            text += "\n\n"
        elif last and last != excerpt.section:
            text += "\n"
        text, last = text + excerpt.code, excerpt.section
    return text


def in_order(excerpts: list[Excerpt]) -> list[Excerpt]:
    """Return excerpts by section, but each after all that it needs at the moment that it runs."""
    ordered: dict[Excerpt, None] = {}
    timed = sorted((e for e in excerpts if e.ran is not None), key=lambda e: e.ran or 0)

    def place(excerpt: Excerpt, after: tuple[Excerpt, ...] = ()) -> None:
        needed = timed[: timed.index(excerpt)] if excerpt in timed else []
        # A value that is worked out may call a function, which then needs all that it reads.
        for name in excerpt.reads(ever=bool(after)):
            needed += [
                e
                for e in excerpts
                if e.gives(name) and (e not in timed or not after and excerpt not in timed)
            ]
        for other in needed:
            if other not in ordered and other not in (*after, excerpt):
                place(other, (*after, excerpt))
        ordered.setdefault(excerpt)

    for excerpt in sorted(excerpts, key=lambda excerpt: excerpt.section):
        place(excerpt)
    return list(ordered)


def with_openings(excerpts: Collection[Excerpt]) -> list[Excerpt]:
    """Return excerpts with their cells' opening comments, whatever statement those are above."""
    result: list[Excerpt] = []
    for excerpt in excerpts:
        opening = opening_comment(excerpt.cell)
        if not any(opening in each.code for each in (*excerpts, *result)):
            excerpt = replace(excerpt, code=opening + excerpt.code)
        result.append(excerpt)
    return result
