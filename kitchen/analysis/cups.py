"""What a cup of each line's food weighs in one recipe, so that its list and its steps convert alike."""

import re
from collections.abc import Sequence
from fractions import Fraction

from kitchen.analysis.lines import Line
from kitchen.analysis.steps import Step
from kitchen.measures.amounts import Amount
from kitchen.measures.asides import growing
from kitchen.measures.conversion import usual_density
from kitchen.measures.units import in_unit

LIGHTEST, HEAVIEST = Fraction(1, 25), Fraction(8, 5)
"""Grams in a millilitre. Beyond these, a weight beside a volume is that of something else, such as a pack."""
MOST_FROM_USUAL = 2
MEASURED_ALIKE = Fraction(6, 5)
"""Two lines of a food share a weight unless their usual ones differ by more, as those of sliced and mashed do."""
LEAST_TELLING = 45
"""Millilitres. The weight beside a spoonful is too rounded to be multiplied up."""
_COOKED = re.compile(r"(?i)\bcooked\b")
_PACKS_A_CUP = re.compile(r"(?i)\bpack\b[^.]{0,120}\bmeasuring cup")


def packed_in_cups(steps: Sequence[Step]) -> frozenset[int]:
    """The lines that a step has the cook press into a measuring cup. They stay in cups."""
    return frozenset(use.line for step in steps if _PACKS_A_CUP.search(step.text) for use in step.uses)


def densities_of(lines: Sequence[Line], steps: Sequence[Step]) -> dict[int, Fraction]:
    """Grams in a millilitre, for each line where that is sure.

    It is the line's own, else what a step or another line gives for the food, else the food base's.
    """
    alone = [line for line in lines if len(line.resolved.wanted) == 1 and not line.ingredient.pack]
    usual = {line.index: usual_density(line.ingredient) for line in alone}
    said = [
        (line.index, [one.amount for one in growing(line.ingredient) if _is_its(one.amount, line)]) for line in alone
    ]
    stated = (one for step in steps for one in (*step.amounts, *step.for_each))
    given = [(one.line, [one.amount, *one.also]) for one in stated if one.line in usual and one.also]
    own: dict[int, Fraction] = {}
    for index, amounts in (*said, *given):
        if index is not None and (density := _density(amounts, usual[index])):
            own.setdefault(index, density)
    found = {}
    for line in alone:
        kin = (own[one.index] for one in alone if one.index in own and _are_alike(line, one, usual))
        if density := own.get(line.index) or next(kin, usual[line.index]):
            found[line.index] = density
    return found


def _is_its(amount: Amount, line: Line) -> bool:
    return amount == line.ingredient.amount or amount in line.ingredient.also


def _density(amounts: Sequence[Amount], usual: Fraction | None) -> Fraction | None:
    mass, volume = (next(filter(None, (in_unit(one, unit) for one in amounts)), None) for unit in ("g", "ml"))
    if not mass or not volume or volume.middle < LEAST_TELLING:
        return None
    density = mass.middle / volume.middle
    likely = not usual or usual / MOST_FROM_USUAL <= density <= usual * MOST_FROM_USUAL
    return density if likely and LIGHTEST <= density <= HEAVIEST else None


def _are_alike(line: Line, other: Line, usual: dict[int, Fraction | None]) -> bool:
    one, another = usual[line.index], usual[other.index]
    if line.food is not other.food or not one or not another:
        return False
    cooked = {bool(_COOKED.search(each.text)) for each in (line, other)}
    return len(cooked) == 1 and 1 / MEASURED_ALIKE <= one / another <= MEASURED_ALIKE
