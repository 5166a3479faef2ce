"""What the index tells an instructor about one student's functions."""

import ast
from collections.abc import Iterator
from functools import cache
from itertools import zip_longest

from cardlab.checking.assignment import Assignment
from cardlab.checking.edition import EDITION_VARIABLE
from cardlab.checking.exercise import Exercise
from cardlab.checking.report import Report
from cardlab.errors import CardlabError
from cardlab.handin.findings import Findings
from cardlab.handin.recognition import edition_in
from cardlab.reading.script import Script
from cardlab.running.source import Definition, parse


def flags_for(script: Script, found: Findings) -> Iterator[str]:
    """Yield each reason why the marks may not be what a person would give."""
    written = [report for name, report in found.reports.items() if name in script.functions]
    if written and all(report.status == "not_attempted" for report in written):
        yield "A blank starter: no function was attempted."
    elif not any(report.credit for report in found.reports.values()):
        yield "No function earned anything."
    if _carries_another_edition(script, found.assignment):
        yield (
            f"Its {EDITION_VARIABLE} is not the edition that it was marked as, and was ignored. "
            "If that one was set, mark again with --edition."
        )
    for name, exercise in found.assignment.exercises.items():
        node, report = _definition(script, name), found.reports[name]
        if node is None:
            continue
        model = _parsed(exercise.model.code)
        if report.status == "failed" and not _takes(node, len(exercise.parameters)):
            yield (
                f"Wrong parameters: def {name}({ast.unparse(node.args)}), "
                f"where the handout has {exercise.header}."
            )
        elif report.status == "failed" and (words := _misspelt(node, model)):
            yield f"{name} has {words}, and may be right but for that."
        # The helpers are so short that anybody may write them as the model does.
        if name == found.assignment.main.name and _is_copy(node, model):
            yield f"{name} is the model answer, but for names, comments and wording."


def mistake_in(report: Report, exercise: Exercise, script: Script) -> str:
    """Return what is wrong with a function, in words that all who made that mistake share."""
    if report.status == "passed":
        return ""
    if report.status == "not_attempted":
        return "not attempted."
    if report.unfinished:
        return "right so far, and not finished."
    if exercise.name not in script.functions:
        return "missing, or under another name."
    if script.functions[exercise.name].syntax_error:
        return "a syntax error."
    node = _definition(script, exercise.name)
    if node and not _takes(node, len(exercise.parameters)):
        return f"the wrong parameters, as in def {exercise.name}({ast.unparse(node.args)})."
    if report.mistake:
        return report.mistake
    if report.runaway:
        return "it never ends."
    failed = next((group.name for group in report.groups if group.passed is False), "")
    return f"something else, which fails “{failed}”." if failed else "it could not be tried."


def _carries_another_edition(script: Script, assignment: Assignment) -> bool:
    try:
        carried = edition_in(script)
    except CardlabError:
        return True
    own = assignment.edition
    return bool(
        carried and (carried.edition.rules, carried.edition.headers) != (own.rules, own.headers)
    )


def _definition(script: Script, name: str) -> Definition | None:
    found = script.functions.get(name)
    return found.node if found and isinstance(found.node, Definition) else None


@cache
def _parsed(code: str) -> Definition:
    return next(node for node in parse(code).body if isinstance(node, Definition))


def _takes(node: Definition, arguments: int) -> bool:
    most = len(node.args.posonlyargs) + len(node.args.args)
    return most - len(node.args.defaults) <= arguments and (
        arguments <= most or bool(node.args.vararg)
    )


def _misspelt(node: Definition, model: Definition) -> str:
    """Return the words of the model that node writes in other capitals, such as "Player"."""
    right = {word for word in _strings(model) if word.isalpha() and len(word) > 1}
    wrong = {text for text in _strings(node) - right if text.strip().lower() in right}
    return " and ".join(f'"{text}" for "{text.strip().lower()}"' for text in sorted(wrong))


def _strings(node: ast.AST) -> set[str]:
    constants = (part.value for part in ast.walk(node) if isinstance(part, ast.Constant))
    return {value for value in constants if isinstance(value, str)}


def _is_copy(node: Definition, model: Definition) -> bool:
    return all(ours == theirs for ours, theirs in zip_longest(_skeleton(model), _skeleton(node)))


def _skeleton(function: Definition) -> Iterator[object]:
    """Yield a function's code without its names, annotations, docstring and the text in it."""
    names: dict[str, int] = {}
    waiting: list[object] = list(reversed(function.body))
    while waiting:
        match node := waiting.pop():
            case ast.Expr(ast.Constant()):
                pass
            case ast.AnnAssign(target, _, ast.expr() as value):
                waiting.append(ast.Assign([target], value, None))
            case ast.Name(name):
                yield names.setdefault(name, len(names))
            case ast.Constant(value):
                yield str if isinstance(value, str) else repr(value)
            case ast.AST():
                yield type(node)
                # Each field's name marks its end, or a change of indentation would not show.
                for field, value in reversed(list(ast.iter_fields(node))):
                    parts = value if isinstance(value, list) else [value]
                    waiting += [field, *(x for x in reversed(parts) if isinstance(x, ast.AST))]
            case _:
                yield node
