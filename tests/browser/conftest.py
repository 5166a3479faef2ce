"""One JupyterLab for all browser tests. A test asks for `lab`: see driver.py."""

import os

import pytest
from browser.driver import chromium, jupyterlab


@pytest.fixture(scope="session")
def _jupyterlab(tmp_path_factory):
    if chromium() is None:
        reason = "the browser tests need Chromium on PATH"
        if os.environ.get("CARDLAB_REQUIRE_BROWSER") == "1":
            pytest.fail(f"{reason}, and CARDLAB_REQUIRE_BROWSER=1 forbids skipping them")
        pytest.skip(reason)
    with jupyterlab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture
def lab(_jupyterlab):
    yield _jupyterlab
    _jupyterlab.close_all()
