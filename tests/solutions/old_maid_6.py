"""In Spanish, with nested helpers that call remove_pairs only when there is a match."""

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


def deal_cards(baraja):
    repartidor = [baraja[i] for i in range(1, len(baraja), 2)]
    otro = [carta for carta in baraja if carta not in repartidor]
    return (repartidor, otro)


def remove_pairs(mano):
    def valor(carta):
        return "10" if len(carta) == 3 else carta[0]

    valores = [valor(carta) for carta in mano]
    resultado = []
    for i in range(len(mano)):
        if valores.count(valores[i]) % 2 != 0 and valores[i] not in valores[i + 1 :]:
            resultado.append(mano[i])
    random.shuffle(resultado)
    return resultado


def display_cards(mano):
    str = ""
    for carta in mano:
        str += carta + "  "
    print(str + "\n")


def get_valid_input(maximo):
    opciones = list(range(1, maximo + 1))
    numero = None
    while numero not in opciones:
        numero = int(input(f"Escribe un número del 1 al {maximo}: "))
    return numero


def play():
    p = make_deck()
    shuffle_deck(p)
    tmp = deal_cards(p)
    dealer = tmp[0]
    human = tmp[1]

    print("Hola. Me llamo Robot y reparto las cartas.")
    print("Tu mano es:")
    display_cards(human)
    print("No te preocupes, no puedo ver tus cartas ni su orden.")
    print("Ahora descarta todas las parejas de tu mano. Yo también lo haré.")
    wait_for_player()

    dealer = remove_pairs(dealer)
    human = remove_pairs(human)

    def recibir(mano, carta):
        hay_pareja = any(otra[:-1] == carta[:-1] for otra in mano)
        mano.append(carta)
        if hay_pareja:
            print("¡Pareja!")
            mano[:] = remove_pairs(mano)
        else:
            random.shuffle(mano)

    def turno_humano():
        print("Tus cartas:")
        display_cards(human)
        carta = dealer.pop(get_valid_input(len(dealer)) - 1)
        print("Has robado", carta)
        recibir(human, carta)

    def turno_robot():
        carta = random.sample(human, 1)[0]
        human.remove(carta)
        print("Te quito", carta)
        recibir(dealer, carta)

    te_toca = True
    while min(len(human), len(dealer)) > 0:
        if te_toca:
            turno_humano()
        else:
            turno_robot()
        te_toca = not te_toca
        input()
    print("¡Has ganado!" if len(human) == 0 else "Has perdido. Gano yo.")
