"""Bringing a learner's folder up to date."""

import json
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from cardlab.course import shipped
from cardlab.course.folder import update

ROOT = Path(__file__).resolve().parents[2]
LESSON, BESIDE = "03_scoring.ipynb", "03_scoring_new.ipynb"


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


def change(path, alter):
    notebook = read(path)
    alter(notebook)
    path.write_text(json.dumps(notebook), encoding="utf-8")


def add_cell(text):
    return lambda n: n["cells"].append({"cell_type": "markdown", "metadata": {}, "source": text})


def run(notebook):
    """Do to a notebook what running and saving it does."""
    for cell in notebook["cells"]:
        cell["source"] = "".join(cell["source"])
        if cell["cell_type"] == "code":
            cell.update(execution_count=1, outputs=[{"output_type": "stream", "text": "15"}])
    add_cell("")(notebook)


def last(path):
    return "".join(read(path)["cells"][-1]["source"])


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def mine(tmp_path):
    update(tmp_path / "mine")
    return tmp_path / "mine"


@pytest.fixture
def correct(tmp_path, monkeypatch):
    """Return a way to ship a new version of the lesson, which ends with some text."""
    copy = Path(shutil.copytree(shipped.notebooks(), tmp_path / "shipped"))
    monkeypatch.setattr(shipped, "notebooks", lambda: copy)
    return lambda text: change(copy / LESSON, add_cell(text))


def test_the_digests_of_this_version_are_recorded():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    version, recorded = project["project"]["version"], shipped.shipped_digests()
    stale = [
        name
        for name, notebook in shipped.fresh_copies().items()
        if recorded.get(name, {}).get(version) != shipped.digest(notebook)
    ]
    assert stale == [], "run python scripts/refresh_notebooks.py"


def test_work_on_the_newest_version_is_left_as_it_is(mine):
    change(mine / LESSON, add_cell("mine"))
    change(mine / shipped.FIRST_LESSON, run)
    before = contents(mine)
    assert "0 new; 0 updated" in update(mine)
    assert contents(mine) == before


def test_a_notebook_that_was_only_run_is_replaced(mine, correct):
    change(mine / LESSON, run)
    correct("corrected")
    assert "1 updated" in update(mine)
    assert last(mine / LESSON) == "corrected" and not (mine / BESIDE).exists()


def test_a_shipped_version_is_known_without_its_stamp(mine, correct):
    change(mine / LESSON, lambda notebook: notebook["metadata"].clear())
    correct("corrected")
    update(mine)
    assert last(mine / LESSON) == "corrected"


def test_an_edited_notebook_gets_each_new_version_beside_it_once(mine, correct):
    change(mine / LESSON, add_cell("mine"))
    edited = (mine / LESSON).read_bytes()
    correct("second")
    assert f"You edited {LESSON}, so it is kept. Its new version is {BESIDE}." in update(mine)
    assert last(mine / BESIDE) == "second"

    correct("third")
    assert BESIDE in update(mine) and last(mine / BESIDE) == "third"
    change(mine / BESIDE, add_cell("mine too"))
    assert "You edited" not in update(mine)

    correct("fourth")
    update(mine)
    newest = mine / "03_scoring_new2.ipynb"
    assert (last(mine / BESIDE), last(newest)) == ("mine too", "fourth")
    newest.unlink()
    assert "You edited" not in update(mine) and not newest.exists()
    assert (mine / LESSON).read_bytes() == edited


@pytest.mark.parametrize("data", [b"", b"\xff\xfe{", b"[]", b'{"cells": 3, "metadata": {}}'])
def test_a_damaged_notebook_is_kept_like_an_edited_one(mine, data):
    (mine / LESSON).write_bytes(data)
    assert BESIDE in update(mine)
    assert (mine / LESSON).read_bytes() == data


def test_an_editions_workbook_is_not_replaced_by_the_standard_one(mine):
    workbook = mine / "workbook_twenty_one.ipynb"
    change(workbook, add_cell("other rules"))
    workbook.write_text(json.dumps(shipped.stamped(read(workbook), edition="Ours")), "utf-8")
    before = contents(mine)
    update(mine)
    assert contents(mine) == before


def test_a_folder_of_the_first_release_is_brought_up_to_date(tmp_path):
    for name in shipped.fresh_copies():
        command = ["git", "-C", ROOT, "show", f"53f9e1e:notebooks/{name}"]
        shown = shutil.which("git") and subprocess.run(command, capture_output=True, timeout=60)
        if not shown or shown.returncode:
            pytest.skip("needs the project's history")
        (tmp_path / name).write_bytes(shown.stdout)
    change(tmp_path / LESSON, add_cell("mine"))
    (tmp_path / "twenty_one.py").write_text("handed in", encoding="utf-8")
    before = contents(tmp_path)

    command = [sys.executable, "-m", "cardlab", "notebooks", tmp_path]
    assert BESIDE in subprocess.check_output(command, encoding="utf-8", timeout=60)
    for name, notebook in shipped.fresh_copies().items():
        path = tmp_path / (BESIDE if name == LESSON else name)
        assert shipped.digest(read(path)) == shipped.digest(notebook)
    for name in (LESSON, "twenty_one.py"):
        assert (tmp_path / name).read_bytes() == before[name]
