"""A second sitting on the desktop: finished work looks finished, and one click revives it."""

import json

import pytest
from browser.driver import PANEL, until
from playwright.sync_api import expect

from cardlab.practice.store import FILENAME

RIGHT_TURN = ["Player under 15?", "Deal the player a card", "Player over 21?", "Dealer wins"]


@pytest.fixture
def small_lab(lab):
    size = lab.page.viewport_size
    lab.page.set_viewport_size({"width": 1280, "height": 720})
    (lab.folder / FILENAME).unlink(missing_ok=True)
    yield lab
    lab.page.set_viewport_size(size)
    (lab.folder / FILENAME).unlink(missing_ok=True)


def saved_text(lab):
    return (lab.folder / lab.page.evaluate(f"{PANEL}.context.path")).read_text(encoding="utf-8")


def test_a_passed_chart_is_there_after_a_restart_and_in_a_new_sitting(small_lab):
    lab = small_lab
    cells = ["from cardlab import activity", "", 'activity("wire-player-turn")']
    notebook = lab.run(*cells)
    for name in [*RIGHT_TURN, "On to rule 4", "On to rule 4", "Check"]:
        notebook.control(2).get_by_role("button", name=name).click()
        notebook.settle()
    until(lambda: "Done</span>" in saved_text(lab), "the notebook to save itself")
    name, output = lab.page.evaluate(f"{PANEL}.context.path"), notebook.output(2)

    def looks_finished():
        expect(output).to_contain_text("This is only a picture")
        expect(output).to_contain_text("✓ Done")
        assert "no -> On to rule 4" in output.locator("img").first.get_attribute("alt")
        assert not notebook.faults()

    lab.page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
    looks_finished()
    lab.close_notebooks()
    notebook = lab.open(name)
    output = notebook.output(2)
    looks_finished()

    notebook.run_cell(2)
    expect(output).to_contain_text("Python does not know activity yet")
    assert not notebook.faults()
    notebook.type(1, "def unfinished(")  # JupyterLab's own Run All would stop here
    output.get_by_text("Run All Cells").click()
    expect(notebook.control(2)).to_contain_text("✓ Done")
    expect(notebook.control(2).get_by_role("button", name="Check")).to_be_visible()


def test_a_name_that_no_cell_has_is_still_a_name_error(lab):
    assert "NameError" in "".join(lab.run("total = 1", "totl").faults())


def test_keys_in_an_answer_box_and_a_verdict_in_view(small_lab):
    lab = small_lab
    notebook = lab.run(
        "from cardlab import activity, progress", 'activity("count-the-cards")', "progress()"
    )
    control = notebook.control(1)
    control.evaluate("control => { control.style.paddingTop = '900px'; }")
    control.get_by_label("Your prediction").click()
    control.get_by_role("button", name="Check").evaluate("b => b.scrollIntoView(false)")
    lab.page.keyboard.type("77")
    lab.page.keyboard.press("Shift+Enter")
    expect(control.locator(".cardlab-wrong")).to_be_in_viewport(ratio=0.9)
    until(lambda: "Not right" in saved_text(lab), "the notebook to save itself")

    lab.page.evaluate(f"{PANEL}.content.model.cells.get(0).sharedModel.setSource('# edited')")
    lab.page.keyboard.press("ControlOrMeta+s")
    until(lambda: "# edited" in saved_text(lab), "Ctrl+S to save")

    with lab.page.expect_download() as download:
        notebook.output(2).get_by_role("link", name=FILENAME).click()
    entry = json.loads(download.value.path().read_bytes())["entries"]["count-the-cards"]
    assert (entry["tries"], entry["first"]) == (1, "77")
