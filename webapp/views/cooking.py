"""Cook mode, and a recipe at another size."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from urllib.parse import urlencode

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from household.access import may_keep_offline
from kitchen.analysis import analyse
from kitchen.analysis.steps.resizing import use_text
from kitchen.draft import Step
from kitchen.measures.amounts import write_fraction
from kitchen.measures.timers import Timer, timers_in
from kitchen.portions import Portion, size_for_household
from kitchen.recipe import StoredRecipe
from trivet.errors import Conflict
from webapp.api import documented, json_reply
from webapp.context import current_user
from webapp.plan_access import asked_version, readable_plan
from webapp.portioning import PORTION_QUERY, asked_portion
from webapp.recipe_access import readable_recipe

bp = Blueprint("cooking", __name__)
bp.add_app_template_global(asked_portion)
bp.add_app_template_global(size_for_household)
bp.add_app_template_test(lambda step: Step(step).heading, "heading")
bp.add_app_template_filter(write_fraction, "fraction")


@dataclass(frozen=True)
class Scaled:
    yields: str
    ingredients: tuple[str, ...]
    directions: tuple[str, ...]


@bp.app_template_global()
def portion_query(portion: Portion, **changes: object) -> str:
    """The query of this page at another size or in other units."""
    kept = {name: request.args[name] for name in ("base",) if name in request.args}
    return "?" + urlencode({**kept, "scale": portion.factor, "units": portion.units, **changes})


@bp.app_template_filter()
def with_timers(step: str) -> Iterator[tuple[str, Timer | None]]:
    """A step's text in pieces, each length of time with its timer."""
    reached = 0
    for timer in timers_in(step):
        yield step[reached : timer.place[0]], None
        yield timer.text, timer
        reached = timer.place[1]
    yield step[reached:], None


def _cook(stored: StoredRecipe, back: str, usual: Portion, changes: Sequence[str] = ()) -> str:
    portion = asked_portion(stored.recipe, usual.units, usual.factor)
    analysis = analyse(portion.measured)
    steps = [
        Step(
            text,
            uses=tuple(use_text(use, analysis, portion.factor, portion.units) for use in step.uses),
        )
        for text, step in zip(portion.recipe.directions, analysis.steps, strict=True)
    ]
    shown = {"stored": stored, "portion": portion, "table": current_user().table, "steps": steps}
    return render_template("cooking/cook.html", back=back, changes=changes, **shown)


def _offline(may_keep: bool) -> dict[str, str]:
    """The service worker keeps a cook page only when it has this header."""
    return {"Trivet-Offline": "keep"} if may_keep else {}


@bp.get("/recipes/<recipe_id>/cook")
def cook_recipe(recipe_id: str) -> ResponseReturnValue:
    stored = readable_recipe(recipe_id)
    page = _cook(
        stored, url_for("recipes.show", recipe_id=stored.id), Portion(stored.recipe, units=current_user().table.units)
    )
    return page, _offline(may_keep_offline(current_user().id, [stored]))


@bp.get("/plans/<plan_id>/cook")
def cook_plan(plan_id: str) -> ResponseReturnValue:
    plan = readable_plan(plan_id)
    if not (version := asked_version(plan, current_user())):
        raise Conflict("This plan has nothing to cook from yet.")
    yours = replace(version.base.stored, recipe=version.changed.recipe)
    back = url_for("plans.show", plan_id=plan.id, base=request.args.get("base"))
    page = _cook(yours, back, version.portion, [change.title for change in version.made])
    person_id = current_user().id
    return page, _offline(plan.prompt.person_id == person_id and may_keep_offline(person_id, plan.recipes))


@bp.get("/api/recipes/<recipe_id>/scaled")
@documented(reply=Scaled, query={**PORTION_QUERY, "units": "original, metric or us."})
def scaled(recipe_id: str) -> ResponseReturnValue:
    """A recipe at another size or in other units, temperatures included."""
    recipe = asked_portion(readable_recipe(recipe_id).recipe).recipe
    return json_reply(Scaled(recipe.yields, recipe.ingredients, recipe.directions))
