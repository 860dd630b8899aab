"""The few differences that decide the dish, each with the words that show it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from assistant.plan.drafting.cautioning import time_points
from assistant.plan.drafting.evidence import Weighed, finding_evidence, point_of
from assistant.plan.drafting.formulas import is_usual
from assistant.plan.drafting.improvements import faults, improvements, is_garnish
from assistant.plan.drafting.levers import ratio_points, rivals_of
from kitchen.comparison.columns import Column
from kitchen.comparison.findings import Contrast, Finding
from kitchen.comparison.phrases import does, filled, listed
from kitchen.comparison.ratios import ratios_of
from kitchen.comparison.side_by_side import Comparison
from kitchen.draft import Evidence, Point
from kitchen.languages import read_by
from kitchen.table import Table
from kitchen.version.swaps import swaps_for
from kitchen.words import stems

MOST_POINTS, FEWEST_POINTS = 4, 2
ENOUGH_POINTS = 3
"""The rules' points fill a model's up to this many."""
LEAST_WORTH, GOOD_WORTH = 4, 6
"""A point that is worth less than the second is made only to reach the fewest."""
PLAIN_TO_SEE = frozenset({"crust", "tortilla", "pizza base"})
"""Topics on which a glance at the lists says as much as a point would."""
MIXED = frozenset({"soft crumb", "cookie", "batter", "rubbed", "yeasted", "dough"})
"""Kinds of dish whose texture comes of the whole formula, and never of one method alone."""


def write_advice(comparison: Comparison, table: Table, base: Column) -> tuple[Point, ...]:
    """Each point helps to cook the pick, or to choose between it and a recipe that this household could cook."""
    fit = [one for one in comparison.columns if can_be_cooked(one, table)]
    if base not in fit:
        return tuple(point for _, point in time_points(base)) if _is_edible(base, table) else ()
    better = sorted(improvements(base, comparison, table), key=lambda pair: -pair[0])
    changed = {one for _, point in better for one in _singled_out(point, base)}
    ratios = ratio_points(comparison, table) if len(fit) == len(comparison.columns) else ()
    contrasts = (one for one in rivals_of(comparison) if one.topic.name not in PLAIN_TO_SEE)
    traits = (one for contrast in contrasts for one in _contrast_points(contrast, comparison, table, base, fit))
    others = [
        *faults(base, table),
        *time_points(base),
        *_best(traits),
        *_best(pair for pair in ratios if changed.isdisjoint(_own(pair[1], base))),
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


def _contrast_points(
    contrast: Contrast, comparison: Comparison, table: Table, base: Column, fit: Sequence[Column]
) -> Iterator[Weighed]:
    """Each side does its own thing in its own words and shows no sign of the other's. All are named."""
    findings = [one for one in contrast.findings if can_be_read(one.column, table)]
    sides: dict[str, list[Finding]] = {}
    for one in sorted(findings, key=lambda one: one.column is not base):
        sides.setdefault(one.trait.does, []).append(one)
    own = contrast.of(base)
    if not own or any(one.english for one in contrast.doubtful):
        return
    if not any(one.column in fit and one.trait.does != own.trait.does for one in findings):
        return
    sure = replace(contrast, doubtful=())
    if not all(one.column.family is base.family and sure.sets_apart(one) and _stays(one, table) for one in findings):
        return
    if _is_outweighed(contrast, comparison):
        return
    doing = " ".join(sides)
    told = [_told(side, table.units, doing) for side in sides.values()]
    if _effect(own, doing) == own.trait.effect and any(_effect(side[0], doing) for side in sides.values()):
        evidence = [one for finding in findings for one in finding_evidence(finding)]
        yield contrast.topic.weight, point_of(" ".join(told), evidence)


def _is_outweighed(contrast: Contrast, comparison: Comparison) -> bool:
    """A batter or dough that differs in another method, or whose ratios are unknown or unusual, may go either way."""
    columns = [one.column for one in contrast.findings if not MIXED.isdisjoint(one.column.family.kinds)]
    if any(one.divides(columns) for one in rivals_of(comparison) if one is not contrast):
        return True
    each = (ratios_of([column]) for column in columns)
    return not all(ratios and all(map(is_usual, ratios)) for ratios in each)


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
