"""What marks are given for, and the marks that one student gets."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from cardlab.assignments.catalogue import BUILT_IN
from cardlab.checking.assignment import Assignment
from cardlab.errors import CardlabError
from cardlab.marking.csv_files import folded


@dataclass(frozen=True)
class Scheme:
    """A class's criteria, each with its highest mark."""

    assignment: Assignment
    weights: Mapping[str, float]  # of the functions
    by_hand: Mapping[str, float] = field(default_factory=dict)

    @property
    def highest(self) -> dict[str, float]:
        return {**self.weights, **self.by_hand}

    @property
    def total(self) -> float:
        return round(sum(self.highest.values()), 2)

    @property
    def criterion_of(self) -> dict[str, str]:
        """The criterion that each name stands for."""
        return _function_of(self.assignment) | {name: name for name in self.by_hand}


class Mistake(NamedTuple):
    criterion: str
    title: str
    lesson: str


class Note(NamedTuple):
    """Something for the instructor to skim, with the other notes of its topic."""

    topic: str
    says: str


@dataclass(frozen=True, slots=True)
class Marked:
    """All that is kept of a student once their page is written."""

    name: str
    page: str = ""
    filename: str = ""
    marks: Mapping[str, float] = field(default_factory=dict)  # without those still to be given
    adjusted: tuple[str, ...] = ()  # the criteria whose marks a person gave
    mistakes: tuple[Mistake, ...] = ()
    flags: tuple[str, ...] = ()  # what a person must decide
    notes: tuple[Note, ...] = ()
    handed_in: bool = True
    complete: bool = True  # whether every function has a mark

    @property
    def total(self) -> float:
        return round(sum(self.marks.values()), 2)


def scheme_for(assignment: Assignment, weights: Iterable[str], by_hand: Iterable[str]) -> Scheme:
    """Return the scheme that settings of the form NAME=N describe."""
    added: dict[str, float] = {}
    for setting in by_hand:
        name, highest = _setting(setting, "a criterion to mark by hand", "flowchart=2")
        if not re.fullmatch(r"\w[\w ()'-]*", name):
            raise CardlabError(f"{name!r} cannot name a criterion. Use words, as in flowchart=2.")
        if folded(name) in map(folded, [*_function_of(assignment), *added]):
            raise CardlabError(
                f"{name} is a criterion already, so --by-hand cannot add it. "
                "Any criterion's mark can be changed in adjustments.csv."
            )
        added[name] = highest
    return Scheme(assignment, weights_for(assignment, weights), added)


def weights_for(assignment: Assignment, settings: Iterable[str] = ()) -> dict[str, float]:
    """Return each function's highest mark: 1, unless a setting NAME=N gives another."""
    weights, function_of = dict.fromkeys(assignment.exercises, 1.0), _function_of(assignment)
    for setting in settings:
        name, highest = _setting(setting, "a weight", f"{assignment.main.name}=5")
        if name not in function_of:
            known = ", ".join(weights)
            raise CardlabError(f"{assignment.title} has no {name} to weigh. It has {known}.")
        weights[function_of[name]] = highest
    return weights


def _function_of(assignment: Assignment) -> dict[str, str]:
    """Return the assignment's name for a function, by every name that it goes by."""
    siblings = [each for each in BUILT_IN if each.name == assignment.name]
    return {
        each.edition.name(exercise.role): name
        for each in [*siblings, assignment]
        for name, exercise in assignment.exercises.items()
    }


def _setting(setting: str, what: str, example: str) -> tuple[str, float]:
    name, _, highest = (part.strip() for part in setting.partition("="))
    if not re.fullmatch(r"\d{1,6}(\.\d{0,2})?|\.\d{1,2}", highest):
        raise CardlabError(
            f"{setting!r} is not {what}. Write it like {example}: "
            "a name, then a number from 0 up with at most two decimals."
        )
    return name, float(highest)
