from functools import partial

import pytest
from submissions import ALWAYS_ONE, as_notebook, folder, solved, zipped

from cardlab.assignments.catalogue import ASSIGNMENTS
from cardlab.course import notebooks
from cardlab.marking.file_choice import choose, is_solution
from cardlab.marking.platform_names import origin_of
from cardlab.marking.students import students_in

GAME = ASSIGNMENTS["twenty-one"]
RIGHT, WRONG = solved(), solved(score_hand=ALWAYS_ONE)
MOODLE = "{}_assignsubmission_file/a.py"


def names(listed):
    return listed.split() if isinstance(listed, str) else listed


def said(student, choice):
    return " ".join([*student.flags, *choice.flags]) + student.late


def found(tmp_path, files):
    """Return each student's chosen file and flags, which are the same in a folder and a zip."""
    files = files if isinstance(files, dict) else dict.fromkeys(files, RIGHT)
    results = []
    for path in (
        folder(tmp_path / "in", files),
        folder(tmp_path, {"z.zip": zipped(files)}) / "z.zip",
    ):
        with students_in(path, partial(is_solution, GAME)) as students:
            choices = [(student, choose(student, GAME)) for student in students]
        results.append({s.name: (c.filename, said(s, c)) for s, c in choices})
    assert results[0] == results[1]
    return results[0]


@pytest.mark.parametrize(
    ("name", "student", "id", "own"),
    [
        ("kaybo_LATE_4021_88170_a.py", "kaybo", "4021", "a.py"),
        ("kaybo_4021_88170_300123456_a3.py", "kaybo", "4021", "300123456_a3.py"),
        ("kaybo_4021_88170_2025_10_03.py", "kaybo", "4021", "2025_10_03.py"),
        ("group_7_41_880_a.py", "group_7", "41", "a.py"),
        ("team_101_4021_88170_a.py", "team_101", "4021", "a.py"),
        ("lab_2_14_b_4021_88170_a.py", "lab_2_14_b", "4021", "a.py"),
        ("foxes_2025_LATE_4021_88170_a.py", "foxes_2025", "4021", "a.py"),
        ("LATE_anon_k3Zq9_88170_a_1_22_b.py", "anon", "k3Zq9", "a_1_22_b.py"),
        ("kaybo_4021_text.html", "kaybo", "4021", "text.html"),
        ("team_3_LATE_4021_link.html", "team_3", "4021", "link.html"),
        (". Kay_31_assignsubmission_file_", ". Kay", "31", ""),
        ("Default group_assignsubmission_file", "Default group", "", ""),
        ("Bo Kay_31_assignsubmission_file_a_1_22_b.py", "Bo Kay", "31", "a_1_22_b.py"),
        ("51-9 - Bo Kay-Li - 3 October, 2025 926 PM - a - b.py", "Bo Kay-Li", "51", "a - b.py"),
        ("51-9 - Group 12 - 2025-10-03 2126", "Group 12", "51", ""),
        ("51-9 - Bo Kay- 3 oct. 2025 21 h 26 - a.py", "Bo Kay", "51", "a.py"),
    ],
)
def test_a_name_is_read_by_itself(name, student, id, own):
    origin = origin_of(name)
    assert (origin.student, origin.id, origin.own_name) == (student, id, own)


@pytest.mark.parametrize(
    "date",
    [
        "Oct 3, 2025 926 PM",
        "3 October, 2025 926 PM",
        "Oct 3, 2025 2126",
        "3 de octubre de 2025 926 p. m.",
        "3. Okt. 2025 21.26",
        "2025-10-03 21 h 26",
        "2025年10月3日 午後926",
    ],
)
def test_brightspaces_date_in_any_locale(date):
    assert str(origin_of(f"51-9 - Bo Kay - {date} - a.py").submitted) == "2025-10-03 21:26:00"


@pytest.mark.parametrize(
    ("files", "unflagged", "flagged"),
    [
        (["a_1_50_x.py", "b_2_50_x.py", "odd.py", "c_2025_10_03.py"], "a b c_2025_10_03 odd", ""),
        (["a_1_50_x.py", "b_LATE_2_51_x.py", "c_3_text.html"], "a", "b c"),
        (["grp_1_50_x.py", "grp_2_50_x.py"], "grp_1 grp_2", ""),
        ([MOODLE.format(".a_1"), MOODLE.format("b"), "._c_2_assignsubmission_file"], ".a b", ""),
        (["stuff/a/x.py", "stuff/b/x.py", "c.py"], "a b c", ""),
        (["class/a.py", "class/b.py", "a.py"], "b", "a"),
        (["stuff/a_1_50_x.py", "stuff/b_2_51_x.py", "c/x.py"], "a b c", ""),
        (["a/x.py", "b/x.py", "late/c/x.py", "late/d.py", "late/a.py"], "b", "a c d"),
        (["a/x.py", "late/twenty_one.py"], "a", "late"),
        (["section 1/a/x.py", "section 1/b.py", "section 2/c/x.py"], "a b c", ""),
        ([MOODLE.format("Bo Kay_1"), MOODLE.format("c_2"), "kay, bo/x.py"], "c", ["Bo Kay"]),
        ([MOODLE.format("a_1"), MOODLE.format("a_2"), "a/x.py"], "", "a a_1 a_2"),
        (["a.py", "a_flowchart.svg", "a_b.py", "a_b chart.png", "Icon\r"], "a a_b", ""),
        (["a.py", "a (1).py", "b_flowchart.svg"], "", "a b"),
        (["a.py", "old/marks.csv", "old/index.html", "old/feedback/a.html"], "a", ""),
        (
            ["A01/x.py", "A02/y.py", "Ann Late/x.py", "Bo Class/x.py"],
            ["A01", "A02", "Ann Late", "Bo Class"],
            "",
        ),
        (["a/x.py", "late/b/x.py", "late/b/y.py"], "a", "b"),
        (["stuff/01 a/x.py", "stuff/02 b/x.py"], ["01 a", "02 b"], ""),
        ([f"stuff/v{n}.py" for n in range(6)], "v0 v1 v2 v3 v4 v5", ""),
        (["term/a3/a/x.py", "term/a3/b/x.py"], "a b", ""),
        (["stuff/a/x.py"], "a", ""),
        (["b/a3/x.py"], "b", ""),
        (["group_1/a3/twenty_one.py"], "group_1", ""),
        (["a/src/twenty_one.py", "a/docs/notes.md"], "a", ""),
        (["a/v1/x.py", "a/v2/x.py", "b.py"], "a b", ""),
        (["stuff/a.py", "stuff/b.py", "stuff/twenty_one.py"], "a b twenty_one", ""),
        (["a/x.py", "a/y.py", "a/z.py", "a/w.py", "b/x.py"], "b", "a"),
    ],
)
def test_every_student_gets_one_row(tmp_path, files, unflagged, flagged):
    students = found(tmp_path, files)
    assert [name for name, (_, flags) in students.items() if not flags] == names(unflagged)
    assert [name for name, (_, flags) in students.items() if flags] == names(flagged)


def test_namesakes_in_two_sections_are_kept_apart(tmp_path):
    students = found(tmp_path, ["section 1/a/x.py", "section 2/a/x.py"])
    assert list(students) == ["section 1/a", "section 2/a"]


def test_a_late_file_is_the_one_that_is_marked(tmp_path):
    students = found(tmp_path, {"a/x.py": RIGHT, "b/x.py": RIGHT, "late/a.py": WRONG})
    assert students["a"][0] == "late/a.py" and "folder late" in students["a"][1]


@pytest.mark.parametrize(
    ("newest", "content"),
    [("a.rar", "Rar!"), ("a.ipynb", as_notebook(RIGHT)[:-9]), ("a.docx", "PK"), ("b.py", "x = 1")],
)
def test_marking_an_older_submission_is_flagged(tmp_path, newest, content):
    old, new = "5-9 - s - Oct 3, 2025 926 AM - a.py", f"5-9 - s - Oct 3, 2025 926 PM - {newest}"
    filename, flags = found(tmp_path, {old: RIGHT, new: content})["s"]
    assert filename == old and new in flags


def test_the_courses_lessons_are_never_marked(tmp_path):
    course = {f"course/{path.name}": path.read_bytes() for path in notebooks().glob("*.ipynb")}
    renamed = (notebooks() / "03_scoring.ipynb").read_bytes()
    students = found(tmp_path, {"a.zip": zipped(course), "b.ipynb": renamed})
    assert students["a"][0].endswith("workbook_twenty_one.ipynb")
    assert students["b"][0] == "" and "lessons" in students["b"][1]
