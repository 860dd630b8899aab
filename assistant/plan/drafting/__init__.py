"""The rules' draft of a plan. Code computes every statement in it from the recipes; no model is involved."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from hashlib import sha256

from assistant.plan.drafting.advice import write_advice
from assistant.plan.drafting.characters import write_character
from assistant.plan.drafting.choice import rank
from assistant.plan.drafting.verdict import write_verdict
from assistant.plan.forbidden_statements import forbidden_in, quotable
from kitchen.analysis.cautions import cautions_for
from kitchen.analysis.steps.resizing import step_text, use_text
from kitchen.comparison.columns import Column
from kitchen.comparison.food_sets import DATA
from kitchen.comparison.side_by_side import Comparison, compare
from kitchen.draft import Draft, Point, Step
from kitchen.food.data_files import base_version
from kitchen.recipe import StoredRecipe
from kitchen.table import Table
from kitchen.version.borrowings import borrowings_for
from kitchen.version.swaps import swaps_for
from trivet.errors import BadInput, NotFound

RULES_VERSION = 13
"""Raise it when the code here would write a stored draft differently."""


def write_draft(dish: str, recipes: Sequence[StoredRecipe], table: Table, base_id: str | None = None) -> Draft:
    """The directions follow `base_id`, or else the recommended recipe. The verdict is the same either way."""
    if not recipes:
        raise BadInput("A draft needs at least one recipe.")
    if base_id and base_id not in {stored.id for stored in recipes}:
        raise NotFound("That recipe is not on this plan.")
    comparison = compare(recipes, table, dish)
    ranked = rank(comparison, table)
    base = comparison.column(base_id) if base_id else ranked[0]
    advice = tuple(point for point in write_advice(comparison, table, ranked[0]) if not forbidden_in(point.text))
    draft = Draft(
        summary="",
        advice=advice,
        directions=tuple(_directions(base, advice, table)),
        base_id=base.id,
        warnings=write_warnings(recipes, base.id, table),
        dish=dish,
        verdict=_quotable(write_verdict(ranked, comparison, table)),
        characters=tuple(_quotable(write_character(column, comparison, table)) for column in comparison.columns),
        rests_on=digest_of(recipes, table),
    )
    return summed_up(draft, comparison, table)


def _quotable(point: Point) -> Point:
    """Each paragraph of a verdict is about another recipe, so they must not run together."""
    return replace(point, text="\n".join(filter(None, map(quotable, point.text.split("\n")))))


def summed_up(draft: Draft, comparison: Comparison, table: Table) -> Draft:
    """The draft with its verdict, characters and changes told in its summary."""
    base = comparison.column(draft.base_id)
    pairs = zip(comparison.columns, draft.characters, strict=True)
    swaps = [change for change in swaps_for(base, table).changes if not change.offered]
    borrowed = borrowings_for(comparison, base, table)
    paragraphs = [
        draft.verdict.text if draft.verdict else "",
        *(f"{column.called}. {character.text}" for column, character in pairs),
        " ".join(["For your table:", *(f"{one.title}. {one.why}".strip() for one in swaps)]) * bool(swaps),
        " ".join(["Worth adding:", *(f"{one.title}. {one.why}" for one in borrowed)]) * bool(borrowed),
    ]
    return replace(draft, summary="\n\n".join(filter(None, map(quotable, paragraphs))))


def write_warnings(recipes: Sequence[StoredRecipe], base_id: str, table: Table) -> tuple[Point, ...]:
    """For the recipes as they are written, those on the base first."""
    lettered = sorted(zip("ABC", recipes, strict=False), key=lambda pair: pair[1].id != base_id)
    return tuple(
        Point(f"{stored.recipe.title} ({letter}). {caution.text}", (stored.id,))
        for letter, stored in lettered
        for caution in cautions_for(stored.recipe, table)
    )


def _directions(base: Column, advice: Sequence[Point], table: Table) -> Iterator[Step]:
    """The base's own steps, each with the points that quote it."""
    compared = [point for point in advice if len(point.recipe_ids) > 1]
    for step in base.analysis.steps:
        if text := quotable(step_text(step, units=table.units, analysis=base.analysis)):
            notes = (
                p for p in compared if any(one.recipe_id == base.id and one.quote in step.text for one in p.evidence)
            )
            uses = (use_text(use, base.analysis, units=table.units) for use in step.uses)
            yield Step(text, tuple(notes), tuple(uses))


def digest_of(recipes: Sequence[StoredRecipe], table: Table) -> str:
    read = [(stored.id, stored.kind, stored.recipe) for stored in recipes]
    return sha256(f"{_knowledge()}{table!r}{read!r}".encode(errors="replace")).hexdigest()[:16]


@cache
def _knowledge() -> str:
    texts = sorted(file.read_bytes() for file in DATA.iterdir())
    return f"{RULES_VERSION}{base_version()}{sha256(b''.join(texts)).hexdigest()}"
