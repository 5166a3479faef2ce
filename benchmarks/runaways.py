"""How long a check takes to report a function that never ends, and how much memory it needs."""

from threading import Event, Thread
from time import process_time

import psutil

from cardlab import check
from cardlab.running import source

_DEALT = """
from cardlab.twenty_one import deal_card, score_hand
def play(deck):
    player, dealer = [], []
    for hand in (player, dealer, player, dealer):
        deal_card(deck, hand)
"""
_PAIRS = "import random\ndef remove_pairs(l):\n    i = 0\n"
# The last function in each is the one that is checked.
ENDLESS = {
    "`score_hand`, never counting on": (
        "def score_hand(hand):\n    total = i = 0\n    while i < len(hand):\n"
        "        total += hand[i][1]\n    return total"
    ),
    "`play`, never dealing": f"{_DEALT}    while score_hand(player) < 15:\n        hand = player",
    "`play`, printing": f"{_DEALT}    while score_hand(player) < 15:\n        print(player)",
    "`remove_pairs`, shuffling": f"{_PAIRS}    while i < len(l):\n        random.shuffle(l)",
    "`remove_pairs`, adding to its list": (
        f"{_PAIRS}    for card in l:\n        if l.count(card):\n            l.append(card)"
    ),
    "`get_valid_input`, printing": (
        "def get_valid_input(n):\n    k = int(input())\n    while k < 1 or k > n:\n"
        "        print('Try again')\n    return k"
    ),
    "Old Maid's `play`, never taking a turn": (
        "from cardlab.old_maid import deal_cards, make_deck, remove_pairs, shuffle_deck\n"
        "def play():\n    deck = make_deck()\n    shuffle_deck(deck)\n"
        "    dealer, human = deal_cards(deck)\n    while dealer and human:\n"
        "        human = remove_pairs(human)"
    ),
    "`deal_card`, doubling a list": (
        "def deal_card(deck, hand):\n    hand.append(deck[0])\n    while deck:\n"
        "        hand = hand + hand"
    ),
}


def reported(name: str) -> tuple[float, float]:
    """Return the processor seconds of a first check, and the most megabytes seen during it."""
    text, namespace = ENDLESS[name], dict[str, source.Function]()
    source.remember(text, "<runaway>")
    exec(source.compiled(text, "<runaway>"), namespace)
    function = namespace[text.rpartition("def ")[2].partition("(")[0]]
    sizes, done = [0], Event()

    def watch() -> None:
        process = psutil.Process()
        while not done.wait(0.02):
            sizes.append(process.memory_info().rss)

    Thread(target=watch, daemon=True).start()
    start = process_time()
    report = check(function)
    report.html()
    seconds = process_time() - start
    done.set()
    assert report.runaway, report
    return seconds, max(sizes) / 10**6
