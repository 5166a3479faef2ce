import re
from html import unescape

import pytest
from learner import cell

from cardlab import CardlabError, diagram, twenty_one
from cardlab.charts.diagram import diagram_of
from cardlab.running.recording import record


def arrows(drawing):
    """Return the list that each arrow of the picture ends at."""
    return sorted(re.findall(r"&#45;&gt;(\w+)</title>", drawing.svg))


def texts(drawing):
    return [unescape(text) for text in re.findall(r">([^<]*)</text>", drawing.svg)]


def test_two_names_for_one_list_point_at_one_list():
    hand = ["Q♠", "10♡"]
    drawing = diagram(hand=hand, same=hand, copy=hand[:])
    assert arrows(drawing) == ["list1", "list1", "list2"]
    assert texts(drawing).count("Q") == texts(drawing).count("♥") == 2


def test_it_shows_the_values_at_the_time_of_the_call():
    drawing = diagram(hand=(hand := [1]))
    hand.append(2)
    assert repr(drawing).endswith("list 1: 1") and "2" not in texts(drawing)


def test_a_new_deck_inside_deal_card_ends_on_another_picture():
    code = "def deal_card(deck, hand):\n hand.append(deck[0])\n deck = deck[1:]"
    wrong, right = (
        diagram_of(record(f, [[["spades", 1], ["clubs", 2]], []]).steps[-1].after)
        for f in (cell(code)["deal_card"], twenty_one.deal_card)
    )
    assert arrows(right) == ["list1", "list1", "list2", "list2"]
    assert repr(wrong).splitlines()[1:] == [
        "caller:",
        "    deck -> list 1",
        "    hand -> list 2",
        "deal_card:",
        "    deck -> list 3",
        "    hand -> list 2",
        "list 1: A♠ 2♣",
        "list 2: A♠",
        "list 3: 2♣",
    ]


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ([], "list 1: empty"),
        (["hearts", 5], "x = 5♡"),
        ((1, "a"), "x = (1, 'a')"),
        ([["2♠"]] * 2, "list 1: -> list 2, -> list 2\nlist 2: 2♠"),
        ({"Robot": ["2♠"], 1: 2}, "dict 1: 'Robot': -> list 2, 1: 2\nlist 2: 2♠"),
        ({}, "dict 1: empty"),
        (twenty_one.generate_deck(), "list 1, 52 items: A♠ 2♠ 3♠ 4♠ 5♠ … Q♡ K♡"),
        (list(range(10**5)), "list 1, 100000 items: 0, 1, 2, 3, 4, …"),
        ([[n] for n in range(20)], "-> list 12, [11], [12]"),
    ],
)
def test_any_value_is_drawn_and_said(value, words):
    drawing = diagram(x=value)
    assert words in repr(drawing) and "x" in texts(drawing)


def test_a_list_inside_itself_points_at_itself():
    hand = []
    hand.append(hand)
    assert arrows(diagram(hand=hand)) == ["list1", "list1"]


@pytest.mark.parametrize("text", ["<b>&amp;\"'", "\\N \\n", "]]> \0", ""])
def test_text_stays_text(text):
    assert texts(diagram(x=text, y=[text])).count(repr(text)) == 2


def test_it_is_saved_as_a_flowchart_is(tmp_path):
    diagram(hand=["2♠"]).save(tmp_path / "hand.png")
    assert (tmp_path / "hand.png").read_bytes().startswith(b"\x89PNG")


def test_no_names_are_refused():
    with pytest.raises(CardlabError, match="deck=deck"):
        diagram()
