"""Hands in a dict, nested helpers and a copy of the deck; scoring sorts aces last."""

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
    hand.extend(deck[:1])
    del deck[:1]


def card_points(card):
    return {1: 11, 11: 10, 12: 10, 13: 10}.get(card[1], card[1])


def score_hand(hand):
    points = sorted(map(card_points, hand))
    for i in range(len(points) - 1, -1, -1):
        if points[i] == 11 and sum(points) > 21:
            points[i] = 1
    return sum(points)


def play(shuffled_deck):
    deck = list(shuffled_deck)
    hands = {"player": [], "dealer": []}
    other = {"player": "dealer", "dealer": "player"}

    def wants_card(who):
        if who == "player":
            return score_hand(hands[who]) < 15
        return len(hands[who]) < 3

    def won_by(who):
        return [who, hands[who], hands[other[who]]]

    for who in ["player", "dealer"] * 2:
        deal_card(deck, hands[who])
    while wants_card("player") or wants_card("dealer"):
        for who in hands:
            if not wants_card(who):
                continue
            deal_card(deck, hands[who])
            if score_hand(hands[who]) > 21:
                return won_by(other[who])
    if score_hand(hands["player"]) > score_hand(hands["dealer"]):
        return won_by("player")
    return won_by("dealer")
