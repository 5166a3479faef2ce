import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from browser.driver import Server, until

from cardlab import course
from cardlab.course import lab, shipped
from cardlab.errors import CardlabError

NAMES = sorted(path.name for path in course.notebooks().glob("*.ipynb"))


@pytest.fixture
def commands(monkeypatch):
    """Each command that launch would have run."""
    seen = []
    monkeypatch.setattr(lab, "_serve", lambda command, variables: seen.append(command) or 0)
    return seen


def test_cleared_drops_what_running_left_and_keeps_the_rest(tmp_path):
    text = {"cell_type": "markdown", "metadata": {}, "source": ["♠"]}
    ran = {
        "cell_type": "code",
        "execution_count": 4,
        "metadata": {"tags": ["raises-exception"], "execution": {"started": "noon"}},
        "outputs": [{"output_type": "stream", "name": "stdout", "text": "1"}],
        "source": ["print(1)"],
    }
    path = tmp_path / "a.ipynb"
    stored = {"cells": [text, ran], "metadata": {"widgets": {}, "kernelspec": {"name": "python3"}}}
    path.write_text(json.dumps(stored), encoding="utf-8")
    fresh = ran | {
        "execution_count": None,
        "outputs": [],
        "metadata": {"tags": ["raises-exception"]},
    }
    assert json.loads(course.cleared(path)) == {
        "cells": [text, fresh],
        "metadata": {"kernelspec": {"name": "python3"}},
    }


def test_a_new_folder_gets_every_notebook_without_outputs(tmp_path, commands):
    folder = tmp_path / "deep" / "my course é"
    assert course.launch(folder, []) == 0
    assert "00_start_here.ipynb" in NAMES
    assert sorted(path.name for path in folder.iterdir()) == [".gitignore", *NAMES]
    for name in NAMES:
        cells = json.loads((folder / name).read_text(encoding="utf-8"))["cells"]
        assert cells and not any(cell.get("outputs") for cell in cells)


def test_nothing_is_overwritten_and_a_deleted_notebook_comes_back(tmp_path, commands, capsys):
    course.launch(tmp_path, [])
    for name in (NAMES[0], ".gitignore"):
        (tmp_path / name).write_text("mine", encoding="utf-8")
    (tmp_path / NAMES[1]).unlink()
    course.launch(tmp_path, [])
    assert (tmp_path / NAMES[0]).read_text(encoding="utf-8") == "mine"
    assert (tmp_path / ".gitignore").read_text(encoding="utf-8") == "mine"
    assert (tmp_path / NAMES[1]).exists()
    assert "(1 new;" in capsys.readouterr().out


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_a_new_folder_can_be_committed_without_jupyters_checkpoints(tmp_path, commands):
    def git(*words):
        return subprocess.check_output(["git", "-C", str(tmp_path), *words], text=True, timeout=60)

    course.launch(tmp_path, [])
    (tmp_path / ".ipynb_checkpoints").mkdir()
    (tmp_path / ".ipynb_checkpoints" / NAMES[0]).touch()
    git("init", "-q")
    git("add", ".")
    assert git("ls-files").split() == [".gitignore", *NAMES]


def test_an_instructors_course_opens_at_its_own_first_notebook(tmp_path, commands):
    (tmp_path / "ours").mkdir()
    shutil.copy(course.notebooks() / NAMES[2], tmp_path / "ours" / "week #1.ipynb")
    course.launch(tmp_path / "mine", [], tmp_path / "ours")
    assert "--LabApp.default_url=/lab/tree/week%20%231.ipynb" in commands[0]


def test_a_folder_that_cannot_be_made_is_named(tmp_path, commands):
    (tmp_path / "file").touch()
    with pytest.raises(CardlabError, match="file is a file"):
        course.launch(tmp_path / "file", [])
    with pytest.raises(CardlabError, match="cannot be put in .*below"):
        course.launch(tmp_path / "file" / "below", [])
    assert commands == []


def test_missing_notebooks_are_reported(tmp_path, commands, monkeypatch):
    monkeypatch.setattr(shipped, "notebooks", lambda: tmp_path / "gone")
    with pytest.raises(CardlabError, match="Install cardlab again"):
        course.launch(tmp_path / "course", [])


def test_a_folder_that_cannot_be_updated_still_opens(tmp_path, commands, monkeypatch, capsys):
    def refuse(*args, **options):
        raise PermissionError(13, "Permission denied")

    course.launch(tmp_path, [])
    (tmp_path / NAMES[1]).unlink()
    monkeypatch.setattr(Path, "write_bytes", refuse)
    assert course.launch(tmp_path, []) == 0 and len(commands) == 2
    assert "cannot be brought up to date: Permission denied" in capsys.readouterr().out


@pytest.mark.parametrize("user", [0, 1000])
def test_root_is_allowed_only_to_root(tmp_path, commands, monkeypatch, user):
    monkeypatch.setattr(os, "geteuid", lambda: user, raising=False)
    course.launch(tmp_path, ["--port", "9000"])
    assert ("--allow-root" in commands[0]) == (user == 0)
    assert commands[0][-2:] == ["--port", "9000"]


@pytest.mark.slow
def test_a_server_that_cannot_start_gives_status_2(tmp_path):
    assert course.launch(tmp_path, ["--port=many"]) == 2


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM], ids=["ctrl-c", "kill"])
def test_the_server_uses_this_python_wants_its_token_and_stops_cleanly(tmp_path, ending):
    other = tmp_path / "data" / "kernels" / "python3"
    other.mkdir(parents=True)
    spec = {"argv": ["another-python"], "display_name": "Other", "language": "python"}
    (other / "kernel.json").write_text(json.dumps(spec), encoding="utf-8")
    temporary = tmp_path / "temporary"
    temporary.mkdir()
    server = Server(tmp_path, PATH=os.defpath, TMPDIR=str(temporary), JUPYTER_PREFER_ENV_PATH="0")
    try:
        assert "/lab/tree/00_start_here.ipynb?token=" in server.url
        server.api("kernels", "POST", {"name": "python3"})
        family = psutil.Process(server.process.pid).children(recursive=True)
        assert [p.cmdline()[0] for p in family if "ipykernel_launcher" in p.cmdline()] == [
            sys.executable
        ]
        server.token = "wrong"
        with pytest.raises(OSError, match="403"):
            server.api("kernels")
        server.process.send_signal(ending)
        until(lambda: server.process.poll() is not None, "the server to stop")
    finally:
        status = server.stop()
    assert status == 0
    assert server.printed().endswith("Run the same command to continue.\n")
    assert not any(process.is_running() for process in family)
    assert not list(temporary.iterdir())
    assert not list((tmp_path / "runtime").glob("*.json"))
