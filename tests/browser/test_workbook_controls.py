"""Wiring a chart and climbing the ladder of help, by keyboard alone, on a small screen."""

from browser.test_activities import show, tab_to  # noqa: F401 (show is a fixture)
from playwright.sync_api import expect
from widgets.test_wiring import WHOLE_GAME


def press(notebook, control, *names):
    for name in names:
        button = control.get_by_role("button", name=name).first
        is_before = button.evaluate(
            "b => b.compareDocumentPosition(document.activeElement)"
            " === Node.DOCUMENT_POSITION_FOLLOWING"
        )
        tab_to(button, "Shift+Tab" if is_before else "Tab").press("Enter")
        notebook.settle()


def test_a_chart_is_wired_mended_and_back_in_another_kernel(show):  # noqa: F811
    code = "import cardlab; cardlab.activity('wire-play')"
    notebook, control = show(code, "Dark")
    chart, arrows = control.locator(".cardlab-sheet img"), control.get_by_label("Arrow", exact=True)
    press(notebook, control, *WHOLE_GAME[:-1], "Player wins", "Check")
    expect(control.locator(".cardlab-wrong")).to_contain_text("no → Player wins”")
    for part in (chart, control.locator(".cardlab-wrong"), control.locator(".cardlab-palette")):
        expect(part).to_be_in_viewport(ratio=0.95)
    keyboard = tab_to(arrows, "Shift+Tab")
    keyboard.press("ArrowUp")
    expect(control).to_contain_text("The dealer has fewer than 3 cards.")
    keyboard.press("ArrowDown")
    expect(control).to_contain_text("The dealer has 3 cards.")
    press(notebook, control, WHOLE_GAME[-1], "Check", "Copy the outline")
    expect(control).to_contain_text("✓ Done")
    expect(control).to_contain_text("Copied")
    assert control.evaluate("c => c.scrollWidth <= c.clientWidth")
    assert len(notebook.sources()) == 2 and not notebook.faults()
    expect(show(code)[1]).to_contain_text("# Deal two cards each")


def test_the_ladder_is_climbed_and_sends_nothing_early(show, lab):  # noqa: F811
    code = "import cardlab.twenty_one as t, cardlab.widgets as w; w.help_with(t.deal_card)"
    notebook, control = show(code)
    press(notebook, control, "A hint", "Another hint", "Another hint", "The steps")
    expect(control).to_contain_text("# Take the top card")
    assert "pop(0)" not in "".join(lab.frames)
    press(notebook, control, "Blocks to order", "Take a card out", "Add it to the hand", "Check")
    expect(control).to_contain_text("✓ Right")
    notebook, control = show(code, "Dark")
    expect(control).to_contain_text("✓ Right")
    press(notebook, control, "A solution")
    expect(control).to_contain_text("Move the first card")
    press(notebook, control, "Hide the help")
    expect(control).not_to_contain_text("Move the first card")
    expect(control.get_by_role("button", name="A solution")).to_be_focused()
