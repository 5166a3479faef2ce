"""Writing down a value as it is now, without running the learner's code or using anything up."""

import re
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from types import FunctionType
from typing import Any

from cardlab.cards import face

_LONGEST = 1_500  # enough for a whole deck
_MOST_CARDS = 104
_DEEPEST = 6


@dataclass(frozen=True)
class Value:
    """A value at one moment: as text, and by the names of its cards if it is a card or a hand."""

    text: str
    cards: tuple[str, ...] = ()
    hand: bool = False
    parts: tuple["Value", ...] = ()  # of a short list or tuple that holds a hand


def snapshot(value: Any, *, inner: bool = False) -> Value:
    """Return value as it is now.

    >>> snapshot([['spades', 1], ['hearts', 12]]).cards
    ('A♠', 'Q♡')
    """
    if type(value) is list and 2 < len(value) <= _MOST_CARDS and set(map(type, value)) == {str}:
        if all(map(face, value)):  # a hand of Old Maid, whose cards are their own names
            return Value(written(value, _LONGEST), tuple(value), hand=True)
    text = written(value, _LONGEST)
    if type(value) in (list, tuple, str) and (card := face(value)):
        return Value(text, (str(card),))
    if type(value) not in (list, tuple):
        return Value(text)
    faces = [face(item) for item in value] if len(value) <= _MOST_CARDS else []
    if faces and all(faces):
        return Value(text, tuple(map(str, faces)), hand=True)
    if len(value) <= 4 and not inner:
        parts = tuple(snapshot(item, inner=True) for item in value)
        if any(part.hand for part in parts):
            return Value(text, parts=parts)
    return Value(text)


def written(value: object, longest: int) -> str:
    """Return value much as repr would, cut to a length, and the same on every run.

    >>> written({'b': {2, 1}, 'a': iter([])}, 50), written(list(range(99)), 9)
    ("{'b': {1, 2}, 'a': <list_iterator>}", '[0, 1, 2,…')
    """
    text = ""
    if type(value) is list and len(value) < 60 and set(map(type, value)) == {str}:
        if max(map(len, value)) < _LONGEST:  # a hand, which is written at every step of a game
            return text[:longest] + "…" if len(text := repr(value)) > longest else text
    for piece in _pieces(value, _DEEPEST):
        text += piece
        if len(text) > longest:
            return text[:longest] + "…"
    return text


def _pieces(value: Any, depth: int) -> Iterator[str]:
    kind = type(value)
    if kind is str:
        yield repr(value[:_LONGEST])
    elif kind is int:
        yield repr(value) if value.bit_length() < 2_000 else "<a huge number>"
    elif depth == 0:
        yield "…"
    elif kind is list:
        yield from _listed("[", value, "]", depth)
    elif kind is tuple:
        yield from _listed("(", value, ",)" if len(value) == 1 else ")", depth)
    elif kind in (set, frozenset) and value:
        items = ("".join(islice(_pieces(x, depth - 1), 50)) for x in islice(value, 500))
        yield "{" + ", ".join(sorted(items, key=lambda text: (len(text), text))) + "}"
    elif issubclass(kind, dict):
        yield "{"
        for position, (key, item) in enumerate(dict.items(value)):
            yield ", " if position else ""
            yield from _pieces(key, depth - 1)
            yield ": "
            yield from _pieces(item, depth - 1)
        yield "}"
    elif issubclass(kind, list | tuple | deque):
        base: Any = next(base for base in (list, tuple, deque) if issubclass(kind, base))
        yield from _listed(f"{kind.__name__}(", base.__iter__(value), ")", depth)
    elif kind is FunctionType:
        yield f"<function {value.__name__}>"
    elif kind.__module__.partition(".")[0] in sys.stdlib_module_names:
        try:
            text = repr(value)
        except Exception:
            text = "<"
        yield f"<{kind.__name__}>" if re.search(r"^<(?!class)| at 0x", text) else text
    else:
        yield f"{kind.__name__}("
        fields = object.__getattribute__(value, "__dict__") if kind.__dictoffset__ else {}
        for position, (name, item) in enumerate(fields.items()):
            yield f", {name}=" if position else f"{name}="
            yield from _pieces(item, depth - 1)
        yield ")" if fields else "…)"


def _listed(left: str, items: Iterable[object], right: str, depth: int) -> Iterator[str]:
    yield left
    for position, item in enumerate(items):
        if position:
            yield ", "
        yield from _pieces(item, depth - 1)
    yield right
