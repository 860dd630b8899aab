"""The note that leads steps which still name a food that has gone. It is written and read back here.

It is read from the text, so that a saved or shared copy gets the same warnings as the plan did.
"""

import re
from collections.abc import Iterable

from kitchen.recipe import Recipe
from kitchen.words import stems

OPENING = "Wherever the steps say "
_NOTE = re.compile(rf"{OPENING}((?:“[^”]{{1,60}}”(?:, | or )?){{1,20}})")
WITHOUT = "For your table, do without the "
_WITHOUT = re.compile(rf"Change: {WITHOUT}([^.]{{1,200}})\.")


def lead_note(said: Iterable[str], instead: str) -> str:
    """`instead` tells the cook what to do: "use the plant-based mince"."""
    once = {tuple(stems(one)): f"“{one}”" for one in sorted(set(said), key=lambda one: (-len(one), one))}
    *first, last = reversed(once.values())
    return f"{OPENING}{', '.join(first)}{' or ' * bool(first)}{last}, {instead}."


def is_explained(words: str, recipe: Recipe) -> bool:
    """Only the very words that a note quotes are: a note on "butter" says nothing of peanut butter."""
    notes = _NOTE.findall(recipe.directions[0]) if recipe.directions else []
    return any(stems(one) == stems(words) for note in notes for one in re.findall("“([^”]{1,60})”", note))


def is_done_without(words: str, step: str) -> bool:
    """A note on this very step leaves out these very words."""
    names = (name for note in _WITHOUT.findall(step) for name in re.split(", | and ", note))
    return any(stems(name) == stems(words) for name in names)
