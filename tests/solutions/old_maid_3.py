"""Robot moves first, and each turn is a helper that returns both hands in a tuple."""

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
    to_other = True
    for card in p:
        if to_other:
            other += [card]
        else:
            dealer += [card]
        to_other = not to_other
    return dealer, other


def remove_pairs(l):
    groups = {}
    for card in l:
        groups.setdefault(card[:-1], []).append(card)
    result = [group[0] for group in groups.values() if len(group) % 2 == 1]
    shuffle_deck(result)
    return result


def display_cards(p):
    print(" ".join(p))


def get_valid_input(n):
    while True:
        try:
            choice = int(input(f"Pick a card (1-{n}): "))
        except ValueError:
            print("That is not a whole number.")
            continue
        if choice in range(1, n + 1):
            return choice
        print("I have no such card.")


def robot_turn(robot, human):
    card = random.choice(human)
    print(f"Robot takes your {card}.")
    return remove_pairs(robot + [card]), [c for c in human if c != card]


def human_turn(robot, human):
    print("You hold:")
    display_cards(human)
    card = robot[get_valid_input(len(robot)) - 1]
    print(f"You drew {card}.")
    return [c for c in robot if c != card], remove_pairs(human + [card])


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

    while human and dealer:
        dealer, human = robot_turn(dealer, human)
        if not dealer or not human:
            break
        dealer, human = human_turn(dealer, human)
    if human:
        print("Robot wins. Human is left with the Old Maid.")
    else:
        print("Human wins. Robot is left with the Old Maid.")
