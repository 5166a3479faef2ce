"""Pictures of cards, for both games: ['spades', 12] and 'Q♠' are drawn alike.

A card is an <img> with inline styles, the one form that survives in an untrusted notebook.
"""

import re
from base64 import b64decode, b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from html import escape, unescape
from typing import NamedTuple

SUITS = {"spades": "♠", "hearts": "♡", "diamonds": "♢", "clubs": "♣"}
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
_SPOKEN = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}

# Outlines in a 20 by 20 box, so that a suit looks the same whatever fonts are installed.
_PIPS = {
    "spades": "M10 0C7 5 1 8 1 12a4.3 4.3 0 0 0 8 2Q9 18 6 20h8q-3-2-3-6a4.3 4.3 0 0 0 8-2"
    "C19 8 13 5 10 0",
    "hearts": "M10 20C7 15 0 11 0 6a5 5 0 0 1 10-1a5 5 0 0 1 10 1c0 5-7 9-10 14",
    "diamonds": "M10 0l8 10l-8 10l-8-10z",
    "clubs": "M7 8a4.5 4.5 0 1 1 6 0a4.5 4.5 0 1 1-2 5.5q0 4.5 3 6.5h-8q3-2 3-6.5"
    "A4.5 4.5 0 1 1 7 8",
}


class Face(NamedTuple):
    """What is printed on a card. str() is its short name, such as 'Q♠'."""

    rank: str
    suit: str

    def __str__(self) -> str:
        return self.rank + SUITS[self.suit]

    @property
    def spoken(self) -> str:
        """The card's name for a screen reader, such as 'queen of spades'."""
        return f"{_SPOKEN.get(self.rank, self.rank)} of {self.suit}"


_BY_NUMBER = {(suit, n): Face(rank, suit) for suit in SUITS for n, rank in enumerate(RANKS, 1)}
_BY_NAME = {rank + sign: Face(rank, suit) for rank in RANKS for suit, sign in SUITS.items()}


@dataclass(frozen=True, repr=False)
class Picture:
    """Something to look at: HTML in a notebook, and text that says the same elsewhere."""

    html: str
    text: str

    def _repr_html_(self) -> str:
        return self.html

    def __repr__(self) -> str:
        return self.text


def face(card: object) -> Face | None:
    """Return the face of a card of either game, or None for anything else.

    >>> str(face(['spades', 12])), face('10♣').spoken, face('u2660')
    ('Q♠', '10 of clubs', None)
    """
    if isinstance(card, str):
        return _BY_NAME.get(card)
    if isinstance(card, list | tuple) and len(card) == 2:
        suit, number = card
        if isinstance(suit, str) and type(number) is int:
            return _BY_NUMBER.get((suit, number))
    return None


def is_hand(value: object) -> bool:
    """Return whether value is a list or tuple of one or more cards, and nothing else."""
    return isinstance(value, list | tuple) and len(value) > 0 and all(map(face, value))


def svg_uri(svg: str) -> str:
    """Return an SVG picture as an address for <img src>."""
    return "data:image/svg+xml;base64," + b64encode(svg.encode()).decode()


@cache
def card_uri(shown: Face | None) -> str:
    """Return the picture of a card, 5 wide by 7 high, as a data address. None is the back."""
    if shown is None:
        art = (
            '<rect x="4" y="4" width="42" height="62" rx="3" fill="#2b5797"/>'
            '<path d="M25 12L40 35L25 58L10 35z" fill="none" stroke="#9db9e3" stroke-width="2"/>'
        )
    else:
        ink = "#c1121f" if shown.suit in ("hearts", "diamonds") else "#111"
        art = (
            f'<g fill="{ink}"><text x="5" y="23" font-family="Arial,sans-serif" font-size="22" '
            f'font-weight="bold">{shown.rank}</text>'
            f'<path transform="translate(13 33)scale(1.5)" d="{_PIPS[shown.suit]}"/></g>'
        )
    return svg_uri(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 50 70">'
        f'<rect x="1" y="1" width="48" height="68" rx="5" fill="#fff" stroke="#777"/>{art}</svg>'
    )


def card_html(card: object, width: int = 40) -> str:
    """Return one card as HTML. What is not a card is shown as the Python value that it is."""
    shown = face(card)
    if shown is None:
        return f'<code style="margin-right:6px">{escape(repr(card))}</code>'
    return (
        f'<img src="{card_uri(shown)}" alt="{shown.spoken}" width="{width}" '
        f'height="{width * 7 // 5}" style="margin:1px 2px 1px 0;vertical-align:middle">'
    )


def hand_html(cards: Sequence[object], width: int = 40) -> str:
    """Return a row of cards as HTML."""
    return "".join(card_html(card, width) for card in cards) or "<em>no cards</em>"


def hand_text(cards: Sequence[object]) -> str:
    """Return a row of cards as text.

    >>> hand_text([['hearts', 1], '10♣', 7])
    'A♡ 10♣ 7'
    """
    return " ".join(str(face(card) or repr(card)) for card in cards) or "no cards"


def drawn_text(html: str) -> str:
    """Return a row of cards as text, read from its pictures, so that the two cannot disagree.

    >>> drawn_text(hand_html([['hearts', 1], '10♣', '<']))
    "A♡ 10♣ '<'"
    """
    items = re.findall(r'<img src="[^",]*,([^"]*)"|<code[^>]*>(.*?)</code>', html, re.DOTALL)
    names = [_name_on(picture) if picture else unescape(value) for picture, value in items]
    return " ".join(names) or "no cards"


@cache
def _name_on(picture: str) -> str:
    svg = b64decode(picture).decode()
    ranks = re.findall(r">([^<]*)</text>", svg)
    return "".join(ranks + [SUITS[suit] for suit, pip in _PIPS.items() if f'd="{pip}"' in svg])


def show(*hands: object, **named: object) -> Picture:
    """Return a picture of cards: one row for each hand, labelled if it is given by name.

    >>> show(deck=['2♠', '3♡'], player_hand=[])
    deck: 2♠ 3♡
    player_hand: no cards
    """
    html, text = [], []
    for name, hand in [("", hand) for hand in hands] + list(named.items()):
        cards = hand if isinstance(hand, list | tuple) and not face(hand) else [hand]
        label = f'<div style="font-family:monospace">{escape(name)}</div>' if name else ""
        row = hand_html(cards)
        html.append(f'<div style="margin:4px 0">{label}{row}</div>')
        text.append(f"{name}: {drawn_text(row)}" if name else drawn_text(row))
    return Picture("".join(html), "\n".join(text))
