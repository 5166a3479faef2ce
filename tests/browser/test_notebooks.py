"""The course's own notebooks, as a learner meets them."""

import json
import runpy
import shutil

import pytest
from playwright.sync_api import expect

from cardlab import twenty_one
from cardlab.course import notebooks
from cardlab.running.source import source_of, without_annotations

NAMES = sorted(path.name for path in notebooks().glob("*.ipynb"))
FIRST_ACE_TAKES_ELEVEN = """
def score_hand(hand):
    total = 0
    aces = 0
    for card in hand:
        if card[1] == 1:
            aces = aces + 1
        else:
            total = total + min(card[1], 10)
    for ace in range(aces):
        if total + 11 <= 21:
            total = total + 11
        else:
            total = total + 1
    return total
"""


def stored_outputs(name):
    """Return each cell's stored outputs."""
    cells = json.loads((notebooks() / name).read_text(encoding="utf-8"))["cells"]
    return [cell.get("outputs", []) for cell in cells]


def stored_html(outputs):
    return "".join("".join(output.get("data", {}).get("text/html", "")) for output in outputs)


def assert_pictures_load(notebook):
    broken = notebook.panel.locator("img").evaluate_all(
        """images => Promise.all(images.map(i => i.decode().then(() => null, () => i.alt)))"""
    )
    assert [alt for alt in broken if alt is not None] == []


@pytest.mark.parametrize("name", NAMES)
def test_a_notebook_shows_its_stored_pictures_and_then_runs_with_no_fault(lab, name):
    shutil.copy(notebooks() / name, lab.folder / f"stored_{name}")
    notebook = lab.open(f"stored_{name}")
    notebook.settle()
    for number, outputs in enumerate(stored_outputs(name)):
        if pictures := stored_html(outputs).count("<img"):
            expect(notebook.output(number).locator("img[src^='data:']")).to_have_count(pictures)
    broken = notebook.panel.locator(".jp-OutputArea").get_by_text("displaying widget")
    expect(broken).to_have_count(0)
    assert_pictures_load(notebook)

    notebook.run_all()
    for number, outputs in enumerate(stored_outputs(name)):
        if "cardlab-run-all" in stored_html(outputs):
            expect(notebook.control(number).locator(".cardlab-problem")).to_have_count(
                stored_html(outputs).count('class="cardlab-problem"')
            )
        elif outputs:
            expect(notebook.output(number)).to_be_visible()
    assert notebook.faults() == []
    assert_pictures_load(notebook)


def test_a_learner_goes_wrong_reads_the_report_fixes_it_and_hands_in(lab):
    notebook = lab.open("workbook_twenty_one.ipynb")
    notebook.run_all()
    expect(notebook.panel.locator(".jp-CodeCell .cm-lineNumbers").first).to_be_visible()

    def write(name, code=None):
        code = code or without_annotations(source_of(getattr(twenty_one, name)).code)
        notebook.type(notebook.find(f"def {name}("), code)
        check = notebook.find(f"check({name})")
        notebook.run_cell(check)
        return notebook.output(check)

    expect(notebook.output(notebook.find("check(score_hand)"))).to_contain_text(
        "not attempted", ignore_case=True
    )
    report = write("score_hand", FIRST_ACE_TAKES_ELEVEN)
    expect(report).to_contain_text("22")
    expect(report.get_by_role("img", name="ace of")).to_have_count(2)
    expect(report).not_to_contain_text("✓ score_hand")

    for name in ("score_hand", "deal_card", "play"):
        expect(write(name)).to_contain_text(f"✓ {name}")

    last = notebook.find("hand_in(")
    notebook.run_cell(last)
    expect(notebook.output(last)).to_contain_text("twenty_one.py")
    assert notebook.faults() == []
    handed_in = runpy.run_path(str(lab.folder / "twenty_one.py"))
    assert handed_in["score_hand"]([["spades", 1], ["hearts", 1], ["clubs", 10]]) == 12
    assert handed_in["play"](twenty_one.generate_deck()) == twenty_one.play(
        twenty_one.generate_deck()
    )
