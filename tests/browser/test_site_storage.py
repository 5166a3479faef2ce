"""A learner's work on the site: it lasts, it can be taken away, and corrections reach it."""

import json
import shutil
from zipfile import ZipFile

import pytest
from browser.driver import until
from browser.site_driver import Visit, served
from playwright.sync_api import expect

from cardlab.course.folder import update
from cardlab.course.shipped import FIRST_LESSON, digest, fresh_copies, stamped

EDITED, UNOPENED = "02_dealing.ipynb", "03_scoring.ipynb"
BESIDE = "02_dealing_new.ipynb"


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


def test_a_correction_replaces_what_was_only_run_and_goes_beside_what_was_edited(visit):
    visit.open(FIRST_LESSON).run_all()
    until(lambda: '"output_type"' in json.dumps(visit.stored(FIRST_LESSON)), "an autosave")
    visit.store(EDITED, with_cell(visit.stored(EDITED), "mine"))
    visit.follow()
    assert visit.names() == sorted(fresh_copies())
    assert '"output_type"' in json.dumps(visit.stored(FIRST_LESSON))

    republish(visit, "second")
    expect(visit.page.get_by_text(f"Its new version is {BESIDE}")).to_be_visible()
    assert visit.open(FIRST_LESSON).sources()[-1] == "second"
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


def test_work_outlasts_a_reload_and_one_click_takes_it_to_the_desktop(visit, tmp_path):
    lesson = visit.open(FIRST_LESSON)
    number = [cell["cell_type"] for cell in visit.stored(FIRST_LESSON)["cells"]].index("code")
    lesson.type(number, "import os; os.mkdir('é'); open('é/♠.bin', 'wb').write(bytes(range(256)))")
    until(lambda: "♠.bin" in json.dumps(visit.stored(FIRST_LESSON), ensure_ascii=False), "a save")
    visit.follow()
    lesson = visit.open(FIRST_LESSON)
    assert "♠.bin" in lesson.sources()[number]

    lesson.cell(number).locator(".cm-content").click()
    visit.page.keyboard.insert_text("# just typed")
    path, name = visit.download(visit.page.get_by_role("button", name="Download my work"))
    assert name == "cardlab-course.zip"
    with ZipFile(path) as archive:
        archive.extractall(tmp_path)
    folder = tmp_path / "cardlab-course"
    assert (folder / "é" / "♠.bin").read_bytes() == bytes(range(256))
    mine = json.loads((folder / FIRST_LESSON).read_text(encoding="utf-8"))
    assert "# just typed" in mine["cells"][number]["source"]
    assert mine["metadata"]["kernelspec"]["name"] == "python3"
    assert update(folder).endswith("(0 new; 0 updated; no edit of yours was touched).")


def test_the_browser_and_python_give_a_notebook_the_same_digest(visit):
    notebooks = list(fresh_copies().values())
    digests = visit.page.evaluate(
        """async ([address, notebooks]) => notebooks.map((await import(address)).digest)""",
        [f"{visit.server.url}extensions/cardlab/updates.js", notebooks],
    )
    assert digests == list(map(digest, notebooks))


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
