"""What one recipe has over another. Edges make the pick, and are given as its reasons against the rivals named."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from assistant.plan.drafting.evidence import Said, finding_evidence
from assistant.plan.drafting.fit import changed_lines, foods_to_change, gaps_of, replaced_mains, share_to_change
from assistant.plan.drafting.mainstays import kind_of, main_lines, may_have, titled_lines
from assistant.plan.drafting.naming import diet_of
from kitchen.analysis.warnings import concerns_of
from kitchen.choosing.plainness import departures
from kitchen.comparison.columns import Column, seconds_of
from kitchen.comparison.defects import also_unfound, other_recipes, unlisted_foods, unlisted_part, unused_lines
from kitchen.comparison.demands import demands_of, leaves_out_waits
from kitchen.comparison.facts import ingredient_count, rating_digits
from kitchen.comparison.findings import speaks_of
from kitchen.comparison.food_sets import food_set, hints_of
from kitchen.comparison.methods import choices_of
from kitchen.comparison.phrases import listed
from kitchen.comparison.side_by_side import Comparison
from kitchen.comparison.waits import waits_of
from kitchen.dishes.titles import read_words
from kitchen.draft import Evidence
from kitchen.food.lookup import foods_in
from kitchen.measures.timers import write_minutes
from kitchen.table import Table
from kitchen.version.borrowings import ADDS_TIME, offers_for
from kitchen.version.swaps import is_chancy, swaps_for

DECISIVE = 1.0
"""The worth of an edge that would alone make a cook pass over the first recipe."""
LEAST_SAVED, FEWER_FOODS = 20, 8
"""Beside halving them, a quicker recipe saves this many minutes, and a simpler one this many foods."""
USUAL_RATING, TRUSTED_RATINGS = 4.5, 10
"""A rating is weighed as if this many more people had given the usual one."""
POOR_RATING, WELL_AHEAD = 3.9, 0.1
TWINS = 0.5
"""The share of their foods that near twins have in common."""
A_LITTLE, MOST = 0.1, 0.5
"""Shares of a recipe's weight."""
LONG_WAIT = 3600
"""In seconds."""
THEM = "{them}"
_WAIT = re.compile(
    r"\b(?:cool(?:s|ed|ing)?|chill(?:ed|ing)?|refrigerat\w{1,4}|fridge|freez\w{1,4}|marina\w{2,5}|soak\w{0,3}|rise"
    r"|thaw\w{0,3}|overnight|hours?|hrs?|churn\w{0,3})\b"
)
_READY = re.compile(r"(?i)\b(?:(?:pre-?)?cooked|leftover|rotisserie|(?:pre-?)?baked|boiled|prepared)\b")


@dataclass(frozen=True, slots=True)
class Edge:
    worth: float
    reason: str = ""
    """A sentence, in which THEM stands for the rivals. Empty when it is not sure enough to tell."""
    evidence: tuple[Evidence, ...] = ()


@lru_cache(maxsize=32)
def edges_of(ours: Column, theirs: Column, comparison: Comparison, table: Table) -> tuple[Edge, ...]:
    found = (
        *_suiting(ours, theirs, table),
        *_plainness(ours, theirs, comparison, table),
        *_shortcuts(ours, theirs, comparison),
        *_ease(ours, theirs, comparison, table),
        *_writing(ours, theirs, table),
        *_ratings(ours, theirs, table),
    )
    return tuple(sorted(found, key=lambda edge: -edge.worth))


def _suiting(ours: Column, theirs: Column, table: Table) -> Iterator[Edge]:
    own, other = foods_to_change(ours, table), foods_to_change(theirs, table)
    if replaced_mains(theirs, table) and not replaced_mains(ours, table):
        yield Edge(3, f"Unlike {THEM}, it is not built on meat or fish that your table avoids.")
    elif is_chancy(ours, table):
        return
    elif share_to_change(theirs, table) > MOST and share_to_change(ours, table) < A_LITTLE and own <= other:
        reason = f"Far less of it has to change for your table than of {THEM}."
        yield Edge(5, (_no_swaps(ours, table) or reason) * (not gaps_of(ours, table)))
    elif is_chancy(theirs, table):
        yield Edge(2.5, f"It should take the changes for your table better than {THEM}.")
    elif own < other:
        # A line that is not known may have to change too.
        most = len({line.food for line in changed_lines(ours, table)}) + sum(not line.food for line in ours.lines)
        reason = _no_swaps(ours, table) or f"It needs fewer changes for your table than {THEM}."
        yield Edge(
            min(2.5, 0.4 * (other - own) + 1.2 * (not own)), reason * (most < other and not gaps_of(ours, table))
        )


def _no_swaps(column: Column, table: Table) -> str:
    needs_none = all(line.food for line in column.lines) and not (
        swaps_for(column, table).changed or unlisted_part(column)
    )
    return f"Unlike {THEM}, it needs no swaps for your table." * needs_none


def _oddity(column: Column, dish: str, table: Table) -> float:
    """How little someone who asked for the plain dish would expect it."""
    game = food_set("$game")
    if any(line.food in game and len(line.resolved.named) == 1 for line in main_lines(column)):
        return 0 if any(food in game for food in foods_in(dish)) else 2.5
    diet = diet_of(column)
    return 1.2 * bool(column.is_a_cross or (diet and not concerns_of(table) and diet not in dish.replace(" ", "-")))


def _is_plain(column: Column, dish: str, table: Table) -> bool:
    """Its title has nothing but the dish and praise, and it is made as the dish is."""
    own = {word.stem for word in read_words(column.recipe.title) if word.role != "praise"}
    named = own - {"recipe"} <= {word.stem for word in read_words(dish)}
    return named and not _oddity(column, dish, table) and not any(departures(dish, column, table))


def _plainness(ours: Column, theirs: Column, comparison: Comparison, table: Table) -> Iterator[Edge]:
    dish = comparison.dish.lower()
    odder = _oddity(theirs, dish, table) - _oddity(ours, dish, table)
    if _is_plain(ours, dish, table):
        extras = (one for one in titled_lines(theirs, comparison) if one.food not in theirs.family.backbone)
        if odder or any(not may_have(ours, line) for line in extras) or any(departures(dish, theirs, table)):
            reason = f"It keeps closer than {THEM} to the dish that you asked for."
            yield Edge(max(odder, 0.8), reason, (Evidence(theirs.id, theirs.recipe.title),))
    elif odder > 0:
        yield Edge(odder)


def _shortcuts(ours: Column, theirs: Column, comparison: Comparison) -> Iterator[Edge]:
    """A packet counts against a recipe only beside one of the same family that is known to do without."""
    for contrast in comparison.contrasts if ours.family is theirs.family else ():
        own, other = contrast.of(ours), contrast.of(theirs)
        if other and other.trait.merit < 0 and (ours in contrast.without or (own and own.trait.merit >= 0)):
            reason = f"Unlike {THEM}, it does not rely on {theirs.word_for(other.line)}." if other.line else ""
            yield Edge(contrast.topic.weight / 8, reason, tuple(finding_evidence(other)))


def _ease(ours: Column, theirs: Column, comparison: Comparison, table: Table) -> Iterator[Edge]:
    if not (ours.english and theirs.english):
        return
    own, other = ingredient_count(ours.analysis) or 0, ingredient_count(theirs.analysis) or 0
    simpler = own > 0 and other >= max(1.75 * own, own + FEWER_FOODS) and len(theirs.method) >= len(ours.method)
    if own and other >= max(1.5 * own, own + FEWER_FOODS / 2 + 1) and not hole_in(ours):
        yield Edge(0.9 * simpler, f"It needs far fewer ingredients than {THEM}.")
    if is_quicker(ours, theirs):
        # Less time mostly comes of less work, and the two together are hardly more than one.
        reason = f"It is much quicker than {THEM}, at a stated {write_minutes(ours.minutes or 0)}."
        yield Edge(0.3 if simpler else 0.7, reason)
    rare = [tool for tool, _ in demands_of(theirs).tools if tool.rarity > 1]
    if demands_of(ours).rarity < 2 and (spared := [one for one in rare if not speaks_of(ours, one.words)]):
        yield Edge(DECISIVE, f"Unlike {THEM}, it does not need {spared[0].name}.")
    waits = [one for one in waits_of(theirs) if one.seconds >= LONG_WAIT]
    if waits and not (waits_of(ours) or _WAIT.search(ours.wording) or hole_in(ours)):
        lent = any(ADDS_TIME in one.why for _, one in offers_for(comparison, ours, table))
        yield Edge(0.1, f"Unlike {THEM}, it has no long wait." * (not lent), (Evidence(theirs.id, waits[0].quote),))


def _has_a_sound_time(column: Column) -> bool:
    """Its total agrees with its parts and its steps, is for its only way, and starts from raw food."""
    recipe, total = column.recipe, column.minutes
    if not total or total != recipe.total_minutes or (recipe.prep_minutes or 0) + (recipe.cook_minutes or 0) > total:
        return False
    ways = choices_of(column) or any(action.way and action.time for _, action in column.actions)
    ready = any(_READY.search(line.text) for line in column.lines) or other_recipes(column)
    return column.english and not (ways or ready or leaves_out_waits(column))


def is_quicker(ours: Column, theirs: Column) -> bool:
    """It takes half the time or less, with no word of a wait, and the other's steps bear out the longer time."""
    own, other = ours.minutes or 0, theirs.minutes or 0
    if own > min(other / 2, other - LEAST_SAVED) or not (_has_a_sound_time(ours) and _has_a_sound_time(theirs)):
        return False
    timed = sum(seconds_of(action) for _, action in theirs.actions) / 60
    smaller = ours.servings and theirs.servings and 2 * ours.servings < theirs.servings
    unsure = _WAIT.search(ours.wording) or speaks_of(theirs, hints_of("pressure-cook"))
    return timed >= max(own, other / 2) and not smaller and not unsure


@lru_cache(maxsize=16)
def hole_in(column: Column) -> Said | None:
    """What a cook would miss halfway through."""
    if lines := other_recipes(column):
        name = re.sub(r"^(?:recipe|batch) (?:of )?", "", column.as_written(lines[0]))
        return f"It needs a separate recipe for the {name}.", (Evidence(column.id, lines[0].text),)
    if part := unlisted_part(column):
        said = f"Its steps call for “the {part[0]} ingredients”, which Trivet could not find on its list."
        return said, (Evidence(column.id, part[1]),)
    if unlisted := unlisted_foods(column):
        foods = listed(one.words.lower() for one in unlisted)
        shown = tuple(Evidence(column.id, column.recipe.directions[one.step]) for one in unlisted)
        if also_unfound(column):
            return f"Its list leaves out some of what its steps call for, such as {foods}.", shown
        return f"Its steps call for {foods}, which its list leaves out.", shown
    if unused := [line for line in unused_lines(column) if line.food and line.food.role != "salt"]:
        shown = tuple(Evidence(column.id, line.text) for line in unused)
        return f"No step names the {listed(map(column.word_for, unused), 'or')} on its list.", shown
    return None


def lacks_a_yield(column: Column, table: Table) -> bool:
    return bool(table.servings) and not column.recipe.yields and not column.may_say_its_size


def _writing(ours: Column, theirs: Column, table: Table) -> Iterator[Edge]:
    if ours.stored.kind == "own" and theirs.stored.kind != "own":
        yield Edge(1.2, "It is your own recipe.")
    if (size := table.servings) and ours.servings == size and theirs.servings:
        # A range, or a second yield in an aside, may take the table in.
        numbers = [int(one) for one in re.findall(r"\d{1,4}", theirs.recipe.yields)] or [size]
        sure = not min(numbers) <= size <= max(numbers) and not (ours.serves_pieces or theirs.serves_pieces)
        reason = f"Unlike {THEM}, it already serves {size}."
        shown = tuple(Evidence(one.id, one.recipe.yields) for one in (ours, theirs))
        yield Edge(0.3 * (not size / 2 < theirs.servings < size * 2), reason * sure, shown)
    # A fault is no ground for turning to another dish.
    own, other = ({kind_of(line) for line in one.lines if not line.optional} for one in (ours, theirs))
    twins = len(own & other) >= TWINS * max(len(own), len(other))
    if hole_in(theirs) and not hole_in(ours):
        yield Edge(1.5 if twins else 0.5)  # The hole is told with the recipe that has it.
    if lacks_a_yield(theirs, table) and ours.recipe.yields:
        yield Edge(2 if twins else 0.5, f"Unlike {THEM}, it says how much it makes.")


def _weighed_rating(column: Column) -> float:
    rating, count = column.recipe.rating or USUAL_RATING, column.recipe.rating_count or 0
    return (rating * count + USUAL_RATING * TRUSTED_RATINGS) / (count + TRUSTED_RATINGS)


def rating_of(column: Column) -> str:
    return f"{rating_digits(column.recipe)} out of 5 by {column.recipe.rating_count:,} of its site’s readers"


def is_well_rated(column: Column) -> bool:
    return (column.recipe.rating_count or 0) >= TRUSTED_RATINGS and (column.recipe.rating or 0) >= USUAL_RATING


def is_poorly_rated(column: Column) -> bool:
    return _weighed_rating(column) < POOR_RATING


def _ratings(ours: Column, theirs: Column, table: Table) -> Iterator[Edge]:
    """Sites rate nearly everything highly, so a good rating is never decisive. A poor one can be.

    A rating was given to the dish as written, and does not carry over to one with swaps.
    """
    own, other = _weighed_rating(ours), _weighed_rating(theirs)
    if is_well_rated(ours) and not changed_lines(ours, table) and own >= max(other, USUAL_RATING) + WELL_AHEAD:
        yield Edge(min(0.9, 2 * (own - other)))
    if is_poorly_rated(theirs) and not is_poorly_rated(ours):
        yield Edge(3 * (USUAL_RATING - other))
