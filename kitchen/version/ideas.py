"""What to buy in place of a meat that stays in the list, because only an idea replaces it."""

from collections.abc import Sequence

from kitchen.portions import Portion
from kitchen.recipe import Recipe
from kitchen.version.swaps import Gap


def to_buy(gaps: Sequence[Gap], portion: Portion, lines: Sequence[str]) -> dict[int, str]:
    """By the place in `lines`, which are the unscaled ones, and in the portion's size and units."""
    bought = {gap.line.text: gap.buy for gap in gaps if gap.buy}
    own = {place: bought[text] for place, text in enumerate(lines) if text in bought}
    sized = Portion(Recipe("", tuple(own.values()), (), language="en"), portion.factor, portion.units).recipe
    scaled = zip(own.items(), sized.ingredients, strict=True)
    return {place: new if text[:1].isnumeric() else text for (place, text), new in scaled}
