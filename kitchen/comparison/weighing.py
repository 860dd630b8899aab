"""Whether a line's weight is sure enough to be set against another recipe's."""

import re

from kitchen.analysis.lines import Line
from kitchen.analysis.nutrition import is_counted, weight_is_doubtful
from kitchen.comparison.columns import Column
from kitchen.comparison.food_sets import food_set
from kitchen.measures.units import in_unit, kind_of
from kitchen.measures.weights import stated_amounts, weigh

OF_A_USUAL_SIZE = frozenset({"egg", "fat", "fruit"})
"""The roles of the foods that can be weighed by counting. One slice, fillet or potato can be twice another."""
MOST_WASTE = 20
"""In percent. Meat or fish with more bone or shell than this cannot be weighed against any without."""
_NOT_AS_BOUGHT = re.compile(r"(?i)\b(?:drained|rinsed|squeezed dry|tightly packed)\b")
_CAN = re.compile(r"(?i)\b(?:can|tin|jar)(?:s|ned)?\b")
_OTHER_AMOUNT = re.compile(r"(?i)\b(?:or|sub\w*)\b[^\d½¼¾⅓⅔,)]{0,12}[\d½¼¾⅓⅔]")
_A_DRESSING = re.compile(r"(?i)dressing|sauce|vinaigrette|pesto")
_BLENDED = re.compile(r"(?i)\bblend|processor|\bblitz")
_BONE_IN = re.compile(r"(?i)\b(?:bone[- ]in|on the bone|shell[- ]on)\b")


def is_guessed(line: Line) -> bool:
    """Its weight is that of a usual piece where pieces vary widely, or of a cup of one of two very unlike choices."""
    if not line.food or not line.grams:
        return False
    if is_counted(line):
        return line.food.role not in OF_A_USUAL_SIZE and line.ingredient.unit != "can"
    if any(kind_of(amount.unit) == "mass" for amount in stated_amounts(line.ingredient)):
        return False
    densities = [one.food.density for one in line.resolved.wanted[0] if one.food and one.food.density]
    return bool(densities) and max(densities) > 2 * min(densities)


def is_sure(line: Line, column: Column) -> bool:
    """A weight in brackets may be that of one pack, so it must roughly agree with the cups before it."""
    if not _is_used_as_bought(line) or line.index in column.packed or weight_is_doubtful(line) or is_guessed(line):
        return False
    amount = line.ingredient.amount
    filled = weigh(amount, line.food) if amount and kind_of(amount.unit) == "volume" else None
    by_volume = in_unit(filled, "g") if filled else None
    return bool(line.grams and (not by_volume or 1 / 2 < line.grams / by_volume.quantity < 2))


def _is_used_as_bought(line: Line) -> bool:
    """A drained can weighs less than its label says, a bone is not meat, and "100 g or 1 cup" has two weights."""
    item, food = line.ingredient, line.food
    if not food:
        return True
    canned = food.role == "pulse" and (item.pack or item.packaged or _CAN.search(item.line))
    canned = canned or (food.role == "seafood" and _CAN.search(item.line))
    bony = food.role in ("meat", "seafood") and ((food.figure("waste") or 0) > MOST_WASTE or _BONE_IN.search(item.line))
    leaves_or_can = food.role != "sweet" and _NOT_AS_BOUGHT.search(item.line)
    return not (canned or bony or leaves_or_can or _OTHER_AMOUNT.search(item.line, item.head[1]))


def is_outweighed(line: Line, column: Column) -> bool:
    """The dressing that it goes into is more of other foods, as when oil is blended with peppers and nuts."""
    step = column.first_used.get(line.index, (None, 0))[0]
    if _A_DRESSING.search(line.part):
        beside = [one for one in column.lines if one.part == line.part]
    elif step is not None and _BLENDED.search(column.recipe.directions[step]):
        used = {use.line for use in column.analysis.steps[step].uses}
        beside = [one for one in column.lines if one.index in used]
    else:
        return False
    others = (one for one in beside if one is not line and not one.optional and one.food in food_set("$thick"))
    return sum(one.grams or 0 for one in others) > (line.grams or 0)
