import ipywidgets as w
import pytest
from solved import notebook
from widgets.using import buttons, page, parts, press, text

from cardlab import CardlabError, activity, hand_in, twenty_one
from cardlab.practice.store import Entry, course_store

PLAYER = ["Deal two cards each", "Player under 15?", "Deal the player a card", "Player over 21?"]
DEALER = ["Deal the dealer a card", "Dealer over 21?", "Player wins"]
COMPARE = ["Player higher?", "Player wins", "Dealer wins"]
# Each press answers the exit that the control has moved on to.
WHOLE_GAME = [
    *[*PLAYER, "Dealer wins", "Dealer under 3 cards?", *DEALER],
    *["Does anyone need a card?", "Player under 15?", *COMPARE],
    *["Dealer under 3 cards?", "Does anyone need a card?"],
]
LAST = 'assignment = "twenty-one"\nsolutions = false\nrules.dealer = "third card last"'
LAST_GAME = [*PLAYER, "Dealer wins", "Player under 15?", *DEALER, *COMPARE]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def picker(control):
    return parts(control, w.Dropdown)[0]


def test_the_players_turn():
    control = activity("wire-player-turn")
    press(control, *PLAYER[1:], "Dealer wins", "Player under 15?", "On to rule 4")
    assert "✗" in press(control, "Check")
    assert picker(control).value == "Player over 21? no → Player under 15?"
    assert "✓ Right" in press(control, "On to rule 4", "Check")


def test_mending_the_dead_end_is_not_enough():
    control = activity("mend-dead-end")
    assert "give that dead end an arrow" in press(control, "Check")
    assert "“Player over 21? no → Player stands”" in press(control, "Player over 21?", "Check")
    assert "✓ Right" in press(control, "Player under 15?", "Check")
    assert course_store().entry("mend-dead-end").done


def test_an_empty_chart_is_no_answer(folder):
    assert "no arrows yet" in press(activity("wire-play"), "Erase", "Undo", "Check")
    assert not list(folder.iterdir())


def test_half_a_wiring_comes_back_and_can_be_changed():
    press(activity("wire-play"), *PLAYER)
    control = activity("wire-play")
    assert "-> Deal two" not in text(control)  # which is what a notebook stores
    picker(control).value = "Deal the player a card → Player over 21?"
    press(control, "Erase")
    assert picker(control).value == "Deal the player a card → …"
    press(control, "Undo")
    assert len(course_store().entry("wire-play").answer) == len(PLAYER)


def test_a_control_left_open_elsewhere_does_not_undo_the_chart():
    in_workbook, in_lesson = activity("wire-play"), activity("wire-play")
    press(in_lesson, *WHOLE_GAME)
    press(in_workbook, "Deal two cards each")
    assert "in another notebook" in page(in_workbook)
    assert "✓ Right" in press(in_workbook, "Check")


@pytest.mark.parametrize("saved", ["text", [1], {"START": "START", "DEAL_FOUR": ["x"], "?": 1}])
def test_a_saved_wiring_that_makes_no_sense_is_passed_over(saved):
    course_store().save("wire-play", Entry(saved, checked=True))
    assert picker(activity("wire-play")).value == "Start → …"


def test_a_passing_chart_is_outlined_and_saved_without_losing_a_file(folder):
    control = activity("wire-play")
    assert "Save as PNG" not in buttons(control)
    assert "# If the dealer is over 21:" in press(control, *WHOLE_GAME, "Check")
    (folder / "my_flowchart.svg").write_bytes(b"mine")
    press(control, "Save as PNG", "Save as SVG", "Save as PDF")
    for suffix, start in {"png": b"\x89PNG", "svg": b"<svg", "pdf": b"%PDF"}.items():
        assert (folder / f"my_flowchart.{suffix}").read_bytes().startswith(start)
    assert (folder / "my_flowchart.backup-1.svg").read_bytes() == b"mine"
    assert "Copy the outline" in page(activity("wire-play"))


def test_a_chart_that_has_changed_is_not_called_done():
    control = activity("wire-play")
    press(control, *WHOLE_GAME, "Check")
    assert "✓ Done" in page(control)
    press(control, "Player wins")
    for shown in (control, activity("wire-play")):
        assert "✓ Done" not in page(shown) and "Changed since it was right" in page(shown)
    press(control, "Undo")
    assert "✓ Done" in page(control)


def test_hand_in_takes_the_wired_chart_only_while_it_passes(folder):
    def chart():
        variables = notebook(twenty_one)
        hand_in("mine.py", *(variables[name] for name in ("deal_card", "score_hand", "play")))
        return (folder / "mine_flowchart.svg").read_text(encoding="utf-8")

    control = activity("wire-play")
    press(control, *WHOLE_GAME)
    assert "Does anyone need a card?" in chart()
    press(control, "Player wins")
    assert "Start play" in chart()


def test_an_editions_chart_has_its_rules_and_is_saved_apart():
    control = activity("wire-play", edition=LAST)
    assert "Does anyone need a card?" not in buttons(control)
    assert "✓ Right" in press(control, *LAST_GAME, "Check")
    press(control, "Hint", "Another hint", "Another hint", "No more hints")
    assert "One right answer" not in page(control)
    assert course_store().entry("wire-play") == Entry()


def test_only_the_whole_game_of_twenty_one_follows_an_edition():
    for name, edition in [("mend-dead-end", LAST), ("wire-play", 'assignment = "old-maid"')]:
        with pytest.raises(CardlabError, match="follows an edition"):
            activity(name, edition=edition)
