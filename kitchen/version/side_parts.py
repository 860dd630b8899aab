"""Leaving off a whole part that a dish can do without, such as a spread or an optional topping."""

import re
from collections.abc import Iterator

from kitchen.analysis.lead_notes import lead_note
from kitchen.analysis.lines import Line
from kitchen.comparison.columns import Column
from kitchen.food.base import Tags, food_id
from kitchen.version.changes import Change, Edit
from kitchen.version.leftovers import naming, words_at
from kitchen.version.omissions import quoted
from kitchen.words import stems

_SIDE = re.compile(r"(?:spread|drizzle|dip|dipping sauce|mayo|mayonnaise|aioli|slaw|crema|dumplings|praline|garnish)$")
_ON_A_SWEET = re.compile(r"(?:topping|glaze|icing|frosting|streusel)$")
_NOT_OF_THE_NAME = re.compile(r"(?i)\([^)]{0,60}\)|^(?:for |to make |make |the |optional:? )+|[:,].{0,80}")
_ON_CONDITION = re.compile(r"(?i)\W*(?:if (?:you are |you['’]re )?(?:adding|using|making)|optional)\b")
_JOINS_THE_DISH = re.compile(r"(?i)\b(?:batter|dough|over(?! (?:a )?(?:low|medium|high))|on top|onto|serve|assemble)\b")
_HOLDS_IT_TOGETHER = re.compile(r"(?i)\b(?:stack|stick together|sandwich (?:them|together))\b")


def part_left_off(column: Column, line: Line, avoided: Tags) -> Change | None:
    """None unless the line is in such a part, and that part is the lesser one and is not what the dish is named for."""
    part = [one for one in column.analysis.lines if one.part == line.part]
    name = _NOT_OF_THE_NAME.sub("", line.part).strip().lower()
    if not name or not column.english or 2 * len(part) > len(column.analysis.lines):
        return None
    optional = all(one.optional or one.heading for one in part)
    side = _SIDE.search(name) or ("soft crumb" in column.family.kinds and _ON_A_SWEET.search(name))
    dish = stems(re.split(r"(?i) with ", column.recipe.title)[0])
    own = [stems(name)[-1], *stems(column.word_for(line))[-1:]] if stems(name) else []
    if not own or not (optional or (side and set(own).isdisjoint(dish))):
        return None
    indexes = {one.index for one in part}
    asking = [index for index, lines in column.analysis.parts_made.items() if lines[0].index in indexes]
    steps = set(_steps_of(column, indexes, own[0]))
    using = (
        text for index, text in enumerate(column.recipe.directions) if index not in steps and own[0] in stems(text)
    )
    if not optional and any(map(_HOLDS_IT_TOGETHER.search, using)):
        return None
    edits = tuple(Edit(index, (0, len(column.recipe.directions[index])), "") for index in sorted(steps))
    note = _note(column, name, indexes, steps, avoided)
    title = f"Leave off the {name}"
    why = (
        "That whole part of the recipe is optional."
        if optional
        else f"It has the {column.word_for(line)} in it, and the rest can be made without it."
    )
    lines = tuple((index, ()) for index in (*sorted(indexes), *asking))
    return Change(food_id(title), "swap", title, why, quoted(column, line), lines, (), edits, note)


def _note(column: Column, name: str, part: set[int], gone: set[int], avoided: Tags) -> str:
    """Whatever the other steps say of the part is left to the cook."""
    word = stems(name)[-1]
    staying = [(step, term) for step, terms in enumerate(column.mentions) if step not in gone for term in terms]
    own = set(naming(column, part))
    places = (one for one in staying if one in own or stems(words_at(column, one))[-1:] == [word])
    said = [words_at(column, (step, term)) for step, term in places if term.foods[0].contains & avoided]
    spoken = any(word in stems(text) for step, text in enumerate(column.recipe.directions) if step not in gone)
    if gone and not (said or spoken):
        return ""
    first = f"Leave off the {name}{', and skip any steps for that part' * (not gone)}."
    return f"{first} {lead_note(said, 'do without it')}" if said else first


def _steps_of(column: Column, part: set[int], word: str) -> Iterator[int]:
    """Those that surely do nothing but make the part: each says so, or they stand under its heading."""
    steps = column.analysis.steps
    for step in steps:
        if _ON_CONDITION.match(step.text) and (word in stems(step.text) or any(use.line in part for use in step.uses)):
            yield step.index
        if step.heading and word in stems(step.text):
            end = next((one.index for one in steps[step.index + 1 :] if one.heading), len(steps))
            run = steps[step.index + 1 : end]
            if all(_ON_CONDITION.match(one.text) for one in run) or (
                end < len(steps) and not any(_JOINS_THE_DISH.search(one.text) for one in run)
            ):
                yield from range(step.index, end)
