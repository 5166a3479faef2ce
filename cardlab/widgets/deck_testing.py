"""Controls for making test decks."""

from collections.abc import Sequence

import ipywidgets as w

from cardlab.assignments.catalogue import exercise_as
from cardlab.assignments.twenty_one.engine import engine_for
from cardlab.assignments.twenty_one.moves import has_hands, moves, played
from cardlab.assignments.twenty_one.wrong_plays import Catch, caught_by
from cardlab.cards import Picture, hand_text
from cardlab.charts import flowchart
from cardlab.checking.faults import same
from cardlab.errors import CardlabError
from cardlab.practice.store import Entry, course_store
from cardlab.practice.typed_cards import card_of, deck_text, read_deck
from cardlab.running.recording import record
from cardlab.running.source import Function, plain_function
from cardlab.twenty_one import Card
from cardlab.widgets.control import Control, View, button, row
from cardlab.widgets.newest import Newest
from cardlab.widgets.picker import picker
from cardlab.widgets.pictures import (
    NOTHING,
    brief,
    code,
    count,
    line,
    notice,
    problem_picture,
    stack,
    styled,
    verdict,
)

_MOST_DECKS = 50
_SAVED_AS = "test-decks"


def deck_builder(play: Function) -> Control:
    """Return cards to click into a deck, with its result by the rules and the test to paste."""
    player = Newest(play)
    return picker(
        "deck",
        ["7♢", "6♡", "8♣", "5♠", "A♠"],
        lambda faces: _test_of(player(), list(map(card_of, faces))),
        player,
    )


def deck_game(play: Function, decks: Sequence[Sequence[Card] | str] = ()) -> Control:
    """Return a box for test decks, with the arrows they cover and the wrong plays they catch.

    What is typed is saved in the course folder, and comes back in place of `decks`.
    """
    player = Newest(play)
    if isinstance(decks, str):
        decks = [decks]
    start = "".join(f"{deck if isinstance(deck, str) else deck_text(deck)}\n" for deck in decks)
    store = course_store()
    restored = _restored(store.entry(_SAVED_AS).answer, start)
    box = w.Textarea(restored, description="Test decks", rows=6, continuous_update=False)
    box.add_class("cardlab-wide").add_class("cardlab-saved").placeholder = "7 6 8 5 A"
    view = View(lambda: _coverage(player(), box.value), box, player)
    advice = w.Label("One deck on each line, top card first. Suits are optional: 7 6 8 5 A")
    told = View(lambda: notice(store.notices()))

    def save(_: object) -> None:
        store.save(_SAVED_AS, Entry({"given": start, "typed": box.value}))
        told.refresh()
        control.keep_picture(stack(code(box.value), view.picture()))

    def still() -> Picture:
        if box.value == restored != start:  # a notebook's file shows nothing that was saved
            return View(lambda: _coverage(player(), start)).picture()
        return view.picture()

    box.observe(save, "value")
    parts = [box, row(button("Try these decks", view.refresh), advice), told, view]
    control = Control(parts, still)
    return control


def _restored(saved: object, given: str) -> str:
    """Return the decks that were typed, and then any that the cell has been given since."""
    match saved:
        case {"given": str(before), "typed": str(typed)}:
            known = {*before.splitlines(), *typed.splitlines()}
            new = [deck for deck in given.splitlines() if deck not in known]
            return "\n".join([typed.rstrip("\n"), *new, ""]) if new else typed
    return given


def _test_of(play: Function, deck: list[Card]) -> Picture:
    exercise = exercise_as("twenty-one", "play", play)
    try:
        *draws, end = moves(deck, exercise.rules)
    except CardlabError:
        return line(f"The game needs more than {count(len(deck))}. Click another.")
    expected, game = engine_for(exercise.rules).play(deck), played(exercise, play, deck)
    name = plain_function(play).__name__
    parts = [line(f"The rules give: {_result(expected)}"), line(f"Rule {end.rule}: {end.text}")]
    if len(draws) < len(deck):
        parts.append(line(f"The game uses only the top {count(len(draws))}."))
    if game.outcome.problem:
        parts.append(problem_picture(game.outcome.problem))
    elif same(game.outcome.value, expected):
        parts.append(verdict(True, f"{name} gives the same."))
    else:
        parts.append(verdict(False, f"{name} gives: {_result(game.outcome.value)} {game.fault}"))
    test = code(f"deck = {deck}\nassert {name}(deck) == {expected}")
    return stack(*parts, line("To keep this test, paste it into a cell:", bold=True), test)


def _result(value: object) -> str:
    if isinstance(value, list) and has_hands(value) and all(len(h) < 53 for h in value[1:]):
        return f"{brief(value[0])} wins, with {hand_text(value[1])} against {hand_text(value[2])}."
    return f"{brief(value)}."


def _caught_or_missed(wrong: Catch) -> Picture:
    if wrong.caught:
        return verdict(True, f"Caught: {wrong.title}")
    return verdict(False, f"Missed: {wrong.title}. It shows only when {wrong.shows_when}.")


def _coverage(play: Function, text: str) -> Picture:
    chart, exercise = flowchart(play, labels="comments"), exercise_as("twenty-one", "play", play)
    lines = [(n, typed) for n, typed in enumerate(text.split("\n"), 1) if typed.strip()]
    if len(lines) > _MOST_DECKS:
        raise CardlabError(f"That is {len(lines)} decks. Use {_MOST_DECKS} or fewer.")
    decks, covered, notes, ran_away = [], [], [], False
    for number, typed in lines:
        try:
            deck = read_deck(typed, repeats=True)
            moves(deck, exercise.rules)
        except CardlabError as error:
            notes.append(verdict(False, f"Line {number} is not used. {error}"))
            continue
        decks.append(deck)
        if ran_away:
            continue
        game = played(exercise, play, deck)
        ran_away = bool(game.outcome.problem and game.outcome.problem.runaway)
        if not ran_away:
            covered += chart.path(record(play, [deck], seed=0))
        if not same(game.outcome.value, engine_for(exercise.rules).play(deck)):
            trouble = game.outcome.problem or game.fault
            notes.append(verdict(False, f"Line {number} catches your own play. {trouble}"))
    arrows, wrong = len(set(covered)), caught_by(decks, exercise.rules)
    caught = sum(each.caught for each in wrong)
    won = arrows == len(chart.arrows) and caught == len(wrong)
    return stack(
        *notes,
        verdict(True, "Every arrow is covered, and every wrong play caught!") if won else NOTHING,
        styled(
            "columns",
            styled(
                "part",
                line(f"Arrows covered: {arrows} of {len(chart.arrows)} (drawn thick)", bold=True),
                styled("fitted", chart.marked(covered).picture),
            ),
            styled(
                "part",
                line(f"Wrong plays caught: {caught} of {len(wrong)}", bold=True),
                *map(_caught_or_missed, wrong),
            ),
        ),
    )
