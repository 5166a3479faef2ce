"""Exact chances of winning, counted from the rules."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import comb, perm
from typing import get_args

from cardlab.assignments.twenty_one.endings import IN_DECK, Way, meetings, way
from cardlab.errors import CardlabError

__all__ = ["old_maid", "twenty_one"]


@dataclass(frozen=True)
class TwentyOneOdds:
    """The chance of each way that a game can end. The five add up to 1."""

    dealer_busts: Fraction
    player_higher: Fraction
    player_busts: Fraction
    dealer_higher: Fraction
    tie: Fraction

    @property
    def player_wins(self) -> Fraction:
        return self.dealer_busts + self.player_higher

    @property
    def dealer_wins(self) -> Fraction:
        return self.player_busts + self.dealer_higher + self.tie


@dataclass(frozen=True)
class OldMaidOdds:
    """The chance that each side wins."""

    human_wins: Fraction

    @property
    def robot_wins(self) -> Fraction:
        return 1 - self.human_wins


def twenty_one(stand_on: int = 15) -> TwentyOneOdds:
    """Return the odds when the player draws until their score is at least stand_on.

    >>> round(float(twenty_one().player_wins), 4)
    0.6176
    """
    if stand_on not in range(22):
        raise CardlabError(f"stand_on is a whole number from 0 to 21, not {stand_on!r}.")
    return _twenty_one(stand_on)


@cache
def _twenty_one(stand_on: int) -> TwentyOneOdds:
    deals: Counter[tuple[int, int, int]] = Counter()  # by the two scores and the cards used
    for players, dealers in meetings(stand_on):
        draws = [[(v, d.values[:i].count(v)) for i, v in enumerate(d.values)] for d in dealers]
        for player in players:
            left, player_deals = list(IN_DECK), player.orders
            for value in player.values:
                player_deals *= left[value]
                left[value] -= 1
            used = len(player.values) + len(dealers[0].values)
            by_score = [0] * 31
            for dealer, draw in zip(dealers, draws, strict=True):
                count = dealer.orders
                for value, taken in draw:
                    count *= left[value] - taken
                by_score[dealer.score] += count
            for score, count in enumerate(by_score):
                if count:
                    deals[player.score, score, used] += count * player_deals
    ways: dict[Way, Fraction] = dict.fromkeys(get_args(Way), Fraction(0))
    for (player_score, dealer_score, used), count in deals.items():
        ways[way(player_score, dealer_score)] += Fraction(count, perm(52, used))
    return TwentyOneOdds(**{str(name): chance for name, chance in ways.items()})


def old_maid(first: str = "human") -> OldMaidOdds:
    """Return the odds when first, "human" or "robot", takes the first card.

    >>> round(float(old_maid().human_wins), 4)
    0.4892
    """
    if first not in ("human", "robot"):
        raise CardlabError(f'first is "human" or "robot", not {first!r}.')
    wins = Fraction(0)
    for shared, chance in _shared_values().items():
        # Human is dealt 26 cards and discards in twos, so an odd number shared means the jack too.
        first_has_jack = (shared % 2 == 1) == (first == "human")
        first_wins = _mover_wins(shared, first_has_jack)
        wins += chance * (first_wins if first == "human" else 1 - first_wins)
    return OldMaidOdds(wins)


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
