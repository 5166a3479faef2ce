"""Saved answers, and the progress that is read from them."""

import errno
import json
import subprocess
import sys
from pathlib import Path

import pytest

import cardlab
from cardlab.practice import store as storing
from cardlab.practice.lessons import LESSONS
from cardlab.practice.store import FILENAME, Entry, Store

FIRST, SECOND, *_ = [activity.name for _, lesson in sorted(LESSONS.items()) for activity in lesson]


def cardlab_progress(*words, cwd=None):
    command = [sys.executable, "-X", "utf8", "-m", "cardlab", "progress", *map(str, words)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, cwd=cwd)


def test_an_answer_is_back_after_a_restart_and_done_stays_done(tmp_path):
    Store(tmp_path).save("a", Entry("10♠", done=True))
    Store(tmp_path).save("a", Entry([["x", 1]]))
    assert Store(tmp_path).entry("a") == Entry([["x", 1]], done=True)
    assert [path.name for path in tmp_path.iterdir()] == [FILENAME]
    assert json.loads((tmp_path / FILENAME).read_text(encoding="utf-8"))["format"] == 2


def test_kernels_that_save_at_once_lose_nothing(tmp_path):
    script = (
        "import sys, pathlib; from cardlab.practice.store import *\n"
        "store = Store(pathlib.Path()); print(flush=True); input()\n"
        "for n in range(40): store.save(f'{sys.argv[1]}{n}', Entry(n))"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": tmp_path, "bufsize": 0}
    kernels = [subprocess.Popen([sys.executable, "-c", script, name], **pipes) for name in "abc"]
    for kernel in kernels:
        kernel.stdout.readline()
    for kernel in kernels:
        kernel.stdin.write(b"\n")
    for kernel in kernels:
        kernel.communicate(timeout=120)
    assert len(Store(tmp_path).entries()) == 120


def test_the_lock_of_a_kernel_that_died_is_taken_over(tmp_path, monkeypatch):
    monkeypatch.setattr(storing, "_PAUSE", 0)
    (tmp_path / "cardlab-progress.lock").mkdir()
    Store(tmp_path).save("a", Entry(1))
    assert Store(tmp_path).entry("a").answer == 1


@pytest.mark.parametrize(
    "damage",
    [b"", b'{"format": 1, "entr', b"\xff\xfe\0", b"[]", b'{"format": "1"}', b"[" * 99_999]
    + [b'{"format": 1, "entries": {"a": %s}}' % entry for entry in (b"3", b'{"done": "no"}')],
    ids=lambda damage: repr(damage[-20:]),
)
def test_a_damaged_file_is_set_aside_whole(tmp_path, damage):
    store = Store(tmp_path)
    for number in (1, 2):
        store.path.write_bytes(damage)
        assert store.entries() == {}
        assert f"renamed to cardlab-progress.damaged-{number}.json" in store.notices()
        assert (tmp_path / f"cardlab-progress.damaged-{number}.json").read_bytes() == damage
    store.save("a", Entry(1))
    assert (Store(tmp_path).entry("a").answer, store.notices()) == (1, "")


def test_a_newer_format_is_never_overwritten(tmp_path):
    store = Store(tmp_path)
    store.path.write_text('{"format": 3}', encoding="utf-8")
    store.save("a", Entry(1))
    assert store.entry("a").answer == 1 and "newer cardlab" in store.notices()
    assert store.path.read_text(encoding="utf-8") == '{"format": 3}'


def test_a_read_only_folder_keeps_answers_until_it_can_save_them(tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EROFS, "Read-only file system")

    store = Store(tmp_path)
    with monkeypatch.context() as patch:  # permissions do not bind an administrator
        patch.setattr(Path, "mkdir", refuse)
        store.save("a", Entry(1, done=True))
    assert store.entry("a").done and "Read-only file system" in store.notices()
    store.save("b", Entry(2))
    assert set(Store(tmp_path).entries()) == {"a", "b"}


def test_progress_says_where_to_go_next(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert f"Next: {FIRST}," in repr(cardlab.progress())
    assert not list(tmp_path.iterdir())
    Store(tmp_path).save(FIRST, Entry(done=True))
    assert f"✓ {FIRST}" in repr(cardlab.progress())
    assert f"Next: {SECOND}, in <a href=" in cardlab.progress()._repr_html_()


def test_the_command_lists_every_activity(tmp_path):
    course = tmp_path / "cardlab-course"
    course.mkdir()
    Store(course).save(FIRST, Entry(done=True))
    rows = json.loads(cardlab_progress("--json", cwd=tmp_path).stdout)
    assert len(rows) == sum(map(len, LESSONS.values()))
    assert list(rows[0]) == ["lesson", "name", "kind", "done"]
    assert [row["name"] for row in rows if row["done"]] == [FIRST]
    (course / FILENAME).write_text("{", encoding="utf-8")
    damaged = cardlab_progress(course)
    assert (damaged.returncode, f"○ {FIRST}" in damaged.stdout) == (0, True)
    assert "renamed to" in damaged.stderr
    assert cardlab_progress(tmp_path / "missing").returncode == 2
