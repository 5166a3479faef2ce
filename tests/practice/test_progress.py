"""Tries, the learner's overview, a class's table, and answers that the last release saved."""

import csv
import json
import shutil
import zipfile
from pathlib import Path

import ipywidgets as w
import pytest
from sample_activities import BREAK, TYPED, WRITE
from typer.testing import CliRunner
from widgets.using import page, parts, press, put

import cardlab
from cardlab import CardlabError, activity, twenty_one, widgets
from cardlab.cli import app
from cardlab.practice.lessons import LESSONS
from cardlab.practice.snippets import function_in
from cardlab.practice.store import FILENAME, Entry, Store
from cardlab.widgets.activities import control_for

RELEASED = Path(__file__).with_name("answers_c0fa744.json")  # written by that release's controls
LESSON, OTHER_LESSON, *_ = sorted(LESSONS)
FIRST, SECOND, *_ = [each.name for each in LESSONS[LESSON]]


@pytest.fixture(autouse=True)
def store(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Store(tmp_path)


def command(*words):
    return CliRunner().invoke(app, ["progress", *map(str, words)], catch_exceptions=False).stdout


def answers(*tries, name=FIRST):
    entry = Entry()
    for answer in tries:
        entry = entry.tried(answer, answer == "right", answer)
    return json.dumps({"format": 2, "entries": {name: vars(entry)}})


def test_tries_are_counted_until_the_first_right_one(store):
    control = control_for(BREAK)
    for answer in ("[", "A", "A", "2", "10", "3"):
        put(control, "hand", answer)
        press(control, "Try it")
    press(control, "Hint", "Show an answer")
    entry = store.entry(BREAK.name)
    assert (entry.tries, entry.wrong_tries, entry.first, entry.shown) == (3, 2, "A", False)


@pytest.mark.parametrize("guesses", [["16"], ["14", "16"]])
def test_a_wrong_prediction_shows_the_answer(store, guesses):
    control = control_for(TYPED)
    for guess in guesses:
        put(control, "Your prediction", guess)
        press(control, "Check")
    assert store.entry(TYPED.name).done and store.entry(TYPED.name).shown == (len(guesses) > 1)


@pytest.mark.parametrize("in_cell", [WRITE.start, "def worth(number):\n    return 1"])
def test_a_function_that_the_notebook_lost_is_offered_back(in_cell):
    control_for(WRITE, function_in("def worth(number):\n    return min(number, 5 + 5)"))
    for _ in range(2):
        shown = page(control_for(WRITE, function_in(in_cell)))
        assert "Copy my code" in shown and "min" in shown and "✓ Done" not in shown
    assert "Copy my code" not in page(control_for(WRITE, function_in(WRITE.model)))


def test_the_overview_tells_solved_from_shown(store):
    store.save(FIRST, Entry(done=True))
    store.save(SECOND, Entry(done=True, shown=True))
    said = repr(cardlab.progress())
    assert f"✓ {FIRST}" in said and f"◐ {SECOND}" in said
    assert "1 solved, and 1 after an answer was shown" in said


def test_a_lesson_that_is_not_in_the_course_is_not_counted(tmp_path):
    (tmp_path / f"{OTHER_LESSON}.ipynb").touch()
    said = repr(cardlab.progress())
    assert f"0 of {len(LESSONS[OTHER_LESSON])} activities" in said
    assert LESSON not in said and "challenge" not in said


def test_answers_of_the_last_release_open_whole(store):
    shutil.copy(RELEASED, store.path)
    for name in ("count-the-cards", "trace-the-total", "wire-play"):
        assert "✓ Done" in page(activity(name))
    assert "Not right" in page(activity("break-the-aces"))
    assert "Copy my code" in page(activity("card-points", function_in("def card_points(c): pass")))
    assert "✓ Done" in page(widgets.help_with(twenty_one.score_hand))
    assert parts(widgets.deck_game(twenty_one.play), w.Textarea)[0].value == "7 6 8 5 A\n"
    store.save("another", Entry(1))
    before, after = (json.loads(path.read_bytes())["entries"] for path in (RELEASED, store.path))
    del before["card-points"]
    assert all(fields.items() <= after[name].items() for name, fields in before.items())
    assert "return" in after["card-points"]["accepted"] and not store.notices()


def test_a_class_gets_a_row_each_and_a_list_of_where_it_was_stuck(tmp_path):
    files = {
        f"ana/{FILENAME}": answers("7", "8", "9", "right"),
        f"ben/cardlab-course/{FILENAME}": answers("7"),
        f"=cy/{FILENAME}": answers("5", "right"),
        f"dee/{FILENAME}": "{",
        f"eve/{FILENAME}": answers("\x1b[2J", name=SECOND),
        f"old/{FILENAME}": RELEASED.read_text(encoding="utf-8"),
    }
    with zipfile.ZipFile("class.zip", "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
        archive.extractall("class")
    said = command("class.zip", "-o", "class.csv")
    assert "5 of 6 students" in said and "\x1b" not in said
    assert f"{FIRST} ({LESSON}): 2 stuck" in said and "answer, from 2:\n    7" in said
    assert said.index(FIRST) < said.index(SECOND)
    assert command("class").split("\n")[:-2] == said.split("\n")[:-2]
    with open("class.csv", encoding="utf-8-sig") as file:
        rows = {row["Student"]: row for row in csv.DictReader(file)}
    column = f"{LESSON} (of {len(LESSONS[LESSON])})"
    assert [rows[name][column] for name in ("ana", "ben", "'=cy", "dee")] == ["1", "0", "1", ""]
    assert rows["ana"]["Wrong tries"] == "3" and "damaged" in rows["dee"]["Note"]
    assert (tmp_path / "class" / "dee" / FILENAME).read_text(encoding="utf-8") == "{"


def test_a_platforms_download_and_a_course_of_ones_own(tmp_path):
    for name in ("download", "course"):
        (tmp_path / name).mkdir()
    for name in ("leeann_101_9001_cardlab-progress.json", "kimbo_102_9002_cardlab-progress-1.json"):
        (tmp_path / "download" / name).write_text(answers("right"), encoding="utf-16")
    (tmp_path / "download" / "kimbo_102_9003_workbook_twenty_one.ipynb").touch()
    assert "2 of 2 students" in command("download")
    (tmp_path / "course" / f"{LESSON}.ipynb").touch()
    assert "Nobody was stuck" in command("download", "-o", "class.csv", "--from", "course")
    head, *rows = Path("class.csv").read_text(encoding="utf-8-sig").splitlines()
    assert OTHER_LESSON not in head and [row[:7] for row in rows] == ["kimbo,1", "leeann,"]


def test_what_cannot_give_a_table_is_refused(tmp_path):
    (tmp_path / "ana.py").touch()
    for words, cause in [([], "no saved answers"), (["-o", "a.xlsx"], "end in .csv")]:
        with pytest.raises(CardlabError, match=cause):
            command(tmp_path, *words)
