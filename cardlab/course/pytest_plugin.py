"""Notebooks as tests. With `-p cardlab.course.pytest_plugin`, pytest runs each cell under nbval."""

from collections.abc import Generator
from contextlib import ExitStack
from difflib import unified_diff
from functools import partial
from pathlib import Path

import pytest
from nbval.plugin import IPyNbCell, IPyNbFile

from cardlab.course import outputs
from cardlab.course.contents import files_of
from cardlab.course.shipped import read_notebook
from cardlab.errors import CardlabError

_STARTED = pytest.StashKey[bool]()


def pytest_configure(config: pytest.Config) -> None:
    option = config.option
    option.nbval, option.nbval_current_env = True, not option.nbval_kernel_name
    option.nbval_cell_timeout = min(option.nbval_cell_timeout, outputs.SECONDS_FOR_A_CELL)
    if getattr(option, "dist", None) == "load":  # xdist must keep a notebook's cells together
        option.dist = "loadfile"


def pytest_ignore_collect(collection_path: Path) -> bool | None:
    return collection_path.is_dir() and outputs.is_generated(collection_path) or None


@pytest.hookimpl(tryfirst=True)
def pytest_make_collect_report(collector: pytest.Collector) -> pytest.CollectReport | None:
    """Say in one line why a notebook cannot be read."""
    if isinstance(collector, IPyNbFile):
        try:
            read_notebook(collector.path)
        except CardlabError as error:
            return pytest.CollectReport(collector.nodeid, "failed", str(error), [])
    return None


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup(item: pytest.Item) -> Generator[None, None, None]:
    if not isinstance(item, IPyNbCell):
        return (yield)
    item.compare_outputs = partial(_same_outputs, item)
    # nbval would run a cell that has no number, and pass whatever it showed.
    item.cell.execution_count = item.cell.execution_count or 0
    with pytest.MonkeyPatch.context() as patch:
        for name, value in outputs.KERNEL_VARIABLES.items():
            patch.setenv(name, value)
        yield
    if _STARTED not in item.parent.stash:
        item.parent.stash[_STARTED] = True
        _move_to_scratch(item.parent)


def _move_to_scratch(notebook: IPyNbFile) -> None:
    undo = ExitStack()
    notebook.config.add_cleanup(undo.close)
    folder = undo.enter_context(outputs.scratch_folder(files_of(notebook.path.parent)))
    move = f"__import__('os').chdir({str(folder)!r})"
    notebook.kernel.kc.execute_interactive(move, silent=True, timeout=60)


def _same_outputs(cell: IPyNbCell, now: list[outputs.Output], stored: list[outputs.Output]) -> bool:
    """Compare a cell's outputs in words, and leave the difference where nbval will report it."""
    before, after = _lines(cell, stored), _lines(cell, now)
    name = cell.config.cwd_relative_nodeid(cell.parent.nodeid)
    cell.comparison_traceback = [
        *unified_diff(before, after, "stored", "now", lineterm=""),
        "",
        f'If the new output is right, store it: cardlab refresh "{name}"',
    ]
    return before == after


def _lines(cell: IPyNbCell, shown: list[outputs.Output]) -> list[str]:
    # stdout and stderr reach the notebook in no fixed order among the other outputs.
    ordered = sorted(shown, key=lambda output: output.get("name", "the rest"))
    return [line for each in ordered for line in cell.sanitize(outputs.in_words(each)).splitlines()]
