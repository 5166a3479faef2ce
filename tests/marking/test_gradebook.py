import csv
import io

import pytest
from submissions import folder

from cardlab.errors import CardlabError
from cardlab.marking.feedback_zips import for_moodle
from cardlab.marking.grade_sheets import read_grade_sheet
from cardlab.marking.gradebook import fill
from cardlab.marking.scheme import Marked
from cardlab.marking.sheet_matching import match
from cardlab.marking.students import students_in

FOLDER = "assignsubmission_file/a.py"
CANVAS = """Student,ID,SIS Login ID,Section,Cards (77),Current Score
    Points Possible,,,,20.00,(read only)
"Kay, Bo",11,bkay,A,,
"Kay, Bo",12,bkay2,A,,
"Roux, Zoé",13,zroux,A,EX,
"Ito, Mei",14,mito,A,15.5,77
"Noor, Ali",15,anoor,A,,
"""
MOODLE = """\ufeffIdentifier,Full name,Group,Grade,Maximum Grade,\
Last modified (grade),Feedback comments
Participant 11,Bo Kay,Red,,10.00,-,
Participant 12,Zoé Roux,Red,,10.00,-,Well done
Participant 13,Mei Ito,Blue,"7,50",10.00,-,
"""
GERMAN = """ID;Vollständiger Name;Status;Bewertung;Bestwertung;Zuletzt geändert (Bewertung)
Teilnehmer/in11;Bo Kay;Abgegeben;;10,00;-
Teilnehmer/in12;Zoé Roux;Abgegeben;2,50;10,00;-
"""
BRIGHTSPACE = """OrgDefinedId,Username,Last Name,First Name,\
Cards Points Grade <Numeric MaxPoints:6 Weight:10>,End-of-Line Indicator
#001,#bkay,Kay,Bo,,#
#002,#bkay2,Kay,Bo,,#
#30003,#zroux,Roux,Zoé,,#
#004,#mito4,Ito,Mei,,#
"""


def filled(tmp_path, sheet, names, column=None, earlier=None):
    """Return the gradebook, and its grades by each row's first cells. Everyone has 2 out of 3."""
    folder(tmp_path, {"export.csv": sheet} | {f"in/{name}": "" for name in names})
    export = read_grade_sheet(tmp_path / "export.csv", column)
    with students_in(tmp_path / "in", bool) as students:
        everyone = [Marked(student.name, marks={"play": 2}) for student in students]
        book = fill(export, match(students, export), everyone, 3, earlier or {})
    rows = list(csv.reader(io.StringIO(book.data.decode("utf-8-sig", "replace"))))
    return book, [row[export.column] for row in rows[1:]]


def left_out(book, words):
    return next((who for reason, who in book.left_out.items() if words in reason), [])


def test_canvas_goes_by_id_and_keeps_grades_and_sends_no_empty_cell(tmp_path):
    book, _ = filled(tmp_path, CANVAS, ["x_12_50_a.py", "itomei_14_51_a.py", "noorali_99_52_a.py"])
    lines = CANVAS.replace("bkay2,A,", "bkay2,A,13.33").splitlines()
    assert book.data.decode().splitlines() == [*lines[:2], *lines[3:6]]
    assert left_out(book, "nothing") == ["Kay, Bo (11)", "Roux, Zoé (13)", "Noor, Ali (15)"]
    assert left_out(book, "not on the sheet") == ["noorali"]
    assert left_out(book, "Kept") == ["Ito, Mei (14) has 15.5, not 13.33"]


def test_a_grade_that_an_earlier_run_gave_is_replaced(tmp_path):
    earlier = {"Cards (77): Ito, Mei (14)": ["15.5"]}
    assert filled(tmp_path, CANVAS, ["itomei_14_51_a.py"], earlier=earlier)[1][-1] == "13.33"


def test_plain_names_go_by_login_or_by_name_but_never_between_namesakes(tmp_path):
    book, grades = filled(tmp_path, CANVAS, ["Bo Kay.py", "anoor.py"])
    assert grades == ["20.00", "EX", "15.5", "13.33"]
    assert left_out(book, "not certain") == ["Bo Kay may be Kay, Bo (11) or Kay, Bo (12)"]


def test_moodle_keeps_its_other_cells_and_writes_points(tmp_path):
    book, grades = filled(tmp_path, MOODLE, ["Zoe Roux_12_assignsubmission_file/a.py"])
    assert grades == ["", "6.67", "7.50"]
    assert book.data.startswith("\ufeffIdentifier".encode()) and b"Well done" in book.data


def test_a_moodle_groups_number_is_not_a_participants(tmp_path):
    assert filled(tmp_path, MOODLE, ["Red_13_assignsubmission_file/a.py"])[1][:2] == ["6.67"] * 2
    book, grades = filled(tmp_path / "2", MOODLE, ["Team 4_11_assignsubmission_file/a.py"])
    assert grades[0] == "" and left_out(book, "not on the sheet") == ["Team 4"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_moodle_in_another_language_as_a_spreadsheet_saved_it(tmp_path, encoding):
    sheet = f"Karten;;;;;\r\n;;;;;\r\n{GERMAN};;;;;\r\n".encode(encoding)
    book, grades = filled(tmp_path, sheet, ["Bo Kay_11_assignsubmission_file/a.py"])
    assert grades == ["6.67", "2,50"]
    assert "Zoé Roux" in book.data.decode(encoding.replace("16", "8"))


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Šťastná Dvořák", "cp1250"), ("Doğan Şu", "cp1254"), ("Muñoz O’Noël", "cp1252")],
)
def test_a_sheet_in_an_old_code_page_goes_back_with_its_names_unchanged(tmp_path, name, encoding):
    sheet = f"Identifier,Full name,Grade,Maximum Grade\r\nParticipant 1,{name},{{}},3\r\n"
    book, _ = filled(tmp_path, sheet.format("").encode(encoding), [f"{name}_1_{FOLDER}"])
    assert book.data == sheet.format("2").encode(encoding) and "not in UTF-8" in book.notices[0]


def test_a_very_long_cell_goes_back_unchanged(tmp_path):
    cell = '"<p>a@b.c\r\n<img src=""data:' + "QUJD" * 100_000 + '"">"'
    sheet = f"Identifier,Full name,Grade,Maximum Grade,Text\r\nParticipant 1,Bo,{{}},3,{cell}\r\n"
    book, _ = filled(tmp_path, sheet.format(""), [f"Bo_1_{FOLDER}"])
    assert book.data == sheet.format("2").encode() and not book.notices


@pytest.mark.parametrize("first", ["Student", "Étudiant"])
def test_a_french_canvas_sheet_with_grading_periods_offers_only_its_assignment(tmp_path, first):
    sheet = (
        f"{first};ID;Section;Remarques;Cartes (7);Current Score (Automne);Note finale (2025)\n"
        "    Points possibles;;;;4,50;(lecture seule);(lecture seule)\nKay, Bo;1;A;;;10,50;9\n"
    )
    folder(tmp_path, {"export.csv": sheet})
    found = read_grade_sheet(tmp_path / "export.csv")
    assert (found.heading, found.maximum, str(*found.people)) == ("Cartes (7)", 4.5, "Kay, Bo (1)")


@pytest.mark.parametrize("name", ["Participant_12", "Red-Zoé Roux_12", "Roux Zoé_12"])
def test_moodles_other_names_for_one_participants_folder(tmp_path, name):
    assert filled(tmp_path, MOODLE, [f"{name}_{FOLDER}"])[1][:2] == ["", "6.67"]


def test_a_bare_number_or_a_short_one_in_a_name_is_nobodys_id(tmp_path):
    assert filled(tmp_path, MOODLE, ["12.py"])[1][:2] == ["", ""]
    files = ["7-9 - Table 002 - Oct 3, 2025 926 PM - a.py"]
    assert not any(filled(tmp_path / "2", BRIGHTSPACE, files)[1])


@pytest.mark.parametrize(
    ("second", "pages", "said"),
    [("Mei Ito", 2, "do not upload"), ("Lab 1A", 0, "There is no"), ("Red", 0, "There is no")],
)
def test_without_its_sheet_moodle_gets_no_page_for_a_likely_group(tmp_path, second, pages, said):
    folder(tmp_path, {f"Bo Kay_1_{FOLDER}": "", f"{second}_2_{FOLDER}": ""})
    with students_in(tmp_path, bool) as students:
        names, (notice,) = for_moodle(students, None, None)
    assert len(names) == pages and said in notice and "--gradebook" in notice


def test_brightspace_goes_by_name_unless_a_key_is_in_it(tmp_path):
    names = ["Bo Kay", "Zoe Roux", "mito4 M Ito"]
    files = [f"{n}-9 - {name} - Oct 3, 2025 926 PM - a.py" for n, name in enumerate(names)]
    book, grades = filled(tmp_path, BRIGHTSPACE, files)
    assert grades == ["", "", "4", "4"] and len(left_out(book, "not certain")) == 1
    assert not left_out(book, "nothing") and b"#30003,#zroux" in book.data


def test_a_user_name_beside_the_name_tells_namesakes_apart(tmp_path):
    files = ["1-9 - bkay Bo Kay - Oct 3, 2025 926 PM", "2-9 - Z Roux - 30003 - 3/10/25 2126 - a.py"]
    assert filled(tmp_path, BRIGHTSPACE, files)[1] == ["4", "", "4", ""]


def test_two_students_of_one_name_do_not_share_a_row(tmp_path):
    files = [f"{n}-9 - Mei Ito - Oct 3, 2025 926 PM - a.py" for n in (1, 2)]
    book, grades = filled(tmp_path, BRIGHTSPACE, files)
    assert not any(grades) and len(left_out(book, "not certain")) == 2


def test_without_a_maximum_the_total_is_as_it_is(tmp_path):
    assert filled(tmp_path, "Student,ID,Section,Cards\nBo,1,A,\n", ["b_1_50_a.py"])[1] == ["2"]


TWO = "Student,ID,Section,Quiz (1),Cards (2)\nPoints Possible,,,5,6\nBo,1,A,4,\n"


@pytest.mark.parametrize("column", ["Cards (2)", " cards"])
def test_a_column_is_chosen_by_its_heading_or_its_title(tmp_path, column):
    assert filled(tmp_path, TWO, ["b_1_50_a.py"], column)[0].data.endswith(b"Bo,1,A,4,4\r\n")


@pytest.mark.parametrize(
    ("sheet", "column", "said"),
    [
        (TWO, None, r"--column:\n  Quiz \(1\)\n  Cards"),
        (TWO, "ID", "no column of grades called 'ID'"),
        ("Name,Mark\nBo,1\n", None, "not a grade sheet"),
        ("", None, "not a grade sheet"),
        ("Student,ID,Section,Cards\n", None, "no row for any student"),
        (b"PK\3\4", None, "Save it as CSV"),
        ("Identifier,Grade,Scale\nParticipant 1,,Good\n", None, "grade in points"),
        ("Student,ID,Section,Cards\nKay, Bo,1,A,3\n", None, "row 2"),
    ],
)
def test_an_unclear_sheet_is_refused(tmp_path, sheet, column, said):
    with pytest.raises(CardlabError, match=said):
        filled(tmp_path, sheet, ["a.py"], column)
