"""Changes that make a recipe's list and its steps agree."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from kitchen.analysis.lines import Line
from kitchen.analysis.warnings import clashes
from kitchen.comparison.columns import Column, Sentence
from kitchen.comparison.defects import unlisted_foods, unused_lines
from kitchen.comparison.food_sets import food_set
from kitchen.comparison.loose_ends import LooseEnd, loose_ends
from kitchen.comparison.phrases import listed
from kitchen.draft import Evidence
from kitchen.recipe import Recipe
from kitchen.table import Table
from kitchen.version.amounts import overruling
from kitchen.version.changes import Change
from kitchen.version.placing import cut_down, first_step, note_at, place_in_list, sentence_adding

COMPANIONS = {
    ("stock", "stewed"): "$wine, $tomatoes",
    ("spice", "chili"): "cumin",
    ("salt", "soft crumb"): "$flour",
    ("salt", "cookie"): "$flour",
    ("rising", "soft crumb"): "$flour",
    ("rising", "cookie"): "$flour",
}
"""For a food's role in a kind of dish, the foods that it goes in with."""
_FRACTION = re.compile(r"(?:\d/\d|[½¼¾⅓⅔]) ")
_THE_SEASONING = re.compile(r"\b(?:burger|steak|chicken|purpose|with the|of the|of) seasoning\b")


def home_of(line: Line, base: Column) -> tuple[Line, Sentence] | None:
    """For a line that no step names, the one line of its part that it goes in with, and the sentence that adds that."""
    for (role, kind), foods in COMPANIONS.items():
        if line.food and line.food.role == role and kind in base.family.kinds:
            beside = [one for one in base.lines if one.food in food_set(foods) and one.part == line.part]
            if len(beside) == 1 and line in base.body.lines and (place := sentence_adding(base, beside[0])):
                return beside[0], place
    return None


def mends_for(base: Column, columns: Sequence[Column], table: Table, swapped: set[int]) -> Iterator[Change]:
    """A food that only the steps name would be missing from the shopping list, and one that they forget left over."""
    missing = [one for one in unlisted_foods(base) if not clashes(Recipe("", (one.words,), ()), table)]
    if names := [*dict.fromkeys(one.words.lower() for one in missing)]:
        yield Change(
            "mend-list",
            "borrowing",
            f"Put the {listed(names)} on the list",
            f"The steps use {'it' if len(names) == 1 else 'them'}, but the list does not say so.",
            tuple(Evidence(base.id, base.recipe.directions[one.step]) for one in missing),
            added=tuple((place_in_list(base), f"{name} (see the steps)") for name in names),
        )
    for line in unused_lines(base):
        if (home := home_of(line, base)) and swapped.isdisjoint((line.index, home[0].index)):
            name, beside = base.word_for(line), base.word_for(home[0])
            stock = line.food and line.food.role == "stock"
            when = f"Once the {beside} {'are' if beside.endswith('s') else 'is'} in, and any reducing is done, add"
            text = f"{when} the {name}." if stock else f"Add the {name} along with the {beside}."
            yield Change(
                f"mend-line-{line.index}",
                "borrowing",
                f"Add the {name} {'after' if stock else 'with'} the {beside}",
                "It is on the list, but no step names it.",
                (Evidence(base.id, line.text), Evidence(base.id, home[1].text)),
                notes=(note_at(base, home[1], text),),
            )
    for end in loose_ends(base):
        if end.line and end.outlives(swapped):
            yield _tied_up(end, end.line, base, columns)


def _tied_up(end: LooseEnd, line: Line, base: Column, columns: Sequence[Column]) -> Change:
    """Where the remedy is sure, it is written into the list, and at the step that it overrules."""
    said, evidence = f"The recipe {end.fault}.", (Evidence(base.id, end.quote),)
    lead = first_step(f"{said} {end.remedy}")
    change = Change(f"mend-{end.name}", "borrowing", end.title, said, evidence, first_step=lead)
    if end.name == "salt":
        lead = first_step(f"The salt is cut to half on the list.{overruling(line, base)}")
        return replace(change, lines=cut_down(line, Fraction(1, 2)), first_step=lead)
    if end.name == "recipe":
        text = f"In place of the seasoning, and of any amount that is given for it, use the {end.likely}."
        places = {one.step: one for one in base.sentences if _THE_SEASONING.search(one.lower)}
        notes = tuple(note_at(base, one, text, leads=True) for one in places.values())
        return replace(change, lines=((line.index, (f"{end.likely}, to taste",)),), notes=notes)
    if end.name == "unit" and (settled := _settling(line, end.likely, base, columns)):
        text = _FRACTION.sub(rf"\g<0>{end.likely} ", line.text, count=1)
        why = f"{said} Another recipe has a like amount with that unit."
        change = replace(change, title=f"Read it as “{text}”", why=why, evidence=(*evidence, settled), first_step="")
        return replace(change, lines=((line.index, (f"{text} (unit added)",)),))
    return change


def _settling(line: Line, unit: str, base: Column, columns: Sequence[Column]) -> Evidence | None:
    """The nearest line of another recipe of the dish that has about as much of the food in that unit."""
    own = line.ingredient.quantity
    alike = [
        (abs(one.ingredient.quantity - own), Evidence(column.id, one.text))
        for column in columns
        if own and unit and column is not base and column.family is base.family
        for one in column.lines
        if one.food and line.food and one.food.family == line.food.family and one.ingredient.unit == unit
        if one.ingredient.quantity and own / 2 <= one.ingredient.quantity <= own * 2
    ]
    return min(alike, key=lambda pair: pair[0])[1] if alike else None
