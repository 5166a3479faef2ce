import re
import subprocess
import sys

import pytest
from learner import cell
from submissions import ALWAYS_ONE, solved

from cardlab import CardlabError, hand_in
from cardlab.assignments.catalogue import ASSIGNMENTS, BUILT_IN, parse_edition
from cardlab.marking.check_file import check_file

GAME = ASSIGNMENTS["twenty-one"]
RICH = """
import functools, math as m, re
from collections import Counter
from random import randint

FACES = {11: 10, 12: 10}
FACES[13] = 10
DIGITS = re.compile('[0-9]+')
UNUSED = object()
same = lambda x: x

class Ace:
    extra = 10

@functools.cache
def worth(number, faces=tuple(FACES)):
    return FACES[number] if number in faces else number

WAYS = [worth.__wrapped__ and m.floor][:0]
value = worth

def score_hand(hand):
    counts = Counter(same(card[1]) for card in hand)
    total = m.floor(sum(value(n) * counts[n] for n in counts)) + len(WAYS)
    fits = counts[1] and total + Ace.extra <= 21 and DIGITS
    return total + Ace.extra if fits else total + (randint(0, 0) if total > 999 else 0)
"""


def functions(home, game=GAME):
    return [home[name] for name in game.exercises]


def run_alone(path, *options, typed=""):
    """Run a file with no installed package in reach."""
    command = [sys.executable, "-I", "-S", "-X", "utf8", *options, str(path)]
    return subprocess.run(
        command, input=typed, capture_output=True, encoding="utf-8", check=True, timeout=60
    )


def test_the_file_has_what_the_functions_use_now_and_runs_alone(tmp_path):
    home = cell(RICH, cell(solved(score_hand=ALWAYS_ONE)))
    result = hand_in(tmp_path / "mine.py", *functions(home))
    assert result.status == "passed", result
    assert str(result).startswith("Wrote mine.py.\nWrote mine_flowchart.svg.\n")
    assert (tmp_path / "mine_flowchart.png").read_bytes().startswith(b"\x89PNG")
    assert str(tmp_path) not in str(result) + result._repr_html_()
    text = (tmp_path / "mine.py").read_text(encoding="utf-8")
    assert "FACES = {11: 10, 12: 10}\nFACES[13] = 10\n" in text and "UNUSED" not in text
    use = "import sys; exec(open(sys.argv[1]).read()); print(play(generate_deck())[0])"
    assert run_alone(tmp_path / "mine.py", "-c", use).stdout == "player\n"


def test_old_maid_ends_in_play(tmp_path):
    home = cell(solved("old-maid").removesuffix("play()"))
    result = hand_in(tmp_path / "a3Part2.py", *functions(home, ASSIGNMENTS["old-maid"]))
    assert result.status == "passed", result
    assert (tmp_path / "a3Part2.py").read_text(encoding="utf-8").endswith("\nplay()\n")
    assert "no cards left" in run_alone(tmp_path / "a3Part2.py", typed="1\n" * 500).stdout


def test_nothing_is_written_until_something_is_attempted(tmp_path):
    home = cell(GAME.starter())
    assert "not attempted" in str(hand_in(tmp_path / "a.py", *functions(home)))
    assert list(tmp_path.iterdir()) == []
    result = hand_in(tmp_path / "a.py", *functions(cell(ALWAYS_ONE, home)))
    assert result.status == "failed" and "Still not attempted: deal_card, play." in str(result)


def test_backups_never_replace_backups(tmp_path):
    for text in "first", "second":
        (tmp_path / "a.py").write_text(text)
        result = hand_in(tmp_path / "a.py", cell(ALWAYS_ONE)["score_hand"])
    assert "kept as a.backup-2.py" in str(result)
    assert [(tmp_path / f"a.backup-{n}.py").read_text() for n in (1, 2)] == ["first", "second"]


@pytest.mark.parametrize(
    ("setup", "said"),
    [
        ("from cardlab import show as drawn", "comes from cardlab"),
        ("globals()['lost'] = 1", "cannot be found"),
    ],
)
def test_what_cannot_be_written_is_refused_first(tmp_path, setup, said):
    (tmp_path / "a.py").write_text("mine")
    with pytest.raises(CardlabError, match=f"score_hand uses (lost|drawn).*{said}"):
        hand_in(
            tmp_path / "a.py", cell(f"{setup}\ndef score_hand(h): return lost, drawn")["score_hand"]
        )
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_a_starter_keeps_every_other_byte(tmp_path, encoding):
    above = "# Précis\r\nimport random\r\n\r\ndef deal_card (d, h):\r\n   pass\r\n\r\n# Part 2\r\n"
    blank = "def score_hand(hand):\r\n   '''Points.'''\r\n\r\n   # ADD CODE\r\n"
    below = " \r\n# Main\r\nprint( 1 )"
    (tmp_path / "starter.py").write_bytes((above + blank + below).encode(encoding))
    home = cell("N = 3\ndef score_hand(hand):\n    return N\n")
    hand_in(tmp_path / "a.py", home["score_hand"], starter=tmp_path / "starter.py")
    filled = "N = 3\r\n\r\n\r\ndef score_hand(hand):\r\n    return N\r\n"
    assert (tmp_path / "a.py").read_bytes() == (above + filled + below).encode(encoding)


def test_the_wrong_starter_and_wrong_arguments_are_refused(tmp_path):
    (tmp_path / "starter.py").write_text(ASSIGNMENTS["old-maid"].starter(), encoding="utf-8")
    score_hand = cell(ALWAYS_ONE)["score_hand"]
    with pytest.raises(CardlabError, match="no place for score_hand"):
        hand_in(tmp_path / "a.py", score_hand, starter=tmp_path / "starter.py")
    for args, said in [
        ((score_hand,), "name comes first"),
        ((tmp_path / "work.ipynb", score_hand), "must end in .py"),
        ((tmp_path / "a.py",), "list the functions"),
        ((tmp_path / "a.py", "score_hand"), "needs a function"),
    ]:
        with pytest.raises(CardlabError, match=said):
            hand_in(*args)


@pytest.mark.slow
@pytest.mark.parametrize("sibling", BUILT_IN[2:], ids=lambda each: each.main.name)
def test_a_sibling_keeps_its_own_names(tmp_path, sibling):
    home = cell("\n\n".join(["import random", *(model.code for model in sibling.models.values())]))
    result = hand_in(tmp_path / sibling.filename, *functions(home, sibling))
    assert result.status == "passed", result
    text = (tmp_path / sibling.filename).read_text(encoding="utf-8")
    assert text.endswith(f"\n{sibling.main.name}()\n")
    assert re.findall(r"^def (\w+)", text, re.M) == list(sibling.models)
    assert len(result.files) == 3


@pytest.mark.parametrize("with_starter", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_an_edition_travels_with_the_file(tmp_path, with_starter):
    edition = parse_edition(
        'assignment = "twenty-one"\nrules.limit = 23\n'
        'names = {play = "round_of", deal_card = "hit(hand, deck)", shuffle = "mix"}'
    )
    (tmp_path / "starter.py").write_text(edition.starter(), encoding="utf-8")
    models = [model.code for model in edition.models.values()]
    home = cell("\n\n".join(["import random", edition.edition_code, *models]))
    starter = tmp_path / "starter.py" if with_starter else None
    result = hand_in(tmp_path / "a.py", home["round_of"], starter=starter)
    assert result.status == "passed" and len(result.files) == 3, result
    assert list(result.found.reports) == ["hit", "score_hand", "round_of"]
    assert (tmp_path / "a.py").read_text(encoding="utf-8").count("CARDLAB_EDITION") == 1
    assert str(check_file(tmp_path / "a.py")) == str(result.found)
    run_alone(tmp_path / "a.py")


def test_the_result_is_true_only_when_all_passed(tmp_path):
    texts = GAME.starter(), solved(score_hand=ALWAYS_ONE), solved()
    results = [hand_in(tmp_path / "a.py", *functions(cell(text))) for text in texts]
    assert list(map(bool, results)) == [False, False, True]
    assert ["Line numbers below count in a.py" in str(r) for r in results] == [False, True, False]


THEIR_SHUFFLE = "def shuffle_deck (p):\n  'The course wrote this.'\n  random.shuffle( p )\n"


@pytest.mark.slow
@pytest.mark.parametrize("where", ["notebook", "starter", "earlier file"])
def test_a_courses_given_function_stays_as_it_is(tmp_path, where):
    game, target = ASSIGNMENTS["old-maid"], tmp_path / "a3Part2.py"
    home = cell(solved("old-maid").removesuffix("play()"))
    if where == "notebook":
        cell(THEIR_SHUFFLE, home)
    else:
        theirs = game.starter().replace(game.given_code("shuffle_deck"), THEIR_SHUFFLE)
        target.write_text(theirs, encoding="utf-8")
    for _ in range(2):
        assert hand_in(target, home["play"], starter=target if where == "starter" else None)
        text = target.read_text(encoding="utf-8")
        assert THEIR_SHUFFLE in text and text.count("def shuffle_deck") == 1


def test_a_given_function_that_was_broken_in_the_earlier_file_is_not_kept(tmp_path):
    (tmp_path / "a.py").write_text(solved(shuffle="def shuffle(deck):\n    pass\n"))
    result = hand_in(tmp_path / "a.py", *functions(cell(solved())))
    assert result and "The given functions are cardlab's versions" in str(result)


def test_model_answers_are_written_out_and_named(tmp_path):
    home = cell(solved(score_hand="from cardlab.twenty_one import score_hand"))
    result = hand_in(tmp_path / "a.py", *functions(home))
    assert result and "model answers, not your work: score_hand." in str(result)
    assert (tmp_path / "a.py").read_text(encoding="utf-8").count("def score_hand(hand):") == 1
