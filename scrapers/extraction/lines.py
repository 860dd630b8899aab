"""Ingredient lines and steps, tidied the same way whichever part of a page they came from."""

import re
from collections.abc import Iterable
from itertools import pairwise

from kitchen.recipe import Section

MAX_LINES = 300

_BULLET = re.compile(r"^(?:[•·▪▫◦‣●○■□▢☐✓✔➤►]\s*|[-–—*]\s+)+")
_HEADING = re.compile(r"([^\d:：][^:：]{0,70})[:：]|(?:#+|[-=*_]{2,}) ?([^\W\d][^#=*_]{0,70}?)[ :]*(?:[-=*_#]{2,})?")
_STEP_NUMBER = re.compile(
    r"^(?:(?:step|schritt|[ée]tape|pas+o|stap|steg|trinn?|krok|шаг) ?\d{1,2}(?!\d)(?: ?[.:)–-]|$|(?= ))"
    r"|\(?\d{1,2}(?:[.)、](?!\d)|[:–-] (?!\d)|$)|[①-⑳])\s*",
    re.IGNORECASE,
)
_BARE_NUMBER = re.compile(r"(\d{1,2}) (?=\D)")
_INNER_NUMBER = re.compile(r"[.!)。] ?(\d{1,2})[.)](?!\d)")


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
    steps = [_BULLET.sub("", line) for line in lines]
    counted = [(at, found) for at, step in enumerate(steps) if (found := _BARE_NUMBER.match(step))]
    if len(counted) > 1 and all(int(found[1]) == number for number, (_, found) in enumerate(counted, 1)):
        for at, found in counted:
            steps[at] = steps[at][found.end() :]
    steps = [_STEP_NUMBER.sub("", step) for step in steps]
    return tuple(step for step in steps if any(map(str.isalpha, step)))[:MAX_LINES]


def split_run_on(lines: list[str]) -> list[str]:
    """ "1. Chop. 2. Fry." as two steps."""
    if len(lines) != 1 or not lines[0].startswith(("1.", "1)")):
        return lines
    text, cuts = lines[0], [0]
    for found in _INNER_NUMBER.finditer(text):
        if int(found[1]) == len(cuts) + 1:
            cuts.append(found.start(1))
    return [text[start:end].strip() for start, end in pairwise([*cuts, len(text)])]
