import pytest
from submissions import folder

from cardlab.assignments.catalogue import ASSIGNMENTS
from cardlab.errors import CardlabError
from cardlab.marking.adjustments import read_adjustments, start_adjustments
from cardlab.marking.scheme import scheme_for

GAME = ASSIGNMENTS["twenty-one"]
SCHEME = scheme_for(GAME, ["play=5"], ["flowchart=2"])
STUDENTS = ["Zoé Roux", "007", "=1+1", "bo_1", "bo_2"]
HEADER = "Student,Criterion,Mark,Comment\n"


def read(tmp_path, data):
    found = read_adjustments(folder(tmp_path, {"a.csv": data}) / "a.csv", STUDENTS, SCHEME)
    return [(name, a.criterion, a.mark, a.comment) for name, own in found.items() for a in own]


@pytest.mark.parametrize(
    "data",
    [
        HEADER + 'Zoé Roux,play,2.5,"Good, but late"',
        HEADER + "Zoé Roux,play,2.5,Good, but late\n,,,\nbo_1,flowchart,,\n",
        (HEADER + 'zoe\u0301  roux , Play ,"2,50","Good, but late"\r\n').encode("utf-8-sig"),
        "sep=;\nStudent;Criterion;Mark;Comment;;\nZoé Roux;play;2,5;Good, but late;;".encode(
            "1252"
        ),
        "M\r\r\tcomment\tMARK\tStudent\tCriterion\r\tGood, but late\t2.5\tZoé Roux\tplay".encode(
            "utf-16"
        ),
    ],
)
def test_it_is_read_as_spreadsheets_save_it(tmp_path, data):
    assert read(tmp_path, data) == [("Zoé Roux", "play", 2.5, "Good, but late")]


def test_names_that_a_spreadsheet_changes_and_rows_with_only_a_comment(tmp_path):
    rows = HEADER + "7,flowchart,0,\n'=1+1,,,See me\n"
    assert read(tmp_path, rows) == [("007", "flowchart", 0, ""), ("=1+1", "", None, "See me")]


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ("\nZoe Rou,play,1,", "row 3: .*Is it 'Zoé Roux'"),
        ("bo,play,1,", "Is it 'bo_1' or 'bo_2'"),
        ("007,style,1,", "row 2: .*--by-hand style=N"),
        ("007,,1,", "no criterion"),
        *((f"007,play,{mark},", "from 0 to 5") for mark in ("5.1", "-1", "+1", "nan", "2-Mar")),
        ("007,play,2,5,Good", "Write the mark as 2.5"),
        ("007,play,1,\n007,play,2,", "row 3: Row 2"),
        ('007,play,1,"Good\nbo_1,play,2,\n', "not closed"),
    ],
)
def test_a_wrong_row_is_refused_by_its_number(tmp_path, rows, said):
    with pytest.raises(CardlabError, match=said):
        read(tmp_path, HEADER + rows)


def test_the_file_is_made_once_with_a_row_for_each_mark_to_give(tmp_path):
    path = tmp_path / "a.csv"
    start_adjustments(path, ["Zoé"], SCHEME)
    start_adjustments(path, ["Bo"], SCHEME)
    assert path.read_text(encoding="utf-8-sig") == HEADER + "Zoé,flowchart,,\n"
    assert read_adjustments(path, ["Bo"], scheme_for(GAME, [], [])) == {}


@pytest.mark.parametrize("setting", ["flowchart", "flowchart=-1", "=2", "Play=2", "@x=1"])
def test_a_criterion_that_cannot_be_added_is_refused(setting):
    with pytest.raises(CardlabError):
        scheme_for(GAME, [], [setting])
