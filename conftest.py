"""How nbval runs the notebooks, and what it compares."""

from tempfile import TemporaryDirectory

import pytest
from nbval.plugin import IPyNbCell

# Drawings differ by a pixel from one machine's fonts to another's. Every picture and control
# also states its content as text/plain, and that is compared, along with all that is printed.
DRAWINGS = ("text/html", "image/svg+xml")
MOVED = pytest.StashKey[bool]()


def pytest_collectstart(collector):
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += DRAWINGS


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_call(item):
    """Run each notebook in an empty folder, so that it neither finds nor leaves saved answers."""
    if isinstance(item, IPyNbCell) and MOVED not in item.parent.stash:
        item.parent.stash[MOVED] = True
        folder = TemporaryDirectory(prefix="cardlab-", ignore_cleanup_errors=True)
        item.config.add_cleanup(folder.cleanup)
        move = f"__import__('os').chdir({folder.name!r})"
        item.parent.kernel.kc.execute_interactive(move, silent=True, timeout=60)
