"""What stands in the way of making a part of a recipe: things that come whole, and counts that the steps build with."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from kitchen.analysis import analyse
from kitchen.analysis.lines import Line
from kitchen.analysis.steps.counts import counts_in
from kitchen.analysis.steps.values import Step
from kitchen.food.vocabulary import ENGLISH
from kitchen.measures.amounts import read_number
from kitchen.measures.step_sizes import AS_WRITTEN, pieces_in
from kitchen.measures.units import kind_of
from kitchen.measures.wholes import is_sold_at
from kitchen.measures.yields import servings_of
from kitchen.recipe import Recipe

SMALLEST_MAIN_PACK = 200
"""In grams. A can of tomato paste or of chillies is spooned out anyway."""
FEWEST_ROUNDED = 6
"""From this many, one tortilla more or less does not matter."""
_COMES_WHOLE = re.compile(r"(?i)\b(?:crusts?|(?:pie|tart|pastry) (?:shell|case)s?|bases?|dough|tubes?|whole chicken)\b")
_RAW_DOUGH = re.compile(r"(?i)\b(?:rolls|biscuits)\b")
_HANDED_OUT = re.compile(r"(?i)\b(?:buns?|rolls?|tortillas?|wraps?|pitt?as?|naans?|muffins?|bagels?)\b")
_CUT_FOR_ONE = re.compile(r"(?i)\b(?:steaks|fill?ets|chops|cutlets|shanks)\b")
_SLOW_COOKER = re.compile(r"(?i)slow[- ]cooker|crock[- ]?pot")
_PRESSURE_COOKER = re.compile(r"(?i)pressure[- ]cooker|instant[- ]?pot")
_ANOTHER_WAY = re.compile(r"(?i)\b(?:or|if|alternative\w{0,2}|also|could|instead)\b")
_ON_THE_STOVE = re.compile(r"(?i)\b(?:stove[- ]?top|hob|oven)(?::| method| instructions| directions| version)")


def cooker_of(recipe: Recipe) -> str:
    """The closed pot that the whole dish must fit in. It is empty when that is only one way to cook it."""
    method = " ".join(recipe.directions)
    sentences = [] if _ON_THE_STOVE.search(method) else re.split(r"[.!?]", method)
    said = [recipe.title, *(one for one in sentences if not _ANOTHER_WAY.search(one))]
    pots = {"slow cooker": _SLOW_COOKER, "pressure cooker": _PRESSURE_COOKER}
    return next((name for text in said for name, pattern in pots.items() if pattern.search(text)), "")


def one_each(recipe: Recipe) -> Fraction | None:
    """The count of the steaks or the like that it cooks, where each is one person's."""
    served = servings_of(recipe)
    cuts = [line for line in _needed(recipe) if line.food and line.food.role in ("meat", "seafood")]
    counts = [_count(line) for line in cuts if _CUT_FOR_ONE.search(line.ingredient.food) and "anchov" not in line.text]
    count = counts[0] if len(counts) == 1 else None
    return count if count and count > 1 and count.denominator == 1 and served in (None, count) else None


def divides(recipe: Recipe, factor: Fraction) -> bool:
    """It can be made at this size with nothing cut that comes whole, and with every count of its steps in line."""
    if factor.denominator == 1:
        return True
    analysis, each = analyse(recipe), one_each(recipe)
    if (each and each * factor % 1) or not all(_line_divides(line, factor) for line in _needed(recipe)):
        return False
    if factor < Fraction(1, 2) and any(map(_SLOW_COOKER.search, recipe.directions)):  # It would not cover the crock.
        return False
    served = servings_of(recipe)
    steps = analysis.steps if analysis.language == ENGLISH else ()
    return all(_step_follows(step, analysis.lines, factor, served) for step in steps)


def _needed(recipe: Recipe) -> Iterator[Line]:
    return (line for line in analyse(recipe).lines if not (line.heading or line.optional or line.garnish))


def _count(line: Line) -> Fraction | None:
    item = line.ingredient
    if item.packaged:
        return Fraction(1)
    return item.quantity if kind_of(item.unit) in ("piece", "pack") and not item.quantity_max else None


def _line_divides(line: Line, factor: Fraction) -> bool:
    item, count = line.ingredient, _count(line)
    if not is_sold_at(item, factor):
        return False
    if not count or count.denominator > 1 or not count * factor % 1:
        return True
    packed, in_halves = item.packaged or kind_of(item.unit) == "pack", not count * factor * 2 % 1
    if _COMES_WHOLE.search(item.line.partition(",")[0]) or (item.unit == "can" and _RAW_DOUGH.search(item.food)):
        return False
    if packed and item.unit in ("package", "envelope") and not (item.pack or item.also):
        return False
    if packed:
        return in_halves or item.unit == "bottle" or (line.grams or SMALLEST_MAIN_PACK) < SMALLEST_MAIN_PACK
    if line.food and line.food.role == "egg":
        return in_halves or count * factor > 2
    return not _HANDED_OUT.search(item.food) or count * factor >= FEWEST_ROUNDED


def _is_bread(line: Line) -> bool:
    return line.food is not None and line.food.role == "bread"


def _step_follows(step: Step, lines: Sequence[Line], factor: Fraction, served: Fraction | None) -> bool:
    exact = (found for found in pieces_in(step.text, served) if not found["high"] and not found["dozen"])
    if any(read_number(found["low"]) * factor % 1 for found in exact):
        return False
    parts = (use for use in step.uses if use.extent == "stated" and use.amount and not use.amount.unit)
    # A slice of bread for each serving is the base of one sandwich, and no layer of a dish.
    parts = (use for use in parts if not (use.amount and use.amount.quantity == served and _is_bread(lines[use.line])))
    if "layer" in step.text.lower() and any(use.share and use.share < 1 for use in parts):
        return False
    counts = counts_in(step, served)
    return not any(count.builds and count.edit(factor)[1] == AS_WRITTEN for count in counts)
