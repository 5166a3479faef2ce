"""Telling which assignment a file is, and which edition it carries."""

import ast

from cardlab.assignments.catalogue import BUILT_IN, carried_in, closest_sibling
from cardlab.checking.assignment import Assignment
from cardlab.checking.edition import EDITION_VARIABLE
from cardlab.checking.spelling import spelt_like
from cardlab.errors import CardlabError
from cardlab.reading.script import Script, Statement
from cardlab.running.source import Definition


def assignment_in(script: Script) -> Assignment | None:
    """Return the assignment whose functions the script defines, if it is one of them."""
    strange = set(script.functions).difference(*(each.models for each in BUILT_IN))

    def evidence(each: Assignment) -> tuple[int, bool, int]:
        main = each.main
        others = [name for name in each.exercises if name != main.name]
        own = _parameters(script.functions[main.name]) if main.name in script.functions else None
        return (
            sum(name in script.functions for name in others)
            + any(name in script.functions for name in each.given),
            own is not None and bool(own) == bool(main.parameters),
            sum(name in script.functions or bool(spelt_like(name, strange)) for name in others),
        )

    best = max(BUILT_IN, key=evidence)
    return closest_sibling(best, script.functions) if any(evidence(best)) else None


def edition_in(script: Script) -> Assignment | None:
    """Return the assignment of the edition that a workbook or a file carries, if it does."""
    for statement in script.statements:
        match statement.node:
            case ast.Assign([ast.Name(name)], ast.Constant(str(text))) if name == EDITION_VARIABLE:
                return carried_in(text)
    return None


def carries_other_edition(script: Script, assignment: Assignment) -> bool:
    """Return whether a script carries an edition, damaged or not, with other rules or names."""
    try:
        carried = edition_in(script)
    except CardlabError:
        return True
    ours, theirs = assignment.edition, (carried or assignment).edition
    return (ours.rules, ours.headers) != (theirs.rules, theirs.headers)


def unrecognised(script: Script) -> str:
    """Return why script is of neither assignment."""
    has = f"It defines {', '.join(list(script.functions)[:10])}." if script.functions else ""
    parts = ["It has none of the functions of twenty-one or Old Maid.", has, *script.faults[:1]]
    return " ".join(filter(None, parts))


def _parameters(statement: Statement) -> tuple[str, ...] | None:
    node = statement.node
    return tuple(arg.arg for arg in node.args.args) if isinstance(node, Definition) else None
