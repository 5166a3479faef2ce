"""What building a site does to its folder. tests/browser/test_site.py tries a real one."""

import json
import shutil
import sys
from pathlib import Path

import pytest

from cardlab.assignments.catalogue import parse_edition
from cardlab.course import runtime, site
from cardlab.errors import CardlabError


@pytest.fixture
def quick(monkeypatch):
    """Leave out npm and JupyterLite: a site is then its notebooks and cardlab's own files."""
    pytest.importorskip("jupyterlite_core")
    monkeypatch.setattr(shutil, "which", lambda name: name)
    monkeypatch.setattr(site, "write_runtime", lambda folder, wheels: folder.mkdir())
    monkeypatch.setattr(site, "run_jupyterlite", lambda a, b, *more: shutil.copytree(a, b))


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_a_later_site_replaces_an_earlier_one_whole(quick, tmp_path):
    site.build(tmp_path, {"old.ipynb": {}, "kept.ipynb": {"version": 1}})
    (tmp_path / ".DS_Store").touch()
    site.build(tmp_path, {"kept.ipynb": {"version": 2}})
    [kept] = (tmp_path / "files").iterdir()
    assert json.loads(kept.read_text(encoding="utf-8")) == {"version": 2}
    assert [path.name for path in tmp_path.glob(".*")] == [".nojekyll"]


@pytest.mark.parametrize("earlier", [False, True])
@pytest.mark.parametrize("name", ["notes.txt", "files/mine.ipynb", ".git/HEAD"])
def test_a_folder_that_holds_something_else_is_refused(quick, tmp_path, earlier, name):
    if earlier:
        site.build(tmp_path, {"a.ipynb": {}})
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine", encoding="utf-8")
    before = contents(tmp_path)
    with pytest.raises(CardlabError, match=f"holds {name}, which is not part of a site"):
        site.build(tmp_path, {})
    with pytest.raises(CardlabError, match="is a file"):
        site.build(tmp_path / name, {})
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("home", "finder", "named"), [(site, "find_spec", r"\.\[site\]"), (shutil, "which", "npm")]
)
def test_a_missing_tool_is_named(quick, tmp_path, monkeypatch, home, finder, named):
    monkeypatch.setattr(home, finder, lambda name: None)
    with pytest.raises(CardlabError, match=named):
        site.build(tmp_path / "site", {})
    assert contents(tmp_path) == {}


@pytest.mark.parametrize("moves", range(0, 12, 3))
def test_an_interrupted_build_leaves_the_earlier_site(quick, tmp_path, monkeypatch, moves):
    site.build(tmp_path, {"a.ipynb": {}})
    before, rename, done = contents(tmp_path), Path.rename, []

    def interrupted(path, target):
        done.append(path)
        if len(done) == moves + 1:
            raise KeyboardInterrupt
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", interrupted)
    with pytest.raises(KeyboardInterrupt):
        site.build(tmp_path, {"b.ipynb": {}})
    assert contents(tmp_path) == before


def test_an_editions_workbook_takes_the_place_of_its_games():
    edition = parse_edition('assignment = "twenty-one"\n[names]\nscore_hand = "points_in"')
    standard, ours = site.notebooks_for(None), site.notebooks_for(edition)
    assert [name for name in ours if ours[name] != standard[name]] == ["workbook_twenty_one.ipynb"]
    workbook = ours["workbook_twenty_one.ipynb"]
    assert "def points_in(" in json.dumps(workbook) and "edition" in workbook["metadata"]["cardlab"]


def test_a_step_that_fails_is_quoted(tmp_path):
    with pytest.raises(CardlabError, match="It broke. It said:\nno route"):
        runtime.run_step([sys.executable, "-c", "exit('no route')"], tmp_path, "It broke")


def test_a_download_with_the_wrong_checksum_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(runtime, "run_step", lambda _, folder, why: (folder / "a.tgz").touch())
    with pytest.raises(CardlabError, match="pyodide@.* has the wrong checksum"):
        runtime.write_runtime(tmp_path / "runtime", tmp_path)
