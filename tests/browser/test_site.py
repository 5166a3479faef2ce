"""The course as a site, in a Chromium that can reach no other host."""

import json
import os
import re
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest
from browser.driver import PANEL, notebook_of, until
from browser.site_driver import Visit, served
from browser.test_coming_back import RIGHT_TURN
from playwright.sync_api import expect

from cardlab.course.shipped import FIRST_LESSON, digest, fresh_copies, notebooks
from cardlab.practice.store import FILENAME

TESTS = Path(__file__).parent.parent
GAMES = "from cardlab import *\nfrom cardlab import old_maid, twenty_one"


@pytest.fixture(scope="module")
def _visit(site, browser):
    with served(site) as server:
        visit = Visit(server, browser)
        visit.first_page = visit.page.evaluate(f"{PANEL}.context.path")
        yield visit
        visit.context.close()


@pytest.fixture
def visit(_visit):
    yield _visit
    assert _visit.elsewhere() == []


def press(control, name):
    control.get_by_role("button", name=name, exact=True).click()


def said(cell):
    """Return all that a cell printed, and the text form of all that it showed."""
    outputs = cell.get("outputs", [])
    texts = (output.get("text") or output.get("data", {}).get("text/plain") for output in outputs)
    return "".join("".join(text or "") for text in texts)


def test_the_front_page_opens_the_first_lesson(visit):
    assert visit.first_page == FIRST_LESSON


def test_the_site_has_the_same_notebooks_and_nothing_of_this_machine(site):
    published = {p.name: json.loads(p.read_bytes()) for p in (site / "files").iterdir()}
    for name, notebook in published.items():
        assert digest(notebook) == digest(json.loads((notebooks() / name).read_bytes()))
    assert published.keys() == fresh_copies().keys()
    files = {path: path.read_bytes() for path in site.rglob("*") if path.is_file()}
    with ZipFile(site / "runtime" / "packages.zip") as archive:
        files |= {name: archive.read(name) for name in archive.namelist()}
    for place in (sys.prefix + os.sep, TESTS.parent / "cardlab", site):
        assert [name for name, data in files.items() if os.fsencode(place) in data] == []


@pytest.mark.parametrize("name", fresh_copies())
def test_a_notebook_runs_and_says_what_it_says_on_a_desktop(visit, name):
    notebook = visit.open(name)
    notebook.run_all()
    assert notebook.faults() == []
    cells = visit.page.evaluate(f"{PANEL}.content.model.toJSON()")["cells"]
    stored = json.loads((notebooks() / name).read_bytes())["cells"]
    for here, there in zip(cells, stored, strict=False):
        assert bool(here.get("execution_count")) == bool(there.get("execution_count"))
        assert said(here) == said(there), here["source"]
    # However many have been opened, the page holds one Python and a few notebooks.
    until(lambda: len(visit.page.workers) == 1, "the other Pythons to stop")
    assert visit.page.locator(".jp-NotebookPanel").count() <= 4


def test_a_second_sitting_looks_finished_and_one_click_brings_the_controls_back(visit):
    notebook = visit.run(
        "from cardlab import activity",
        "activity('count-the-cards')",
        "activity('wire-player-turn')",
    )
    notebook.control(1).get_by_label("Your prediction").fill("3")
    press(notebook.control(1), "Check")
    for name in [*RIGHT_TURN, "On to rule 4", "On to rule 4", "Check"]:
        notebook.control(2).get_by_role("button", name=name).click()
        notebook.settle()
    name = visit.page.evaluate(f"{PANEL}.context.path")
    until(lambda: json.dumps(visit.stored(name)).count("Done</span>") == 2, "a save")

    def looks_finished_and_comes_back():
        for number in (1, 2):
            expect(notebook.output(number)).to_contain_text("This is only a picture")
            expect(notebook.output(number)).to_contain_text("✓ Done")
        assert "no -> On to rule 4" in notebook.output(2).locator("img").first.get_attribute("alt")
        assert notebook.faults() == []
        notebook.output(1).get_by_text("Run All Cells").click()
        expect(notebook.control(1).get_by_label("Your prediction")).to_have_value("3")
        expect(notebook.control(2)).to_contain_text("✓ Done")

    visit.follow(f"lab/index.html?path={name}")
    notebook = visit.look_at(name)
    looks_finished_and_comes_back()
    visit.page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
    looks_finished_and_comes_back()

    lesson = visit.look_at(FIRST_LESSON)  # reading it leaves Python where it is
    notebook = visit.look_at(name)
    expect(notebook.control(1).get_by_role("button", name="Check")).to_be_visible()
    visit.look_at(FIRST_LESSON).run_all()  # running it does not
    assert lesson.panel.locator(".cardlab-activity").count() > 0
    visit.look_at(name)
    looks_finished_and_comes_back()
    visit.contents("delete", FILENAME)


def test_checks_diagrams_and_crashes_say_what_they_say_on_a_desktop(visit):
    notebook = visit.run(
        GAMES,
        "[check(f).status for f in (twenty_one.play, old_maid.remove_pairs, old_maid.play)]",
        "def deal_card(deck, hand):\n    hand.append(deck[0])\n    deck = deck[1:]",
        "check(deal_card)",
        "hand = [['spades', 2]]\ndiagram(hand=hand, same=hand)",
        "result = []\nresult[-1]",
    )
    expect(notebook.output(1)).to_contain_text("['passed', 'passed', 'passed']")
    expect(notebook.output(3)).to_contain_text("deck = deck[1:]")
    expect(notebook.output(4).locator("img")).to_have_attribute("alt", re.compile("same -> list 1"))
    expect(notebook.output(5)).to_contain_text("no last item")
    expect(notebook.cell(2).locator(".cm-lineNumbers")).to_contain_text("123")


def test_the_stepper_the_tables_and_the_plots_answer_a_click(visit):
    notebook = visit.run(
        GAMES,
        "step_through(twenty_one.play, twenty_one.generate_deck()[4:])",
        "widgets.twenty_one_table(twenty_one.play)",
        "widgets.old_maid_table(old_maid.play, seed=2)",
        "widgets.settling_plot(twenty_one.play)",
    )
    stepper, twenty_one, old_maid, plot = map(notebook.control, range(1, 5))
    press(stepper, "Forward")
    expect(stepper).to_contain_text("Step 2 of")
    expect(stepper.locator("svg .node").first).to_be_visible()
    press(twenty_one, "Player draws")
    expect(twenty_one).to_contain_text("Right: player draws.")
    press(old_maid, "Take Robot's card 1")
    expect(old_maid).to_contain_text(re.compile("(Choose a card.*){2}", re.S))
    plot.get_by_role("slider").press("ArrowLeft")
    expect(plot).to_contain_text("of 300 games")


def test_a_property_that_is_set_to_none_reaches_the_page(visit):
    notebook = visit.run(
        f"{GAMES}\nimport ipywidgets",
        "widgets.old_maid_table(old_maid.play)",
        "choice = ipywidgets.RadioButtons(options=['a', 'b'])\nchoice",
        "",
    )
    card = notebook.control(1).get_by_role("button", name="Take Robot's card 1")
    expect(card).to_have_css("width", "40px")
    expect(notebook.output(2).get_by_role("radio", checked=True)).to_have_count(1)
    notebook.type(3, "choice.value = None")
    expect(notebook.output(2).get_by_role("radio", checked=True)).to_have_count(0)


def test_an_endless_loop_is_stopped_in_a_check_a_control_and_the_stepper(visit):
    notebook = visit.run(
        f"{GAMES}\ndef score_hand(hand):\n    total = 0\n    while True:\n        total += 1",
        "check(score_hand)",
        "widgets.card_picker(score_hand)",
        "step_through(score_hand, [['clubs', 2]])",
        "",
    )
    press(notebook.control(3), "Last")
    for number in (1, 2, 3):
        expect(notebook.output(number)).to_contain_text("still going")
    notebook.type(4, "def score_hand(hand):\n    while True:\n        hand = hand + hand + [1]")
    expect(notebook.control(2)).to_contain_text("so it was stopped")
    notebook.type(4, "def score_hand(hand):\n    return sorted([hand], key=score_hand)")
    expect(notebook.control(2)).to_contain_text("RecursionError")
    notebook.type(4, "while True: print('again')")
    expect(notebook.output(4)).to_contain_text("printed far too much")


def test_a_diagram_is_drawn_and_a_crash_is_explained(visit):
    notebook = visit.run(
        "from cardlab import diagram\nhand = ['Q♠', '10♡']\ndiagram(hand=hand, same=hand)",
        "for card in hand[2]:\n    pass",
    )
    expect(notebook.output(0).get_by_role("img", name="same -> list 1")).to_be_visible()
    expect(notebook.output(1)).to_contain_text("It has no position 2.")
    expect(notebook.output(1)).to_contain_text("IndexError")
    expect(notebook.output(1).locator("mark")).to_have_text("hand[2]")


def test_input_waits_inside_a_function_and_a_restart_ends_a_cell_that_never_would(visit):
    notebook = visit.run("def ask():\n    return int(input('How many? '))", "", "")
    notebook.start(1, "print(ask() * 2, flush=True)\nwhile True:\n    pass")
    notebook.output(1).locator(".jp-Stdin-input").fill("21")
    visit.page.keyboard.press("Enter")
    expect(notebook.output(1)).to_contain_text("42")
    visit.page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
    notebook.type(2, "6 * 9")
    expect(notebook.output(2)).to_contain_text("54")


def test_charts_and_the_file_to_hand_in_are_saved_and_a_click_downloads_it(visit):
    code = (TESTS / "solutions" / "twenty_one_1.py").read_text(encoding="utf-8")
    notebook = visit.run(
        GAMES,
        code,
        "hand_in('twenty_one.py', deal_card, score_hand, play)",
        "flowchart(play).save('play.svg')",
        "!cardlab --version\n%pip install numpy",
        "flowchart(play).save('play.png')",
    )
    path, name = visit.download(notebook.output(2).locator("a[download='twenty_one.py']"))
    assert name == "twenty_one.py" and "def score_hand(" in path.read_text(encoding="utf-8")
    assert "<polygon" in visit.stored_text("play.svg")
    expect(notebook.output(4)).to_contain_text(re.compile("(needs a terminal.*){2}", re.S))
    [fault] = notebook.faults()
    assert "in the browser. End the name in .svg or .dot." in fault


@pytest.mark.parametrize("cut", ["packages.zip", "pyodide.asm.wasm", "pyodide.asm.js"])
def test_a_download_of_python_that_is_cut_is_told_and_can_be_tried_again(visit, cut):
    visit.close_notebooks()
    visit.store("sum.ipynb", notebook_of(["6 * 7"]))
    visit.server.cut = cut
    visit.context.new_cdp_session(visit.page).send("Network.clearBrowserCache")
    try:
        notebook = visit.look_at("sum.ipynb")
        visit.page.evaluate("void window.jupyterapp.commands.execute('notebook:run-all-cells')")
        expect(visit.messages).to_contain_text("Python could not be downloaded")
        expect(notebook.cell(0).locator(".jp-InputPrompt")).not_to_contain_text("*")
    finally:
        visit.server.cut = ()
    visit.button("Try again").click()
    notebook.run_all()
    expect(notebook.output(0)).to_contain_text("42")
    expect(visit.messages).to_be_empty()


def test_a_lesson_can_be_read_on_a_phone(site, browser):
    with served(site) as server:
        visit = Visit(server, browser, viewport={"width": 390, "height": 780}, has_touch=True)
        text = visit.look_at(FIRST_LESSON).panel.locator(".jp-RenderedMarkdown p").first
        until(lambda: text.bounding_box()["width"] > 310, "the lesson to fill the screen")
        expect(text).to_be_in_viewport(ratio=1)
        for name in ("Download my work", "Restore my work"):
            expect(visit.button(name)).to_be_in_viewport(ratio=0.95)
        visit.context.close()
