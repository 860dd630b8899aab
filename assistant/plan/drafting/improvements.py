"""What would make the pick better than it is written, and what is wrong with a recipe as written."""

from collections.abc import Iterator

from assistant.plan.drafting.evidence import Weighed, point_of
from kitchen.comparison.columns import Column
from kitchen.comparison.defects import also_unfound, unlisted_foods, unused_lines
from kitchen.comparison.loose_ends import loose_ends
from kitchen.comparison.phrases import listed
from kitchen.comparison.side_by_side import Comparison
from kitchen.draft import Evidence, Point
from kitchen.table import Table
from kitchen.version.borrowings import offers_for
from kitchen.version.mends import home_of
from kitchen.version.swaps import swaps_for

WORTHS = {1: 4.5, 2: 6.5, 3: 8}
"""For each weight of a change. One that another recipe vouches for is worth a little more."""
POINTER_WORTH = 4.2
"""That of saying that a recipe leans on notes or a video."""


def improvements(base: Column, comparison: Comparison, table: Table) -> Iterator[Weighed]:
    """A general tip makes no point among copies of one recipe, where all that is of interest is how they differ."""
    foods = [{food.family for food in one.listed} for one in comparison.columns]
    copies = len(foods) > 1 and all(len(one ^ foods[0]) <= 2 for one in foods)
    for place, (weight, change) in enumerate(offers_for(comparison, base, table)):
        if change.source_id or not copies:
            said = f"{change.title}. {change.why}"
            yield WORTHS[weight] + 0.5 * bool(change.source_id) - place / 4, point_of(said, change.evidence)


def is_garnish(point: Point, base: Column, comparison: Comparison, table: Table) -> bool:
    offers = (change for _, change in offers_for(comparison, base, table))
    served = (one for one in offers if one.added and all(text.endswith("to serve") for _, text in one.added))
    return any(point.text.startswith(f"{one.title}.") for one in served)


def faults(base: Column, table: Table) -> Iterator[Weighed]:
    """Where its list and its steps disagree is one point, and each loose end is another."""
    if found := list(_disagreements(base)):
        evidence = [Evidence(base.id, quote) for _, quotes in found for quote in quotes]
        worth = WORTHS[2] if len(found) == 1 and _lacks_a_herb(base) else 10
        yield worth, point_of(" ".join(said for said, _ in found), evidence)
    going = swaps_for(base, table).changed
    for end in loose_ends(base):
        if end.outlives(going):
            said = f"{base.called} {end.fault}. {end.remedy}"
            yield (
                9 if end.line or end.name == "versions" else POINTER_WORTH,
                point_of(said, [Evidence(base.id, end.quote)]),
            )


def _lacks_a_herb(column: Column) -> bool:
    """That is all that its list leaves out, which is no sign of a careless list."""
    return [one.food.role for one in (*unlisted_foods(column), *also_unfound(column))] == ["herb"]


def _disagreements(column: Column) -> Iterator[tuple[str, list[str]]]:
    if unused := unused_lines(column):
        one, foods = len(unused) == 1, listed(map(column.word_for, unused))
        said = f"{column.called} lists {foods}, but no step names {'it' if one else 'them'}."
        home = home_of(unused[0], column) if one else None
        where = (
            f"It most likely goes in with the {column.word_for(home[0])}." if home else "Decide where before you start."
        )
        yield f"{said} {where}", [line.text for line in unused]
    if unlisted := unlisted_foods(column):
        said = f"The steps of {column.called} use {listed(one.words.lower() for one in unlisted)}"
        said += ", which its list leaves out."
        more = also_unfound(column)
        said += f" They also mention {listed(one.words.lower() for one in more)}." * bool(more)
        yield said, [column.recipe.directions[one.step] for one in (*unlisted, *more)]
