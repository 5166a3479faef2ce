"""In French, with a flag, hands rebuilt by slicing and extra shuffles."""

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
    donneur = p[1::2]
    autre = p[0::2]
    return (donneur, autre)


def remove_pairs(l):
    resultat = []
    for carte in l:
        jumelle = None
        for autre in resultat:
            if autre[:-1] == carte[:-1]:
                jumelle = autre
        if jumelle is None:
            resultat.append(carte)
        else:
            resultat.remove(jumelle)
    random.shuffle(resultat)
    return resultat


def display_cards(p):
    ligne = ""
    for carte in p:
        ligne = ligne + " " + carte
    print(ligne)


def get_valid_input(n):
    position = 0
    while not 1 <= position <= n:
        print("SVP entrez un entier de 1 à", n)
        position = int(input())
    return position


def play():
    p = make_deck()
    shuffle_deck(p)
    tmp = deal_cards(p)
    donneur = tmp[0]
    humain = tmp[1]

    print("Bonjour. Je m'appelle Robot et je distribue les cartes.")
    print("Votre main est :")
    display_cards(humain)
    print("Ne vous inquiétez pas, je ne vois ni vos cartes ni leur ordre.")
    print("Maintenant, défaussez toutes les paires de votre main. Je le fais aussi.")
    wait_for_player()

    donneur = remove_pairs(donneur)
    humain = remove_pairs(humain)

    fini = humain == [] or donneur == []
    while not fini:
        print("À votre tour. Votre main est :")
        display_cards(humain)
        print("J'ai", len(donneur), "cartes. Laquelle voulez-vous ?")
        k = get_valid_input(len(donneur))
        humain = humain + donneur[k - 1 : k]
        donneur = donneur[: k - 1] + donneur[k:]
        print("La voilà, c'est un", humain[-1])
        humain = remove_pairs(humain)
        shuffle_deck(humain)
        print("Sans les paires, votre main est :")
        display_cards(humain)
        input("Appuyez sur Entrée pour mon tour.")
        if donneur == [] or humain == []:
            fini = True
        else:
            j = random.randrange(len(humain))
            donneur = remove_pairs([humain[j]] + donneur)
            humain = humain[:j] + humain[j + 1 :]
            shuffle_deck(donneur)
            shuffle_deck(humain)
            print("J'ai pris votre carte numéro", j + 1)
            fini = humain == [] or donneur == []
    if donneur == []:
        print("J'ai terminé toutes mes cartes. Vous avez perdu ! Moi, Robot, j'ai gagné.")
    else:
        print("Vous n'avez plus de cartes. Félicitations ! Vous, Humain, avez gagné.")
