"""Telling whether a function that a file lacks is there under another name.

Only evidence counts: a name that is spelt almost the same, a function that passes the missing
one's check, or one in whose place a correct helper makes the whole game right.
"""

import inspect
from collections.abc import Callable, Collection, Mapping

from cardlab.checking.assignment import Assignment
from cardlab.checking.exercise import Exercise
from cardlab.checking.given import given_fault
from cardlab.checking.spelling import bare, spelt_like
from cardlab.checking.trials import passes
from cardlab.reading.loading import Loaded, load
from cardlab.reading.script import Script
from cardlab.running.source import Definition, Function

Renames = Mapping[str, str]  # from the handout's name to the one in the file

_MOST_TRIED = 6  # functions, for each that is missing


def may_have_renames(script: Script, assignment: Assignment) -> bool:
    """Return whether a function is missing, and one that the handout does not name is there."""
    defined, wanted = script.functions.keys(), assignment.models.keys()
    return bool(wanted - defined) and bool(defined - wanted)


def respellings(script: Script, assignment: Assignment) -> dict[str, str]:
    """Return the renames that can be told from the names alone."""
    found: dict[str, str] = {}
    for name in _missing(script, assignment, found):
        same = [other for other in script.functions if bare(other) == bare(name)]
        if other := spelt_like(name, same or _candidates(script, assignment, name, found)):
            found[name] = other
    return found


def renames_in(script: Script, assignment: Assignment) -> dict[str, str]:
    """Return every rename for which there is evidence. This runs the file's code."""
    found = respellings(script, assignment)
    evidence: list[Callable[[Script, Assignment, str, str, Renames], bool]] = [
        _passes_as,
        _serves_as,
    ]
    for shows in evidence:
        for name in _missing(script, assignment, found):
            for other in _candidates(script, assignment, name, found)[:_MOST_TRIED]:
                if shows(script, assignment, name, other, found):
                    found[name] = other
                    break
    return found


def load_renamed(
    script: Script, assignment: Assignment, name: str, replaced: Collection[str], renames: Renames
) -> Loaded:
    """Return what a function needs, with each renamed helper under the handout's name as well.

    A check replaces a helper under every name that it has.
    """
    exercises = [renames.get(each, each) for each in assignment.exercises]
    aliases = {helper: renames[helper] for helper in replaced if helper in renames}
    loaded = load(script, name, exercises=exercises, replaced=[*replaced, *aliases.values()])
    for helper, other in aliases.items():
        if not callable(loaded.namespace.get(other)):  # it is unused, or has a syntax error
            loaded.namespace[other] = assignment.models[helper].as_written()
        loaded.namespace[helper] = loaded.namespace[other]
    return loaded


def _missing(script: Script, assignment: Assignment, found: Renames) -> list[str]:
    return [name for name in assignment.models if name not in {*script.functions, *found}]


def _candidates(script: Script, assignment: Assignment, name: str, found: Renames) -> list[str]:
    """Return the file's extra functions that take as many arguments as the missing one."""
    wanted = len(assignment.models[name].header.parameters)
    taken = {*assignment.models, *found.values()}
    return [
        other
        for other, statement in script.functions.items()
        if other not in taken
        and (not isinstance(node := statement.node, Definition) or len(node.args.args) == wanted)
    ]


def _passes_as(
    script: Script, assignment: Assignment, name: str, other: str, found: Renames
) -> bool:
    if exercise := assignment.exercises.get(name):
        return _is_right(script, assignment, exercise, other, found)
    function = _function(load_renamed(script, assignment, other, (), found), other)
    return function is not None and not given_fault(assignment, name, function)


def _serves_as(
    script: Script, assignment: Assignment, name: str, other: str, found: Renames
) -> bool:
    main = assignment.main
    game = found.get(main.name, main.name)
    return (
        name in main.helpers
        and _is_right(script, assignment, main, game, {**found, name: other})
        and not _is_right(script, assignment, main, game, found)
    )


def _is_right(
    script: Script, assignment: Assignment, exercise: Exercise, name: str, renames: Renames
) -> bool:
    function = _function(load_renamed(script, assignment, name, exercise.helpers, renames), name)
    return function is not None and passes(exercise, function)


def _function(loaded: Loaded, name: str) -> Function | None:
    function = loaded.namespace.get(name)
    return function if inspect.isfunction(function) and not loaded.syntax_errors else None
