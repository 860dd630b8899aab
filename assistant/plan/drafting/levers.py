"""The point on a ratio. It says what more or less does in general, and predicts nothing."""

import re
from collections.abc import Iterator, Sequence

from assistant.plan.drafting.evidence import Weighed, figure_evidence, joined, point_of
from kitchen.analysis.lines import Line
from kitchen.comparison.columns import Column
from kitchen.comparison.families import Family, Lever
from kitchen.comparison.findings import Contrast
from kitchen.comparison.food_sets import are_opposites, words_for
from kitchen.comparison.phrases import listed, round_grams
from kitchen.comparison.ratios import Figure, Ratio, backbone_called, weight_of
from kitchen.comparison.side_by_side import Comparison
from kitchen.comparison.styles import style_of
from kitchen.table import Table
from kitchen.version.swaps import swaps_for
from kitchen.words import singular

LEAST_TOPIC = 7
"""The weight from which a difference of method decides a dish."""
LEVEL, LEAST_GAP, WIDE_GAP = 1.15, 1.35, 1.5
"""Cups and eggs are weighed roughly. Two figures so many times apart are level, differ, or differ widely."""
ALIKE = 1.2
"""Where a ratio is all that differs, any other differs by less than this."""
MUCH = 0.3
"""A food with this share of the backbone's weight bears on the result."""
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
    """Every recipe has the figure, and they differ widely. It is a bake's leading ratio, or all that differs."""
    columns = comparison.columns
    for place, ratio in enumerate(comparison.ratios):
        lever, figures = ratio.lever, ratio.figures
        if not lever.meaning or not 1 < len(columns) == len(figures):
            continue
        least, most = min(one.value for one in figures), max(one.value for one in figures)
        # Only in English can a word that pulls against the figure be found.
        leads = (
            lever is _leading(columns[0].family) and most >= WIDE_GAP * least and all(one.english for one in columns)
        )
        if not (leads or (most >= LEAST_GAP * least and _is_all_that_differs(ratio, comparison))):
            continue
        high = [one for one in figures if one.value * LEVEL > most]
        low = [one for one in figures if one.value < least * LEVEL]
        gainsaid = any(_is_gainsaid(one, lever, one in high) for one in (*high, *low))
        if not gainsaid and not any(_is_swapped(one, table) for one in figures):
            evidence = [one for figure in figures for one in figure_evidence(figure, ratio)]
            yield WORTH - place / 4 * (not leads), point_of(_told(ratio, high, low), evidence)


def _leading(family: Family) -> Lever | None:
    levers = [one for one in family.levers if not one.per_serving and not family.kinds.isdisjoint(PARTS)]
    fats = [one for one in levers if one.nutrient == "fat" and not LED_BY_FAT.isdisjoint(family.kinds)]
    return next(iter(fats or levers), None)


def _told(ratio: Ratio, high: Sequence[Figure], low: Sequence[Figure]) -> str:
    lever, figures = ratio.lever, ratio.figures
    amounts = (f"{one.column.called} has about {round_grams(one.value)} g of {foods_of(one, lever)}" for one in figures)
    said = [
        f"For each 100 g of {backbone_words(figures)}{part_words(figures)}, {joined(amounts)}.",
        _counting(figures, lever),
        f"In general, {lever.meaning[0].lower()}{lever.meaning[1:]}",
    ]
    mixture = _mixture(figures[0].column.family)
    # Of two that are both richer than is usual, neither is well called lean.
    if lever.nutrient == "fat" and mixture and lever.side_of(low[0].value) <= 0 <= lever.side_of(high[0].value):
        rich, lean = (listed(one.column.called for one in side) for side in (high, low))
        has, ending = "have" if high[1:] else "has", "est" if figures[2:] else "er"
        said.append(f"By that measure {rich} {has} the rich{ending} {mixture}, and {lean} the lean{ending}.")
    return " ".join(filter(None, said))


def _is_all_that_differs(ratio: Ratio, comparison: Comparison) -> bool:
    """No other ratio, deciding method or bulky food sets the recipes apart."""
    columns = comparison.columns
    counted = {share.line.food for figure in ratio.figures for share in figure.shares}
    for other in comparison.ratios:
        values = [one.value for one in other.figures]
        # More egg is also more "liquid and egg".
        holds_it = not other.lever.nutrient and all(food in other.lever.foods for food in counted)
        judged = not (other is ratio or holds_it or other.lever.per_serving)
        if judged and (len(values) < len(columns) or max(values) >= ALIKE * min(values)):
            return False
    divided = any(one.divides(columns) for one in rivals_of(comparison))
    return not divided and len({_bulk(one) for one in ratio.figures}) == 1


def _bulk(figure: Figure) -> frozenset[str]:
    """The sorts of food that it has much of and no ratio weighs, as a ricotta cookie has cheese and a cake icing."""
    column, least = figure.column, MUCH * weight_of(figure.backbone)
    weighed = (column.family.backbone, *(one.foods for one in column.family.levers))
    heavy = ((one.food, one in column.body.lines) for one in column.lines if one.food and (one.grams or 0) > least)
    return frozenset(food.role for food, inside in heavy if not (inside and any(food in one for one in weighed)))


def _is_gainsaid(figure: Figure, lever: Lever, has_most: bool) -> bool:
    """Its title, its description or its style has a word for the other end, or it says itself how it spreads."""
    column, (own, other) = figure.column, (lever.more, lever.less) if has_most else (lever.less, lever.more)
    style = style_of(column)
    text = f"{column.recipe.title} {column.recipe.introduction} {style.text if style else ''}".lower()
    against = {other, *(words_for("little fat" if has_most else "much fat") if lever.nutrient == "fat" else ())}
    # "Soft" pulls against the leanest only where fat is said to soften.
    against |= {word for word in words_for("said of more") if not has_most and word[:-1] in lever.meaning}
    spreads = "spread" in lever.meaning and (_OWN_WORD.search(column.method) or (has_most and "thick" in text))
    whipped = lever.name == "egg" and "whites" in column.method  # They do more than their weight does.
    return bool(spreads or whipped) or any(word in against or are_opposites(own, word) for word in _WORD.findall(text))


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
    return f" in the {_mixture(figures[0].column.family) or 'main mixture'}"


def _mixture(family: Family) -> str:
    return next((part for kind, part in PARTS.items() if kind in family.kinds), "")
