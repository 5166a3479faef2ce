"""Each control, used with the mouse and the keyboard."""

import re

import pytest
from playwright.sync_api import expect

from cardlab import old_maid
from cardlab.cards import card_uri, face
from cardlab.running.program import Program

IMPORTS = "from cardlab import activity, old_maid, twenty_one\nfrom cardlab.widgets import *"
EVERY_CONTROL = [
    "shuffle_slider(twenty_one.generate_deck, twenty_one.shuffle)",
    "deal_button(twenty_one.deal_card)",
    "card_picker(twenty_one.score_hand)",
    "twenty_one_table(twenty_one.play)",
    "label_switch(twenty_one.play)",
    "deck_builder(twenty_one.play)",
    "deck_game(twenty_one.play, ['7 6 8 5 A'])",
    "deal_slider(old_maid.deal_cards)",
    "pair_picker(old_maid.remove_pairs)",
    "answer_box(old_maid.get_valid_input)",
    "old_maid_table(old_maid.play)",
    "settling_plot(twenty_one.play)",
    "stand_slider()",
    "activity('pick-the-diagram')",
    "activity('trace-the-total')",
    "activity('build-play')",
    "activity('break-the-aces')",
]

# Returns the words whose contrast with what is behind them is under 4.5 to 1.
FAINT = """control => {
    const pen = document.createElement("canvas").getContext("2d", {willReadFrequently: true});
    const light = colours => {
        for (const colour of colours) { pen.fillStyle = colour; pen.fillRect(0, 0, 1, 1); }
        const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map(v => v / 255)
            .map(v => v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    return [...control.querySelectorAll("*")].filter(part => {
        const style = getComputedStyle(part), behind = [];
        const words = [...part.childNodes].some(n => n.nodeType === 3 && n.data.trim());
        if (!words || !part.offsetParent || part.disabled || style.fontSize === "0px") return false;
        for (let p = part; p; p = p.parentElement) {
            behind.unshift(getComputedStyle(p).backgroundColor);
        }
        const paper = light(["white", ...behind]), ink = light([style.color]);
        return Math.max(paper / ink, ink / paper) < 4.5;
    }).map(part => part.textContent);
}"""


def controls(lab, *calls):
    notebook = lab.run(IMPORTS, *calls)
    assert notebook.faults() == []
    return [notebook.control(number + 1) for number in range(len(calls))]


def button(control, name):
    return control.get_by_role("button", name=name, exact=True)


def test_all_controls_fit_have_names_and_can_be_read_in_both_themes(lab):
    shown = controls(lab, *EVERY_CONTROL)
    for control in shown:
        for handle in control.get_by_role("slider").all():
            expect(handle).to_have_accessible_name(re.compile(r"\w"))
        tree = control.aria_snapshot()
        roles = "button|slider|textbox|spinbutton|combobox|radio|img"
        assert not re.findall(rf'- (?:{roles})\b(?! "\w).*', tree), tree
        assert control.evaluate("e => e.scrollWidth <= e.clientWidth"), tree
    for theme in ("Light", "Dark"):
        lab.theme(theme)
        for call, control in zip(EVERY_CONTROL, shown, strict=True):
            assert control.evaluate(FAINT) == [], (theme, call)


def test_sliders_work_from_the_keyboard(lab):
    shuffle, deal, settle, stand = controls(lab, *(EVERY_CONTROL[n] for n in (0, 7, 11, 12)))
    shuffle.get_by_role("slider", name="Seed").press("ArrowRight")
    expect(shuffle).to_contain_text("after random.seed(4)")
    expect(shuffle.get_by_role("img")).to_have_count(104)

    deal.get_by_role("slider", name="Cards dealt").press("End")
    expect(deal).to_contain_text("other (26 cards)")

    games = settle.get_by_role("slider", name="Games")
    expect(games).to_have_attribute("aria-valuetext", "1,000")
    games.press("End")
    expect(settle.get_by_role("progressbar", name="Games played")).to_be_visible()
    expect(settle.get_by_role("img", name="After 100,000 games it is 6")).to_be_visible()
    expect(settle.get_by_role("progressbar")).to_be_hidden()

    stand.get_by_role("slider", name="Player stands on").press("ArrowLeft")
    expect(stand).to_contain_text("Standing on 14")


def test_two_controls_do_not_disturb_each_other_and_an_edit_shows_at_once(lab):
    notebook = lab.run(
        IMPORTS,
        "def deal_card(deck, hand):\n    hand.append(deck.pop(0))",
        *["deal_button(deal_card)"] * 2,
    )
    first, second = notebook.control(2), notebook.control(3)
    button(first, "Deal").press("Enter")
    expect(first).to_contain_text("hand = [['spades', 10]]")
    expect(second).to_contain_text("hand = []")
    notebook.type(1, "def deal_card(deck, hand):\n    while True: deck = deck[:]")
    expect(first.get_by_role("alert")).to_contain_text("At line 2, in deal_card")
    expect(second.get_by_role("alert")).to_have_count(0)
    button(second, "Deal").press("Space")
    expect(second.get_by_role("alert")).to_contain_text("At line 2, in deal_card")


def test_picking_cards(lab):
    score, pairs, deck = controls(lab, *(EVERY_CONTROL[n] for n in (2, 8, 5)))
    button(score, "king of spades").focus()
    for key in ("ArrowDown", "ArrowLeft", "Enter"):
        lab.page.keyboard.press(key)
    expect(button(score, "queen of hearts, in the hand")).to_be_focused()
    expect(score).to_contain_text("1 + 1 + 5 + 10 = 17")

    button(pairs, "10 of clubs").click()
    expect(pairs.get_by_role("img", name="10 of clubs")).to_have_count(2)
    expect(pairs).to_contain_text("Every pair was removed")

    button(deck, "ace of spades, in the deck").click()
    expect(deck).to_contain_text("needs more than 4 cards")
    button(deck, "king of clubs").click()
    expect(deck).to_contain_text("assert play(deck) == ['dealer'")


def test_typing_and_choosing(lab):
    answers, game, labels = controls(lab, *(EVERY_CONTROL[n] for n in (9, 6, 4)))
    box = answers.get_by_role("textbox", name="Your answer")
    for typed, reply in [("9", "no card at that"), ("<b>x", "5: <b>x"), ("2", "returned 2")]:
        box.press_sequentially(typed)
        box.press("Enter")
        expect(answers).to_contain_text(reply)
        expect(box).to_have_value("")

    before = game.get_by_text("Arrows covered").inner_text()
    game.get_by_role("textbox", name="Test decks").fill("7 6 8 5 A\n10 5 4 5 K\noops")
    button(game, "Try these decks").click()
    expect(game).to_contain_text("Line 3 is not used")
    assert game.get_by_text("Arrows covered").inner_text() != before

    chart = labels.get_by_role("img")
    plain = chart.get_attribute("src")
    labels.get_by_role("radio", name="Code").check()
    expect(chart).not_to_have_attribute("src", plain)


def test_the_twenty_one_table(lab):
    quiz, steps = controls(lab, EVERY_CONTROL[3], "twenty_one_table(twenty_one.play, quiz=False)")
    for call in ["Player draws", "Dealer draws"] * 2 + ["Game over"]:
        button(quiz, call).click()
    expect(quiz).to_contain_text("The rules say “dealer draws”")
    expect(quiz).to_contain_text("Dealer (score 12)")
    button(quiz, "Game over").click()
    expect(quiz).to_contain_text("You predicted 5 of 6 moves right")
    expect(button(quiz, "Another deck")).to_be_focused()

    steps.get_by_role("combobox", name="Deck").select_option("Typed by you")
    steps.get_by_role("textbox", name="Cards").fill("Kd 2 Q 3 4")
    button(steps, "Next").click()
    expect(steps).to_contain_text("Player (score 10)")
    button(steps, "Back").click()
    expect(steps).to_contain_text("No cards have been dealt yet")
    expect(button(steps, "Next")).to_be_focused()


def robots_first_hand(seed):
    hands = []

    def deal_cards(p):
        hands.extend(old_maid.deal_cards(p))
        return [hand[:] for hand in hands]

    with Program(old_maid.play, {"deal_cards": deal_cards}, seed=seed) as program:
        program.call()
    return hands[0]


@pytest.mark.parametrize("by", ["mouse", "keyboard"])
def test_old_maid_to_the_end_with_robots_cards_kept_from_the_browser(lab, by):
    (table,) = controls(lab, "old_maid_table(old_maid.play, seed=2)")
    hidden = set(robots_first_hand(2))
    printed = table.get_by_role("group", name="What was printed")

    def sent():
        frames = "".join(lab.frames)
        forms = {c: (c, ascii(c)[1:-1], face(c).spoken, card_uri(face(c))) for c in hidden}
        return {card for card in hidden if any(form in frames for form in forms[card])}

    assert len(hidden) == 25 and sent() == set()
    first = button(table, "Take Robot's card 1")
    first.focus()
    for turn in range(1, 100):
        expect(printed).to_contain_text(re.compile(rf"(Choose a card.*){{{turn}}}|wins?\b", re.S))
        # A card may reach the browser only once the program has told of it.
        assert sent() <= set(printed.inner_text().split())
        if "no cards left" in printed.inner_text():
            break
        expect(first).to_be_focused()
        first.click() if by == "mouse" else lab.page.keyboard.press("Enter")
    expect(table).to_contain_text("Game over")
    expect(button(table, "New game")).to_be_focused()
    assert sent() and sent() < hidden

    lab.page.keyboard.press("Enter")
    expect(table.get_by_role("spinbutton", name="Seed")).to_have_value("3")
    expect(first).to_be_focused()
    expect(table).to_contain_text("Your turn: click one")


def test_a_typed_number_picks_a_card_and_stray_keys_leave_the_notebook_alone(lab):
    notebook = lab.run(IMPORTS, "old_maid_table(old_maid.play)")
    table, cells = notebook.control(1), notebook.sources()
    button(table, "Take Robot's card 1").focus()
    lab.page.keyboard.type("xmdd93\n")
    expect(table).to_contain_text("Choose a card from 1 to 5: 3")
    assert notebook.sources() == cells


def test_an_old_maid_play_that_loops_says_so_and_the_kernel_lives(lab):
    notebook = lab.run(
        IMPORTS,
        "def play():\n    input('Ready? ')\n    while True:\n        turn = 1",
        "old_maid_table(play)",
        "",
    )
    button(notebook.control(2), "Continue").click()
    expect(notebook.control(2).get_by_role("alert")).to_contain_text("At line 3, in play")
    notebook.type(3, "6 * 7")
    expect(notebook.output(3)).to_contain_text("42")
