"""Robot moves first by shuffling and taking the top card; hands are kept in a dict."""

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
    for i in range(0, len(p), 2):
        other.append(p[i])
        try:
            dealer.append(p[i + 1])
        except IndexError:
            break
    return (dealer, other)


def remove_pairs(l):
    waiting = {}
    for card in l:
        value = card.rstrip("♠♡♢♣")
        if value in waiting:
            del waiting[value]
        else:
            waiting[value] = card
    result = list(waiting.values())
    random.shuffle(result)
    return result


def display_cards(p):
    for i, card in enumerate(p):
        if i > 0:
            print(" ", end="")
        print(card, end="")
    print()


def get_valid_input(n):
    print("Choose from 1 to", n, end=": ")
    while True:
        choice = int(input())
        if choice >= 1 and choice <= n:
            break
        print(choice, "is out of range. Choose again", end=": ")
    return choice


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

    hands = {"Robot": dealer, "Human": human}
    taker, giver = "Robot", "Human"
    loser = None
    while loser is None:
        if len(hands[giver]) == 0:
            loser = taker
        elif len(hands[taker]) == 0:
            loser = giver
        else:
            shuffle_deck(hands[giver])
            if taker == "Robot":
                card = hands[giver].pop()
            else:
                print("Your hand:", " ".join(sorted(hands[taker])))
                print("My hand:  ", "[?] " * len(hands[giver]))
                card = hands[giver].pop(get_valid_input(len(hands[giver])) - 1)
            print(f"{taker} takes {card} from {giver}.")
            hands[taker] = remove_pairs(hands[taker] + [card])
            wait_for_player()
            taker, giver = giver, taker
    print(f"{loser} is stuck with {hands[loser][0]} and loses.")
