"""A position in Old Maid, and the positions that legal turns lead to."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

Who = Literal["Human", "Robot"]
Cards = frozenset[str]

OTHER: dict[Who, Who] = {"Human": "Robot", "Robot": "Human"}


@dataclass(frozen=True)
class Turn:
    taker: Who
    card: str
    pair: tuple[str, ...]  # the two cards that were discarded, or none


@dataclass(frozen=True)
class Table:
    """A position. `chosen` is what Human has asked for and not yet been seen to take."""

    human: Cards
    robot: Cards
    turns: tuple[Turn, ...] = ()
    mover: Who | None = None  # either may go first
    chosen: tuple[str, ...] = ()

    def hand(self, who: Who) -> Cards:
        return self.human if who == "Human" else self.robot

    @property
    def winner(self) -> Who | None:
        return next((who for who in OTHER if not self.hand(who)), None)

    @property
    def views(self) -> list[Cards]:
        """Both hands, and the last taker's hand as it was before the discard."""
        before = [self.hand(turn.taker) | set(turn.pair) for turn in self.turns[-1:]]
        return [self.human, self.robot, *before]

    def after(self, taker: Who, card: str) -> "Table":
        mates = [held for held in self.hand(taker) if held[:-1] == card[:-1]]
        turn = Turn(taker, card, (card, mates[0]) if mates else ())
        takers, givers = self.hand(taker) ^ {*turn.pair[1:]}, self.hand(OTHER[taker]) - {card}
        takers = takers if mates else takers | {card}
        hands = (takers, givers) if taker == "Human" else (givers, takers)
        return Table(*hands, (*self.turns, turn), OTHER[taker])

    def undone(self) -> "Table":
        """Return the position before the last turn."""
        last = self.turns[-1]
        takers, givers = self.views[-1] - {last.card}, self.hand(OTHER[last.taker]) | {last.card}
        hands = (takers, givers) if last.taker == "Human" else (givers, takers)
        return Table(*hands, self.turns[:-1], last.taker)

    def following(self) -> Iterator["Table"]:
        """Yield the position after each legal turn."""
        if not self.winner and self.mover != "Robot":
            # Nobody need ask for a choice of one.
            for card in self.chosen or (self.robot if len(self.robot) == 1 else ()):
                yield self.after("Human", card)
        if not self.winner and self.mover != "Human":
            for card in sorted(self.human):
                yield self.after("Robot", card)

    def within(self, turns: int) -> Iterator["Table"]:
        """Yield this position, and then those that up to so many turns lead to."""
        tables: Iterable[Table] = [self]
        for _ in range(turns):
            tables = list(tables)
            yield from tables
            tables = (later for table in tables for later in table.following())
        yield from tables
