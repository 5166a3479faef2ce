"""What each kind of activity makes of right, wrong and senseless answers."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sample_activities import BREAK, CHOSEN, MEND, ORDER, TRACE, TYPED, WRITE

from cardlab import CardlabError
from cardlab.checking.report import Report
from cardlab.practice.activities import Example
from cardlab.practice.breaking import judge_input
from cardlab.practice.catalogue import activity_named
from cardlab.practice.functions import judge_function
from cardlab.practice.ordering import judge_order, offered
from cardlab.practice.predicting import judge_prediction, result_of
from cardlab.practice.snippets import function_in
from cardlab.practice.tracing import judge_table, right_table

RIGHT_TABLE = [["7", "[]"], ["17", "[12]"], ["20", "[12]"]]


@pytest.mark.parametrize(
    ("code", "right", "wrong"),
    [
        ("print(4 + 12)", [" 16 ", "16\n"], ["15", "'16'", "16.0", "IndexError"]),
        ("'1' + '0'", ["'10'", '"10"', "“10”"], ["10", "'1'"]),
        ("print([10, 2])", ["[10,2,]", "[ 10, 2 ]"], ["[2, 10]", "10, 2"]),
        ("print('Q-A')", ["q-a", "'Q-A'"], ["Q - A"]),
        ("print(1 == 1)", ["True", "true"], ["False", "1", "'True'"]),
        ("print('a', end=' ')\nprint('b')\nprint('c')", ["a  b\nc"], ["a\nb\nc", "ab\nc"]),
        ("def f():\n    return n\nn = 2\nf()", ["2"], ["NameError", "error"]),
    ],
)
def test_a_prediction_is_judged_by_what_the_code_shows(code, right, wrong):
    activity = replace(TYPED, code=code, wrong={})
    assert [answer for answer in right + wrong if judge_prediction(activity, answer).right] == right


def test_a_known_wrong_value_or_choice_has_its_own_explanation():
    assert judge_prediction(TYPED, " 14").why == "Nothing makes a queen worth 10."
    assert judge_prediction(CHOSEN, "['3♡']").why == "That is `pop(0)`."
    assert judge_prediction(CHOSEN, "['2♠']").right


def test_an_estimate_may_be_near():
    activity = replace(TYPED, code="8.5", within=2, wrong={"50": "Ties are rare."})
    assert judge_prediction(activity, "10 %").right
    assert judge_prediction(activity, "49").why == "That is too high. Ties are rare."
    assert judge_prediction(activity, "1").why == "That is too low."


def test_code_that_never_ends_has_a_result():
    assert "stopped" in result_of(replace(TYPED, code="while True:\n    pass"))


@pytest.mark.parametrize("text", ["", "  ", "sixteen?", "[x,", "(" * 900, "\0"])
def test_nonsense_is_no_answer(text):
    for judge in (
        lambda: judge_prediction(TYPED, text),
        lambda: judge_prediction(CHOSEN, text),
        lambda: judge_input(BREAK, text),
        lambda: judge_table(TRACE, [[text, ""], ["", ""], ["", ""]]),
    ):
        assert not judge().is_answer and judge().why


def test_what_is_typed_is_never_run(tmp_path):
    text = f"[open({str(tmp_path / 'made')!r}, 'w')]"
    for judge, activity in ((judge_prediction, TYPED), (judge_input, BREAK)):
        assert not judge(activity, text).is_answer
    assert not list(tmp_path.iterdir())


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.text("0123456789[](){}'\",.-+ejx:#\\\n ♠AKTrue", max_size=12))
def test_any_text_gets_a_verdict_or_a_plain_message(text):
    for judge, activity in ((judge_prediction, TYPED), (judge_input, BREAK)):
        verdict = judge(activity, text)
        assert verdict.is_answer or (verdict.why and not verdict.right)


def test_a_table_has_a_row_for_each_pass():
    assert right_table(TRACE) == RIGHT_TABLE
    code = "n = 0\nwhile True:\n    n += 2\n    if n > 3:\n        break\nn = 9"
    assert right_table(replace(TRACE, code=code, variables=["n"])) == [["2"], ["4"]]


def test_a_table_is_told_why_its_first_wrong_cell_is_wrong():
    assert judge_table(TRACE, RIGHT_TABLE).right
    known = judge_table(TRACE, [["7", "[ ]"], ["19", "[]"], ["", ""]])
    assert (known.cell, known.why.endswith("Twelve takes the first branch.")) == ((1, 0), True)
    other = judge_table(TRACE, [*RIGHT_TABLE[:2], ["3", "[12]"]])
    assert "it is `17`" in other.why and "`3 > 10`, and the answer is no" in other.why
    assert "Line 8, `total = total + number`" in other.why and "20" not in other.why
    assert "Nothing that runs" in judge_table(TRACE, [["7", "[7]"], *RIGHT_TABLE[1:]]).why
    part = judge_table(TRACE, [["7", "[]"], ["", ""], ["", ""]])
    assert (part.is_answer, part.why) == (False, "Right so far. Now fill in `total` after pass 2.")


@pytest.mark.parametrize("typed", ["12", "12,", "12 5"])
def test_a_list_without_its_brackets_is_not_called_wrong(typed):
    verdict = judge_table(TRACE, [RIGHT_TABLE[0], ["17", typed], RIGHT_TABLE[2]])
    assert not verdict.is_answer and "It is a list" in verdict.why


def test_any_order_that_works_passes():
    start, size, loop, add, divide = ORDER.blocks
    assert judge_order(ORDER, ORDER.blocks).right
    assert judge_order(ORDER, [start, loop, add, size, divide]).right
    assert not judge_order(ORDER, offered(ORDER)).right
    early = judge_order(ORDER, [start, size, loop, add, replace(divide, depth=1)])
    assert not early.right and early.rows[0].text == "[1, 3]"


def test_blocks_that_do_not_work_are_told_why():
    start, size, loop, add, divide = ORDER.blocks
    endless = judge_order(ORDER, [start, size, *ORDER.distractors, replace(start, depth=1), divide])
    assert "Nothing empties" in endless.why and "stopped" in endless.why
    assert "ends with a colon, so" in judge_order(ORDER, [loop, replace(add, depth=0)]).why
    assert "“Add it” is indented too far" in judge_order(ORDER, [start, add]).why
    assert "have not used" in judge_order(ORDER, [start]).why


def test_a_judge_can_take_the_place_of_cases():
    def by_its_result(function):
        return Report("mean", "passed" if function([2, 4]) == 3 else "failed", "")

    activity = replace(ORDER, cases=(), judge=by_its_result)
    assert judge_order(activity, ORDER.blocks).right
    assert not judge_order(activity, ORDER.blocks[:-1]).right


def report(activity, code):
    return judge_function(activity, function_in(code)).report


def test_a_function_gets_the_report_of_a_check():
    assert report(WRITE, "def worth(n):\n    return min(n, 10)").status == "passed"
    assert report(WRITE, "def worth(x):\n    return x + 0").mistake == "a king is 13."
    other = report(WRITE, "def worth(x):\n    return 10")
    assert (other.status, other.mistake) == ("failed", "")
    assert other.call.endswith("step_through(worth, 1, seed=0, failed_at=1)")
    assert "type str" in report(WRITE, "def worth(n):\n    return str(min(n, 10))").says
    assert "should not" in report(WRITE, "def worth(n):\n    print(n)\n    return min(n, 10)").says


def test_the_report_points_at_the_line():
    code = "def worth(n):\n    if n > 11:\n        return 10\n    return n"
    assert report(WRITE, code).line == 2
    assert "only shows" in report(WRITE, "def worth(n):\n    print(min(n, 10))").advice.says


def test_what_it_does_to_its_arguments_is_compared():
    burn = replace(
        WRITE, model="def worth(deck):\n    deck.pop(0)", cases=[Example([1, 2])], wrong=[]
    )
    assert report(burn, "def worth(deck):\n    del deck[0]").status == "passed"
    assert "`deck` is not as" in report(burn, "def worth(deck):\n    deck = deck[1:]").says


def test_an_untouched_stub_or_draft_is_not_attempted():
    assert report(WRITE, "def worth(number):\n    # Later\n    pass").status == "not_attempted"
    draft = report(MEND, MEND.start)
    assert draft.status == "not_attempted" and "'what'" in str(draft)
    assert report(MEND, MEND.model.replace("Again", "Please")).status == "passed"


def test_an_input_breaks_a_draft_only_where_the_model_differs():
    assert judge_input(BREAK, "2 10h").right
    assert judge_input(BREAK, "2 K").why.endswith("Each value is one sign long.")
    assert not judge_input(BREAK, "2 3 4 10").is_answer


def test_an_unknown_name_is_refused():
    with pytest.raises(CardlabError, match="no activity called"):
        activity_named("no-such-thing")
    with pytest.raises(CardlabError, match="in quotes"):
        activity_named(print)
