"""Bringing a learner's folder up to date."""

import json
import shutil
import tomllib
from pathlib import Path

import pytest

from cardlab.course import record, shipped
from cardlab.course.folder import NotUpdated, update
from cardlab.course.repository import create
from cardlab.errors import CardlabError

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


@pytest.mark.parametrize("data", [b"\xff\xfe{", b"[]", b'{"cells": 3, "metadata": {}}'])
def test_a_damaged_notebook_is_kept_and_called_damaged(mine, data):
    (mine / LESSON).write_bytes(data)
    said = update(mine)
    assert f"{LESSON} cannot be read" in said and BESIDE in said and "You edited" not in said
    assert (mine / LESSON).read_bytes() == data


@pytest.mark.parametrize("data", [b"", b"\n", b'{"cells": [{"source": []}], "metadata": {}}'])
def test_an_emptied_notebook_is_put_back(mine, data):
    before = contents(mine)
    (mine / LESSON).write_bytes(data)
    assert update(mine).endswith(f"{LESSON} was empty, so it was put back.")
    assert contents(mine) == before


def test_an_editions_workbook_is_not_replaced_by_the_standard_one(mine):
    workbook = mine / "workbook_twenty_one.ipynb"
    change(workbook, add_cell("other rules"))
    workbook.write_text(json.dumps(shipped.stamped(read(workbook), edition="Ours")), "utf-8")
    before = contents(mine)
    update(mine)
    assert contents(mine) == before


@pytest.fixture
def ours(tmp_path):
    """An instructor's course: two lessons fewer, one more, some data, and a private file."""
    folder = tmp_path / "ours"
    create(folder)
    (folder / shipped.FIRST_LESSON).unlink()
    (folder / LESSON).rename(folder / "12_extra.ipynb")
    (folder / "files" / "data").mkdir(parents=True)
    (folder / "files" / "data" / "hands.csv").write_text("first", encoding="utf-8")
    (folder / "answers.py").touch()
    return folder


def test_a_course_is_delivered_and_its_removed_lessons_stay_away(ours, tmp_path):
    mine = tmp_path / "mine"
    update(mine, ours)
    change(ours / "12_extra.ipynb", add_cell("corrected"))
    assert "0 new; 1 updated" in update(mine)
    notebooks = {path.name for path in ours.glob("*.ipynb")}
    assert {path.name for path in mine.glob("[!.]*")} == notebooks | {"files"}
    assert not any(cell.get("outputs") for cell in read(mine / "12_extra.ipynb")["cells"])


def test_a_lesson_that_leaves_the_course_is_deleted_only_if_it_holds_no_edit(mine, ours):
    change(mine / LESSON, add_cell("mine"))
    shutil.copy(mine / "02_dealing.ipynb", mine / "my_copy.ipynb")
    said = update(mine, ours)
    assert f"{LESSON} is not part of this course. You edited it, so it is kept." in said
    assert not (mine / shipped.FIRST_LESSON).exists()
    assert last(mine / LESSON) == "mine" and (mine / "my_copy.ipynb").exists()
    (ours / "12_extra.ipynb").unlink()
    assert update(mine).splitlines()[1:] == [
        "12_extra.ipynb is not part of this course, so it was removed."
    ]


def test_a_file_follows_the_course_until_it_is_edited(mine, ours):
    theirs, my_copy = (folder / "files" / "data" / "hands.csv" for folder in (ours, mine))
    update(mine, ours)
    theirs.write_bytes(b"second")
    update(mine)
    assert my_copy.read_bytes() == b"second"
    my_copy.write_bytes(b"mine")
    assert "You edited" not in update(mine)
    theirs.write_bytes(b"third")
    assert "You edited files/data/hands.csv" in update(mine)
    assert my_copy.read_bytes() == b"mine"


def test_a_course_that_has_gone_is_not_replaced_by_the_standard_one(mine, ours):
    update(mine, ours)
    shutil.rmtree(ours)
    with pytest.raises(NotUpdated, match="ours is not a folder"):
        update(mine)
    (mine / record.NAME).write_text(record.Record(["12_extra.ipynb"]).text(), encoding="utf-8")
    assert "web site" in update(mine)
    (mine / record.NAME).write_text("[]", encoding="utf-8")
    with pytest.raises(CardlabError, match="is damaged"):
        update(mine)
    assert not (mine / LESSON).exists()


def test_a_course_repository_is_never_written_to(ours, mine):
    before = sorted(ours.iterdir())
    assert "nothing was copied" in update(ours) == update(ours, ours)
    with pytest.raises(CardlabError, match="is a course repository"):
        update(ours, mine)
    assert sorted(ours.iterdir()) == before


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (None, "has no notebooks"),
        (b"", "a.ipynb is not a notebook: it is empty"),
        (b'{\n<<<<<<< HEAD\n"cells": []}', "line 2 is not JSON"),
        (b'{"cells": [3], "metadata": {}}', "cells or its metadata cannot be found"),
    ],
)
def test_a_course_that_cannot_be_read_is_named_and_nothing_is_made(tmp_path, data, cause):
    if data is not None:
        (tmp_path / "a.ipynb").write_bytes(data)
    with pytest.raises(CardlabError, match=cause):
        update(tmp_path / "mine", tmp_path)
    assert not (tmp_path / "mine").exists()
