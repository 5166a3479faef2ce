"""The model answer to Old Maid: the handout's examples, then the rules that they miss."""

import random
from collections import Counter
from itertools import combinations

import pytest

from cardlab import old_maid, typed
from cardlab.old_maid import (
    deal_cards,
    display_cards,
    get_valid_input,
    make_deck,
    play,
    remove_pairs,
    shuffle_deck,
    wait_for_player,
)

VALUES = "2 3 4 5 6 7 8 9 10 J Q K A".split()


def unpaired(cards):
    """Return the values of which there is an odd number."""
    return {value for value, count in Counter(card[:-1] for card in cards).items() if count % 2}


@pytest.fixture
def played(monkeypatch, capsys):
    """A function that plays a game, and returns the lines printed and asked."""

    def game(seed=0, hands=None, choice=1):
        answers = iter(["", str(choice)])

        def answer(prompt):
            print(prompt)
            return next(answers, "1")

        monkeypatch.setattr("builtins.input", answer)
        if hands:
            dealer, human = (hand.split() for hand in hands)
            monkeypatch.setattr(old_maid, "deal_cards", lambda p: (dealer[:], human[:]))
        random.seed(seed)
        play()
        return capsys.readouterr().out.splitlines()

    return game


def test_the_deck_goes_value_by_value_without_the_jack_of_clubs():
    assert make_deck() == [v + s for v in VALUES for s in "♠♡♢♣" if v + s != "J♣"]


def test_shuffle_deck_works_in_place():
    deck = make_deck()
    random.seed(0)
    assert shuffle_deck(deck) is None
    assert deck != make_deck()
    assert sorted(deck) == sorted(make_deck())


def test_wait_for_player_asks_once(monkeypatch):
    prompts = []
    monkeypatch.setattr("builtins.input", prompts.append)
    assert wait_for_player() is None
    assert prompts == ["Press Enter to continue. "]


@pytest.mark.parametrize("size", [0, 1, 2, 5, 51])
def test_the_other_player_is_dealt_the_first_card(size):
    deck = make_deck()[:size]
    assert deal_cards(deck) == (deck[1::2], deck[::2])
    assert deck == make_deck()[:size]


@pytest.mark.parametrize(
    ("hand", "left"),
    [
        pytest.param(
            "9♠ 5♠ K♢ A♣ K♣ K♡ 2♠ Q♠ K♠ Q♢ J♠ A♡ 4♣ 5♣ 7♡ A♠ 10♣ Q♡ 8♡ 9♢ 10♢ J♡ 10♡ J♣ 3♡",
            "10♣ 2♠ 3♡ 4♣ 7♡ 8♡ A♣ J♣ Q♢",
            id="the handout's long example",
        ),
        pytest.param("10♣ 2♣ 5♢ 6♣ 9♣ A♢ 10♢", "2♣ 5♢ 6♣ 9♣ A♢", id="the handout's short example"),
        pytest.param("", "", id="no cards"),
        pytest.param("J♠", "J♠", id="one card"),
        pytest.param("7♠ 7♡", "", id="only a pair"),
        pytest.param("7♠ 7♡ 7♢ 7♣", "", id="four of a kind"),
        pytest.param("10♠ 2♠ A♠", "10♠ 2♠ A♠", id="a suit makes no pair"),
    ],
)
def test_remove_pairs_returns_a_new_list(hand, left):
    cards = hand.split()
    result = remove_pairs(cards)
    assert sorted(result) == sorted(left.split())
    assert result is not cards
    assert cards == hand.split()


def test_remove_pairs_keeps_one_card_of_each_odd_value():
    hands = [["10" + suit for suit in three] for three in combinations("♠♡♢♣", 3)]
    hands += [random.Random(size).sample(make_deck(), size) for size in range(52)]
    for hand in hands:
        result = remove_pairs(hand)
        assert sorted(card[:-1] for card in result) == sorted(unpaired(hand))
        assert set(result) <= set(hand)


def test_remove_pairs_shuffles_what_is_left():
    random.seed(0)
    assert len({tuple(remove_pairs(["2♠", "3♠", "4♠"])) for _ in range(100)}) == 6


@pytest.mark.parametrize("line", ["10♣ 2♠ A♡", "J♠", ""])
def test_display_cards_prints_one_line(line, capsys):
    assert display_cards(line.split()) is None
    assert capsys.readouterr().out == line + "\n"


@pytest.mark.parametrize(
    ("n", "answers"),
    [
        (5, ["1"]),
        (5, ["5"]),
        (1, ["2", "1"]),
        (12, ["13", " 10 "]),
        (5, ["0", "6", "-1", "99", "3"]),
        (5, ["", "two", "2.0", "²", "4"]),
    ],
)
def test_get_valid_input_asks_until_the_answer_is_in_range(n, answers, capsys):
    with typed(*answers):
        choice = get_valid_input(n)
    assert type(choice) is int
    assert choice == int(answers[-1])
    assert capsys.readouterr().out.count(f"from 1 to {n}:") == len(answers)


def test_the_game_opens_with_the_handouts_words(played):
    random.seed(0)
    deck = make_deck()
    random.shuffle(deck)
    assert played(seed=0)[:6] == [
        "Hello. My name is Robot and I'm dealing the cards.",
        "Your hand is:",
        " ".join(deck[::2]),
        "Don't worry, I can't see your cards or their order.",
        "Now discard all pairs from your hand. I'll do it too.",
        "Press Enter to continue. ",
    ]


@pytest.mark.parametrize("seed", range(40))
def test_a_whole_game_keeps_the_rules(played, seed):
    lines = played(seed)
    human = unpaired(lines[2].split())
    robot = unpaired(set(make_deck()) - set(lines[2].split()))
    rest, humans_turn = filter(None, lines[6:]), True
    # Every line is accounted for, so none can give away Robot's hand.
    while human and robot:
        if humans_turn:
            assert next(rest) == "Your turn. Your hand is:"
            assert sorted(card[:-1] for card in next(rest).split()) == sorted(human)
            assert next(rest) == f"Choose a card from 1 to {len(robot)}: "
        taker, giver = (human, robot) if humans_turn else (robot, human)
        words, card = next(rest).rsplit(maxsplit=1)
        assert words == ("You took" if humans_turn else "My turn. I took")
        giver.remove(card[:-1])
        if card[:-1] in taker:
            words, partner, taken = next(rest).split()
            assert (words, partner[:-1], taken) == ("Discarded:", card[:-1], card)
        taker ^= {card[:-1]}
        humans_turn = not humans_turn
    [ending] = rest
    assert ending.endswith("Robot wins!" if human else "You win, Human!")
    assert human | robot == {"J"}


@pytest.mark.parametrize(("choice", "card"), [(1, "2♠"), (2, "3♠"), (3, "J♠")])
def test_choice_k_is_index_k_minus_one(played, monkeypatch, choice, card):
    monkeypatch.setattr(random, "shuffle", lambda cards: None)
    lines = played(hands=("2♠ 3♠ J♠", "2♡ 3♡"), choice=choice)
    assert next(line for line in lines if "took" in line) == f"You took {card}"


def test_robot_takes_each_card_about_as_often(played, monkeypatch):
    # With no shuffling, only Robot's own pick can vary the card.
    monkeypatch.setattr(random, "shuffle", lambda cards: None)
    games = (played(seed, hands=("2♠ 3♠ 4♠", "2♡ 3♡ 4♡ J♡")) for seed in range(600))
    taken = Counter(next(line for line in lines if "I took" in line)[-2:] for lines in games)
    assert set(taken) == {"3♡", "4♡", "J♡"}
    assert all(160 < count < 240 for count in taken.values())


@pytest.mark.parametrize(
    ("hands", "ending"),
    [(("J♠", "2♠ 2♡"), "You win, Human!"), (("2♠ 2♡", "J♠"), "Robot wins!")],
)
def test_a_hand_that_the_opening_discard_empties_wins_at_once(played, hands, ending):
    [last] = played(hands=hands)[6:]
    assert last.endswith(ending)


def test_robot_wins_when_human_takes_its_last_card(played):
    lines = played(hands=("2♠", "2♡ J♠"))
    assert lines[-3:-1] == ["You took 2♠", "Discarded: 2♡ 2♠"]
    assert lines[-1].endswith("Robot wins!")
