"""The rules of Old Maid that an edition can change."""

import random
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from enum import StrEnum

from cardlab.cards import RANKS, SUITS
from cardlab.checking.edition import one_of, refusal

VALUES = (*RANKS[1:], RANKS[0])
SUIT_SIGNS = "".join(SUITS.values())
CARDS = tuple(value + suit for value in VALUES for suit in SUIT_SIGNS)
# The deck's spelling of the signs that a keyboard is more likely to offer.
SAME_SUITS = str.maketrans("♥♦♤♧", "♡♢♠♣", "\ufe0f")


class Who(StrEnum):
    HUMAN = "Human"
    ROBOT = "Robot"

    @property
    def other(self) -> "Who":
        return Who.ROBOT if self is Who.HUMAN else Who.HUMAN


class First(StrEnum):
    """Who takes the first card."""

    EITHER = "either"
    HUMAN = "human"
    ROBOT = "robot"


class Deal(StrEnum):
    """Who is dealt the first card."""

    OTHER_FIRST = "other first"
    EITHER = "either"


@dataclass(frozen=True)
class Rules:
    """The defaults are the standard game."""

    removed: str = "J♣"
    first: First = First.EITHER
    deal: Deal = Deal.OTHER_FIRST

    def changed(self, settings: Mapping[str, object]) -> "Rules":
        """Return these rules as an edition's settings change them, or raise CardlabError."""
        values = asdict(self) | dict(settings)
        removed = str(values["removed"]).translate(SAME_SUITS)
        if removed not in CARDS:
            allowed = 'any card: 2 to 10, J, Q, K or A, then one of ♠ ♡ ♢ ♣, such as "Q♣"'
            raise refusal("rules.removed", values["removed"], allowed)
        first = one_of("rules.first", values["first"], list(First))
        return Rules(removed, first, one_of("rules.deal", values["deal"], list(Deal)))

    def deck(self) -> list[str]:
        """Return the 51 cards, value by value."""
        return [card for card in CARDS if card != self.removed]

    def mixed_deck(self, seed: int) -> list[str]:
        """Return the deck in the order that a seed gives."""
        return random.Random(seed).sample(self.deck(), len(CARDS) - 1)

    @property
    def starters(self) -> tuple[Who, ...]:
        """Those who may take the first card."""
        return (Who.HUMAN, Who.ROBOT) if self.first is First.EITHER else (Who[self.first.name],)

    def is_odd(self, card: str) -> bool:
        """Return whether card has the value of which one card is left without a partner."""
        return card[:-1] == self.removed[:-1]

    def in_words(self) -> list[str]:
        """Return all that a learner needs to know, a paragraph at a time."""
        dealt = {
            Deal.OTHER_FIRST: "Human, the other player, gets the first card.",
            Deal.EITHER: "Either may get the first card.",
        }
        starts = "Either may" if self.first is First.EITHER else f"{self.first.title()} must"
        return [
            f"The deck has no {self.removed}. So one {self.removed[:-1]} can never be paired: "
            "that card is the Old Maid.",
            f"1. Robot, the dealer, deals all the cards, one each in turn. {dealt[self.deal]}",
            "2. Both discard their pairs: two cards of the same value. Of three, one stays.",
            "3. They take turns to take one card from the other's hand, and discard any pair that "
            f"it makes. {starts} go first.",
            "4. Before each choice, Human is shown their own hand, and never Robot's cards. Human "
            "chooses a position, counting from 1. Robot picks at random.",
            "5. The first to have no cards wins, even if that is so before the first turn. "
            "The game then ends, and says who won.",
        ]


STANDARD = Rules()
