"""The meal that a request names: its dishes as the person may read them, and the time to eat."""

import re
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction
from functools import cached_property

from flask import request

from household.access import may_keep_offline
from kitchen.analysis import analyse
from kitchen.analysis.cautions import Caution, cautions_for
from kitchen.analysis.steps.resizing import use_text
from kitchen.portions import Portion, portion_of, size_for_household
from kitchen.recipe import Recipe
from kitchen.timeline.values import Task
from trivet.errors import BadInput, Conflict
from webapp.context import current_user
from webapp.plan_access import asked_version, readable_plan
from webapp.recipe_access import readable_recipe

MOST_NAMED = 12
"""An address may name more dishes than a timeline takes, and the page then asks which to leave out."""
USUAL_TIME = "19:00"
_NAME = re.compile(r"(recipe|plan):([\w-]{1,64})(?::(?:([1-9][0-9]{0,3})|x([0-9./]{1,20})))?", re.ASCII)
_TIME = re.compile(r"([01]?[0-9]|2[0-3]):([0-5][0-9])")


@dataclass(frozen=True)
class MealDish:
    name: str
    """As the address has it: `recipe:ID` or `plan:ID`, and perhaps a size."""
    kind: str
    id: str
    portion: Portion
    may_keep: bool
    """A device may keep it for use offline."""
    cautions: tuple[Caution, ...]
    """For the household, and for a plan also for its wishes."""
    changes: tuple[str, ...] = ()

    @cached_property
    def recipe(self) -> Recipe:
        return self.portion.recipe

    def needs(self, task: Task) -> list[str]:
        return [use_text(use, analyse(self.recipe), units=self.portion.units) for use in task.uses]


@dataclass(frozen=True)
class AskedMeal:
    dishes: tuple[MealDish, ...]
    eat: int
    """In minutes from midnight."""
    on: date | None
    take_turns: bool


def asked_meal() -> AskedMeal:
    """Raises BadInput for an address that names no meal, and NotFound for a dish that the person may not read."""
    names = list(dict.fromkeys(request.args.getlist("dish")))
    if len(names) > MOST_NAMED:
        raise BadInput(f"An address can name at most {MOST_NAMED} dishes.")
    if not (time := _TIME.fullmatch(request.args.get("eat") or USUAL_TIME)):
        raise BadInput("Give the time to eat as hours and minutes, such as 18:30.")
    try:
        on = date.fromisoformat(request.args["on"]) if request.args.get("on") else None
    except ValueError:
        raise BadInput("Give the day as year, month and day, such as 2027-01-31.") from None
    turns = request.args.get("oven") == "turns"
    return AskedMeal(tuple(map(_dish, names)), int(time[1]) * 60 + int(time[2]), on, turns)


def _dish(name: str) -> MealDish:
    if not (found := _NAME.fullmatch(name)):
        raise BadInput("Name each dish as recipe:ID or plan:ID, with a size such as :6 or :x3/2 if you like.")
    kind, item_id, people, factor = found.groups()
    dish = _plan(name, item_id) if kind == "plan" else _recipe(name, item_id)
    original = dish.portion.original
    if factor:
        return replace(dish, portion=portion_of(original, scale=factor, units=dish.portion.units))
    if people:
        size = size_for_household(original, int(people))
        return replace(dish, portion=replace(dish.portion, factor=size.factor if size else Fraction(1)))
    return dish


def _recipe(name: str, recipe_id: str) -> MealDish:
    user = current_user()
    stored = readable_recipe(recipe_id)
    portion = Portion(stored.recipe, units=user.table.units)
    return MealDish(
        name, "recipe", stored.id, portion, may_keep_offline(user.id, [stored]), cautions_for(stored.recipe, user.table)
    )


def _plan(name: str, plan_id: str) -> MealDish:
    user, plan = current_user(), readable_plan(plan_id)
    if not (version := asked_version(plan, user)):
        raise Conflict(f"The plan for {plan.prompt.dish} has nothing to cook from yet.")
    may_keep = plan.prompt.person_id == user.id and may_keep_offline(user.id, plan.recipes)
    cautions = cautions_for(version.changed.recipe, plan.prompt.wishes.at(user.table))
    return MealDish(
        name, "plan", plan.id, version.portion, may_keep, cautions, tuple(change.title for change in version.made)
    )
