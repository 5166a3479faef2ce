"""One Chromium, one JupyterLab and one built site for all browser tests: see driver.py."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from browser.driver import chromium, closed_chromium, jupyterlab

IN_A_BARE_PYTEST = "test_a_learner_goes_wrong_reads_the_report_fixes_it_and_hands_in"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark every browser test as slow, but one."""
    for item in items:
        if Path(__file__).parent in item.path.parents and item.name != IN_A_BARE_PYTEST:
            item.add_marker(pytest.mark.slow)


def require(program, reason):
    if program is None:
        if os.environ.get("CARDLAB_REQUIRE_BROWSER") == "1":
            pytest.fail(f"{reason}, and CARDLAB_REQUIRE_BROWSER=1 forbids skipping them")
        pytest.skip(reason)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The folder of a site that `cardlab site` built."""
    require(shutil.which("npm"), "the site's tests need npm on PATH")
    folder = tmp_path_factory.mktemp("site")
    command = [sys.executable, "-m", "cardlab", "site", "-o", folder]
    subprocess.run(command, check=True, timeout=280)
    return folder


@pytest.fixture(scope="session")
def browser():
    require(chromium(), "the browser tests need Chromium on PATH")
    with closed_chromium() as opened:
        yield opened


@pytest.fixture(scope="session")
def _jupyterlab(tmp_path_factory, browser):
    with jupyterlab(tmp_path_factory.mktemp("lab"), browser) as lab:
        yield lab


@pytest.fixture
def lab(_jupyterlab):
    yield _jupyterlab
    _jupyterlab.close_all()
