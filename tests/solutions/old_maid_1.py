"""An 80-statement play with a turn variable, pauses and long runs of print."""

import random


def wait_for_player():
    """Wait for Enter."""
    input("Press Enter to continue. ")


def make_deck():
    """Return every card but the jack of clubs."""
    cards = []
    for value in ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]:
        for suit in ["\u2660", "\u2661", "\u2662", "\u2663"]:
            cards.append(value + suit)
    cards.remove("J\u2663")
    return cards


def shuffle_deck(p):
    """Shuffle p in place."""
    random.shuffle(p)


def deal_cards(p):
    dealer = []
    other = []
    for i in range(len(p)):
        if i % 2 == 0:
            other.append(p[i])
        else:
            dealer.append(p[i])
    return (dealer, other)


def remove_pairs(l):
    result = []
    cards = sorted(l)
    i = 0
    while i < len(cards):
        if i + 1 < len(cards) and cards[i][:-1] == cards[i + 1][:-1]:
            i = i + 2
        else:
            result.append(cards[i])
            i = i + 1
    random.shuffle(result)
    return result


def display_cards(p):
    print()
    for card in p:
        print(card, end=" ")
    print()
    print()


def get_valid_input(n):
    number = int(input("Give me an integer between 1 and " + str(n) + ": "))
    while number < 1 or number > n:
        number = int(input("Invalid number. Please enter one between 1 and " + str(n) + ": "))
    return number


def play():
    p = make_deck()
    shuffle_deck(p)
    tmp = deal_cards(p)
    dealer = tmp[0]
    human = tmp[1]

    print("Hello. My name is Robot and I'm dealing the cards.")
    print("Your hand is:")
    display_cards(human)
    print("Don't worry, I can't see your cards or their order.")
    print("Now discard all pairs from your hand. I'll do it too.")
    wait_for_player()

    dealer = remove_pairs(dealer)
    human = remove_pairs(human)

    turn = 1
    rounds = 0
    print("The pairs are gone, so we can begin.")
    print("Whoever runs out of cards first wins.")
    print("Whoever keeps the last jack loses.")
    print()
    while len(dealer) > 0 and len(human) > 0:
        if turn == 1:
            rounds = rounds + 1
            print("*" * 60)
            print("Round", rounds)
            print("Your turn.")
            print()
            print("Your current deck of cards is:")
            display_cards(human)
            n = len(dealer)
            print("I have", n, "cards. If 1 stands for my first card and")
            print(n, "for my last card, which of my cards would you like?")
            choice = get_valid_input(n)
            if choice == 1:
                ending = "st"
            elif choice == 2:
                ending = "nd"
            elif choice == 3:
                ending = "rd"
            else:
                ending = "th"
            card = dealer[choice - 1]
            dealer.remove(card)
            print("You asked for my " + str(choice) + ending + " card.")
            print("Here it is. It is", card)
            print()
            human.append(card)
            print("With", card, "added, your current deck of cards is:")
            display_cards(human)
            human = remove_pairs(human)
            print("And after discarding pairs and shuffling, your deck is:")
            display_cards(human)
            wait_for_player()
            turn = 0
        else:
            print("*" * 60)
            print("My turn.")
            print()
            position = random.randint(1, len(human))
            card = human.pop(position - 1)
            dealer.append(card)
            dealer = remove_pairs(dealer)
            if position == 1:
                print("I took your 1st card.")
            elif position == 2:
                print("I took your 2nd card.")
            elif position == 3:
                print("I took your 3rd card.")
            else:
                print("I took your " + str(position) + "th card.")
            print()
            wait_for_player()
            turn = 1
    print("*" * 60)
    print("The game is over.")
    print("Rounds played:", rounds)
    if len(human) == 0:
        print("Oops. You do not have any more cards.")
        print("Congratulations! You, Human, win.")
    else:
        print("Oops. I do not have any more cards.")
        print("You lost! I, Robot, win.")
    print()
    print("Thank you for playing.")
    print("*" * 60)
