"""Reading a value that a learner has typed, and comparing it with the real one. Nothing is run."""

import ast
import re
import warnings
from collections.abc import Iterable
from typing import Any

NOT_A_VALUE = (
    "That cannot be read as a Python value. Text needs quotes, a list needs [ ] and commas, "
    "and True, False and None start with a capital letter."
)

_KEYBOARD = str.maketrans("‘’“”−♥♦♤♧", "''\"\"-♡♢♠♣", "\ufe0f")
_SUIT_LETTERS = str.maketrans("♠♡♢♣", "SHDC")
_LOWER_CASE_SUIT = re.compile(r"\b(\d+|[AJQK])?[shdc]\b")


def cleaned(text: str) -> str:
    """Return text with plain quotes and with the deck's own signs for the suits."""
    return text.translate(_KEYBOARD).strip()


def literal(text: str) -> Any:
    """Return the value of text, of which is_literal is true."""
    with warnings.catch_warnings(action="ignore"):
        return ast.literal_eval(text.strip())


def is_literal(text: str) -> bool:
    try:
        literal(text)
    except (SyntaxError, ValueError, TypeError, MemoryError, RecursionError):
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


def same_text(typed: str, value: str) -> bool:
    """Return whether typed is value, but for spacing, the kind of quotes and suits as letters.

    >>> same_text('[ "10s",2, ]', "['10♠', 2]"), same_text("'2'", "2")
    (True, False)
    """
    if has_suits(value):
        typed, value = (_with_letters(text) for text in (typed, value))
    return _evenly_spaced(typed) == _evenly_spaced(value)


def same_but_for_case(typed: str, value: str) -> bool:
    """Return whether typed is value with other capitals or quotes, and is no other Python value.

    >>> same_but_for_case("[2s, 3h]", "['2♠', '3♡']"), same_but_for_case("10", "'10'")
    (True, False)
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
    tests = same_text, same_but_for_case
    return next((each for same in tests for each in known if same(typed, each)), None)


def why_unreadable(typed: str, value: str) -> str:
    """Return why typed cannot be a try at a value such as this, or "" if it can be."""
    if number_in(typed) is not None or is_literal(typed):
        return ""
    if number_in(value) is not None:
        return "That is not a number. Type only the number, in digits."
    if is_literal(value):
        return NOT_A_VALUE
    if not re.search(r"[\w♠♡♢♣]", typed):
        return "That has no letters or digits in it. Type what you expect to see."
    return ""


def _with_letters(text: str) -> str:
    lettered = text.translate(_SUIT_LETTERS)
    return _LOWER_CASE_SUIT.sub(lambda found: found[0].upper(), lettered)


def _evenly_spaced(text: str) -> str:
    lines = [" ".join(line.split()) for line in text.replace('"', "'").strip().split("\n")]
    return re.sub(r" ?([][(){},:]) ?", r"\1", "\n".join(lines)).replace(",]", "]")
