"""Which recipe to cook. The first is the plainest that research found, so another needs a clear lead."""

from functools import lru_cache

from assistant.plan.drafting.advice import can_be_read
from assistant.plan.drafting.edges import DECISIVE, edges_of
from assistant.plan.drafting.fit import gaps_of, is_a_risk, is_flesh, replaced_mains
from assistant.plan.drafting.mainstays import titled_lines
from kitchen.analysis.warnings import warnings_for
from kitchen.choosing.plainness import departures, title_fit
from kitchen.comparison.columns import Column
from kitchen.comparison.defects import lacks_amounts
from kitchen.comparison.side_by_side import Comparison
from kitchen.table import Table

PLAINNESS = 3
"""Someone who asks for mac and cheese wants the dish itself before a lobster one, however well that is made."""


def rank(comparison: Comparison, table: Table) -> list[Column]:
    """The pick, and then the others."""
    standing = {column: _standing(column, comparison, table) for column in comparison.columns}
    first, *rest = sorted(comparison.columns, key=standing.__getitem__)
    leads = {one: _lead(one, first, comparison, table) for one in rest if standing[one] == standing[first]}
    best = max((one for one in leads if leads[one] >= DECISIVE), key=leads.__getitem__, default=first)
    return [best, *(one for one in comparison.columns if one is not best)]


def is_barred(column: Column, comparison: Comparison, table: Table) -> bool:
    """The household cannot eat it. A vegetable lasagna with one egg is still a better start than a meat one."""
    gaps = gaps_of(column, table)
    if not gaps or is_a_risk(column, table):
        return is_a_risk(column, table)
    slight = len({gap.line.food for gap in gaps}) == 1 and not any(is_flesh(gap.line) for gap in gaps)
    if not slight or replaced_mains(column, table) or any(gap.concerns != (table.diet,) for gap in gaps):
        return True
    adapted = [one for one in comparison.columns if not gaps_of(one, table) and not flaw_of(one, table)]
    return not adapted or not all(replaced_mains(one, table) for one in adapted)


def _standing(column: Column, comparison: Comparison, table: Table) -> tuple[int, ...]:
    """Least first: what the household can eat, then what can be read and followed, then what keeps its meat."""
    barred = is_barred(column, comparison, table)
    gaps = gaps_of(column, table) if barred else []
    return (
        barred,
        column.unread,
        bool(column.stops_short) or lacks_amounts(column),
        not can_be_read(column, table),
        is_a_risk(column, table),
        not all(gap.idea for gap in gaps),
        any(gap.line in titled_lines(column, comparison) for gap in gaps if not gap.idea),
        _weight_against(column, table) + len(gaps) // 2 if gaps else 0,
        bool(replaced_mains(column, table)),
    )


def _lead(other: Column, first: Column, comparison: Comparison, table: Table) -> float:
    lead = sum(edge.worth for edge in edges_of(other, first, comparison, table))
    if lead < DECISIVE:
        return 0
    lead -= sum(edge.worth for edge in edges_of(first, other, comparison, table))
    stranger = _plainness(first, comparison.dish, table) - _plainness(other, comparison.dish, table)
    return lead - PLAINNESS * max(0, stranger)


@lru_cache(maxsize=16)
def _plainness(column: Column, dish: str, table: Table) -> float:
    fit = title_fit(dish, column.recipe.title, table, column.recipe.ingredients)
    return fit - sum(cost for cost, _ in departures(dish, column, table)) if fit else 0


def _weight_against(column: Column, table: Table) -> int:
    """How much in it is sure to go against the table, before any swap."""
    clashes = warnings_for(column.recipe, table).clashes
    return sum(clash.weight for clash in clashes if clash.certain and not clash.optional)


def flaw_of(column: Column, table: Table) -> str:
    """Why it cannot be cooked from, as words that follow its name."""
    if column.unread:
        return "could not be read well enough to judge"
    if column.stops_short:
        return column.stops_short
    if lacks_amounts(column):
        return "gives no amounts for most of its list"
    if not can_be_read(column, table):
        return "is in English" if column.english else "is not in English"
    return "could not be checked for your table" * is_a_risk(column, table)
