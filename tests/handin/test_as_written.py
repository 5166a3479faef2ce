"""hand_in writes what the learner wrote. The cells here run in a real IPython."""

import base64
import re
import subprocess
import sys

import pytest
from submissions import solved

from cardlab import CardlabError, flowchart, hand_in
from cardlab.charts import drawing
from cardlab.handin.writing import write_hand_in
from cardlab.practice.store import Entry, course_store
from cardlab.twenty_one import deal_card

USES = "def score_hand(hand):\n    return {}\n"


@pytest.fixture
def written(run, tmp_path):
    def write(*cells, starter=None):
        hand_in(tmp_path / "a.py", run(*cells)["score_hand"], starter=starter)
        return (tmp_path / "a.py").read_text(encoding="utf-8")

    return write


def score(text):
    exec(text, home := {})
    return home["score_hand"]([])


def test_a_variable_is_as_written_whatever_has_been_played(written):
    counting = "def score_hand(hand):\n    global calls\n    calls += 1\n    seen.append(1)\n"
    text = written(
        "calls = 0  # so far\nseen = []", counting, "score_hand([])\nseen.append(score_hand([]))"
    )
    assert "calls = 0  # so far\nseen = []\n\n" in text


@pytest.mark.parametrize(
    ("cells", "value"),
    [
        (["N = 1", "N = 2"], 2),
        (["N = 1", "N = 2", "N = 1"], 1),
        (["N = 1", "N += 2"], 3),
        (["A = 1", "N = A + 1", "A = 5"], 2),
        (["N = 1", "N = oops"], 1),
        (["N = 1", "1 / 0\nN = 2"], 1),
        (["N = 1", "N = ("], 1),
        (["A, N = 1, 2"], 2),
        (["A = 1; N = 2; print(A)"], 2),
        (
            ["N = []\nfor n in range(2):\n    N.append(n)", "import cardlab\ncardlab.show(N)"],
            [0, 1],
        ),
        (["def two():\n    return A\nA = 2\nN = two()"], 2),
        (["if True:\n    N = 4\nelse:\n    N = 5"], 4),
        (["from string import digits as N"], "0123456789"),
        (["from math import *\nN = floor(pi)"], 3),
        (["%%time\nN = 7"], 7),
    ],
)
def test_the_statements_that_made_a_value_are_written(written, cells, value):
    assert score(written(*cells, USES.format("N"))) == value


def test_comments_around_a_function_are_kept(written):
    code = (
        "# Ada Byron\n# 1815\n\n# Points\ndef score_hand(hand):\n    return 1  # one\n    # end\n"
    )
    assert code + "\n\ndef play" in written(f"{code}\n# Try it\nscore_hand([])")
    assert "# Ada\n" in written("# Ada\nimport math\n" + USES.format(2))
    assert '"""Ada\n1815"""\n' in written('"""Ada\n1815"""\n' + USES.format(4))
    assert "    return 3\n# By Ada\n" in written(USES.format(3) + "# By Ada")


def test_a_name_in_the_first_cell_is_at_the_top_of_the_file(written):
    first = "# Name: {}\nimport random\n\nfrom cardlab import check  # group 3"
    text = written(first.format("Aad"), USES.format(1), first.format("Ada"))
    assert "\n# Name: Ada\n# group 3\n\nimport random\n" in text and "Aad" not in text


def test_a_name_in_a_cell_of_its_own_is_in_the_file(written):
    assert "# Ada Byron\n" in written(USES.format(1), "# Ada Byron")


@pytest.mark.parametrize(
    ("newer", "said"),
    [
        (USES.format("2 +"), "could not read its cell"),
        ("1 / 0\n" + USES.format(2), "stopped above the def"),
        ("def score_hand(hand):\n    'Points.'\nreturn 2", "Line 3 is not indented"),
    ],
)
def test_nothing_is_written_if_python_lacks_the_newest_version(run, tmp_path, newer, said):
    result = hand_in(tmp_path / "a.py", run(USES.format(1), newer)["score_hand"])
    assert (result.status, list(tmp_path.iterdir())) == ("failed", []) and said in str(result)


def test_a_chart_that_no_longer_passes_is_told_of(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    course_store().save("wire-play", Entry({"START": "DEAL_FOUR"}))
    said = str(hand_in(tmp_path / "a.py", run(solved())["play"]))
    assert "drawn from your play. The chart with your own arrows was not used" in said


def test_a_function_under_time_is_drawn_and_written(run, written):
    home = run("%%time\n\n" + USES.format(1), "%%time\n" + USES.format(2))
    assert "return 2" in repr(flowchart(home["score_hand"]))
    assert score(written()) == 2


def test_a_starter_that_is_the_target_is_updated_without_doubles(written, tmp_path):
    target = tmp_path / "a.py"
    target.write_text(solved(), encoding="utf-8")
    cell = "# Ada\n'1815'\nN = [1]\nN.append(2)\n\n# Mine\n" + USES.format("N")
    first = written(cell, starter=target)
    assert written(starter=target) == first
    text = written("# The base\nBASE = 5", cell.replace("[1]", "[BASE]"), starter=target)
    assert score(text) == [5, 2]
    assert [text.count(words) for words in ("N = ", "N.append", "# Ada", "1815", "# Mine")] == [
        1
    ] * 5


def test_the_file_never_needs_cardlab(written, tmp_path):
    edition = "CARDLAB_EDITION = '''\nassignment = 'twenty-one'\n'''\n"
    (tmp_path / "s.py").write_text(edition + solved(), encoding="utf-8")
    cells = edition + "import random, cardlab", USES.format("random.choice([1])")
    for starter in None, tmp_path / "s.py":
        assert written(*cells, starter=starter).lower().count("cardlab") == 1  # the edition
    for body in "CARDLAB_EDITION", "cardlab.show(hand)", "1\n    import cardlab":
        with pytest.raises(CardlabError, match="comes from cardlab"):
            written(USES.format(body))


def test_what_a_game_made_is_refused(written):
    with pytest.raises(CardlabError, match="N, which was made by playing"):
        written("def play(deck): return 1\nN = play([])", USES.format("N"))


def test_each_file_is_one_click_to_download(run, tmp_path):
    home = run(solved())
    html = hand_in(tmp_path / "a&b.py", home["play"])._repr_html_()
    links = re.findall(r'<a href="data:[^,]*,([^"]*)" download="a&amp;b([^"]*)"', html)
    assert [ending for _, ending in links] == [".py", "_flowchart.svg", "_flowchart.png"]
    for data, ending in links:
        assert base64.b64decode(data) == (tmp_path / f"a&b{ending}").read_bytes()


def test_an_own_chart_is_written_and_only_as_svg_where_png_cannot_be(run, tmp_path, monkeypatch):
    monkeypatch.setattr(drawing, "FORMATS", (".svg", ".dot"))
    own = flowchart(deal_card)
    write_hand_in(tmp_path / "a.py", [run(solved())["play"]], own_chart=lambda _: (own, ""))
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.py", "a_flowchart.svg"]
    assert (tmp_path / "a_flowchart.svg").read_text(encoding="utf-8") == own.svg


@pytest.mark.slow
def test_an_endless_function_is_checked_with_no_process_and_no_psutil(tmp_path):
    (tmp_path / "work.py").write_text(
        "import os, subprocess, sys\nimport ipywidgets\n"
        "sys.modules['psutil'] = sys.modules['cardlab.marking'] = None\n"
        "os.fork = subprocess.Popen.__init__ = None\n"
        "import cardlab\n"
        "def score_hand(hand):\n    while True:\n        pass\n"
        "print(cardlab.hand_in('a.py', score_hand).found.reports['score_hand'].status)\n",
        encoding="utf-8",
    )
    done = subprocess.run(
        [sys.executable, "work.py"], cwd=tmp_path, capture_output=True, timeout=60
    )
    assert done.stdout.strip() == b"failed", done.stderr
