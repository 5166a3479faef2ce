"""The first round is written out, then the player draws alone; every total is listed."""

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
    hand.append(deck[0])
    deck.remove(deck[0])


def score_hand(hand):
    totals = [0]
    for card in hand:
        if card[1] == 1:
            totals = [t + 1 for t in totals] + [t + 11 for t in totals]
        elif card[1] in (11, 12, 13):
            totals = [t + 10 for t in totals]
        else:
            totals = [t + card[1] for t in totals]
    safe = [t for t in totals if t <= 21]
    if safe:
        return max(safe)
    return min(totals)


def play(shuffled_deck):
    player_hand = []
    dealer_hand = []
    player_wins = ["player", player_hand, dealer_hand]
    dealer_wins = ["dealer", dealer_hand, player_hand]
    for _ in range(2):
        deal_card(shuffled_deck, player_hand)
        deal_card(shuffled_deck, dealer_hand)
    if score_hand(player_hand) <= 14:
        deal_card(shuffled_deck, player_hand)
    if score_hand(player_hand) >= 22:
        return dealer_wins
    deal_card(shuffled_deck, dealer_hand)
    if score_hand(dealer_hand) >= 22:
        return player_wins
    while score_hand(player_hand) <= 14:
        deal_card(shuffled_deck, player_hand)
    if score_hand(dealer_hand) < score_hand(player_hand) <= 21:
        return player_wins
    return dealer_wins
    return []
