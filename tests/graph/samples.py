"""Short ways to put things in a graph."""

from kitchen.draft import Draft, Point, Step
from kitchen.plan import Prompt
from kitchen.recipe import Recipe, StoredRecipe
from trivet.ids import id_for

ANN, BOB, CAT = id_for("ann"), id_for("bob"), id_for("cat")


def stored_recipe(title, *ingredients, owner=None, public=None, at=0.0):
    """Public and from the web, unless it has an owner."""
    recipe = Recipe(title, ingredients or ("1 cup water",), (f"Cook the {title}.",))
    public = owner is None if public is None else public
    return StoredRecipe(id_for(title, owner or ""), recipe, "own" if owner else "web", owner, public, created_at=at)


def add(graph, title, *ingredients, **how):
    stored = stored_recipe(title, *ingredients, **how)
    assert graph.add_recipe(stored)
    return stored


def prompt(plan_id, person=ANN, session="chat", at=0.0, root=None, round=1):
    return Prompt(plan_id, person, "soup", session, root or plan_id, round, created_at=at)


def draft_from(stored):
    steps = tuple(Step(text) for text in stored.recipe.directions)
    return Draft(f"Follow {stored.recipe.title}.", (Point("Taste it.", (stored.id,)),), steps, stored.id)


def ready_plan(graph, plan_id, *recipes, **how):
    assert graph.open_plan(prompt(plan_id, **how), 1)
    for slot, stored in enumerate(recipes):
        assert graph.link(plan_id, 1, slot, stored.id, "web")
    assert graph.write_plan(plan_id, 1, "ready", draft_from(recipes[0]) if recipes else None, "")
    return graph.plan(plan_id)


def make_friends(graph, one, other):
    graph.befriend(one, other)
    graph.befriend(other, one)


def titles(recipes):
    return [stored.recipe.title for stored in recipes]
