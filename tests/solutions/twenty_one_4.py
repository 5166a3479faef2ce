"""A variable holds the number of the current rule; points come from a table."""

import random


def generate_deck():
    """Return the 52 cards, suit by suit."""
    deck = []
    for suit in ["spades", "clubs", "diamonds", "hearts"]:
        for number in range(1, 14):
            deck.append([suit, number])
    return deck


def shuffle(deck):
    """Return the cards in a new list, in random order."""
    return random.sample(deck, len(deck))


POINTS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10]


def deal_card(cards, pile):
    pile.insert(len(pile), cards[0])
    cards[:] = cards[1:]


def score_hand(cards):
    sum = 0
    aces = 0
    i = 0
    while i < len(cards):
        if cards[i][1] == 1:
            aces = aces + 1
        else:
            sum = sum + POINTS[cards[i][1]]
        i = i + 1
    while aces > 0:
        aces = aces - 1
        if sum + 11 + aces <= 21:
            sum = sum + 11
        else:
            sum = sum + 1
    return sum


def play(deck):
    player_hand = []
    dealer_hand = []
    step = 1
    while step != 7:
        if step == 1:
            for hand in [player_hand, dealer_hand, player_hand, dealer_hand]:
                deal_card(deck, hand)
            step = 2
        elif step == 2:
            if score_hand(player_hand) < 15:
                deal_card(deck, player_hand)
                step = 3
            else:
                step = 4
        elif step == 3:
            if score_hand(player_hand) > 21:
                return ["dealer", dealer_hand, player_hand]
            step = 4
        elif step == 4:
            if len(dealer_hand) < 3:
                deal_card(deck, dealer_hand)
                step = 5
            else:
                step = 6
        elif step == 5:
            if score_hand(dealer_hand) > 21:
                return ["player", player_hand, dealer_hand]
            step = 6
        elif score_hand(player_hand) < 15 or len(dealer_hand) < 3:
            step = 2
        else:
            step = 7
    if score_hand(dealer_hand) >= score_hand(player_hand):
        return ["dealer", dealer_hand, player_hand]
    return ["player", player_hand, dealer_hand]
