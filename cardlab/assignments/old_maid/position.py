"""The engine of Old Maid: a position, and the positions that legal turns lead to."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from cardlab.assignments.old_maid.rules import Who

Cards = tuple[str, ...]


def in_order(cards: Cards) -> Cards:
    """Return cards in the one order in which hands are compared."""
    return tuple(sorted(cards))


def without_pairs(hand: Cards, keep: Collection[str] = ()) -> Cards:
    """Return what a discard leaves. Of three of a kind, one that is in `keep` stays.

    >>> without_pairs(('2♠', '5♠', '2♡', '2♣', '9♢', '9♠'), keep=('2♡',))
    ('2♡', '5♠')
    """
    left: dict[str, str] = {}
    for card in sorted(in_order(hand), key=keep.__contains__):
        if left.pop(value := card[:-1], None) is None:
            left[value] = card
    return in_order(tuple(left.values()))


class Turn(NamedTuple):
    """One card taken. The hands are the taker's and the giver's, as they were before."""

    taker: Who
    card: str
    pair: Cards  # the two cards that were discarded, or none
    takers: Cards
    givers: Cards

    @property
    def with_card(self) -> Cards:
        """The taker's hand before the discard."""
        return in_order((*self.takers, self.card))


class Position(NamedTuple):
    """Both hands between two turns, and the turns that led to them."""

    human: Cards
    robot: Cards
    mover: Who
    turns: tuple[Turn, ...] = ()

    def hand(self, who: Who) -> Cards:
        return self.human if who is Who.HUMAN else self.robot

    @property
    def winner(self) -> Who | None:
        if self.human and self.robot:
            return None
        return Who.ROBOT if self.human else Who.HUMAN

    @property
    def awaits_choice(self) -> bool:
        return self.mover is Who.HUMAN and not self.winner

    @property
    def is_decided(self) -> bool:
        """Whether the game ends with no more choices of Human's, whatever Robot picks."""
        return not any(each.awaits_choice and len(each.robot) > 1 for each in self.unasked())

    def after(self, card: str) -> "Position":
        """Return the position after the mover takes card."""
        taker = self.mover
        humans = taker is Who.HUMAN
        takers, givers = (self.human, self.robot) if humans else (self.robot, self.human)
        value, mate = card[:-1], None
        for held in takers:
            if held[:-1] == value:
                mate = held
                break
        turn = Turn(taker, card, (card, mate) if mate else (), takers, givers)
        takers = _without(takers, mate) if mate else turn.with_card
        givers = _without(givers, card)
        if humans:
            return Position(takers, givers, Who.ROBOT, (*self.turns, turn))
        return Position(givers, takers, Who.HUMAN, (*self.turns, turn))

    def following(self) -> Iterator["Position"]:
        """Yield the position after each legal turn."""
        if not self.winner:
            yield from map(self.after, self.hand(self.mover.other))

    def unasked(self) -> Iterator["Position"]:
        """Yield this position, and each that a game can go on to without a question to Human."""
        yield self
        # Nobody need ask for a choice of one.
        if self.mover is Who.ROBOT or len(self.robot) == 1:
            for later in self.following():
                yield from later.unasked()


def _without(cards: Cards, card: str) -> Cards:
    place = cards.index(card)
    return cards[:place] + cards[place + 1 :]
