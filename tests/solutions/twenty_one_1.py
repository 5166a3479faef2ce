"""The seven rules in order inside `while True`; aces start at 11 and are lowered."""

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


def deal_card(deck, hand):
    hand.append(deck.pop(0))


def score_hand(hand):
    total = 0
    aces = 0
    for card in hand:
        if card[1] == 1:
            total += 11
            aces += 1
        elif card[1] > 10:
            total += 10
        else:
            total += card[1]
    while total > 21 and aces > 0:
        total -= 10
        aces -= 1
    return total


def play(shuffled_deck):
    player_hand = []
    dealer_hand = []
    deal_card(shuffled_deck, player_hand)
    deal_card(shuffled_deck, dealer_hand)
    deal_card(shuffled_deck, player_hand)
    deal_card(shuffled_deck, dealer_hand)
    while True:
        if score_hand(player_hand) < 15:
            deal_card(shuffled_deck, player_hand)
            if score_hand(player_hand) > 21:
                return ["dealer", dealer_hand, player_hand]
        if len(dealer_hand) < 3:
            deal_card(shuffled_deck, dealer_hand)
            if score_hand(dealer_hand) > 21:
                return ["player", player_hand, dealer_hand]
        if score_hand(player_hand) >= 15 and len(dealer_hand) >= 3:
            break
    if score_hand(player_hand) > score_hand(dealer_hand):
        return ["player", player_hand, dealer_hand]
    else:
        return ["dealer", dealer_hand, player_hand]
