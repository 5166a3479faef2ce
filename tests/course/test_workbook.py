"""Workbooks, standard and of editions, run from top to bottom in a folder with nothing else."""

import json
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from typer.testing import CliRunner

from cardlab import cli
from cardlab.assignments.catalogue import ASSIGNMENTS, parse_edition
from cardlab.course.workbook import workbook, workbook_name

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
TWENTY_ONE = """
assignment = "twenty-one"  # Ms O'Neil's '''class''' \\ 2
solutions = false
[rules]
limit = 17
stand_on = 11
ties = "player"
dealer = "while behind"
result = "scores"
[names]
deal_card = "give(hand, deck)"
score_hand = "points(held)"
play = "game"
shuffle = "mixed"
"""
OLD_MAID = """
assignment = "old-maid"
rules = {removed = "10♡", first = "robot", deal = "either"}
[names]
play = "jeu"
remove_pairs = "sans_paires(main)"
make_deck = "paquet"
"""
ALL = {
    **ASSIGNMENTS,
    "our twenty-one": parse_edition(TWENTY_ONE),
    "our old maid": parse_edition(OLD_MAID),
}
RUN_ALL = """
import json, sys
from IPython.core.interactiveshell import InteractiveShell
shell, shown = InteractiveShell.instance(), []
for source in json.load(sys.stdin):
    ran = shell.run_cell(source, store_history=True)
    ran.raise_error()
    if ran.result is not None:
        shown.append(shell.display_formatter.format(ran.result)[0]["text/plain"])
print("\\n" + json.dumps(shown))
"""


def sources(notebook, kind="code"):
    return ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == kind]


def run_all(cells, folder, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(folder.parent / "ipython"))
    folder.mkdir()
    done = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", RUN_ALL],
        input=json.dumps(cells),
        capture_output=True,
        encoding="utf-8",
        cwd=folder,
        timeout=240,
    )
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr
    return json.loads(done.stdout.splitlines()[-1])


@pytest.mark.parametrize("game", ASSIGNMENTS)
def test_the_shipped_workbook_is_what_the_templates_make(game):
    made = workbook(ASSIGNMENTS[game], beside_lessons=True)
    shipped = json.loads((NOTEBOOKS / workbook_name(ASSIGNMENTS[game])).read_text("utf-8"))
    for kind in ("code", "markdown"):
        assert sources(shipped, kind) == sources(made, kind), "run scripts/refresh_notebooks.py"


@pytest.mark.parametrize("name", ALL)
def test_it_is_a_notebook_that_stands_alone_and_fits_a_small_screen(name):
    notebook = workbook(ALL[name])
    nbformat.validate(nbformat.reads(json.dumps(notebook), 4))
    prose = "\n".join(sources(notebook, "markdown"))
    assert ".ipynb" not in prose and "Restart Kernel" in prose
    assert all(rule in prose for rule in ALL[name].rules_in_words)
    assert max(len(line) for code in sources(notebook) for line in code.split("\n")) <= 72


@pytest.mark.parametrize("name", ALL)
def test_untouched_it_runs_and_writes_nothing(name, tmp_path, monkeypatch):
    shown = run_all(sources(workbook(ALL[name])), tmp_path / "alone", monkeypatch)
    for function in ALL[name].exercises:
        assert any(text.startswith(f"○ {function}: not attempted") for text in shown)
    assert not list((tmp_path / "alone").iterdir())


@pytest.mark.parametrize("name", ALL)
def test_filled_with_the_model_answers_it_passes(name, tmp_path, monkeypatch):
    assignment = ALL[name]
    answers = {each.stub.strip(): each.model.code for each in assignment.exercises.values()}
    cells = [answers.get(source, source) for source in sources(workbook(assignment))]
    cells = [code for code in cells if "next_challenge" not in code]
    *shown, handed_in = run_all(cells, tmp_path / "alone", monkeypatch)
    for function in assignment.exercises:
        assert any(text.startswith(f"✓ {function}: passed") for text in shown)
        assert f"✓ {function}: passed" in handed_in
    assert not re.search("✗|not attempted|Error", "".join([*shown, handed_in]))
    suffixes = sorted(path.suffix for path in (tmp_path / "alone").iterdir())
    assert suffixes == [".png", ".py", ".svg"]


def test_examples_are_worked_out_by_the_editions_rules():
    prose = "\n".join(sources(workbook(ALL["our twenty-one"]), "markdown"))
    assert "| 2, ace, ace, 5 | 2 + 1 + 1 + 5 | 9 |" in prose
    assert "| a tie | player |" in prose
    assert not re.search(r"\b(21|deal_card|score_hand)\b", prose)
    assert "10♡'" not in "\n".join(sources(workbook(ALL["our old maid"]), "markdown"))


def test_starter_writes_it_and_never_overwrites(tmp_path):
    edition, out = tmp_path / "ours.toml", tmp_path / "ours.ipynb"
    edition.write_text(OLD_MAID, encoding="utf-8")
    CliRunner().invoke(cli.app, ["starter", "--edition", str(edition), "-o", str(out)])
    assert CliRunner().invoke(cli.app, ["starter", "twenty-one", "-o", str(out)]).exit_code
    assert json.loads(out.read_text(encoding="utf-8")) == workbook(ALL["our old maid"])


@pytest.mark.parametrize(
    ("name", "challenge", "last_calls"),
    [
        ("old-maid", False, ["hand_in", "widgets.next_challenge"]),
        ("our old maid", False, ["widgets.old_maid_table", "hand_in"]),
        ("our old maid", True, ["widgets.old_maid_table", "widgets.next_challenge"]),
    ],
)
def test_a_challenge_follows_only_our_rules_and_is_not_handed_in(name, challenge, last_calls):
    notebook = workbook(ALL[name], challenge=challenge)
    assert [code.partition("(")[0] for code in sources(notebook)[-2:]] == last_calls
    assert ("# Name:" in "".join(sources(notebook, "markdown"))) is not challenge


def test_the_old_maid_workbook_explains_the_handout():
    prose = "".join(sources(workbook(ALL["old-maid"]), "markdown"))
    assert all(text in prose for text in ("(list of str)->None", ">>>", r"'\u2660'", "two errors"))
