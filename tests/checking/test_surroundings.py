"""The code that is judged is the code that was meant, or the report says why not."""

import json
import sys

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from cardlab import check, old_maid, twenty_one
from cardlab.assignments.catalogue import ASSIGNMENTS
from cardlab.handin.findings import findings_of
from cardlab.handin.tasks import job_for, perform_all
from cardlab.reading.script import script_of
from cardlab.running.source import source_of

DEAL = "def deal_card(deck, hand):\n    hand.append(deck.pop({}))\n"


@pytest.fixture(params=[True, False], ids=["history", "no history"])
def run(request):
    main = sys.modules["__main__"]
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))

    def run_cells(*cells):
        for text in cells:
            shell.run_cell(text, store_history=request.param)
        return shell.user_ns

    yield run_cells
    InteractiveShell.clear_instance()
    sys.modules["__main__"] = main


def findings(text, game="twenty-one"):
    job = job_for(script_of(text.encode()), ASSIGNMENTS[game], 10)
    return findings_of(job, perform_all(job))


@pytest.mark.parametrize(
    "broken", [DEAL.format("0]"), DEAL.format(0) + "  return", "x = = 1\n" + DEAL]
)
def test_a_cell_that_python_could_not_read_is_told_of_until_it_is_mended(run, broken):
    report = check(run(DEAL.format(0), broken)["deal_card"])
    assert report.status == "failed" and "could not read its cell" in report.says
    assert report.code == broken.split("\n")[report.line - 1].strip()
    assert check(run(DEAL.format(0))["deal_card"]).status == "passed"


def test_a_syntax_error_elsewhere_is_no_matter(run):
    assert check(run(DEAL.format(0), "deal_card(")["deal_card"]).status == "passed"


def test_a_helper_that_was_not_made_again_is_told_of(run):
    home = run("def top(): return 0", DEAL.format("top()"), "def top() return 1")
    assert "Your newest top was not checked" in check(home["deal_card"]).says


def test_a_name_used_again_in_a_notebook_is_pointed_at(run):
    report = check(run("FIRST = 0\n" + DEAL.format("FIRST"), "n = 2\nFIRST = -1")["deal_card"])
    assert (report.status, report.line, report.code) == ("failed", 2, "FIRST = -1")


def test_a_name_used_again_in_a_file_is_pointed_at_only_if_that_is_the_cause():
    text = "a, TOP = 1, {}\n" + DEAL.format("TOP") + "for TOP in [-1]: pass\n"
    report = findings(text.format(0)).reports["deal_card"]
    assert (report.status, report.line) == ("failed", 4) and "TOP" in report.mistake
    assert "two things" not in findings(text.format(-2)).reports["deal_card"].mistake


def notebook(*cells):
    saved = [{"cell_type": "code", "source": text, "execution_count": run} for run, text in cells]
    return json.dumps({"cells": saved})


@pytest.mark.parametrize(
    ("cells", "status", "flagged"),
    [
        ([(7, DEAL.format(0)), (2, DEAL.format(-1))], "passed", True),
        ([(7, DEAL.format(-1)), (2, DEAL.format(0))], "failed", True),
        ([(1, DEAL.format(-1)), (2, DEAL.format(0))], "passed", False),
        ([(None, DEAL.format(-1)), (None, DEAL.format(0))], "passed", False),
        ([(1, DEAL.format(-1)), (None, DEAL.format(0))], "passed", True),
        ([(7, DEAL.format(0)), (2, DEAL.format(0))], "passed", False),
        ([(5, "N = 0"), (3, DEAL.format("N")), (4, "N = -1")], "passed", True),
        ([(5, "N = [0]"), (3, DEAL.format("N[-1]")), (4, "N = []\nN.append(1)")], "passed", True),
        ([(9, "import math"), (2, "N = math.floor(0.5)"), (3, DEAL.format("N"))], "passed", False),
    ],
)
def test_a_notebook_is_judged_as_it_was_run_and_a_doubt_is_flagged(cells, status, flagged):
    found = findings(notebook(*cells))
    assert found.reports["deal_card"].status == status
    assert any("two versions" in flag for flag in found.flags) == flagged


@pytest.mark.parametrize(
    ("above", "main"), [("N = 0", "N = -1"), ("N = None", "N = 0"), ("", "N = 0")]
)
def test_a_file_is_judged_as_imported_unless_only_its_main_part_sets_a_name(above, main):
    text = f"{above}\n{DEAL.format('N')}if __name__ == '__main__':\n    {main}\n"
    assert findings(text).reports["deal_card"].status == "passed"


@pytest.mark.parametrize(
    ("game", "ending", "told"),
    [
        (old_maid, "random.seed(7)", True),
        (old_maid, "SEED = 7\ndef main():\n    random.seed(SEED)\n    play()\nmain()", True),
        (old_maid, "random.seed(7)\nrandom.seed()", False),
        (twenty_one, "random.seed(7)", False),
    ],
)
def test_a_seed_that_makes_every_game_the_same_is_told_of(game, ending, told):
    text = f"{source_of(game.play).text}\n{ending}\n"
    report = findings(text, game.__name__.split(".")[1].replace("_", "-")).reports["play"]
    assert report.status == "passed"
    assert any("fixes the seed" in remark for remark in report.remarks) == told
