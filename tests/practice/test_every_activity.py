"""Every activity of the lessons is given a right answer, and each of its likely wrong ones."""

import ast
from dataclasses import replace

import pytest
from mutants import mutants_of

from cardlab.practice.activities import Break, Order, Predict, Trace, Write, tidy
from cardlab.practice.breaking import judge_input
from cardlab.practice.functions import judge_function
from cardlab.practice.lessons import LESSONS, RETIRED
from cardlab.practice.ordering import judge_order, offered
from cardlab.practice.predicting import judge_prediction, right_answer
from cardlab.practice.snippets import function_in
from cardlab.practice.tracing import judge_table, right_table
from cardlab.widgets.activities import control_for

ACTIVITIES = [activity for lesson in (*LESSONS.values(), RETIRED) for activity in lesson]
# Slips that pass. All but the last activity's leave the model right.
HARMLESS = {
    "finish-score-hand": {"if number > 9:", "if number >= 10:"},
    "card-points": {"if card[1] > 9:", "if card[1] >= 10:"},
    "tie-test": {"deck = spades([11, 10, 8, 5, 3])", "deck = spades([10, 11, 8, 5, 3])"},
    "score-test": {"assert score(spades([1, 13])) >= 21", "assert score(spades([1, 12])) == 21"},
    "finish-remove-pairs": {"if len(result) > 0 and result[-1][:-1] >= card[:-1]:"},
    "remove-triples": {"if len(pile) > 1 and pile[-2] >= number:"},
    # Both are in given lines, and show only in games whose result depends on a shuffle.
    "finish-take-turns": {"humans_turn = not dealer", "card = human.pop(-1)"},
}


def each(kind):
    chosen = [activity for activity in ACTIVITIES if isinstance(activity, kind)]
    return pytest.mark.parametrize("activity", chosen, ids=lambda activity: activity.name)


def test_no_two_share_a_name():
    assert len({activity.name for activity in ACTIVITIES}) == len(ACTIVITIES)


@each(object)
def test_showing_it_earns_nothing_and_gives_nothing_away(activity, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    stub = function_in(activity.start, activity.setup) if isinstance(activity, Write) else None
    stored = control_for(activity, stub)._repr_mimebundle_()["text/plain"]
    assert activity.question.strip() in stored
    assert not [text for text in (activity.explanation, *activity.hints) if text in stored]
    assert not list(tmp_path.iterdir())


@each(Predict)
def test_predict(activity):
    right = right_answer(activity)
    assert judge_prediction(activity, right).right
    assert activity.wrong
    if activity.choices:
        assert sorted(activity.choices) == sorted([right, *activity.wrong])
    else:
        assert right.isascii() and "Error" not in right, "so it needs choices"
    for answer, why in activity.wrong.items():
        verdict = judge_prediction(activity, answer)
        assert not verdict.right and why in verdict.why


@each(Trace)
def test_trace(activity):
    assert len(right_table(activity)) > 1 and judge_table(activity, right_table(activity)).right
    assert all(cell and cell.isascii() for row in right_table(activity) for cell in row)
    for cell in activity.wrong:
        table = right_table(activity)
        table[cell.row - 1][activity.variables.index(cell.variable)] = cell.value
        assert judge_table(activity, table).why.endswith(cell.why)


@each(Order)
def test_order(activity):
    blocks = list(activity.blocks)
    assert judge_order(activity, blocks).right
    assert not judge_order(activity, offered(activity)).right
    assert activity.distractors
    for distractor in activity.distractors:
        for at, block in enumerate(blocks):
            swapped = [*blocks[:at], replace(distractor, depth=block.depth), *blocks[at + 1 :]]
            assert not judge_order(activity, swapped).right, block.label


@each(Write)
def test_write(activity):
    def report(code):
        return judge_function(activity, function_in(code, activity.setup)).report

    assert report(activity.model).status == "passed"
    assert report(activity.start).status == "not_attempted"
    for wrong in activity.wrong:
        assert judge_function(activity, wrong.like[0]).report.mistake == wrong.title


@pytest.mark.slow
@each(Write)
def test_no_slip_in_the_model_passes(activity, tmp_path):
    path = tmp_path / "model.py"
    path.write_text(tidy(activity.model), encoding="utf-8")
    name = function_in(activity.model, activity.setup).__name__
    unchanged = ast.dump(ast.parse(tidy(activity.model)))
    passing = {
        mutant.text.split("\n")[mutant.line - 1].strip()
        for mutant in mutants_of(path, [name])
        if ast.dump(ast.parse(mutant.text)) != unchanged
        and judge_function(activity, function_in(mutant.text, activity.setup)).right
    }
    assert passing == HARMLESS.get(activity.name, set())


@each(Break)
def test_break(activity):
    assert judge_input(activity, activity.breaks).right
    assert activity.survives
    assert not [answer for answer in activity.survives if judge_input(activity, answer).right]
