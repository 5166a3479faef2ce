"""What building a site does to its folder. tests/browser/test_site.py tries a real one."""

import shutil
import signal
import sys
from pathlib import Path

import pytest

from cardlab.cli import app
from cardlab.course import runtime, site
from cardlab.course.shipped import FIRST_LESSON, notebooks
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


def published(folder):
    return {path.name: path.read_text("utf-8") for path in (folder / "files").glob("*.ipynb")}


def test_a_later_site_replaces_an_earlier_one_whole(quick, tmp_path):
    course, folder = tmp_path / "course", tmp_path / "site"
    (course / "files").mkdir(parents=True)
    (course / "files" / "data.csv").write_bytes(b"1,2")
    shutil.copy(notebooks() / FIRST_LESSON, course / "week #1.ipynb")
    site.build(folder)
    (folder / ".DS_Store").touch()
    site.build(folder, course)
    assert list(published(folder)) == ["week #1.ipynb"]
    assert (folder / "files" / "files" / "data.csv").read_bytes() == b"1,2"
    assert "?path=week%20%231.ipynb" in (folder / "index.html").read_text(encoding="utf-8")
    assert [path.name for path in folder.glob(".*")] == [".nojekyll"]


@pytest.mark.parametrize("earlier", [False, True])
@pytest.mark.parametrize("name", ["notes.txt", "files/mine.ipynb", ".git/HEAD"])
def test_a_folder_that_holds_something_else_is_refused(quick, tmp_path, earlier, name):
    if earlier:
        site.build(tmp_path)
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine", encoding="utf-8")
    before = contents(tmp_path)
    with pytest.raises(CardlabError, match=f"holds {name}, which is not part of a site"):
        site.build(tmp_path)
    with pytest.raises(CardlabError, match="is a file"):
        site.build(tmp_path / name)
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("home", "finder", "named"), [(site, "find_spec", r"\.\[site\]"), (shutil, "which", "npm")]
)
def test_a_missing_tool_is_named(quick, tmp_path, monkeypatch, home, finder, named):
    monkeypatch.setattr(home, finder, lambda name: None)
    with pytest.raises(CardlabError, match=named):
        site.build(tmp_path / "site")
    assert contents(tmp_path) == {}


@pytest.mark.parametrize("moves", range(0, 12, 3))
def test_an_interrupted_build_leaves_the_earlier_site(quick, tmp_path, monkeypatch, moves):
    site.build(tmp_path)
    (tmp_path / "index.html").write_text("the earlier site", encoding="utf-8")
    before, rename, done = contents(tmp_path), Path.rename, []

    def interrupted(path, target):
        done.append(path)
        if len(done) == moves + 1:
            raise KeyboardInterrupt
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", interrupted)
    with pytest.raises(KeyboardInterrupt):
        site.build(tmp_path)
    assert contents(tmp_path) == before


def test_each_game_takes_one_edition(quick, tmp_path, monkeypatch):
    monkeypatch.setattr(signal, "signal", lambda number, handler: None)

    def run(*editions):
        options = [word for name in editions for word in ("--edition", str(tmp_path / name))]
        app(["site", "-o", str(tmp_path / "site"), *options], standalone_mode=False)

    for name, game, old in ("a", "twenty-one", "score_hand"), ("b", "old-maid", "remove_pairs"):
        (tmp_path / name).write_text(
            f'assignment = "{game}"\n[names]\n{old} = "new_{name}"', "utf-8"
        )
    run()
    standard = published(tmp_path / "site")
    run("a", "b")
    ours = published(tmp_path / "site")
    changed = {name: text for name, text in ours.items() if text != standard[name]}
    assert "def new_a(" in changed.pop("workbook_twenty_one.ipynb")
    assert "def new_b(" in changed.pop("workbook_old_maid.ipynb")
    assert changed == {}
    with pytest.raises(CardlabError, match="Two of the editions are of twenty-one"):
        run("a", "b", "a")
    assert published(tmp_path / "site") == ours


def test_a_step_that_fails_is_quoted(tmp_path):
    with pytest.raises(CardlabError, match="It broke. It said:\nno route"):
        runtime.run_step([sys.executable, "-c", "exit('no route')"], tmp_path, "It broke")


def test_a_download_with_the_wrong_checksum_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(runtime, "run_step", lambda _, folder, why: (folder / "a.tgz").touch())
    with pytest.raises(CardlabError, match="pyodide@.* has the wrong checksum"):
        runtime.write_runtime(tmp_path / "runtime", tmp_path)
