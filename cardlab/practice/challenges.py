"""The last step of the course: each game again, as an edition that no lesson solves."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Challenge:
    """Both names are those of notebooks, and of entries in the saved answers."""

    name: str
    workbook: str  # that offers it
    edition: str


# Every function has a new name, so that marking never takes this notebook for the assignment.
_TWENTY_ONE = """\
assignment = "twenty-one"
solutions = false

[rules]
limit = 23
stand_on = 17
ties = "player"
dealer = "while behind"
result = "scores"

[names]
deal_card = "give_card(hand, deck)"
score_hand = "count_points"
play = "play_round"
"""

_OLD_MAID = """\
assignment = "old-maid"
solutions = false

[rules]
removed = "10♡"
first = "robot"

[names]
deal_cards = "split_deck"
remove_pairs = "discard_pairs"
display_cards = "show_hand"
get_valid_input = "ask_position"
play = "play_match"
"""

CHALLENGES = {
    "twenty-one": Challenge("challenge_twenty_one", "workbook_twenty_one", _TWENTY_ONE),
    "old-maid": Challenge("challenge_old_maid", "workbook_old_maid", _OLD_MAID),
}
