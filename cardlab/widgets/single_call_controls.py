"""The small controls, each of which tries out one function of a lesson."""

import ipywidgets as w

from cardlab.cards import Picture
from cardlab.charts import flowchart
from cardlab.errors import CardlabError
from cardlab.practice.typed_cards import card_of, read_deck
from cardlab.running.source import Function
from cardlab.widgets import single_calls
from cardlab.widgets.control import Control, View, button, entry, row, slider
from cardlab.widgets.newest import Newest
from cardlab.widgets.picker import picker
from cardlab.widgets.pictures import unwritten


def shuffle_slider(generate_deck: Function, shuffle: Function) -> Control:
    """Return a seed slider, with the deck before and after the shuffle."""
    maker, shuffler = Newest(generate_deck), Newest(shuffle)
    seed = slider("Seed", 3, 0, 100)
    view = View(
        lambda: single_calls.shuffled(maker(), shuffler(), seed.value), seed, maker, shuffler
    )
    return Control([seed, view], view.picture)


def deal_button(deal_card: Function) -> Control:
    """Return a Deal button, with the deck and the hand as cards and as Python lists."""
    dealer, deck, times = Newest(deal_card), read_deck("10♠ 2♡ 8♣ K♢ A♠"), 0
    view = View(lambda: single_calls.dealt(dealer(), deck, times), dealer)

    def deal(total: int) -> None:
        nonlocal times
        times = total
        view.refresh()

    buttons = row(button("Deal", lambda: deal(times + 1)), button("Start again", lambda: deal(0)))
    return Control([buttons, view], view.picture)


def card_picker(score_hand: Function) -> Control:
    """Return cards to click into a hand, with every way to count its aces."""
    scorer = Newest(score_hand)
    return picker(
        "hand",
        ["A♠", "A♡", "5♣"],
        lambda faces: single_calls.scored(scorer(), list(map(card_of, faces))),
        scorer,
    )


def label_switch(play: Function) -> Control:
    """Return the flowchart of play, with a choice of code or plain-language labels."""
    charted = Newest(play)
    labels = w.RadioButtons(
        options={"Plain language": "comments", "Code": "code"},
        description="Labels",
        orientation="horizontal",
    )
    view = View(
        lambda: unwritten(charted()) or flowchart(charted(), labels.value).picture, labels, charted
    )
    return Control([labels, view], view.picture)


def deal_slider(deal_cards: Function) -> Control:
    """Return a slider through the Old Maid deal."""
    dealer = Newest(deal_cards)
    cards = slider("Cards dealt", 5, 0, 51)
    view = View(lambda: single_calls.shared_out(dealer(), cards.value), cards, dealer)
    return Control([cards, view], view.picture)


def pair_picker(remove_pairs: Function) -> Control:
    """Return cards to click into a hand, with what stays and what goes."""
    remover = Newest(remove_pairs)
    return picker(
        "hand",
        ["10♠", "2♠", "K♢", "2♡"],
        lambda faces: single_calls.paired(remover(), list(map(str, faces))),
        remover,
    )


def answer_box(get_valid_input: Function, n: int = 5) -> Control:
    """Return a box in which to answer get_valid_input(n), with the dialogue so far."""
    if type(n) is not int or n < 1:
        raise CardlabError(f"n is the number of cards to choose from: 1 or more, not {n!r}.")
    asker, answers, waiting = Newest(get_valid_input), list[str](), False

    def draw() -> Picture:
        nonlocal waiting
        picture, waiting = single_calls.dialogue(asker(), n, answers)
        return picture

    def restart(*first: str) -> None:
        answers[:] = first
        view.refresh()

    view = View(draw, asker)
    box = entry("Your answer", "Enter", lambda text: restart(*(answers if waiting else []), text))
    return Control([row(box, button("Start again", restart)), view], view.picture)
