"""Reading cards off what a play prints: what Human is shown, and what Human is told."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from unicodedata import combining, normalize

from cardlab.assignments.old_maid.position import Cards, in_order
from cardlab.assignments.old_maid.rules import SAME_SUITS, SUIT_SIGNS, VALUES, Who

_VALUE = "10|[2-9JQKA]"
CARD = re.compile(f"(?:{_VALUE})[{SUIT_SIGNS}]")
_UNUSUAL = re.compile(f"[^\\0-\\x7f{SUIT_SIGNS}]")
_COLOURS = re.compile(r"\x1b\[[\d;]*[A-Za-z]")
_FRENCH_FACES = ["valet", "dame", "roi", "as"]
_VALUE_WORDS = dict(
    zip(
        "two three four five six seven eight nine ten jack queen king ace".split() + _FRENCH_FACES,
        (*VALUES, *VALUES[-4:]),
        strict=True,
    )
)
_SUIT_WORDS = dict(
    zip("spade heart diamond club pique coeur carreau trefle".split(), SUIT_SIGNS * 2, strict=True)
)
_SPELT = re.compile(
    rf"\b({_VALUE}|{'|'.join(_VALUE_WORDS)}) (?:of|de) ({'|'.join(_SUIT_WORDS)})[sx]?\b", re.I
)
_OF_A_SUIT = re.compile(f" (?:of|de) (?:{'|'.join(_SUIT_WORDS)})", re.I)
# Cards that only spaces, commas, quotes and brackets part.
_ROW = re.compile(rf"{CARD.pattern}(?:[ \t,'\"\[\]()]*{CARD.pattern})*")
_BARE = re.compile(rf"(?<![A-Za-z\d])({_VALUE})(?:[SHDCshdc]\b|(?![A-Za-z\d]))")
_LONE_LETTER = re.compile(f"[JQK](?![{SUIT_SIGNS}]|[a-z][a-z])")
_FACE = re.compile(r"\b(jack|queen|king|ace|valet|dame|roi)\b|[\U0001f0a1-\U0001f0de]", re.I)
_WORD = re.compile("[A-Za-z]{2}")
_HUMAN_SPEAKS = re.compile(r"(?i)\b(human|you)\W*$")
_NUMBERING = re.compile(r"\d+(?:st|nd|rd|th)?|[\[\]',]")
_TOOK = re.compile(
    r"\b(?:(?P<handed>here it is|la voila)\W+(?:it is|it's|c'est)|"
    r"(?:(?P<human>you|human|vous|tu)|robot|computer|i|j)"
    r"(?:'ve|'ai| have| has| just| avez| as| a)* "
    r"(?:took|takes?|taken|drew|draws?|drawn|pick(?:s|ed)?|got|chose|received|stole|"
    r"pris|pioche|tire|choisi|recu))"
    r"(?:[ :'\"\[(]|\b(?:up|the|a|my|your|this|card|from|me|you|le|la|un|une|ma|votre|carte)\b)+"
    rf"(?P<card>{CARD.pattern})(?!\W*(?:and |et )?{CARD.pattern})",
    re.I,
)


@lru_cache(maxsize=64)
def plain(text: str) -> str:
    """Return text without colours and accents, and with each card as the deck spells it.

    >>> plain('\\x1b[31m10♥\\x1b[0m, Queen of Clubs, 2 de trèfle')
    '10♡, Q♣, 2♣'
    """
    if "\x1b" in text:
        text = _COLOURS.sub("", text)
    text = _UNUSUAL.sub(lambda letter: _usual(letter[0]), text)
    if _OF_A_SUIT.search(text):
        text = _SPELT.sub(_as_in_the_deck, text)
    return text


@lru_cache(maxsize=256)
def _usual(letter: str) -> str:
    parts = normalize("NFKD", letter.translate(SAME_SUITS).replace("œ", "oe").replace("’", "'"))
    return "".join(part for part in parts if not combining(part))


def _as_in_the_deck(spelt: re.Match[str]) -> str:
    return _VALUE_WORDS.get(spelt[1].lower(), spelt[1].upper()) + _SUIT_WORDS[spelt[2].lower()]


@lru_cache(maxsize=8)
def rows_of_cards(text: str) -> list[Cards]:
    return [tuple(CARD.findall(row)) for row in _ROW.findall(text)]


@lru_cache(maxsize=64)
def shows(text: str, hand: Cards) -> bool:
    """Return whether one row of cards, or several that follow each other, are just that hand."""
    rows = rows_of_cards(text)
    for start in range(len(rows))[::-1]:
        cards: Cards = ()
        for row in rows[start : start + len(hand)]:
            cards += row
            if len(cards) >= len(hand):
                break
        if len(cards) == len(hand) and in_order(cards) == hand:
            return True
    return False


def may_show(text: str, hand: Cards) -> bool:
    """Return whether text could show hand in a form of its own, such as a drawing."""
    rest = CARD.sub(" ", text)
    faces = [_VALUE_WORDS.get(word.lower(), "") for word in _FACE.findall(rest)]
    unnamed = faces.count("")
    return unnamed >= len(hand) or {card[:-1] for card in hand} <= {*_BARE.findall(rest), *faces}


def line_of_values(text: str, hand: Cards, unless: Cards) -> str:
    """Return the text that lists the values of hand without suits, numbered or not, or ''.

    A short list, or one of numbers alone, could be chance. `unless` is a hand that may be listed.
    """
    if len(hand) < 4 or not (_LONE_LETTER.search(text) and any(card[0] in "JQK" for card in hand)):
        return ""
    rest = CARD.sub(" ", text)
    if len(found := list(_BARE.finditer(rest))) < len(hand):
        return ""

    def listings(cards: Cards) -> Iterator[Sequence[re.Match[str]]]:
        values = sorted(card[:-1] for card in cards)
        for step in (1, 2):
            for start in range(len(found) - step * (len(cards) - 1)):
                run = found[start::step][: len(cards)]
                if sorted(each[1] for each in run) == values:
                    yield run

    run = next(listings(hand), None)
    if run is None or any(listings(unless)):
        return ""
    return " ".join(rest[run[0].start() : run[-1].end()].split())


def said_to_be_taken(text: str) -> Iterator[tuple[str, str, Collection[Who]]]:
    """Yield each line that says in plain words which card was taken, the card, and by whom."""
    return filter(None, map(_taking_in, text.split("\n")))


@lru_cache(maxsize=512)
def _taking_in(line: str) -> tuple[str, str, Collection[Who]] | None:
    if not (CARD.search(line) and _WORD.search(line) and (said := _TOOK.search(line))):
        return None
    takers = [Who.HUMAN] if said["human"] or said["handed"] else [Who.ROBOT]
    if _HUMAN_SPEAKS.search(line[: said.start()]):
        takers = list(Who)
    return line.strip(), said["card"].upper(), takers


def lone_cards(text: str) -> Iterator[tuple[str, str]]:
    """Yield each sentence with one card in it, and the card. The lines of a list are left out."""
    lines = [line for line in text.split("\n") if len(CARD.findall(line)) == 1]
    forms = list(map(form_of, lines))
    for line, form in zip(lines, forms, strict=True):
        if forms.count(form) == 1 and any(map(str.isalpha, form)):
            yield line.strip(), CARD.findall(line)[0]


@lru_cache(maxsize=2048)
def form_of(line: str) -> str:
    """Return a line without what changes from turn to turn."""
    return " ".join(_NUMBERING.sub(" ", CARD.sub(" ", line)).split())
