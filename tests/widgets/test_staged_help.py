from dataclasses import replace

import ipywidgets as w
import pytest
from learner import cell
from widgets.using import buttons, parts, press, text

from cardlab import twenty_one
from cardlab.assignments.catalogue import ASSIGNMENTS, BUILT_IN, parse_edition
from cardlab.practice.ordering import judge_order, offered
from cardlab.practice.staged_help import blocks_of
from cardlab.widgets import help_with

EDITIONS = [
    """assignment = "twenty-one"
    rules = {limit = 22, stand_on = 12, ties = "player", result = "scores"}
    names = {deal_card = "give(hand, deck)", score_hand = "points(held)", play = "game"}""",
    'assignment = "twenty-one"\nrules = {limit = 16, stand_on = 9, dealer = "while behind"}',
    'assignment = "twenty-one"\nrules.dealer = "third card last"',
    'assignment = "old-maid"\nrules.first = "robot"\nnames.get_valid_input = "ask(most)"',
]
EXERCISES = [
    pytest.param(exercise, marks=[pytest.mark.slow] if assignment.edition.text else [])
    for assignment in (*BUILT_IN, *map(parse_edition, EDITIONS))
    for exercise in assignment.exercises.values()
]
DEAL_CARD = ASSIGNMENTS["twenty-one"].exercises["deal_card"]
ALL_HINTS = ["A hint", *["Another hint"] * (len(DEAL_CARD.hints) - 1)]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def sent(widget):
    """Return all the text that the page has been sent, whether it is on show or not."""
    own = f"{getattr(widget, 'value', '')} {getattr(widget, 'description', '')}"
    return own + "".join(map(sent, getattr(widget, "children", ())))


@pytest.mark.parametrize("exercise", EXERCISES, ids=lambda exercise: exercise.name)
def test_the_blocks_make_a_right_function_and_each_distractor_spoils_it(exercise):
    order = blocks_of(exercise)
    blocks = list(order.blocks)
    assert exercise.parts and order.distractors and len(blocks) <= 8
    assert judge_order(order, blocks).right
    assert not judge_order(order, offered(order)).right
    for distractor in order.distractors:
        for at, block in enumerate(blocks):
            swapped = [*blocks[:at], replace(distractor, depth=block.depth), *blocks[at + 1 :]]
            assert not judge_order(order, swapped).right, block.label


def test_another_right_order_passes():
    order = blocks_of(ASSIGNMENTS["twenty-one"].exercises["score_hand"])
    start, loop, points, ace, *rest = order.blocks
    assert judge_order(order, [start, loop, ace, points, *rest]).right


def test_each_rung_is_sent_only_when_it_is_asked_for_in_its_turn(folder):
    control = help_with(twenty_one.deal_card)
    assert not list(folder.iterdir())
    press(control, "A solution")
    assert "Press “A hint” first" in sent(control)
    rungs = [
        *zip(ALL_HINTS, (hint[:20] for hint in DEAL_CARD.hints), strict=True),
        ("The steps", DEAL_CARD.parts[0]),
        ("Blocks to order", "hand.append(card)"),
        ("A solution", "Move the first card"),
    ]
    for number, (name, shown) in enumerate(rungs):
        assert not [later for _, later in rungs[number:] if later in sent(control)]
        press(control, name)
        assert shown in sent(control)
    assert not [shown for _, shown in rungs if shown in text(control)]


def test_what_was_opened_and_ordered_comes_back():
    control = help_with(twenty_one.deal_card)
    press(control, *ALL_HINTS, "The steps", "Blocks to order")
    for code in ("pop(0)", "append"):
        next(button for name, button in buttons(control).items() if code in name).click()
    press(control, "Check")
    again = help_with(twenty_one.deal_card)
    assert "✓ Right" in sent(again)
    press(again, "Hide the help")
    assert "Check" not in buttons(help_with(twenty_one.deal_card))
    press(again, "Hints")
    assert f"Hint {len(ALL_HINTS)} of" in sent(again)


def test_an_edition_withholds_blocks_and_solution_whatever_was_opened_before():
    press(help_with(twenty_one.deal_card), *ALL_HINTS, "The steps", "Blocks to order", "A solution")
    edition = parse_edition('assignment = "twenty-one"\nsolutions = false')
    control = help_with(cell(edition.edition_code + DEAL_CARD.stub)["deal_card"])
    press(control, *ALL_HINTS, "The steps")
    assert [b.description for b in parts(control, w.Button)] == [
        "Hints",
        "The steps",
        "Hide the help",
    ]
    assert "append" not in sent(control)
