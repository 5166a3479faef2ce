"""What an install holds, and what it needs."""

import ast
import re
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path
from zipfile import ZipFile

import pytest
from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).resolve().parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def python(code, folder):
    """Return what code prints with only the standard library and folder to import from."""
    command = [sys.executable, "-E", "-S", "-c", code]
    done = subprocess.run(
        command,
        cwd=folder,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        check=True,
        timeout=60,
    )
    return done.stdout + done.stderr


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """A copy of the project, with what running the lessons leaves beside them."""
    folder = tmp_path_factory.mktemp("checkout")
    for name in ("cardlab", "notebooks"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, folder)
    (folder / "notebooks" / ".ipynb_checkpoints").mkdir(exist_ok=True)
    for name in ("twenty_one.py", "play_flowchart.png", ".ipynb_checkpoints/old.ipynb"):
        (folder / "notebooks" / name).touch()
    return folder


def wheel(checkout, folder, version):
    [path] = WheelBuilder(str(checkout)).build(directory=str(folder), versions=[version])
    return ZipFile(path)


def installed(built):
    """Return the files that a wheel puts on Python's path, and not elsewhere."""
    return [name for name in built.namelist() if not name.startswith("cardlab-")]


def test_the_wheel_holds_the_package_and_the_notebooks_and_nothing_else(checkout, tmp_path):
    with wheel(checkout, tmp_path, "standard") as built:
        names = set(installed(built))
        built.extractall(tmp_path / "site")
    files = [path for path in (checkout / "cardlab").rglob("*") if path.is_file()]
    package = {p.relative_to(checkout).as_posix() for p in files if "__pycache__" not in p.parts}
    lessons = {f"cardlab/notebooks/{path.name}" for path in checkout.glob("notebooks/*.ipynb")}
    assert names == package | lessons
    code = "from cardlab.course import notebooks; print(notebooks())"
    found = Path(python(code, folder=tmp_path / "site").strip())
    assert (found / "00_start_here.ipynb").samefile(
        tmp_path / "site/cardlab/notebooks/00_start_here.ipynb"
    )


def test_an_editable_install_copies_nothing(checkout, tmp_path):
    with wheel(checkout, tmp_path, "editable") as built:
        [pointer] = installed(built)
        assert checkout.samefile(built.read(pointer).decode().strip())


def test_every_import_is_a_declared_dependency():
    imported = set()
    for path in ROOT.glob("cardlab/**/*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name.split(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.split(".")[0])
    homes = packages_distributions()
    outside = imported - sys.stdlib_module_names - {"cardlab"}
    needed = {homes[name][0].lower().replace("_", "-") for name in outside}
    assert needed - {re.match(r"[\w-]+", each)[0] for each in PROJECT["dependencies"]} == set()


def test_the_conda_environment_has_the_same_dependencies():
    listed = re.findall(r"- (\S+)", (ROOT / "environment.yml").read_text(encoding="utf-8"))
    renamed = {each.replace("python-graphviz", "graphviz").replace("_", "-") for each in listed}
    by_pip = set(PROJECT["dependencies"]) - renamed
    assert [each.split(">")[0] for each in by_pip] == ["pygraphviz"]


@pytest.mark.parametrize("game", ["twenty_one", "old_maid"])
def test_a_game_plays_nothing_and_needs_only_the_standard_library(game, tmp_path):
    assert python(f"import cardlab.{game}", folder=ROOT) == ""
    shutil.copy(ROOT / "cardlab" / f"{game}.py", tmp_path)
    assert python(f"import {game}", folder=tmp_path) == ""


def test_every_subprocess_of_the_tests_has_a_timeout():
    waiting = re.compile(r"subprocess\.(run|call|check_\w+)|.*\.communicate")
    calls = [
        (f"{path.name}, line {node.lineno}", [keyword.arg for keyword in node.keywords])
        for path in ROOT.glob("tests/**/*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and waiting.fullmatch(ast.unparse(node.func))
    ]
    assert calls and [place for place, keywords in calls if "timeout" not in keywords] == []
