"""Which sort of its dish a recipe is, where its title, list and steps make that sure."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from kitchen.analysis.lines import Line
from kitchen.comparison.columns import Column
from kitchen.comparison.findings import lacks
from kitchen.comparison.food_sets import FoodSet, blocks_of, fields_of, food_set
from kitchen.food.data_files import entries

_TESTS = ("has", "lacks", "says", "unsaid")
_OF_A_CRUST = re.compile(r"(?i)\b(?:wash|crust|pastry(?! cream))\b")
_HEDGE = re.compile(r"\b(?:if|optional\w{0,2}|alternative\w{0,2}|you (?:can|could|may)|no need|instead of)\b")


@dataclass(frozen=True, slots=True)
class Style:
    kinds: frozenset[str]
    title: re.Pattern[str]
    """Empty for a style that needs no word in the title."""
    has: tuple[FoodSet, ...]
    lacks: tuple[FoodSet, ...]
    says: tuple[re.Pattern[str], ...]
    """Each must be in a sentence of its steps that is no choice or denial."""
    unsaid: tuple[re.Pattern[str], ...]
    """Patterns that none of its text may have."""
    text: str
    """What it is, as a noun with what follows it."""


@dataclass(frozen=True, slots=True)
class Styled:
    text: str
    lines: tuple[Line, ...]
    quotes: tuple[str, ...]


@cache
def styles() -> tuple[Style, ...]:
    return tuple(_style(kinds, line) for kinds, _, lines in blocks_of("styles.txt") for line in lines)


def _style(kinds: str, line: str) -> Style:
    title, written, text = fields_of(line)
    tests = [test.strip().partition(" ")[::2] for test in written.split(";") if test]
    if strange := [name for name, _ in tests if name not in _TESTS]:
        raise ValueError(f"The style “{text}” has an unknown test: {strange[0]}.")

    def foods(name: str) -> tuple[FoodSet, ...]:
        return tuple(food_set(value) for test, value in tests if test == name)

    def patterns(name: str) -> tuple[re.Pattern[str], ...]:
        return tuple(re.compile(_pattern(value)) for test, value in tests if test == name)

    named = re.compile("" if title == "-" else _pattern(title) + r"(?:é|e|e?s)?\b")
    return Style(
        frozenset(entries(kinds)), named, foods("has"), foods("lacks"), patterns("says"), patterns("unsaid"), text
    )


def _pattern(text: str) -> str:
    return rf"\b(?:{text.replace('/', '|')})"


@lru_cache(maxsize=16)
def style_of(column: Column) -> Styled | None:
    """A cross, such as lasagne soup, is only what its title says."""
    if not column.english or column.unread:
        return None
    title, kinds = column.recipe.title.lower(), {"any"} | (set() if column.is_a_cross else column.family.kinds)
    fitting = (one for one in styles() if not one.kinds.isdisjoint(kinds) and one.title.search(title))
    return next(filter(None, (_styled(one, column) for one in fitting)), None)


def _is_a_crusts_egg(line: Line) -> bool:
    """It is quoted last of all, since it is no evidence of a custard."""
    return bool(line.food and line.food.role == "egg" and _OF_A_CRUST.search(f"{line.part} {line.text}"))


def _styled(style: Style, column: Column) -> Styled | None:
    needed = sorted((line for line in column.lines if not line.optional), key=_is_a_crusts_egg)
    lines = [next((line for line in needed if line.food in foods), None) for foods in style.has]
    if not all(lines) or not all(pattern.search(column.method) for pattern in style.says):
        return None
    if any(pattern.search(column.wording) for pattern in style.unsaid):
        return None
    said = [_saying(pattern, column) for pattern in style.says]
    if not all(said) or not all(lacks(column, foods) for foods in style.lacks):
        return None
    found = tuple(filter(None, lines))
    return Styled(style.text, found, (*(line.text for line in found), *said))


def _saying(pattern: re.Pattern[str], column: Column) -> str:
    found = ((one, pattern.search(one.lower)) for one in column.sentences)
    return next((one.text for one, said in found if said and not _HEDGE.search(one.lower, 0, said.end())), "")
