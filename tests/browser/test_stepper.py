import pytest
from playwright.sync_api import expect

SETUP = "import cardlab\nfrom cardlab import old_maid, twenty_one"
GAME = "cardlab.step_through(twenty_one.play, twenty_one.generate_deck()[4:])"

# The text of each lit symbol that lies wholly inside the chart's window.
LIT = """control => {
    const window = control.querySelector(".cardlab-chart").getBoundingClientRect();
    return [...control.querySelectorAll(".node")].filter(node => {
        const box = node.getBoundingClientRect();
        return getComputedStyle(node.firstElementChild).strokeWidth === "5px"
            && box.top >= window.top && box.bottom <= window.bottom
            && box.left >= window.left && box.right <= window.right;
    }).map(node => node.textContent.trim().replaceAll("\\n", " ")).join("|");
}"""


@pytest.fixture
def laptop(lab):
    before = lab.page.viewport_size
    lab.page.set_viewport_size({"width": 1280, "height": 720})
    yield lab
    lab.page.set_viewport_size(before)


def press(control, name):
    control.get_by_role("button", name=name, exact=True).click()


def expect_lit(control, start):
    control.page.wait_for_function(
        f"([control, start]) => ({LIT})(control).startsWith(start)",
        arg=[control.element_handle(), start],
    )


def test_stepping_from_the_keyboard_lights_one_chart_and_keeps_it_in_view(laptop):
    notebook = laptop.run(SETUP, GAME, GAME)
    first, second = notebook.control(1), notebook.control(2)
    first.get_by_role("button", name="Forward").focus()
    for _ in range(8):
        laptop.page.keyboard.press("Enter")
    expect(first).to_contain_text("score_hand(player_hand) < 15 is 12 < 15: yes")
    expect_lit(first, "score_hand(player_hand) < 15?")
    expect(first.get_by_role("img", name="list 2: 5♠ 7♠")).to_be_visible()

    first.get_by_role("slider").press("ArrowLeft")
    expect(first).to_contain_text("Step 8 of")
    press(first, "Last")
    expect(first).to_contain_text("It returns ['player'")
    expect_lit(first, 'return ["player"')
    assert second.evaluate(LIT) == "Start play(shuffled_deck)"
    assert notebook.faults() == []


def test_play_runs_to_the_end_and_stops(laptop):
    control = laptop.run(SETUP, "cardlab.step_through(twenty_one.deal_card, [1], [])").control(1)
    press(control, "Play")
    expect(control).to_contain_text("It returns None")
    expect(control.get_by_role("button", name="Play", exact=True)).to_be_visible()
    press(control, "Back")
    expect(control).to_contain_text("Step 3 of 4")


def test_old_maid_fits_a_laptop_without_scrolling(laptop):
    notebook = laptop.run(SETUP, "cardlab.step_through(old_maid.play, answers=[1] * 40, seed=1)")
    control = notebook.control(1)
    room = notebook.panel.locator(".jp-WindowedPanel-outer").bounding_box()
    assert control.bounding_box()["height"] < room["height"]
    for step in range(2, 41):
        press(control, "Forward")
        expect(control).to_contain_text(f"Step {step} of")
        hidden = control.locator(".cardlab-said, .cardlab-diagram").evaluate_all(
            "parts => parts.map(part => part.scrollHeight - part.clientHeight)"
        )
        assert hidden == [0, 0], step
    expect(control.locator(".cardlab-screen")).to_contain_text("You took")


def test_old_maid_is_played_by_typing_and_its_chart_fits_the_pane(laptop):
    control = laptop.run(SETUP, "cardlab.step_through(old_maid.play, seed=1)").control(1)
    pane = control.locator(".cardlab-chart").bounding_box()
    assert control.locator(".cardlab-chart svg").bounding_box()["width"] <= pane["width"]
    box = control.get_by_role("textbox")
    expect(box).to_be_hidden()
    for answer in "", "2":
        press(control, "Last")
        box.fill(answer)
        box.press("Enter")
        expect(box).to_be_hidden()
        expect(control.get_by_role("button", name="Forward")).to_be_focused()
    expect(control.get_by_role("img", name="choice = 2")).to_be_visible()


def test_one_click_goes_into_the_helper_that_failed_and_an_edit_is_followed(laptop):
    helper = "def last(cards):\n    return cards[1]"
    notebook = laptop.run(
        SETUP, helper, "def f(h):\n    return last(h)", "cardlab.step_through(f, [7])"
    )
    control = notebook.control(3)
    press(control, "✗ Go to the step that failed")
    expect(control.locator("mark")).to_have_text("cards[1]")
    expect_lit(control, "return cards[1]")
    press(control, "Step out")
    expect_lit(control, "return last(h)")
    notebook.type(1, "def last(cards): return cards[-1]")
    press(control, "Last")
    expect(control).to_contain_text("It returns 7")
