"""The few differences that decide the dish, each with the words that show it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from assistant.plan.drafting.cautioning import overrunning, practical_points
from assistant.plan.drafting.evidence import Weighed, figure_evidence, finding_evidence, point_of
from assistant.plan.drafting.formulas import LEANINGS as ON_A_CARD
from assistant.plan.drafting.formulas import MIXTURES
from assistant.plan.drafting.improvements import faults, improvements, is_garnish
from kitchen.analysis.lines import Line
from kitchen.comparison.columns import Column
from kitchen.comparison.families import Lever
from kitchen.comparison.findings import Contrast, Finding
from kitchen.comparison.phrases import does, filled, listed, round_grams
from kitchen.comparison.ratios import Figure, backbone_called
from kitchen.comparison.side_by_side import Comparison
from kitchen.draft import Evidence, Point
from kitchen.languages import read_by
from kitchen.table import Table
from kitchen.version.swaps import swaps_for
from kitchen.words import singular, stems

MOST_POINTS, FEWEST_POINTS = 4, 2
ENOUGH_POINTS = 3
"""The rules' points fill a model's up to this many."""
LEAST_WORTH, GOOD_WORTH = 4, 6
"""A point that is worth less than the second is made only to reach the fewest."""
PLAIN_TO_SEE = frozenset({"crust", "tortilla", "pizza base"})
"""Topics on which a glance at the lists says as much as a point would."""
LEAST_TOPIC = 7
"""The weight from which a difference of method decides a dish."""
LEAST_GAP = 1.35
"""Cups and eggs are weighed roughly, so a smaller difference between two figures may be none."""
WIDE_GAP = 1.8
"""Within the usual range, only figures this far apart tell."""
NEARLY, ALIKE = 1.1, 1.5
"""A figure within the first of the usual range counts as usual. One beyond the second marks another sort of dish."""
FAR = 2
"""A pick with a figure this many times above the usual range is another thing, and its ratios make no point."""
ELSEWHERE = 0.3
"""A part is not called lean when the rest of the dish has this share of the same foods again."""
_OWN_WORD = re.compile(r"(?:not|n.t|hardly|barely) (?:\w{1,12} )?(?:spread|rise)|spread (?:out|a lot)|for spreading")
SETS_A_SORT = frozenset({"cheese", "fruit", "vegetable"})
PARTS = {"soft crumb": "batter", "batter": "batter", "pastry": "dough", "pie": "filling", "cheesecake": "filling"}
PARTS |= dict.fromkeys(("cookie", "yeasted", "dough", "rubbed"), "dough")
"""What the body of each kind of dish is called."""
LEANINGS = {
    "brownie": ("a denser, fudgier brownie", "a firmer one"),
    "cookie": ("a richer cookie", "a plainer one"),
    "cake": ("a richer crumb", "a leaner one"),
}
"""For a family, what more fat and less fat lean towards."""


def write_advice(comparison: Comparison, table: Table, base: Column) -> tuple[Point, ...]:
    """Each point helps to cook the pick, or to choose between it and a recipe that this household could cook."""
    fit = [one for one in comparison.columns if can_be_cooked(one, table)]
    if base not in fit:
        return tuple(point for _, point in overrunning(base)) if _is_edible(base, table) else ()
    better = sorted(improvements(base, comparison, table), key=lambda pair: -pair[0])
    changed = {one for _, point in better for one in _singled_out(point, base)}
    ratios = (pair for pair in _ratio_points(comparison, table, base) if changed.isdisjoint(_own(pair[1], base)))
    contrasts = (one for one in comparison.contrasts if one.topic.name not in PLAIN_TO_SEE)
    traits = (one for contrast in contrasts for one in _contrast_points(contrast, table, base, fit))
    others = [
        *faults(base, table),
        *practical_points(base),
        *_best(traits),
        *(_best(ratios) or _leanings(comparison, table, base, fit)),
    ]
    chosen = _chosen(better, others, base)
    if all(is_garnish(point, base, comparison, table) for point in chosen):
        return ()
    changes = [point for _, point in better if point in chosen]
    if changes and base.called not in changes[0].text:
        text = changes[0].text
        changes[0] = replace(changes[0], text=f"For {base.called}, {text[:1].lower()}{text[1:]}")
    return (*(point for point in chosen if all(point is not one for _, one in better)), *changes)


def _best(points: Iterable[Weighed]) -> list[Weighed]:
    return sorted(points, key=lambda pair: -pair[0])[:1]


def _own(point: Point, base: Column) -> list[Evidence]:
    """The first line of the pick that a figure rests on."""
    return [Evidence(base.id, one.quote) for one in point.evidence if one.recipe_id == base.id][:1]


def _singled_out(point: Point, base: Column) -> Sequence[Evidence]:
    """A point that quotes the whole list, to show what is not on it, says nothing of any one line."""
    return () if {one.quote for one in point.evidence} == {one.text for one in base.lines} else point.evidence


def _chosen(better: Sequence[Weighed], others: Sequence[Weighed], base: Column) -> list[Point]:
    """The best change to the pick always has a place. A point that rests on words already used repeats another."""
    sure = [(worth + 10, point) for worth, point in better[:1] if worth >= GOOD_WORTH]
    chosen: list[Point] = []
    for worth, point in sorted([*sure, *better[len(sure) :], *others], key=lambda pair: -pair[0]):
        used = {one for earlier in chosen for one in _singled_out(earlier, base)}
        is_change = any(point is one for _, one in better)
        room = MOST_POINTS if worth >= GOOD_WORTH else FEWEST_POINTS
        if worth >= LEAST_WORTH and len(chosen) < room and (is_change or not used.issuperset(point.evidence)):
            chosen.append(point)
    return chosen


def _contrast_points(contrast: Contrast, table: Table, base: Column, fit: Sequence[Column]) -> Iterator[Weighed]:
    """Each side does its own thing in its own words and shows no sign of the other's. All are named."""
    findings = [one for one in contrast.findings if can_be_read(one.column, table)]
    sides: dict[str, list[Finding]] = {}
    for one in sorted(findings, key=lambda one: one.column is not base):
        sides.setdefault(one.trait.does, []).append(one)
    own = contrast.of(base)
    if not own or contrast.topic.weight < LEAST_TOPIC or any(one.english for one in contrast.doubtful):
        return
    if not any(one.column in fit and one.trait.does != own.trait.does for one in findings):
        return
    sure = replace(contrast, doubtful=())
    if not all(one.column.family is base.family and sure.sets_apart(one) and _stays(one, table) for one in findings):
        return
    doing = " ".join(sides)
    told = [_told(side, table.units, doing) for side in sides.values()]
    if _effect(own, doing) == own.trait.effect and any(_effect(side[0], doing) for side in sides.values()):
        evidence = [one for finding in findings for one in finding_evidence(finding)]
        yield contrast.topic.weight, point_of(" ".join(told), evidence or _whole_lists(contrast))


def can_be_read(column: Column, table: Table) -> bool:
    """Someone who typed a recipe in reads its language, whatever that is."""
    return column.analysis.language in read_by(table, "") or column.stored.kind == "own"


def can_be_cooked(column: Column, table: Table) -> bool:
    return _is_edible(column, table) and can_be_read(column, table)


def _is_edible(column: Column, table: Table) -> bool:
    return not column.unread and all(gap.line.optional for gap in swaps_for(column, table).gaps)


def _stays(finding: Finding, table: Table) -> bool:
    """What a food does is not told where the household must swap it out."""
    lines = finding.column.analysis.lines
    return all(lines[index].text not in finding.quotes for index in swaps_for(finding.column, table).going)


def _ratio_points(comparison: Comparison, table: Table, base: Column) -> Iterator[Weighed]:
    """Recipes are compared only if all are of one sort. Otherwise the pick is held against the usual range alone."""
    going = swaps_for(base, table).changed
    for place, ratio in enumerate(comparison.ratios if keeps_to_its_family(base, comparison, FAR) else ()):
        lever, own = ratio.lever, ratio.of(base)
        if not own or not lever.meaning or any(one.line.index in going for one in own.backbone if _is_meat(one.line)):
            continue
        values = [one.value for one in ratio.figures]
        if _says_otherwise(own, lever) or (len(values) > 1 and max(values) < LEAST_GAP * min(values)):
            continue
        alike = all(_is_of_the_sort(one.column, comparison, lever) for one in ratio.figures)
        alike = alike and len({_bulk(one) for one in ratio.figures}) == 1
        figures = ratio.figures if alike and not any(_says_otherwise(one, lever) for one in ratio.figures) else (own,)
        lead = _apart(figures, own, lever)
        rest = [one for one in figures if one is not lead]
        low, high = lever.side_of(lead.value, NEARLY) < 0, lever.side_of(lead.value, NEARLY) > 0
        wide = any(max(lead.value, one.value) >= WIDE_GAP * min(lead.value, one.value) for one in rest)
        lean = (one for one in figures if lever.side_of(one.value) < 0)
        if not (low or high or wide) or any(_is_made_up_for(one, lever) for one in lean):
            continue
        # The card says as much, so it is a point only if it helps to choose among all the recipes.
        on_a_card = (low or high) and lever.name in ON_A_CARD and not lead.column.family.kinds.isdisjoint(MIXTURES)
        if on_a_card and not (rest and len(figures) == len(comparison.columns)):
            continue
        how = f", which is {'less' if low else 'more'} than is usual" * (low or high)
        per = f"to 100 g of {backbone_words(figures)}{part_words(figures)}"
        said = [f"{lead.column.called} has about {round_grams(lead.value)} g of {foods_of(lead, lever)} {per}{how}."]
        theirs = (f"{one.column.called} has {round_grams(one.value)} g of {foods_of(one, lever)}" for one in rest)
        said += [f"{', and '.join(theirs)}."] * bool(rest) + [_counting(figures, lever), lever.meaning]
        evidence = [one for figure in (lead, *rest) for one in figure_evidence(figure, ratio)]
        yield (7 if how and lead is own else 5.5) - place / 4, point_of(" ".join(filter(None, said)), evidence)


def _leanings(comparison: Comparison, table: Table, base: Column, fit: Sequence[Column]) -> Iterator[Weighed]:
    """The choice between the richest and the leanest of a bake, where nothing else makes up for the fat."""
    ratio = next((one for one in comparison.ratios if one.lever.name == "fat"), None)
    if not ratio or not ratio.of(base) or base.family.name not in LEANINGS:
        return
    figures = [one for one in ratio.figures if one.column in fit and one.column.family is base.family]
    figures = [one for one in figures if keeps_to_its_family(one.column, comparison, FAR)]
    if len(figures) < 2 or any(swaps_for(one.column, table).changed for one in figures):
        return
    lean, *_, rich = sorted(figures, key=lambda one: one.value)
    if rich.value < ALIKE * lean.value or _is_made_up_for(lean, ratio.lever) or _bulk(lean) != _bulk(rich):
        return
    more, less = LEANINGS[base.family.name]
    said = (
        f"Choose {rich.column.called} for {more}, and {lean.column.called} for {less}. "
        f"They have about {round_grams(rich.value)} g and {round_grams(lean.value)} g of fat "
        f"to 100 g of {backbone_words((rich, lean))}{part_words((rich, lean))}. {_counting((rich, lean), ratio.lever)}"
    )
    yield 6.9, point_of(said.strip(), [one for figure in (rich, lean) for one in figure_evidence(figure, ratio)])


def _apart(figures: Sequence[Figure], own: Figure, lever: Lever) -> Figure:
    """Of three, the one that is farthest from the others. Of two, the pick's, unless only the other is unusual."""
    ranked = sorted(figures, key=lambda one: one.value)
    if len(ranked) > 2:
        return ranked[0] if ranked[1].value / ranked[0].value > ranked[2].value / ranked[1].value else ranked[2]
    unusual = [one for one in figures if lever.side_of(one.value, NEARLY)]
    return unusual[0] if unusual and own not in unusual else own


def _is_of_the_sort(column: Column, comparison: Comparison, but: Lever) -> bool:
    """Its other figures are near the usual ones, so that this one may account for a difference."""
    figures = ((one.lever, figure) for one in comparison.ratios if one.lever is not but and (figure := one.of(column)))
    near = not any(lever.side_of(figure.value, ALIKE) for lever, figure in figures)
    return near and keeps_to_its_family(column, comparison, FAR)


def _bulk(figure: Figure) -> frozenset[str]:
    """The sorts of food that a mixture has much of and no ratio weighs, as a ricotta cookie has cheese."""
    family, least = figure.column.family, ELSEWHERE * sum(one.grams for one in figure.backbone)
    heavy = (one.food for one in figure.column.body.lines if one.food and (one.grams or 0) > least)
    loose = (food for food in heavy if not any(food in one.foods for one in family.levers))
    return frozenset(food.role for food in loose if "parts" in family.kinds and food.role in SETS_A_SORT)


def _says_otherwise(figure: Figure, lever: Lever) -> bool:
    """Whipped whites do more than the weight of the eggs does, and a recipe knows best how its cookies spread."""
    method = figure.column.method
    return "whites" in method if lever.name == "egg" else "spread" in lever.meaning and bool(_OWN_WORD.search(method))


def _is_made_up_for(own: Figure, lever: Lever) -> bool:
    """A topping has much of the same foods, or a purée stands in for the fat or the sugar."""
    body, counted = own.column.body.lines, sum(one.line.grams or 0 for one in own.shares)
    outside = sum(one.grams or 0 for one in own.column.lines if one not in body and one.food in lever.foods)
    fruit = sum(one.grams or 0 for one in body if one.food and one.food.role in ("fruit", "vegetable"))
    return max(outside, fruit * bool(lever.nutrient)) > ELSEWHERE * counted


def _is_meat(line: Line) -> bool:
    return line.food is not None and line.food.role in ("meat", "seafood")


def keeps_to_its_family(column: Column, comparison: Comparison, farthest: float) -> bool:
    """What more fat does to a cookie may be untrue of a brownie cookie, or of one with hardly any flour."""
    figures = ((ratio.lever.usual[1], figure.value) for ratio in comparison.ratios if (figure := ratio.of(column)))
    cooked = "parts" not in column.family.kinds
    return not column.is_a_cross and (cooked or all(value <= high * farthest for high, value in figures))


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


def _whole_lists(contrast: Contrast) -> list[Evidence]:
    """That a recipe lacks something is shown only by all of its list."""
    return [Evidence(one.column.id, line.text) for one in contrast.findings for line in one.column.body.lines]


def _told(side: Sequence[Finding], units: str, doing: str) -> str:
    """Each recipe gets a whole clause, with its own food, time and heat."""
    said: dict[str, list[str]] = {}
    for finding in side:
        said.setdefault(filled(finding.trait.does, _plainest(finding, side), units), []).append(finding.column.called)
    text = ", and ".join(f"{listed(who)} {what if len(who) > 1 else does(what)}" for what, who in said.items())
    effect = _effect(side[0], doing)
    return f"{text}." if not effect else f"{text}, which {effect}." if len(said) == 1 else f"{text}. That {effect}."


def _plainest(finding: Finding, side: Sequence[Finding]) -> Finding:
    """ "Ricotta" is true of a recipe with whole-milk ricotta too, but not the other way round."""

    def words(one: Finding) -> set[str]:
        return (
            set(stems(one.column.word_for(one.line))) - set(stems(one.line.food.role))
            if one.line and one.line.food
            else set()
        )

    fitting = [one for one in side if not one.action and words(one) and words(one) <= words(finding)]
    return min(fitting, key=lambda one: len(words(one)), default=finding)


def _effect(finding: Finding, doing: str) -> str:
    """It is not told if it compares with a way that none of the recipes takes."""
    effect = finding.trait.effect
    than = effect.partition(" than ")[2].split()[:1]
    return effect if all(word[:4] in doing.replace(finding.trait.does, "") for word in than) else ""
