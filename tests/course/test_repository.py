"""An instructor's course repository, and its notebooks as tests."""

import json
import os
import re
import shutil
import subprocess
import sys
import venv
from base64 import b64encode
from importlib.metadata import PathDistribution, version
from pathlib import Path
from zipfile import Path as ZipPath

import pytest
from browser.driver import notebook_of
from typer.testing import CliRunner

from cardlab import cli, twenty_one
from cardlab.course import notebooks, outputs
from cardlab.course.folder import update
from cardlab.course.repository import create
from cardlab.errors import CardlabError

ROOT = Path(__file__).resolve().parents[2]
BASE64 = re.compile(r"base64|[A-Za-z0-9+/]{60}")


def write(path, *cells):
    path.write_text(json.dumps(notebook_of(cells)), encoding="utf-8")


def edit(path, old, new):
    """Change the code of a notebook, and leave its outputs."""
    notebook = json.loads(path.read_bytes())
    before = json.dumps(notebook)
    for cell in notebook["cells"]:
        cell["source"] = "".join(cell["source"]).replace(old, new)
    assert old in before
    path.write_text(json.dumps(notebook), encoding="utf-8")


def run(folder, *command, **variables):
    done = subprocess.run(
        command,
        cwd=folder,
        env=os.environ | {"PYTHONUTF8": "1"} | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=900,
    )
    return done.returncode, done.stdout


@pytest.fixture
def ours(tmp_path):
    create(tmp_path / "our course")
    return tmp_path / "our course"


def test_a_repository_has_the_stored_lessons_and_a_wheel_of_this_cardlab(ours):
    for path in notebooks().glob("*.ipynb"):
        assert (ours / path.name).read_bytes() == path.read_bytes()
    wheel = ours / (ours / "requirements.txt").read_text(encoding="utf-8").partition("[")[0]
    package = PathDistribution(ZipPath(wheel, f"cardlab-{version('cardlab')}.dist-info/"))
    assert package.entry_points["cardlab"].value == "cardlab.cli:main"
    listed = {str(each) for each in package.files}
    assert {"cardlab/course/template/tests.yml", "cardlab/notebooks/02_dealing.ipynb"} <= listed
    assert not any(name.endswith((".pyc", "direct_url.json")) for name in listed)


def test_only_a_new_or_empty_folder_is_used(tmp_path):
    (tmp_path / ".git").mkdir()
    create(tmp_path)
    with pytest.raises(CardlabError, match="already holds"):
        create(tmp_path)
    with pytest.raises(CardlabError, match="is a file"):
        create(tmp_path / "README.md")


def test_pytest_names_each_change_in_words(ours):
    for path in ours.glob("*.ipynb"):
        path.unlink()
    (ours / "files").mkdir()
    (ours / "files" / "hand.txt").write_text("ace", encoding="utf-8")
    (ours / "week 2").mkdir()
    write(
        ours / "added.ipynb",
        "from cardlab import show\nfrom IPython.display import HTML\nrank = 7",
        "print('The rank is', rank)",
        "show([['hearts', rank]])",
        "HTML(f'<b>{rank}</b>')",
        "print(open('files/hand.txt').read(), set('abcdefgh'))\nopen('left.txt', 'w').close()",
    )
    assert outputs.refresh(ours / "added.ipynb")
    edit(ours / "added.ipynb", "rank = 7", "rank = 8")
    write(ours / "week 2" / "never_run.ipynb", "print('not stored')", "quiet = 1")
    (ours / "week 2" / "merged.ipynb").write_text("{\n<<<<<<< HEAD", encoding="utf-8")
    update(ours / "a student", ours)

    status, said = run(ours, sys.executable, "-m", "pytest", "--continue-on-collection-errors")
    assert status == 1 and "4 failed, 3 passed, 1 error" in said, said
    for lines in ("-The rank is 7\n+The rank is 8", "-7♡\n+8♡", "-7\n+8", "+not stored"):
        assert f"\n{lines}\n" in said
    assert 'cardlab refresh "added.ipynb"' in said
    assert "merged.ipynb is not a notebook: line 2 is not JSON." in said
    assert not BASE64.search(said) and not (ours / "left.txt").exists()


def test_a_picture_that_does_not_say_what_it_shows_is_compared_by_checksum():
    def figure(pixels):
        data = {"text/plain": "<Figure size 640x480>", "image/png": b64encode(pixels).decode()}
        return outputs.in_words({"data": data})

    assert figure(b"a" * 99) == figure(b"a" * 99) != figure(b"b" * 99)
    assert not BASE64.search(figure(b"a" * 99))


def test_refresh_asks_for_names_outside_a_repository(tmp_path, monkeypatch):
    update(tmp_path)
    monkeypatch.chdir(tmp_path)
    assert "Name the notebooks" in str(CliRunner().invoke(cli.app, ["refresh"]).exception)


@pytest.mark.slow
def test_refresh_settles_and_leaves_a_failing_notebook_as_it_was(ours):
    for path in ours.glob("*.ipynb"):
        if not path.name.startswith("02"):
            path.unlink()
    write(ours / "fails.ipynb", "print(1)", "hand = []\nhand[0]")
    before = (ours / "fails.ipynb").read_bytes()
    for _ in range(2):
        status, said = run(ours, sys.executable, "-m", "cardlab", "refresh")
    assert status == 1 and "02_dealing.ipynb: unchanged" in said
    assert "fails.ipynb: not changed. This cell raised IndexError" in said and "hand[0]" in said
    assert (ours / "fails.ipynb").read_bytes() == before


def commands_of(workflow):
    """Return the commands that a workflow runs."""
    return re.findall(r"- run: (.*)", workflow.read_text(encoding="utf-8"))


@pytest.mark.slow
@pytest.mark.timeout(1500)
@pytest.mark.skipif(sys.platform == "win32", reason="the workflows' commands are for bash")
@pytest.mark.skipif(not (shutil.which("npm") and shutil.which("git")), reason="needs npm and git")
def test_the_workflows_install_pass_fail_and_publish_outside_the_checkout(ours, tmp_path):
    """Follows docs/courses.md, in a clone of the new repository and a new environment."""
    git = "git -c user.name=a -c user.email=a@example.org"
    assert run(ours, "bash", "-ec", f"git init; git add .; {git} commit -m a")[0] == 0
    assert run(tmp_path, "git", "clone", ours, "clone")[0] == 0
    clone, environment = tmp_path / "clone", tmp_path / "environment"
    venv.create(environment, with_pip=True)

    def shell(command, folder=clone):
        path = f"{environment / 'bin'}{os.pathsep}{os.environ['PATH']}"
        return run(folder, "bash", "-ec", command, PATH=path, PYTHONPATH="", PIP_NO_COMPILE="0")

    def succeeds(command, folder=clone):
        status, said = shell(command, folder)
        assert status == 0, said
        return said

    for command in commands_of(clone / ".github/workflows/tests.yml"):
        succeeds(command)
    assert str(environment) in succeeds("python -c 'import cardlab; print(cardlab.__file__)'")

    edit(clone / "02_dealing.ipynb", "append(deck[0])", "append(deck[1])")
    status, said = shell("pytest 02_dealing.ipynb")
    assert status == 1 and "--- stored" in said and not BASE64.search(said), said

    manual = (ROOT / "docs" / "courses.md").read_text(encoding="utf-8")
    write(clone / "12_averages.ipynb", *re.findall(r"```python\n(.*?)```", manual, re.DOTALL))
    assert shell("pytest 12_averages.ipynb")[0] == 1
    succeeds("cardlab refresh 12_averages.ipynb; pytest 12_averages.ipynb")

    (clone / "11_who_wins.ipynb").unlink()
    succeeds(commands_of(clone / ".github/workflows/site.yml")[-1])
    published = {path.name for path in clone.glob("_site/files/*.ipynb")}
    assert published == {path.name for path in clone.glob("*.ipynb")}
    assert "model=" in (clone / "_site/files/12_averages.ipynb").read_text(encoding="utf-8")
    assert "_site" not in succeeds("pytest --collect-only -q")

    student, name = tmp_path / "student", "workbook_twenty_one.ipynb"
    succeeds(f"cardlab notebooks {student} --from .")
    said = succeeds("cardlab progress", student)
    assert "10_playing_old_maid" in said and "11_who_wins" not in said
    check = commands_of(clone / "for-students/check.yml")[-1].replace(
        "${{ matrix.workbook }}", name
    )
    assert shell(check, student)[0] == 1
    workbook = json.loads((student / name).read_bytes())
    right = Path(twenty_one.__file__).read_text(encoding="utf-8")
    for code, status in (right.replace("deck.pop(0)", "deck.pop()"), 1), (right, 0):
        filled = workbook["cells"] + [notebook_of([code])["cells"][0] | {"id": "mine"}]
        (student / name).write_text(json.dumps(workbook | {"cells": filled}), encoding="utf-8")
        assert shell(check, student)[0] == status
