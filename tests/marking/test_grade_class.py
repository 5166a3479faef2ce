import ast
import csv
import json
import re
import signal
import subprocess
import sys
import time
import zipfile
from pathlib import Path
from urllib.parse import unquote

import psutil
import pytest
from old_maid_plays import DOUBTFUL
from submissions import ALWAYS_ONE, as_notebook, folder, scoring, solved, zipped
from wrong_solutions import WRONG

from cardlab.assignments.catalogue import ASSIGNMENTS, BUILT_IN, parse_edition
from cardlab.errors import CardlabError
from cardlab.marking import grade_class
from cardlab.marking.grade_class import grade
from cardlab.marking.grade_sheets import read_grade_sheet

EXAMPLE = Path(__file__).parents[2] / "examples" / "class"
TIES = 'assignment = "twenty-one"\nrules.ties = "player"'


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
    assert "Needs your decision (3)" in index and "the file to mark?" in index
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
    graded, _ = grade(folder(tmp_path, {"all.zip": zipped(files)}) / "all.zip", tmp_path / "out")
    assert table(tmp_path / "out")[-1][0] == "'=1+1"
    assert len({row.page.lower() for row in graded.everyone}) == 3
    pages = "".join(p.read_text(encoding="utf-8") for p in (tmp_path / "out").rglob("*.html"))
    assert "&lt;script&gt;" in pages and tag not in pages and "<img src=x>" not in pages


@pytest.mark.slow
def test_marks_repeat_and_changed_marks_are_kept(tmp_path):
    text = scoring("return random.choice(list({'a', 'bb', 'ccc'})).count('b') + hash('x') % 3")
    download, out = folder(tmp_path, {"a.py": text, "b.py": solved()}), tmp_path / "out"
    grade(download, out)
    before, page = table(out), (out / "feedback" / "a.html").read_bytes()
    assert grade(download, out, workers=1)[1].backup is None
    assert (table(out), (out / "feedback" / "a.html").read_bytes()) == (before, page)
    backup = grade(download, out, weights=["play=2"])[1].backup
    assert ",1,1,1" in backup.read_text(encoding="utf-8") and table(out)[1][-1] == "2"


@pytest.mark.slow
def test_interrupting_writes_nothing_and_leaves_no_process(tmp_path):
    stuck = scoring("import itertools", "sum(itertools.repeat(0))")
    folder(tmp_path, {"in/a.py": solved(score_hand=ALWAYS_ONE), "in/b.py": stuck})
    before, family = set(psutil.Process().children(recursive=True)), []

    def interrupt(done, total):
        if done:
            family.extend(set(psutil.Process().children(recursive=True)) - before)
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        grade(tmp_path / "in", tmp_path / "out", seconds=100, workers=1, progress=interrupt)
    assert not list((tmp_path / "out").glob("[!.]*"))
    assert family and not any(process.is_running() for process in family)


def test_trouble_with_one_student_does_not_stop_the_rest(tmp_path, monkeypatch):
    def choose(student, assignment, real=grade_class.choose):
        return real(student, assignment) if student.name == "b" else 1 / 0

    monkeypatch.setattr(grade_class, "choose", choose)
    graded, _ = grade(folder(tmp_path, {"a.py": solved(), "b.py": solved()}), tmp_path / "out")
    assert table(tmp_path / "out")[2:] == [["a", "", "", ""], ["b", "1", "1", "1"]]
    assert "ZeroDivisionError" in graded.everyone[0].flags[0]


def test_a_bug_of_ours_in_a_worker_is_no_mark_and_a_person_can_give_one(tmp_path):
    # The file stands in for a bug: it breaks the checker, in its own process, when it is loaded.
    breaks = "import cardlab.handin.tasks as t\nX = vars(t).update(judge=None)\n"
    files = {
        "in/a_1_50_a.py": breaks + scoring("return X"),
        "in/b_2_51_a.py": solved(),
        "export.csv": "Student,ID,Section,Cards (7)\nA,1,A,\nB,2,A,\n",
    }
    download, out = folder(tmp_path, files) / "in", tmp_path / "out"
    sheet = read_grade_sheet(tmp_path / "export.csv")
    graded, _ = grade(download, out, sheet=sheet, workers=1)
    assert table(out)[2:] == [["a", "", "", ""], ["b", "1", "1", "1"]]
    assert "a fault in cardlab" in graded.everyone[0].flags[0]
    assert read(out / "gradebook.csv").splitlines()[1:] == ["B,2,A,3"]
    assert zipfile.ZipFile(out / "feedback-canvas.zip").namelist() == ["b_2_51_feedback.txt"]

    rows = "".join(f"a,{name},0.5,\n" for name in table(out)[0][1:])
    folder(out, {"adjustments.csv": read(out / "adjustments.csv") + rows})
    graded, _ = grade(download, out, sheet=sheet, workers=1)
    assert "A,1,A,1.5" in read(out / "gradebook.csv") and not graded.flagged


def read(path):
    return path.read_text(encoding="utf-8")


def everything(out):
    return {path: path.read_bytes() for path in out.rglob("*") if path.is_file()}


@pytest.mark.slow
def test_a_persons_marks_last_and_a_wrong_row_changes_nothing(tmp_path):
    files = {"in/a.py": solved(score_hand=ALWAYS_ONE), "in/a_flowchart.png": b"PNG", "in/b.py": ""}
    download, out = folder(tmp_path, files) / "in", tmp_path / "out"
    grade(download, out, by_hand=["flowchart=2"])
    assert [row[-1] for row in table(out)] == ["flowchart", "2", "", ""]
    mine = read(out / "adjustments.csv") + "a,flowchart,1.5,<b>Neat\na,score_hand,1,\n"
    folder(out, {"adjustments.csv": mine})
    grade(download, out, by_hand=["flowchart=2"])
    page = read(out / "feedback" / "a.html")
    assert table(out)[2] == ["a", "1", "1", "1", "1.5"] and read(out / "adjustments.csv") == mine
    assert "4.5 / 5" in page and "&lt;b&gt;Neat" in page and "data:image/png;base64,UE5H" in page

    before = everything(folder(out, {"adjustments.csv": mine + "b,flowchart,3,\n"}))
    with pytest.raises(CardlabError, match="row 6"):
        grade(download, out, by_hand=["flowchart=2"])
    assert everything(out) == before


def test_canvas_and_moodle_get_their_feedback_and_stale_files_go(tmp_path):
    files = {
        "in/team_3_LATE_41_880_link.py": scoring("return 1"),
        "in/kaybo_42_881_a.ipynb": as_notebook(solved()),
        "in/.Mei Ito_31_assignsubmission_file/a.py": solved(),
        "export.csv": "Student,ID,Section,Cards (7)\nPoints Possible,,,30\nBo,42,A,\n",
    }
    download, out = folder(tmp_path, files) / "in", tmp_path / "out"
    grade(download, out, sheet=read_grade_sheet(tmp_path / "export.csv"))
    assert read(out / "gradebook.csv").endswith("Bo,42,A,30\n")
    with zipfile.ZipFile(out / "feedback-canvas.zip") as canvas:
        text = canvas.read("team3_41_880_feedback.txt").decode()
        assert (
            "3 / 3" in json.loads(canvas.read("kaybo_42_881_feedback.ipynb"))["cells"][0]["source"]
        )
    assert "# ✗ score_hand" in text and ast.dump(ast.parse(text)) == ast.dump(
        ast.parse(files["in/team_3_LATE_41_880_link.py"])
    )
    with zipfile.ZipFile(out / "feedback-moodle.zip") as moodle:
        assert moodle.namelist() == ["Mei Ito_31_assignsubmission_file_/feedback.html"]

    grade(folder(tmp_path / "other", {"z.py": solved()}), out)
    assert not [*out.glob("*.zip"), *out.glob("gradebook*"), *out.glob("kept")]
    assert [page.name for page in (out / "feedback").iterdir()] == ["z.html"]


@pytest.mark.slow
def test_the_index_flags_and_lists_what_a_person_should_see(tmp_path):
    own = read(EXAMPLE / "student-01" / "twenty_one.py")
    cut, play = own.index("def deal_card"), own.index("def play")
    files = {
        "blank.py": ASSIGNMENTS["twenty-one"].starter(),
        "capital.py": own.replace('"player"', '"Player"'),
        "edition.py": f"CARDLAB_EDITION = '''{TIES}'''\n{own}",
        "fine.py": own,
        "other.py": solved("old-maid"),
        "parameters.py": own.replace("play(shuffled_deck)", "play()"),
        "imports.py": scoring("import cardlab.twenty_one as t", "return t.score_hand(hand)"),
        "split/helpers.py": own[cut:play],
        "split/twenty_one.py": f"import helpers as h\nfrom helpers import *\n{own[:cut]}"
        + own[play:].replace("deal_card", "h.deal_card"),
    }
    graded, _ = grade(folder(tmp_path / "in", files), tmp_path / "out")
    totals = {marked.name: marked.total for marked in graded.everyone}
    assert totals.pop("capital") < 3
    assert totals == dict(blank=0, edition=3, fine=3, other=0, parameters=2, imports=3, split=3)
    assert {marked.name: marked.flags[0].partition("?")[0] for marked in graded.flagged} == {
        "blank": "Did they mean to send another file",
        "imports": "Is this their own work",
        "other": "Will you ask for the work again",
        "parameters": "Does play earn part of its mark",
    }
    noted = {m.name: topic[:15] for m in graded.everyone for topic, _ in m.notes}
    assert noted == {"edition": "Carries another"}
    assert graded.notices[0].startswith("1 of the 8 files carry another edition")


def why_cells(page):
    rows = re.findall(r'(?s)<td class="number">([\d.]+) / (\d+)</td>\s*<td>(.*?)</td>', page)
    return [(float(mark), float(most), why.strip()) for mark, most, why in rows]


@pytest.mark.slow
def test_an_ordinary_class_has_few_flags_and_a_reason_for_every_lost_mark(tmp_path):
    wrong = [solved(**{w.name: w.code}) for w in WRONG if w.game == "twenty-one"][::4][:12]
    files = {f"s{n}_{100 + n}_50_twenty_one.py": text for n, text in enumerate(wrong)}
    files |= {
        "late_LATE_201_50_a.py": solved(),
        "drafts_202_50_draft.py": solved(score_hand=ALWAYS_ONE),
        "drafts_202_51_final.py": solved(),
        "pasted_203_50_a.py": solved().replace("    ", "\xa0 \xa0 "),
        "endless_204_50_a.py": scoring("while True: pass"),
        "half_205_50_a.py": solved(play=""),
        "given_206_50_a.py": solved(shuffle="def shuffle(deck):\n    random.shuffle(deck)\n"),
        "colon_207_50_a.py": scoring("for card in hand", "    pass"),
        "swapped_208_50_a.py": re.sub(r"deal_card\((\w+), (\w+)\)", r"deal_card(\2, \1)", solved()),
    }
    graded, _ = grade(folder(tmp_path / "in", files), tmp_path / "out")
    assert [marked.name for marked in graded.flagged] == ["colon"] and len(graded.done) == 20
    assert [marked.name for marked in graded.everyone if marked.notes] == ["late"]
    for marked in graded.everyone:
        page = read(tmp_path / "out" / marked.page)
        cells = why_cells(page)
        assert [mark for mark, _, _ in cells] == list(marked.marks.values())
        assert all((why == "Passed.") == (mark == most) and why for mark, most, why in cells)
        assert page.count(": passed</div>") == sum(mark == most for mark, most, _ in cells)
        assert len(marked.mistakes) == sum(mark < most for mark, most, _ in cells)


def test_a_page_names_a_syntax_error_and_a_tie_leads_to_the_lesson_on_ties(out):
    assert "Syntax error at line 28" in why_cells(read(out / "feedback/student-05.html"))[1][2]
    assert re.search(r'(?s)A tie goes[^\n]*\n[^\n]*href="lessons/04_', read(out / "index.html"))


def test_doubts_of_one_kind_are_listed_together_and_are_no_flag(tmp_path):
    finnish, _ = DOUBTFUL["Finnish"]
    graded, _ = grade(
        folder(tmp_path / "in", dict.fromkeys(["a.py", "b.py"], finnish)), tmp_path / "o"
    )
    ((topic, notes),) = graded.notes.items()
    assert topic.startswith("Not sure") and not graded.flagged
    assert [[marked.name for marked in whose] for whose in notes.values()] == [["a", "b"]]


@pytest.mark.slow
def test_files_that_carry_an_edition_with_other_names_are_said_to(tmp_path):
    names = "\n".join(f'names.{name} = "my_{name}"' for name in ASSIGNMENTS["twenty-one"].models)
    edition = parse_edition(f"{TIES}\n{names}")
    download = folder(tmp_path / "in", {"a.py": edition.edition_code + solution_of(edition)})
    graded, _ = grade(download, tmp_path / "out")
    assert graded.notices[0].startswith("1 of the 1 files carry another edition")


def test_a_page_lights_the_line_to_look_at(out):
    lit = re.findall(r'class="lit">.*?<code>(.*?)</code>', read(out / "feedback/student-03.html"))
    assert [line.strip() for line in lit] == [
        "if score_hand(player_hand) &gt;= score_hand(dealer_hand):"
    ]


def solution_of(assignment):
    return "import random\n" + "\n".join(model.code for model in assignment.models.values())


@pytest.mark.slow
def test_siblings_share_the_columns_of_their_roles(tmp_path):
    siblings = [each for each in BUILT_IN if each.name == "old-maid"]
    files = {f"{each.main.name}.py": solution_of(each) for each in siblings}
    grade(folder(tmp_path / "in", files), tmp_path / "out", weights=["joue=4"])
    header, _, *rows = table(tmp_path / "out")
    assert header[1:] == list(ASSIGNMENTS["old-maid"].exercises)
    assert rows == [[name, "1", "1", "1", "1", "4"] for name in ("joue", "play", "play_game")]
    assert "elimine_paires" in read(tmp_path / "out" / "feedback" / "joue.html")


@pytest.mark.slow
def test_the_instructors_edition_decides(tmp_path):
    edition = parse_edition(f'{TIES}\nnames = {{score_hand = "points", play = "game"}}')
    standard_rules = edition.edition.renamed(solved())
    files = {"a.py": edition.edition_code + solution_of(edition), "b.py": standard_rules}
    graded, _ = grade(folder(tmp_path / "in", files), tmp_path / "out", edition, ["score_hand=2"])
    first, second = graded.everyone
    assert first.marks == {"deal_card": 1, "points": 2, "game": 1} and not graded.notices
    assert second.marks["points"] == 2 and 0.7 <= second.marks["game"] < 1


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
@pytest.mark.slow
def test_any_number_of_ctrl_cs_leave_the_earlier_results_and_a_message(tmp_path):
    grade(folder(tmp_path / "in", {"a.py": solved(score_hand=ALWAYS_ONE)}), tmp_path / "out")
    before = everything(tmp_path / "out")
    stuck = scoring("import itertools", "sum(itertools.repeat(0))")
    folder(tmp_path, {"in/a.py": solved(), "in/b.py": stuck})
    words = "-m cardlab grade in -o out --workers 1 --timeout 200".split()
    with subprocess.Popen([sys.executable, *words], cwd=tmp_path, stderr=subprocess.PIPE) as run:
        assert run.stderr.readline().startswith(b"Marked 1")
        for _ in range(5):
            run.send_signal(signal.SIGINT)
            time.sleep(0.02)
        assert b"still holds the last run" in run.communicate(timeout=100)[1]
    assert run.returncode == 2 and everything(tmp_path / "out") == before
