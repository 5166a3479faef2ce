"""Each lesson's activities, in the order in which its notebook shows them."""

from collections.abc import Mapping, Sequence

from cardlab.practice.activities import Activity
from cardlab.practice.lessons import (
    asking,
    chances,
    dealing,
    decks,
    flowcharts,
    old_maid_deck,
    pairs,
    rules,
    scoring,
    start,
    testing,
    turns,
)

LESSONS: Mapping[str, Sequence[Activity]] = {
    "00_start_here": start.ACTIVITIES,
    "01_cards_and_decks": decks.ACTIVITIES,
    "02_dealing": dealing.ACTIVITIES,
    "03_scoring": scoring.ACTIVITIES,
    "04_playing_twenty_one": rules.ACTIVITIES,
    "05_flowcharts": flowcharts.ACTIVITIES,
    "06_testing": testing.ACTIVITIES,
    "07_old_maid_deck": old_maid_deck.ACTIVITIES,
    "08_pairs": pairs.ACTIVITIES,
    "09_asking_the_player": asking.ACTIVITIES,
    "10_playing_old_maid": turns.ACTIVITIES,
    "11_who_wins": chances.ACTIVITIES,
}
