"""What is found in one file: a report on each of its functions, and its faults as a whole."""

import ast
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from textwrap import indent
from typing import Any

from cardlab.assignments.catalogue import assignment_for
from cardlab.checking.assignment import Assignment
from cardlab.checking.report import Report
from cardlab.checking.spelling import listed
from cardlab.handin.tasks import TOGETHER, Job, TaskResult, renames_from
from cardlab.reading.needs import IMPORTS
from cardlab.reading.script import Script
from cardlab.running.source import parse

# Why a function's process was stopped.
_STOPS = {
    "time": "It ran out of time, and was stopped. Is there a loop that never ends?",
    "memory": "It used all the memory that it was allowed.",
    "crash": "It crashed Python, or ended the whole program.",
    "error": "It stopped the check with {error}.",
}
_MOST_SYNTAX_ERRORS = 10
_AS_IF_FIXED = "The functions were checked as if this was fixed, so none failed because of it."


@dataclass(frozen=True, repr=False)
class Findings:
    """What was found in one file. str() tells it all."""

    assignment: Assignment
    reports: Mapping[str, Report]
    faults: tuple[str, ...] = ()  # of the file as a whole. Each says what it cost.
    renames: Mapping[str, str] = field(default_factory=dict)  # from the handout's name to theirs
    model_import: str = ""  # where the file imports cardlab's model answers
    note: str = ""  # on how the file was checked

    @property
    def fine(self) -> bool:
        return not self.faults and all(r.status == "passed" for r in self.reports.values())

    @property
    def summary(self) -> str:
        passed = sum(report.status == "passed" for report in self.reports.values())
        rest = ", and the file itself needs fixing" if self.faults else ""
        return f"{self.assignment.title}: {passed} of {len(self.reports)} functions passed{rest}."

    def marks(self, weights: Mapping[str, float]) -> dict[str, float]:
        return {name: round(r.credit * weights[name], 2) for name, r in self.reports.items()}

    def __repr__(self) -> str:
        faults = "✗ the file\n" + indent("\n".join(self.faults), "  ") if self.faults else ""
        parts = [faults, *map(str, self.reports.values()), self.note, self.summary]
        return "\n\n".join(filter(None, parts))

    def gradescope(self, weights: Mapping[str, float]) -> dict[str, Any]:
        """Return the contents of Gradescope's results.json."""
        marks = self.marks(weights)
        tests = [
            {
                "name": name,
                "score": marks[name],
                "max_score": weights[name],
                "status": "passed" if report.status == "passed" else "failed",
                "output": str(report),
                "output_format": "text",
            }
            for name, report in self.reports.items()
        ]
        output = "\n".join([*self.faults, self.summary])
        score = round(sum(marks.values()), 2)
        return {"score": score, "output": output, "output_format": "text", "tests": tests}


def findings_of(job: Job, results: Mapping[str, TaskResult]) -> Findings:
    """Return the findings on a job's script, from what its tasks came to."""
    assignment, renames = assignment_for(job.edition), renames_from(job, results)
    reports = {name: _report(job, name, results) for name in assignment.exercises}
    failed = {n: results.get(n, {}) for n, report in reports.items() if report.status == "failed"}
    faults = [*_file_faults(job.script, results, failed), *_given_faults(job, results, failed)]
    model_import = _model_import(job.script, assignment, [*assignment.exercises, ""])
    return Findings(assignment, reports, tuple(faults), renames, model_import)


def _report(job: Job, name: str, results: Mapping[str, TaskResult]) -> Report:
    assignment = assignment_for(job.edition)
    exercise, result = assignment.exercises[name], results.get(name, {})
    if "report" not in result:
        return Report.unrunnable(exercise, "failed", _why_not_run(job, name, results))
    together = results.get(TOGETHER, {}) if exercise is assignment.main else {}
    report = Report.from_json((result | together)["report"])
    script = job.script.by_execution_count if "by_execution_count" in result else job.script
    if report.status == "not_attempted" and (elsewhere := _in_text_cell(script, name)):
        return Report.unrunnable(exercise, "failed", elsewhere)
    if report.status == "failed" and script.is_notebook:
        report = report.noting(f"The {name} that was checked is at {script.functions[name].place}.")
    return report.noting(
        *(
            f"Your {other} was taken for {helper}, so its name costs {name} nothing."
            for helper, other in renames_from(job, results).items()
            if helper in exercise.helpers
        )
    )


def _why_not_run(job: Job, name: str, results: Mapping[str, TaskResult]) -> str:
    script, result = job.script, results.get(name, {})
    if "stopped" in result:
        return _STOPS[result["stopped"]].format_map(result)
    if name in script.functions:
        return str(result.get("unrunnable", ""))
    missing = f"{name} is missing: the file has no def with that name."
    if other := renames_from(job, results).get(name):
        place = script.functions[other].place
        return f"{missing} Was it renamed to {other}, at {place}? It must keep the handout's name."
    return _in_text_cell(script, name) or missing


def _in_text_cell(script: Script, name: str) -> str:
    if not (cell := script.text_cell_with(name)):
        return ""
    return (
        f"{name} is in cell {cell.number}, which is a {cell.kind.capitalize()} cell, so Python "
        "never runs it. Select that cell, and choose Code in the list at the top of the notebook."
    )


def _file_faults(
    script: Script, results: Mapping[str, TaskResult], failed: Mapping[str, TaskResult]
) -> Iterator[str]:
    """Yield what stops Python from running the file. `failed` has the failed exercises' results."""
    yield from (f"{repair} {_AS_IF_FIXED}" for repair in script.repairs)
    broken = [statement for statement in script.statements if statement.syntax_error]
    for statement in broken[:_MOST_SYNTAX_ERRORS]:
        if lost := [
            n for n, result in failed.items() if statement.place in result.get("broken", ())
        ]:
            cost = f"Because of it, {listed(lost)} could not be checked."
        else:
            unexplained = [name for name, result in failed.items() if not result.get("broken")]
            cost = _possible_cost(() if any(statement.binds) else unexplained)
        yield f"{statement.syntax_error}\n{cost}"
    if more := broken[_MOST_SYNTAX_ERRORS:]:
        yield f"There are more syntax errors, from {more[0].place} on."
    for failure in dict.fromkeys(
        x for result in results.values() for x in result.get("failed", ())
    ):
        users = [name for name, result in failed.items() if failure in result.get("failed", ())]
        yield f"{failure}\n{_possible_cost(users)}"
    hiding = {n: at for result in results.values() for n, at in result.get("hiding", {}).items()}
    for name, place in hiding.items():
        yield (
            f"{place.capitalize()} makes a variable called {name}. After that, Python's own "
            f"{name}() no longer works. Give the variable another name. {_AS_IF_FIXED}"
        )


def _given_faults(
    job: Job, results: Mapping[str, TaskResult], failed: Mapping[str, TaskResult]
) -> Iterator[str]:
    script, assignment = job.script, assignment_for(job.edition)
    for name in assignment.given:
        # A notebook may take the given functions from cardlab, as the lessons do.
        imported = script.is_notebook and _model_import(script, assignment, [name])
        if imported and name not in script.functions:
            continue
        if changed := results.get(name, {}).get("changed") or _why_not_run(job, name, results):
            relying = _relying_on(script, assignment, name)
            users = [n for n, r in failed.items() if name in r.get("uses", ()) or n in relying]
            said = [f"The given function {name} must stay as it was given.", changed]
            yield " ".join([*said, *relying.values(), _possible_cost(users)])


def _relying_on(script: Script, assignment: Assignment, given: str) -> dict[str, str]:
    """Return, by exercise, where it keeps the result of a given function that should have none."""
    if given not in script.functions or not _returns(script.functions[given].node):
        return {}
    if _returns(parse(assignment.given_code(given))):
        return {}
    found: dict[str, str] = {}
    for name in assignment.exercises:
        own = script.functions.get(name)
        for node in ast.walk(own.node) if own and isinstance(own.node, ast.AST) else ():
            match node:
                case ast.Assign(value=ast.Call(ast.Name(called))) if own and called == given:
                    at = f"{own.cell.place(node.lineno)}: `{ast.unparse(node)}`"
                    found.setdefault(name, f"{name} relies on that change, at {at}.")
    return found


def _returns(node: object) -> bool:
    parts = ast.walk(node) if isinstance(node, ast.AST) else ()
    return any(isinstance(part, ast.Return) and part.value for part in parts)


def _possible_cost(failed: Collection[str]) -> str:
    if failed:
        return f"This may be why {listed(list(failed))} failed."
    return "No function failed because of it."


def _model_import(script: Script, assignment: Assignment, names: Collection[str]) -> str:
    """Return where script imports one of names from the model answers. '' names the module."""
    wanted = {f"{assignment.module.__name__}.{name}".rstrip(".") for name in [*names, "*"]}
    for statement in script.statements:
        for node in ast.walk(statement.node) if isinstance(statement.node, ast.AST) else ():
            if isinstance(node, IMPORTS):
                within = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                if any(within + alias.name in wanted for alias in node.names):
                    return statement.place
    return ""
