"""An assignment in one edition: what is given, and what learners write."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from textwrap import fill
from types import ModuleType
from typing import Any

from cardlab.checking.edition import EDITION_VARIABLE, Edition
from cardlab.checking.exercise import Exercise, Model


@dataclass(frozen=True, eq=False)
class Assignment:
    """Both mappings go by the names that this edition's learners use."""

    edition: Edition
    title: str
    module: ModuleType  # the standard edition's model answers
    given: Mapping[str, Model]
    exercises: Mapping[str, Exercise]  # the last is the one that plays the game
    deck: Callable[[], list[Any]]  # makes the cards, unshuffled
    filename: str
    rules_in_words: Sequence[str]
    ending: str = ""  # the last line of the file to hand in
    examples: Callable[[], Mapping[str, object]] = dict  # works out what its workbook shows

    @property
    def name(self) -> str:
        return self.edition.assignment

    @property
    def main(self) -> Exercise:
        """The exercise that plays a whole game."""
        return list(self.exercises.values())[-1]

    @property
    def models(self) -> dict[str, Model]:
        """The right version of every function, given or not."""
        return {**self.given, **{name: each.model for name, each in self.exercises.items()}}

    def with_role(self, role: str) -> Exercise:
        return self.exercises[self.edition.name(role)]

    def given_code(self, name: str) -> str:
        """Return the source of a given function."""
        return self.given[name].code

    def starter(self) -> str:
        """Return the text of the blank assignment."""
        opening = f"# {self.title}. Leave the given functions, and every def line, as they are.\n"
        if self.edition.text:
            opening += "#\n" + "".join(map(_comment, self.rules_in_words))
        parts = [f"{opening}\nimport random\n"]
        if self.edition.text:
            parts.append(f"# The checker reads your rules from this.\n{self.edition_code}")
        parts += map(self.given_code, self.given)
        parts += (exercise.stub for exercise in self.exercises.values())
        if self.ending:
            parts.append(f"{self.ending}\n")
        return "\n\n".join(parts)

    @property
    def edition_code(self) -> str:
        """The statement with which a notebook or a file carries this edition."""
        text = self.edition.text.strip().replace("\\", "\\\\").replace("'''", r"\'\'\'")
        return f"{EDITION_VARIABLE} = '''\n{text}\n'''\n"


def _comment(text: str) -> str:
    return fill(text, 80, initial_indent="# ", subsequent_indent="#    ") + "\n"
