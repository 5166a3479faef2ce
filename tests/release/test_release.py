"""Whatever was written against a release goes on working. Each JSON file here records one."""

import ast
import json
import pkgutil
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from IPython.core.formatters import DisplayFormatter
from learner import cell
from release import interface

import cardlab
from cardlab import old_maid, twenty_one
from cardlab.practice.catalogue import activity_named
from cardlab.running.source import compiled, remember, source_of, without_annotations

RELEASES = {
    path.stem: json.loads(path.read_text(encoding="utf-8"))
    for path in sorted(Path(__file__).parent.glob("*.json"))
}
RIGHT_ANSWERS = {k: v for r in RELEASES.values() for k, v in r.get("activities", {}).items()}
BY_POSITION = {"POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD", "VAR_POSITIONAL"}


def each(part, only=""):
    cases = [
        pytest.param(name, then, id=f"{release}-{name}")
        for release, parts in RELEASES.items()
        for name, then in parts.get(part, {}).items()
        if name.startswith(only)
    ]
    assert cases
    return pytest.mark.parametrize(("name", "then"), cases)


def run_cell(code, filename, namespace):
    """Run code as a notebook would, and return the text that stands for its last value."""
    remember(code, filename)
    tree = ast.parse(code)
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    exec(compiled(tree, filename), namespace)
    value = last and eval(compile(ast.Expression(last.value), filename, "eval"), namespace)
    if hasattr(value, "_repr_html_"):
        value._repr_html_()  # the formatter would hide an error here
    return DisplayFormatter().format(value)[0].get("text/plain", "")


@each("names")
def test_a_public_name_takes_the_arguments_that_it_did(name, then):
    module, _, attribute = name.rpartition(".")
    assert attribute in pkgutil.resolve_name(module).__all__
    value = getattr(pkgutil.resolve_name(module), attribute)
    if then is None:
        return
    now = {each[0]: (at, *each[1:]) for at, each in enumerate(interface.parameters(value))}
    for position, (parameter, kind, default) in enumerate(then):
        if kind.startswith("VAR"):
            assert kind in [kind_now for _, kind_now, _ in now.values()]
            continue
        position_now, kind_now, default_now = now.pop(parameter)
        assert kind_now in (kind, "POSITIONAL_OR_KEYWORD")
        assert position_now == position or kind not in BY_POSITION
        assert default_now is not None or default is None
    assert all(default or kind.startswith("VAR") for _, kind, default in now.values())


@each("commands")
def test_a_command_has_the_flags_that_it_had(name, then):
    assert set(then) <= set(interface.commands()[name])


@each("activities")
def test_an_activity_is_still_found_by_its_name(name, then):
    assert activity_named(name).name == name


@pytest.mark.slow
def test_the_released_command_lines_do_what_they_did(tmp_path):
    def status(line):
        command = [sys.executable, "-m", "cardlab", *line.split()]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, timeout=120).returncode

    (tmp_path / "class").mkdir()
    shutil.copy(twenty_one.__file__, tmp_path / "class" / "ann.py")
    shared = "--assignment twenty-one --weight play=2 --timeout 30"
    statuses = {
        "play twenty-one --seed 1": 0,
        "starter old-maid": 0,
        "starter twenty-one --out blank.py": 0,
        "check a3Part2.py": 1,
        "check missing.py --thorough": 2,
        f"check class/ann.py --json {shared}": 0,
        "flowchart class/ann.py score_hand --labels comments -o chart.svg": 0,
        f"grade class -o marked --workers 1 {shared}": 0,
    }
    assert {line: status(line) for line in statuses} == statuses
    for written in ("blank.py", "chart.svg", "marked/marks.csv", "marked/index.html"):
        assert (tmp_path / written).stat().st_size


@pytest.mark.slow
@each("notebooks")
def test_a_notebook_runs_and_prints_what_it_did(name, then, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    namespace = {"__name__": "__main__"}
    for number, old in enumerate(then):
        run_cell(old["code"], f"<{name} {number}>", namespace)
        assert old["printed"] in capsys.readouterr().out, old["code"]
        asked = re.search(r'^activity\("([\w-]+)", \w+\)', old["code"], re.MULTILINE)
        if asked and RIGHT_ANSWERS[asked[1]]:
            answered = dict(namespace)
            cell(RIGHT_ANSWERS[asked[1]], answered)
            assert "✓ Right" in run_cell(asked[0], f"<{name} {number} right>", answered), asked[0]


@pytest.mark.slow
@each("notebooks", only="workbook")
def test_a_workbook_that_is_filled_in_passes_and_is_handed_in(name, then, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game = old_maid if "old_maid" in name else twenty_one
    namespace = {"__name__": "__main__"}
    for number, old in enumerate(then):
        code = re.sub(r"(?m)^# (?=(hint|solution)\()", "", old["code"])
        if checked := re.fullmatch(r"check\((\w+)\)", code):
            cell(without_annotations(source_of(getattr(game, checked[1])).code), namespace)
            assert eval(code, namespace).status == "passed"
        else:
            run_cell(code, f"<filled {name} {number}>", namespace)
    [handed_in] = tmp_path.glob("*.py")
    command = [sys.executable, "-m", "cardlab", "check", handed_in, "--json", "-w", "play=2"]
    done = subprocess.run(command, capture_output=True, timeout=120, check=True)
    tests = json.loads(done.stdout)["tests"]
    assert [test["score"] for test in tests] == [test["max_score"] for test in tests]
    assert tests[-1]["score"] == 2


@pytest.mark.parametrize(
    ("call", "attributes"),
    [
        ("check(deal_card)", "status function says groups rows call mistake question remarks"),
        ("check(deal_card)", "lesson chart credit html to_json"),
        ("flowchart(deal_card)", "name source svg picture save marked path"),
        ("odds.twenty_one(15)", "dealer_busts player_higher player_busts dealer_higher tie"),
        ("odds.twenty_one()", "player_wins dealer_wins"),
        ("odds.old_maid()", "human_wins robot_wins"),
    ],
)
def test_a_result_has_the_attributes_that_it_had(call, attributes):
    functions = {name: getattr(cardlab, name) for name in ("check", "flowchart", "odds")}
    result = eval(call, functions | {"deal_card": twenty_one.deal_card})
    assert [name for name in attributes.split() if not hasattr(result, name)] == []
