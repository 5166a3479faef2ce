"""No test finds or leaves saved answers in the folder that it was started from."""

from pathlib import Path

import pytest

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
