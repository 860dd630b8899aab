"""Checks a draft against its recipes, point by point: quotes, numbers, foods and what must never be said."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from assistant.plan.forbidden_statements import forbidden_in
from kitchen.analysis.cautions import cautions_for
from kitchen.comparison.columns import Column
from kitchen.comparison.phrases import round_grams
from kitchen.comparison.side_by_side import Comparison, compare
from kitchen.draft import RULES, Draft, Point
from kitchen.food.base import Food
from kitchen.food.terms import mentions_in
from kitchen.measures.amounts import DIGITS, WORD_VALUES, read_number
from kitchen.measures.temperatures import temperatures_in, write_temperature
from kitchen.measures.timers import timers_in
from kitchen.measures.written import measures_in
from kitchen.recipe import StoredRecipe
from kitchen.table import Table
from kitchen.words import stems

LONGEST_POINT = 600
# What a dish is called, or what it is made into, need not be on its list.
NOT_BOUGHT = frozenset({"prepared", "confection", "bread", "sauce", "stock", "drink", "tool"})
_COUNTS = "|".join(word for word, value in WORD_VALUES.items() if value > 3)
_NUMBER = re.compile(rf"(?<![\w.,/])(?:{DIGITS}|(?i:{_COUNTS})\b)")
_LETTER = re.compile(
    r"\(([ABC])\)|\bRecipe ([ABC])\b|(?<![°\d] )(?<!°)\b([BC])\b|\b(A)(?=['’]s\b| and [BC]\b| [a-z]+s\b|[.,;]|$)"
)
_CLAUSE = re.compile(r"[;:]|[,.] |\b(?:against|while|whereas|but|than|where)\b")
_MULTIPLE = re.compile(r"(?i)\b(?:twice|double|triple|half) (?:as|the)\b|\b\w+ times (?:as|the|more)\b")
_NAME = re.compile(r"(?<=[\w,;)] )[A-Z][a-z][\w'’-]+")
_PLACES = frozenset({"Recipe", "Dutch", "French", "Italian", "American", "British", "Indian", "Mexican", "Maillard"})
_ONLY = re.compile(r"(?i)\bonly (?![\d½¼¾])|\balone\b|\bthe only\b")
_ABSENT = re.compile(r"(?i)\b(?:no|without|skips?|omits?|lacks?|leaves? out)\b")

Number = tuple[str, Fraction]
"""A value with its unit: `g`, `seconds`, `C`, or empty."""


def check(draft: Draft, recipes: Sequence[StoredRecipe], table: Table) -> list[str]:
    """The reasons why a draft may not be shown. The rules' own points are held to their quotes and numbers alone."""
    comparison = compare(recipes, table, draft.dish)
    if all(stored.id != draft.base_id for stored in recipes):
        return ["The directions follow a recipe that is not on the plan."]
    points = [(f"Point {number}", point) for number, point in enumerate(draft.advice, 1)]
    points += [(f"Character {number}", point) for number, point in enumerate(draft.characters, 1)]
    faults = [f"The summary {fault}." for fault in forbidden_in(draft.summary)]
    for label, point in points:
        faults += [f"{label} {fault}." for fault in faults_in(point, comparison, strict=draft.author != RULES)]
    for number, step in enumerate(draft.directions, 1):
        faults += [f"Step {number} {fault}." for fault in forbidden_in(step.text)]
    for stored in recipes:
        told = " ".join(warning.text for warning in draft.warnings if stored.id in warning.recipe_ids)
        missing = (caution.heading for caution in cautions_for(stored.recipe, table) if caution.heading not in told)
        faults += [f"A warning is missing for {stored.recipe.title}: {heading}." for heading in missing]
    return faults


def faults_in(point: Point, comparison: Comparison, strict: bool = True) -> list[str]:
    """Each fault is worded to follow the point's name."""
    faults = forbidden_in(point.text) + ["is too long"] * (len(point.text) > LONGEST_POINT)
    faults += ["says nothing"] * (not point.text) + ["has no evidence"] * (not point.evidence)
    columns = {column.id: column for column in comparison.columns}
    for one in point.evidence:
        if one.recipe_id not in columns or not stands_in(one.quote, columns[one.recipe_id]):
            faults.append(f"quotes words that are not in the recipe: “{one.quote[:60]}”")
    if faults:
        return faults
    cited = [column for column in comparison.columns if any(one.recipe_id == column.id for one in point.evidence)]
    text = point.text
    for column in comparison.columns:
        text = text.replace(column.called, f"({column.label})")
    if strict and (found := _MULTIPLE.search(text)):
        faults.append(f"works out a multiple of its own: “{found[0]}”")
    if strict:
        faults += [f"brings in a name: {name}" for name in _strange_names(text, comparison)]
    speaking = cited
    for clause in _CLAUSE.split(text):
        letters = {"".join(found) for found in _LETTER.findall(clause)}
        named = [column for column in comparison.columns if column.label in letters]
        speaking = named or speaking
        faults += _untraced_numbers(clause, named or cited, point, comparison)
        if strict:
            faults += _untraced_foods(clause, named, speaking, cited, comparison)
    return faults


def _strange_names(text: str, comparison: Comparison) -> list[str]:
    """A page can ask a model to name a shop. Only the words of titles and foods may have a capital."""
    for term in reversed(mentions_in(text)):
        text = text[: term.start] + "food" + text[term.end :]
    known = {word for column in comparison.columns for word in stems(f"{column.called} {column.recipe.title}")}
    return [name for name in _NAME.findall(text) if not known.issuperset(stems(name)) and name not in _PLACES]


def stands_in(quote: str, column: Column) -> bool:
    recipe = column.recipe
    texts = (recipe.title, recipe.yields, recipe.description, *recipe.ingredients, *recipe.directions)
    return bool(quote.strip()) and any(quote in text for text in texts)


def numbers_in(text: str) -> list[Number]:
    """A time is in seconds, so that "1 hour" and "60 minutes" are the same number."""
    found: list[Number] = []
    taken: set[int] = set()

    def take(span: tuple[int, int], unit: str, *values: Fraction | int | None) -> None:
        if taken.isdisjoint(range(*span)):
            taken.update(range(*span))
            found.extend((unit, Fraction(value)) for value in values if value)

    for timer in timers_in(text):
        take(timer.place, "seconds", timer.seconds, timer.seconds_max)
    for heat in temperatures_in(text):
        take(heat.place, heat.scale, heat.degrees, heat.upper)
    for measure in measures_in(text):
        if measure.weighs:
            take(measure.numbers, measure.amount.unit or "", measure.amount.quantity, measure.amount.quantity_max)
    for number in _NUMBER.finditer(text):
        take(number.span(), "", read_number(number[0]))
    return found


def _untraced_numbers(clause: str, columns: Sequence[Column], point: Point, comparison: Comparison) -> Iterator[str]:
    """A number must be in what is quoted from the recipe that the clause names, or be a figure worked out for it."""
    wanted = numbers_in(clause)
    known = {number for column in columns for number in _numbers_of(column, point, comparison)} if wanted else set()
    for unit, value in wanted:
        if (unit, value) not in known and (unit or all(value != other for _, other in known)):
            shown = f"{float(value) / 60:g} minutes" if unit == "seconds" else f"{float(value):g} {unit}".strip()
            yield f"has a number that its evidence does not give: {shown}"


def _numbers_of(column: Column, point: Point, comparison: Comparison) -> Iterator[Number]:
    for quote in (one.quote for one in point.evidence if one.recipe_id == column.id):
        yield from numbers_in(quote)
        for heat in temperatures_in(quote):
            yield from numbers_in(f"{write_temperature(heat, 'metric')} or {write_temperature(heat, 'us')}")
    for ratio in comparison.ratios:
        if figure := ratio.of(column):
            yield from (("g", Fraction(round_grams(figure.value))), ("g", Fraction(100)))
    if column.overrun:
        yield "seconds", Fraction(60 * column.overrun.minutes)
    yield from (("seconds", Fraction(60 * (column.recipe.minutes or 0))), ("", Fraction(len(column.lines))))


def _untraced_foods(
    clause: str, named: Sequence[Column], speaking: Sequence[Column], cited: Sequence[Column], comparison: Comparison
) -> Iterator[str]:
    terms = [term for term in mentions_in(clause) if not term.otherwise and term.foods[0].role not in NOT_BOUGHT]
    denial = _ABSENT.search(clause)
    if not denial:
        yield from (f"speaks of recipe {one.label} and quotes nothing from it" for one in named if one not in cited)
    for term in terms:
        word = clause[term.start : term.end]
        having = [one for one in comparison.columns if any(_has(one, food) for food in term.foods)]
        if denial and term.start > denial.start():
            if any(one in having or not one.known for one in speaking):
                yield f"cannot show that there is no {word}"
        elif not having or any(one not in having for one in named or (cited if len(cited) == 1 else ())):
            yield f"names a food that the recipe does not have: {word}"
        elif _ONLY.search(clause) and any(
            one in having or not one.known for one in comparison.columns if one not in speaking
        ):
            yield f"cannot show that only that recipe has {word}"


def _has(column: Column, food: Food) -> bool:
    return any(
        own.is_a(food.key)
        or food.key == own.source
        or (food.is_a(own.key) and own in column.spoken_of and food in column.spoken_of)
        for own in column.listed | column.spoken_of
    )
