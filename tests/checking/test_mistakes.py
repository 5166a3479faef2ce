"""Every known mistake gets its own message, and no correct solution fails."""

import json
from pathlib import Path

import pytest
from learner import cell
from solved import edited, notebook
from wrong_solutions import WRONG

from cardlab import check
from cardlab.assignments.catalogue import ASSIGNMENTS
from cardlab.checking.judging import judge
from cardlab.checking.report import Report
from cardlab.running.source import fingerprint

SOLUTIONS = Path(__file__).parent.parent / "solutions"
EXERCISES = [(game, e) for game, each in ASSIGNMENTS.items() for e in each.exercises.values()]


def solutions(game):
    return sorted(SOLUTIONS.glob(f"{game.replace('-', '_')}_*.py"))


def judged(game, name, code):
    assignment = ASSIGNMENTS[game]
    return judge(assignment.exercises[name], notebook(assignment.module, code)[name])


@pytest.mark.parametrize("wrong", WRONG, ids=str)
def test_a_known_wrong_solution_gets_its_own_message(wrong):
    report = judged(wrong.game, wrong.name, wrong.code)
    assert report.status == "failed" and report.advice and report.rule
    # A title ends with a full stop. Any other words are to be somewhere in the report.
    assert report.mistake == wrong.title or not wrong.title.endswith(".")
    assert wrong.title in str(report)
    assert report.credit < 1
    assert Report.from_json(json.loads(json.dumps(report.to_json()))) == report


def test_every_known_mistake_is_made_by_a_wrong_solution():
    titles = {mistake.title for _, exercise in EXERCISES for mistake in exercise.mistakes}
    assert titles <= {wrong.title for wrong in WRONG}


@pytest.mark.parametrize(("game", "exercise"), EXERCISES)
def test_the_model_answer_passes_without_a_remark(game, exercise):
    report = check(getattr(ASSIGNMENTS[game].module, exercise.role))
    assert (report.status, report.remarks, report.credit) == ("passed", (), 1)
    assert all(f"{group.name} ({group.tried:,} tried)" in str(report) for group in report.groups)


@pytest.mark.parametrize(
    ("game", "path"),
    [pytest.param(game, path, id=path.stem) for game in ASSIGNMENTS for path in solutions(game)],
)
def test_no_correct_solution_fails(game, path):
    notebook = cell(path.read_text(encoding="utf-8"))
    for name in ASSIGNMENTS[game].exercises:
        report = check(notebook[name])
        assert report.status == "passed", str(report)
        assert "Your own" not in str(report)


@pytest.mark.parametrize(("game", "exercise"), EXERCISES)
def test_there_are_five_differently_built_solutions(game, exercise):
    functions = [cell(path.read_text(encoding="utf-8"))[exercise.name] for path in solutions(game)]
    assert len({tuple(op for op, _ in fingerprint(f.__code__)) for f in functions}) >= 5


@pytest.mark.parametrize(
    ("game", "name", "old", "new"),
    [
        ("twenty-one", "score_hand", "number > 10", "number > 12"),
        ("twenty-one", "score_hand", "total + 10 <= 21", "total + 10 <= 19"),
        ("twenty-one", "play", "< 15", "< 17"),
        ("twenty-one", "play", "len(dealer_hand) < 3", "len(dealer_hand) < 4"),
        ("old-maid", "deal_cards", "% 2", "% 3"),
        ("old-maid", "remove_pairs", "sorted(l)", "sorted(l)[2:]"),
        ("old-maid", "display_cards", '" "', '", "'),
        ("old-maid", "get_valid_input", "return choice", "return n"),
        ("old-maid", "play", "randrange(len(human))", "randint(0, len(human))"),
        ("old-maid", "play", "if len(human) == 0", "if len(humna) == 0"),
        ("old-maid", "play", "if len(human) == 0", "if human[0] == dealer[0]"),
        ("old-maid", "play", "dealer + [card]", "dealer + [card, p[0]]"),
    ],
)
def test_an_unknown_mistake_gets_an_example_and_no_name(game, name, old, new):
    report = judged(game, name, edited(getattr(ASSIGNMENTS[game].module, name), (old, new)))
    assert (report.status, report.mistake) == ("failed", "")
    assert f"step_through({name}" in report.call
