"""The IPython extension that watches a learner's cells, on the desktop and on the site."""

from html import escape
from typing import Any

from IPython.display import display

from cardlab.cards import Picture
from cardlab.course.print_guard import CellGuard
from cardlab.errors import CardlabError, InternalError
from cardlab.running.problems import Problem, ProblemKind, describe
from cardlab.running.source import in_library

_BOX = "border-left:4px solid #c2410c;padding:4px 12px;margin:6px 0"


def load_ipython_extension(shell: Any) -> None:
    """Watch every cell that shell runs from now on, the present one included."""
    if not hasattr(shell, "cardlab_guard"):
        guard = shell.cardlab_guard = CellGuard(shell)
        shell.events.register("pre_run_cell", guard.begin)
        shell.events.register("post_run_cell", guard.end)
        shell.events.register("post_run_cell", _explain_crash)
        guard.begin()


def _explain_crash(result: Any) -> None:
    """After Python's traceback, show the part of the line that failed, and its values."""
    error = result.error_in_exec if result else None
    if isinstance(error, Exception) and not isinstance(error, CardlabError | InternalError):
        problem = describe(error, lambda frame: not in_library(frame.f_code.co_filename))
        if problem.kind is ProblemKind.ERROR and problem.help:
            display(_help_for(problem))  # type: ignore[no-untyped-call]


def _help_for(problem: Problem) -> Picture:
    title = f"Help with this error, at {problem.place}:"
    html = f'<div style="{_BOX}"><b>{escape(title)}</b>{problem.html()}</div>'
    return Picture(html, f"{title}\n{problem.marked_code}\n{problem.help}")
