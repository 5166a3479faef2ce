"""Old Maid's play written in many ways, right and wrong. Each is the code after the opening."""

from textwrap import dedent, indent
from typing import NamedTuple

import pytest
from learner import cell

HELPERS = """import random

def wait_for_player():
    input("Enter, please. ")

def make_deck():
    values = "2 3 4 5 6 7 8 9 10 J Q K A".split()
    return [v + s for v in values for s in "♠♡♢♣" if v + s != "J♣"]

def shuffle_deck(p):
    random.shuffle(p)

def deal_cards(p):
    return p[1::2], p[::2]

def remove_pairs(l):
    odd = {}
    for card in l:
        if not odd.pop(card[:-1], None):
            odd[card[:-1]] = card
    return random.sample(list(odd.values()), len(odd))

def display_cards(p):
    print(*p)

def get_valid_input(n):
    while not 1 <= (k := int(input("Which? "))) <= n:
        print("No such card.")
    return k
"""

OPENING = """
def play():
    p = make_deck()
    shuffle_deck(p)
    tmp = deal_cards(p)
    dealer = tmp[0]
    human = tmp[1]
    print("Hello. You are dealt:")
    display_cards(human)
    wait_for_player()
    dealer = remove_pairs(dealer)
    human = remove_pairs(human)
"""

PLAIN = """
    mine = True
    while human and dealer:
        if mine:
            print("You hold:")
            display_cards(human)
            k = get_valid_input(len(dealer))
            card = dealer.pop(k - 1)
            human.append(card)
            human = remove_pairs(human)
            print("You took", card)
        else:
            taken = human.pop(random.randrange(len(human)))
            dealer.append(taken)
            dealer = remove_pairs(dealer)
            print("I took", taken)
        mine = not mine
    if not human:
        print("You win!")
    else:
        print("Robot wins!")
"""

START, LOOP, SHOW = "mine = True", "while human and dealer:", "            display_cards(human)"
ASK, TAKE = "k = get_valid_input(len(dealer))", "card = dealer.pop(k - 1)"
PICK, ROBOT = "random.randrange(len(human))", "taken = human.pop(random.randrange(len(human)))"
YOU, IT, TOLD = '"You win!"', '"Robot wins!"', 'print("You took", card)'
DISCARD, END = "            human = remove_pairs(human)", 'print("Robot wins!")'
NEW, NEXT = "\n    ", "\n            "


def source(*edits, body=PLAIN, before=""):
    code = HELPERS + dedent(before) + OPENING + indent(dedent(body).lstrip("\n"), "    ")
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in code, old
        code = code.replace(old, new)
    return code


def defined(code, name="play"):
    return cell(code)[name]


def mostly_slow(names, every):
    """Return names as parameters, of which only one in `every` is in the quick tests."""
    slow = pytest.mark.slow
    return [pytest.param(name, marks=slow if at % every else ()) for at, name in enumerate(names)]


def ending(human_wins, robot_wins):
    return source(YOU, "<>", IT, repr(robot_wins), "<>", repr(human_wins))


def picking(index, before=""):
    return source(PICK, index, before=before)


def showing(statement, before=""):
    return source(SHOW, NEXT[1:] + statement, before=before)


ONE_TURN = """
    def turn(taker, giver, index):
        card = giver[index]
        return remove_pairs(taker + [card]), giver[:index] + giver[index + 1 :]
"""
ROUNDS = """
    while len(human) * len(dealer) != 0:
        display_cards(human)
        human, dealer = turn(human, dealer, get_valid_input(len(dealer)) - 1)
        if human and dealer:
            dealer, human = turn(dealer, human, random.randint(0, len(human) - 1))
    print("Human" if dealer else "Robot", "is the winner")
"""
CLASSES = """
    class Seat:
        def __init__(self, name, cards):
            self.name, self.cards = name, list(cards)
        def take_from(self, other):
            self.cards = remove_pairs(self.cards + [other.cards.pop(self.pick(other))])
    class Person(Seat):
        def pick(self, other):
            display_cards(self.cards)
            return get_valid_input(len(other.cards)) - 1
    class Machine(Seat):
        def pick(self, other):
            return random.randrange(len(other.cards))
"""
SEATS = """
    seats = [Person("Human", human), Machine("Robot", dealer)]
    while all(seat.cards for seat in seats):
        seats[0].take_from(seats[1])
        seats.reverse()
    print("Winner:", min(seats, key=lambda seat: len(seat.cards)).name)
"""
TABLE = """
    hands, who = {"Human": human, "Robot": dealer}, "Robot"
    while all(hands.values()):
        other = "Human" if who == "Robot" else "Robot"
        if who == "Human":
            print("Yours:", sorted(hands[who]))
            i = get_valid_input(len(hands[other])) - 1
        else:
            i = random.choice(range(len(hands[other])))
        hands[who] = remove_pairs(hands[who] + [hands[other].pop(i)])
        who = other
    print(max(hands, key=lambda name: len(hands[name])), "is left with the Old Maid")
"""

RIGHT = {
    "plain": source(),
    "Robot first": source(START, "mine = False"),
    "a coin decides who starts": source(START, "mine = random.random() < 0.5"),
    "asks who starts with the helper": source(START, "mine = get_valid_input(2) == 1"),
    "asks who starts with input": source(START, "mine = input('Start? 1 you, 2 me ') == '1'"),
    "asks heads or tails": source(
        START, f"while (s := input('heads or tails? ')) not in ('heads', 'tails'): pass{NEW}{START}"
    ),
    "asks to go on": source(ASK, f"if input('Go on? (y/n) ') != 'y': return{NEXT}{ASK}"),
    "offers to quit": source(ASK, f"if input('Enter, or q to quit ') == 'q': return{NEXT}{ASK}"),
    "has a menu": source(
        ASK, f"print('1 play, 2 quit'){NEXT}if get_valid_input(2) == 2: return{NEXT}{ASK}"
    ),
    "asks a name": source(START, f"name = input('Your name? '); {START}", YOU, "name, 'wins!'"),
    "plays again": source(END, f"{END}{NEW}if input('Again? ') != 'n': play()"),
    "plays again whatever is said": source(END, f"{END}{NEW}if input('More? ') != 'x': play()"),
    "asks with the helper to play again": source(
        END, f"{END}{NEW}print('1 again, 2 not'){NEW}if get_valid_input(2) == 1: play()"
    ),
    "one function for both turns": source(body=ROUNDS, before=ONE_TURN),
    "classes": source(body=SEATS, before=CLASSES),
    "a dictionary of hands": source(body=TABLE),
    "sets": source(
        body="""
            h, d = set(human), set(dealer)
            while h and d:
                display_cards(sorted(h))
                d.remove(card := sorted(d)[get_valid_input(len(d)) - 1])
                h = set(remove_pairs([*h, card]))
                if h and d:
                    h.remove(card := random.choice(sorted(h)))
                    d = set(remove_pairs([*d, card]))
            print("I win" if h else "You win")
        """
    ),
    "global hands": source("    p = make_deck()", f"    global human, dealer{NEW}p = make_deck()"),
    "recursion": source(
        body="go(human, dealer, True)",
        before="""
            def go(taker, giver, asks):
                if not (taker and giver):
                    print("You win." if asks != bool(taker) else "You lose.")
                    return
                if asks:
                    display_cards(taker)
                i = get_valid_input(len(giver)) - 1 if asks else random.randrange(len(giver))
                go(giver[:i] + giver[i + 1 :], remove_pairs(taker + [giver[i]]), not asks)
        """,
    ),
    "the hands change places": source(
        body="""
            taker, giver, mine = human, dealer, True
            while taker and giver:
                if mine:
                    display_cards(taker)
                i = get_valid_input(len(giver)) - 1 if mine else random.randrange(len(giver))
                taker = remove_pairs(taker + [giver.pop(i)])
                taker, giver, mine = giver, taker, not mine
            print("Robot wins." if (taker if mine else giver) else "You win.")
        """
    ),
    "the card leaves last": source(
        ROBOT, "taken = random.choice(human)", 'print("I took", taken)', "human.remove(taken)"
    ),
    "keeps old hands": source(
        START, f"{START}; past = []", ASK, f"past += [human[:], sorted(dealer)]; {ASK}"
    ),
    "discards by itself": source(
        f"human.append(card)\n{DISCARD}",
        f"mates = [c for c in human if c[:-1] == card[:-1]]{NEXT}"
        "human = [c for c in human + [card] if not mates or c[:-1] != card[:-1]]",
    ),
    "calls helpers once more": source(
        "    wait_for_player()",
        "    print(len(remove_pairs(human)), len(remove_pairs(human + dealer)), remove_pairs([]))",
        ASK,
        f"remove_pairs(dealer); remove_pairs(human + dealer[:2]); {ASK}",
    ),
    "shuffles everything": source(
        "mine = not mine", "mine = not mine; shuffle_deck(human); random.shuffle(dealer)"
    ),
    "does not ask for a choice of one": source(ASK, f"{ASK} if len(dealer) > 1 else 1"),
    "prints the list": showing("print(human)"),
    "prints a card to a line": showing("for i, c in enumerate(human): print(i + 1, c, sep=': ')"),
    "prints by suit": showing("for s in '♠♡♢♣': print(s, *[c for c in human if s in c])"),
    "prints in colour": showing("print(*['\\033[31m' + c.replace('♡', '♥') for c in human])"),
    "shows positions": source(ASK, f"display_cards([*range(1, len(dealer) + 1)]); {ASK}"),
    "shows backs": source(ASK, f"display_cards(['??'] * len(dealer)); {ASK}"),
    "lists Robot's discards": source(
        "    wait_for_player()",
        f"    for v in {{c[:-1] for c in dealer}}:{NEW}"
        f"    same = [c for c in dealer if c[:-1] == v]{NEW}"
        "    print(*same[len(same) % 2 :])",
    ),
    "gives an example": source(START, f"print('A pair is like 5♠ 5♡. J♣ is out.'); {START}"),
    "says None on purpose": source(TOLD, "pair = None; print('Pairs discarded:', pair)"),
    "writes None": source(TOLD, "print('Pairs discarded:'); print('None')"),
    "tells the story so far": source(
        START, f"{START}; log = []", TOLD, "log += ['You took ' + card]; print(*log, sep='\\n')"
    ),
    "talks of winning cards": source(TOLD, "print('You win a card! Robot loses', card)"),
    "taunts": source(TOLD, "print(random.choice(['Ha!', 'Oh.', 'Hm', 'So', 'Well']))"),
    "shows the Old Maid at the end": source(YOU, "'You win! I keep', dealer[0]"),
    "sleeps and clears": source(
        ASK, f"time.sleep(60); os.system('cls'); {ASK}", before="import os, time"
    ),
    "times the game": source(
        START,
        f"began = time.time(); {START}",
        TOLD,
        "print(time.time() - began)",
        before="import time",
    ),
    "rebinds names": source(START, f"list = str = input = max = {START}"),
    "picks by fraction": picking("int(random() * len(human))", "from random import *").replace(
        "random.s", "s"
    ),
    "picks by remainder": picking("random.randint(0, 999) % len(human)"),
    "picks by sample": picking("random.sample(range(len(human)), len(human))[-1]"),
    "picks the lowest ticket": picking("min(range(len(human)), key=lambda _: random.random())"),
    "picks until it fits": source(
        ROBOT, f"while (i := random.randrange(14)) >= len(human): pass{NEXT}taken = human.pop(i)"
    ),
    "shuffles and takes the first": source(ROBOT, "shuffle_deck(human); taken = human.pop(0)"),
    "picks in secret": picking("secrets.randbelow(len(human))", "import secrets"),
    "has its own generator": picking("random.Random().randrange(len(human))"),
    "French in capitals": ending("VOUS AVEZ GAGNE", "J'AI GAGNE, VOUS AVEZ PERDU"),
    "speakers": ending("Human: I win!", "Robot: I win!"),
    "one winner is named": ending("You win!", "Better luck next time."),
    "moods beside the winner": ending("Too bad for me! You win.", "Hooray! I win."),
    "asks with the word against": source(
        START, f"if input('Play against Robot? (y/n) ') == 'n': return{NEW}{START}"
    ),
    "waits for a word": source(START, f"while input('Type go: ') != 'go': pass{NEW}{START}"),
    "has two gates": source(
        "    p = make_deck()",
        f"    if input('Sure? ').lower() not in ('ja', 'jawohl'): return{NEW}p = make_deck()",
        START,
        f"level = int(input('Level? ')){NEW}{START}",
    ),
    "has a menu whose second item plays": source(
        ASK, f"print('1 quit, 2 play'){NEXT}if get_valid_input(2) == 1: return{NEXT}{ASK}"
    ),
    "asks again until told": source(
        END, f"{END}{NEW}while input('Again? ') not in ('y', 'n'): print('y or n')"
    ),
    "the Old Maid": ending("I am stuck with the Old Maid.", "You are the Old Maid!"),
}

# Right, as far as the checker can tell. It says what it could not see.
DOUBTFUL = {
    "stops when it is decided": (
        source(LOOP, "while human and dealer and not (mine and len(dealer) == 1):"),
        "forced turns",
    ),
    "moods": (ending("Too bad for me!", "Hooray!"), "When Robot wins: Hooray!"),
    "spells the cards": (
        showing(
            "print(', '.join(c[:-1] + ' of ' + SUIT[c[-1]] for c in human))",
            "SUIT = dict(zip('♠♡♢♣', ['spades', 'hearts', 'diamonds', 'clubs']))",
        ),
        "cannot read",
    ),
    "Finnish": (ending("Voitit!", "Hävisit!"), "When Human wins: Voitit!"),
    "drawn cards": (
        showing("print(*[f'|{c[:-1]:2}|' for c in human]); print(*[f'|{c[-1]} |' for c in human])"),
        "cannot read",
    ),
    "cards as objects": (
        source(
            body="""
                mine, its = ([(c[:-1], c[-1]) for c in hand] for hand in (human, dealer))
                def take(taker, giver, i):
                    left = remove_pairs(list(map("".join, taker + [giver.pop(i)])))
                    taker[:] = [(c[:-1], c[-1]) for c in left]
                while mine and its:
                    display_cards(list(map("".join, mine)))
                    take(mine, its, get_valid_input(len(its)) - 1)
                    if mine and its:
                        take(its, mine, random.randrange(len(mine)))
                print("Robot wins" if mine else "You win")
            """
        ),
        "followed on the screen",
    ),
    "draws ahead": (
        source(ASK, f"luck = random.random(); {ASK}", PICK, "int(luck * len(human))"),
        "where Robot's random number comes from",
    ),
}

# Wrong, in a way that no run proves. Each passes with a doubt, for a person to decide.
FLAGGED = {
    "swapped moods": (ending("Too bad.", "Well done!"), "When Human wins: Too bad."),
    "swapped hands": (ending("I have no cards left.", "You have no cards left."), "Is each"),
    "another card is announced": (source(TOLD, "print('You took', human[-1:])"), "not taken"),
    "hands over another card": (
        source(TOLD, "print('Here it is. It is', (human or [card])[0])"),
        "not taken",
    ),
    "Robot's values are shown": (
        source(ASK, f"print([c[:-1] for c in dealer]); {ASK}"),
        "never Robot's",
    ),
    "Robot's values are numbered": (
        source(ASK, f"print(*[f'{{i + 1}}:{{c[:-1]}}' for i, c in enumerate(dealer)]); {ASK}"),
        "never Robot's",
    ),
    "a sure pair first": (
        picking("next((i for i, c in enumerate(human) if c[0] != 'J'), None) or 0"),
        "same chance",
    ),
}


class Slip(NamedTuple):
    code: str
    mistake: str  # words of the mistake's title, or "" if none is to be named
    says: str = ""
    line: str = ""  # words on the line to look at


UNFAIR, WINNER, UNSEEN = "pick evenly", "names the loser", "without seeing"

WRONG = {
    "one hand is watched": Slip(source(LOOP, "while human:"), "empty hand", "Robot has no cards"),
    "either hand will do": Slip(source(LOOP, "while human or dealer:"), "empty hand", "", "while"),
    "only checks after a round": Slip(
        source(LOOP, "while human and (dealer or not mine):"), "empty hand", "Robot has no cards"
    ),
    "stops at one card": Slip(
        source(LOOP, "while len(human) > 1 and len(dealer) > 1:"),
        "too soon",
        "still have cards",
        "while",
    ),
    "stops, and offers another game": Slip(
        source("mine = not mine", "break", END, f"{END}{NEW}input('Play again? (y/n) ')"),
        "too soon",
    ),
    "leaves a for loop at once": Slip(
        source(LOOP, f"for _ in range(99):{NEW}    if human: break"), "too soon"
    ),
    "goes on with the last pair in hand": Slip(
        source(
            LOOP,
            "while dealer:",
            "dealer.append(taken)",
            f"dealer.append(taken){NEXT}if not human: mine = True; continue",
        ),
        "empty hand",
    ),
    "no card moves": Slip(
        source(TAKE, "card = dealer[k - 1]", "human.append(card)", "continue"),
        "not moved",
        "do not change",
    ),
    "Robot takes the last card back": Slip(
        source(
            "if human and dealer:",
            "if human:",
            "if dealer else",
            "if not human else",
            body=ROUNDS,
            before=ONE_TURN,
        ),
        "empty hand",
    ),
    "Robot keeps the card": Slip(source(TAKE, "card = dealer[k - 1]"), "not removed"),
    "Human keeps the card": Slip(
        source(ROBOT, "taken = random.choice(human)"), "not removed", "turn 2, Robot"
    ),
    "Human's card is lost": Slip(source("human.append(card)", "pass"), "never arrives"),
    "Robot's card is lost": Slip(source("dealer.append(taken)", "pass"), "never arrives"),
    "the discard is dropped": Slip(source(DISCARD, NEXT[1:] + "remove_pairs(human)"), "pair stays"),
    "Robot never discards": Slip(
        source(NEXT + "dealer = remove_pairs(dealer)", ""), "pair stays", "Robot takes"
    ),
    "no opening discard": Slip(
        source(NEW + "human = remove_pairs(human)\n    m", NEW + "m"), "dealt"
    ),
    "Robot's opening is dropped": Slip(
        source(NEW + "dealer = remove_pairs(dealer)", NEW + "remove_pairs(dealer)"), "dealt"
    ),
    "the choice is an index": Slip(
        source("pop(k - 1)", "pop(k)"), "chosen position", "chooses position", "pop(k)"
    ),
    "a menu, and the choice is an index": Slip(
        source(START, "mine = get_valid_input(2) == 1", "pop(k - 1)", "pop(k)"), "chosen position"
    ),
    "the choice is ignored": Slip(source("pop(k - 1)", "pop()"), "chosen position"),
    "one is taken off twice": Slip(source("pop(k - 1)", "pop(k - 2)"), "chosen position"),
    "a variable for the giver": Slip(
        source(
            TAKE,
            "card = giver.pop(0)",
            "        if mine:",
            f"        giver = hands[mine]{NEW}    if mine:",
            "mine = not mine",
            "mine = not mine; hands = [human, dealer]",
            START,
            f"{START}; hands = [human, dealer]",
        ),
        "chosen position",
    ),
    "the wrong range": Slip(source(ASK, "k = get_valid_input(len(human))"), "wrong number"),
    "a fixed range": Slip(source(ASK, "k = get_valid_input(2)"), "wrong number"),
    "Human plays on": Slip(source("mine = not mine", "pass"), "two turns"),
    "Robot plays on": Slip(source("mine = not mine", "mine = False"), "two turns"),
    "letters are added": Slip(
        source("human.append(card)", "human += card"), "", "turn 1, Human", "human += card"
    ),
    "a list is added": Slip(source("append(card)", "append([card])"), "", "turn 1, Human"),
    "a hand becomes None": Slip(source("human.append(card)", "human = human.append(card)"), ""),
    "two picks": Slip(
        source(
            ROBOT,
            "taken = random.choice(human)",
            'print("I took", taken)',
            "human.remove(random.choice(human))",
        ),
        "",
        "turn 2, Robot",
    ),
    "looks after popping": Slip(
        source(TAKE, f"dealer.pop(k - 1){NEXT}card = dealer[k - 1]"), "", "turn 1, Human"
    ),
    "asks twice": Slip(source(ASK, f"{ASK}; {ASK}"), "not moved", "do not change"),
    "one hand for both": Slip(source("dealer = tmp[0]", "dealer = tmp[1]"), "", "Robot's"),
    "the hands come back swapped": Slip(
        source("human, dealer = turn", "dealer, human = turn", body=ROUNDS, before=ONE_TURN),
        "changed places",
    ),
    "a method leaves the card": Slip(
        source(".pop(self.pick(other))", "[self.pick(other)]", body=SEATS, before=CLASSES),
        "",
        "In turn 1, Human takes",
    ),
    "the dealt hand is shown": Slip(showing("display_cards(tmp[1])"), UNSEEN),
    "the hand is shown once": Slip(showing("pass"), UNSEEN),
    "the hand is shown too early": Slip(
        source(SHOW, "", START, f"display_cards(human); {START}", TOLD, "display_cards(human)"),
        UNSEEN,
    ),
    "part of the hand is shown": Slip(showing("display_cards(human[1:])"), UNSEEN),
    "Robot's hand is shown": Slip(
        source(ASK, f"print(dealer){NEXT}{ASK}"), "on the screen", "", "print(dealer)"
    ),
    "one of Robot's is shown": Slip(source(ASK, f"print(dealer[0]); {ASK}"), "on the screen"),
    "None is printed": Slip(
        showing("print('Hand:', display_cards(human))"), "returns nothing", "", "print('Hand"
    ),
    "the first card": Slip(picking("0"), UNFAIR, "same position"),
    "a short range": Slip(
        picking("random.randint(0, max(len(human) - 2, 0))"), UNFAIR, "", "human.pop"
    ),
    "a capped range": Slip(
        picking("random.randrange(min(len(human), 5))"), UNFAIR, "", "human.pop"
    ),
    "one place twice": Slip(picking("random.randint(0, len(human)) - 1"), UNFAIR, "", "human.pop"),
    "rounding": Slip(picking("round(random.uniform(0, len(human) - 1))"), UNFAIR, "", "human.pop"),
    "weights": Slip(
        picking("random.choices(range(len(human)), [2] + [1] * (len(human) - 1))[0]"), UNFAIR
    ),
    "sometimes the first": Slip(picking(f"0 if random.random() < 0.3 else {PICK}"), UNFAIR),
    "never the jack": Slip(
        picking("human.index(random.choice([c for c in human if c[0] != 'J'] or human))"), UNFAIR
    ),
    "a second try on the jack": Slip(
        picking(f"i if human[i := {PICK}][0] != 'J' else {PICK}"), UNFAIR
    ),
    "swapped, and offers another game": Slip(
        source(END, f"{END}{NEW}if input() != 'n': play()", "if not human:", "if human:"), WINNER
    ),
    "swapped": Slip(ending("Robot wins!", "You win!"), WINNER),
    "sorry": Slip(ending("Sorry you lost", "Congrats you won"), WINNER),
    "swapped French": Slip(ending("ROBOT A GAGNE", "Felicitations, vous avez gagne"), WINNER),
    "swapped speakers": Slip(ending("Robot: I win!", "Human: I win!"), WINNER),
    "seeds before each pick": Slip(
        source(ROBOT, f"random.seed(1); {ROBOT}"), UNFAIR, "same position"
    ),
    "always Human": Slip(ending("You win!", "You win!"), WINNER),
    "one ending": Slip(ending("Game over.", "Game over."), "does not follow"),
    "one ending in Finnish": Slip(
        source("if not human:", "if True:", YOU, "'Voitit'"), "not follow"
    ),
    "silent when Robot wins": Slip(source(END, "pass"), "does not follow"),
    "both or neither": Slip(ending("", "You win! Robot wins!"), "does not follow"),
    "both endings": Slip(source(END, f"{END}{NEW}print({YOU})"), "does not follow"),
    "no shuffle": Slip(
        source("    shuffle_deck(p)\n    tmp", "    tmp"), "same order", "same deal"
    ),
    "a fixed seed": Slip(
        source("p = make_deck()", "random.seed(4); p = make_deck()"), "same order"
    ),
    "its own question": Slip(
        source(ASK, "k = int(input('Which? '))"), "", "never calls `get_valid_input`"
    ),
    "asks for ever": Slip(source(START, f"while input() != 1: pass{NEW}{START}"), "not end"),
    "never ends": Slip(source(LOOP, f"while human and dealer: pass{NEW}{LOOP}"), ""),
}
