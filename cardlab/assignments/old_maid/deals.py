"""The deals on which play is tried. Each is a seed, so that the stepper can deal it again."""

import random
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice

from cardlab.assignments.old_maid.position import Cards

# Tried first, as it takes 4,025 shuffles on average to find an empty hand. They hold one for each
# value that can be left out of the deck, and some short games of the standard deck.
_LUCKY_SEEDS = (
    565,
    686,
    1351,
    1533,
    1933,
    2112,
    3670,
    3748,
    4583,
    5766,
    166,
    186,
    279,
    287,
    408,
    419,
)
_FURTHER_SEEDS = range(6_000, 60_000)
_SHORT_GAMES = 6


@dataclass(frozen=True)
class Deals:
    """The deals of one deck. `places` are those from which the even hand is dealt."""

    deck: Cards
    places: tuple[int, ...] = tuple(range(0, 51, 2))

    def cards_left(self, seed: int) -> int:
        """Return how many cards the opening discard leaves in the even hand."""
        return _cards_left(self, seed)

    def ordinary(self, number: int) -> list[int]:
        """Return so many deals as they come, the smallest first."""
        return sorted(range(1, number + 1), key=self.cards_left)

    def rare(self) -> list[int]:
        """Return a deal that leaves one hand empty, and then some that leave it two cards."""
        return _rare(self)


@cache
def _rare(deals: Deals) -> list[int]:
    def leaving(cards: int, most: int) -> list[int]:
        seeds = chain(_LUCKY_SEEDS, _FURTHER_SEEDS)
        return list(islice((seed for seed in seeds if _count(deals, seed) == cards), most))

    return [] if len(deals.places) % 2 else leaving(0, 1) + leaving(2, _SHORT_GAMES)


def _count(deals: Deals, seed: int) -> int:
    shuffled, unpaired = list(deals.deck), set[str]()
    random.Random(seed).shuffle(shuffled)
    for place in deals.places:
        unpaired ^= {shuffled[place][:-1]}
    return len(unpaired)


_cards_left = cache(_count)
