"""The exact chance that Human wins Old Maid."""

from collections import Counter
from fractions import Fraction
from functools import cache
from math import comb


def human_wins(human_first: bool) -> Fraction:
    """Return the chance, which is the same whichever card is left out of the deck."""
    wins = Fraction(0)
    for shared, chance in _shared_values().items():
        # Human is dealt 26 cards and discards in twos, so an odd number shared means the jack too.
        first_has_jack = (shared % 2 == 1) == human_first
        first_wins = _mover_wins(shared, first_has_jack)
        wins += chance * (first_wins if human_first else 1 - first_wins)
    return wins


def _shared_values() -> dict[int, Fraction]:
    """Return the chance of each number of values that both hold after the opening discard."""
    deals = Counter({(jacks, 0): comb(3, jacks) for jacks in range(4)})
    for _ in range(12):
        before, deals = deals, Counter()
        for (size, shared), count in before.items():
            for to_human in range(5):
                deals[size + to_human, shared + to_human % 2] += count * comb(4, to_human)
    return {shared: Fraction(deals[26, shared], comb(51, 26)) for shared in range(13)}


@cache
def _mover_wins(shared: int, has_jack: bool) -> Fraction:
    if shared == 0:
        return Fraction(not has_jack)
    after_a_pair = 1 - _mover_wins(shared - 1, not has_jack)
    if has_jack:
        return after_a_pair
    # Drawing the jack puts the other side in this very position:
    # p = (shared * after_a_pair + (1 - p)) / (shared + 1), solved for p.
    return (shared * after_a_pair + 1) / (shared + 2)
