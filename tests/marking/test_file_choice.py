from functools import partial
from zipfile import ZipInfo

import pytest
from submissions import ALWAYS_ONE, as_notebook, folder, solved, zipped

from cardlab.assignments.catalogue import ASSIGNMENTS, parse_edition
from cardlab.errors import CardlabError
from cardlab.marking import download_files
from cardlab.marking.file_choice import assignment_of_class, choose, is_solution
from cardlab.marking.students import students_in

GAME = ASSIGNMENTS["twenty-one"]
RIGHT, WRONG = solved(), solved(score_hand=ALWAYS_ONE)
BRIGHTSPACE = "{0}-9 - Student 0{0} - Mar 29, 2018 {1}"


def choices(path):
    with students_in(path, partial(is_solution, GAME)) as students:
        return {student.name: choose(student, GAME) for student in students}


@pytest.mark.parametrize("packing", ["folder", "zip", "wrapped zip"])
@pytest.mark.parametrize(
    ("names", "students"),
    [
        (["g1/a.py", "g2/lab/a b.py"], ["g1", "g2"]),
        (["g1/a.py"], ["g1"]),
        (["s.1.py", "s2.ipynb", "s3", "s4.py.txt"], ["s.1", "s2", "s3", "s4"]),
        (["lab_1_2_x.py", "lab_1_2_y.py"], ["lab_1_2_x", "lab_1_2_y"]),
        (["one_11_501_a_1_2_b.py", "two_LATE_12_502_a.py"], ["one", "two"]),
        (["same_11_501_a.py", "same_12_502_a.py"], ["same_11", "same_12"]),
        (["anon_x7Q_501_a.py", "LATE_anon_12_502_a.py"], ["anon_12", "anon_x7Q"]),
        (["S 1_7_assignsubmission_file_/a.py", "S 2_8_assignsubmission_file/a.py"], ["S 1", "S 2"]),
        (["S 1_7_assignsubmission_file_a.py", "É 2_8_assignsubmission_file_a.py"], ["S 1", "É 2"]),
        ([BRIGHTSPACE.format(n, "1205 PM - a.py") for n in (1, 2)], ["Student 01", "Student 02"]),
    ],
)
def test_each_platforms_names(tmp_path, names, students, packing):
    files = dict.fromkeys(names, RIGHT) | {"index.html": "", "__MACOSX/._a.py": "", ".DS_Store": ""}
    if packing == "wrapped zip":
        files = {f"download/{name}": text for name, text in files.items()}
    folder(tmp_path, files if packing == "folder" else {"all.zip": zipped(files)})
    found = choices(tmp_path if packing == "folder" else tmp_path / "all.zip")
    assert list(found) == students
    assert all(choice.script and not choice.flags for choice in found.values())


@pytest.mark.parametrize(
    ("files", "chosen", "flagged"),
    [
        ({"s/twenty_one.py": GAME.starter(), "s/mine.py": RIGHT}, "s/mine.py", False),
        ({"s/twenty_one.py": WRONG, "s/mine.py": RIGHT}, "s/twenty_one.py", True),
        ({"s/a.py": RIGHT, "s/a.ipynb": as_notebook(RIGHT), "s/a.png": ""}, "s/a.py", False),
        ({"s/a.py": RIGHT, "s/.ipynb_checkpoints/a.py": WRONG}, "s/a.py", False),
        ({"s/a.py": RIGHT, "s/a.backup-1.py": WRONG, "s/b.py": "x = 1"}, "s/a.py", False),
        ({"s/a.zip": zipped({"b.zip": zipped({"../../c.py": RIGHT})})}, "b.zip/c.py", False),
        ({"s_1_99_a.py": RIGHT, "s_1_100_a-1.py": WRONG}, "a-1.py", True),
        (
            {
                BRIGHTSPACE.format(1, "1205 PM - a.py"): RIGHT,
                BRIGHTSPACE.format(1, "105 PM - b.py"): WRONG,
            },
            "b.py",
            False,
        ),
    ],
)
def test_the_latest_and_most_complete_file_is_chosen(tmp_path, files, chosen, flagged):
    choice = choices(folder(tmp_path, files | {"z_2_7_a.py": RIGHT}))
    first = next(iter(choice.values()))
    assert first.filename.endswith(chosen)
    assert ["the file to mark?" in flag for flag in first.flags] == [True] * flagged


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"s/a.pdf": "%PDF"}, "not a .py"),
        ({"s/a.py": ""}, "none of the functions"),
        ({"s/a.py": solved("old-maid")}, "The other assignment. s/a.py: It is Old Maid"),
        ({"s/a.zip": zipped({"a.py": RIGHT})[:-30]}, "damaged zip"),
        ({"s/a.zip": zipped({"a.py": b" " * 21_000_000})}, "limit of 20 MB"),
        ({"s/a.zip": zipped({f"{n}.py": "" for n in range(101)})}, "limit of 100 files"),
        ({"s/a.zip": zipped({"b": zipped({"c": zipped({"d": zipped({"e": RIGHT})})})})}, "3 zips"),
    ],
)
def test_a_student_with_nothing_to_mark_gets_a_reason(tmp_path, files, said):
    choice = choices(folder(tmp_path, files | {"z/a.py": RIGHT}))["s"]
    assert choice.script is None and said in choice.flags[0]


@pytest.mark.parametrize(("hour", "chosen"), [(9, "twenty_one.py"), (11, "workbook.ipynb")])
def test_the_newer_of_a_workbook_and_its_file_in_the_sites_zip_is_marked(tmp_path, hour, chosen):
    def at(name, hour):
        return ZipInfo(name, (2026, 1, 5, hour, 0, 0))

    other_rules = """CARDLAB_EDITION = 'assignment = "twenty-one"\\nrules.ties = "player"'"""
    work = {
        at("twenty_one.py", 10): WRONG,
        at("workbook.ipynb", hour): as_notebook(RIGHT),
        at("replaced-work/workbook.ipynb", 12): as_notebook(WRONG),
        at("challenge.ipynb", 13): as_notebook(other_rules, WRONG),
    }
    choice = choices(folder(tmp_path, {"s_1_50_work.zip": zipped(work)}))["s"]
    assert choice.filename == f"s_1_50_work.zip/{chosen}"


def test_sections_are_found_by_the_editions_own_names(tmp_path):
    edition = parse_edition('assignment = "twenty-one"\nnames.play = "round_of"')
    work = RIGHT.replace("play(", "round_of(")
    folder(tmp_path, {f"T{n % 2}/s{n}.py": work for n in range(12)})
    with students_in(tmp_path, partial(is_solution, edition)) as students:
        assert len(students) == 12


def test_an_empty_folder_is_a_student(tmp_path):
    (tmp_path / "s").mkdir()
    assert choices(folder(tmp_path, {"z/a.py": RIGHT}))["s"].remarks == ("Nothing was handed in.",)


def test_the_class_has_the_assignment_of_its_majority(tmp_path):
    folder(tmp_path, {"a.py": RIGHT, "b.py": solved("old-maid"), "c.py": solved("old-maid")})
    with students_in(tmp_path, bool) as students:
        assert assignment_of_class(students).name == "old-maid"


def test_a_download_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(download_files, "MOST_ENTRIES", 2)
    with pytest.raises(CardlabError, match="limit of 2 entries"):
        choices(folder(tmp_path, dict.fromkeys("abc", "")))


def test_a_download_of_one_group_with_several_files_is_one_student(tmp_path):
    folder(tmp_path, {"g1/twenty_one.py": RIGHT, "g1/part_one.py": "print(1)"})
    assert list(choices(tmp_path)) == ["g1"]
