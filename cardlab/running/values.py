"""Writing down a value as it is now, without running the learner's code or using anything up."""

import sys
from collections import deque
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import count, islice
from types import FunctionType, SimpleNamespace
from typing import Any

from cardlab.cards import face
from cardlab.running.source import is_library_class

_LONGEST = 1_500  # characters: enough for a whole deck
_MOST_ITEMS = 120  # of one list
_MOST_ITEMS_AT_ONCE = 2_000  # of all the lists of one moment
_DEEPEST = 6
_BRIEF = 8  # items
_BRACKETS = {"list": ("[", "]"), "tuple": ("(", ")"), "dict": ("{", "}"), "set": ("{", "}")}


@dataclass(frozen=True)
class Value:
    """A value at one moment. A list, or anything else with parts, has `items` and an identity."""

    kind: str  # the name of its type
    plain: str = ""  # its text, unless that is made from its items
    card: str = ""  # such as "Q♠", if it is a card of either game
    items: tuple["Value", ...] = ()
    labels: tuple[str, ...] = ()  # one for each item: a key and a colon, or a field and "="
    length: int = 0  # more than len(items), if the last were left out
    identity: int = 0  # equal numbers mean the very same list

    @cached_property
    def text(self) -> str:
        """Much as repr would write it, but the same on every run."""
        return self.plain or self._joined([item.text for item in self.items], ", ")

    @cached_property
    def brief(self) -> str:
        """For a learner to read: cards by their names, and only the start of a long list."""
        if self.card or self.plain:
            return self.card or shortened(self.plain, 60)
        texts = [item.brief for item in self.items[:_BRIEF]]
        return self._joined(texts, " " if self.hand else ", ")

    @property
    def hand(self) -> bool:
        """Whether it is a list or tuple of one or more cards, and nothing else."""
        cards = bool(self.items) and all(item.card for item in self.items)
        return cards and self.kind in ("list", "tuple")

    @property
    def cards(self) -> tuple[str, ...]:
        """The names of its cards, if it is a card or a hand."""
        if self.hand:
            return tuple(item.card for item in self.items)
        return (self.card,) if self.card else ()

    def _joined(self, texts: list[str], between: str) -> str:
        if self.labels:
            texts = [label + text for label, text in zip(self.labels, texts, strict=False)]
        if self.length > len(texts):
            texts.append(f"… {self.length - len(texts)} more")
        inside = between.join(texts) + ("," if (self.kind, self.length) == ("tuple", 1) else "")
        left, right = _BRACKETS.get(self.kind) or (f"{self.kind}(", ")")
        return shortened(left + inside + right, _LONGEST)


class Snapshots:
    """Writes down the values of one moment after another. A list keeps its identity throughout."""

    def __init__(self) -> None:
        self._identities = count(1)
        # By id. The live value is kept with its snapshot, so that the id is not used again.
        self._now: dict[int, tuple[object, Value]] = {}
        self.next_moment()

    def next_moment(self) -> None:
        self._earlier, self._now, self._room = self._now, {}, _MOST_ITEMS_AT_ONCE

    def of(self, value: Any, depth: int = 0) -> Value:
        """Return value as it is now."""
        kind, card = type(value), face(value) if type(value) in (str, list, tuple) else None
        # There are many cards, so those inside a list are made once and have no identity.
        if card and (depth or kind is not list):
            return _card(kind is list, value if kind is str else tuple(value))
        if id(value) in self._now:
            return self._now[id(value)][1]
        if (parts := _parts(value)) is None:
            return Value(kind.__name__, _plain(value))
        if depth == _DEEPEST:
            return Value(kind.__name__, "…")
        earlier = self._earlier.get(id(value), (None, None))[1]
        identity = earlier.identity if earlier else next(self._identities)
        self._now[id(value)] = value, Value(kind.__name__, "…", identity=identity)  # inside itself
        length, labels, items = parts
        del items[max(self._room, 0) :]
        self._room -= len(items)
        inside = tuple([self.of(item, depth + 1) for item in items])
        if kind in (set, frozenset):
            inside = tuple(sorted(inside, key=lambda item: (len(item.text), item.text)))
        made = Value(kind.__name__, "", str(card or ""), inside, labels, length, identity)
        made = earlier if earlier and earlier == made else made
        self._now[id(value)] = value, made
        return made


def snapshot(value: object) -> Value:
    """Return value as it is now.

    >>> hand = snapshot([['spades', 1], ['hearts', 12]])
    >>> hand.cards, hand.brief
    (('A♠', 'Q♡'), '[A♠ Q♡]')
    """
    return Snapshots().of(value)


def written(value: object, longest: int) -> str:
    """Return value much as repr would, cut to a length, and the same on every run.

    >>> written({'b': {2, 1}, 'a': iter([])}, 50), written(list(range(99)), 9)
    ("{'b': {1, 2}, 'a': <list_iterator>}", '[0, 1, 2,…')
    """
    return shortened(snapshot(value).text, longest)


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[:longest] + "…"


def fields_of(value: object) -> dict[str, Any]:
    """Return the attributes of an object of the learner's own class, and none of any other."""
    kind = type(value)
    if kind.__dictoffset__ and (kind is SimpleNamespace or not is_library_class(kind)):
        return dict(object.__getattribute__(value, "__dict__"))
    return {}


@cache
def _card(is_list: bool, card: str | tuple[str, int]) -> Value:
    value = list(card) if is_list else card
    return Value(type(value).__name__, repr(value), str(face(card)))


def _parts(value: Any) -> tuple[int, tuple[str, ...], list[Any]] | None:
    """Return how many parts value has, and the labels and values of the first. None: no parts."""
    if isinstance(value, dict):
        pairs = list(islice(dict.items(value), _MOST_ITEMS))
        labels = tuple(f"{written(key, 60)}: " for key, _ in pairs)
        return dict.__len__(value), labels, [item for _, item in pairs]
    base: Any
    for base in (list, tuple, set, frozenset, deque):
        if isinstance(value, base):
            return base.__len__(value), (), list(islice(base.__iter__(value), _MOST_ITEMS))
    if fields := fields_of(value):
        return len(fields), tuple(f"{name}=" for name in fields), list(fields.values())
    return None


def _plain(value: Any) -> str:
    kind = type(value)
    if kind is str:
        return repr(value[:_LONGEST])
    if kind is int and value.bit_length() > 2_000:
        return "<a huge number>"
    if kind is FunctionType:
        return f"<function {value.__name__}>"
    if kind.__module__.partition(".")[0] not in sys.stdlib_module_names:
        return f"{kind.__name__}(…)"
    text = repr(value)
    # What Python writes between < and > holds an address or a path.
    return f"<{kind.__name__}>" if "<" in text and kind is not type else text
