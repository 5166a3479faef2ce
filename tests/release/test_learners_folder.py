"""A learner's folder from a release opens whole. Each zip here is one, made by that release."""

import json
import shutil
from pathlib import Path

import pytest
from ipywidgets import HTML
from release.learners_folder import EDITED, EDITIONS, HANDED_IN, help_controls
from typer.testing import CliRunner
from widgets.using import parts

from cardlab import cli
from cardlab.course import shipped
from cardlab.course.folder import update

HERE = Path(__file__).parent
FOLDERS = sorted(path.stem for path in HERE.glob("*.zip"))
WITH_ANSWERS = [release for release in FOLDERS if release != "53f9e1e"]  # which saved none


def command(*words):
    return CliRunner().invoke(cli.app, words, catch_exceptions=False)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def folder(release, tmp_path, monkeypatch):
    shutil.unpack_archive(HERE / f"{release}.zip", tmp_path / "mine")
    monkeypatch.chdir(tmp_path / "mine")
    return tmp_path / "mine"


@pytest.mark.parametrize("release", FOLDERS)
def test_an_update_brings_every_lesson_and_changes_nothing_of_the_learners(folder):
    before, newest = contents(folder), shipped.fresh_copies()
    began_as = json.loads(before[EDITED])["metadata"].get("cardlab", {}).get("digest")
    if began_as == shipped.digest(newest[EDITED]):
        del newest[EDITED]  # there is no new version to put beside it
    assert update(folder).count("You edited") == (EDITED in newest)
    after = contents(folder)
    for name, notebook in newest.items():
        now = after["03_scoring_new.ipynb" if name == EDITED else name]
        assert shipped.digest(json.loads(now)) == shipped.digest(notebook)
    mine = before.keys() - newest.keys() | {EDITED}
    assert [name for name in mine if after[name] != before[name]] == []
    assert "0 new; 0 updated" in update(folder) and contents(folder) == after


@pytest.mark.parametrize("release", WITH_ANSWERS)
def test_what_was_done_is_still_done(folder, release):
    update(folder)
    then = json.loads((HERE / f"{release}.json").read_bytes())["activities"]
    listed = json.loads(command("progress", "--json").stdout)
    assert {each["done"] for each in listed if each["name"] in then} == {True}


@pytest.mark.parametrize("release", WITH_ANSWERS)
@pytest.mark.parametrize("workbook", ["workbook_twenty_one", "workbook_old_maid", *EDITIONS])
def test_the_help_that_was_open_is_open_again(folder, workbook, tmp_path, monkeypatch):
    def shown():
        controls = help_controls(folder / f"{workbook}.ipynb")
        return {any("Hint 1" in part.value for part in parts(each, HTML)) for each in controls}

    assert shown() == {True}
    monkeypatch.chdir(tmp_path)
    assert shown() == {False}


@pytest.mark.slow
@pytest.mark.parametrize("release", WITH_ANSWERS)
def test_its_files_to_hand_in_pass_and_its_editions_are_read(folder):
    assert [command("check", name).exit_code for name in HANDED_IN] == [0, 0]
    for name in EDITIONS:
        blank = command("check", f"{name}.ipynb", "--edition", f"{name}.toml", "--json")
        assert {test["score"] for test in json.loads(blank.stdout)["tests"]} == {0}
