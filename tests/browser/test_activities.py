"""Each kind of activity in real JupyterLab, by keyboard alone, on a small screen."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from cardlab.practice.store import FILENAME

SETUP = f"""
    import sys
    sys.path.append({str(Path(__file__).parent.parent)!r})
    from sample_activities import *
    from cardlab.widgets.activities import control_for
"""


@pytest.fixture
def show(lab):
    """Return a way to show a sample activity, with the keyboard's focus on its cell."""

    def shown(code, theme="Light"):
        lab.theme(theme)
        notebook = lab.run(SETUP, code)
        control = notebook.control(1)
        notebook.cell(1).focus()
        return notebook, control

    (lab.folder / FILENAME).unlink(missing_ok=True)
    size = lab.page.viewport_size
    lab.page.set_viewport_size({"width": 1280, "height": 720})
    yield shown
    lab.page.set_viewport_size(size)
    (lab.folder / FILENAME).unlink(missing_ok=True)


def tab_to(target, key="Tab"):
    for _ in range(50):
        if target.evaluate("element => element === document.activeElement"):
            return target.page.keyboard
        target.page.keyboard.press(key)
    raise AssertionError(f"{key} never reaches {target}")


def fits(control):
    return control.evaluate("c => c.scrollWidth <= c.clientWidth && c.offsetHeight < 600")


def test_a_prediction_is_typed_and_is_back_in_another_kernel(show):
    notebook, control = show("control_for(TYPED)")
    box = control.get_by_label("Your prediction")
    keyboard = tab_to(box)
    keyboard.type("x\n")
    expect(control).to_contain_text("not a number")
    expect(box).to_have_value("x")
    keyboard.press("Backspace")
    keyboard.type("16\n")
    expect(control).to_contain_text("✓ Done")
    assert fits(control) and len(notebook.sources()) == 2 and not notebook.faults()
    _, control = show("control_for(TYPED)")
    expect(control.get_by_label("Your prediction")).to_have_value("16")
    expect(control).to_contain_text("added as they are")


def test_a_prediction_is_chosen(show):
    _, control = show("control_for(CHOSEN)", "Dark")
    keyboard = tab_to(control.get_by_role("radio").first)
    keyboard.press("Space")
    keyboard.press("Enter")
    expect(control).to_contain_text("That is pop(0).")
    keyboard.press("ArrowDown")
    tab_to(control.get_by_role("button", name="Check")).press("Enter")
    expect(control).to_contain_text("✓ Right")


def test_a_table_is_filled_in_and_saved_as_it_is_typed(show):
    notebook, control = show("control_for(TRACE)", "Dark")
    keyboard = tab_to(control.get_by_label("total after pass 1"))
    for cell in ("7", "[]", "19"):
        keyboard.type(cell)
        keyboard.press("Tab")
    keyboard.press("Enter")
    expect(control).to_contain_text("Twelve takes the first branch.")
    expect(control.locator(".cardlab-faulty input")).to_have_value("19")
    assert fits(control)
    keyboard.type("[12]")
    keyboard.press("Control+Enter")
    notebook.settle()
    _, control = show("control_for(TRACE)")
    expect(control.get_by_label("big after pass 2")).to_have_value("[12]")


def test_blocks_are_ordered_and_indented(show):
    _, control = show("control_for(ORDER)")

    def button(name):
        return control.get_by_role("button", name=name)

    for label in ("Start the sum", "Add it", "Count them", "Visit each", "Divide"):
        tab_to(control.locator(".cardlab-block").first, "Shift+Tab" if label[0] != "S" else "Tab")
        tab_to(button(f"# {label}")).press("Enter")
    keyboard = tab_to(button("Move down: Add it"))
    for row in (2, 3):
        keyboard.press("Enter")
        expect(control.locator(".cardlab-slot").nth(row).locator(".cardlab-down")).to_be_focused()
    tab_to(button("Indent more: Add it")).press("Enter")
    tab_to(button("Check")).press("Enter")
    expect(control).to_contain_text("✓ Right")
    assert fits(control)


def test_a_function_is_written_with_a_hint(show):
    cell = "def worth(number):\n    {}\n\ncontrol_for(WRITE, worth)"
    notebook, control = show(cell.format("pass"))
    expect(control).to_contain_text("not attempted")
    tab_to(control.get_by_role("button", name="Hint")).press("Enter")
    expect(control).to_contain_text("Which numbers are too big?")
    notebook.type(1, cell.format("return number"))
    expect(control).to_contain_text("Likely mistake: a king is 13.")
    notebook.type(1, cell.format("return min(number, 10)"))
    expect(control).to_contain_text("✓ Done")


def test_a_draft_is_broken(show):
    _, control = show("control_for(BREAK)", "Dark")
    keyboard = tab_to(control.get_by_label("hand"))
    keyboard.type("A\n")
    expect(control).to_contain_text("The draft is right on this input.")
    keyboard.press("ControlOrMeta+a")
    keyboard.type("10\n")
    expect(control).to_contain_text("✓ Done")
    assert fits(control)


def test_a_double_click_plays_one_move(show):
    notebook, control = show(
        "import cardlab.twenty_one\ncardlab.widgets.twenty_one_table(cardlab.twenty_one.play)"
    )
    control.get_by_role("button", name="Player draws").dblclick()
    notebook.settle()
    expect(control).to_contain_text("Right: player draws.")


def test_the_keyboard_leaves_a_picker_at_once(show):
    notebook, control = show(
        "import cardlab.twenty_one\ncardlab.widgets.card_picker(cardlab.twenty_one.score_hand)"
    )
    ace = control.get_by_role("button", name="ace of spades")
    tab_to(ace).press("Escape")
    expect(notebook.cell(1)).to_be_focused()
    tab_to(ace).press("Tab")
    expect(control.locator(".cardlab-picker :focus")).to_have_count(0)


def test_a_picker_follows_a_fix_at_once_or_says_why_not(lab):
    notebook = lab.run(
        "def points(card):\n    return 0",
        "import cardlab\ndef score_hand(hand):\n    return sum(map(points, hand))\n"
        "cardlab.widgets.card_picker(score_hand)",
    )
    expect(notebook.control(1)).to_contain_text("Yours returned0")
    notebook.type(0, "def points(card):\n    return card[1]")
    expect(notebook.control(1)).to_contain_text("Yours returned7")
    notebook.type(0, "def points(card):\n    return card[1] +")
    expect(notebook.control(1).get_by_role("alert")).to_contain_text("points")
    notebook.type(0, "def points(card):\n    return 1")
    expect(notebook.control(1).get_by_role("alert")).to_have_count(0)


def test_a_table_starts_again_with_the_newest_play(lab):
    notebook = lab.run(
        "def play(deck):\n    return 'first'",
        "import cardlab\ncardlab.widgets.twenty_one_table(play, quiz=False)",
    )
    for returned in ("first", "second"):
        notebook.control(1).get_by_role("button", name="Next").click()
        expect(notebook.control(1)).to_contain_text(f"'{returned}'")
        notebook.type(0, "def play(deck):\n    return 'second'")
        expect(notebook.control(1)).to_contain_text("No cards have been dealt yet.")
