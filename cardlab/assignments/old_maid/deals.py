"""The deals on which play is tried. Each is a seed, so that the stepper can deal it again."""

import random
from functools import cache
from itertools import chain, islice

from cardlab.assignments.old_maid.position import Cards, without_pairs

# Tried first, as it takes 4,025 shuffles on average to find an empty hand. They hold one for each
# value that can be left out of the deck, and some short games of the standard deck.
_EMPTY_HANDS = (565, 686, 1351, 1533, 1933, 2112, 3670, 3748, 4583, 5766)
_SHORT_GAMES = (166, 186, 279, 287)
_FURTHER_SEEDS = range(6_000, 60_000)


@cache
def cards_left(deck: Cards, seed: int) -> int:
    """Return how many cards the opening discard leaves to the one who is dealt first."""
    shuffled = list(deck)
    random.Random(seed).shuffle(shuffled)
    return len(without_pairs(tuple(shuffled[::2])))


def ordinary(deck: Cards, number: int) -> list[int]:
    """Return so many deals as they come, the smallest first."""
    return sorted(range(1, number + 1), key=lambda seed: cards_left(deck, seed))


def rare(deck: Cards) -> list[int]:
    """Return a deal that leaves one hand empty, and then some that leave it two cards."""

    def leaving(cards: int, most: int) -> list[int]:
        seeds = chain(_EMPTY_HANDS, _SHORT_GAMES, _FURTHER_SEEDS)
        return list(islice((seed for seed in seeds if cards_left(deck, seed) == cards), most))

    return leaving(0, 1) + leaving(2, len(_SHORT_GAMES))
