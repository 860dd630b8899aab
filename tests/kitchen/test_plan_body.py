"""The draft and the comparison as the plan page shows them."""

from dataclasses import replace

import pytest
from selectolax.lexbor import LexborHTMLParser

from assistant.plan.drafting import write_draft
from household import accounts
from kitchen.plan import Prompt
from kitchen.table import Table
from tests.kitchen.cookbook import PLAIN, SWEET, THREE, changed


@pytest.fixture
def show(services, person):
    def show(recipes, table=Table(), query=""):
        ana, graph = person("ana"), services.graph
        accounts.set_table(services.db, ana.id, table)
        graph.open_plan(Prompt("plan", ana.id, "cookies", "session", "plan", table=table), 1)
        for slot, recipe in enumerate(recipes):
            graph.add_recipe(replace(recipe, public=True))
            graph.link("plan", 1, slot, recipe.id, "web")
        graph.write_plan("plan", 1, "ready", write_draft("cookies", recipes, table), "")
        return LexborHTMLParser(ana.client.get(f"/plans/plan{query}").text)

    return show


def texts(page, selector):
    return [" ".join(node.text().split()) for node in page.css(selector)]


def test_the_verdict_leads_and_each_point_opens_its_evidence(show):
    page = show(THREE, Table(allergies=("tree nuts",)))
    assert texts(page, "main h2")[0].startswith("Cook ") and texts(page, ".verdict .button")[0] == "Cook"
    assert all(point.css("details q") for point in page.css(".advice > li")) and page.css(".advice > li")
    assert texts(page, ".ratio")[0].endswith("A 40 g B 80 g C 45 g")
    assert "sugar 100 g 2 cups granulated sugar 110 g caster sugar" in texts(page, ".side-by-side tr")
    assert texts(page, ".slot li:has(.flag.has)") == ["Contains tree nuts walnuts (line 5)."]
    assert "read the labels" in texts(page, ".cautions")[0]


def test_another_base_changes_the_list_and_the_steps(show):
    page = show(THREE, query="?base=sweet")
    assert texts(page, ".bases [aria-current]") == ["BLarder"]
    assert texts(page, ".method-list li") == list(SWEET.recipe.ingredients)
    assert texts(page, ".steps > li") == list(SWEET.recipe.directions)


def test_one_recipe_has_no_table(show):
    page = show([PLAIN])
    assert (texts(page, ".side-by-side"), len(texts(page, ".steps > li"))) == ([], 3)


def test_a_recipe_s_text_stays_text(show):
    page = show([changed(PLAIN, ingredients=("1 <i>yuzu</i> (A)",), yields="<i>4</i>"), SWEET], query="?base=plain")
    assert not page.css("main i")
    assert texts(page, ".method-list li") == ["1 <i>yuzu</i> (A)"]


def test_a_card_says_whose_time_it_is_and_what_the_steps_add(show):
    steps = ("Mix it all.", "Chill the dough for 3 hours.", "Bake for 12 minutes.")
    slow = changed(PLAIN, directions=steps, total_minutes=25)
    parts = changed(SWEET, total_minutes=None, prep_minutes=20, cook_minutes=40)
    assert texts(show((slow, parts)), ".slot .facts li:first-child") == [
        "Says 25 min",
        "Says 20 min to prepare and 40 min to cook",
    ]
    assert texts(show((slow, parts)), ".more-time") == [
        f"Its steps mention chilling for {one}." for one in ("3 hours", "1 hour")
    ]


def test_servings_that_are_whole_batches_are_not_shown_as_servings(show):
    page = show((changed(SWEET, yields="1 serving"),))
    assert texts(page, ".stepper strong") == ["1 × recipe"]
