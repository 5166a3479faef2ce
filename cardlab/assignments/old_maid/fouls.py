"""The rules that a play of Old Maid can break."""

from dataclasses import dataclass
from enum import Enum

from cardlab.assignments.old_maid.observer import Line


class Breach(Enum):
    """A rule that a play can break, in words that give away no hidden card."""

    HANDS = "The hands are not what the rules make them."
    OPENING_PAIRS = "Pairs are not discarded before the first turn."
    SWAPPED = "The two hands have changed places."
    STARTER = "The wrong player takes the first card."
    RANGE = "Human is asked for the wrong range."
    WRONG_CARD = "Human does not get the chosen card."
    NEXT_CARD = "Human gets the card after the chosen one."
    CARD_STAYS = "A card that was taken is in both hands."
    CARD_LOST = "A card is lost."
    PAIR_STAYS = "A pair is not discarded."
    TWICE = "The turns do not alternate."
    NOT_ASKED = "Human is not asked to choose."
    GOES_ON = "The game goes on after it should be over."
    STOPS_EARLY = "The game stops while both still have cards."
    HAND_UNSEEN = "Human is not shown their present hand before choosing."
    ROBOT_SEEN = "Robot's cards are shown."
    MISREPORTED = "It names a card that was not the one taken."


@dataclass(frozen=True)
class Foul:
    breach: Breach
    detail: str = ""
    line: Line | None = None
    printed: str = ""  # the words on the screen that break the rule

    def __str__(self) -> str:
        return f"{self.breach.value} {self.detail}".strip()
