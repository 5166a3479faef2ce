"""The same game under new rules, which a workbook offers once it passes."""

import json

import pytest
from learner import cell
from solved import notebook

import cardlab
from cardlab import old_maid, twenty_one
from cardlab.assignments.catalogue import ASSIGNMENTS, parse_edition
from cardlab.practice.challenges import CHALLENGES
from cardlab.practice.staged_help import HelpStep, OpenedHelp
from cardlab.widgets import next_challenge


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def solved(assignment, code):
    """Return the variables of an edition's workbook, with code(role) as each function."""
    given = map(assignment.given_code, assignment.given)
    functions = [code(exercise.role) for exercise in assignment.exercises.values()]
    return cell("\n".join(["import random", assignment.edition_code, *given, *functions]))


def test_nothing_is_offered_until_every_function_passes(folder):
    play = notebook(twenty_one, "def score_hand(hand):\n    return 0")["play"]
    assert "`score_hand` does not pass yet" in next_challenge(play).text
    assert not list(folder.iterdir())


@pytest.mark.parametrize(
    ("game", "module"),
    [("twenty-one", twenty_one), pytest.param("old-maid", old_maid, marks=pytest.mark.slow)],
)
def test_a_challenge_is_offered_kept_and_finished(folder, game, module):
    challenge, play = CHALLENGES[game], notebook(module)["play"]
    OpenedHelp(ASSIGNMENTS[game].main, highest=HelpStep.SOLUTION).save()
    assert f'href="{challenge.name}.ipynb"' in next_challenge(play).html
    path = folder / f"{challenge.name}.ipynb"
    sources = ["".join(each["source"]) for each in json.loads(path.read_bytes())["cells"]]
    assert "next_challenge(" in sources[-1] and "hand_in(" not in "".join(sources)
    path.write_text("mine", encoding="utf-8")
    next_challenge(play)
    assert path.read_text(encoding="utf-8") == "mine"
    assert f"{challenge.workbook}: 1 of 1\n  ◐" in repr(cardlab.progress())
    assert f"{challenge.name}: 0 of 1" in repr(cardlab.progress())

    new = parse_edition(challenge.edition)
    home = solved(new, lambda role: new.with_role(role).model.code)
    assert "This challenge is done" in next_challenge(home[new.main.name]).text
    assert f"{challenge.name}: 1 of 1\n  ✓" in repr(cardlab.progress())


@pytest.mark.parametrize("game", CHALLENGES)
def test_the_lessons_answers_do_not_pass_it_even_when_renamed(game):
    new, old = parse_edition(CHALLENGES[game].edition), ASSIGNMENTS[game]
    home = solved(new, lambda role: new.edition.renamed(old.with_role(role).model.code))
    assert cardlab.check(home[new.main.name]).status == "failed"
    assert not set(new.exercises) & set(old.exercises)


def test_an_instructors_edition_is_offered_no_other(folder):
    own = parse_edition('assignment = "twenty-one"\nrules.stand_on = 16')
    home = solved(own, lambda role: own.with_role(role).model.code)
    assert next_challenge(home["play"]).text == "✓ All your functions pass."
    assert not list(folder.iterdir())
