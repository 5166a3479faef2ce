from submissions import folder

from cardlab.marking.rendering import render
from cardlab.marking.results_folder import ResultsFolder


def run(out, files, finish=True):
    """Write files as a run does. Return everything that is then in the folder."""
    results = ResultsFolder(out)
    for name, text in files.items():
        results.write(name, text.encode())
    if finish:
        results.finish()
    paths = (path for path in out.rglob("[!.]*") if path.is_file())
    return {path.relative_to(out).as_posix(): path.read_text(encoding="utf-8") for path in paths}


def test_our_own_files_are_replaced_or_removed(tmp_path):
    run(tmp_path, {"feedback/a.html": "1", "feedback/b.html": "1", "gradebook.csv": "1"})
    assert run(tmp_path, {"feedback/a.html": "2"}) == {"feedback/a.html": "2"}


def test_files_of_a_run_that_was_killed_are_still_ours(tmp_path):
    run(tmp_path, {"feedback/a.html": "1", "feedback/b.html": "1"}, finish=False)
    assert run(tmp_path, {"feedback/a.html": "2"}) == {"feedback/a.html": "2"}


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
    run(tmp_path, {"feedback/a.html": "1"}, finish=False)
    assert run(tmp_path, {"feedback/a.html": "2"}) == {
        "feedback/a.html": "2",
        **dict.fromkeys(["kept/feedback/gone.html", "kept/feedback/a.html", "mine.html"], page),
    }


def test_a_damaged_record_loses_nothing(tmp_path):
    run(tmp_path, {"index.html": "1"})
    folder(tmp_path, {".cardlab-record.jsonl": b'\xff[\n3\n["x", 1, 2]'})
    assert run(tmp_path, {"index.html": "2"}) == {"index.html": "2", "kept/index.html": "1"}
