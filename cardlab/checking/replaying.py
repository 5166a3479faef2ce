"""One failing run, for the learner to follow: as a call of the stepper, and on their flowchart."""

from cardlab.checking.exercise import Call, Examiner
from cardlab.errors import CardlabError
from cardlab.running.recording import Recording, record

_STEPS_OF_A_RUNAWAY = 100  # enough to reach its loop and go round


def stepper_call(examiner: Examiner, call: Call, times: int = 1) -> str:
    """Return the code that opens the stepper on a run, or on the last of so many in a row."""
    exercise = examiner.exercise
    parts = [exercise.name, *map(repr, exercise.header.arranged(call.args))]
    if call.answers:
        parts.append(f"answers={list(call.answers)}")
    parts.append(f"seed={call.seed}")
    if exercise.helpers:
        parts.append('helpers="correct"')
    if times > 1:
        parts.append(f"call={times}")
    return f"from cardlab import step_through\nstep_through({', '.join(parts)})"


def recorded(examiner: Examiner, call: Call, runs_away: bool) -> Recording | None:
    """Return the steps of a run, or None if the function cannot be stepped through."""
    exercise, function = examiner.exercise, examiner.function
    try:
        return record(
            function,
            exercise.header.arranged(call.args),
            answers=call.answers,
            replace=exercise.stand_ins(function),
            seed=call.seed,
            steps=_STEPS_OF_A_RUNAWAY if runs_away else examiner.steps,
        )
    except CardlabError:
        return None


def marked_chart(examiner: Examiner, run: Recording | None, line: int | None) -> str:
    """Return the DOT of the function's chart with a run and a line lit, or '' if it has none."""
    from cardlab.charts import flowchart

    try:
        chart = flowchart(examiner.function)
    except CardlabError:
        return ""
    return chart.marked(chart.path(run) if run else (), line=line).source
