"""No test finds or leaves saved answers in the folder that it was started from."""

import atexit
import linecache
import sys
from pathlib import Path

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from cardlab.practice import store


@pytest.fixture(autouse=True)
def _answers_elsewhere(monkeypatch, tmp_path_factory):
    started, stores = Path.cwd(), {}

    def store_in(folder):
        if folder not in stores:
            elsewhere = tmp_path_factory.mktemp("answers") if folder == started else folder
            stores[folder] = store.Store(elsewhere)
        return stores[folder]

    monkeypatch.setattr(store, "_store_in", store_in)


@pytest.fixture(params=[True, False], ids=["history", "no history"])
def run(request):
    """Run cells in a real IPython, and return its variables. nbval runs them with no history."""
    main = sys.modules["__main__"]
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    linecache.clearcache()  # what earlier shells ran would pass for this one's

    def run_cells(*cells):
        for text in cells:
            shell.run_cell(text, store_history=request.param)
        return shell.user_ns

    yield run_cells
    atexit.unregister(shell.atexit_operations)  # slow, and there is nothing to save
    InteractiveShell.clear_instance()
    sys.modules["__main__"] = main
