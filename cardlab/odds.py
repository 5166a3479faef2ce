"""Exact chances of winning, counted from the rules."""

from dataclasses import dataclass
from fractions import Fraction

from cardlab.assignments.old_maid.odds import human_wins
from cardlab.assignments.old_maid.rules import Who
from cardlab.assignments.twenty_one.odds import chances
from cardlab.assignments.twenty_one.rules import STANDARD, Rules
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


def twenty_one(stand_on: int = STANDARD.stand_on) -> TwentyOneOdds:
    """Return the odds when the player draws until their score is at least stand_on.

    >>> round(float(twenty_one().player_wins), 4)
    0.6176
    """
    if stand_on not in range(STANDARD.limit + 1):
        raise CardlabError(
            f"stand_on is a whole number from 0 to {STANDARD.limit}, not {stand_on!r}."
        )
    found = chances(Rules(stand_on=stand_on))
    return TwentyOneOdds(**{ending.name.lower(): chance for ending, chance in found.items()})


def old_maid(first: str = "human") -> OldMaidOdds:
    """Return the odds when first, "human" or "robot", takes the first card.

    >>> round(float(old_maid().human_wins), 4)
    0.4892
    """
    if first not in ("human", "robot"):
        raise CardlabError(f'first is "human" or "robot", not {first!r}.')
    return OldMaidOdds(human_wins(Who[first.upper()]))
