"""Pictures of cards."""

from base64 import b64decode
from xml.etree import ElementTree

import pytest

from cardlab import cards, show
from cardlab.cards import card_html, card_uri, face, hand_html, is_hand
from cardlab.old_maid import make_deck
from cardlab.twenty_one import generate_deck

SVG = "{http://www.w3.org/2000/svg}"


def drawing(shown):
    kind, data = card_uri(shown).split(",")
    assert kind == "data:image/svg+xml;base64"
    return ElementTree.fromstring(b64decode(data))


@pytest.mark.parametrize(
    ("card", "name", "spoken"),
    [
        (["spades", 1], "A♠", "ace of spades"),
        (["hearts", 10], "10♡", "10 of hearts"),
        (["clubs", 11], "J♣", "jack of clubs"),
        (("diamonds", 12), "Q♢", "queen of diamonds"),
        (["hearts", 13], "K♡", "king of hearts"),
    ],
)
def test_both_games_cards_are_drawn_alike_and_named(card, name, spoken):
    assert str(face(card)) == name
    assert card_html(card) == card_html(name)
    assert f'alt="{spoken}"' in card_html(card)


def test_every_card_has_a_picture_of_its_own():
    faces = set(map(face, generate_deck()))
    assert faces == set(map(face, [*make_deck(), "J♣"]))
    assert len({card_uri(shown) for shown in [*faces, None]}) == 53
    for shown in faces:
        assert drawing(shown).find(f".//{SVG}text").text == shown.rank


def test_suits_differ_in_shape_and_not_only_in_colour():
    aces = [drawing(face("A" + suit)) for suit in "♠♡♢♣"]
    assert len({ace.find(f".//{SVG}path").get("d") for ace in aces}) == 4
    spades, hearts, diamonds, clubs = (ace.find(f"{SVG}g").get("fill") for ace in aces)
    assert spades == clubs != hearts == diamonds


@pytest.mark.parametrize(
    "value",
    [
        *(["spades", number] for number in (0, 14, True, 1.0, "1")),
        *(["stars", 1], [1, "spades"], [["spades"], 1], ["spades", 1, 1], []),
        *("1♠", "2u2660", "", None, 7),
    ],
    ids=repr,
)
def test_what_is_not_a_card_is_shown_as_the_value_that_it_is(value):
    assert face(value) is None
    assert "<img" not in card_html(value)
    assert repr(show(["2♠", value])) == f"2♠ {value!r}"


def test_a_hand_is_one_or_more_cards_and_nothing_else():
    assert is_hand([["spades", 1]]) and is_hand(("2♠", "3♡"))
    assert not any(map(is_hand, [[], "2♠", ["spades", 1], ["2♠", 3], None]))


def test_show_has_a_row_for_each_hand_and_takes_a_lone_card():
    picture = show(["2♠", "3♡"], card=["hearts", 1], other="K♣", hand=[])
    assert repr(picture) == "2♠ 3♡\ncard: A♡\nother: K♣\nhand: no cards"
    assert picture._repr_html_().count("<img") == 4
    assert "no cards" in picture._repr_html_()


def test_a_learners_text_stays_text():
    html = show(**{"<b>": ["<i>&"]}).html
    assert "&lt;b&gt;" in html and "&lt;i&gt;&amp;" in html
    assert "<b>" not in html and "<i>" not in html


def test_cards_need_nothing_that_an_untrusted_notebook_strips():
    row = ElementTree.fromstring(f"<p>{hand_html(make_deck()).replace('>', '/>')}</p>")
    assert [part.tag for part in row] == ["img"] * 51


def test_the_text_of_a_picture_says_what_was_really_drawn(monkeypatch):
    real = cards.card_uri
    monkeypatch.setattr(cards, "card_uri", lambda shown: real(shown._replace(rank="7")))
    assert repr(show(["Q♠", "2♡"])) == "7♠ 7♡"
