"""Old Maid, solved. A card is a string such as '10♣': a value, then a suit."""

import random

__all__ = [
    "deal_cards",
    "display_cards",
    "get_valid_input",
    "make_deck",
    "play",
    "remove_pairs",
    "shuffle_deck",
    "wait_for_player",
]


def wait_for_player() -> None:
    """Wait until the user presses Enter."""
    input("Press Enter to continue. ")


def make_deck() -> list[str]:
    """Return all the cards but the jack of clubs, value by value."""
    deck = []
    suits = ["\u2660", "\u2661", "\u2662", "\u2663"]
    values = ["2", "3", "4", "5", "6", "7", "8", "9", "10"]
    values = values + ["J", "Q", "K", "A"]
    for value in values:
        for suit in suits:
            deck.append(value + suit)
    deck.remove("J\u2663")
    return deck


def shuffle_deck(p: list[str]) -> None:
    """Put the cards of p in a random order, in place."""
    random.shuffle(p)


def deal_cards(p: list[str]) -> tuple[list[str], list[str]]:
    """Deal all of p in turn, other first. Return (dealer, other)."""
    dealer = []
    other = []
    for position in range(len(p)):
        if position % 2 == 0:
            other.append(p[position])
        else:
            dealer.append(p[position])
    return (dealer, other)


def remove_pairs(l: list[str]) -> list[str]:
    """Return a new, shuffled list of l without its pairs."""
    result: list[str] = []
    for card in sorted(l):
        if len(result) > 0 and result[-1][:-1] == card[:-1]:
            result.pop()
        else:
            result.append(card)
    random.shuffle(result)
    return result


def display_cards(p: list[str]) -> None:
    """Print the cards of p on one line, with spaces between them."""
    print(" ".join(p))


def get_valid_input(n: int) -> int:
    """Ask until given a whole number from 1 to n. Return it."""
    while True:
        answer = input(f"Choose a card from 1 to {n}: ")
        try:
            choice = int(answer)
        except ValueError:
            print("That is not a whole number.")
            continue
        if 1 <= choice <= n:
            return choice
        print("There is no card at that position.")


def play() -> None:
    """Play one game of Old Maid between Human and Robot."""
    # Shuffle the deck and deal it
    p = make_deck()
    shuffle_deck(p)
    tmp = deal_cards(p)
    dealer = tmp[0]
    human = tmp[1]

    # Greet Human and show Human's hand
    print("Hello. My name is Robot and I'm dealing the cards.")
    print("Your hand is:")
    display_cards(human)
    print("Don't worry, I can't see your cards or their order.")
    print("Now discard all pairs from your hand. I'll do it too.")
    wait_for_player()

    # Both discard their pairs. Human goes first
    dealer = remove_pairs(dealer)
    human = remove_pairs(human)
    humans_turn = True

    # Do both still have cards?
    while len(human) > 0 and len(dealer) > 0:
        # Is it Human's turn?
        if humans_turn:
            # Show Human's hand and ask for a position
            print()
            print("Your turn. Your hand is:")
            display_cards(human)
            choice = get_valid_input(len(dealer))
            # Human takes that card and discards any pair
            card = dealer.pop(choice - 1)
            hand = human + [card]
            human = remove_pairs(hand)
            # Say what Human took
            print("You took", card)
        else:
            # Robot takes a random card and discards any pair
            card = human.pop(random.randrange(len(human)))
            hand = dealer + [card]
            dealer = remove_pairs(hand)
            # Say what Robot took
            print("My turn. I took", card)

        # Start a list of the discarded cards
        pair = []
        # Is there another card to look at?
        for held in hand:
            # Does nobody hold it now?
            if held not in human + dealer:
                # Add it to the list
                pair.append(held)
        # Was there a pair?
        if len(pair) > 0:
            # Show the pair
            print("Discarded:", pair[0], pair[1])

        # Pass the turn
        humans_turn = not humans_turn

    # Is Human's hand empty?
    if len(human) == 0:
        # Announce that Human wins
        print("You have no cards left. You win, Human!")
    else:
        # Announce that Robot wins
        print("I have no cards left,", end=" ")
        print("and you hold the Old Maid. Robot wins!")
