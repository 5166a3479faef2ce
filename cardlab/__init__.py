"""Learn to write twenty-one and Old Maid: the names that a notebook uses."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cardlab import odds, widgets
    from cardlab.assignments.checks import check
    from cardlab.assignments.hints import hint, solution
    from cardlab.cards import show
    from cardlab.charts import draw, flowchart
    from cardlab.charts.diagram import diagram
    from cardlab.errors import CardlabError
    from cardlab.practice.overview import progress
    from cardlab.running.console import typed
    from cardlab.widgets.activities import activity
    from cardlab.widgets.handing_in import hand_in
    from cardlab.widgets.stepper import step_through

__all__ = [
    "CardlabError",
    "activity",
    "check",
    "diagram",
    "draw",
    "flowchart",
    "hand_in",
    "hint",
    "odds",
    "progress",
    "show",
    "solution",
    "step_through",
    "typed",
    "widgets",
]

# Imported on first use, so that importing a game needs only the standard library.
_HOMES = {
    "CardlabError": "errors",
    "activity": "widgets.activities",
    "check": "assignments.checks",
    "diagram": "charts.diagram",
    "draw": "charts",
    "flowchart": "charts",
    "hand_in": "widgets.handing_in",
    "hint": "assignments.hints",
    "progress": "practice.overview",
    "show": "cards",
    "solution": "assignments.hints",
    "step_through": "widgets.stepper",
    "typed": "running.console",
}


def __getattr__(name: str) -> Any:
    if name in _HOMES:
        return getattr(import_module(f"cardlab.{_HOMES[name]}"), name)
    if name in __all__:
        return import_module(f"cardlab.{name}")
    raise AttributeError(f"module 'cardlab' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__


def _guard_cells() -> None:
    """In a notebook, have endless printing stopped and a crash explained."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if hasattr(shell, "kernel"):
        import_module("cardlab.course.cells").load_ipython_extension(shell)


_guard_cells()
