import pytest
from solved import changed

from cardlab import check, twenty_one
from cardlab.assignments.twenty_one.cases import CARDS


@pytest.mark.parametrize(
    ("model", "before", "spoiling"),
    [
        (twenty_one.deal_card, "    hand.append", "if len(hand) == 8: card[1] = 0"),
        (twenty_one.score_hand, "    return total", "if len(hand) > 9: hand[0][0] = 'cups'"),
        (
            twenty_one.play,
            "    # Is the player's",
            "if len(player_hand) > 7: player_hand[0][0] = 0",
        ),
    ],
)
def test_changing_a_card_in_a_rare_case_is_seen_and_spoils_no_later_check(model, before, spoiling):
    assert check(changed(model, (before, f"    {spoiling}\n{before}"))).status == "failed"
    assert list(CARDS.values()) == twenty_one.generate_deck()
