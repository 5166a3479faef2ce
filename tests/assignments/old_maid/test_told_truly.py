"""A report on Old Maid's play tells only of what its run did."""

from solved import changed

from cardlab import check, old_maid

LOOP = "    while len(human) > 0 and len(dealer) > 0:"


def test_a_card_that_pairs_with_one_from_the_deck_is_not_said_to_be_taken_by_robot():
    draws = "    human.append(human[0])\n    human = remove_pairs(human)\n    dealer.append(p[0])\n"
    report = check(changed(old_maid.play, (LOOP, draws + LOOP)))
    assert "Robot takes" not in report.says and "into Human's hand" in report.says


def test_a_crash_that_our_own_blank_reply_causes_is_not_shown():
    ask = "choice = get_valid_input(len(dealer))"
    report = check(changed(old_maid.play, (ask, f"{ask}; choice = int(input())")))
    assert not report.stop and "chosen card" in report.says
