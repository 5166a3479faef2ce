"""What a learner is told about Old Maid's play: its hints, its known mistakes and its doubts."""

from cardlab.assignments.old_maid.referee.game import Helper
from cardlab.assignments.old_maid.referee.violations import Unsure, Wrong
from cardlab.assignments.old_maid.rules import First
from cardlab.checking.edition import Edition
from cardlab.checking.faults import Mistake

# Each is a title and a question.
MISTAKES = {
    Wrong.GOES_ON: (
        "it does not notice an empty hand.",
        "Either hand can be empty before any turn: before Human's, and before Robot's. "
        "Do you test both hands before each of the two turns?",
    ),
    Wrong.STOPS_EARLY: (
        "the game ends too soon.",
        "The game lasts until a hand is empty. What makes your loop stop?",
    ),
    Wrong.KEEPS_ASKING: (
        "a loop with a question in it does not end.",
        "The checker tried Enter, y, n, some numbers and the words in your code. "
        "What should end this loop?",
    ),
    Wrong.NO_MOVE: (
        "the chosen card is not moved.",
        "Which line takes the card out of Robot's hand, and which adds it to Human's? "
        "If a helper makes new lists, do you keep what it returns?",
    ),
    Wrong.CARD_STAYS: (
        "the card that is taken is not removed.",
        "Reading a card from a list leaves it in the list. Which line takes it out?",
    ),
    Wrong.CARD_LOST: (
        "the card that is taken never arrives.",
        "Which line adds the card to the hand of the player who takes it?",
    ),
    Wrong.PAIR_STAYS: (
        "a pair stays in a hand.",
        "Do you call `{remove_pairs}` after every card? It returns a new list: do you keep it?",
    ),
    Wrong.OPENING_PAIRS: (
        "the pairs that were dealt stay in a hand.",
        "`{remove_pairs}` returns a new list. Do you keep it, for both players, before they begin?",
    ),
    Wrong.OTHER_CARD: (
        "the card that Human gets is not the one at the chosen position.",
        "Human counts from 1, and a list counts from 0. "
        "How do you get the index from the number that `{get_valid_input}` returns?",
    ),
    Wrong.RANGE: (
        "{get_valid_input} is given the wrong number.",
        "Whose cards does Human choose from? How many are there at that moment?",
    ),
    Wrong.SWAPPED: (
        "the two hands have changed places.",
        "Which variable has Human's hand, and which has Robot's?",
    ),
    Wrong.TWICE: (
        "one player takes two turns in a row.",
        "What says whose turn it is? Does it change after every turn?",
    ),
    Wrong.STARTER: ("the other player should go first.", "Whose turn is it when your loop begins?"),
    Wrong.ROBOT_SEEN: (
        "Robot's cards are on the screen.",
        "Human must not see the cards that Robot holds. Which card do you want to show?",
    ),
    Wrong.HAND_UNSEEN: (
        "Human chooses without seeing their hand.",
        "The hand changes in every turn. Which list do you show directly before the question?",
    ),
    Wrong.PRINTS_NONE: (
        "the result of a function that returns nothing is printed.",
        "A function such as `{display_cards}` prints by itself, and returns `None`. "
        "Can you call it on a line of its own?",
    ),
    Wrong.WINNER: (
        "the ending names the loser.",
        "The player with no cards wins. Which hand does your ending test, and what does it print?",
    ),
    Wrong.NO_WINNER: (
        "the ending does not follow from who won.",
        "After the loop, how can you tell which hand is empty? Do you then print who has won?",
    ),
    Wrong.UNFAIR: (
        "Robot does not pick evenly from the whole hand.",
        "Which positions can Robot pick? Does each of Human's cards have the same chance?",
    ),
    Wrong.SAME_DEAL: (
        "the deck is in the same order every time.",
        "Do you call `{shuffle_deck}` before the deal, with no `random.seed` before it?",
    ),
}

DOUBTS = {
    Unsure.ENDING: "The checker cannot tell from the words who is announced as the winner. "
    "Is each of these right?",
    Unsure.PICK: "The checker cannot see where Robot's random number comes from. "
    "Can Robot pick each of Human's cards with the same chance?",
    Unsure.HIDDEN_HANDS: "The hands are not kept as lists of cards, so the game was followed on "
    "the screen. Does Human get the chosen card, and does Robot pick fairly?",
    Unsure.UNREAD_CARDS: "Cards are printed in a form that the checker cannot read. "
    "Is Human's current hand shown before each choice, and never Robot's?",
    Unsure.CUT_SHORT: "The game seems to stop while both still have cards, when only forced turns "
    "are left. By the rules it goes on until a hand is empty. Is that intended?",
    Unsure.STRAY_CARD: "This line names a card that was not taken or discarded. "
    "Is it the right card?",
}


def mistake_of(wrong: Wrong, edition: Edition) -> Mistake | None:
    if wrong not in MISTAKES:
        return None
    names = {role.value: edition.name(role) for role in Helper}
    title, question = MISTAKES[wrong]
    return Mistake(title.format_map(names), question.format_map(names))


def hints(edition: Edition) -> list[str]:
    first = edition.rules.first
    starts = "" if first is First.EITHER else f" {first.title()} must go first."
    return [
        "Write one turn for Human first: show the hand, ask for a position, move that card from "
        "Robot's hand to Human's, and discard.",
        f"Human counts from 1, and Python from 0. {edition.name(Helper.DISCARD)} returns a new "
        "list, which you must keep.",
        "Robot's turn is the same, with a random position in place of the question.",
        f"Put one turn inside a loop, with a variable that says whose turn it is.{starts} Taking "
        "a card can empty either hand. So what must be true of both hands for the loop to go on?",
    ]
