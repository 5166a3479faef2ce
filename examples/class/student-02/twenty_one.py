import random


def generate_deck():
    """Return the 52 cards, suit by suit, with the numbers rising."""
    cards = []
    for suit in ["spades", "clubs", "diamonds", "hearts"]:
        for number in range(1, 14):
            cards.append([suit, number])
    return cards


def shuffle(deck):
    """Return a new list with the cards of deck in a random order. deck stays as it is."""
    return random.sample(deck, len(deck))


def deal_card(deck, hand):
    """Move the first card of deck to the end of hand."""
    card = deck.pop(0)
    hand.append(card)


def score_hand(hand):
    total = 0
    aces = 0
    for card in hand:
        if card[1] == 1:
            aces = aces + 1
        else:
            total = total + min(card[1], 10)
    for ace in range(aces):
        if total + 11 <= 21:
            total = total + 11
        else:
            total = total + 1
    return total


def play(shuffled_deck):
    """Play one game. Return [winner, winner_hand, loser_hand]."""
    player_hand = []
    dealer_hand = []

    for turn in range(2):
        deal_card(shuffled_deck, player_hand)
        deal_card(shuffled_deck, dealer_hand)

    while score_hand(player_hand) < 15 or len(dealer_hand) < 3:
        if score_hand(player_hand) < 15:
            deal_card(shuffled_deck, player_hand)
            if score_hand(player_hand) > 21:
                return ["dealer", dealer_hand, player_hand]

        if len(dealer_hand) < 3:
            deal_card(shuffled_deck, dealer_hand)
            if score_hand(dealer_hand) > 21:
                return ["player", player_hand, dealer_hand]

    if score_hand(player_hand) > score_hand(dealer_hand):
        return ["player", player_hand, dealer_hand]
    return ["dealer", dealer_hand, player_hand]
