"""Reading a twenty-one deck that a learner has typed or pasted."""

import re
from collections.abc import Sequence

from cardlab.cards import RANKS, SUITS, Face, face
from cardlab.errors import CardlabError
from cardlab.twenty_one import Card

_RANKS = {rank.lower(): rank for rank in RANKS}
_RANKS |= {str(number): rank for number, rank in enumerate(RANKS, 1)}
_RANKS |= {"ace": "A", "t": "10", "jack": "J", "queen": "Q", "king": "K"}
_SUITS = {
    name: suit
    for suit, signs in zip(SUITS, ("♠♤", "♡♥", "♢♦", "♣♧"), strict=True)
    for name in (*signs, suit, suit[:-1], suit[0])
}
_CARD = re.compile(f"({'|'.join(_RANKS)})({'|'.join(_SUITS)})?")
_PYTHON_CARD = re.compile(r"""['"‘“]\s*([a-z]{4,})\s*['"’”]\s*,\s*(-?\d+)""")
_LONGEST = 5_000


def card_of(shown: Face) -> Card:
    """Return the twenty-one card that has this face."""
    return [shown.suit, RANKS.index(shown.rank) + 1]


def read_deck(text: str, *, repeats: bool = False) -> list[Card]:
    """Return the deck that text describes, or raise CardlabError.

    A card with no suit gets one that is still free. With repeats, so does one that
    comes again, for as long as there is one.

    >>> read_deck("7♢ 6h A, a")
    [['diamonds', 7], ['hearts', 6], ['spades', 1], ['hearts', 1]]
    >>> read_deck("deck = [['clubs', 8], ('spades', 12)]")
    [['clubs', 8], ['spades', 12]]
    """
    if len(text) > _LONGEST:
        raise CardlabError("That is too long for a deck, which has at most 52 cards.")
    text = re.sub(r"^\s*\w+\s*=|\ufe0f|#.*", "", text.lower())
    text = re.sub(r"\s+of\s+", "", _PYTHON_CARD.sub(r" \2\1 ", text))
    cards: list[tuple[str, str | None]] = []
    for word in re.findall(r"""[^\s,;()\[\]'"‘’“”]+""", text):
        if found := _CARD.fullmatch(word):
            cards.append((_RANKS[found[1]], _SUITS.get(found[2])))
        elif word in _SUITS and cards and cards[-1][1] is None:  # such as "7 ♢"
            cards[-1] = (cards[-1][0], _SUITS[word])
        else:
            raise CardlabError(
                f"“{word[:30]}” is not a card. Type a value (A, 2 to 10, J, Q or K) and, if you "
                "want, a suit (s, h, d or c), with spaces between the cards: 7d 6h 8 5 A"
            )
    if not cards:
        raise CardlabError("Type some cards, top card first, such as: 7 6 8 5 A")
    return _suited(cards, repeats)


def deck_text(deck: Sequence[Card]) -> str:
    """Return a deck as read_deck reads it, or raise CardlabError if it is not a list of cards."""
    if not isinstance(deck, list | tuple) or not all(map(face, deck)):
        raise CardlabError("Each deck must be a list of cards, such as [['spades', 7], ...].")
    return " ".join(str(face(card)) for card in deck)


def _suited(cards: list[tuple[str, str | None]], repeats: bool) -> list[Card]:
    if repeats:
        cards = [(r, None if (r, s) in cards[:at] else s) for at, (r, s) in enumerate(cards)]
    taken = [Face(rank, suit) for rank, suit in cards if suit]
    for shown in taken:
        if taken.count(shown) > 1:
            raise CardlabError(f"{shown} is there twice, and a deck has only one of each card.")
    deck = []
    for rank, suit in cards:
        suit = suit or next((s for s in SUITS if Face(rank, s) not in taken), None)
        if suit is None and repeats:
            suit = "spades"
        if suit is None:
            raise CardlabError(f"A deck has only four cards of value {rank}, and this has more.")
        taken.append(Face(rank, suit))
        deck.append(card_of(taken[-1]))
    return deck
