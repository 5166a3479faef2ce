"""The rules that a play of Old Maid can break."""

from enum import Enum
from typing import NamedTuple


class Wrong(Enum):
    """What can be wrong with a play, in words that give away no hidden card."""

    # The game itself is wrong.
    HANDS = "The hands do not follow the rules."
    OPENING_PAIRS = "Pairs are not discarded before the first turn."
    SWAPPED = "Human is shown Robot's hand, and chooses from the other."
    STARTER = "The wrong player takes the first card."
    RANGE = "Human is asked for the wrong range."
    NO_MOVE = "Human chooses, and no card moves."
    OTHER_CARD = "Human does not get the chosen card."
    CARD_STAYS = "A card is taken, but it also stays where it was."
    CARD_LOST = "A card is lost."
    PAIR_STAYS = "A pair is not discarded."
    TWICE = "The turns do not alternate."
    GOES_ON = "The game goes on after a hand is empty."
    STOPS_EARLY = "The game stops while both still have cards."
    KEEPS_ASKING = "It asks again and again, and the game does not go on."
    WINNER = "The wrong winner is named."

    # The game is right, but something else that the handout asks for is missing.
    HAND_UNSEEN = "Human is not shown their current hand before choosing."
    ROBOT_SEEN = "Robot's cards are shown."
    PRINTS_NONE = "It prints the word None."
    NO_WINNER = "The ending does not tell who won."
    UNFAIR = "Robot's pick is not fair."
    SAME_DEAL = "Every game has the same deal."

    @property
    def is_result(self) -> bool:
        """Whether it is one of the first kind."""
        return list(Wrong).index(self) < list(Wrong).index(Wrong.HAND_UNSEEN)


class Violation(NamedTuple):
    """One thing that is wrong, as one game showed it."""

    wrong: Wrong
    detail: str = ""
    written: int = 0  # for one on the screen: how many pieces of output there were by then


class Unsure(Enum):
    """What a check can leave for a person to decide. Each is the topic of a doubt."""

    ENDING = "Endings that could not be read"
    PICK = "Robot's picks that could not be checked"
    HIDDEN_HANDS = "Hands that are not lists of cards"
    UNREAD_CARDS = "Cards that could not be read"
    CUT_SHORT = "A game that stops before its last turn"
    STRAY_CARD = "A line that names another card"
