"""Telling which step of a turn of Old Maid was left out, from the hands that a play holds.

A slip is a hypothesis: play the last turns again with that step missing, and see whether both
hands come out as the play has them. Hands are sorted tuples, as a slip can double a card.
"""

from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple

Hand = tuple[str, ...]
Slip = Literal["card stays", "card lost", "pair stays"]

SLIPS: tuple[Slip, ...] = ("card stays", "card lost", "pair stays")


class Start(NamedTuple):
    """A turn that is about to be taken."""

    takers: Hand
    givers: Hand
    card: str
    further: int  # how many more turns the play may have taken since


def only_slip(
    starts: list[Start], held: Collection[Hand], shown: Hand | None
) -> tuple[Slip, Start] | None:
    """Return the one slip that leads to hands that are held, and the first start that does so.

    shown is the list that remove_pairs is being given, if it is. The result is None if several
    slips fit, or none, or if turns with no slip fit too.
    """

    def fits(start: Start, slip: Slip | None) -> bool:
        return any(
            (shown in (takers, givers) or shown is None) and takers in held and givers in held
            if discarded
            else takers == shown and givers in held
            for takers, givers, discarded in _outcomes(start, slip, slip)
        )

    def shows(start: Start, slip: Slip) -> bool:
        pairs = any(card[:-1] == start.card[:-1] for card in start.takers)
        return (pairs or slip != "pair stays") and fits(start, slip)

    if any(fits(start, None) for start in starts):
        return None
    fitting = [
        (slip, start)
        for slip in SLIPS
        if (start := next((each for each in starts if shows(each, slip)), None))
    ]
    return fitting[0] if len(fitting) == 1 else None


def _outcomes(
    start: Start, now: Slip | None, later: Slip | None
) -> Iterator[tuple[Hand, Hand, bool]]:
    """Yield both hands, before and after the discard, for this turn and those that may follow."""
    takers, givers, card, further = start
    if now != "card stays":
        place = givers.index(card)
        givers = givers[:place] + givers[place + 1 :]
    if now != "card lost":
        takers = tuple(sorted((*takers, card)))
    yield takers, givers, False
    if now != "pair stays":
        takers = _without_pairs(takers)
    yield takers, givers, True
    if further:
        for card in takers:
            for slip in {later, None}:
                yield from _outcomes(Start(givers, takers, card, further - 1), slip, later)


def _without_pairs(hand: Hand) -> Hand:
    kept: dict[str, str] = {}
    for card in hand:
        if not kept.pop(card[:-1], None):
            kept[card[:-1]] = card
    return tuple(kept.values())
