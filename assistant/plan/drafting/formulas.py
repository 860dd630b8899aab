"""What a recipe's own ratios say of it, against the usual ranges of its family."""

from functools import lru_cache

from assistant.plan.drafting.evidence import Said, figure_evidence
from kitchen.comparison.columns import Column
from kitchen.comparison.phrases import round_grams
from kitchen.comparison.ratios import Figure, Ratio, backbone_called, ratios_of
from kitchen.comparison.side_by_side import Comparison

CLEARLY, OTHER_SORT = 1.12, 2.2
"""A figure is told when it is this many times past the usual range, and not so many that the range cannot apply."""
APART = 1.35
"""It is also told when it is this many times past every other recipe's."""
LEANINGS = {
    "fat": ("lean", "rich", "leaner", "richer"),
    "cocoa": ("light on cocoa", "dark with cocoa", "lighter on cocoa", "darker with cocoa"),
    "liquid and egg": ("thick", "thin", "thicker", "thinner"),
}
"""Words for the mixture itself, which the figure proves. What it bakes into is less sure."""
MIXTURES = {"cookie": "dough", "scone": "dough", "soft crumb": "batter", "batter": "batter"}


@lru_cache(maxsize=16)
def own_ratios(column: Column) -> tuple[Ratio, ...]:
    """Each has one figure, whether or not the other recipes have one."""
    return () if column.is_a_cross else ratios_of([column])


def is_usual(ratio: Ratio) -> bool:
    return not ratio.lever.side_of(ratio.figures[0].value)


def word_of(ratio: Ratio) -> str:
    """What an unusual figure makes of the dish."""
    return ratio.lever.less if ratio.lever.side_of(ratio.figures[0].value) < 0 else ratio.lever.more


def leaning_of(column: Column, comparison: Comparison) -> Said | None:
    """The first way in which its batter or dough stands out, with the figure that the chart shows."""
    mixture = next((name for kind, name in MIXTURES.items() if kind in column.family.kinds), "")
    charted = ((ratio, figure) for ratio in comparison.ratios if mixture and (figure := ratio.of(column)))
    for ratio, figure in charted:
        lever = ratio.lever
        if lever.name in LEANINGS and figure.value and (word := _leaning(figure, ratio, comparison)):
            per = backbone_called(column, figure.backbone)
            amount = f"about {round_grams(figure.value)} g of {lever.name} to 100 g of {per}"
            return f"Its {mixture} is {word}, with {amount}.", tuple(figure_evidence(figure, ratio))
    return None


def _leaning(figure: Figure, ratio: Ratio, comparison: Comparison) -> str:
    low, high, lower, higher = LEANINGS[ratio.lever.name]
    if side := ratio.lever.side_of(figure.value, CLEARLY):
        return "" if ratio.lever.side_of(figure.value, OTHER_SORT) else low if side < 0 else high
    others = [one.value for one in ratio.figures if one is not figure]
    if not others or len(ratio.figures) < len(comparison.columns):
        return ""
    word = higher if figure.value > APART * max(others) else lower if APART * figure.value < min(others) else ""
    return word and f"{word} than the other{'s’' if others[1:] else '’s'}"
