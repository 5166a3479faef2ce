"""The two assignments and their editions, and which of them a learner's function belongs to."""

import inspect
import tomllib
import unicodedata
from collections.abc import Collection
from functools import cache
from pathlib import Path

from cardlab.assignments.old_maid import assignment as old_maid
from cardlab.assignments.twenty_one import assignment as twenty_one
from cardlab.checking.assignment import Assignment
from cardlab.checking.edition import EDITION_VARIABLE, Edition, edition_from, one_of
from cardlab.checking.exercise import Exercise
from cardlab.errors import CardlabError
from cardlab.reading.text import decode, read_bytes
from cardlab.running.source import Function, codes_in, plain_function

_MAKERS = {"twenty-one": twenty_one.assignment, "old-maid": old_maid.assignment}


@cache
def assignment_for(edition: Edition) -> Assignment:
    """Return the assignment of an edition. Unlike an Assignment, an Edition can be pickled."""
    return _MAKERS[edition.assignment](edition)


# Those that are known by their functions' names. A standard edition comes before its siblings.
BUILT_IN = [assignment_for(edition) for edition in (*twenty_one.EDITIONS, *old_maid.EDITIONS)]
ASSIGNMENTS = {name: next(a for a in BUILT_IN if a.name == name) for name in _MAKERS}


def read_edition(path: Path) -> Assignment:
    """Return the assignment that a TOML file sets, or raise CardlabError."""
    data = read_bytes(path)
    try:
        return parse_edition(decode(data))
    except CardlabError as error:
        raise CardlabError(f"{path}: {error}") from None


@cache
def parse_edition(text: str) -> Assignment:
    """Return the assignment that the text of a TOML file sets, or raise CardlabError.

    >>> parse_edition('assignment = "twenty-one"\\nrules.limit = 23').edition.rules.limit
    23
    """
    above = "\n" * text.count("\n", 0, len(text) - len(text.lstrip()))  # for the line numbers
    text = text.replace("\r\n", "\n").strip()
    try:
        settings = tomllib.loads(above + text)
    except tomllib.TOMLDecodeError as error:
        raise CardlabError(
            f"This is not valid TOML. {_odd_character(above + text) or error}."
        ) from None
    if "assignment" not in settings:
        names = " or ".join(f'"{name}"' for name in ASSIGNMENTS)
        raise CardlabError(f"The key assignment is missing from the top. It can be {names}.")
    standard = ASSIGNMENTS[one_of("assignment", settings["assignment"], ASSIGNMENTS)]
    return assignment_for(edition_from(settings, standard.edition, standard.module, text))


def _odd_character(text: str) -> str:
    """Return where text has a space or a quote that only looks like a plain one, or ''."""
    for number, line in enumerate(text.split("\n"), 1):
        for odd in (each for each in line.partition("#")[0] if not each.isascii()):
            if unicodedata.category(odd) in ("Zs", "Cf", "Pi", "Pf"):
                name = unicodedata.name(odd).lower()
                return f"Line {number} has a {name} (U+{ord(odd):04X}). Type that line again"
    return ""


def carried_by(function: Function) -> Assignment | None:
    """Return the assignment of the edition in function's notebook or file, if there is one."""
    text = plain_function(function).__globals__.get(EDITION_VARIABLE)
    return carried_in(text) if isinstance(text, str) else None


def carried_in(text: str) -> Assignment:
    """Return the assignment of an edition's text that a notebook or a file carries."""
    try:
        return parse_edition(text)
    except CardlabError as error:
        raise CardlabError(f"{EDITION_VARIABLE} is not as it was given. {error}") from None


def closest_sibling(assignment: Assignment, names: Collection[str]) -> Assignment:
    """Return the built-in edition of a game that has most of names. An instructor's own stays."""
    if assignment not in BUILT_IN:
        return assignment
    siblings = [each for each in BUILT_IN if each.name == assignment.name]
    return max(siblings, key=lambda each: sum(name in names for name in each.models))


def exercise_for(function: Function) -> Exercise:
    """Return the exercise that has function's name.

    Where several have it, the names around the function decide, and then its parameters.
    """
    plain, carried = plain_function(function), carried_by(function)
    name, editions = plain.__name__, [carried] if carried else BUILT_IN
    having = [each for each in editions if name in each.exercises]
    if not having:
        shown = [carried] if carried else ASSIGNMENTS.values()
        known = dict.fromkeys(name for each in shown for name in each.exercises)
        raise CardlabError(
            f"{name} is not one of the functions that you are asked to write. "
            f"They are known by their names: {', '.join(known)}."
        )
    used = {word for code in codes_in(plain.__code__) for word in code.co_names}
    takes_some = bool(inspect.signature(function).parameters)

    def evidence(each: Assignment) -> tuple[bool, bool, bool, int]:
        others = set(each.models) - {name}
        around = len(others & plain.__globals__.keys())
        fits = takes_some == bool(each.exercises[name].parameters)
        return bool(others & used), bool(around), fits, around

    return max(having, key=evidence).exercises[name]


def exercise_as(game: str, role: str, function: Function) -> Exercise:
    """Return the exercise with a role, in function's edition, whatever function is called."""
    carried = carried_by(function)
    if carried and carried.name == game:
        return carried.with_role(role)
    around = plain_function(function).__globals__
    return closest_sibling(ASSIGNMENTS[game], around).with_role(role)


def assignment_of(exercise: Exercise) -> Assignment:
    assert exercise.edition
    return assignment_for(exercise.edition)
