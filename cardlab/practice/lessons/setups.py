"""What the activities of several lessons share."""

from cardlab import twenty_one
from cardlab.twenty_one import Card

# Run first, as those lessons' own cells are.
TWENTY_ONE = """
    from cardlab.twenty_one import deal_card, play, score_hand

    def spades(numbers):
        return [["spades", number] for number in numbers]
"""


def too_short(deck: list[Card]) -> str:
    """Return why no game can be played with deck, or "" if one can."""
    try:
        twenty_one.play(list(deck))
    except IndexError:
        return "The deck runs out before the game is over. Add more cards at the end."
    return ""
