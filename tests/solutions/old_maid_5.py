"""Early returns: no question for Robot's last card, no last discard, code after return."""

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
    rest = p[:]
    while len(rest) > 1:
        other.append(rest.pop(0))
        dealer.append(rest.pop(0))
    other.extend(rest)
    return (dealer, other)


def remove_pairs(l):
    result = []
    list = l[:]
    while len(list) != 0:
        card = list.pop()
        for i in range(len(list)):
            if list[i][0] == card[0]:
                del list[i]
                break
        else:
            result.append(card)
    random.shuffle(result)
    return result


def display_cards(p):
    for i in range(len(p)):
        print(p[i], " ", end="")


def get_valid_input(n):
    valid = False
    while not valid:
        x = int(input("Card number? "))
        if x > n:
            print("Too big, I only have", n)
        elif x <= 0:
            print("Too small, start at 1")
        else:
            valid = True
    return x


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

    while True:
        if len(human) == 0:
            print("\nYour hand is empty. You beat me!")
            return
            print("Goodbye")
        print("\nThese are your cards:")
        display_cards(human)
        print()
        if len(dealer) == 1:
            print("I only have one card, so you must take it:", dealer[0])
            human.append(dealer.pop())
            print("My hand is empty. I beat you!")
            return
        print("I have", len(dealer), "cards.")
        human.append(dealer.pop(get_valid_input(len(dealer)) - 1))
        print("You got", human[-1])
        human = remove_pairs(human)
        dealer.append(human.pop(int(random.random() * len(human))))
        print("Now I take one of yours.")
        if len(human) > 0:
            dealer = remove_pairs(dealer)
    print("Game over")
