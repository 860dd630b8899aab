"""A model's own characters and advice for a plan. The critic checks each, and the rules' stand in for those that fail.

The verdict, the swaps, the warnings and the directions are never the model's.
"""

import logging
from collections.abc import Sequence
from dataclasses import replace

from assistant.plan.critic import faults_in
from assistant.plan.drafting import summed_up
from assistant.plan.drafting.advice import ENOUGH_POINTS, MOST_POINTS
from assistant.plan.drafting.evidence import point_of
from assistant.plan.drafting.levers import backbone_words
from assistant.plan.forbidden_statements import quotable
from kitchen.comparison.columns import Column
from kitchen.comparison.phrases import round_grams
from kitchen.comparison.side_by_side import Comparison, compare
from kitchen.draft import Draft, Evidence, Point
from kitchen.recipe import StoredRecipe
from kitchen.table import Table
from trivet.models import Models, NoModel
from trivet.text import one_line

log = logging.getLogger(__name__)

MOST_LINES, LONGEST_TEXT, MOST_QUOTES = 60, 1200, 8


def worded_draft(models: Models, draft: Draft, recipes: Sequence[StoredRecipe], table: Table) -> Draft:
    """The rules' draft with whatever of the model's passes. It is unchanged if nothing does, or no model answers."""
    from assistant.plan.model_reply import Reading

    comparison = compare(recipes, table, draft.dish)
    facts = {
        "dish": draft.dish,
        "recipes": [_shown(column, comparison) for column in comparison.columns],
        "findings": [point.text for point in draft.advice],
    }
    try:
        answer = models.ask("balanced", "develop_plan", facts, reply=Reading)
    except NoModel as error:
        log.info("The rules' draft stands. %s", error)
        return draft
    ids = {column.label: column.id for column in comparison.columns}

    def checked(text: str, quotes: Sequence[tuple[str, str]]) -> Point | None:
        point = point_of(one_line(text), [Evidence(ids.get(label, ""), quote) for label, quote in quotes[:MOST_QUOTES]])
        if faults := faults_in(point, comparison):
            log.warning("A point by %s was left out: it %s.", answer.model, faults[0])
        return None if faults else point

    written = {one.recipe: one for one in answer.value.characters}
    characters = [
        checked(one.text, [(one.recipe, quote) for quote in one.quotes]) if (one := written.get(label)) else None
        for label in ids
    ]
    offered = answer.value.advice[: 2 * MOST_POINTS]
    points = (checked(one.text, [(quote.recipe, quote.quote) for quote in one.evidence]) for one in offered)
    advice = list(dict.fromkeys(filter(None, points)))[:MOST_POINTS]
    if not advice and not any(characters):
        answer.turn_down("none of its points passed the checks")
        return draft
    quoted = [one for point in advice for one in point.evidence]
    spare = [
        point for point in draft.advice if not any(_overlap(one, other) for one in point.evidence for other in quoted)
    ]
    worded = replace(
        draft,
        advice=(*advice, *spare[: max(0, ENOUGH_POINTS - len(advice))]) if advice else draft.advice,
        characters=tuple(new or old for new, old in zip(characters, draft.characters, strict=True)),
        author=answer.model,
    )
    return summed_up(worded, comparison, table)


def _overlap(one: Evidence, other: Evidence) -> bool:
    return one.recipe_id == other.recipe_id and (one.quote in other.quote or other.quote in one.quote)


def _plain(text: str) -> str:
    return quotable(text[:LONGEST_TEXT])


def _shown(column: Column, comparison: Comparison) -> dict[str, object]:
    recipe = column.recipe
    figures = [
        f"{round_grams(figure.value)} g of {ratio.name} "
        + ("a serving" if ratio.lever.per_serving else f"to 100 g of {backbone_words([figure])}")
        for ratio in comparison.ratios
        if (figure := ratio.of(column))
    ]
    return {
        "recipe": column.label,
        "called": column.called,
        "title": _plain(recipe.title),
        "makes": _plain(recipe.yields),
        "ingredients": [
            {"line": _plain(line.text), "part": _plain(line.part), "food": line.food.key if line.food else "unknown"}
            for line in column.lines[:MOST_LINES]
        ],
        "directions": [_plain(text) for text in recipe.directions[:MOST_LINES]],
        "figures": figures,
    }
