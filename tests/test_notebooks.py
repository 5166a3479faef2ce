"""What nbval cannot say about the notebooks, and that nbval itself would notice a change."""

import ast
import json
import re
import runpy
from pathlib import Path

import pytest

from cardlab import old_maid, twenty_one
from cardlab.assignments.catalogue import ASSIGNMENTS
from cardlab.checking.exercise import plain_code
from cardlab.practice.activities import Write, tidy
from cardlab.practice.lessons import LESSONS

ROOT = Path(__file__).parent.parent
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
LESSON_FILES = [path for path in NOTEBOOKS if path.name[0].isdigit()]
WORKBOOKS = {"twenty-one": "workbook_twenty_one", "old-maid": "workbook_old_maid"}
# The lesson that builds each function which an assignment gives to the learner.
GIVEN_IN = {
    "01": (twenty_one, "generate_deck", "shuffle"),
    "07": (old_maid, "make_deck", "shuffle_deck"),
    "09": (old_maid, "wait_for_player"),
}


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.stem)


def find(prefix):
    return next(path for path in NOTEBOOKS if path.name.startswith(prefix))


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


def texts(path, kind):
    return ["".join(cell["source"]) for cell in read(path)["cells"] if cell["cell_type"] == kind]


def last_definitions(path):
    return {
        node.name: ast.get_source_segment(code, node) + "\n"
        for code in texts(path, "code")
        for node in ast.parse(code).body
        if isinstance(node, ast.FunctionDef)
    }


def outputs(notebook):
    return [output for cell in notebook["cells"] for output in cell.get("outputs", [])]


@pytest.fixture(scope="module")
def refreshed():
    return runpy.run_path(str(ROOT / "scripts" / "refresh_notebooks.py"))["refreshed"]


@pytest.mark.parametrize("number", GIVEN_IN)
def test_a_given_function_is_the_librarys(number):
    game, *names = GIVEN_IN[number]
    defined = last_definitions(find(number))
    for name in names:
        assert defined[name] == plain_code(getattr(game, name))


@each(NOTEBOOKS)
def test_links_lead_to_notebooks(path):
    links = re.findall(r"\]\((.+?)\)", "".join(texts(path, "markdown")))
    assert links and set(links) <= {notebook.name for notebook in NOTEBOOKS}


@each(NOTEBOOKS)
def test_every_cell_is_stored_so_that_nbval_compares_it(path):
    notebook = read(path)
    code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    assert [cell["execution_count"] for cell in code] == list(range(1, len(code) + 1))
    assert not any(re.search("(?i)nbval|raises", f"{c['source']}{c['metadata']}") for c in code)
    for output in outputs(notebook):
        assert output["output_type"] != "error" and output.get("name") != "stderr"
        if "data" in output:
            assert set(output["data"]) <= {"text/plain", "text/html"}
            assert not re.search(r"0x[0-9a-f]{6}|Box\(", "".join(output["data"]["text/plain"]))


@pytest.mark.parametrize("game", WORKBOOKS)
def test_a_workbook_is_the_blank_assignment(game):
    assignment, path = ASSIGNMENTS[game], find(WORKBOOKS[game])
    defined, prose = last_definitions(path), "".join(texts(path, "markdown"))
    for name in assignment.given:
        assert defined[name] == assignment.given_code(name)
    for name, exercise in assignment.exercises.items():
        assert exercise.stub.strip() in texts(path, "code")
        assert f"check({name})" in texts(path, "code") and f"({exercise.lesson})" in prose


@pytest.mark.slow
@each(LESSON_FILES)
def test_a_lesson_filled_with_the_model_answers_passes(path, refreshed):
    to_write = [activity for activity in LESSONS[path.stem] if isinstance(activity, Write)]
    notebook = read(path)
    for cell in notebook["cells"]:
        for activity in to_write:
            source = "".join(cell["source"])
            cell["source"] = source.replace(tidy(activity.start), tidy(activity.model))
    ran = outputs(json.loads(refreshed(json.dumps(notebook))))
    shown = "\n".join("".join(output["data"]["text/plain"]) for output in ran if "data" in output)
    assert len(re.findall(r"^✓ \w+: passed", shown, re.M)) == len(to_write) > 0
