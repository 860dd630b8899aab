import json
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from household.accounts import acting_owner
from household.catalog import star
from kitchen.recipe import Recipe, StoredRecipe
from trivet.ids import new_id
from trivet.services import Services


def hear(settings, typed):
    done = subprocess.run(
        [sys.executable, "-m", "ops", "hear", "--json"],
        input=typed,
        capture_output=True,
        env=dict(settings.environ),
        cwd=Path(__file__).parents[2],
    )
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()]


def test_one_line_out_for_each_line_in_and_nothing_saved(settings):
    status, (dish, empty, refusal) = hear(settings, "crème brûlée\r\n\r\nwhat time is it\r\n".encode("utf-16"))
    assert (dish["kind"], dish["dish"], dish["catalog"]) == ("dish", "crème brûlée", [])
    assert "empty" in empty["error"]
    assert refusal["kind"] == "refusal"
    assert status == 1
    assert not settings.data_dir.exists()


def test_shows_the_owners_starred_recipes_for_the_dish(settings):
    with closing(Services(settings)) as services:
        services.migrate()
        owner = acting_owner(services.db)
        for title in ("Pizza Margherita", "Pizza Dough"):
            stored = StoredRecipe(new_id(), Recipe(title, ("500 g flour",), ("Bake.",)), "web", public=True)
            services.graph.add_recipe(stored)
            star(services.graph, owner.id, stored.id)
    status, (heard,) = hear(settings, b"pizza tonight\n")
    assert [starred["title"] for starred in heard["catalog"]] == ["Pizza Margherita"]
    assert status == 0
