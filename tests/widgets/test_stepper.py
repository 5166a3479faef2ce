import random
import re
from html import unescape

import ipywidgets as w
import pytest
from learner import cell

from cardlab import CardlabError, old_maid, step_through, twenty_one
from cardlab.charts import chart
from cardlab.running.recording import record

FAILED = "✗ Go to the step that failed"


class Stepper:
    def __init__(self, function, *args, **options):
        function = cell(function)["f"] if isinstance(function, str) else function
        self.control = step_through(function, *args, **options)
        _, buttons, sides, self.light, self.clock = self.control.children
        self.chart, self.panel = sides.children
        self.buttons = [part for part in buttons.children if isinstance(part, w.Button)]
        self.slider = buttons.children[-1]

    def answer(self, text):
        box, enter = self.control.children[1].children[-2].children
        box.value = text
        enter.click()
        return self.text

    @property
    def waiting(self):
        return "cardlab-waiting" in self.control._dom_classes

    def press(self, *names):
        for name in names:
            next(button for button in self.buttons if button.description == name).click()
        return self.text

    @property
    def text(self):
        html = re.sub(r'<img [^>]*alt="(.*?)"[^>]*>', r"\1", self.panel.value, flags=re.S)
        return unescape(re.sub(r"<[^>]*>", "", html))

    @property
    def lit(self):
        name = re.search(r"\.(s\d+) >", self.light.value)[1]
        group = re.search(f'class="node {name}">(.*?)</g>', self.chart.value, re.S)[1]
        return " ".join(map(unescape, re.findall(r">([^<]*)</text>", group)))


def test_a_decision_is_lit_and_shown_with_its_values():
    stepper = Stepper(twenty_one.play, twenty_one.generate_deck()[4:])
    stepper.slider.value = 9
    assert stepper.lit == "score_hand(player_hand) < 15?"
    assert "score_hand(player_hand) < 15 is 12 < 15: yes" in stepper.text
    text = stepper.press("Forward")
    assert "player_hand -> list 2" in text and "list 2: 5♠ 7♠ 9♠" in text
    assert "It returns ['player', [5♠ 7♠ 9♠]" in stepper.press("Last")


def test_the_buttons_stop_at_both_ends():
    stepper = Stepper("def f(n):\n n += 1", 1)
    assert "Step 1 of 3" in stepper.press("Back")
    assert "caller:\n    n = 1\nf:\n    n = 2" in stepper.press("Forward")
    assert "It returns None" in stepper.press("Forward", "Forward")
    assert stepper.lit == "End"
    assert "Step 1 of 3" in stepper.press("Play")
    assert stepper.clock.playing
    stepper.press("Pause")
    assert not stepper.clock.playing


def test_a_step_lays_out_no_chart(monkeypatch):
    stepper = Stepper(old_maid.play, answers=[1] * 3, seed=1)
    monkeypatch.delattr(chart, "flow_of")
    picture = stepper.chart.value
    for step in range(stepper.slider.max):
        assert f"Step {step + 1} of" in stepper.text
        stepper.press("Forward")
    assert stepper.chart.value is picture


def test_an_error_stops_on_its_symbol():
    stepper = Stepper("def f(a):\n if a[0]:\n  pass", [])
    assert "fails at step 2" in stepper.text
    assert "IndexError: list index out of range" in stepper.press("Last")
    assert stepper.lit == "a[0]?"


def test_an_endless_loop_is_shown():
    stepper = Stepper("def f(n):\n a = 0\n while n:\n  a += 1\n return a", 1)
    assert "This loop was still going" in stepper.press("Last")
    assert stepper.lit == "n?"
    assert re.search(r":is\(\.a\d,\.a\d\) { --ink: #c2410c", stepper.light.value)


def test_answers_are_typed_until_they_run_out():
    stepper = Stepper(old_maid.get_valid_input, 5, answers=["x"])
    assert "Choose a card from 1 to 5: x" in stepper.press("Forward")
    assert "ValueError: invalid literal" in stepper.press("Forward")
    assert "waiting for answer number 2" in stepper.press("Last")
    assert "It returns 12" in Stepper(old_maid.get_valid_input, 20, answers="12").press("Last")


@pytest.mark.parametrize("body", ["pass", "...", '"""To do."""', "raise NotImplementedError"])
def test_a_stub_steps(body):
    assert re.search("returns None|NotImplemented", Stepper(f"def f():\n {body}").press("Last"))


HELPERS = """
def last(cards):
    n = len(cards)
    return cards[n - 1]
def f(hand):
    a = last(hand) + last([5])
    hand.pop()
    return last(hand)
"""


def test_it_goes_into_a_helper_and_out_again():
    stepper = Stepper(HELPERS, [1, 2])
    assert "This line called last" in stepper.press("Forward")
    assert "Step 1 of 3 in last" in stepper.press("Step into")
    assert stepper.lit.startswith("Start last") and "cards -> list 1" in stepper.text
    assert "It returns 2" in stepper.press("Last")
    assert "cards -> list 2" in stepper.press("Forward")  # the line's second call
    assert "a = 7" in stepper.press("Step out") and stepper.slider.value == 2
    assert "a = 7" in stepper.press("Step into", "Back")


def test_one_click_goes_to_the_step_that_a_report_gives():
    function = cell(HELPERS)["f"]
    for step in record(function, [[1, 2]]).every_step:
        text = Stepper(function, [1, 2], failed_at=step.number).press(FAILED)
        assert f"after line {step.line}" in text and "the step that failed in the report" in text
        assert ("in last" in text) == bool(step.depth)
    assert "fail" not in Stepper(function, [1, 2], failed_at=99).text


def test_an_error_in_a_helper_is_shown_there():
    stepper = Stepper(HELPERS, [1])
    assert "`" not in (text := stepper.press(FAILED)) and "in last" in text
    assert "cards is [], so it has no last item" in text
    assert "inside a function that this line calls" in stepper.press("Step out")


def test_an_answer_can_be_typed_inside_a_helper():
    stepper = Stepper("def ask():\n a = input()\n return a\ndef f():\n return ask()")
    stepper.press("Last", "Step into", "Last")
    assert "in ask" in stepper.answer("x") and "a = 'x'" in stepper.text


def test_it_follows_the_newest_version_or_says_that_it_does_not():
    notebook = cell("def f(n): return n")
    stepper = Stepper(notebook["f"], 1, failed_at=1)
    for code, words in ("def f(n): return -n", "returns -1"), ("def f(): pass", "older version"):
        cell(code, notebook)
        assert words in stepper.press("Last") and "fail" not in stepper.text


def test_text_stays_text():
    stepper = Stepper("def f(a):\n if a != '<u>':\n  print(a)\n  raise OSError(a)", "<u>&")
    for _ in range(4):
        assert "<u>" in stepper.text
        assert "<u>" not in stepper.panel.value + stepper.chart.value
        stepper.press("Forward")


def test_the_still_picture_states_the_run():
    still = step_through(twenty_one.score_hand, [["spades", 1]])._repr_mimebundle_()
    assert still["text/plain"] == "A run of score_hand in 13 steps. It returns 11"
    assert still["text/html"].startswith("<img")


def test_the_learner_types_each_answer_and_the_run_stays_the_same():
    code = "import random\ndef f(a):\n a += [random.random()]\n b = input('B? ')\n return b+input()"
    given = []
    stepper = Stepper(code, given)
    drawn = re.search(r"list 1: 0\.\d+", stepper.press("Forward"))[0]
    assert not stepper.waiting
    assert "Type it below" in stepper.press("Last") and stepper.waiting
    given.append("later")
    state = random.random(), random.getstate()
    text = stepper.answer("x")
    assert drawn in text and "b = 'x'" in text and "B? x" in text and not stepper.waiting
    assert random.getstate() == state[1]
    stepper.press("Last")
    stepper.answer("")
    assert "It returns 'x'" in stepper.press("Last") and not stepper.waiting


def test_correct_helpers_stand_in_for_wrong_and_missing_ones():
    code = "def score_hand(hand): return 0\ndef play(deck):\n h = []\n deal_card(deck, h)\n"
    play = cell(code + " return score_hand(h)")["play"]
    assert "It returns 7" in Stepper(play, [["clubs", 7]], helpers="correct").press("Last")
    assert "NameError" in Stepper(play, [["clubs", 7]]).press("Last")


def test_a_later_call_sees_what_earlier_calls_left_behind():
    code = (
        "seen = []\ndef f(a, kept=[]):\n seen.append(a.pop())\n kept += input()\n return seen, kept"
    )
    assert "([1, 1], ['x', 'x'])" in Stepper(code, [1], answers="x", call=2).press("Last")


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"helpers": "right"}, "helpers must"),
        ({"call": 0}, "call must"),
        ({"failed_at": "3"}, "failed_at must"),
        ({"helpers": "correct"}, "not one of"),
    ],
)
def test_bad_options_are_refused(options, said):
    with pytest.raises(CardlabError, match=said):
        Stepper("def f(): pass", **options)


def test_printing_for_ever_shows_the_first_steps_and_why_it_stopped():
    stepper = Stepper("def f():\n while True:\n  print('again' * 9)")
    assert "again" in stepper.press("Forward")
    assert "so it was stopped" in stepper.press("Last") and len(stepper.text) < 5_000


def test_a_wide_chart_is_wrapped_to_fit():
    assert (
        chart.flowchart(old_maid.play).width > 580 >= chart.narrow_chart(old_maid.play, 580).width
    )
