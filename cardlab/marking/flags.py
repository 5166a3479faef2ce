"""What the index tells an instructor about one student's functions.

A flag asks for a decision about one student. A note is listed with the others of its topic, to be
skimmed. Whatever needs neither is only on the student's page.
"""

import ast
from collections.abc import Collection, Iterator
from functools import cache
from itertools import zip_longest

from cardlab.checking.report import Report
from cardlab.handin.findings import Findings
from cardlab.handin.recognition import carries_other_edition
from cardlab.marking.scheme import Note
from cardlab.reading.script import Script
from cardlab.running.source import Definition, parse

OTHER_EDITION = "Carries another edition than the one that it was marked as"


def flags_for(script: Script, found: Findings, decided: Collection[str]) -> Iterator[str]:
    """Yield what a person must decide. They have given the marks of the `decided` functions."""
    written = {
        name: report
        for name, report in found.reports.items()
        if name in script.functions or name in found.renames or script.text_cell_with(name)
    }
    if not decided and all(report.status == "not_attempted" for report in written.values()):
        yield "Did they mean to send another file? No function in this one was attempted."
    for name, report in written.items():
        if was_not_tried(report) and name not in decided:
            yield f"Does {name} earn part of its mark? It got 0, untried. {report.says}"
    if found.model_import:
        yield f"Is this their own work? It imports the model answers, at {found.model_import}."


def notes_for(script: Script, found: Findings) -> Iterator[Note]:
    """Yield what a person may want to skim."""
    if carries_other_edition(script, found.assignment):
        yield Note(OTHER_EDITION, "If you set that edition, mark again with --edition FILE.")
    for report in found.reports.values():
        yield from (Note(f"Not sure of {report.function}", doubt.says) for doubt in report.doubts)
    # The helpers are so short that anybody may write them as the model does.
    main = found.assignment.main
    if main.name in script.functions and _is_copy(
        script.functions[main.name].node, main.model.code
    ):
        yield Note("The model answer", f"{main.name} differs only in names, comments and wording.")


def was_not_tried(report: Report) -> bool:
    return report.status == "failed" and not report.groups


def mistake_in(report: Report, script: Script) -> str:
    """Return what is wrong with a function, in words that all who made that mistake share."""
    if report.status == "passed":
        return ""
    if report.status == "not_attempted":
        return "Not attempted."
    if report.function not in script.functions:
        return "Missing, or under another name."
    if script.functions[report.function].syntax_error:
        return "A syntax error."
    return report.mistake or "It could not be tried."


def _is_copy(node: object, model: str) -> bool:
    if not isinstance(node, Definition):
        return False
    return all(ours == theirs for ours, theirs in zip_longest(_model(model), _skeleton(node)))


@cache
def _model(code: str) -> list[object]:
    return list(_skeleton(next(n for n in parse(code).body if isinstance(n, Definition))))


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
