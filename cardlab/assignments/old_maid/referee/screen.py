"""Finding cards in what a play prints."""

import re
from collections import Counter
from functools import cached_property

from cardlab.assignments.old_maid.position import Cards, in_order
from cardlab.assignments.old_maid.rules import SUIT_SIGNS, VALUES

_VALUE = "10|[2-9JQKA]"
CARD = re.compile(f"(?:{_VALUE})[{SUIT_SIGNS}]")
# Cards with only spaces, commas, quotes and brackets between them.
_ROW = re.compile(rf"{CARD.pattern}(?:[ \t,'\"\[\]()]*{CARD.pattern})*")
_COLOUR = re.compile(r"\x1b\[[\d;]*[A-Za-z]|\ufe0f")
_BARE_VALUE = re.compile(rf"(?<![A-Za-z\d])({_VALUE})(?:[SHDCshdc]\b|(?![A-Za-z\d]))")
_NUMBERING = re.compile(r"\d+(?:st|nd|rd|th)?|[\[\]',]")
_ENGLISH = "two three four five six seven eight nine ten jack queen king ace".split()
_VALUE_OF = dict(zip([*_ENGLISH, "valet", "dame", "roi", "as"], VALUES + VALUES[-4:], strict=True))


def plain(text: str) -> str:
    """Return text without colours, and with the deck's own signs for the suits."""
    if "\x1b" in text or "\ufe0f" in text:
        text = _COLOUR.sub("", text)
    return text.replace("♥", "♡").replace("♦", "♢").replace("♤", "♠").replace("♧", "♣")


def form_of(line: str) -> str:
    """Return a line without what changes from turn to turn.

    >>> form_of("I took your 2nd card, 10♠")
    'I took your card'
    """
    return " ".join(_NUMBERING.sub(" ", CARD.sub(" ", line)).split())


class Screen:
    """What was printed between two of Human's choices."""

    def __init__(self, printed: str) -> None:
        self.text = plain(printed)

    @cached_property
    def rows(self) -> list[Cards]:
        return [tuple(CARD.findall(row)) for row in _ROW.findall(self.text)]

    def shows(self, hand: Cards) -> bool:
        """Return whether one row of cards, or several that follow each other, are that hand."""
        for start in range(len(self.rows))[::-1]:
            cards: Cards = ()
            for row in self.rows[start:]:
                cards += row
                if len(cards) >= len(hand):
                    break
            if len(cards) == len(hand) and in_order(cards) == hand:
                return True
        return False

    def may_show(self, hand: Cards) -> bool:
        """Return whether hand could be shown in another form, such as a drawing or words."""
        rest = CARD.sub(" ", self.text)
        values = {*_BARE_VALUE.findall(rest), *map(_VALUE_OF.get, re.findall(r"\w+", rest.lower()))}
        pictures = sum("\U0001f0a1" <= sign <= "\U0001f0de" for sign in rest)
        return pictures >= len(hand) or all(card[:-1] in values for card in hand)

    def sentence_with(self, card: str) -> str:
        """Return a line with words and this card alone, unless it is one of a list. Or ''."""
        lines = [line for line in self.text.split("\n") if len(CARD.findall(line)) == 1]
        forms = Counter(map(form_of, lines))
        for line in lines:
            if card in line and forms[form := form_of(line)] == 1 and any(map(str.isalpha, form)):
                return line.strip()
        return ""
