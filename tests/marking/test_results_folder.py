import json
import subprocess
import sys
from hashlib import sha256
from pathlib import Path

import pytest
from submissions import folder

from cardlab.errors import CardlabError
from cardlab.marking.rendering import render
from cardlab.marking.results_folder import results_folder

FIRST = {"feedback/a.html": "1", "feedback/b.html": "1", "index.html": "1", "marks.csv": "1"}
SECOND = {"feedback/a.html": "2", "feedback/c.html": "2", "index.html": "2", "marks.csv": "2"}


def contents(out):
    paths = (path for path in out.rglob("*") if path.is_file())
    found = {path.relative_to(out).as_posix(): path.read_text(encoding="utf-8") for path in paths}
    return {n: text for n, text in found.items() if not n.startswith((".cardlab-r", ".cardlab-l"))}


def run(out, files, finish=True):
    """Write files as a run does. Return everything that is then in the folder."""
    with results_folder(out) as results:
        for name, text in files.items():
            results.write(name, text.encode())
        if finish:
            results.publish()
    return contents(out)


def test_our_own_files_are_replaced_or_removed_and_changed_marks_are_kept(tmp_path):
    run(tmp_path, FIRST)
    assert run(tmp_path, SECOND) == SECOND | {"marks.backup-1.csv": "1"} == run(tmp_path, SECOND)


def test_a_run_that_does_not_finish_changes_nothing(tmp_path):
    assert run(tmp_path, FIRST) == run(tmp_path, SECOND, finish=False) == FIRST


def test_a_second_run_at_the_same_time_is_refused_and_does_the_first_no_harm(tmp_path):
    with results_folder(tmp_path) as first:
        first.write("index.html", b"1")
        with pytest.raises(CardlabError, match="Another cardlab grade"):
            run(tmp_path, SECOND)
        first.publish()
    assert contents(tmp_path) == {"index.html": "1"}


@pytest.mark.parametrize("moves", range(10))
def test_a_file_that_cannot_be_moved_leaves_the_earlier_results(tmp_path, monkeypatch, moves):
    run(tmp_path, FIRST)
    before, allowed = run(folder(tmp_path, {"index.html": "edited"}), {}, False), [moves]

    def rename(path, to, real=Path.rename):
        allowed[0] -= 1
        if allowed[0] == -1:
            raise PermissionError(13, "It is open in a spreadsheet", str(path))
        return real(path, to)

    monkeypatch.setattr(Path, "rename", rename)
    with pytest.raises(PermissionError):
        run(tmp_path, SECOND)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("moves", [0, 7])
def test_what_a_killed_run_left_is_undone_by_the_next(tmp_path, moves):
    code = f"""
import os, pathlib
from cardlab.marking.results_folder import results_folder
left, real = iter(range({moves})), pathlib.Path.rename
pathlib.Path.rename = lambda *paths: os._exit(9) if next(left, None) is None else real(*paths)
with results_folder(pathlib.Path({str(tmp_path)!r})) as results:
    for name, text in {SECOND}.items():
        results.write(name, text.encode())
    results.publish()
"""
    run(tmp_path, FIRST)
    assert subprocess.run([sys.executable, "-c", code], timeout=100).returncode == 9
    assert ("marks.csv" in contents(tmp_path)) == (moves == 0)
    assert run(tmp_path, {}, finish=False) == FIRST


def test_nothing_edited_or_foreign_is_destroyed(tmp_path):
    run(tmp_path, {f"feedback/{name}.html": "1" for name in "abc"})
    edited = {f"feedback/{name}.html": f"edited {name}" for name in "abc"}
    folder(tmp_path, edited | {"index.html": "mine", "feedback/notes.html": "notes"})
    ours = {"feedback/a.html": "1", "feedback/b.html": "2", "index.html": "2"}
    expected = ours | {
        "feedback/a.html": "edited a",  # there was nothing new to say
        "feedback/notes.html": "notes",
        "kept/feedback/b.html": "edited b",
        "kept/feedback/c.html": "edited c",
        "kept/index.html": "mine",
    }
    assert run(tmp_path, ours) == expected == run(tmp_path, ours)
    folder(tmp_path, {"index.html": "mine again"})
    assert run(tmp_path, ours) == expected | {"kept/index.2.html": "mine again"}


def test_pages_with_no_record_are_moved_since_they_may_have_been_edited(tmp_path):
    page = render("page.html").decode()
    folder(tmp_path, {"feedback/gone.html": page, "feedback/a.html": page, "mine.html": page})
    assert run(tmp_path, {"feedback/a.html": "2"}) == {
        "feedback/a.html": "2",
        **dict.fromkeys(["kept/feedback/gone.html", "kept/feedback/a.html", "mine.html"], page),
    }


def test_the_record_of_version_0_2_is_read_whole(tmp_path):
    lines = [["swept"], ["file", "index.html", sha256(b"1").hexdigest()], ["grade", "C: Bo", "2"]]
    record = "".join(json.dumps(line) + "\n" for line in lines)
    folder(tmp_path, {"index.html": "1", ".cardlab-record.jsonl": record})
    assert run(tmp_path, {"index.html": "2"}) == {"index.html": "2"}
    with results_folder(tmp_path) as results:
        assert results.grades == {"C: Bo": ["2"]}


def test_a_damaged_record_loses_nothing(tmp_path):
    run(tmp_path, {"index.html": "1"})
    folder(tmp_path, {".cardlab-record.jsonl": b'\xff[\n3\n["x", 1, 2]'})
    assert run(tmp_path, {"index.html": "2"}) == {"index.html": "2", "kept/index.html": "1"}
