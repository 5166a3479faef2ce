"""Hands in a list indexed by turn, with pairs removed from both after every move."""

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
    hands = ([], [])
    for number, card in enumerate(p, 1):
        hands[number % 2].append(card)
    return hands


def remove_pairs(l):
    result = []
    for value in "2 3 4 5 6 7 8 9 10 J Q K A".split():
        same = [card for card in l if card.startswith(value)]
        if len(same) in (1, 3):
            result.append(same[len(same) // 2])
    return random.sample(result, len(result))


def display_cards(p):
    print(*p)


def get_valid_input(n):
    answer = input("Which position, from 1 to " + str(n) + "? ").strip()
    if answer.isdecimal() and 0 < int(answer) <= n:
        return int(answer)
    print("Try again.")
    return get_valid_input(n)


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

    hands = [dealer, human]
    names = ["Robot", "Human"]
    turn = 1
    while [] not in hands:
        giver = hands[1 - turn]
        print("---", names[turn], "to play ---")
        if turn == 1:
            display_cards(hands[1])
            index = get_valid_input(len(giver)) - 1
        else:
            index = random.randint(0, len(giver) - 1)
        hands[turn].append(giver.pop(index))
        print(names[turn], "took", hands[turn][-1])
        hands = [remove_pairs(hand) for hand in hands]
        turn = 1 - turn
    print("The winner is", names[hands.index([])])
