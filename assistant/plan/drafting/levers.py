"""The point on a family's leading ratio. It says what more or less does in general, and predicts nothing."""

import re
from collections.abc import Iterator, Sequence

from assistant.plan.drafting.evidence import Weighed, figure_evidence, point_of
from kitchen.analysis.lines import Line
from kitchen.comparison.columns import Column
from kitchen.comparison.families import Family, Lever
from kitchen.comparison.findings import Contrast
from kitchen.comparison.food_sets import are_opposites, words_for
from kitchen.comparison.phrases import listed, round_grams
from kitchen.comparison.ratios import Figure, backbone_called
from kitchen.comparison.side_by_side import Comparison
from kitchen.comparison.styles import style_of
from kitchen.table import Table
from kitchen.version.swaps import swaps_for
from kitchen.words import singular

LEAST_TOPIC = 7
"""The weight from which a difference of method decides a dish."""
WIDE_GAP, ALIKE = 1.5, 1.15
"""Cups and eggs are weighed roughly. Figures differ widely from the first, and within the second they are level."""
WORTH = 7
LED_BY_FAT = frozenset({"brownie", "blondie", "cookie", "cake", "scone"})
_WORD = re.compile(r"[a-z-]{3,20}")
_OWN_WORD = re.compile(r"(?:not|n.t|hardly|barely) (?:\w{1,12} )?(?:spread|rise)|spread (?:out|a lot)|for spreading")
PARTS = {"soft crumb": "batter", "batter": "batter", "pastry": "dough", "pie": "filling", "cheesecake": "filling"}
PARTS |= dict.fromkeys(("cookie", "yeasted", "dough", "rubbed"), "dough")
"""What the body of each kind of dish is called."""


def rivals_of(comparison: Comparison) -> list[Contrast]:
    """The methods that could decide the dish."""
    return [one for one in comparison.contrasts if one.topic.weight >= LEAST_TOPIC]


def ratio_points(comparison: Comparison, table: Table) -> Iterator[Weighed]:
    """Every recipe on the plan has the figure, they differ widely, and no recipe's own words pull against it."""
    columns = comparison.columns
    ratio = next((one for one in comparison.ratios if one.lever is _leading(columns[0].family)), None)
    if not ratio or not ratio.lever.meaning or not 1 < len(columns) == len(ratio.figures):
        return
    lever, figures = ratio.lever, ratio.figures
    least, most = min(one.value for one in figures), max(one.value for one in figures)
    high, low = (
        [one for one in figures if one.value * ALIKE > most],
        [one for one in figures if one.value < least * ALIKE],
    )
    # Of two that are both richer than is usual, neither is well called lean.
    if most < WIDE_GAP * least or lever.side_of(least) > 0 or lever.side_of(most) < 0:
        return
    if any(_is_gainsaid(one, lever, one in high) for one in (*high, *low)) or any(
        _is_swapped(one, table) for one in figures
    ):
        return
    amounts = listed(
        f"{one.column.called} has about {round_grams(one.value)} g of {foods_of(one, lever)}" for one in figures
    )
    said = (
        f"To 100 g of {backbone_words(figures)}{part_words(figures)}, {amounts}.",
        _counting(figures, lever),
        f"In general, {lever.meaning[0].lower()}{lever.meaning[1:]}",
        _ends(high, low, "est" if figures[2:] else "er") * (lever.nutrient == "fat"),
    )
    evidence = [one for figure in figures for one in figure_evidence(figure, ratio)]
    yield WORTH, point_of(" ".join(filter(None, said)), evidence)


def _leading(family: Family) -> Lever | None:
    levers = [one for one in family.levers if not one.per_serving]
    fats = [one for one in levers if one.nutrient == "fat" and not LED_BY_FAT.isdisjoint(family.kinds)]
    return next(iter(fats or levers), None)


def _ends(high: Sequence[Figure], low: Sequence[Figure], ending: str) -> str:
    rich, lean = (f"{listed(one.column.called for one in side)} {'are' if side[1:] else 'is'}" for side in (high, low))
    return f"By that measure {rich} the rich{ending}, and {lean} the lean{ending}."


def _is_gainsaid(figure: Figure, lever: Lever, has_most: bool) -> bool:
    """Its title, its description or its style has a word for the other end, or it says itself how it spreads."""
    column, (own, other) = figure.column, (lever.more, lever.less) if has_most else (lever.less, lever.more)
    style = style_of(column)
    text = f"{column.recipe.title} {column.recipe.introduction} {style.text if style else ''}".lower()
    against = {other, *(words_for("little fat" if has_most else "much fat") if lever.nutrient == "fat" else ())}
    # "Soft" pulls against the leanest only where fat is said to soften.
    against |= {word for word in words_for("said of more") if not has_most and word[:-1] in lever.meaning}
    spreads = "spread" in lever.meaning and (_OWN_WORD.search(column.method) or (has_most and "thick" in text))
    return bool(spreads) or any(word in against or are_opposites(own, word) for word in _WORD.findall(text))


def _is_swapped(figure: Figure, table: Table) -> bool:
    return not swaps_for(figure.column, table).changed.isdisjoint(one.line.index for one in figure.shares)


def foods_of(figure: Figure, lever: Lever) -> str:
    """A lever that takes in many foods is called by the one or two that this recipe has: yogurt is not "cream"."""
    foods = [share.line.food for share in figure.shares if share.line.food]
    if lever.nutrient or lever.name in ("liquid", "vegetables") or all(lever.name == food.family for food in foods):
        return lever.name
    if all(food.role == "cheese" for food in foods) and lever.name == "cheese":
        return lever.name
    if all(food.role in ("meat", "seafood") for food in foods):
        return listed(_meat(share.line, figure.column) for share in figure.shares)
    words = [*dict.fromkeys(figure.column.word_for(share.line) for share in figure.shares)]
    plain = all(food.is_a(singular(lever.name)) or food.is_a(lever.name) for food in foods)
    return lever.name if plain or len(words) > 2 or lever.name == "egg" else listed(words)


def _meat(line: Line, column: Column) -> str:
    family = line.food.family if line.food else ""
    return family if family and family in line.text.lower() else column.word_for(line)


def _counting(figures: Sequence[Figure], lever: Lever) -> str:
    """Say where the fat or sugar is, since a reader would look only at the butter and the sugar bowl."""
    shares = (one for figure in figures for one in figure.shares if one.grams * 10 > figure.shares[0].grams)
    foods = [*dict.fromkeys("oil" if food.is_a("oil") else food.family for one in shares if (food := one.line.food))]
    counted = [f"That counts what is in the {listed(foods)}."] * (bool(lever.nutrient) and len(foods) > 1)
    return " ".join(counted + ["Pieces of chocolate are not counted."] * any(one.whole_chocolate for one in figures))


def backbone_words(figures: Sequence[Figure]) -> str:
    return backbone_called(figures[0].column, [share for figure in figures for share in figure.backbone])


def part_words(figures: Sequence[Figure]) -> str:
    if not any(figure.column.body.parted for figure in figures):
        return ""
    kinds = figures[0].column.family.kinds
    return next((f" in the {part}" for kind, part in PARTS.items() if kind in kinds), " in the main mixture")
