"""Seeing to each step that asks for a food which the table avoids and the list does not have."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from kitchen.analysis import analyse
from kitchen.analysis.lead_notes import WITHOUT, lead_note
from kitchen.analysis.unlisted import Unlisted, stands_for
from kitchen.comparison.columns import Column
from kitchen.comparison.food_sets import with_capitals
from kitchen.comparison.phrases import listed
from kitchen.draft import Evidence
from kitchen.food.base import Food, Tags, food_id
from kitchen.food.vocabulary import ENGLISH, vocabulary
from kitchen.version.changes import Change, Edit, Note, with_changes

WHY = {False: "A step uses a food that is not on the list.", True: "A step suggests it as an extra."}
_IN_ONE_LIST = re.compile(r"(?:,| or| \()(?:(?!\b(?:with|over|on|and)\b)[\w ,-]){0,50}")


def step_notes(column: Column, made: Sequence[Change], avoided: Tags) -> Iterator[Change]:
    """A food of which a suitable kind is sold is reworded, and any other gets a note at its step."""
    found: dict[tuple[int, bool], dict[str, Food]] = {}
    for one in _asked_for(column, made) if column.english and avoided else ():
        if one.food.contains & avoided and not _is_seen_to(column, one, made):
            found.setdefault((one.step, one.optional), {}).update(_named(column, one, avoided))
    edits = [edit for one in made for edit in one.edits]
    for (step, optional), foods in found.items():
        why, quote = WHY[optional], (Evidence(column.id, column.recipe.directions[step]),)
        kinds = {name: kind for name, food in foods.items() if (kind := _kind(food, avoided))}
        claims = [one for name, kind in kinds.items() for one in _claimed(column, name, kind, edits)]
        verbs = [
            one for one in column.analysis.unlisted if one.step == step and _is_verb(one) and one.food.key in kinds
        ]
        if claims or verbs:
            edits += claims
            title = f"Use {listed(f'{kind} {name}' for name, kind in kinds.items())}" + ", or none" * optional
            lead = " ".join(lead_note([one.words], f"use {kinds[one.food.key]} {one.food.key}") for one in verbs)
            yield Change(food_id(f"{title} in step {step}"), "swap", title, why, quote, (), (), tuple(claims), lead)
        if names := [name for name in foods if name not in kinds]:
            said = listed(name for name in names if optional or not any(name != it and name in it for it in names))
            title = f"Do without the {said}" + " if you can" * (not optional)
            change = Change(food_id(f"{title} in step {step}"), "swap", title, why, quote)
            if optional and (choices := _choices_gone(column, step, names, edits)):
                yield replace(change, edits=choices)
            else:
                text = f"{WITHOUT}{said}{' if the dish allows' * (not optional)}."
                yield replace(change, notes=(Note(step, text, leads=False, alters=True),))


def _asked_for(column: Column, made: Sequence[Change]) -> Iterator[Unlisted]:
    """The ice cream of "serve with ice cream" stands out only once the cream has left the list."""
    yield from column.analysis.unlisted
    if any(one.lines for one in made):
        relisted = with_changes(column, [replace(one, edits=(), notes=(), first_step="") for one in made]).recipe
        after = analyse(relisted, column.analysis.lessons).unlisted
        own = (one for one in after if one.optional and relisted.directions == column.recipe.directions)
        yield from (one for one in own if not _is_verb(one))


def _kind(food: Food, avoided: Tags) -> str:
    """The kind to buy, where such a kind is sold."""
    held = set(food.contains & avoided - {"rennet"})
    if held == {"milk"}:
        return "vegan" if "animal" in avoided else "dairy-free"
    return "gluten-free" if held == {"gluten"} else ""


def _claimed(column: Column, name: str, kind: str, made: Sequence[Edit]) -> Iterator[Edit]:
    """The kind goes before the name wherever a step has it, unless a swap has been there."""
    for step, terms in enumerate(column.mentions):
        text = column.recipe.directions[step]
        for term in (one for one in terms if text[one.start : one.end].lower() == name.lower()):
            before = text[: term.start]
            start = term.start - 3 * before.endswith(" an ")
            opens = not before or before.endswith(". ")
            words = f"{kind.capitalize()} {name}" if opens else f"{'a ' * (start < term.start)}{kind} {name}"
            edit = Edit(step, (start, term.end), words)
            if not any(map(edit.overlaps, made)) and not before.lower().endswith(f"{kind} "):
                yield edit


def _choices_gone(column: Column, step: int, names: Sequence[str], made: Sequence[Edit]) -> tuple[Edit, ...]:
    """Of "nuts or berries" the berries are left. Only one of two bare names is taken out."""
    text, terms = column.recipe.directions[step], column.mentions[step]
    own = [one for one in terms if text[one.start : one.end].lower() == names[0].lower()]
    if len(names) > 1 or len(own) > 1:
        return ()
    for one, other in pairwise(terms):
        if one in own and text[one.end : other.start] == " or " and text[: one.start].strip():
            edit = Edit(step, (one.start, other.start), "")
            return () if any(map(edit.overlaps, made)) or text[: one.start].endswith((" a ", " an ")) else (edit,)
    return ()


def _is_verb(one: Unlisted) -> bool:
    return one.words.lower() in vocabulary(ENGLISH).verbs and one.words.lower() != one.food.key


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
    yield one.food.key if _is_verb(one) else with_capitals(one.words, one.food), one.food
    text = column.recipe.directions[one.step]
    at = text.find(one.words)
    for term in column.mentions[one.step] if one.optional else ():
        food, between = term.foods[0], text[term.end : at] or text[at + len(one.words) : term.start]
        unfit = food.contains & avoided and not term.otherwise and _IN_ONE_LIST.fullmatch(between)
        if unfit and (_kind(food, avoided) or not any(stands_for(food, other) for other in column.listed)):
            yield with_capitals(text[term.start : term.end], food), food
