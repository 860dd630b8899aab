"""A change stands beside its step as a marked note, and its line stands where a cook will buy it."""

import random
import re
from dataclasses import replace

import pytest

from assistant.plan.drafting import write_draft
from kitchen.comparison.side_by_side import compare
from kitchen.recipe import Section
from kitchen.table import Table
from kitchen.version.borrowings import borrowings_for
from kitchen.version.changes import with_changes
from tests.kitchen.cookbook import FUDGY, ICED, PLAIN, SWEET, changed
from tests.kitchen.test_plan_improvements import CASES, changes, recipe

MARKED = re.compile(r"(?:Tip for the next step|Change to the next step|Before you start): ")
RICE = "300 g risotto rice; 1 onion; 40 g butter; 1 l stock; 1 tsp salt; {} g parmesan"
STIR = "Fry the onion in the butter. / Add the rice and stir well. / Ladle in the stock. / Stir in the parmesan."
RICH = recipe("Risotto", RICE.format(70) + "; 100 ml white wine", STIR, "Range")


def made(*recipes):
    comparison = compare(recipes, Table(), recipes[0].recipe.title)
    base = comparison.columns[0]
    return with_changes(base, borrowings_for(comparison, base, Table())).recipe


@pytest.mark.parametrize("seed", range(12))
def test_the_author_s_steps_stay_whole_and_in_order_and_all_else_is_marked(seed):
    base, *others = random.Random(seed).sample([*(case[0] for case in CASES), FUDGY, ICED, PLAIN, SWEET], 3)
    others = [replace(one, id=f"other{place}") for place, one in enumerate(others)]
    steps = [step for step in made(base, *others).directions if not MARKED.match(step)]
    assert [re.split(" (?:Tip|Change): ", step)[0] for step in steps] == list(base.recipe.directions)


def test_a_note_adds_no_step_where_the_author_counts_them():
    steps = "Rub the chicken with the butter and salt. / Roast for 1 hr, basting as in step 1."
    base = recipe("Roast chicken", "1 whole chicken; 30 g butter; salt", steps)
    assert "Tip: Before you season the skin" in made(base).directions[-2]


def test_an_added_line_never_goes_under_an_optional_part():
    base = recipe("Risotto", RICE.format(70) + "; 200 g prawns", STIR)
    base = changed(base, sections=(Section("Risotto", 0), Section("Prawns (optional)", 6)))
    parts = dict(made(base, RICH).grouped_ingredients())
    assert "100 ml white wine" in parts["Risotto"] and list(parts["Prawns (optional)"]) == ["200 g prawns"]


def test_a_line_with_no_sure_part_gets_a_heading_of_its_own():
    base = recipe("Chili", "500 g minced beef; 400 g canned tomatoes; salt; 50 g cheddar", "Simmer it all. / Serve.")
    base = changed(base, sections=(Section("Chili", 0), Section("Toppings", 3)))
    sharp = recipe("Chili", "500 g minced beef; salt; lime, to serve", "Simmer it. / Serve with the lime.", "Range")
    assert "lime wedges, to serve" in dict(made(base, sharp).grouped_ingredients())["Added to the recipe"]


def test_a_scant_amount_is_raised_only_where_another_recipe_shows_the_usual_one():
    lean = recipe("Risotto", RICE.format(20), STIR)
    assert "50 g parmesan (increased)" in made(lean, RICH).ingredients
    assert "amount-risotto-cheese" not in changes(lean, replace(lean, id="twin"))[0]
    assert "amount-risotto-cheese" not in changes(lean, RICH, table=Table(allergies=("milk",)))[0]


@pytest.mark.parametrize(("grams", "offered"), [(60, False), (250, True)])
def test_plenty_of_mayonnaise_gets_one_cure(grams, offered):
    lines = f"500 g cooked chicken; {grams} g mayonnaise; 2 celery stalks; salt"
    salad = recipe("Chicken salad", lines, "Season the mayonnaise. / Fold the dressing into the chicken and celery.")
    assert len({"tip-dressing-by-degrees", "borrow-yoghurt-for-mayonnaise"} & set(changes(salad)[0])) == offered


def test_long_waits_say_when_to_start():
    slow = changed(FUDGY, directions=(*FUDGY.recipe.directions, "Cool for 2 hours.", "Refrigerate for 6 hours."))
    assert write_draft("brownies", [slow], Table()).advice[0].text.startswith("Start the day before.")


def test_a_list_that_lacks_one_food_is_not_said_to_lack_only_that():
    steps = "Simmer the beef and tomatoes with the salt. / Stir in the cream. / Serve with almonds if you like."
    base = recipe("Chili", "500 g minced beef; 400 g canned tomatoes; salt", steps)
    assert "They also mention almonds." in write_draft("chili", [base], Table()).advice[0].text
