"""A note at each step that asks for a food which the table avoids and the list does not have."""

import re
from collections.abc import Iterator, Sequence

from kitchen.analysis.unlisted import Unlisted, stands_for
from kitchen.comparison.columns import Column
from kitchen.comparison.food_sets import with_capitals
from kitchen.comparison.phrases import listed
from kitchen.draft import Evidence
from kitchen.food.base import Food, Tags, food_id
from kitchen.food.vocabulary import ENGLISH, vocabulary
from kitchen.version.changes import Change, Edit, Note

WHY = "A step asks for that, though the list does not."
_IN_ONE_LIST = re.compile(r"(?:,| or| \()(?:(?!\b(?:with|over|on|and)\b)[\w ,-]){0,50}")


def step_notes(column: Column, made: Sequence[Change], avoided: Tags) -> Iterator[Change]:
    """Words that another swap has seen to get none."""
    found: dict[tuple[int, bool], dict[str, Food]] = {}
    for one in column.analysis.unlisted if column.english and avoided else ():
        if one.food.contains & avoided and not _is_seen_to(column, one, made):
            found.setdefault((one.step, one.optional), {}).update(_named(column, one, avoided))
    for (step, optional), foods in found.items():
        names = listed(name for name in foods if not any(name != other and name in other for other in foods))
        kind = _kind(list(foods.values()), avoided)
        if kind:
            title = f"Use {kind} {names}" + ", or none" * optional
            text = f"For your table, use {kind} {names} here{', or do without' * optional}."
        else:
            title = f"Do without the {names}" + " if you can" * (not optional)
            text = f"For your table, do without the {names}{' if the dish allows' * (not optional)}."
        quote, note = Evidence(column.id, column.recipe.directions[step]), Note(step, text, leads=False, alters=True)
        yield Change(food_id(f"{title} in step {step}"), "swap", title, WHY, (quote,), notes=(note,))


def _kind(foods: list[Food], avoided: Tags) -> str:
    """The kind to buy, where one food is at fault and such a kind is sold."""
    held = set(foods[0].contains & avoided - {"rennet"} if len(foods) == 1 else ())
    if held == {"milk"}:
        return "vegan" if "animal" in avoided else "dairy-free"
    return "gluten-free" if held == {"gluten"} else ""


def _is_seen_to(column: Column, one: Unlisted, made: Sequence[Change]) -> bool:
    """A swap has reworded it, or it may be made from the list, as "the yoghurt sauce" and a roux are."""
    text = column.recipe.directions[one.step]
    start = text.find(one.words)
    if "whisked" in one.food.tags or (one.food.role == "sauce" and "the" in text[:start].lower().split()[-2:]):
        return True
    words = Edit(one.step, (start, start + len(one.words)), "")
    if any(one.words.lower() in it.stand_in.split() for it in made):  # "The milk" is the soy milk by now.
        return True
    return any(f"“{one.words.lower()}”" in it.first_step or any(map(words.overlaps, it.edits)) for it in made)


def _named(column: Column, one: Unlisted, avoided: Tags) -> Iterator[tuple[str, Food]]:
    """The food of "buttered rice" is butter. A suggestion's neighbours are named too, lest they seem to suit."""
    is_verb = one.words.lower() in vocabulary(ENGLISH).verbs
    yield one.food.key if is_verb else with_capitals(one.words, one.food), one.food
    text = column.recipe.directions[one.step]
    at = text.find(one.words)
    for term in column.mentions[one.step] if one.optional else ():
        food, between = term.foods[0], text[term.end : at] or text[at + len(one.words) : term.start]
        unfit = food.contains & avoided and not term.otherwise and _IN_ONE_LIST.fullmatch(between)
        if unfit and not any(stands_for(food, other) for other in column.listed):
            yield with_capitals(text[term.start : term.end], food), food
