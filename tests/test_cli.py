import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from submissions import ALWAYS_ONE, as_notebook, folder, solved
from typer.testing import CliRunner

from cardlab import cli, course, old_maid


@pytest.fixture
def cardlab(tmp_path):
    def run(*words, typed="", encoding="utf-8"):
        return subprocess.run(
            [sys.executable, "-m", "cardlab", *words],
            input=typed,
            capture_output=True,
            encoding=encoding,
            cwd=tmp_path,
            env=os.environ | {"PYTHONIOENCODING": encoding},
            timeout=120,
        )

    return run


def test_the_version_is_the_projects(cardlab):
    project = (Path(__file__).parent.parent / "pyproject.toml").read_text(encoding="utf-8")
    done = cardlab("--version")
    assert done.returncode == 0
    assert done.stdout == f"cardlab {tomllib.loads(project)['project']['version']}\n"


@pytest.mark.parametrize(
    ("words", "place", "options"),
    [
        ("", "cardlab-course", ""),
        ("mine --port 9000", "mine", "--port 9000"),
        ("--port 9000 --no-browser", "cardlab-course", "--port 9000 --no-browser"),
        ("--no-browser mine", "mine", "--no-browser"),
        ("--port 9000 mine -y", "mine", "--port 9000 -y"),
    ],
)
def test_lab_passes_options_on(monkeypatch, words, place, options):
    calls = []
    monkeypatch.setattr(course, "launch", lambda *args: calls.append(args) or 2)
    assert CliRunner().invoke(cli.app, ["lab", *words.split()]).exit_code == 2
    assert calls == [(Path(place), options.split(), None)]


def test_twenty_one_says_why_the_winner_won(cardlab):
    assert cardlab("play", "twenty-one", "--seed", "3").stdout == (
        "Player: 3♣ 9♢ J♣  (22)\nDealer: Q♢ 9♠  (19)\nThe dealer wins: the player went over 21.\n"
    )


def test_old_maid_is_played_to_its_end_on_a_terminal_with_no_suits(cardlab):
    done = cardlab("play", "old-maid", "--seed", "1", typed="x\n1\n" * 99, encoding="ascii")
    assert (done.returncode, done.stderr) == (0, "")
    assert "Discarded: 2C 2S" in done.stdout and "Robot wins" in done.stdout


@pytest.mark.parametrize("leaving", [EOFError, KeyboardInterrupt])
def test_old_maid_leaves_politely(monkeypatch, leaving):
    def leave():
        raise leaving

    monkeypatch.setattr(old_maid, "wait_for_player", leave)
    result = CliRunner().invoke(cli.app, ["play", "old-maid"])
    assert result.exit_code == 0 and "Goodbye" in result.output


def test_starter_never_overwrites(cardlab, tmp_path):
    assert cardlab("starter", "old-maid").returncode == 0
    assert (tmp_path / "a3Part2.py").read_text(encoding="utf-8").endswith("\nplay()\n")
    (tmp_path / "mine.py").write_text("mine")
    assert cardlab("starter", "old-maid", "-o", "mine.py").returncode == 2
    assert (tmp_path / "mine.py").read_text() == "mine"


def test_flowchart_runs_nothing(cardlab, tmp_path):
    folder(tmp_path, {"a.ipynb": as_notebook("open('ran', 'w')", solved())})
    assert cardlab("flowchart", "a.ipynb", "-o", "a.png").returncode == 0
    assert (tmp_path / "a.png").read_bytes()[1:4] == b"PNG" and not (tmp_path / "ran").exists()
    assert "deal_card, score_hand" in cardlab("flowchart", "a.ipynb", "nope", "-o", "a.svg").stderr


def test_check_gives_its_verdict_as_the_exit_status(cardlab, tmp_path):
    folder(tmp_path, {"my work": solved(), "wrong.py": solved(score_hand=ALWAYS_ONE)})
    right = cardlab("check", "my work", encoding="ascii")
    assert right.returncode == 0 and "3 of 3 functions passed." in right.stdout
    wrong = cardlab("check", "wrong.py", "--json", "--weight", "play=5")
    results = json.loads(wrong.stdout)
    assert wrong.returncode == 1 and 6 < results["score"] < 7
    assert [(test["name"], test["status"], test["max_score"]) for test in results["tests"]] == [
        ("deal_card", "passed", 1),
        ("score_hand", "failed", 1),
        ("play", "passed", 5),
    ]


def test_gradescope_gets_a_result_even_for_a_wrong_weight(cardlab, tmp_path):
    folder(tmp_path, {"a.py": solved()})
    done = cardlab("check", "a.py", "--json", "--weight", "deal_cards=2")
    results = json.loads(done.stdout)
    assert (done.returncode, results["score"], results["output_format"]) == (2, 0, "text")
    assert "no deal_cards to weigh" in results["output"]


def test_grade_shows_progress_and_says_where_the_results_are(cardlab, tmp_path):
    folder(tmp_path, {"in/a.py": solved(), "in/b.py": "", "in/random.py": "raise SystemExit"})
    done = cardlab("grade", "in", "-o", "out")
    assert done.returncode == 0 and "Marked 3 of 3" in done.stderr and "index.html" in done.stdout


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("check missing.py", "missing.py cannot be opened"),
        ("check in", "is a folder"),
        ("check other.py", "none of the functions"),
        ("flowchart in/a.py -o a.gif", ".svg, .png"),
        ("grade missing -o out", "no folder or zip"),
        ("grade other.py -o out", "neither a folder nor a zip"),
        ("grade in -o in", "folder of their own"),
        ("grade in -o out -w plya=2", "no plya"),
        ("grade in -o out -w play=-1", "not a weight"),
        ("grade in -o out --by-hand play=2", "a criterion already"),
        ("grade in -o out --column Quiz", "--gradebook"),
        ("grade in -o out --gradebook other.py", "not a grade sheet"),
    ],
)
def test_what_cannot_run_is_one_line_and_status_2(cardlab, tmp_path, words, said):
    folder(tmp_path, {"in/a.py": solved(), "other.py": "x = 1"})
    done = cardlab(*words.split())
    assert done.returncode == 2 and said in done.stderr and done.stderr.count("\n") == 1
