"""A learner's work on the site: nothing loses it, it can be moved, and corrections reach it."""

import json
import re
import shutil
import subprocess
import sys
from datetime import UTC, datetime
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import pytest
from browser.driver import notebook_of, until
from browser.site_driver import Visit, served
from playwright.sync_api import expect

from cardlab.course.folder import update
from cardlab.course.shipped import FIRST_LESSON, fresh_copies, stamped
from cardlab.practice.store import FILENAME

EDITED, UNOPENED = "02_dealing.ipynb", "03_scoring.ipynb"
BESIDE = "02_dealing_new.ipynb"
WORKBOOK = "workbook_twenty_one.ipynb"


@pytest.fixture
def visit(site, browser, tmp_path):
    """A first visit to a copy of the site, from a server that lets the browser keep files."""
    with served(shutil.copytree(site, tmp_path / "site")) as server:
        server.cached = True
        visit = Visit(server, browser)
        yield visit
        visit.context.close()


def with_cell(notebook, text):
    cell = {"cell_type": "markdown", "id": text, "metadata": {}, "source": text}
    return notebook | {"cells": [*notebook["cells"], cell]}


def republish(visit, text):
    """End every published notebook with this text, and have the learner come back."""
    for name, notebook in fresh_copies().items():
        corrected = json.dumps(stamped(with_cell(notebook, text)))
        (visit.server.folder / "files" / name).write_text(corrected, encoding="utf-8")
    visit.follow()


def last(visit, name):
    return visit.stored(name)["cells"][-1]["source"]


def first_code_cell(visit, name):
    return [cell["cell_type"] for cell in visit.stored(name)["cells"]].index("code")


def was_run(visit, name):
    return any(cell.get("execution_count") for cell in visit.stored(name)["cells"])


def kept(visit):
    """Return the text of each file in the folder of replaced work."""
    paths = [file["path"] for file in visit.stored("replaced-work")]
    return [visit.stored_text(path) for path in paths]


def write_in(notebook, number, text):
    notebook.cell(number).locator(".cm-content").click()
    notebook.page.keyboard.insert_text(text)


def test_a_correction_replaces_what_was_only_run_and_goes_beside_what_was_edited(visit):
    lesson = visit.open(FIRST_LESSON)
    lesson.run_cell(first_code_cell(visit, FIRST_LESSON))
    until(lambda: was_run(visit, FIRST_LESSON), "an autosave")
    visit.store(EDITED, with_cell(visit.stored(EDITED), "mine"))
    visit.follow()
    assert visit.names() == sorted(fresh_copies())
    assert was_run(visit, FIRST_LESSON)

    republish(visit, "second")
    expect(visit.page.get_by_text(f"Its new version is {BESIDE}")).to_be_visible()
    assert visit.look_at(FIRST_LESSON).sources()[-1] == "second"
    assert [last(visit, name) for name in (UNOPENED, EDITED, BESIDE)] == [
        "second",
        "mine",
        "second",
    ]

    visit.store(BESIDE, with_cell(visit.stored(BESIDE), "mine-too"))
    republish(visit, "third")
    names = FIRST_LESSON, EDITED, BESIDE, "02_dealing_new2.ipynb"
    assert [last(visit, name) for name in names] == ["third", "mine", "mine-too", "third"]
    visit.contents("delete", names[-1])
    visit.follow()
    assert names[-1] not in visit.names()


def test_an_older_tab_gives_way_and_what_it_held_is_kept(visit):
    older, number = visit.open(WORKBOOK), first_code_cell(visit, WORKBOOK)
    other = Visit(visit.server, None, f"lab/index.html?path={WORKBOOK}", context=visit.context)
    newer = other.look_at(WORKBOOK)

    def finish(text):
        write_in(newer, number, text)
        until(lambda: text in json.dumps(other.stored(WORKBOOK)), "the newer tab to save")

    finish("# finished")
    older.cell(number).locator(".jp-InputPrompt").click()
    for _ in range(4):
        visit.page.keyboard.press("Shift+Enter")
    expect(visit.messages).to_contain_text("this tab now shows the new version")
    assert "# finished" in older.sources()[number]
    assert "replaced-work" not in visit.names()  # a blank workbook is no loss

    finish(" and corrected")
    write_in(older, number, "# typed in the older tab")
    visit.page.keyboard.press("ControlOrMeta+s")
    expect(visit.messages).to_contain_text("is kept as replaced-work/workbook_twenty_one ")
    [copy] = kept(visit)
    assert "# typed in the older tab" in copy
    stored = json.dumps(visit.stored(WORKBOOK))
    assert "# finished" in stored and " and corrected" in stored and "older tab" not in stored
    assert visit.page.locator(".jp-Dialog").count() == other.page.locator(".jp-Dialog").count() == 0


def test_the_zip_has_true_times_and_takes_the_work_to_a_desktop_or_a_browser(
    visit, browser, tmp_path
):
    visit.store_text("twenty_one.py", "# handed in")
    lesson, number = visit.open(FIRST_LESSON), first_code_cell(visit, FIRST_LESSON)
    lesson.type(number, "import os; os.mkdir('é'); open('é/♠.bin', 'wb').write(bytes(range(256)))")
    visit.page.wait_for_timeout(2000)  # a zip's times go in steps of two seconds
    write_in(lesson, number, "# just typed")
    path, name = visit.download(visit.button("Download my work"))
    assert name == "cardlab-course.zip"
    with ZipFile(path) as archive:
        archive.extractall(tmp_path)
        times = [archive.getinfo(f"cardlab-course/{n}") for n in ("twenty_one.py", FIRST_LESSON)]
    assert times[0].date_time < times[1].date_time
    folder = tmp_path / "cardlab-course"
    assert (folder / "é" / "♠.bin").read_bytes() == bytes(range(256))
    mine = json.loads((folder / FIRST_LESSON).read_text(encoding="utf-8"))
    assert "# just typed" in mine["cells"][number]["source"]
    assert mine["metadata"]["kernelspec"]["name"] == "python3"
    assert "(0 new; 0 updated;" in update(folder)

    away = Visit(visit.server, browser, timezone_id="Asia/Tokyo")
    lesson = away.look_at(FIRST_LESSON)
    away.choose(away.button("Upload Files"), shutil.copy(path, tmp_path / "cardlab-course (1).zip"))
    expect(away.messages).to_contain_text("Your work is back: 3 files.")
    assert "# just typed" in lesson.sources()[number] and away.names() == visit.names()
    assert away.stored("é/♠.bin") == visit.stored("é/♠.bin")
    lesson.run_cell(number + 2)
    away.command("docmanager:save")  # which is no edit
    edited = [each.contents("get", FIRST_LESSON)["last_modified"][:19] for each in (visit, away)]
    assert edited[0] == edited[1]
    away.context.close()


def answers(**entries):
    blank = {"answer": None, "checked": True, "done": False, "hints": 0}
    return {"format": 1, "entries": {name: blank | each for name, each in entries.items()}}


def zip_of(path, files, year):
    """Write a zip as version 0.2 did, with one time for all, and as a Mac then zips it again."""
    with ZipFile(path, "w") as archive:
        for name, content in files.items():
            for home, text in ("mine", json.dumps(content)), ("__MACOSX/mine", "junk"):
                entry = ZipInfo(f"{home}/{name}", (year, 1, 1, 0, 0, 0))
                archive.writestr(entry, text, ZIP_DEFLATED)
    return path


def test_restoring_loses_no_version_and_merges_the_answers(visit, tmp_path):
    def restore(path):
        visit.choose(visit.button("Restore my work"), path)
        said = visit.messages.locator("p").inner_text()
        visit.messages.get_by_role("button", name="Close").click()
        return said

    blank, year = fresh_copies(), datetime.now(UTC).year
    for name in (EDITED, WORKBOOK):
        visit.store(name, with_cell(blank[name], "here"))
    ours = answers(a={"answer": "1", "done": True}, b={"answer": "2", "time": 5}, c={"answer": "3"})
    visit.store_text(FILENAME, json.dumps(ours | {"format": 2}))
    theirs = answers(a={"answer": "7"}, b={"answer": "8", "done": True}, d={"answer": "9"})
    files = {name: with_cell(blank[name], "zipped") for name in (EDITED, UNOPENED)}
    files |= {WORKBOOK: blank[WORKBOOK], FILENAME: theirs}

    older = zip_of(tmp_path / "older.zip", files, year - 1)
    assert f"newer here: {EDITED}." in restore(older)
    assert [last(visit, name) for name in (EDITED, UNOPENED, WORKBOOK)] == [
        "here",
        "zipped",
        "here",
    ]
    merged = json.loads(visit.stored_text(FILENAME))
    assert merged["format"] == 2
    assert {name: e["answer"] for name, e in merged["entries"].items()} == dict(
        a="1", b="8", c="3", d="9"
    )
    before = kept(visit)
    assert len(before) == 2 and '"zipped"' in "".join(before) and '"2"' in "".join(before)
    restore(older)
    assert kept(visit) == before

    assert f"newer in the zip: {EDITED}." in restore(zip_of(tmp_path / "a.zip", files, year + 1))
    assert [last(visit, name) for name in (EDITED, WORKBOOK)] == ["zipped", "here"]
    assert '"here"' in "".join(kept(visit))

    names = visit.names()
    (tmp_path / "cut.zip").write_bytes(older.read_bytes()[:500])
    for bad in tmp_path / "cut.zip", zip_of(tmp_path / "photos.zip", {"a.png": ""}, year):
        assert restore(bad).startswith(f"{bad.name} cannot be restored")
    assert visit.names() == names


def test_an_instructors_own_course_takes_the_place_of_the_standard_one(visit, tmp_path):
    course = tmp_path / "course"
    (course / "files").mkdir(parents=True)
    (course / "files" / "models.py").write_text("def double(n):\n    return 2 * n", "utf-8")
    exercise = notebook_of(
        [
            "from cardlab import check\nfrom files import models\ndef double(n):\n    return n * n",
            "check(double, model=models.double, examples=[(2,), (3,)]).status",
        ]
    )
    (course / "1 día.ipynb").write_text(json.dumps(exercise), encoding="utf-8")
    visit.store(EDITED, with_cell(visit.stored(EDITED), "mine"))
    visit.store(UNOPENED, visit.stored(UNOPENED))
    command = [sys.executable, "-m", "cardlab", "site", "--from", course, "-o", visit.server.folder]
    subprocess.run(command, check=True, timeout=280)
    visit.context.new_cdp_session(visit.page).send("Network.clearBrowserCache")
    visit.follow()
    assert visit.names() == [".cardlab-course.json", EDITED, "1 día.ipynb", "files"]
    expect(visit.page).to_have_title(re.compile("1 día"))
    notebook = visit.open("1 día.ipynb")
    notebook.run_all()
    expect(notebook.output(1)).to_contain_text("'failed'")


def test_python_reaches_the_files_after_a_hard_reload_and_notices_a_deletion(visit):
    with visit.page.expect_event("load"):
        visit.context.new_cdp_session(visit.page).send("Page.reload", {"ignoreCache": True})
    visit.page.wait_for_function("navigator.serviceWorker.controller && window.jupyterapp")
    visit.arrive()
    notebook = visit.run("from pathlib import Path; Path('a.txt').write_text('a')")
    assert visit.stored("a.txt")
    visit.contents("delete", "a.txt")
    notebook.type(0, "Path('a.txt').exists()")
    expect(notebook.output(0)).to_contain_text("False")
