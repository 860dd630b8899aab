"""What one recipe is worth to one household as an answer to one dish."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from kitchen.analysis.lines import Line
from kitchen.analysis.warnings import warnings_for
from kitchen.choosing.plainness import (
    FLESH,
    SLIGHT_ROLES,
    Fault,
    departures,
    is_in_the_words_of,
    is_sweet_for_a_meal,
    lacks_the_makings,
    meat_in_title,
    title_fit,
    wrong_taste,
)
from kitchen.comparison.body import is_cooking
from kitchen.comparison.columns import Column, read_columns
from kitchen.food.vocabulary import ENGLISH, languages
from kitchen.languages import language_code, read_by
from kitchen.measures.temperatures import temperatures_in
from kitchen.measures.timers import timers_in
from kitchen.recipe import Recipe, StoredRecipe
from kitchen.table import Table
from kitchen.version.swaps import swaps_for

NOT_FOR_THE_TABLE = 1.5
"""More than any title can make up for: a bean stew that can be eaten beats the plainest beef chili."""
MEAT_TO_REPLACE = 0.25
"""Swapping the cheese leaves more of a recipe than swapping the beef as well."""
STOPS_SHORT = 0.7
OTHER_LANGUAGE = 0.55
DOUBTFUL_FOR_THE_TABLE = 0.15
NO_AMOUNTS = 0.2
UNREAD = 0.1
VARIATION_BELOW = 0.93
ELSEWHERE = re.compile(
    r"\b(?:subscribe|sign in|sign up|log in|click|visit|get|see|find|view)\b[^.!?]{0,60}"
    r"\b(?:full|complete|rest of th(?:e|is)) (?:recipe|instructions|directions|method)\b",
    re.IGNORECASE,
)
MOST_TEASER_STEPS = 3
SHORT_METHOD = 400
"""Characters. A longer method that seems to use few of its foods more likely calls them by other names."""
ALL_TOGETHER = re.compile(
    r"\b(?:all|everything|ingredients?|rest|remaining|seasonings?|veg\w*"
    r"|together|combine|mix\w*|blend\w*|assemble|layer)\b"
)


@dataclass(frozen=True, slots=True)
class Judgement:
    recipe: Recipe
    is_dish: bool
    worth: float = 0.0
    """1 for the plain dish, whole, readable and fit for the table. It can be below 0."""
    sound: bool = False
    """It suits the eaters, is in a language that they read, and can be followed to the end."""
    drawback: str = ""
    """The weightiest thing against it, as a clause. It is empty when nothing is."""
    column: Column | None = field(default=None, compare=False, repr=False)
    """Its analysis and family. None when its title alone showed it to be another dish."""
    barred: bool = False
    """It is named for a meat or fish that the table does without, and Trivet has no swap for that."""
    dish: str = ""
    last_resort: bool = False
    """It is named for such a meat or fish and there is a swap. It is only better than an empty plan."""


@lru_cache(maxsize=128)
def judge(dish: str, recipe: Recipe, table: Table = Table(), asked_in: str = "") -> Judgement:
    """`asked_in` is the language of the request, where its words give that away. It counts as one that is read."""
    fit = title_fit(dish, recipe.title, table, recipe.ingredients)
    if not fit:
        return Judgement(recipe, False, drawback="Trivet did not recognise it as this dish")
    (column,) = read_columns(dish, [StoredRecipe("", recipe, "web")], table.lessons)
    taste = wrong_taste(dish, column)
    if (taste and lacks_the_makings(dish, column)) or (taste := "sweet" * is_sweet_for_a_meal(dish, column)):
        return Judgement(recipe, False, drawback=f"it seems to be a {taste} dish of the same name", column=column)
    grave = list(_grave_faults(dish, column, table, asked_in))
    faults = [*grave, *_slight_faults(column, table), *departures(dish, column, table)]
    worth = round(fit - sum(cost for cost, _ in faults), 3)
    faults += [(1 - fit, "its title differs from the plain name of the dish")] * (fit < VARIATION_BELOW)
    if warnings_for(recipe, table).rules_out and (meat := meat_in_title(dish, column, table)):
        barred = any(_is_flesh(gap.line) and not gap.idea for gap in swaps_for(column, table).gaps)
        drawback = f"it is a dish of {meat}, which you do not eat"
        return Judgement(recipe, True, worth, False, drawback, column, barred, dish, not barred)
    return Judgement(recipe, True, worth, not grave, max(grave or faults, default=(0, ""))[1], column, dish=dish)


def _is_flesh(line: Line) -> bool:
    return line.food is not None and line.food.role in FLESH and not line.optional


def _grave_faults(dish: str, column: Column, table: Table, asked_in: str) -> Iterator[Fault]:
    if warnings_for(column.recipe, table).rules_out:
        yield NOT_FOR_THE_TABLE, "it does not suit your diet, allergies or wishes"
    if reason := _withholds(column.recipe) or column.stops_short or _leaves_raw(column) or _leaves_unused(column):
        yield STOPS_SHORT, f"as Trivet read it, it {reason}"
    if _language(column) not in read_by(table, asked_in) and not is_in_the_words_of(dish, column.recipe):
        yield OTHER_LANGUAGE, "it seems to be in another language"


def _slight_faults(column: Column, table: Table) -> Iterator[Fault]:
    warnings = warnings_for(column.recipe, table)
    if not warnings.rules_out and warnings.weight > 1:
        yield min(2 * DOUBTFUL_FOR_THE_TABLE, warnings.weight / 100), "it may not suit your table"
    causes = (cause for clash in warnings.clashes for cause in clash.causes if cause.certain)
    if any(cause.line is not None and _is_flesh(column.analysis.lines[cause.line]) for cause in causes):
        yield MEAT_TO_REPLACE, "its meat or fish would have to be replaced"
    if column.unread:
        yield UNREAD, "too many of its ingredients are unknown to Trivet"
    if 3 * sum(line.ingredient.quantity is not None for line in column.lines) < len(column.lines):
        yield NO_AMOUNTS, "Trivet found amounts for few of its ingredients"


def _language(column: Column) -> str:
    """The analysis reads a language that it does not know as English, so there the page's own word counts."""
    stated = language_code(column.recipe.language)
    return stated if stated and stated not in languages() and column.unread else column.analysis.language


def _withholds(recipe: Recipe) -> str:
    """A teaser gives a step or two, and sends the reader elsewhere for the rest."""
    steps = recipe.directions
    is_teaser = 0 < len(steps) <= MOST_TEASER_STEPS and ELSEWHERE.search(steps[-1])
    return "keeps the rest of its steps elsewhere" if is_teaser else ""


def _leaves_raw(column: Column) -> str:
    """A dish of meat whose steps have no heat, time or temperature has lost its last steps."""
    cooked_dish = "savoury" in column.family.kinds and "unbaked" not in column.family.kinds
    raw = any(line.food and line.food.role == "meat" and "cooked" not in line.food.forms for line in column.lines)
    if column.analysis.language != ENGLISH or column.unread or not cooked_dish or not raw:
        return ""
    steps = column.recipe.directions
    heated = any(is_cooking(action.name) or action.name == "heat" for _, action in column.actions)
    return (
        "" if heated or any(map(timers_in, steps)) or any(map(temperatures_in, steps)) else "never says how to cook it"
    )


def _leaves_unused(column: Column) -> str:
    """A short method that names at most a third of the main foods, and never takes them together, has lost steps."""
    if len(column.method) > SHORT_METHOD or not column.english or column.unread or column.left_out:
        return ""
    mains = [
        line
        for line in column.lines
        if line.food and line.food.role not in SLIGHT_ROLES and not line.food.is_a("water")
        if not line.optional and not line.garnish
    ]
    if len(mains) < 3 or ALL_TOGETHER.search(column.method):
        return ""
    used = sum(line.index in column.first_used for line in mains)
    if not used and any(map(timers_in, column.recipe.directions)):
        return ""  # "Simmer for an hour" speaks of the whole pot.
    return "never uses most of its main ingredients" if 3 * used <= len(mains) else ""
