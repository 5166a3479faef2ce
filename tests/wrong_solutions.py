"""Wrong solutions, each with the title of its known mistake, or other words of its report."""

from textwrap import dedent
from typing import NamedTuple

from solved import edited

from cardlab import old_maid, twenty_one


class Wrong(NamedTuple):
    game: str
    name: str
    title: str
    code: str

    def __str__(self):
        return f"{self.game} {self.name}: {self.title}"


def wrong(model, table):
    """Each entry is a whole function, one (old, new) edit of the model, or a list of edits."""
    game = model.__module__.removeprefix("cardlab.").replace("_", "-")
    for title, *entries in table:
        for entry in entries:
            if isinstance(entry, str):
                code = dedent(entry).lstrip("\n")
            else:
                code = edited(model, *(entry if isinstance(entry, list) else [entry]))
            yield Wrong(game, model.__name__, title, code)


PRINTS, NO_RETURN = "`print` only shows a value on the screen", "It returns None"
IN_LOOP, LEFT_IN = "This `return` is inside the loop", "The handout allows no print"
CHANGES, REMEMBERS = "the caller's own list", "something is kept from one call to the next."

SLICED = ("card = deck.pop(0)", "card = deck[0]\n    deck = deck[1:]")
ADD = "hand.append(card)"
DEAL_CARD = [
    ("the card is copied, and the caller's deck keeps it.", SLICED),
    ("the card comes from the bottom of the deck.", ("pop(0)", "pop()")),
    ("the card never reaches the caller's hand.", (ADD, "hand = hand + [card]")),
    ("the caller's two lists do not change.", [SLICED, (ADD, "hand = hand + [card]")]),
    ("the card's suit and number are added as two items.", (ADD, "hand += card")),
    ("the card goes to the front of the hand.", (ADD, "hand.insert(0, card)")),
    ("It should return nothing", (ADD, f"{ADD}\n    return hand")),
    (LEFT_IN, (ADD, f"{ADD}\n    print(card)")),
    ("The parameters are not in the order", ("(deck, hand)", "(hand, deck)")),
]


def aces_last(rule):
    return f"""
        def score_hand(hand):
            total = sum(min(card[1], 10) for card in hand if card[1] != 1)
            aces = sum(1 for card in hand if card[1] == 1)
            {rule}
            return total
    """


NO_ACE, FACES = ("has_ace and total + 10 <= 21", "False"), ("number > 10", "False")
SCORE_HAND = [
    (PRINTS, ("return total", "print(total)")),
    (NO_RETURN, ("    return total", "        return total")),
    (IN_LOOP, ("has_ace = True\n", "has_ace = True\n        return total\n")),
    ("an ace is always 1.", NO_ACE),
    ("an ace is always 11.", aces_last("total += 11 * aces")),
    ("face cards are worth 11, 12 and 13.", FACES, [FACES, NO_ACE]),
    (
        "an ace takes 11 and leaves no room for the next.",
        aces_last("for _ in range(aces): total += 11 if total + 11 <= 21 else 1"),
    ),
    (
        "an ace gets its value before the rest of the hand has been seen.",
        """
        def score_hand(hand):
            total = 0
            for card in hand:
                total += 11 if card[1] == 1 and total + 11 <= 21 else min(card[1], 10)
            return total
        """,
    ),
    ("exactly 21 counts as too much.", ("<= 21", "< 21")),
    (
        "the aces are all 11 or all 1.",
        aces_last("total += 11 * aces if total + 11 * aces <= 21 else aces"),
    ),
    (
        "only one ace is ever lowered from 11 to 1.",
        aces_last("total += 11 * aces - (10 if aces and total + 11 * aces > 21 else 0)"),
    ),
    (LEFT_IN, ("has_ace = True", "has_ace = True; print(1)")),
    (CHANGES, ("total = 0", "total = 0; hand.sort()")),
    (REMEMBERS, "total = 0\n" + edited(twenty_one.score_hand, ("total = 0", "global total"))),
    ("must not ask for anything", ("has_ace = True", "has_ace = input('1 or 11? ') == '11'")),
]


def opening(*hands):
    return "".join(f"    deal_card(shuffled_deck, {who}_hand)\n" for who in hands)


LOOP = "while score_hand(player_hand) < 15 or len(dealer_hand) < 3:"
DRAWS, IN_TURN = "if score_hand(player_hand) < 15:", opening("player", "dealer") * 2
PLAYER_BUSTS, DEALER_BUSTS = "score_hand(player_hand) > 21", "score_hand(dealer_hand) > 21"
DEALER_WINS = 'return ["dealer", dealer_hand, player_hand]'
PLAYER_WINS = 'return ["player", player_hand, dealer_hand]'
TWENTY_ONE = [
    (PRINTS, [(DEALER_WINS, "print('dealer'); return"), (PLAYER_WINS, "print('player'); return")]),
    (NO_RETURN, (f"wins\n    {DEALER_WINS}", "wins")),
    ("the player finishes drawing before the dealer draws.", (DRAWS, "while" + DRAWS[2:])),
    ("the player draws at most once.", (LOOP, "if True:")),
    (
        "the first four cards are dealt two at a time.",
        (IN_TURN, opening("player", "player", "dealer", "dealer")),
    ),
    ("the dealer is dealt to first.", (IN_TURN, opening("dealer", "player") * 2)),
    ("the player draws on exactly 15.", ("< 15", "<= 15"), (DRAWS, DRAWS.replace("<", "<="))),
    ("a tie goes to the player.", ("> score_hand(dealer_hand)", ">= score_hand(dealer_hand)")),
    (
        "exactly 21 counts as over 21.",
        ("> 21", ">= 21"),
        (PLAYER_BUSTS, PLAYER_BUSTS.replace(">", ">=")),
        (DEALER_BUSTS, DEALER_BUSTS.replace(">", ">=")),
    ),
    (
        "the game goes on when the player is over 21.",
        (PLAYER_BUSTS, "False"),
        [
            (PLAYER_BUSTS, "False"),
            (DEALER_BUSTS, f"{DEALER_BUSTS} >= score_hand(player_hand)"),
            ("if score_hand(player_hand) > s", "if 21 >= score_hand(player_hand) > s"),
        ],
    ),
    ("the dealer can win with more than 21.", (DEALER_BUSTS, "False")),
    (
        "the dealer only draws if the player does.",
        (LOOP, "while score_hand(player_hand) < 15:"),
        ("15 or len", "15 and len"),
    ),
    (
        "the dealer draws by score, as in a casino.",
        ("len(dealer_hand) < 3", "score_hand(dealer_hand) < 17"),
        ("len(dealer_hand) < 3", "score_hand(dealer_hand) < 15"),
    ),
    (
        "the hands are returned in the wrong order.",
        (DEALER_WINS, 'return ["dealer", player_hand, dealer_hand]'),
    ),
    (
        "the result has the wrong form",
        (PLAYER_WINS, 'return ["player", dealer_hand, player_hand]'),
        (f"wins\n    {DEALER_WINS}", 'wins\n    return ["dealer", player_hand, dealer_hand]'),
    ),
    ("The first item must be exactly", ('["player"', '["Player"')),
    ("It should return a list", (DEALER_WINS, 'return "dealer", dealer_hand, player_hand')),
    (
        "It never calls deal_card",
        [
            ("deal_card(shuffled_deck, player_hand)", "player_hand += [take(0)]"),
            ("deal_card(shuffled_deck, dealer_hand)", "dealer_hand += [take(0)]"),
            ("dealer_hand = []", "dealer_hand = []; take = shuffled_deck.pop"),
        ],
    ),
    (LEFT_IN, ("dealer_hand = []", "dealer_hand = []; print(1)")),
    (REMEMBERS, "dealer_hand = []\n" + edited(twenty_one.play, ("dealer_hand = []", "pass"))),
]

BOTH = "return (dealer, other)"
DEAL_CARDS = [
    (PRINTS, (BOTH, "print(dealer, other)")),
    (IN_LOOP, (BOTH, f"    {BOTH}")),
    (NO_RETURN, (BOTH, "pass")),
    (
        "the dealer gets the first card.",
        ("== 0", "== 1"),
        [("p[position]", "p.pop()"), ("== 0", "== 1")],
    ),
    ("the deck is cut into two parts.", ("position % 2 == 0", "position < len(p) / 2")),
    ("the positions are dealt, and not the cards.", ("p[position]", "position")),
    ("one hand gets every card.", ("position % 2 == 0", "len(p) % 2 == 1")),
    ("the last card is never dealt.", ("len(p)", "len(p) // 2 * 2")),
    (
        "IndexError",
        """
        def deal_cards(p):
            starts = range(0, len(p), 2)
            return [p[i + 1] for i in starts], [p[i] for i in starts]
        """,
    ),
]


def pairs(body):
    """Return a remove_pairs whose middle is body. It can use the sorted cards s, and n(card)."""
    return (
        "def remove_pairs(l):\n"
        "    s, result = sorted(l), []\n"
        "    def n(card): return sum(other[:-1] == card[:-1] for other in l)\n"
        + "".join(f"    {line}\n" for line in body.split("\n"))
        + "    random.shuffle(result)\n    return result\n"
    )


IN_TWOS = "for a, b in zip(s[::2], s[1::2]):\n    if a[:-1] != b[:-1]: result += [a, b]"
ALL_BUT_LAST = (
    "i = 0\nwhile i < len(s) - 1:\n"
    "    if s[i][:-1] == s[i + 1][:-1]: i += 1\n    else: result.append(s[i])\n    i += 1"
)
REMOVE_PAIRS = [
    (PRINTS, ("return result", "print(result)")),
    (NO_RETURN, ("return result", "return random.shuffle(result)")),
    ("so it has no first item", ("result = []", "result = []; first = l[0]")),
    (
        "it compares only positions 0 and 1, then 2 and 3, and so on.",
        pairs(f"{IN_TWOS}\nresult += s[len(s) // 2 * 2 :]"),
        pairs(IN_TWOS),
    ),
    ("no pair is ever discarded.", ("result[-1][:-1] == card[:-1]", "result[-1] == card")),
    ("a pair is missed when another card is between its two cards.", ("sorted(l)", "l")),
    ("The hand has 10", ("result[-1][:-1]", "result[-1][0]")),
    (
        "while the loop of line",
        pairs(
            "for card in s:\n"
            "    mates = [c for c in s if c != card and c[:-1] == card[:-1]]\n"
            "    if mates: s.remove(card); s.remove(mates[0])\nresult = s"
        ),
    ),
    ("the card that sorts last is always kept.", pairs(f"{ALL_BUT_LAST}\nresult += s[-1:]")),
    ("the card that sorts last is never kept.", pairs(ALL_BUT_LAST)),
    ("all of three of a kind are kept.", pairs("result = [c for c in l if n(c) % 2 == 1]")),
    ("all of three of a kind are discarded.", pairs("result = [c for c in l if n(c) == 1]")),
    (
        "only one card of a pair is discarded.",
        ("result.pop()", "pass"),
        pairs("result = [c for i, c in enumerate(s) if [d[:-1] for d in s[i:]].count(c[:-1]) % 2]"),
    ),
    (IN_LOOP, ("(card)\n", "(card)\n        return result\n")),
    ("the result is not shuffled.", ("random.shuffle(result)", "pass")),
]

DISPLAY_CARDS = [
    (title, f"def display_cards(p):\n    {body}\n")
    for title, body in [
        ("it prints the whole list, with its brackets.", "print(p)"),
        ("there are no spaces between the cards.", "print(''.join(p))"),
        ("each card is on a line of its own.", "for card in p: print(card)"),
        ("it returns a value, and prints nothing.", "return ' '.join(p)"),
        (CHANGES, "print(*p); p.sort()"),
    ]
]


def accepting(*conditions):
    return [("1 <= choice <= n", each) for each in conditions]


GET_VALID_INPUT = [
    ("No line returns a value", ("return choice", "break")),
    ("it returns the choice minus 1.", ("return choice", "return choice - 1")),
    ("no answer is ever refused.", *accepting("True")),
    ("a number that is too low is accepted.", *accepting("choice <= n", "0 <= choice <= n")),
    ("a number that is too high is accepted.", *accepting("choice >= 1", "1 <= choice <= n + 1")),
    (
        "a number at the very end of the range is refused.",
        *accepting("1 <= choice < n", "1 < choice <= n", "1 < choice < n"),
    ),
    (
        "it asks again only once.",
        """
        def get_valid_input(n):
            choice = int(input())
            if choice < 1 or choice > n:
                choice = int(input())
            return choice
        """,
    ),
    ("TypeError", ("int(answer)", "answer")),
]

WRONG = [
    *wrong(twenty_one.deal_card, DEAL_CARD),
    *wrong(twenty_one.score_hand, SCORE_HAND),
    *wrong(twenty_one.play, TWENTY_ONE),
    *wrong(old_maid.deal_cards, DEAL_CARDS),
    *wrong(old_maid.remove_pairs, REMOVE_PAIRS),
    *wrong(old_maid.display_cards, DISPLAY_CARDS),
    *wrong(old_maid.get_valid_input, GET_VALID_INPUT),
]
