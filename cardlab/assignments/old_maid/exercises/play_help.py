"""What a learner is told about Old Maid's play: its parts, its hints and its known mistakes."""

from enum import Enum

from cardlab.assignments.old_maid.fouls import Breach
from cardlab.assignments.old_maid.observer import Helper
from cardlab.assignments.old_maid.one_game import PlaySign
from cardlab.assignments.old_maid.rules import First
from cardlab.checking.edition import Edition
from cardlab.checking.faults import Mistake

PARTS = (
    "Deal, show Human's hand, and discard the pairs",
    "Human's turn: show the hand, ask for a position, take that card, discard",
    "Robot's turn: take a card at random, discard",
    "Repeat the turns while both have cards",
    "Say who won",
)


def hints(edition: Edition) -> list[str]:
    first = edition.rules.first
    starts = "" if first is First.EITHER else f" {first.title()} must go first."
    return [
        "Write one turn for Human first: show the hand, ask for a position, move that card from "
        "Robot's hand to Human's, and discard.",
        f"Human counts from 1 and Python from 0. And {edition.name(Helper.DISCARD)} gives back a "
        "new list, which you have to keep.",
        "Robot's turn is the same, with a random position in place of the question.",
        f"Put one turn inside a loop, with a variable that says whose turn it is.{starts} Taking "
        "a card can empty either hand, so what must be true of both for the loop to go on?",
    ]


def mistakes(edition: Edition) -> dict[object, Mistake]:
    """Return them, by what the game was seen to do."""
    ask, discard, display = map(edition.name, (Helper.ASK, Helper.DISCARD, Helper.DISPLAY))
    known: dict[Enum, tuple[str, str]] = {
        Breach.GOES_ON: (
            "it does not notice an empty hand.",
            "A hand can be empty before the first turn, or because its last card was taken. "
            "Do you look at both hands before every turn?",
        ),
        Breach.STOPS_EARLY: (
            "the game ends too soon.",
            "The game lasts until a hand is empty. What makes your loop stop?",
        ),
        Breach.CARD_STAYS: (
            "the card that is taken stays in the other hand too.",
            "Reading a card with [ ] leaves it in its list. Which line takes it out?",
        ),
        Breach.CARD_LOST: (
            "the card that is taken never arrives.",
            "Which line adds the card to the taker's hand?",
        ),
        Breach.PAIR_STAYS: (
            "a pair stays in a hand.",
            f"Do you call {discard} after every card? It returns a new list: do you keep it?",
        ),
        Breach.OPENING_PAIRS: (
            "the pairs that were dealt stay in a hand.",
            f"{discard} returns a new list. Do you keep it, for both players, before they begin?",
        ),
        Breach.NEXT_CARD: (
            "Human's choice is used as it is, to pick from the list.",
            "Human counts from 1. What goes in the brackets to get the first card of a list?",
        ),
        Breach.WRONG_CARD: (
            "the card that Human gets is not the one at the chosen position.",
            f"Follow the number that {ask} returns. How does it pick a card from the list?",
        ),
        Breach.RANGE: (
            f"{ask} is given the wrong number.",
            "Whose cards does Human choose among, and how many are there at that moment?",
        ),
        Breach.TWICE: (
            "one player takes two turns in a row.",
            "What says whose turn it is, and does it change after every turn?",
        ),
        Breach.STARTER: (
            "the other player should go first.",
            "Whose turn is it when your loop begins?",
        ),
        Breach.ROBOT_SEEN: (
            "Robot's hand is on the screen.",
            "Human must choose blind. Which line prints cards that Robot holds?",
        ),
        Breach.HAND_UNSEEN: (
            "Human chooses without seeing the hand that they hold.",
            "The hand changes in every turn. Which list do you show just before the question?",
        ),
        Breach.MISREPORTED: (
            "the card that is announced is another one.",
            "Hands change, and are shuffled. Does a variable still hold the card that was taken?",
        ),
        PlaySign.PRINTS_NONE: (
            "the result of a function that returns nothing is printed.",
            f"A function such as {display} does its own printing. What does it give to a print "
            "around it?",
        ),
        PlaySign.WRONG_WINNER: (
            "the wrong winner is named.",
            "The one with no cards left wins. Which hand does your ending look at?",
        ),
        PlaySign.SAME_ENDING: (
            "the ending does not follow from who won.",
            "After the loop, how can you tell which hand is empty? And do you print who has won?",
        ),
        PlaySign.UNFAIR: (
            "Robot does not pick evenly from the whole hand.",
            "Which positions can your pick be? Is every card of Human's as likely as the others?",
        ),
    }
    if edition.rules.first is First.EITHER:
        del known[Breach.STARTER]
    return {seen: Mistake(*words) for seen, words in known.items()}
