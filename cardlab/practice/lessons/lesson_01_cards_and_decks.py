"""The activities of 01_cards_and_decks.ipynb."""

from cardlab.checking.faults import Mistake
from cardlab.practice.activities import Example, Kind, Predict, Write
from cardlab.practice.snippets import function_in

_MIXED = [["clubs", 4], ["hearts", 9], ["spades", 2], ["hearts", 1]]

ACTIVITIES = [
    Write(
        name="face-cards",
        kind=Kind.COMPLETE,
        question="Fill in the two numbers, so that `face_cards` returns the jack, queen and king.",
        start='''
            def face_cards(suit):
                """Return the jack, queen and king of suit."""
                cards = []
                for number in range(..., ...):
                    cards.append([suit, number])
                return cards
        ''',
        model="""
            def face_cards(suit):
                cards = []
                for number in range(11, 14):
                    cards.append([suit, number])
                return cards
        """,
        cases=[Example("spades"), Example("hearts")],
        hints=[
            "The jack is 11, the queen 12 and the king 13.",
            "`range` needs the first number that you want, and then the number after the last one "
            "that you want.",
        ],
        explanation="`range(11, 14)` starts at 11 and stops before 14.",
    ),
    Predict(
        name="loop-in-a-loop",
        question="Which card does this print?",
        code="""
            cards = []
            for suit in ["clubs", "hearts"]:
                for number in [5, 6, 7]:
                    cards.append([suit, number])
            print(cards[3])
        """,
        choices=["['clubs', 6]", "['clubs', 7]", "['hearts', 5]", "['hearts', 6]"],
        wrong={
            "['clubs', 6]": (
                "The suits do not take turns. The inner loop goes through all its numbers before "
                "the suit changes."
            ),
            "['clubs', 7]": "That is the third card, at position 2. Positions count from 0.",
            "['hearts', 6]": (
                "That would be right if the suits took turns. But the inner loop goes through all "
                "its numbers before the suit changes."
            ),
        },
        hints=["Write the cards down in the order in which they are added. Number them from 0."],
        explanation=(
            "The three clubs take positions 0, 1 and 2. Then the suit changes, and the inner loop "
            "starts again from 5."
        ),
    ),
    Predict(
        name="same-seed",
        question="Which of the three shuffles are in the same order?",
        setup="import random\nfrom cardlab.twenty_one import generate_deck, shuffle",
        code="""
            deck = generate_deck()
            random.seed(7)
            first = shuffle(deck)
            second = shuffle(deck)
            random.seed(7)
            third = shuffle(deck)
            print("first and second:", first == second)
            print("first and third:", first == third)
        """,
        choices=["All three", "The first and the second", "The first and the third", "No two"],
        in_words="The first and the third",
        wrong={
            "All three": (
                "A seed decides where the random numbers start. It does not make every later "
                "shuffle the same."
            ),
            "The first and the second": (
                "The second shuffle uses the next random numbers, so it is different from the "
                "first."
            ),
            "No two": "Setting the same seed again starts the same random numbers again.",
        },
        hints=["Look at the line just above each shuffle."],
        explanation=(
            "The first and the third each come directly after `random.seed(7)`. The second uses "
            "the next random numbers."
        ),
    ),
    Write(
        name="fix-four-of",
        kind=Kind.MEND,
        question="Fix `four_of`, so that it returns the four cards that have this number.",
        start='''
            def four_of(number):
                """Return the four cards that have this number."""
                cards = []
                for suit in ["spades", "clubs", "diamonds", "hearts"]:
                    cards.append(suit, number)
                return cards
        ''',
        model="""
            def four_of(number):
                cards = []
                for suit in ["spades", "clubs", "diamonds", "hearts"]:
                    cards.append([suit, number])
                return cards
        """,
        cases=[Example(7), Example(12)],
        hints=[
            "`append` takes one argument. How many does this call give it?",
            "A card is one list, with two items in it. Which brackets make a list?",
        ],
        explanation="`[suit, number]` is one list, so it is one argument.",
    ),
    Write(
        name="cards-of-suit",
        question="Write `cards_of_suit`, which returns the cards of one suit.",
        start='''
            def cards_of_suit(deck, suit):
                """Return a new list of the cards in deck that have this suit."""
                # Your code here
        ''',
        model="""
            def cards_of_suit(deck, suit):
                cards = []
                for card in deck:
                    if card[0] == suit:
                        cards.append(card)
                return cards
        """,
        cases=[
            Example([["hearts", 9]], "hearts"),
            Example([["clubs", 4], ["hearts", 9]], "hearts"),
            Example(_MIXED, "hearts"),
            Example(_MIXED, "clubs"),
            Example(_MIXED, "diamonds"),
            Example([], "spades"),
        ],
        wrong=[
            Mistake(
                "each card is put inside another list.",
                "A card is a list already. Does `append` need square brackets around it?",
                [
                    function_in("""
                def cards_of_suit(deck, suit):
                    cards = []
                    for card in deck:
                        if card[0] == suit:
                            cards.append([card])
                    return cards
                """)
                ],
            )
        ],
        hints=[
            "Begin with an empty list, `cards = []`, and end by returning it.",
            "Between those lines, `for card in deck:` looks at each card in turn.",
            "Inside the loop, use `if` to compare `card[0]` with `suit`. Append the card when "
            "they are equal.",
        ],
        explanation=(
            "Start with an empty list, add to it in a loop, and return it after the loop. You will "
            "use this plan often."
        ),
    ),
]
