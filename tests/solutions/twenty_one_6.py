"""French names; each round is a recursive call that returns a tuple."""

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


def deal_card(paquet, main):
    carte = paquet.pop(0)
    main[len(main) :] = [carte]
    return


def score_hand(main):
    valeurs = []
    for carte in main:
        valeurs.append(carte[-1])
    nombre_as = valeurs.count(1)
    reste = 0
    for valeur in range(2, 14):
        reste += valeurs.count(valeur) * (valeur if valeur < 10 else 10)
    for grands in range(nombre_as, 0, -1):
        total = reste + 11 * grands + (nombre_as - grands)
        if total < 22:
            break
    else:
        total = reste + nombre_as
    return total


def manche(paquet, joueur, croupier):
    if score_hand(joueur) < 15:
        deal_card(paquet, joueur)
    if score_hand(joueur) > 21:
        return "dealer", croupier, joueur
    if len(croupier) == 2:
        deal_card(paquet, croupier)
    if score_hand(croupier) > 21:
        return "player", joueur, croupier
    if score_hand(joueur) < 15:
        return manche(paquet, joueur, croupier)
    if score_hand(joueur) - score_hand(croupier) > 0:
        return "player", joueur, croupier
    return "dealer", croupier, joueur


def play(shuffled_deck):
    joueur, croupier = [], []
    while len(croupier) < 2:
        deal_card(shuffled_deck, joueur)
        deal_card(shuffled_deck, croupier)
    gagnant, main_gagnante, main_perdante = manche(shuffled_deck, joueur, croupier)
    return [gagnant, main_gagnante, main_perdante]
