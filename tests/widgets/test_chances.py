import inspect
import sys

from learner import cell
from widgets.using import html, put, text

from cardlab import twenty_one
from cardlab.widgets import first_turn_plot, plots, settling_plot, stand_slider


def test_the_games_do_not_depend_on_the_way_there():
    control = settling_plot(twenty_one.play)
    first = text(control)
    assert put(control, "Games", 30) != first == put(control, "Games", 1_000)


def test_a_new_helper_starts_the_games_afresh():
    notebook = cell(inspect.getsource(twenty_one))
    control = settling_plot(notebook["play"])
    assert "of 1,000 games" in text(control) and "exact chance is 61.76%" in text(control)
    assert 'alt="Plot:' in html(control)
    cell("def score_hand(hand):\n    return 20", notebook)
    assert "The player won 0 of 100 games" in put(control, "Games", 100)


def test_stand_slider():
    control = stand_slider()
    assert "Standing on 15, the player wins 61.76%." in text(control)
    assert "The scores are equal | dealer | 5.98%" in text(control)
    assert "The player goes over 21 | dealer | 0.00%" in put(control, "Player stands on", 12)


def test_the_notebooks_own_play_replaces_the_one_that_it_imported(monkeypatch):
    notebook = sys.modules["__main__"]
    monkeypatch.setattr(notebook, "play", twenty_one.play, raising=False)
    control = settling_plot(notebook.play)
    assert "by the course's play" in text(control)
    notebook.play = cell("def play(deck):\n    return ['dealer', deck[:2], deck[2:4]]")["play"]
    words = put(control, "Games", 100)
    assert "The player won 0 of 100 games" in words and "by your own play" in words


def test_the_switch_chooses_who_takes_the_first_card():
    winner = cell("def winner(taker, giver):\n    return ['Robot', 'Human'][taker]")["winner"]
    control = first_turn_plot(winner)
    assert "Human won 300 of 300 games: 100.00%. The exact chance is 48.92%." in text(control)
    assert "Human won 0 of 300 games" in put(control, "First turn", "robot")
    assert "which is less than that" in text(control)
    assert "which is more than that" in put(control, "Games", 10_000)


def test_the_text_of_a_plot_shows_where_its_marks_are_drawn():
    rows = plots.settling([True] * 100, 0.2, "Human").text.splitlines()
    assert [row[:6].strip() for row in rows if "*****" in row] == ["100%"]
    assert [row[:6].strip() for row in rows if "-----" in row] == ["20%"]
    rows = plots.standing({12: 0.8, 13: 0.2}, 13).text.splitlines()
    assert sum("::::" in row for row in rows) > 2 * sum("####" in row for row in rows) > 0
