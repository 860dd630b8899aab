"""A ratio as a reason to choose one recipe. It is one only where all else that bears on the result is alike."""

import re
from collections.abc import Iterator, Sequence

from assistant.plan.drafting.evidence import Weighed, figure_evidence, point_of
from kitchen.analysis.lines import Line
from kitchen.comparison.columns import Column
from kitchen.comparison.families import Lever
from kitchen.comparison.findings import Contrast, speaks_of
from kitchen.comparison.food_sets import are_opposites
from kitchen.comparison.phrases import listed, round_grams
from kitchen.comparison.ratios import Figure, Ratio, backbone_called, weight_of
from kitchen.comparison.side_by_side import Comparison
from kitchen.table import Table
from kitchen.version.swaps import swaps_for
from kitchen.words import singular

LEAST_TOPIC = 7
"""The weight from which a difference of method decides a dish."""
LEAST_GAP = 1.35
"""Cups and eggs are weighed roughly, so a smaller difference between two figures may be none."""
ALIKE = 1.2
"""Any other ratio must differ by less than this."""
WIDE_GAP = 1.8
"""Within the usual range, only figures this far apart tell."""
NEARLY = 1.1
"""A figure within this of the usual range counts as usual."""
MUCH = 0.3
"""A food with this share of the backbone's weight bears on the result."""
_OWN_WORD = re.compile(r"(?:not|n.t|hardly|barely) (?:\w{1,12} )?(?:spread|rise)|spread (?:out|a lot)|for spreading")
PARTS = {"soft crumb": "batter", "batter": "batter", "pastry": "dough", "pie": "filling", "cheesecake": "filling"}
PARTS |= dict.fromkeys(("cookie", "yeasted", "dough", "rubbed"), "dough")
"""What the body of each kind of dish is called."""


def rivals_of(comparison: Comparison) -> list[Contrast]:
    """The methods that could decide the dish."""
    return [one for one in comparison.contrasts if one.topic.weight >= LEAST_TOPIC]


def ratio_points(comparison: Comparison, table: Table) -> Iterator[Weighed]:
    """Every recipe on the plan has the figure, and one stands apart from all the others."""
    columns = comparison.columns
    for place, ratio in enumerate(comparison.ratios):
        lever = ratio.lever
        if not lever.meaning or not 1 < len(columns) == len(ratio.figures) or not (lead := _apart(ratio)):
            continue
        rest = [one for one in ratio.figures if one is not lead]
        word, opposite = (lever.more, lever.less) if lead.value > rest[0].value else (lever.less, lever.more)
        if not word or _is_gainsaid(lead, rest, word, opposite) or not _is_all_that_differs(ratio, comparison, table):
            continue
        side = lever.side_of(lead.value, NEARLY)
        how = f", which is {'less' if side < 0 else 'more'} than is usual" * bool(side)
        per = f"to 100 g of {backbone_words(ratio.figures)}{part_words(ratio.figures)}"
        theirs = (f"{one.column.called} has {round_grams(one.value)} g of {foods_of(one, lever)}" for one in rest)
        said = (
            f"{lead.column.called} has about {round_grams(lead.value)} g of {foods_of(lead, lever)} {per}{how}.",
            f"{', and '.join(theirs)}.",
            _counting(ratio.figures, lever),
            lever.meaning,
            f"Choose {lead.column.offered} if you like it {word}.",
        )
        evidence = [one for figure in (lead, *rest) for one in figure_evidence(figure, ratio)]
        yield (7 if side else 6.5) - place / 4, point_of(" ".join(filter(None, said)), evidence)


def _apart(ratio: Ratio) -> Figure | None:
    """The highest or the lowest, if it is far from the next. An unusual one comes first."""
    ranked = sorted(ratio.figures, key=lambda one: one.value)
    ends = ((ranked[-1], 1, ranked[-1].value / ranked[-2].value), (ranked[0], -1, ranked[1].value / ranked[0].value))
    unusual = (one for one, side, gap in ends if gap >= LEAST_GAP and ratio.lever.side_of(one.value, NEARLY) == side)
    wide = (one for one, _, gap in ends if gap >= WIDE_GAP and not ratio.lever.side_of(one.value, NEARLY))
    return next(unusual, None) or next(wide, None)


def _is_gainsaid(lead: Figure, rest: Sequence[Figure], word: str, opposite: str) -> bool:
    """Its own title or steps call it the opposite, or another's title claims the word."""
    titled = any(are_opposites(word, one) for one in lead.column.recipe.title.lower().split())
    claimed = any(word in one.column.recipe.title.lower() for one in rest)
    return titled or claimed or bool(opposite and speaks_of(lead.column, (opposite,)))


def _is_all_that_differs(ratio: Ratio, comparison: Comparison, table: Table) -> bool:
    """No other ratio, deciding method, bulky food or swap sets the recipes apart."""
    columns, lever = comparison.columns, ratio.lever
    counted = {share.line.food for figure in ratio.figures for share in figure.shares}
    for other in comparison.ratios:
        values = [one.value for one in other.figures]
        # More egg is also more "liquid and egg".
        holds_it = not other.lever.nutrient and all(food in other.lever.foods for food in counted)
        judged = not (other is ratio or holds_it or other.lever.per_serving)
        if judged and (len(values) < len(columns) or max(values) >= ALIKE * min(values)):
            return False
    ways = ({own.trait.does if (own := one.of(column)) else "" for column in columns} for one in rivals_of(comparison))
    if any(len(one) > 1 for one in ways) or len({_bulk(one) for one in ratio.figures}) > 1:
        return False
    return not any(_says_otherwise(one, lever) or swaps_for(one.column, table).changed for one in ratio.figures)


def _bulk(figure: Figure) -> frozenset[str]:
    """The sorts of food that it has much of and no ratio weighs, as a ricotta cookie has cheese and a cake icing."""
    column, least = figure.column, MUCH * weight_of(figure.backbone)
    weighed = (column.family.backbone, *(one.foods for one in column.family.levers))
    heavy = ((one.food, one in column.body.lines) for one in column.lines if one.food and (one.grams or 0) > least)
    return frozenset(food.role for food, inside in heavy if not (inside and any(food in one for one in weighed)))


def _says_otherwise(figure: Figure, lever: Lever) -> bool:
    """Whipped whites do more than the weight of the eggs does, and a recipe knows best how its cookies spread."""
    method = figure.column.method
    return "whites" in method if lever.name == "egg" else "spread" in lever.meaning and bool(_OWN_WORD.search(method))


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
