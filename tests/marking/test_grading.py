import csv
import re
from pathlib import Path
from urllib.parse import unquote

import psutil
import pytest
from submissions import ALWAYS_ONE, folder, scoring, solved, zipped

from cardlab.marking import grading
from cardlab.marking.grading import grade

EXAMPLE = Path(__file__).parents[2] / "examples" / "class"


def table(out):
    with (out / "marks.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    made = tmp_path_factory.mktemp("results")
    grade(EXAMPLE, made, weights=["play=5"])
    return made


def test_the_example_class_gets_marks_in_the_form_of_markus(out):
    header, highest, *rows = table(out)
    assert header == ["Group name", "deal_card", "score_hand", "play"]
    assert highest == ["", "1", "1", "5"]
    marks = {name: [float(mark) for mark in rest] for name, *rest in rows}
    assert list(marks) == [f"student-0{n}" for n in range(1, 9)]
    assert marks["student-01"] == marks["student-06"] == [1, 1, 5]
    assert marks["student-02"][::2] == [1, 5] and 0 < marks["student-02"][1] < 1
    assert marks["student-05"] == [1, 0, 5]
    assert marks["student-08"] == [0, 0, 0]


def test_the_index_tells_of_mistakes_and_doubts_and_its_links_open(out):
    index = (out / "index.html").read_text(encoding="utf-8")
    assert "Needs a person's eye (4)" in index and "Several candidate files" in index
    links = set(re.findall(r'href="([^"]+)"', index))
    assert "lessons/03_scoring.html" in links
    assert [link for link in links if not (out / unquote(link)).is_file()] == []


def test_a_page_stands_alone_and_has_the_flowchart(out):
    page = (out / "feedback" / "student-03.html").read_text(encoding="utf-8")
    assert 'alt="Flowchart of play"' in page
    assert not re.findall(r'(?:src|href)="(?!data:|#)', page)


def test_names_and_code_stay_text(tmp_path):
    tag = "<script>x</script>"
    files = {
        "=1+1/a.py": scoring(f"return {tag!r}"),
        "<img src=x>/a.py": "",
        "<IMG src=x>/a.py": "",
    }
    graded = grade(folder(tmp_path, {"all.zip": zipped(files)}) / "all.zip", tmp_path / "out")
    assert table(tmp_path / "out")[-1][0] == "'=1+1"
    assert len({row.page.lower() for row in graded.everyone}) == 3
    pages = "".join(p.read_text(encoding="utf-8") for p in (tmp_path / "out").rglob("*.html"))
    assert "&lt;script&gt;" in pages and tag not in pages and "<img src=x>" not in pages


def test_marks_repeat_and_changed_marks_are_kept(tmp_path):
    text = scoring("return random.choice(list({'a', 'bb', 'ccc'})).count('b') + hash('x') % 3")
    download, out = folder(tmp_path, {"a.py": text, "b.py": solved()}), tmp_path / "out"
    grade(download, out)
    before, page = table(out), (out / "feedback" / "a.html").read_bytes()
    assert grade(download, out, workers=1).backup is None
    assert (table(out), (out / "feedback" / "a.html").read_bytes()) == (before, page)
    backup = grade(download, out, weights=["play=2"]).backup
    assert ",1,1,1" in backup.read_text(encoding="utf-8") and table(out)[1][-1] == "2"


def test_interrupting_keeps_what_is_finished_and_leaves_no_process(tmp_path):
    stuck = scoring("import itertools", "sum(itertools.repeat(0))")
    folder(tmp_path, {"in/a.py": solved(score_hand=ALWAYS_ONE), "in/b.py": stuck})
    before, family = set(psutil.Process().children(recursive=True)), []

    def interrupt(done, total):
        if done:
            family.extend(set(psutil.Process().children(recursive=True)) - before)

    options = {"seconds": 100, "workers": 1, "progress": interrupt, "stopped": lambda: bool(family)}
    grade(tmp_path / "in", tmp_path / "out", **options)
    first, second = table(tmp_path / "out")[2:]
    assert (first[:2], second) == (["a", "1"], ["b", "", "", ""])
    assert "Unfinished: 1 of 2" in (tmp_path / "out" / "index.html").read_text(encoding="utf-8")
    assert family and not any(process.is_running() for process in family)


def test_trouble_with_one_student_does_not_stop_the_rest(tmp_path, monkeypatch):
    def choose(student, assignment, real=grading.choose):
        return real(student, assignment) if student.name == "b" else 1 / 0

    monkeypatch.setattr(grading, "choose", choose)
    graded = grade(folder(tmp_path, {"a.py": solved(), "b.py": solved()}), tmp_path / "out")
    assert table(tmp_path / "out")[2:] == [["a", "", "", ""], ["b", "1", "1", "1"]]
    assert "ZeroDivisionError" in graded.everyone[0].flags[0]
