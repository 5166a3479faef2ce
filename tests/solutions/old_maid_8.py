"""One flag for each player, break and continue, and Robot's pairs named as they go."""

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
    dealer = []
    other = []
    for card in p:
        if len(other) == len(dealer):
            other = other + [card]
        else:
            dealer = dealer + [card]
    return (dealer, other)


def remove_pairs(l):
    result = []
    used = [False] * len(l)
    for i in range(len(l)):
        for j in range(i + 1, len(l)):
            if not used[i] and not used[j] and l[i][: len(l[i]) - 1] == l[j][: len(l[j]) - 1]:
                used[i] = True
                used[j] = True
        if not used[i]:
            result.insert(random.randint(0, len(result)), l[i])
    return result


def display_cards(p):
    if len(p) == 0:
        print()
        return
    print(*p, sep=" ", end=" \n")


def get_valid_input(n):
    allowed = [str(i + 1) for i in range(n)]
    text = input("Your pick: ")
    while text.strip() not in allowed:
        text = input("Please type one of " + ", ".join(allowed) + ": ")
    return int(text)


def play():
    p = make_deck()
    shuffle_deck(p)
    tmp = deal_cards(p)
    dealer = tmp[0]
    human = tmp[1]

    print("Hello. My name is Robot and I'm dealing the cards.")
    print("Your hand is:")
    display_cards(human)
    print("Don't worry, I can't see your cards or their order.")
    print("Now discard all pairs from your hand. I'll do it too.")
    wait_for_player()

    dealer = remove_pairs(dealer)
    human = remove_pairs(human)

    human_out = len(human) == 0
    robot_out = False
    move = 0
    while not human_out and not robot_out:
        move += 1
        if move % 2 == 1:
            print("You have", len(human), "cards and I have", len(dealer))
            display_cards(sorted(human))
            index = get_valid_input(len(dealer)) - 1
            human.insert(0, dealer[index])
            print("You take", dealer[index])
            del dealer[index]
            if len(dealer) == 0:
                robot_out = True
                break
            human = remove_pairs(human)
            dealer = remove_pairs(dealer)
            continue
        input("My turn. Hit Enter when you are ready.")
        index = random.randint(1, len(human)) - 1
        before = dealer + [human[index]]
        del human[index]
        dealer = remove_pairs(before)
        human = remove_pairs(human)
        if len(dealer) < len(before):
            print("I put down a pair:")
            display_cards([card for card in before if card not in dealer])
        human_out = len(human) == 0
    if human_out:
        print("Well done, I lose.")
    if robot_out:
        print("Bad luck, you lose.")
    input("Hit Enter to leave.")
