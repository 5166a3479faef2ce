"""The model answer to twenty-one: the handout's examples, then the rules that they miss."""

import random
from itertools import combinations_with_replacement, product

import pytest

from cardlab.twenty_one import deal_card, generate_deck, play, score_hand, shuffle

SUITS = {suit[0]: suit for suit in ("spades", "clubs", "diamonds", "hearts")}


def cards(text):
    """Return the cards of a text such as 's1 h13'."""
    return [[SUITS[word[0]], int(word[1:])] for word in text.split()]


def spades(numbers):
    return [["spades", number] for number in numbers]


def by_the_rules(deck):
    """Return the result, taking the handout's numbered rules one at a time."""
    player, dealer, rest = [deck[0], deck[2]], [deck[1], deck[3]], deck[4:]
    rule = 2
    while rule != 7:
        if rule == 2:
            rule = 3 if score_hand(player) < 15 else 4
            if rule == 3:
                player.append(rest.pop(0))
        elif rule == 3:
            if score_hand(player) > 21:
                return ["dealer", dealer, player]
            rule = 4
        elif rule == 4:
            rule = 5 if len(dealer) < 3 else 6
            if rule == 5:
                dealer.append(rest.pop(0))
        elif rule == 5:
            if score_hand(dealer) > 21:
                return ["player", player, dealer]
            rule = 6
        else:
            rule = 2 if score_hand(player) < 15 or len(dealer) < 3 else 7
    if score_hand(player) > score_hand(dealer):
        return ["player", player, dealer]
    return ["dealer", dealer, player]


def test_the_deck_goes_suit_by_suit_with_numbers_rising():
    suits = ["spades", "clubs", "diamonds", "hearts"]
    assert generate_deck() == [list(card) for card in product(suits, range(1, 14))]


def test_shuffle_returns_a_new_order_and_leaves_the_deck():
    deck = generate_deck()
    random.seed(0)
    shuffled = shuffle(deck)
    assert deck == generate_deck() != shuffled
    assert sorted(shuffled) == sorted(deck)


def test_the_handouts_seed_gives_the_same_game_each_time():
    random.seed(3)
    deck = shuffle(generate_deck())
    assert deck[:5] == cards("c3 d12 d9 s9 c11")
    assert play(deck) == ["dealer", cards("d12 s9"), cards("c3 d9 c11")]


@pytest.mark.parametrize(
    ("deck", "hand", "deck_after", "hand_after"),
    [
        pytest.param("s10 h2 c8", "d3", "h2 c8", "d3 s10", id="the handout's example"),
        pytest.param("s10", "", "", "s10", id="the last card, to an empty hand"),
    ],
)
def test_deal_card_changes_both_lists_in_place(deck, hand, deck_after, hand_after):
    deck, hand = cards(deck), cards(hand)
    assert deal_card(deck, hand) is None
    assert (deck, hand) == (cards(deck_after), cards(hand_after))


@pytest.mark.parametrize(
    ("hand", "score"),
    [
        pytest.param("s7 c13 s9", 26, id="the handout's example 1"),
        pytest.param("c8 c6 s1", 15, id="the handout's example 2"),
        pytest.param("s2 c1 s1 h5", 19, id="the handout's example 3"),
        pytest.param("", 0, id="no cards"),
        pytest.param("s11 s12 s13", 30, id="faces are 10, the jack too"),
        pytest.param("s1 s13", 21, id="an ace may make exactly 21"),
        pytest.param("s1 s8 s6", 15, id="an early ace is 1 when later cards need it"),
        pytest.param("s1 h1", 12, id="two aces"),
        pytest.param("s10 s1 h1", 12, id="two aces, and neither is 11"),
        pytest.param("s1 h1 c1 d1 s7", 21, id="four aces"),
        pytest.param("s1 s10 h10 s5", 26, id="a bust hand gets its lowest total"),
    ],
)
def test_score_hand(hand, score):
    held = cards(hand)
    assert score_hand(held) == score
    assert held == cards(hand)


def test_score_hand_is_the_best_of_every_way_to_count_the_aces():
    for size in range(6):
        for numbers in combinations_with_replacement(range(1, 14), size):
            worths = [(1, 11) if number == 1 else (min(number, 10),) for number in numbers]
            totals = list(map(sum, product(*worths)))
            best = max((total for total in totals if total <= 21), default=min(totals))
            assert score_hand(spades(numbers)) == score_hand(spades(numbers[::-1])) == best


@pytest.mark.parametrize(
    ("deck", "winner", "winner_hand", "loser_hand"),
    [
        ("d7 h6 c8 s5 s1 h1 s6 d3 s10 h11", "player", "d7 c8", "h6 s5 s1"),
        ("s1 h8 s8 c13 h13 d12 s11 d7 d10 d8", "player", "s1 s8", "h8 c13 h13"),
        ("c1 h8 d8 h12 s2 s8 c4 d12 d2 c5", "dealer", "h8 h12 s2", "c1 d8"),
        ("h3 d11 s12 s9 h7 h1 d12 c3 d4 c10", "dealer", "d11 s9 h1", "h3 s12 h7"),
    ],
)
def test_the_handouts_games(deck, winner, winner_hand, loser_hand):
    assert play(cards(deck)) == [winner, cards(winner_hand), cards(loser_hand)]


# The player's cards are spades and clubs, the dealer's are hearts, and diamonds are never dealt.
RULES = {
    "the player draws on 14": ("s10 h2 s4 h3 s5 h4", "player"),
    "the player stands on 15, though losing": ("s10 h10 s5 h7 h2", "dealer"),
    "the player stands on 15 with an ace as 11": ("s1 h2 s4 h3 h4", "player"),
    "a player bust ends the game before the dealer draws": ("s10 h10 s4 h9 s8", "dealer"),
    "the player's 21 is no bust": ("s10 h2 s4 h3 s7 h4", "player"),
    "the dealer's third card comes before the player's fourth": ("s2 h2 s3 h3 s4 h5 s9", "player"),
    "the player can bust on a later card": ("s2 h2 s3 h3 s9 h5 s10", "dealer"),
    "a dealer bust ends the game with the player under 15": ("s2 h10 s3 h9 s4 h3", "player"),
    "the dealer never has a fourth card": ("s2 h2 c2 h3 s3 h4 c3 s4 c4", "player"),
    "the player draws on when an ace falls to 1": ("s1 h2 s3 h3 s10 h4 s5", "player"),
    "the dealer draws even on 21": ("s10 h1 s9 h13 h5", "player"),
    "the dealer's 21 is no bust": ("s10 h10 s12 h6 h5", "dealer"),
    "a tie goes to the dealer": ("s10 h10 s8 h6 h2", "dealer"),
    "21 in two cards is nothing special": ("s1 h10 s13 h6 h5", "dealer"),
}


@pytest.mark.parametrize(("dealt", "winner"), RULES.values(), ids=RULES)
def test_the_rules_that_the_examples_miss(dealt, winner):
    deck = cards(f"{dealt} d2 d3")
    dealer = [card for card in cards(dealt) if card[0] == "hearts"]
    player = [card for card in cards(dealt) if card[0] != "hearts"]
    hands = [player, dealer] if winner == "player" else [dealer, player]
    assert play(deck) == [winner, *hands]
    assert deck == cards("d2 d3")


def test_play_follows_the_numbered_rules_and_prints_nothing(capsys):
    chance = random.Random(0)
    for _ in range(5_000):
        deck = chance.sample(generate_deck(), 12)
        assert play(deck[:]) == by_the_rules(deck)
    assert capsys.readouterr() == ("", "")
