import inspect

from learner import cell
from widgets.using import html, put, text

from cardlab import twenty_one
from cardlab.widgets import settling_plot, stand_slider
from cardlab.widgets.simulation import Simulation


def test_games_are_played_once_and_do_not_depend_on_the_way_there():
    simulation, seen = Simulation(), []
    few = simulation.wins(twenty_one.play, 30, seen.append)
    many = simulation.wins(twenty_one.play, 3_000, seen.append)
    assert simulation.wins(twenty_one.play, 30, seen.append) == few == many[:30]
    assert seen == [0, 30, 1_030, 2_030]
    assert many == Simulation().wins(twenty_one.play, 3_000, seen.append)
    assert abs(sum(many) / 3_000 - 0.617614) < 0.03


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
