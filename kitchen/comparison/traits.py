"""Techniques and ingredients that decide a dish, as the data gives them."""

import re
from dataclasses import dataclass
from functools import cache

from kitchen.comparison.food_sets import FoodSet, blocks_of, fields_of, food_set, span_of
from kitchen.food.data_files import entries

_FOODS = ("has", "also", "lacks", "on", "with", "melts", "unmelted")
_WORDS = ("do", "says", "unsaid", "names", "nowhere", "hint")
_RANGES = ("grams", "minutes", "heat")
_PLAIN = ("before", "after", "of", "or", "anywhere", "settled", "reads", "listed", "chief", "slight")


@dataclass(frozen=True, slots=True)
class Loan:
    """How another recipe takes a trait on."""

    where: str
    """`with`, `first`, `mixed`, `cooked` or `last`."""
    anchor: FoodSet
    unless: FoodSet
    sentence: str


@dataclass(frozen=True, slots=True, eq=False)
class Trait:
    foods: dict[str, FoodSet]
    words: dict[str, tuple[str, ...]]
    ranges: dict[str, tuple[float, float]]
    flags: dict[str, str]
    """Its tests, by their first word."""
    does: str
    """With its verb in the plain form: "melt the butter"."""
    effect: str
    """Empty when any cook knows it. The trait then describes a recipe, and makes no point."""
    word: str
    merit: int
    """1 for good practice, -1 for a shortcut, else 0."""
    loan: Loan | None
    reads: re.Pattern[str] | None = None
    """A sentence that shows it. No recipe is ever said to lack such a trait, since it may be in other words."""


@dataclass(frozen=True, slots=True, eq=False)
class Topic:
    name: str
    kinds: frozenset[str]
    weight: int
    traits: tuple[Trait, ...]
    either: bool
    """Every recipe does it one way or another, so one way alone is no difference."""


@cache
def topics() -> tuple[Topic, ...]:
    found = []
    for name, rest, lines in (*blocks_of("traits.txt"), *blocks_of("techniques.txt")):
        kinds, weight, *either = fields_of(rest)
        found.append(Topic(name, frozenset(entries(kinds)), int(weight), tuple(map(_trait, lines)), bool(either)))
    return tuple(found)


def _trait(line: str) -> Trait:
    written, does, effect, word, *loan = fields_of(line)
    tests = dict(test.strip().partition(" ")[::2] for test in written.lstrip("+-").split(";"))
    if strange := tests.keys() - {*_FOODS, *_WORDS, *_RANGES, *_PLAIN}:
        raise ValueError(f"The trait “{does}” has an unknown test: {min(strange)}.")
    return Trait(
        {name: food_set(tests[name]) for name in _FOODS if name in tests},
        {name: tuple(entries(tests[name])) for name in _WORDS if name in tests},
        {name: span_of(tests[name]) for name in _RANGES if name in tests},
        {name: tests[name] for name in _PLAIN if name in tests},
        does,
        effect,
        word,
        {"+": 1, "-": -1}.get(written[0], 0),
        _loan(loan[0]) if loan else None,
        re.compile(tests["reads"].replace("/", "|")) if "reads" in tests else None,
    )


def _loan(text: str) -> Loan:
    place, _, sentence = text.partition(">")
    place, _, unless = place.partition("; unless ")
    where, _, anchor = place.strip().partition(" ")
    return Loan(where, food_set(anchor), food_set(unless), sentence.strip())
