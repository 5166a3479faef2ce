import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardlab.errors import CardlabError
from cardlab.practice.typed_cards import deck_text, read_deck
from cardlab.twenty_one import generate_deck


@pytest.mark.parametrize(
    "typed",
    [
        "7♢ 6h 10s Ac",
        "7D,6H, TS;1c",
        "7 ♦️ 6♥ 10♠ a♣",
        "7 of diamonds, 6 of Hearts, 10 of spades, ace of clubs",
        "['7♢', '6♡', '10♠', 'A♣']",
        "deck = [['diamonds', 7], ['hearts', 6],\n ['spades', 10], ['clubs', 1]]  # a test",
        """[("diamonds",7), [‘hearts’, 6), [' spades', 10], ['clubs', 1]""",
    ],
)
def test_spellings(typed):
    assert read_deck(typed) == [["diamonds", 7], ["hearts", 6], ["spades", 10], ["clubs", 1]]


def test_a_card_with_no_suit_leaves_later_cards_theirs():
    assert read_deck("K 13s") == [["hearts", 13], ["spades", 13]]


@pytest.mark.parametrize(
    "typed, message",
    [
        (" ", "Type some cards"),
        ("7 14", "“14” is not a card"),
        ("7 6x", "“6x” is not a card"),
        ("[['spaids', 7]]", "spaids” is not a card"),
        ("7h 7♡", "7♡ is there twice"),
        ("A A A A A", "only four cards of value A"),
        ("7 " * 9999, "too long"),
    ],
    ids=range(7),
)
def test_messages(typed, message):
    with pytest.raises(CardlabError, match=message):
        read_deck(typed)


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.permutations(generate_deck()), st.integers(1, 52))
def test_any_deck_reads_back(deck, size):
    deck = deck[:size]
    assert read_deck(repr(deck)) == read_deck(deck_text(deck)) == deck
