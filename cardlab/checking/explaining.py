"""The fourth step of a check: showing what the code did on one failure, and what to do next."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import reduce

from cardlab.checking.cases import Case
from cardlab.checking.evidence.fix_search import Fix, find_fixes
from cardlab.checking.evidence.known_mistakes import known_mistake
from cardlab.checking.evidence.run_notes import loop_notes, run_notes
from cardlab.checking.evidence.source_notes import missing_return, returns_value, source_notes
from cardlab.checking.evidence.source_notes.code import Surroundings
from cardlab.checking.evidence.trace_table import trace_table
from cardlab.checking.exercise import Exercise
from cardlab.checking.faults import Fault, Mistake, Severity
from cardlab.checking.next_step import next_step
from cardlab.checking.report import Note, Row, TraceRow
from cardlab.checking.runner import Runner
from cardlab.checking.trials import Results
from cardlab.errors import CardlabError
from cardlab.running.problems import Problem, ProblemKind
from cardlab.running.recording import Recording, Step
from cardlab.running.source import Function, Source, plain_function, source_of

_CALLS_IN_A_ROW = _SEEDS = 20
_STEPS_OF_A_RUNAWAY = 100  # enough to reach its loop, and for a few passes

_REMEMBERS = Mistake(
    "something is kept from one call to the next.",
    "Does a variable that you change get its first value outside the function? "
    "What is in it when the second call begins?",
)


@dataclass(frozen=True)
class Explanation:
    """The parts of a report that tell of one failure. Report says what each is."""

    picked: Fault
    fault: Fault  # as it is shown
    rows: Sequence[Row]
    stop: Note | None
    mistake: Mistake | None
    advice: Note | None
    sure_line: int | None
    certain: Sequence[Note]
    is_slip: bool  # whether one small edit makes the function right
    trace: Sequence[TraceRow]
    diagram: Sequence[str]
    chart: str
    call: str


def explain(runner: Runner, picked: Fault, results: Results, search: bool) -> Explanation:
    exercise, function = runner.exercise, runner.function
    fault, calls = _on_its_own(exercise, function, picked, results)
    if calls == 1 and exercise.clarify:
        fault = exercise.clarify(Runner(exercise, function), fault)

    mistake = fault.mistake
    if not (mistake or fault.parts):
        mistake = known_mistake(exercise, function, [fault, *results.failures])
    sources = dict(_sources(runner))
    run = _recorded(exercise, function, fault) if calls == 1 else None
    failed = _failed_step(run, fault)
    notes, later = _notes(runner, sources, fault, run), list(_missing_return(runner, sources, run))
    if run:
        steps = run.every_step[: failed.number + 1] if failed else run.every_step
        notes += run_notes(steps, exercise.helpers, fault.problem)
        if not (mistake or fault.problem or exercise.helpers):
            notes += loop_notes(steps)
    if not (fault.problem or fault.parts or fault.step is not None):  # it got as far as its end
        notes, later = [*later, *notes], []
    fixes: list[Fix] = []
    if search and run and _can_be_searched(exercise, function, fault, results):
        fixes = find_fixes(Runner(exercise, function), sources, fault, results, run)
    # An edit of a line that the assignment gives can only make up for a mistake elsewhere.
    given = exercise.stub.split("\n")
    own_fixes = [
        fix for fix in fixes if fix.source.text.split("\n")[fix.edit.line - 1] not in given
    ]
    advice, is_sure, others = next_step(fault, mistake, own_fixes, notes, run, exercise.idea)

    shows_chart = run and (is_sure or exercise.helpers)
    lit = advice.line if advice and is_sure and advice.function == function.__name__ else None
    return Explanation(
        picked=picked,
        fault=fault,
        rows=(*case_rows(exercise, fault.case), *fault.rows),
        stop=_stop(run.problem if run and fault.runaway and run.problem else fault.problem),
        mistake=mistake,
        advice=advice,
        sure_line=advice.line if advice and is_sure else None,
        certain=(*others, *(() if fault.parts else later)),
        is_slip=bool(fixes),
        trace=tuple(trace_table(run, failed)) if run and not fault.parts else (),
        diagram=_diagram(run) if run and fault.about_sharing else (),
        chart=_chart(function, run, lit) if run and shows_chart else "",
        call=_stepper_call(exercise, fault.case, calls, failed) if fault.case and calls else "",
    )


def _on_its_own(
    exercise: Exercise, function: Function, fault: Fault, results: Results
) -> tuple[Fault, int]:
    """Return the failure as a new run has it, and how many equal calls in a row that takes.

    It was first seen after other calls, and with whatever random numbers they left. The number is
    0 if it cannot be made to happen again.
    """
    if fault.case is None:
        return fault, 0
    if fault.runaway or fault.share is not None or fault in results.others.values():
        return fault, 1
    for seed in range(_SEEDS) if fault.case.seed is None else [fault.case.seed]:
        case = replace(fault.case, seed=seed)
        with Runner(exercise, function) as runner:
            for calls in range(1, _CALLS_IN_A_ROW + 1):
                if (again := runner.failure(case)) and again.severity is fault.severity:
                    if calls == 1:
                        return again, 1
                    says = "It is right the first time, but wrong when it is called again."
                    return replace(again, says=says, mistake=_REMEMBERS), calls
    return fault, 0


def _sources(runner: Runner) -> Iterator[tuple[str, Source]]:
    """Yield the function and those of the learner's own that it can reach, by qualified name."""
    function = plain_function(runner.function)
    for name in runner.program.guarded:
        first, *rest = name.split(".")
        with suppress(CardlabError, AttributeError, KeyError):
            if name == function.__code__.co_qualname:
                yield name, source_of(function)
            else:
                yield name, source_of(reduce(getattr, rest, function.__globals__[first]))


def _recorded(exercise: Exercise, function: Function, fault: Fault) -> Recording | None:
    # A run that filled the memory would take as long to do so again.
    if not fault.case or (fault.problem and fault.problem.kind is ProblemKind.MEMORY):
        return None
    try:
        with Runner(exercise, function, recorded=True) as runner:
            if fault.runaway:
                runner.program.budget.steps = _STEPS_OF_A_RUNAWAY
            return runner.record(fault.case)
    except CardlabError:  # it has no source, or no steps
        return None


def _failed_step(run: Recording | None, fault: Fault) -> Step | None:
    """Return the step at which the run is known to have gone wrong, or else its last."""
    if not run or not run.every_step:
        return None
    if fault.step is not None and fault.step < len(run.every_step):
        return run.every_step[fault.step]
    crashes = [step for step in run.every_step if step.way in ("error", "stopped")]
    if fault.problem and crashes:
        return next((s for s in crashes[::-1] if s.line == fault.problem.line), crashes[-1])
    return None if run.cut else run.every_step[-1]


def _notes(
    runner: Runner, sources: Mapping[str, Source], fault: Fault, run: Recording | None
) -> list[Note]:
    function = plain_function(runner.function)
    around = Surroundings(
        runner.exercise,
        function.__globals__,
        main=sources.get(function.__code__.co_qualname),
        procedures={name for name, source in sources.items() if not returns_value(source.node)},
        run=run,
        must_change=fault.about_sharing and fault.severity is Severity.RESULT,
    )
    return [note for source in sources.values() for note in source_notes(source, around)]


def _missing_return(
    runner: Runner, sources: Mapping[str, Source], run: Recording | None
) -> Iterator[Note]:
    source = sources.get(plain_function(runner.function).__code__.co_qualname)
    if source and runner.exercise.model.returns_value:
        yield from missing_return(source, {step.line for step in run.steps} if run else set())


def _can_be_searched(
    exercise: Exercise, function: Function, fault: Fault, results: Results
) -> bool:
    """Return whether the fault shows in its case alone, so that edits can be tried on that."""
    if results.runaway and results.runaway.problem:
        return results.runaway.problem.kind is not ProblemKind.MEMORY
    with Runner(exercise, function) as runner:
        return bool(fault.case and runner.failure(fault.case))


def case_rows(exercise: Exercise, case: Case | None) -> Iterator[Row]:
    if case:
        yield from map(exercise.row, exercise.labels, case.args)
        if case.answers and len(exercise.labels) > len(case.args):
            typed = (str(answer) or "Enter" for answer in case.answers)
            yield Row(exercise.labels[-1], ", then ".join(typed))


def _stop(problem: Problem | None) -> Note | None:
    if not problem or not problem.line:
        return None
    asks = problem.kind is ProblemKind.INPUT  # then the fault has said why it was stopped
    says = "\n".join(filter(None, [problem.error, "" if asks else problem.help]))
    return Note(says, problem.line, problem.function, problem.code, problem.span or ())


def _diagram(run: Recording) -> tuple[str, str]:
    from cardlab.charts.diagram import diagram_of

    drawing = diagram_of(run.steps[-1].after)
    return drawing.source, drawing.outline


def _chart(function: Function, run: Recording, line: int | None) -> str:
    """Return the DOT of the function's chart with a run and a line lit, or '' if it has none."""
    from cardlab.charts import flowchart

    try:
        chart = flowchart(function)
        return chart.marked(chart.path(run), line=line).source
    except CardlabError:
        return ""


def _stepper_call(exercise: Exercise, case: Case, calls: int, failed: Step | None) -> str:
    """Return the code that opens the stepper on a run, or on the last of so many in a row."""
    parts = [exercise.name, *map(repr, exercise.arranged(case.args))]
    if case.answers:
        parts.append(f"answers={list(case.answers)}")
    parts.append(f"seed={case.seed or 0}")
    if exercise.helpers:
        parts.append('helpers="correct"')
    if calls > 1:
        parts.append(f"call={calls}")
    if failed:
        parts.append(f"failed_at={failed.number}")
    return f"from cardlab import step_through\nstep_through({', '.join(parts)})"
