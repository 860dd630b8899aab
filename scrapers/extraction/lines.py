"""Ingredient lines and steps, tidied the same way whichever part of a page they came from."""

import re
from collections.abc import Iterable

from kitchen.recipe import Section

MAX_LINES = 300

_BULLET = re.compile(r"^(?:[•·▪▫◦‣●○■□▢☐✓✔➤►]\s*|[-–—*]\s+)+")
_HEADING = re.compile(r"([^\d:：][^:：]{0,70})[:：]|(?:#+|[-=*_]{2,}) ?([^\W\d][^#=*_]{0,70}?)[ :]*(?:[-=*_#]{2,})?")
_STEP_NUMBER = re.compile(
    r"^(?:(?:step|schritt|[ée]tape|pas+o|stap|steg|trinn?|krok|шаг) ?\d{1,2}(?!\d)(?: ?[.:)–-]|$|(?= ))"
    r"|\(?\d{1,2}(?:[.)](?!\d)|$))\s*",
    re.IGNORECASE,
)


def split_sections(lines: Iterable[str]) -> tuple[tuple[str, ...], tuple[Section, ...]]:
    """The ingredients, and the headings ("Glaze:") that stood among them."""
    ingredients: list[str] = []
    titles: dict[int, str] = {}
    for line in lines:
        line = _BULLET.sub("", line)
        if heading := _HEADING.fullmatch(line):
            titles[len(ingredients)] = (heading[1] or heading[2]).strip()
        elif any(map(str.isalnum, line)) and len(ingredients) < MAX_LINES:
            ingredients.append(line)
    return tuple(ingredients), tuple(Section(title, at) for at, title in titles.items() if at < len(ingredients))


def tidy_steps(lines: Iterable[str]) -> tuple[str, ...]:
    """Without bullets and numbers, which the page that shows them adds again."""
    steps = (_STEP_NUMBER.sub("", _BULLET.sub("", line)) for line in lines)
    return tuple(step for step in steps if any(map(str.isalpha, step)))[:MAX_LINES]
