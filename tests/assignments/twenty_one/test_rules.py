import pytest
from solved import changed

from cardlab import CardlabError
from cardlab.assignments.catalogue import ASSIGNMENTS
from cardlab.assignments.twenty_one.cases import EXAMPLE_DECKS, ending_classes
from cardlab.assignments.twenty_one.moves import moves, played
from cardlab.assignments.twenty_one.rules import STANDARD
from cardlab.assignments.twenty_one.wrong_plays import caught_by
from cardlab.twenty_one import play


def deck(*numbers):
    return [[("spades", "hearts")[numbers[:i].count(n)], n] for i, n in enumerate(numbers)]


def test_the_draws_interleave():
    made = moves(deck(2, 10, 3, 5, 4, 2, 9))
    assert [(move.rule, move.to) for move in made[4:]] == [
        (2, "player"),
        (4, "dealer"),
        (2, "player"),
        (7, None),
    ]


@pytest.mark.parametrize(
    ("edit", "numbers", "fault"),
    [
        (
            ("if score_hand(player_hand) < 15", "if score_hand(player_hand) < 12"),
            (10, 10, 2, 9, 5, 3),
            "Rule 2: the fifth card goes to the player, who has 12, which is under 15. "
            "Yours gave it to the dealer.",
        ),
        (
            ("> score_hand", ">= score_hand"),
            (10, 10, 8, 5, 3),
            "Rule 7: both have 18, and the dealer wins a tie. Yours says 'player'.",
        ),
        (("< 15", "<= 15"), (10, 10, 8, 5, 3), ""),
    ],
)
def test_the_first_rule_broken_is_named(edit, numbers, fault):
    assert (
        played(ASSIGNMENTS["twenty-one"].main, changed(play, edit), deck(*numbers)).fault == fault
    )


def test_the_handouts_examples_miss_mistakes_that_other_decks_catch():
    examples = {each.title: each.caught for each in caught_by(EXAMPLE_DECKS)}
    assert examples["The dealer is dealt to first"]
    assert not examples["The player draws at most once"]
    every = [game.deck for group in ending_classes(STANDARD).values() for game in group]
    assert all(each.caught for each in caught_by(every))
    assert not any(each.caught for each in caught_by([]))


def test_a_short_deck_is_refused():
    with pytest.raises(CardlabError, match="runs out after 4"):
        caught_by([deck(2, 3, 4, 5)])
