"""Old Maid's play as beginners write it: right, wrong, and not finished."""

from old_maid_plays import source

RIGHT = {
    "a flag for the end, and both turns in one pass": """
        game_over = len(human) == 0 or len(dealer) == 0
        while game_over == False:
            print("***********************************")
            print("Your turn. Your current deck of cards is:")
            display_cards(human)
            print("I have", len(dealer), "cards. Which one would you like?")
            n = get_valid_input(len(dealer))
            print("Here it is. It is " + dealer[n - 1])
            human = human + [dealer[n - 1]]
            dealer.remove(dealer[n - 1])
            human = remove_pairs(human)
            shuffle_deck(human)
            display_cards(human)
            wait_for_player()
            if len(dealer) == 0:
                game_over = True
            else:
                r = random.randint(0, len(human) - 1)
                print("I took your card number " + str(r + 1))
                dealer.append(human[r])
                del human[r]
                dealer = remove_pairs(dealer)
                shuffle_deck(dealer)
                if len(human) == 0:
                    game_over = True
        if len(dealer) == 0:
            print("Ups. I do not have any more cards")
            print("You lost! I, Robot, win")
        else:
            print("Ups. You do not have any more cards")
            print("Congratulations! You, Human, win")
    """,
    "while True, with a break after each test": """
        while True:
            if human == []:
                print("Congrats, you won the game :)")
                break
            display_cards(human)
            x = get_valid_input(len(dealer))
            human.append(dealer.pop(x - 1))
            human = remove_pairs(human)
            if dealer == []:
                print("The robot won the game :(")
                break
            y = random.choice(human)
            human.remove(y)
            dealer.append(y)
            dealer = remove_pairs(dealer)
    """,
    "a string for the turn, and one for the winner": """
        turn = "human"
        while len(human) != 0 and len(dealer) != 0:
            if turn == "human":
                print("Your hand:", human)
                pos = get_valid_input(len(dealer))
                c = dealer[pos - 1]
                dealer.pop(pos - 1)
                human.append(c)
                print(f"You picked {c}.")
                human = remove_pairs(human)
                turn = "robot"
            elif turn == "robot":
                pos = random.randrange(0, len(human))
                c = human.pop(pos)
                dealer.append(c)
                print(f"Robot picked {c}.")
                dealer = remove_pairs(dealer)
                turn = "human"
        winner = "Robot"
        if len(human) == 0:
            winner = "Human"
        print("Game over! The winner is:", winner)
    """,
    "a counter, with rounds in the ending": """
        i = 0
        while len(dealer) >= 1 and len(human) >= 1:
            print("Round", i // 2 + 1)
            if i % 2 == 0:
                display_cards(human)
                print("Robot:", "[] " * len(dealer))
                human = remove_pairs(human + [dealer.pop(get_valid_input(len(dealer)) - 1)])
            else:
                dealer = remove_pairs(dealer + [human.pop(random.randint(1, len(human)) - 1)])
            i += 1
        if len(human) > 0:
            print("Robot wins after", i, "turns. You have the Old Maid:", human[0])
        else:
            print("You win after", i, "turns. Robot has the Old Maid:", dealer[0])
    """,
    "a long for loop with returns": """
        for turn in range(1000):
            if len(human) == 0:
                print("YOU WIN!!!")
                return
            if len(dealer) == 0:
                print("YOU LOSE!!!")
                return
            if turn % 2 == 1:
                random.shuffle(human)
                dealer.append(human.pop())
                dealer = remove_pairs(dealer)
                continue
            display_cards(human)
            human.append(dealer.pop(get_valid_input(len(dealer)) - 1))
            human = remove_pairs(human)
    """,
    "a name, and a question before the start": """
        name = input("What is your name? ")
        ready = ""
        while ready.upper() != "YES":
            ready = input(name + ", are you ready? ")
        while len(human) > 0 and len(dealer) > 0:
            display_cards(human)
            human.append(dealer.pop(get_valid_input(len(dealer)) - 1))
            human = remove_pairs(human)
            if len(dealer) > 0:
                input("Press enter for my turn")
                dealer.append(human.pop(random.randrange(len(human))))
                dealer = remove_pairs(dealer)
        if len(human) == 0:
            print(name + " wins!")
        else:
            print("Robot wins!")
    """,
    "French": """
        tour = 0
        while len(human) > 0 and len(dealer) > 0:
            if tour == 0:
                print("Votre tour. Votre main est:")
                display_cards(human)
                choix = get_valid_input(len(dealer))
                carte = dealer.pop(choix - 1)
                print("La voila. C'est un", carte)
                human.append(carte)
                print("Avec", carte, "ajouté, votre main est:")
                display_cards(human)
                human = remove_pairs(human)
            else:
                i = random.randint(0, len(human) - 1)
                print("J'ai pris votre", i + 1, "ème carte.")
                dealer = remove_pairs(dealer + [human.pop(i)])
            tour = 1 - tour
        if len(human) == 0:
            print("J'ai terminé toutes les cartes.")
            print("Félicitations! Vous, Humain, vous avez gagné.")
        else:
            print("Vous avez perdu! Moi, Robot, j'ai gagné.")
    """,
    "slices, and a loop that rebuilds a hand": """
        while min(len(human), len(dealer)) > 0:
            display_cards(human)
            k = get_valid_input(len(dealer))
            rest = []
            for i in range(len(dealer)):
                if i == k - 1:
                    human.append(dealer[i])
                else:
                    rest.append(dealer[i])
            dealer = rest
            human = remove_pairs(human)
            if len(dealer) != 0:
                j = int(random.random() * len(human))
                dealer = remove_pairs(dealer + human[j : j + 1])
                human = human[:j] + human[j + 1 :]
        print("I won, sorry" if human else "You are the winner")
    """,
    "helpers that return both hands": """
        def take(mine, theirs, position):
            card = theirs.pop(position - 1)
            mine.append(card)
            print("The card is", card)
            return remove_pairs(mine), theirs
        def over(a, b):
            return len(a) == 0 or len(b) == 0
        while not over(human, dealer):
            display_cards(human)
            human, dealer = take(human, dealer, get_valid_input(len(dealer)))
            if not over(human, dealer):
                dealer, human = take(dealer, human, random.randint(1, len(human)))
        if len(human) < len(dealer):
            print("Player wins the game")
        else:
            print("Dealer wins the game")
    """,
    "the first turn stands before the loop": """
        if len(human) > 0:
            display_cards(human)
            human = remove_pairs(human + [dealer.pop(get_valid_input(len(dealer)) - 1)])
        while len(human) > 0 and len(dealer) > 0:
            dealer = remove_pairs(dealer + [human.pop(random.randrange(len(human)))])
            if len(human) > 0:
                display_cards(human)
                human = remove_pairs(human + [dealer.pop(get_valid_input(len(dealer)) - 1)])
        if len(human) == 0:
            print("You have no cards left so you win. Good job")
        else:
            print("Haha I win you are the old maid")
    """,
    "counts of cards, and the rules said first": """
        print("The first player with no cards wins. If you keep the jack, you lose!")
        mine, yours = len(dealer), len(human)
        while mine > 0 and yours > 0:
            print("You:", yours, "cards. Me:", mine, "cards.")
            display_cards(sorted(human))
            card = dealer.pop(get_valid_input(mine) - 1)
            human = remove_pairs(human + [card])
            if len(human) < yours:
                print("You made a pair with", card)
            if dealer:
                dealer = remove_pairs(dealer + [human.pop(random.randrange(len(human)))])
            mine, yours = len(dealer), len(human)
        print("=== Human won ===" if yours == 0 else "=== Computer won ===")
        print("Thanks for playing!")
    """,
    "Robot first, and another game on offer": """
        while human and dealer:
            dealer.append(human.pop(random.randrange(len(human))))
            dealer = remove_pairs(dealer)
            if not human or not dealer:
                break
            print("Your cards: " + ", ".join(human))
            display_cards(["?"] * len(dealer))
            human.append(dealer.pop(get_valid_input(len(dealer)) - 1))
            human = remove_pairs(human)
        print("You won this game of Old Maid" if dealer else "Sorry Human, you have lost")
        answer = input("Do you want to play again? (yes/no) ")
        while answer != "yes" and answer != "no":
            answer = input("Please type yes or no: ")
        if answer == "yes":
            play()
    """,
}
RIGHT = {name: source(body=body) for name, body in RIGHT.items()}

HUMAN = """\
display_cards(human)
choice = get_valid_input(len(dealer))
card = dealer.pop(choice - 1)
human.append(card)
human = remove_pairs(human)
"""
ROBOT = """\
taken = human.pop(random.randrange(len(human)))
dealer.append(taken)
dealer = remove_pairs(dealer)
"""
WINNER = """\
if len(human) == 0:
    print("You win!")
else:
    print("Robot wins!")
"""
BOTH_HAVE_CARDS = "while len(human) > 0 and len(dealer) > 0:"


def under(header, *parts):
    return header + "\n" + "".join(f"    {line}\n" for line in "".join(parts).splitlines())


LOOP = under(BOTH_HAVE_CARDS, HUMAN, under("if len(dealer) > 0:", ROBOT))

# Each with the first words of the part that comes next.
DRAFTS = {
    "a greeting": ('print("Your turn")\n', "Human's turn"),
    "the question alone": (HUMAN.partition("card =")[0], "Human's turn"),
    "Human's turn": (HUMAN, "Robot's turn"),
    "Robot's turn": (ROBOT, "Human's turn"),
    "both turns": (HUMAN + ROBOT, "Repeat"),
    "both turns and the ending": (HUMAN + ROBOT + WINNER, "Repeat"),
    "an empty while True": (under("while True:", "display_cards(human)"), "Human's turn"),
    "a while True that only asks": (
        under("while True:", HUMAN.partition("card =")[0]),
        "Human's turn",
    ),
    "Human's turn in a while True": (under("while True:", HUMAN), "Robot's turn"),
    "Human's turn in the loop": (under(BOTH_HAVE_CARDS, HUMAN) + WINNER, "Robot's turn"),
    "pass for Robot's turn": (
        "turn = 0\n"
        + under(BOTH_HAVE_CARDS, under("if turn == 0:", HUMAN), "else: pass\nturn = 1 - turn"),
        "Robot's turn",
    ),
    "both turns in a while True": (under("while True:", HUMAN, ROBOT), "Repeat"),
    "no ending": (LOOP, "Say who won"),
}
DRAFTS = {name: (source(body=body), part) for name, (body, part) in DRAFTS.items()}

WRONG = {
    "both turns with no test between them": under(BOTH_HAVE_CARDS, HUMAN, ROBOT) + WINNER,
    "Robot takes from its own hand": LOOP.replace(
        "human.pop(random.randrange(len(human)))", "dealer.pop(random.randrange(len(dealer)))"
    )
    + WINNER,
    "Robot's discard is dropped": LOOP.replace("dealer = remove_p", "remove_p") + WINNER,
    "the ending is inside the loop": under(
        BOTH_HAVE_CARDS, HUMAN, under("if len(dealer) > 0:", ROBOT), WINNER
    ),
    "the ending needs a turn": under(
        BOTH_HAVE_CARDS,
        HUMAN,
        under("if len(dealer) > 0:", ROBOT),
        under("if not human or not dealer:", WINNER),
    ),
    "a card stays, and one hand is watched": LOOP.replace(
        ".pop(choice - 1)", "[choice - 1]"
    ).replace(BOTH_HAVE_CARDS, "while len(human) > 0:")
    + WINNER,
    "the position is added, and not the card": LOOP.replace("append(card)", "append(choice)"),
    "Human takes from their own hand": LOOP.replace(
        "dealer.pop(choice", "human.pop(choice"
    ).replace(
        "human.append(card)\n    human = remove_pairs(human)",
        "human = remove_pairs(human + [card])",
    ),
    "Human is asked at two lines, and Robot never": HUMAN + under(BOTH_HAVE_CARDS, HUMAN) + WINNER,
    "no game": WINNER,
}
WRONG = {name: source(body=body) for name, body in WRONG.items()}
