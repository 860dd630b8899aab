"""Which recipes' estimated nutrition can stand side by side, and what each assumes."""

import re
from collections.abc import Sequence

from kitchen.analysis.lines import Line
from kitchen.analysis.nutrition import CENTRAL, SLIGHT, Nutrition, stated_fat
from kitchen.comparison.columns import Column
from kitchen.comparison.food_sets import sort_of
from kitchen.comparison.phrases import listed
from kitchen.comparison.weighing import is_guessed
from kitchen.food.nutrients import nutrients_of
from kitchen.measures.yields import is_a_serving

LEAST_MAIN_KCAL, MOST_KCAL = 150, 1300
"""Outside these, a "serving" is more likely one dumpling or the whole pot."""
MOST_DISPUTED = 1.5
MOST_GUESSED = 0.3
"""The share of the calories that may come from pieces of no usual weight. Of the protein it may be twice that."""
MOST_UNEXPLAINED = 0.1
"""The share by which the calories may differ from those of the protein, fat and carbohydrate."""
FRYING_DEPTH = 50
"""Grams of oil that cover the bottom of a pan."""
MOST_NAMED = 3
LONGEST_QUOTED = 60
_HEATS_OIL = re.compile(
    r"\bfr(?:y|ying|ied|yer)\b|\bheat\b[^.]{0,60}\boil\b|\bhot oil|\boil\b[^.]{0,60}\b(?:heat|hot)\b"
)
_MADE_ABOVE = re.compile(r"(?i)\b(?:(?:from|see|recipe|made) (?:above|below)|recipe follows)\b")
_NOT_DRY = re.compile(r"(?i)\b(?:semi|half|halb|mi-|soft|marinated|drained|jar|oil|öl|olie|huile|olio|aceite)")
_FRIED_IN_OIL = re.compile(
    r"\b(?:shallow|deep)[ -](?:fat )?fry|\boil to (?:cover|come|reach|a depth)|(?:inch(?:es)?|cm) of (?:\w+ )?oil\b"
)


def estimated_of(columns: Sequence[Column]) -> tuple[Column, ...]:
    """Those that can be believed. All are by serving or all by piece, with rice or without."""
    believed = [one for one in columns if not _is_doubted(one)]
    groups = (tuple(other for other in believed if _measure(other) == _measure(one)) for one in believed)
    return max(groups, key=lambda group: (len(group), _measure(group[0])[0] == "serving"), default=())


def why_none(column: Column) -> str:
    """That it has no estimate, with a reason only where that is a plain fact."""
    if not column.recipe.yields:
        return "There is no estimate, since Trivet found no yield for it."
    needed = (line for line in column.lines if not line.optional and not line.garnish and line.grams is None)
    for line in needed if _is_doubted(column) else ():
        if line.food and line.food.role in CENTRAL and len(line.text) <= LONGEST_QUOTED:
            return f"There is no estimate, since Trivet could not weigh “{line.text}”."
    return "There is no estimate."


def assumptions(column: Column) -> list[str]:
    """Sentences on what its estimate leaves out or takes for granted, beyond seasonings."""
    estimate = column.analysis.nutrition
    if not estimate:
        return []
    names = _uncounted(column, estimate)
    said = [f"What is optional or unmeasured is left out, such as the {listed(names[:MOST_NAMED])}."] if names else []
    fats = {
        column.word_for(line): f"{figures.fat:.0f}%"
        for line in column.lines
        if line.food and line.food.role == "meat" and "ground" in line.food.forms and not line.optional
        if stated_fat(line) is None and "%" not in line.text and (figures := nutrients_of(line.food))
    }
    if fats:
        said.append(f"The fat is taken as {listed(f'{share} in the {meat}' for meat, share in fats.items())}.")
    return [*said, *estimate.notes]


def _starches(column: Column) -> list[Line]:
    return [line for line in column.lines if line.food and line.food.role in ("pasta", "grain") and not line.optional]


def _measure(column: Column) -> tuple[str, bool]:
    """One stroganoff lists its noodles, and another leaves them to the cook."""
    estimate = column.analysis.nutrition
    starch = "savoury" in column.family.kinds and sum(line.grams or 0 for line in _starches(column)) > 150
    made = column.analysis.made
    a_serving_each = {"soft crumb", "baked"} <= column.family.kinds or (made is not None and is_a_serving(made))
    return "serving" if a_serving_each or not estimate else estimate.per, starch


def _left_out(column: Column, estimate: Nutrition) -> list[Line]:
    return [column.analysis.lines[one.line] for one in estimate.left_out]


def _uncounted(column: Column, estimate: Nutrition) -> list[str]:
    """A food is not named if another line has some that is counted, or a part of the list makes it."""
    lines = _left_out(column, estimate)
    counted = {sort_of(one.food) for one in column.lines if one.food and one not in lines}
    parts = " ".join({one.part.lower() for one in column.lines})
    names = (
        column.word_for(line)
        for line in lines
        if line.food and line.food.role not in SLIGHT and sort_of(line.food) not in counted
        if "spray" not in line.food.key and (line.optional or line.grams is None)
    )
    return [name for name in dict.fromkeys(names) if name and name.lower() not in parts]


def _is_doubted(column: Column) -> bool:
    estimate = column.analysis.nutrition
    missing = _left_out(column, estimate) if estimate else []
    needed = (line for line in missing if not line.optional and not line.garnish)
    if not estimate or any(not one.food or one.food.role not in (*SLIGHT, "fat") for one in needed):
        return True
    if estimate.per == "recipe" or column.serves_pieces or (estimate.per == "serving" and not column.servings):
        return True
    kcal, protein, fat, _, carbohydrate, *_ = estimate.each
    least = LEAST_MAIN_KCAL if estimate.per == "serving" and "savoury" in column.family.kinds else 0
    return (
        not least <= kcal <= MOST_KCAL
        or abs(4 * (protein + carbohydrate) + 9 * fat - kcal) > MOST_UNEXPLAINED * kcal
        or bool(column.made_here)
        or any(map(_may_be_miscounted, column.lines))
        or _takes_up_oil(column, missing)
        or _is_guessed(column, estimate)
        or _is_disputed(column, estimate)
    )


def _may_be_miscounted(line: Line) -> bool:
    """It is made from other lines of the list, or it is wetter than the dried food that it was taken for."""
    if not line.food or (line.grams or 0) < FRYING_DEPTH:
        return False
    dry = "dried" in line.food.key and line.food.role == "vegetable" and not _NOT_DRY.search(line.food.key)
    return bool(_MADE_ABOVE.search(line.text) or (dry and _NOT_DRY.search(line.text)))


def _takes_up_oil(column: Column, missing: Sequence[Line]) -> bool:
    """It is fried in oil with no amount, or in so much that most may stay in the pan."""
    oils = [line.grams or 0 for line in column.lines if line.food and line.food.is_a("oil")]
    unmeasured = any(line.food and line.food.is_a("oil") for line in missing)
    if "coated" in column.family.kinds and (unmeasured or sum(oils) > 2 * FRYING_DEPTH):
        return True
    if max(oils, default=0) > 2 * FRYING_DEPTH:
        return bool(_HEATS_OIL.search(column.method)) if column.english else "sweet" not in column.family.kinds
    return sum(oils) < FRYING_DEPTH and bool(_FRIED_IN_OIL.search(column.method))


def _is_guessed(column: Column, estimate: Nutrition) -> bool:
    """The foods whose weight is a guess make much of the estimate."""
    lines = [
        (float(line.grams or 0) / 100 / estimate.count, figures)
        for line in column.lines
        if line.food and not line.optional and is_guessed(line) and (figures := nutrients_of(line.food))
    ]
    kcal = sum(weight * figures.kcal for weight, figures in lines)
    protein = sum(weight * figures.protein for weight, figures in lines)
    return kcal > MOST_GUESSED * estimate.each.kcal or protein > 2 * MOST_GUESSED * estimate.each.protein


def _is_disputed(column: Column, estimate: Nutrition) -> bool:
    """The source's own calories are far off, both for a serving and for the whole. One of the two is wrong."""
    said = re.match(
        r"\D{0,12}(\d{2,5})(?![\d,]\d\d)(?![\d., ]*kj)", dict(column.recipe.nutrition).get("calories", ""), re.I
    )
    if not said or not int(said[1]):
        return False
    ours = (estimate.each.kcal, estimate.each.kcal * estimate.count)
    return not any(1 / MOST_DISPUTED <= kcal / int(said[1]) <= MOST_DISPUTED for kcal in ours)
