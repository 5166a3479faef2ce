"""cardlab check and cardlab starter, run as a user runs them."""

import base64
import json
import re
import sys

import pytest
from submissions import ALWAYS_ONE, solved

from cardlab import cli
from cardlab.assignments.catalogue import ASSIGNMENTS, parse_edition, read_edition
from cardlab.errors import CardlabError, InternalError

EDITION = """assignment = "twenty-one"  # <b>é</b>
rules.limit = 23
names.score_hand = "points"
"""


@pytest.fixture
def cardlab(monkeypatch, tmp_path, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ours.toml").write_text(EDITION, encoding="utf-8")

    def run(*words):
        monkeypatch.setattr(sys, "argv", ["cardlab", *words])
        with pytest.raises(SystemExit) as stop:
            cli.main()
        return stop.value.code, "".join(capsys.readouterr())

    return run


@pytest.mark.slow
@pytest.mark.parametrize(("work", "status"), [("blank", 1), ("wrong", 1), ("right", 0)])
def test_the_status_of_a_workbook_is_0_only_when_it_is_right(cardlab, tmp_path, work, status):
    cardlab("starter", "twenty-one", "-o", "w.ipynb")
    book = json.loads((tmp_path / "w.ipynb").read_text(encoding="utf-8"))
    for name, exercise in ASSIGNMENTS["twenty-one"].exercises.items():
        (cell,) = (c for c in book["cells"] if "".join(c["source"]) == exercise.stub.strip())
        if work != "blank":
            is_wrong = work == "wrong" and name == "score_hand"
            cell["source"] = ALWAYS_ONE if is_wrong else exercise.model.code
    (tmp_path / "w.ipynb").write_text(json.dumps(book), encoding="utf-8")
    assert cardlab("check", "w.ipynb")[0] == status


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_fault_in_cardlab_is_not_a_mark(cardlab, tmp_path, monkeypatch, options):
    def fail(pool, job):
        raise InternalError("a test")

    monkeypatch.setattr("cardlab.marking.worker_pool.Pool.submit", fail)
    (tmp_path / "a.py").write_text(solved(), encoding="utf-8")
    status, said = cardlab("check", "a.py", *options)
    assert status == 2 and "bug in cardlab, not in your code" in said and "score" not in said


def test_check_says_when_it_does_not_use_the_files_edition(cardlab):
    cardlab("starter", "--edition", "ours.toml", "-o", "a.py")
    assert "carries another edition" in cardlab("check", "a.py", "--assignment", "twenty-one")[1]


def test_a_handout_states_the_edition_and_holds_its_starter(cardlab, tmp_path):
    assert cardlab("starter", "--edition", "ours.toml", "-o", "h.html")[0] == 0
    page = (tmp_path / "h.html").read_text(encoding="utf-8")
    assert "points(hand)" in page and "over 23" in page and "&lt;b&gt;é" in page
    assert not any(word in page for word in ("score_hand(", "widgets", "this cell", "<b>é"))
    (starter,) = re.findall('base64,([^"]*)"', page)
    assert base64.b64decode(starter).decode() == parse_edition(EDITION).starter()


@pytest.mark.parametrize("name", ["h.pdf", "h.DOCX", "h.md"])
def test_a_format_that_is_not_written_is_refused(cardlab, tmp_path, name):
    status, said = cardlab("starter", "old-maid", "-o", name)
    assert status == 2 and ".html" in said and not (tmp_path / name).exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_an_edition_is_read_as_it_was_saved(tmp_path, encoding):
    (tmp_path / "e.toml").write_bytes(EDITION.replace("\n", "\r\n").encode(encoding))
    assert read_edition(tmp_path / "e.toml").edition == parse_edition(EDITION).edition


@pytest.mark.parametrize(
    ("line", "said"),
    [("rules.limit\xa0= 23", "no-break space"), ("rules.ties = “player”", "quotation mark")],
)
def test_a_character_that_toml_refuses_is_named_with_its_line(line, said):
    with pytest.raises(CardlabError, match=f"Line 3 has a .*{said}"):
        parse_edition(f'\nassignment = "twenty-one"\n{line}')


def test_a_name_is_taken_as_python_reads_it(cardlab, tmp_path):
    edition = "CARDLAB_EDITION = '''assignment = 'twenty-one'\nnames.score_hand = 'nº_points' '''\n"
    code = edition + solved().replace("score_hand", "nº_points")
    (tmp_path / "a.py").write_text(code, encoding="utf-8")
    assert cardlab("check", "a.py")[0] == 0


def test_roles_and_parameters_are_renamed_by_the_syntax_tree():
    names = 'names = {deal_card = "score_hand(hand, deck)", score_hand = "deal_card(n)"}'
    edition = parse_edition(f'assignment = "twenty-one"\n{names}').edition
    code = 'def score_hand(hand):\n    "Of hand."\n    deal_card(deal_card(é, hand), "hand")\n'
    wanted = 'def deal_card(n):\n    "Of n."\n    score_hand("hand", score_hand(n, é))\n'
    assert edition.renamed(code) == wanted
