"""Twenty-one, solved. A card is a list such as ['spades', 12]: a suit, then 1 to 13."""

import random
from typing import Any

__all__ = ["deal_card", "generate_deck", "play", "score_hand", "shuffle"]

Card = list[Any]


def generate_deck() -> list[Card]:
    """Return the 52 cards, suit by suit, with the numbers rising."""
    cards = []
    for suit in ["spades", "clubs", "diamonds", "hearts"]:
        for number in range(1, 14):
            cards.append([suit, number])
    return cards


def shuffle(deck: list[Card]) -> list[Card]:
    """Return a shuffled copy of deck. deck stays as it is."""
    return random.sample(deck, len(deck))


def deal_card(deck: list[Card], hand: list[Card]) -> None:
    """Move the first card of deck to the end of hand."""
    card = deck.pop(0)
    hand.append(card)


def score_hand(hand: list[Card]) -> int:
    """Return the best score of hand. Each ace counts as 1 or 11."""
    total = 0
    has_ace = False
    for card in hand:
        number = card[1]
        if number > 10:
            total = total + 10
        else:
            total = total + number
        if number == 1:
            has_ace = True
    if has_ace and total + 10 <= 21:
        total = total + 10
    return total


def play(shuffled_deck: list[Card]) -> list[Any]:
    """Play one game. Return [winner, winner_hand, loser_hand]."""
    # Start with two empty hands
    player_hand: list[Card] = []
    dealer_hand: list[Card] = []

    # Deal two cards each, taking turns, player first
    deal_card(shuffled_deck, player_hand)
    deal_card(shuffled_deck, dealer_hand)
    deal_card(shuffled_deck, player_hand)
    deal_card(shuffled_deck, dealer_hand)

    # Does anyone still need a card?
    while score_hand(player_hand) < 15 or len(dealer_hand) < 3:
        # Is the player under 15?
        if score_hand(player_hand) < 15:
            # Deal the player a card
            deal_card(shuffled_deck, player_hand)
            # Is the player over 21?
            if score_hand(player_hand) > 21:
                # The dealer wins
                return ["dealer", dealer_hand, player_hand]

        # Has the dealer fewer than 3 cards?
        if len(dealer_hand) < 3:
            # Deal the dealer a card
            deal_card(shuffled_deck, dealer_hand)
            # Is the dealer over 21?
            if score_hand(dealer_hand) > 21:
                # The player wins
                return ["player", player_hand, dealer_hand]

    # Is the player's score higher?
    if score_hand(player_hand) > score_hand(dealer_hand):
        # The player wins
        return ["player", player_hand, dealer_hand]
    # The dealer wins
    return ["dealer", dealer_hand, player_hand]
