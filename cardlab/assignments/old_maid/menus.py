"""Telling a choice of a card from another use of get_valid_input, such as "Who starts?"."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from cardlab.assignments.old_maid.observer import Line, Stretch

_LONGEST_MENU = 4


def possible_menus(stretches: Sequence[Stretch]) -> Iterator[Collection[Line]]:
    """Yield each set of lines that may call get_valid_input for something else than a card."""
    yield ()
    ranges: dict[Line, list[object]] = {}
    for stretch in stretches:
        if stretch.line:
            ranges.setdefault(stretch.line, []).append(stretch.n)
    fixed = [
        line
        for line, (n, *others) in ranges.items()
        if type(n) is int and 2 <= n <= _LONGEST_MENU and all(other == n for other in others)
    ]
    for size in (1, 2, 3):
        yield from combinations(fixed, size)


def without_menus(stretches: Sequence[Stretch], menus: Collection[Line]) -> list[Stretch]:
    """Return the stretches as if the questions on those lines had not been asked."""
    merged: list[Stretch] = []
    for stretch in stretches:
        if merged and merged[-1].line in menus:
            before = merged.pop()
            stretch = replace(
                stretch,
                printed=f"{before.printed}\n{stretch.printed}",
                discards=before.discards + stretch.discards,
                changes=before.changes + stretch.changes,
                prints=before.prints + stretch.prints,
                number=before.number,
            )
        merged.append(stretch)
    if merged[-1].line in menus:
        merged[-1] = replace(merged[-1], line=None)
    return merged
