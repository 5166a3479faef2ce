"""Reading a value that a learner has typed, and comparing it with the real one. Nothing is run."""

import ast
import re
import warnings
from collections.abc import Iterable

from cardlab.errors import CardlabError

LONGEST = 2_000

_KEYBOARD = str.maketrans("‘’“”−♥♦♤♧", "''\"\"-♡♢♠♣", "\ufe0f")
_SUIT_LETTERS = str.maketrans("♠♡♢♣", "SHDC")
_LOWER_CASE_SUIT = re.compile(r"\b(\d+|[AJQK])?[shdc]\b")


def cleaned(text: str) -> str:
    """Return text with a keyboard's own quotes and signs, or raise CardlabError if it is huge."""
    if len(text) > LONGEST:
        raise CardlabError("That is far longer than the answer needs to be.")
    return text.translate(_KEYBOARD).strip()


def literal(text: str) -> object:
    """Return the value that text spells in Python, or raise CardlabError."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.literal_eval(text.strip())
    except Exception:
        raise CardlabError(
            "That cannot be read as a Python value. Text needs quotes, a list needs [ ] and "
            "commas, and True, False and None start with a capital."
        ) from None


def is_literal(text: str) -> bool:
    try:
        literal(text)
    except CardlabError:
        return False
    return True


def number_in(text: str) -> float | None:
    """Return the number that text spells, or None.

    >>> number_in("1,200"), number_in("8.5 %"), number_in("nan")
    (1200.0, 8.5, None)
    """
    found = re.fullmatch(r"([-+]?(\d{1,3}(,\d{3})+|\d*)\.?\d*) ?%?", text)
    return float(found[1].replace(",", "")) if found and re.search(r"\d", text) else None


def has_suits(text: str) -> bool:
    return text != text.translate(_SUIT_LETTERS)


def spells(typed: str, value: str) -> bool:
    """Return whether typed is value, but for spacing, the kind of quotes and suits as letters.

    >>> spells('[ "10s",2 ]', "['10♠', 2]"), spells("'2'", "2")
    (True, False)
    """
    if has_suits(value):
        typed, value = (_with_letters(text) for text in (typed, value))
    return _evenly_spaced(typed) == _evenly_spaced(value)


def means(typed: str, value: str) -> bool:
    """Return whether typed is value with other capitals or quotes, and is no other Python value.

    >>> means("[2s, 3h]", "['2♠', '3♡']"), means("true", "True"), means("10", "'10'")
    (True, True, False)
    """
    if is_literal(typed) and is_literal(value) and type(literal(typed)) is not type(literal(value)):
        return False
    typed, value = (_evenly_spaced(_with_letters(text)).casefold() for text in (typed, value))
    if is_literal(typed) and is_literal(value):
        return typed == value
    return typed.replace("'", "") == value.replace("'", "")


def matching(typed: str, value: str, wrong: Iterable[str]) -> str | None:
    """Return the one of value and the known wrong values that typed is, or None."""
    known = [value, *wrong]
    return next((each for fits in (spells, means) for each in known if fits(typed, each)), None)


def refuse_nonsense(typed: str, value: str) -> None:
    """Raise CardlabError if typed cannot be an honest try at a value such as this."""
    if number_in(typed) is not None or is_literal(typed):
        return
    if number_in(value) is not None:
        raise CardlabError("That is not a number. Type the number alone, in digits.")
    if is_literal(value):
        literal(typed)
    if not re.search(r"[\w♠♡♢♣]", typed):
        raise CardlabError("That has no letters or digits in it. Type what you expect to see.")


def _with_letters(text: str) -> str:
    lettered = text.translate(_SUIT_LETTERS)
    return _LOWER_CASE_SUIT.sub(lambda found: found[0].upper(), lettered)


def _evenly_spaced(text: str) -> str:
    lines = [" ".join(line.split()) for line in text.replace('"', "'").strip().split("\n")]
    return re.sub(r" ?([][(){},:]) ?", r"\1", "\n".join(lines))
