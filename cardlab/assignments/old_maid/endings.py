"""What only many games of Old Maid can show: is Robot fair, and is the winner announced?"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from cardlab.assignments.old_maid.observer import CARD
from cardlab.assignments.old_maid.position import OTHER, Who
from cardlab.checking.faults import Fault, Severity
from cardlab.checking.report import Row

# In standard deviations. A fair Robot strays this far in fewer than one check in 10,000.
_UNFAIR = 5

_NAMES: dict[Who, str] = {
    "Human": r"(?:the )?human|you|vous|tu|(?:l')?humain",
    "Robot": r"(?:the |le )?robot|(?:the )?computer|i|me|j",
}
_CLAUSE = r"(?:^|[^\w\s'] *|\b(?:so|and|but) )"
_BETWEEN = (
    r"(?:,? \(?(?:human|humain|robot)\)?,?)?"
    r"(?:'ve|'re|'m|'ai| have| has| are| am| is| avez| as| a| [^.!,:\n]* and(?= wins| loses))?"
)
# "You lose your last card" and "you win next time" announce nothing.
_NO_MORE = r"(?! (?:next|if|when|by|your|my|its|his|her|an?|one|all|the (?!game|match)))(?![\w'?])"
_SAID = {
    True: ("wins?|won|gagné|the winner|beats? (?:me|you|human|robot)", "winner"),
    False: ("loses?|lost|perdu|the loser", "loser"),
}


class Finished(NamedTuple):
    seed: int
    winner: Who
    before: str  # what was printed up to Human's last answer
    after: str


def unfair(picks: Sequence[tuple[str, list[str]]]) -> Iterator[Fault]:
    """Yield a fault if Robot's picks, each from a hand in its order, are not down to chance."""
    tests: dict[str, Callable[[list[str]], list[str]]] = {
        "the first card of Human's hand": lambda hand: hand[:1],
        "the last card of Human's hand": lambda hand: hand[-1:],
        "a card from the front half of Human's hand": lambda hand: hand[: len(hand) // 2],
        "the card that sorts first": lambda hand: [min(hand)],
        "the card that sorts last": lambda hand: [max(hand)],
        "the Old Maid": lambda hand: [card for card in hand if card[0] == "J"],
    }
    picks = [(card, hand) for card, hand in picks if len(hand) > 1]
    for what, among in tests.items():
        chances = [len(among(hand)) / len(hand) for _, hand in picks]
        count, due = sum(card in among(hand) for card, hand in picks), sum(chances)
        if abs(count - due) > _UNFAIR * sqrt(sum(p * (1 - p) for p in chances)) + 1:
            yield Fault(
                f"Robot's pick is not fair. In {len(picks)} turns it took {what} {count} times, "
                f"where chance would give about {round(due)}.",
                signs=["unfair"],
            )
            return


@lru_cache(maxsize=256)
def announced(text: str) -> Who | None:
    """Return whom English or French words name as the winner, if they leave no doubt.

    >>> announced('You lost your last card. You win!'), announced('Robot gana')
    ('Human', None)
    """
    text, claims = text.lower().replace("’", "'"), set()
    for who, name in _NAMES.items():
        for wins, (verb, noun) in _SAID.items():
            said = rf"{_CLAUSE}(?:{name}){_BETWEEN} (?:{verb}){_NO_MORE}"
            said += rf"|\b{noun}(?: is|:)[ .:]*(?:{name})\b"
            if re.search(said, text, re.MULTILINE):
                claims.add(who if wins else OTHER[who])
    return claims.pop() if len(claims) == 1 else None


def announcements(games: Sequence[Finished]) -> Iterator[Fault]:
    """Yield a fault if the ending does not tell who won, or a remark if that cannot be told."""
    routine = set(map(_form, {line for game in games for line in game.before.split("\n")} | {""}))
    endings: dict[Who, list[str]] = {"Human": [], "Robot": []}
    closings: dict[Who, dict[tuple[str, str], str]] = {"Human": {}, "Robot": {}}
    seeds: dict[tuple[Who, str], int] = {}
    for seed, winner, _, after in games:
        lines = [line.strip() for line in after.split("\n") if line.strip()]
        ending = "\n".join(line for line in lines if _form(line) not in routine)
        endings[winner].append(ending)
        seeds.setdefault((winner, ending), seed)
        # A last line that also appears in mid-game can still be what tells the endings apart.
        last = lines[-1] if ending else ""
        closings[winner][CARD.sub("", ending), CARD.sub("", last)] = ending
    if same := sorted(closings["Human"].keys() & closings["Robot"].keys()):
        row = Row("Both times", closings["Human"][same[0]] or "(nothing about the end)")
        says = "A game that Human wins and a game that Robot wins end with the same words."
        yield Fault(says, [row], ["same ending"])
        return
    named = any(announced(text) for texts in endings.values() for text in texts)
    for winner, texts in endings.items():
        for text in texts:
            if announced(text) == OTHER[winner]:
                says = f"{winner} runs out of cards first, and so wins. Your ending says otherwise."
                yield Fault(says, signs=["wrong winner"], example=seeds[winner, text])
                return
        for text in texts:
            said = set(text.splitlines())
            if named and all(said <= set(t.splitlines()) for t in endings[OTHER[winner]]):
                says = f"One game that {winner} wins ends with no word of who won."
                seed = seeds[winner, text]
                if announced(text) and endings[loser := OTHER[winner]]:
                    says = f"When {loser} wins, it also says that {winner} wins."
                    seed = seeds[loser, endings[loser][0]]
                yield Fault(says, signs=["same ending"], example=seed)
                return
    if not all(announced(text) for texts in endings.values() for text in texts):
        shown = "".join(f"\nWhen {who} wins: {t[-1]}" for who, t in endings.items() if t)
        says = "Who is announced as the winner was not checked, as the words did not tell. "
        yield Fault(f"{says}Please read both endings yourself.{shown}", severity=Severity.UNSURE)


def _form(line: str) -> str:
    """Return a line without what changes from turn to turn."""
    return " ".join(re.sub(r"\d+(?:st|nd|rd|th)?|[\[\]',]", " ", CARD.sub(" ", line)).split())
