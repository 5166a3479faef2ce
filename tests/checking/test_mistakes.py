"""Every known mistake gets its own message, and no correct solution fails."""

import json
from pathlib import Path

import pytest
from learner import cell

from cardlab import check
from cardlab.assignments.catalogue import ASSIGNMENTS
from cardlab.checking.exercise import defined, edited
from cardlab.checking.judging import judge
from cardlab.checking.report import Report
from cardlab.running.source import fingerprint

SOLUTIONS = Path(__file__).parent.parent / "solutions"
EXERCISES = [(game, e) for game, each in ASSIGNMENTS.items() for e in each.exercises.values()]
WRONG = [
    pytest.param(exercise, mistake, code, id=f"{game} {exercise.name}: {mistake.title} {i}")
    for game, exercise in EXERCISES
    for mistake in exercise.mistakes
    for i, code in enumerate(mistake.wrong)
]


def solutions(game):
    return sorted(SOLUTIONS.glob(f"{game.replace('-', '_')}_*.py"))


@pytest.mark.parametrize(("exercise", "mistake", "code"), WRONG)
def test_a_known_wrong_solution_gets_its_own_message(exercise, mistake, code):
    report = judge(exercise, defined(exercise, code))
    assert (report.status, report.mistake) == ("failed", mistake.title)
    assert mistake.question in str(report) and "?" in mistake.question
    assert report.credit < 1
    assert Report.from_json(json.loads(json.dumps(report.to_json()))) == report


@pytest.mark.parametrize(("game", "exercise"), EXERCISES)
def test_the_model_answer_passes_without_a_remark(game, exercise):
    report = check(exercise.model)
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
        ("old-maid", "remove_pairs", "sorted(l)", "l"),
        ("old-maid", "display_cards", '" "', '", "'),
        ("old-maid", "get_valid_input", "return choice", "return n"),
        ("old-maid", "play", "randrange(len(human))", "randint(0, len(human))"),
        ("old-maid", "play", "if len(human) == 0", "if len(humna) == 0"),
        ("old-maid", "play", "if len(human) == 0", "if human[0] == dealer[0]"),
        ("old-maid", "play", "dealer + [card]", "dealer + [card, p[0]]"),
    ],
)
def test_an_unknown_mistake_gets_an_example_and_no_name(game, name, old, new):
    exercise = ASSIGNMENTS[game].exercises[name]
    report = judge(exercise, defined(exercise, edited(exercise.model, (old, new))))
    assert (report.status, report.mistake) == ("failed", "")
    assert f"{name}(" in report.call
