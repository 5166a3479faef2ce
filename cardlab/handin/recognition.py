"""Telling which assignment a file is, and what became of a function that it lacks."""

import ast
import difflib
from collections.abc import Iterable

from cardlab.assignments.catalogue import BUILT_IN, carried_in, closest_sibling
from cardlab.checking.assignment import Assignment
from cardlab.checking.edition import EDITION_VARIABLE
from cardlab.checking.exercise import Exercise
from cardlab.reading.script import Script, Statement
from cardlab.running.source import Definition


def assignment_in(script: Script) -> Assignment | None:
    """Return the assignment whose functions the script defines, if it is one of them."""

    def evidence(each: Assignment) -> tuple[int, bool, int]:
        main = each.main
        others = [name for name in each.exercises if name != main.name]
        play = _parameters(script.functions[main.name]) if main.name in script.functions else None
        return (
            sum(name in script.functions for name in others)
            + any(name in script.functions for name in each.given),
            play is not None and bool(play) == bool(main.parameters),
            sum(bool(_spelt_like(name, script.functions)) for name in others),
        )

    best = max(BUILT_IN, key=evidence)
    return closest_sibling(best, script.functions) if any(evidence(best)) else None


def edition_in(script: Script) -> Assignment | None:
    """Return the assignment of the edition that a workbook or a starter carries, if it does."""
    for statement in script.statements:
        match statement.node:
            case ast.Assign([ast.Name(name)], ast.Constant(str(text))) if name == EDITION_VARIABLE:
                return carried_in(text)
    return None


def unrecognised(script: Script) -> str:
    """Return why script is of neither assignment."""
    has = f"It defines {', '.join(list(script.functions)[:10])}." if script.functions else ""
    parts = ["It has none of the functions of twenty-one or Old Maid.", has, *script.faults[:1]]
    return " ".join(filter(None, parts))


def renamed_to(exercise: Exercise, script: Script, assignment: Assignment) -> str:
    """Return the extra function that looks most like the missing exercise, or ''."""
    known = {*assignment.exercises, *assignment.given}
    extra = {name: _parameters(s) for name, s in script.functions.items() if name not in known}
    words = set(exercise.name.split("_"))
    alike = [
        [name for name in extra if words & set(name.lower().split("_"))],
        [name for name in extra if extra[name] == exercise.parameters],
        [name for name in extra if len(extra[name] or ()) == len(exercise.parameters)],
    ]
    return _spelt_like(exercise.name, extra) or next((n[0] for n in alike if len(n) == 1), "")


def _parameters(statement: Statement) -> tuple[str, ...] | None:
    node = statement.node
    return tuple(arg.arg for arg in node.args.args) if isinstance(node, Definition) else None


def _spelt_like(name: str, names: Iterable[str]) -> str:
    plain = {other.lower().replace("_", ""): other for other in names}
    close = difflib.get_close_matches(name.replace("_", ""), plain, 1, 0.8)
    return plain[close[0]] if close else ""
