"""The browser's slower Python gives the known right and wrong solutions the same verdicts."""

import json
from pathlib import Path

import old_maid_plays
import pytest
from browser.site_driver import Visit, served
from learner import cell
from playwright.sync_api import expect
from wrong_solutions import WRONG

from cardlab.assignments.catalogue import ASSIGNMENTS

TESTS = Path(__file__).parent.parent
VERDICTS = """
from learner import cell
from cardlab import check

def verdict(cells, name):
    notebook = None
    for code in cells:
        notebook = cell(code, notebook)
    report = check(notebook[name])
    return [report.status, report.mistake, report.line, round(report.credit, 6)]

def verdicts(solutions):
    return {label: verdict(*solution) for label, solution in solutions.items()}
"""


def solutions():
    """Return, by a label, the cells of each solution and the function to check."""
    found = {}
    for game, assignment in ASSIGNMENTS.items():
        stem = game.replace("-", "_")
        for path in sorted(TESTS.glob(f"solutions/{stem}_*.py")):
            for name in assignment.exercises:
                found[f"right: {path.stem} {name}"] = [path.read_text(encoding="utf-8")], name
    for number, wrong in enumerate(WRONG):
        model = TESTS.parent / "cardlab" / f"{wrong.game.replace('-', '_')}.py"
        cells = [model.read_text(encoding="utf-8"), wrong.code]
        found[f"wrong: {number} {wrong}"] = cells, wrong.name
    for label, code in old_maid_plays.RIGHT.items():
        found[f"right: Old Maid, {label}"] = [code], "play"
    for label, slip in old_maid_plays.WRONG.items():
        found[f"wrong: Old Maid, {label}"] = [slip.code], "play"
    return found


@pytest.mark.timeout(1200)
def test_the_verdicts_are_those_of_a_desktop(site, browser):
    known = solutions()
    with served(site) as server:
        visit = Visit(server, browser)
        visit.close_notebooks()
        visit.store_text("learner.py", (TESTS / "learner.py").read_text(encoding="utf-8"))
        visit.store_text("known.txt", json.dumps(known))
        notebook = visit.run(VERDICTS, "")
        notebook.start(1, "import json; print(json.dumps(verdicts(json.load(open('known.txt')))))")
        expect(notebook.cell(1).locator(".jp-InputPrompt")).not_to_have_text("[ ]:")
        expected = cell(VERDICTS)["verdicts"](known)  # meanwhile, on another core
        notebook.settle()
        assert notebook.faults() == []
        assert json.loads(notebook.output(1).text_content()) == expected
        visit.context.close()
    for label, (status, *_) in expected.items():
        assert (status == "passed") == label.startswith("right"), label
