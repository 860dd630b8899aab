"""How a recipe stands with the household. It is told in the same way of the pick and of the others."""

from collections.abc import Iterable
from functools import lru_cache

from assistant.plan.drafting.evidence import Said
from assistant.plan.drafting.mainstays import kind_of, main_lines
from assistant.plan.drafting.naming import offers_a_choice, sure_name
from kitchen.analysis.cautions import cautions_for
from kitchen.analysis.lines import Line
from kitchen.analysis.warnings import concerns_of, warnings_for
from kitchen.comparison.columns import Column
from kitchen.comparison.defects import unlisted_part
from kitchen.comparison.phrases import listed
from kitchen.draft import Evidence
from kitchen.food.lookup import foods_in
from kitchen.table import Table
from kitchen.version.swaps import Gap, swaps_for

MOST_NAMED, LONGEST_QUOTE = 5, 60


def is_flesh(line: Line) -> bool:
    return line.food is not None and line.food.role in ("meat", "seafood")


@lru_cache(maxsize=16)
def gaps_of(column: Column, table: Table) -> list[Gap]:
    """The title's food comes first, then meat and fish, so that a risotto's prawns are named before its stock."""
    gaps = [gap for gap in swaps_for(column, table).gaps if not gap.line.optional]
    titled = {food.family for food in foods_in(column.recipe.title, column.english)} if len(gaps) > 1 else set()

    def standing(gap: Gap) -> tuple[bool, bool, float]:
        food = gap.line.food
        return not (food and food.family in titled), not is_flesh(gap.line), -float(gap.line.grams or 0)

    return sorted(gaps, key=standing)


def replaced_mains(column: Column, table: Table) -> list[Line]:
    """The meat or fish that it is built on, where the household cannot have that."""
    return [line for line in main_lines(column) if line.index in swaps_for(column, table).going]


@lru_cache(maxsize=16)
def changed_lines(column: Column, table: Table) -> list[Line]:
    """The lines that must change for the household, the heaviest first.

    An optional one need not, and nor need one that itself offers a choice that suits.
    """
    causes = (cause for clash in warnings_for(column.recipe, table).clashes for cause in clash.causes)
    changed = swaps_for(column, table).changed & {one.line for one in causes if one.certain and not one.optional}
    lines = (line for line in column.lines if line.index in changed and not line.optional)
    return sorted(lines, key=lambda line: -(line.grams or 0))


def foods_to_change(column: Column, table: Table) -> int:
    """Butter on two lines is one food."""
    return len({kind_of(line) for line in changed_lines(column, table) if not line.garnish})


def share_to_change(column: Column, table: Table) -> float:
    """Of its weight. Stock is left out, since one stands in for another so well."""
    lines = (line for line in changed_lines(column, table) if line.food and line.food.role != "stock")
    return sum(float(line.grams or 0) for line in lines) / (column.grams or 1)


def is_a_risk(column: Column, table: Table) -> bool:
    """Too little of it is understood to offer it to a household that avoids something."""
    return bool(concerns_of(table)) and (column.unread or not (column.english or all(one.food for one in column.lines)))


def names_of(column: Column, lines: Iterable[Line]) -> str:
    """Each food once. A long list is cut, and says so."""
    names: dict[object, str] = {}
    for line in lines:
        names.setdefault(line.food or line.index, _avoided_name(column, line))
    told = [*dict.fromkeys(names.values())]
    return listed(told if len(told) <= MOST_NAMED else [*told[: MOST_NAMED - 1], "other foods"])


def _avoided_name(column: Column, line: Line) -> str:
    """Of a line with several foods, the first may not be the one that is avoided."""
    several = len(line.resolved.wanted) > 1 and len({food.role for food in line.resolved.foods}) > 1
    if not several:
        return sure_name(column, line) if offers_a_choice(line) and sure_name(column, line) else column.word_for(line)
    return (
        f"line “{line.text}”" if len(line.text) <= LONGEST_QUOTE else f"foods that are flagged on line {line.index + 1}"
    )


def fit_of(column: Column, table: Table) -> Said | None:
    if not concerns_of(table):
        return None
    swaps, warnings = swaps_for(column, table), warnings_for(column.recipe, table)
    causes = [cause for clash in warnings.clashes for cause in clash.causes]
    needed, stuck = changed_lines(column, table), [gap.line for gap in gaps_of(column, table)]
    doubts = warnings.unchecked or warnings.picks or any(one.line not in swaps.going for one in causes)
    evidence = tuple(Evidence(column.id, line.text) for line in (*needed, *stuck))
    said = [f"For your table, change the {names_of(column, needed)}"] if needed else []
    if stuck:
        said.append(f"Trivet has no swap for the {names_of(column, stuck)}, which your table avoids")
    elif needed and doubts:
        said[0] += ", and read its warnings"
    if said:
        return ". ".join(said) + ".", evidence
    if warnings.unchecked or not all(one.optional for one in causes):
        return "Read its warnings for your table.", ()
    if part := unlisted_part(column):
        return f"Trivet could not check its {part[0]} for your table.", ()
    if causes:
        return "Its warnings for your table are only about what is optional.", ()
    if warnings.picks or warnings.options or swaps.going:
        return "Where it offers a choice, take the one that suits your table.", ()
    if cautions_for(column.recipe, table):
        return "Read its warnings for your table.", ()
    if table.allergies or not column.known:
        return "Trivet noticed nothing in it that your table avoids.", ()
    return "It suits your table as written.", ()
