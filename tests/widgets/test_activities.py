"""The controls of activities, without a browser."""

import ipywidgets as w
import pytest
from sample_activities import BREAK, CHOSEN, ORDER, TRACE, TYPED, WRITE
from widgets.using import buttons, html, page, parts, press, put, text

from cardlab import CardlabError
from cardlab.practice.snippets import function_in
from cardlab.practice.store import FILENAME, Entry, Store
from cardlab.widgets.activities import control_for


@pytest.fixture(autouse=True)
def store(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Store(tmp_path)


def test_the_result_is_shown_only_after_a_real_commitment(store):
    control = control_for(TYPED)
    put(control, "Your prediction", "<b>lots")
    assert "not a number" in press(control, "Check", "Hint")
    assert "16" not in page(control) and TYPED.explanation not in page(control)
    assert parts(control, w.Text)[0].value == store.entry(TYPED.name).answer == "<b>lots"
    put(control, "Your prediction", "14")
    said = press(control, "Check")
    assert "queen worth 10" in said and "16" in said and TYPED.explanation in said
    assert not store.entry(TYPED.name).done
    put(control, "Your prediction", "16")
    assert "✓ Right" in press(control, "Check") and store.entry(TYPED.name).done


def test_an_answer_comes_back_and_the_stored_output_never_shows_it():
    first = control_for(CHOSEN)
    before = text(first), html(first)
    parts(first, w.RadioButtons)[0].value = "['2♠']"
    press(first, "Check")
    again = control_for(CHOSEN)
    assert parts(again, w.RadioButtons)[0].value == "['2♠']"
    assert "✓ Done" in page(again) and CHOSEN.explanation in page(again)
    assert (text(again), html(again)) == before


def test_a_half_filled_table_comes_back_unjudged():
    put(control_for(TRACE), "total after pass 2", "19")
    again = control_for(TRACE)
    assert [box.value for box in parts(again, w.Text)] == ["", "", "19", "", "", ""]
    assert "Not right" not in page(again)


def test_blocks_are_chosen_moved_indented_and_kept():
    control = control_for(ORDER)
    assert "no blocks yet" in press(control, "Check")
    offers = {name.split("\n")[0][2:]: name for name in buttons(control) if name.startswith("#")}
    labels = ["Start the sum", "Keep going", "Count them", "Add it", "Visit each", "Divide"]
    press(control, *(offers[label] for label in labels), "Remove: Keep going")
    assert "must be indented" in press(control, "Move up: Visit each", "Check")
    press(control, "Indent more: Add it")
    assert "✓ Right" in press(control_for(ORDER), "Check")


def test_help_ends_with_the_answer_and_earns_nothing(store):
    control = control_for(BREAK)
    press(control, "Hint")
    assert "start?" in page(control) and "10 7" not in page(control)
    press(control, "Show an answer")
    assert "10 7" in page(control) and BREAK.explanation in page(control)
    assert not store.entry(BREAK.name).done


def test_what_is_typed_stays_text():
    control = control_for(BREAK)
    put(control, "hand", "<img/src=x>")
    assert "<img/src=x>" in press(control, "Try it")
    assert "<img/src=x" not in page(control) + html(control)


def test_a_function_is_judged_as_its_cell_runs(store):
    assert "not attempted" in text(control_for(WRITE, function_in(WRITE.start)))
    assert not store.path.exists()
    assert WRITE.explanation in text(control_for(WRITE, function_in(WRITE.model)))
    assert store.entry(WRITE.name).done
    assert "Give it your function" in text(control_for(WRITE))
    assert "Give it your function" in text(control_for(WRITE, 10))
    with pytest.raises(CardlabError, match="takes no function"):
        control_for(TYPED, print)


@pytest.mark.parametrize("activity", [TYPED, CHOSEN, TRACE, ORDER, BREAK], ids=lambda a: a.name)
@pytest.mark.parametrize("answer", [7, "gone", [["x", 1, 2]], [[None, {}]], {"a": 1}], ids=repr)
def test_a_saved_answer_that_no_longer_fits_does_no_harm(store, activity, answer):
    store.save(activity.name, Entry(answer, checked=True, hints=-4))
    assert "went wrong" not in page(control_for(activity))


def test_the_control_tells_of_a_damaged_file(store):
    store.path.write_text("{", encoding="utf-8")
    assert f"{FILENAME} was damaged" in page(control_for(TYPED))
