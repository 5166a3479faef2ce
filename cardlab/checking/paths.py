"""Marking one run on the learner's own flowchart."""

from collections.abc import Mapping, Sequence

from cardlab.errors import CardlabError
from cardlab.running.source import Function


def marked_chart(
    function: Function,
    args: Sequence[object],
    helpers: Mapping[str, Function],
    answers: Sequence[str] = (),
    seed: int = 0,
) -> str:
    """Return the DOT of function's chart with this run's path marked, or "" if it has none."""
    from cardlab.charts import flowchart
    from cardlab.running.recording import record

    try:
        chart = flowchart(function)
        run = record(function, args, answers=answers, replace=helpers, seed=seed)
        return chart.marked(chart.path(run)).source
    except CardlabError:
        return ""
