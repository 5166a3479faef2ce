"""Comparing a value that a learner has typed with the real one. Nothing is run."""

import ast
import re
import warnings
from collections.abc import Iterable

_KEYBOARD = str.maketrans('‘’“”"−', "'''''-")


def matching(typed: str, known: Iterable[str]) -> str | None:
    """Return the known value that typed is, but for spaces, capitals and the kind of quotes.

    Quotes around a text that was printed do not matter either.

    >>> matching("[ 3,9, ]", ["[3]", "[3, 9]"]), matching("'2'", ["2"]), matching("'a-b'", ["A-B"])
    ('[3, 9]', None, 'A-B')
    """
    plain = _plain(typed)
    for value in known:
        if _plain(value) == (plain if _is_literal(value) else plain.strip("'")):
            return value
    return None


def number_in(text: str) -> float | None:
    """Return the number that text spells, or None.

    >>> number_in("1,200"), number_in("8.5 %"), number_in("nan")
    (1200.0, 8.5, None)
    """
    found = re.fullmatch(r"([-+]?(\d{1,3}(,\d{3})+|\d*)\.?\d*) ?%?", _plain(text))
    return float(found[1].replace(",", "")) if found and re.search(r"\d", text) else None


def why_unreadable(typed: str, value: str) -> str:
    """Return why typed cannot be a try at a value such as this, or "" if it can be."""
    if value.startswith("[") and not typed.lstrip().startswith("["):
        return "It is a list, so put it inside [ ]."
    if number_in(typed) is not None or _is_literal(typed):
        return ""
    if number_in(value) is not None:
        return "That is not a number. Type only the number, in digits."
    if _is_literal(value):
        return (
            "That cannot be read as a Python value. Text needs quotes, a list needs [ ] and "
            "commas, and True, False and None start with a capital letter."
        )
    if not any(map(str.isalnum, typed)):
        return "That has no letters or digits in it. Type what you expect to see."
    return ""


def _is_literal(text: str) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.literal_eval(text.translate(_KEYBOARD).strip())
    except (SyntaxError, ValueError, TypeError, MemoryError, RecursionError):
        return False
    return True


def _plain(text: str) -> str:
    lines = [" ".join(line.split()) for line in text.translate(_KEYBOARD).strip().split("\n")]
    return re.sub(r" ?([][,]) ?", r"\1", "\n".join(lines)).replace(",]", "]").casefold()
