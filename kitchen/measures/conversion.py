"""Amounts in metric or US measures, rounded to what a kitchen can measure."""

import re
from dataclasses import replace
from fractions import Fraction
from math import inf

from kitchen.food.base import Food
from kitchen.ingredients import Ingredient, parse_ingredient
from kitchen.ingredients.head import ASIDE
from kitchen.measures.amount_words import amount_words
from kitchen.measures.amounts import Amount
from kitchen.measures.asides import growing
from kitchen.measures.rounding import as_a_rough_range, in_cups_and_spoons, write_handy
from kitchen.measures.scaling import Edit, rewrite, scale_line, with_its_grams
from kitchen.measures.shares import mixed_in, shares_of
from kitchen.measures.units import METRIC, SPOONS, US, in_unit, kind_of, write_amount
from kitchen.measures.weights import LEAFY, as_measured, fill, weigh, weight_of_all
from kitchen.measures.written import measures_in

SYSTEMS = {"metric": METRIC, "us": US}
CUP_PARTS = (0, 3, 4, 6, 8, 9, 12)
"""In twelfths."""
_EIGHTH, _QUARTER, _HALF, _ONE = Fraction(1, 8), Fraction(1, 4), Fraction(1, 2), Fraction(1)
STEPS: dict[str, tuple[tuple[float, Fraction], ...]] = {
    **dict.fromkeys(("g", "ml"), ((5, Fraction(1, 10)), (50, _ONE), (inf, Fraction(5)))),
    **dict.fromkeys(("kg", "l"), ((inf, Fraction(1, 20)),)),
    "lb": ((2, _EIGHTH), (inf, _QUARTER)),
    "oz": ((0.5, _EIGHTH), (3, _QUARTER), (inf, _HALF)),
    "tsp": ((0.5, _EIGHTH), (3, _QUARTER), (4, _HALF), (inf, _ONE)),
    "tbsp": ((4, _HALF), (inf, _ONE)),
}
"""For each unit, the step to round to below each size."""
MOST_APART = Fraction(4, 3)
"""Two figures for one amount that differ by more than this factor are not the same amount."""
NEVER_POURED = ("fat", "flour", "sweet", "chocolate", "cheese")
WEIGHED_IN_THE_US = ("Meat and fish", "Fruit and vegetables", "Cans and jars", "Frozen")
_HEDGE = re.compile(r"\b(?:scant|heaped|heaping|generous|rounded) $", re.I)
_HOLDER = re.compile(r"(?i) (?:pot|tub|carton|punnet|bag|pack|packet|bottle|box)(?: of)?(?= (?!roast|stick))")
"""No pot is sold by the cup."""
_IN_A_BRACKET = re.compile(r"\((?:(?!\b(?:or|plus)\b)[^()]){0,40}$")
_OFFERED = re.compile(r"\b(?:or|plus) (?:about )?$")
_ONLY_JOINTS = re.compile(
    r"(?:[\s()\[\],;/|=~.+]|about|approx\w*+|ca\b|or\b|total|scant|heap\w++|generous|rounded)*+", re.I
)


def convert_line(text: str, system: str, language: str = "", density: Fraction | None = None) -> str:
    """The line in `metric` or `us` measures. Single spoons and counts stay, and so does what is in that system already.

    A dual amount that the line gives itself is preferred to a computed one, and the recipe's `density` to the base's.
    """
    if system not in SYSTEMS:
        return text
    whole = with_its_grams(text)
    ingredient = parse_ingredient(whole, language, ()) if language else parse_ingredient(whole)
    if not ingredient.amount:
        return text
    edits = _pack_edits(ingredient, system) if ingredient.pack else _head_edits(ingredient, system, density)
    edits = edits or _weight_edits(ingredient, system)
    for share in (*shares_of(ingredient)[1:], *mixed_in(ingredient)):
        if share.measure and share.measure.start >= ingredient.head[1] and not share.ingredient.pack:
            shift, own = share.measure.start, _head_edits(share.ingredient, system)
            edits += [((start + shift, end + shift), new) for (start, end), new in own]
    edits += (edit for edit in _offered_edits(ingredient, system) if edit[0] not in dict(edits))
    return rewrite(ingredient.line, edits) if edits else text


def _offered_edits(ingredient: Ingredient, system: str) -> list[Edit]:
    """The cups of "or 2 cups fresh spinach" and of "plus ½ cup for the top" are converted as a line's own are."""
    edits = []
    for measure in growing(ingredient):
        start, line = measure.start, ingredient.line
        if start >= ingredient.head[1] and measure.weighs and _OFFERED.search(line[max(0, start - 12) : start]):
            clause = re.split(r"[,;()]", line[start:])[0]
            item = parse_ingredient(clause, ingredient.language)
            if item.known and not item.pack and not item.packaged and line[start:].startswith(item.line):
                edits += [((one + start, other + start), new) for (one, other), new in _head_edits(item, system)]
    return edits


def _weight_edits(ingredient: Ingredient, system: str) -> list[Edit]:
    """The ounces of "1 bunch kale (about 8 ounces)" are all that it has to convert."""
    weights = [measure for measure in ingredient.measures if measure.weighs]
    if len(weights) != 1 or weights[0].amount not in ingredient.also or kind_of(ingredient.unit) != "piece":
        return []
    (weight,) = weights
    if kind_of(weight.amount.unit) != "mass" or weight.amount.unit in SYSTEMS[system]:
        return []
    return [((weight.start, weight.end), write_amount(round_amount(weight.amount, system)))]


def _pack_edits(ingredient: Ingredient, system: str) -> list[Edit]:
    """The size of each piece is converted, unless the line gives it in that system too."""
    pack, sizes, amount = ingredient.pack, ingredient.pack_sizes, ingredient.amount
    if not pack or not amount or any(size.amount.unit in SYSTEMS[system] | SPOONS for size in sizes):
        return []
    if (spoon := in_unit(pack, "tbsp")) and spoon.most <= 1:
        return []
    size = convert_amount(_as_poured(pack, ingredient.known), None, system)
    # No bottle or can is sold by the cup.
    written = write_amount(rounded_in(pack, "fl oz") if size.unit in ("cup", "tbsp") else size)
    leads = sizes[-1].end <= ingredient.head[1] <= ingredient.food_place[0]
    if (
        leads
        and not weight_of_all(ingredient)
        and not amount_words(ingredient.language).foreign
        and not ingredient.also
    ):
        count, _, noun = write_amount(amount).partition(" ")
        return [(ingredient.head, f"{count} × {written} {noun}".strip())]
    whole = next((total for total in ingredient.sums if total.start == sizes[0].start), sizes[0])
    return [((whole.start, whole.end), written)]


def _as_poured(amount: Amount, food: Food | None) -> Amount:
    """The ounces of a drink or a stock are fluid ounces."""
    poured = food and "liquid" in food.tags and food.role in ("drink", "alcohol", "stock")
    return replace(amount, unit="fl oz") if poured and amount.unit == "oz" else amount


def _head_edits(ingredient: Ingredient, system: str, density: Fraction | None = None) -> list[Edit]:
    amount, food, own = ingredient.amount, as_measured(ingredient), SYSTEMS[system]
    food = replace(food, density=density) if food and density else food
    line, (start, end) = ingredient.line, ingredient.head
    # Some countries fill a cup with butter or flour and call it 250 ml.
    weighed = system == "metric" and bool(
        food and food.density and food.role in NEVER_POURED and "liquid" not in food.tags
    )
    weighed = weighed and not amount_words(ingredient.language).foreign
    if not amount or (amount.unit in own and not (weighed and amount.unit == "ml" and amount.quantity >= 60)):
        return []
    summed = sum(measure.start < end and measure.amount.unit in SPOONS for measure in ingredient.measures) > 1
    sticks = amount.unit == "stick" and food and food.role == "fat" and food.figure("stick") and system == "metric"
    if not (kind_of(amount.unit) in ("mass", "volume") or sticks):
        return []
    spoons = in_unit(amount, "tbsp") if amount.unit in ("dsp", "mocha spoon", *SPOONS) else None
    if spoons and (system == "us" or spoons.most < (1 if summed else 4)):
        return []
    usable = (own, SPOONS) if system == "us" else (own,)
    fixed = {one.amount for one in set(ingredient.measures) - set(growing(ingredient))}
    also = [one for one in ingredient.also if one not in fixed and not (weighed and kind_of(one.unit) == "volume")]
    given = next((other for units in usable for other in also if other.unit in units), None)
    if (given and not _agree(amount, given)) or (not given and system == "metric" and _has_its_grams(ingredient)):
        return []
    if not given and system == "metric" and kind_of(amount.unit) == "volume" and not (food and "liquid" in food.tags):
        # The author's own weight is better than an estimate, in whatever unit it is.
        weight = next((other for other in also if kind_of(other.unit) == "mass"), None)
        # What is not known may be a powder, which nobody measures in millilitres. Another country's cup is no help.
        unsure = not (food and food.density) and not amount_words(ingredient.language).foreign
        if not weight and (unsure or (not density and _weigh_unlike(ingredient))):
            return []
        amount = weight or amount
    if ingredient.packaged:
        food, end = None, max(measure.end for measure in ingredient.measures if measure.start < end)
    written = (
        write_handy(_on_a_scale(given)) if given else _converted(_as_poured(amount, ingredient.known), food, system)
    )
    if written in ("⅛ oz", "⅜ oz") and amount.unit == "g":  # A scale that shows so little shows grams.
        return []
    said = (measure.start for measure in ingredient.measures if measure.amount == given)
    hedge = _HEDGE.search(line, 0, next(said, 0))
    written = hedge[0] + written if hedge else written
    if re.search(r"(?:cups?|tbsp|tsp)$", written) and (holder := _HOLDER.match(line, end)):
        end = holder.end()
    edits = [((start, end), written + ("" if line[end : end + 1] in " ,)" else " "))]
    return edits + (_without_repeat(ingredient, given) if given else [])


def _has_its_grams(ingredient: Ingredient) -> bool:
    """A bracket has a weight that was not taken for the whole amount. An estimate might contradict it."""
    later = measures_in(ingredient.line, ingredient.head[1], ingredient.language)
    others = (one for one in later if one.amount.unit in ("g", "kg") and one.amount not in ingredient.also)
    return any(_IN_A_BRACKET.search(ingredient.line, 0, one.start) for one in others)


def _agree(amount: Amount, given: Amount) -> bool:
    """ "30 g (1½ oz)" has a slip in it, and nothing shows on which side."""
    same = in_unit(given, amount.unit)
    return not same or not amount.most or 1 / MOST_APART < same.most / amount.most < MOST_APART


def usual_density(ingredient: Ingredient) -> Fraction | None:
    """The food base's grams in a millilitre of the line's food, where that is sure."""
    food = as_measured(ingredient)
    return food.density if food and not _weigh_unlike(ingredient) else None


def _weigh_unlike(ingredient: Ingredient) -> bool:
    """A cup of "spinach or kale" has no one weight, and a cup of crushed flakes has not that of whole ones."""
    food = ingredient.known
    if food and food.density and food.density < LEAFY and re.search(r"(?i)\bcrushed\b", ingredient.line):
        return True
    own_amounts = re.search(r"\bor (?:about )?[\d½¼¾⅓⅔]", ingredient.line[ingredient.head[1] :])
    choice = ingredient.resolved.wanted[0] if ingredient.resolved.wanted and not own_amounts else ()
    densities = [named.food.density for named in choice if named.food and named.food.density]
    return bool(densities) and max(densities) > MOST_APART * min(densities)


def _converted(amount: Amount, food: Food | None, system: str) -> str:
    """Where the nearest cup would be well out, spoons make up the rest."""
    rounded = convert_amount(amount, food, system)
    volume = fill(amount, food) if rounded.unit in ("cup", "tbsp") else None
    exact = volume and in_unit(volume, rounded.unit)
    large = exact and in_cups_and_spoons(exact) != (exact,)
    if exact and large and (rounded.unit == "tbsp" or abs(rounded.most / exact.most - 1) > 0.05):
        return write_handy(exact)
    return write_amount(_on_a_scale(rounded))


def _on_a_scale(amount: Amount) -> Amount:
    """No scale shows 1⅝ lb, so it is 26 oz."""
    return (in_unit(amount, "oz") or amount) if amount.unit == "lb" and amount.most * 4 % 1 else amount


def _without_repeat(ingredient: Ingredient, given: Amount) -> list[Edit]:
    """ "175 g flour (7 oz)" gives its ounces once. Brackets with more to say get the first amount in their place."""
    line = ingredient.line
    later = [measure for measure in ingredient.measures if measure.start >= ingredient.head[1]]
    repeat = next((measure for measure in later if measure.amount.unit == given.unit), None)
    if not repeat or not ingredient.amount:
        return []
    for aside in ASIDE.finditer(line, ingredient.head[1]):
        inside = [((m.start - aside.start(), m.end - aside.start()), "") for m in later if m.end <= aside.end()]
        inside = [edit for edit in inside if edit[0][0] >= 0]
        if aside.start() <= repeat.start < aside.end() and _ONLY_JOINTS.fullmatch(rewrite(aside[0], inside)):
            return [((aside.start() - line.endswith(",", 0, aside.start()), aside.end()), "")]
    return [((repeat.start, repeat.end), write_amount(ingredient.amount))] if repeat.amount == given else []


def resize_line(text: str, factor: Fraction, system: str, language: str = "", density: Fraction | None = None) -> str:
    """Scaled and converted. A lone amount that changes its unit is rounded once, in the new one."""
    if factor.denominator > 1 and system == "metric":
        item = parse_ingredient(text, language, ()) if language else parse_ingredient(text)
        if item.unit in ("lb", "oz") and len(item.measures) == 1 and not item.packaged:
            return convert_line(scale_line(text, factor, language, exact=True), system, language, density)
    return convert_line(scale_line(text, factor, language) if factor != 1 else text, system, language, density)


def brief_line(text: str, language: str = "") -> str:
    """The line up to the end of its food, unless more is measured after that or a later word decides it."""
    ingredient = parse_ingredient(text, language, ())
    start = ingredient.line.find(ingredient.food, ingredient.head[1])
    end = start + len(ingredient.food)
    more = start < 0 or not ingredient.food or any(measure.start >= end for measure in ingredient.measures)
    brief = ingredient.line if more else ingredient.line[:end]
    return brief + " (optional)" * (not more and ingredient.optional and "optional" not in brief.lower())


def convert_amount(amount: Amount, food: Food | None, system: str) -> Amount:
    """Metric weighs what is dry and pours what is liquid. US fills cups, but weighs meat, produce and pasta."""
    mass, volume = weigh(amount, food), fill(amount, food)
    by_volume = kind_of(amount.unit) == "volume"
    if food and "liquid" in food.tags:
        by_volume = by_volume or system == "us"
    elif food and system == "metric":
        by_volume = False
    elif food and not _is_weighed_in_the_us(food):
        by_volume = True
    return round_amount((volume or mass if by_volume else mass or volume) or amount, system)


def _is_weighed_in_the_us(food: Food) -> bool:
    in_bars = food.role == "chocolate" and bool(food.figure("bar") or food.figure("square"))
    return food.aisle in WEIGHED_IN_THE_US or food.role in ("pasta", "cheese") or in_bars


def round_amount(amount: Amount, system: str) -> Amount:
    """A mass or a volume in the handiest unit of a system. Counts come back as they are."""
    if mass := in_unit(amount, "g"):
        unit = ("kg" if mass.quantity >= 1000 else "g") if system != "us" else "lb" if mass.quantity >= 440 else "oz"
    elif volume := in_unit(amount, "ml"):
        unit = ("l" if volume.quantity >= 1000 else "ml") if system != "us" else spoon_or_cup(volume.quantity)
    else:
        return amount
    return rounded_in(amount, unit)


def spoon_or_cup(millilitres: Fraction) -> str:
    if millilitres < 14 or 16 < millilitres < 21 or 23 < millilitres < 27:
        return "tsp"
    cups = millilitres / 240
    return "cup" if cups >= Fraction(2, 3) or abs(_nearest(cups, "cup") - cups) < cups / 12 else "tbsp"


def rounded_in(amount: Amount, unit: str) -> Amount:
    exact = in_unit(amount, unit) or amount
    low, high = _nearest(exact.quantity, unit), exact.quantity_max and _nearest(exact.quantity_max, unit)
    return as_a_rough_range(Amount(low, exact.unit, high if high and high > low else None))


def _nearest(value: Fraction, unit: str) -> Fraction:
    size = float(value)
    if unit == "cup" and size < 4:
        part = min(CUP_PARTS, key=lambda twelfths: abs(twelfths - size % 1 * 12))
        return Fraction(int(size) * 12 + part or 3, 12)
    step = next(step for below, step in STEPS.get(unit, STEPS["oz"]) if size < below)
    return round(size / step.numerator * step.denominator) * step or value
