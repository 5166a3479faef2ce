def deal_card(deck, hand):
    hand.append(deck.pop())
