"""The exact chance that Human wins Old Maid. Which card is out of the deck makes no difference."""

from collections import Counter
from fractions import Fraction
from functools import cache
from math import comb

from cardlab.assignments.old_maid.position import Position, in_order
from cardlab.assignments.old_maid.rules import STANDARD, VALUES, Who

_ODD = STANDARD.removed[:-1] + "♠"
_PAIRED = [value for value in VALUES if not STANDARD.is_odd(value + "♠")]


def human_wins(first: Who) -> Fraction:
    """Return the chance when Human is dealt the first card, and `first` takes the first."""
    wins = Fraction(0)
    for shared, chance in _shared_values().items():
        # Human is dealt 26 cards and discards in twos, so an odd number shared means the odd card.
        wins += chance * _wins(shared, Who.HUMAN if shared % 2 else Who.ROBOT, first)
    return wins


def _shared_values() -> dict[int, Fraction]:
    """Return the chance of each number of values that both hold after the opening discard."""
    deals = Counter({(odd, 0): comb(3, odd) for odd in range(4)})
    for _ in _PAIRED:
        before, deals = deals, Counter()
        for (size, shared), count in before.items():
            for to_human in range(5):
                deals[size + to_human, shared + to_human % 2] += count * comb(4, to_human)
    return {shared: Fraction(deals[26, shared], comb(51, 26)) for shared in range(13)}


@cache
def _wins(shared: int, holder: Who, mover: Who) -> Fraction:
    """Return Human's chance, when both hold so many values and `holder` has the odd card."""
    human, robot = (
        in_order((*(v + suit for v in _PAIRED[:shared]), *([_ODD] if who is holder else [])))
        for who, suit in zip(Who, "♡♢", strict=True)
    )
    position = Position(human, robot, mover)
    if position.winner:
        return Fraction(position.winner is Who.HUMAN)
    nexts = list(position.following())
    after_pairs = sum(
        (_wins(shared - 1, holder, later.mover) for later in nexts if later.turns[-1].pair),
        Fraction(0),
    )
    if holder is mover:
        return after_pairs / len(nexts)
    # Drawing the odd card puts the other side in this very position:
    # p = (after_pairs + (1 - p)) / len(nexts), solved for p.
    return (after_pairs + 1) / (len(nexts) + 1)
