"""The rows of swaps.txt, and the tests by which a row fits a line of a recipe."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

from kitchen.analysis.lines import Line
from kitchen.comparison.columns import Column
from kitchen.comparison.food_sets import DATA, FoodSet, fields_of, food_set
from kitchen.comparison.timing import sentence_at
from kitchen.food.base import Food
from kitchen.food.data_files import entries, lines_of
from kitchen.food.lookup import foods_in
from kitchen.food.tokens import WORD
from kitchen.ingredients import parse_ingredient
from kitchen.version.cues import DONENESS

LEAVE_OUT, NO_SWAP, FLAX, IDEA = "-", "!", "flax", "? "
MINOR_SHARE = 0.15
"""A food can be left out when it is at most this much of the recipe's weight, and the title does not name it."""
EGG_GRAMS = 60
A_SCATTERING = 60
"""In grams."""
_PUT_ON_TOP = re.compile(r"(?i)\b(?:(?:top|sprinkle|scatter) (?:\w{1,12} ){0,3}with|garnish|decorate)\b")
_FRIES = re.compile(r"(?i)\b(?:melt|heat)\b.{0,90}\b(?:(?:sauce)?pan|skillet|pot|wok|dutch oven|heat)\b")
_REMARK = re.compile(r"\((?:I|(?:\w{2,12}ed[, -]{1,3}){0,3}or) (?:(?!plus)[^()+]){1,160}\)")
_GROUND = re.compile(r"(?i)\b(?:blend|process|pulse|grind|ground|soak|pur[eé]e|blitz|paste)")


@dataclass(frozen=True, slots=True)
class Row:
    foods: FoodSet
    instead: str
    where: tuple[str, ...]
    note: str
    method: str = ""
    """A sentence for the step that cooks the stand-in."""

    @property
    def idea(self) -> bool:
        """It is told to the cook, and not written into the recipe."""
        return self.instead.startswith(IDEA)


@cache
def swap_rows() -> tuple[Row, ...]:
    rows = map(fields_of, lines_of(DATA / "swaps.txt"))
    return tuple(
        Row(food_set(foods), instead, tuple(filter(None, map(str.strip, where.split(";")))), *notes)
        for foods, instead, where, *notes in rows
    )


def rows_fitting(column: Column, line: Line) -> Iterator[Row]:
    """None fits a line that is not wholly known. One that asks for several foods gets only an idea for them all."""
    if line.food and _is_known(line):
        rows = _rows_for(line.food)
        if not is_simple(line):
            rows = tuple(row for row in rows if row.idea and all(food in row.foods for food in line.resolved.foods))
        yield from (row for row in rows if all(_holds(test, column, line) for test in row.where))


def is_simple(line: Line) -> bool:
    return bool(line.food) and _is_known(line) and len(line.resolved.wanted) == 1


def _is_known(line: Line) -> bool:
    """Unknown words do not count in a remark or a second choice in brackets, since a swap drops that."""
    if line.checked:
        return True
    plain, remarks = _REMARK.subn("", line.text)
    return bool(remarks) and parse_ingredient(plain, "en").known == line.food


def is_measured(line: Line) -> bool:
    """Its amount holds for another food too, as a count of chicken breasts does not."""
    return line.ingredient.unit in ("g", "kg", "oz", "lb", "cup")


@lru_cache(maxsize=256)
def _rows_for(food: Food) -> tuple[Row, ...]:
    return tuple(row for row in swap_rows() if food in row.foods)


def _holds(test: str, column: Column, line: Line) -> bool:
    word, _, rest = test.partition(" ")
    match word:
        case "under":
            return (line.grams or 0) < int(rest) and (line.grams is not None or line.ingredient.quantity is None)
        case "most":
            return sum(one.grams or 999 for one in _of_role(column, "egg")) <= EGG_GRAMS * int(rest)
        case "over":
            return sum(one.grams or 0 for one in _of_role(column, "egg")) > EGG_GRAMS * int(rest)
        case "minor":
            return is_minor(column, line)
        case "untitled":
            return not _is_titled(column, line)
        case "accompanies":
            dish, with_, _ = column.recipe.title.lower().partition(" with ")
            return bool(with_) and not _is_titled(column, line, dish)
        case "main":
            others = (one for one in _of_role(column, "meat", "seafood") if one is not line)
            return not line.optional and all(one.food not in food_set("$protein") for one in others)
        case "weighed":
            stated = (one for step in column.analysis.steps for one in step.amounts if one.food == line.food)
            return is_measured(line) or (line.grams is not None and not any(stated))
        case "fries":
            uses = list(_sentences_of(column, line))
            return len(uses) == len(list(_of_role(column, "fat"))) == 1 and bool(_FRIES.search(uses[0]))
        case "near" | "not-near":
            near = DONENESS.sub("", " ".join(_sentences_about(column, line))).lower()
            return column.english and set(WORD.findall(near)).isdisjoint(entries(rest)) != (word == "near")
        case "whole":
            own = line.text.partition("chopped or ")[0]
            return column.english and not any(map(_GROUND.search, (own, *_sentences_of(column, line))))
    return _holds_of_words(word, rest, column, line)


def _holds_of_words(word: str, rest: str, column: Column, line: Line) -> bool:
    match word:
        case "has" | "lacks":
            return any(one.food in food_set(rest) for one in column.lines) == (word == "has")
        case "said" | "unsaid":
            return column.english and any(one in column.wording for one in entries(rest)) == (word == "said")
        case "line" | "not-line":
            return any(one in f"{line.part} {line.text}".lower() for one in entries(rest)) == (word == "line")
        case "part":
            heading = " " + re.sub(r"\(.{0,60}\)|:|\bingredients\b", "", line.part.lower()).strip()
            others = sum(one.part != line.part for one in column.lines)
            return others > 1 and heading.endswith(tuple(f" {one}" for one in entries(rest)))
        case "title" | "not-title":
            return any(one in column.recipe.title.lower() for one in entries(rest)) == (word == "title")
        case "not":
            return column.family.kinds.isdisjoint(entries(rest))
    return not column.family.kinds.isdisjoint(entries(f"{word} {rest}"))


def _of_role(column: Column, *roles: str) -> Iterator[Line]:
    return (one for one in column.lines if one.food and one.food.role in roles)


def _sentences_of(column: Column, line: Line) -> Iterator[str]:
    """Each sentence that uses the line, with the one after it."""
    for step in column.analysis.steps:
        for start, _ in (span for use in step.uses if use.line == line.index for span in use.spans):
            first, end = sentence_at(step.text, start)
            yield step.text[first : sentence_at(step.text, end + 1)[1]]


def _sentences_about(column: Column, line: Line) -> Iterator[str]:
    """Each sentence that names a food of the line's role, with the one after it."""
    for text, terms in zip(column.recipe.directions, column.mentions, strict=True):
        for term in (one for one in terms if line.food and one.foods[0].role == line.food.role):
            first, end = sentence_at(text, term.start)
            yield text[first : sentence_at(text, end + 1)[1]]


def only_goes_on_top(column: Column, line: Line) -> bool:
    """It is a small amount, and the steps do nothing with it but scatter it."""
    if not column.english or (line.grams or 0) > A_SCATTERING or not is_minor(column, line):
        return False
    family = line.food.family if line.food else ""
    uses = [
        text[sentence_at(text, term.start)[0] : term.start]
        for text, terms in zip(column.recipe.directions, column.mentions, strict=True)
        for term in terms
        if any(food.family == family for food in term.foods)
    ]
    return bool(uses) and all(map(_PUT_ON_TOP.search, uses))


def _is_titled(column: Column, line: Line, title: str = "") -> bool:
    food, title = line.food, title or column.recipe.title
    if not food or any(food.is_a(named.key) or named.is_a(food.key) for named in foods_in(title, column.english)):
        return True
    return any(len(one.key) > 4 and one.key[:-1] in title.lower() for one in food.lineage)


def is_minor(column: Column, line: Line) -> bool:
    food = line.food
    if not food or food in column.family.backbone or _is_titled(column, line):
        return False
    # What the steps keep coming back to is a part of the method, and not a scattering.
    if sum(any(named.family == food.family for named in term.foods) for terms in column.mentions for term in terms) > 2:
        return False
    return line.ingredient.quantity is None or (line.grams is not None and line.grams <= MINOR_SHARE * column.grams)
