"""The activities of lesson 01."""

from cardlab.practice.activities import Example, Kind, Predict, Write, WrongVersion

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
        wrong=[
            WrongVersion(
                "the range stops one too soon.",
                "`range` stops before its second number. Which number comes after the king's?",
                """
                def face_cards(suit):
                    return [[suit, 11], [suit, 12]]
                """,
            ),
            WrongVersion(
                "the range starts one too soon.",
                "`range` does include its first number. What is the jack's number?",
                """
                def face_cards(suit):
                    return [[suit, 10], [suit, 11], [suit, 12], [suit, 13]]
                """,
            ),
            WrongVersion(
                "both numbers are one too low.",
                "`range` starts at its first number, and stops before its second. What is the "
                "jack's number, and which comes after the king's?",
                """
                def face_cards(suit):
                    return [[suit, 10], [suit, 11], [suit, 12]]
                """,
            ),
        ],
        hints=[
            "The jack is 11, the queen 12 and the king 13.",
            "`range` needs the first number that you want, and then the first that you do not "
            "want.",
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
        name="keep-what-shuffle-returns",
        question="What does this print?",
        code="""
            import random

            numbers = [1, 2, 3]
            numbers = random.shuffle(numbers)
            print(numbers)
        """,
        choices=["The three numbers, shuffled", "[1, 2, 3]", "None"],
        wrong={
            "The three numbers, shuffled": (
                "The list does get shuffled. But then `=` makes `numbers` stand for whatever "
                "`random.shuffle` returns, and it does not return a list."
            ),
            "[1, 2, 3]": (
                "`numbers` does not keep its list, because `=` gives it whatever `random.shuffle` "
                "returns."
            ),
        },
        hints=[
            "`random.shuffle` changes the list that it is given. Does it need to return anything?"
        ],
        explanation=(
            "`random.shuffle` works in place and returns nothing. Python's word for nothing is "
            "`None`, and `=` put that in `numbers`. So call it on a line of its own."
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
                "A seed fixes where the random numbers start. It does not make every later "
                "shuffle the same."
            ),
            "The first and the second": (
                "The second shuffle carries on with the next random numbers, from where the first "
                "left off."
            ),
            "No two": "Setting the same seed again starts the same random numbers again.",
        },
        hints=["Look at the line just above each shuffle."],
        explanation=(
            "The first and the third each come straight after `random.seed(7)`. The second "
            "carries on from where the first left off."
        ),
    ),
    Write(
        name="cards-of-suit",
        question="Write `cards_of_suit`, which picks out the cards of one suit.",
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
            WrongVersion(
                "no card is ever picked.",
                "Which position of a card holds its suit? And when that matches, do you append "
                "the card?",
                """
                def cards_of_suit(deck, suit):
                    return []
                """,
            ),
            WrongVersion(
                "it returns after looking at one card.",
                "`return` ends the function at once. Should it be inside the loop, or after it?",
                """
                def cards_of_suit(deck, suit):
                    cards = []
                    for card in deck:
                        if card[0] == suit:
                            cards.append(card)
                        return cards
                """,
            ),
            WrongVersion(
                "it returns as soon as one card matches.",
                "`return` ends the function at once. Should it be inside the loop, or after it?",
                """
                def cards_of_suit(deck, suit):
                    cards = []
                    for card in deck:
                        if card[0] == suit:
                            cards.append(card)
                            return cards
                """,
            ),
            WrongVersion(
                "each card is wrapped in another list.",
                "A card is a list already. Does `append` need square brackets round it?",
                """
                def cards_of_suit(deck, suit):
                    cards = []
                    for card in deck:
                        if card[0] == suit:
                            cards.append([card])
                    return cards
                """,
            ),
        ],
        hints=[
            "Begin with an empty list, `cards = []`, and end by returning it.",
            "In between, `for card in deck:` looks at each card in turn.",
            "Inside the loop, use `if` to compare `card[0]` with `suit`. Append the card when "
            "they are equal.",
        ],
        explanation=(
            "Start with an empty list, add to it in a loop, and return it after the loop. You "
            "will use this plan again and again."
        ),
    ),
]
