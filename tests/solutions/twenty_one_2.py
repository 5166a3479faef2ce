"""A winner flag, stored scores and one return; at most one ace is raised to 11."""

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
    top = deck[0]
    del deck[0]
    hand += [top]
    return None


def score_hand(hand):
    numbers = [number for suit, number in hand]
    low = sum(min(number, 10) for number in numbers)
    if 1 in numbers and low <= 11:
        return low + 10
    return low


def play(shuffled_deck):
    player_hand = []
    dealer_hand = []
    for i in range(4):
        if i % 2 == 0:
            deal_card(shuffled_deck, player_hand)
        else:
            deal_card(shuffled_deck, dealer_hand)
    mine = score_hand(player_hand)
    theirs = score_hand(dealer_hand)
    winner = ""
    while winner == "" and (mine < 15 or len(dealer_hand) < 3):
        if mine < 15:
            deal_card(shuffled_deck, player_hand)
            mine = score_hand(player_hand)
        if mine > 21:
            winner = "dealer"
        elif len(dealer_hand) < 3:
            deal_card(shuffled_deck, dealer_hand)
            theirs = score_hand(dealer_hand)
            if theirs > 21:
                winner = "player"
    if winner == "":
        winner = "player" if mine > theirs else "dealer"
    result = [winner]
    if winner == "player":
        result.append(player_hand)
        result.append(dealer_hand)
    else:
        result.append(dealer_hand)
        result.append(player_hand)
    return result
