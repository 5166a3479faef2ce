"""The Human who plays during a check."""

import random
import re
from collections.abc import Callable

from cardlab.assignments.old_maid.observer import Helper, Observer

_MOST_REPLIES = 200
# Beyond one for each of Robot's cards. A game that lasts longer is judged only that far.
_SPARE_CHOICES = 8
AGAIN = re.compile(r"again|another game|new game|rematch|replay|rejouer|encore|nouvelle|autre par")
_LEAVE = re.compile(r"\b(quit|exit|stop|give up|surrender|resign|quitter|abandonner|arr[eê]ter)\b")
_YES_OR_NO = re.compile(r"\b(y|yes|o|oui)\W* ?(/|or|ou) ?\W*n")
_OPTIONS = re.compile(r"\b(\w+)['\"\]]? ?(?:/| or | ou ) ?['\"\[]?(\w+)\b")


def human(observer: Observer, seed: int, choices: int | None = None) -> Callable[[str], str | None]:
    """Return what answers the questions of one game, until so many choices have been made."""
    chance, asked, tries = random.Random(seed), "", 0
    most = 0

    def answer(prompt: str) -> str | None:
        nonlocal asked, tries, most
        game = observer.game
        if len(game.answers) > _MOST_REPLIES:
            return None
        if observer.inside is Helper.ASK:
            asked, stretch = "", game.stretches[-1]
            n = stretch.n
            if stretch.choice or type(n) is not int or n < 1:
                return None
            if len(game.stretches) <= 3:
                most = max(most, min(n, 13) + _SPARE_CHOICES)
            if len(game.stretches) > (most if choices is None else choices):
                return None
            if n <= 4 and _LEAVE.search(stretch.printed[-200:].lower()):
                return "1"  # of a menu, which another answer might leave
            return str(chance.randint(1, n))
        if observer.inside:
            return ""
        before = "".join(observer.program.console.written[-9:]).strip().split("\n")
        question = (prompt if len(prompt) > 3 else " ".join(before[-2:])).lower()
        asked, tries = prompt, tries + 1 if prompt == asked and prompt else 0
        replies = _replies(question, seed)
        return replies[tries % len(replies)]

    return answer


def _replies(question: str, seed: int) -> list[str]:
    """Return what to say to a question of the play's own, in turn, until it is content."""
    numbers = re.findall(r"\b\d\b", question)
    if AGAIN.search(question):
        return ["n", "no", "non", "N", "q", *numbers[::-1], ""]
    if _YES_OR_NO.search(question):
        if _LEAVE.search(question):
            return ["no", "n"] if "yes" in question else ["n", "non", "no"]
        return (
            ["yes", "y"] if "yes" in question else ["y", "o", "oui"] if "y" in question else ["o"]
        )
    if re.search(r"\b(enter|return|entr[eé]e)\b(?! (a|an|the|your|\d|un|votre)\b)", question):
        return ["", "y", "yes", "1"]
    if len(numbers) > 1:  # "Who starts, 0 or 1?"
        turn = 0 if _LEAVE.search(question) else seed % len(numbers)
        return numbers[turn:] + numbers[:turn]
    if options := _OPTIONS.findall(question):  # "Heads or tails?"
        return [*(word for pair in options[::-1] for word in pair), "", "1"]
    if re.search(r"\b(name|nom|pr[eé]nom)\b", question):
        return ["Human"]
    return ["", "y", "yes", "1"]
