"""The code that is judged is the code that was meant, or the report says why not."""

import pytest

from cardlab import check, old_maid, twenty_one
from cardlab.assignments.catalogue import ASSIGNMENTS
from cardlab.handin.findings import findings_of
from cardlab.handin.tasks import job_for, perform_all
from cardlab.reading.script import script_of
from cardlab.running.source import source_of

DEAL = "def deal_card(deck, hand):\n    hand.append(deck.pop({}))\n"


def findings(text, game="twenty-one"):
    job = job_for(script_of(text.encode()), ASSIGNMENTS[game], 10)
    return findings_of(job, perform_all(job))


def test_a_name_used_again_in_a_notebook_is_pointed_at(run):
    report = check(run("FIRST = 0\n" + DEAL.format("FIRST"), "n = 2\nFIRST = -1")["deal_card"])
    assert (report.status, report.line, report.advice.code) == ("failed", 2, "FIRST = -1")


def test_a_name_used_again_in_a_file_is_pointed_at_only_if_that_is_the_cause():
    text = "a, TOP = 1, {}\n" + DEAL.format("TOP") + "for TOP in [-1]: pass\n"
    report = findings(text.format(0)).reports["deal_card"]
    assert (report.status, report.line) == ("failed", 4) and "TOP" in report.mistake
    assert "two things" not in findings(text.format(-2)).reports["deal_card"].mistake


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
