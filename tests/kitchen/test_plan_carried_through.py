"""A tip is credited for what its lender does, is true of its food, and reaches the list and the steps."""

from dataclasses import replace

import pytest

from assistant.plan.drafting import write_draft
from kitchen.comparison.side_by_side import compare
from kitchen.recipe import Section
from kitchen.table import Table
from kitchen.version.borrowings import borrowings_for
from kitchen.version.changes import with_changes
from tests.kitchen.cookbook import changed
from tests.kitchen.test_plan_fitting_tips import tips_of
from tests.kitchen.test_plan_improvements import POT, changes, recipe
from tests.kitchen.test_plan_loose_ends import BURGER, CAKE, said


def listed(base, *others):
    comparison = compare((base, *others), Table(), base.recipe.title)
    column = comparison.columns[0]
    return with_changes(column, borrowings_for(comparison, column, Table())).recipe.ingredients


def test_words_that_give_only_the_reason_are_evidence_and_no_credit():
    lines = "200 g rice; 2 l chicken stock; 300 g chicken thighs; 1 tsp salt"
    steps = "Put the chicken, rice, salt and stock in a pot. / Simmer for 25 minutes.{}"
    thick = recipe("Chicken soup", lines, steps.format(" The rice will swell."), "Range")
    tip = changes(recipe("Chicken soup", lines, steps.format("")), thick)[0]["tip-rice-in-soup"]
    assert not tip.source_id and "Range" not in tip.why and tip.evidence[-1].quote == "The rice will swell."


@pytest.mark.parametrize(
    ("step", "credited"),
    [
        ("Preheat the oven with a pizza stone in it.", True),
        ("Preheat the oven and oil a baking sheet.", False),
        ("Do not preheat the stone.", False),
    ],
)
def test_a_lender_must_do_the_very_thing(step, credited):
    lines, rest = ["1 pizza dough", "100 g passata", "125 g mozzarella"], ["Top the dough.", "Bake for 12 minutes."]
    found = tips_of("Pizza", (lines, ["Heat the oven to 240C.", *rest]), (lines, [step, *rest]))["hot tray"]
    assert bool(found.lender) == bool(found.witness) == credited


@pytest.mark.parametrize("leaf", ["spinach", "kale"])
def test_only_spinach_is_squeezed(leaf):
    steps = [f"Cook the {leaf} until wilted.", "Fill the bread with it and the cheddar, and fry."]
    found = tips_of("Grilled cheese", ([f"100 g {leaf}", "4 slices bread", "100 g cheddar"], steps))
    assert ("wet greens" in found) == (leaf == "spinach")


def test_croutons_are_kept_back_with_the_leaves():
    lines = "400 g fusilli; 60 g rocket; 50 g croutons; 4 tbsp olive oil; salt"
    salad = recipe("Pasta salad", lines, "Boil the fusilli. / Toss it with the oil, salt, rocket and croutons.")
    found, steps = changes(salad)
    assert "keep back the rocket, and anything crisp" in steps and "tip-late-leaves" not in found


def test_a_later_step_that_is_overruled_says_so():
    steps = "Put the beef, onions, stock and salt in the pot. Cook for 8 hours. / Add the carrots for 30 minutes more."
    assert "so leave them out here. Add the carrots" in changes(recipe("Slow cooker beef stew", POT, steps))[1]


def test_a_missing_unit_is_written_in_only_when_another_recipe_settles_it():
    cake = recipe("Cake", CAKE[0].format("1/2 cocoa"), CAKE[1])
    assert "1/2 cup cocoa (unit added)" in listed(cake, recipe("Cake", CAKE[0].format("3/4 cup cocoa"), CAKE[1], "Pan"))
    assert "1/2 cocoa" in listed(cake, recipe("Cake", CAKE[0].format("2 tbsp cocoa"), CAKE[1], "Pan"))


def test_a_stand_in_seasoning_takes_its_line_and_its_step():
    steps = "Shape the beef into patties. / Sprinkle with the burger seasoning. / Fry for 8 minutes."
    burger = recipe("Burgers", BURGER[0].format("homemade burger seasoning"), steps)
    assert listed(burger)[1] == "salt and pepper, to taste"
    assert "use the salt and pepper. Sprinkle" in changes(burger)[1]


def test_an_optional_sear_is_not_to_be_skipped():
    steps = "{}Sear the beef in a hot pan. / Add the onions, carrots, stock and salt, and slow cook for 8 hours."
    assert "not skip the browning" in said(recipe("Beef stew", POT, steps.format("Optional: ")))
    assert "not skip the browning" not in said(recipe("Beef stew", POT, steps.format("")))


def test_tortillas_that_are_made_from_scratch_can_be_bought():
    lines = "500 g ground beef; 1 tsp cumin; 2 cups masa harina; 1 1/2 cups water; 1 tsp salt"
    steps = "Mix the masa, water and salt to a dough. Press and cook it. / Fry the beef and cumin, and fill them."
    tacos = changed(recipe("Beef tacos", lines, steps), sections=(Section("Filling", 0), Section("Tortillas", 2)))
    bought = listed(tacos)
    assert "bought tortillas, as many as the recipe makes" in bought and "2 cups masa harina" not in bought
    assert "buy-tortillas" not in changes(replace(tacos, recipe=replace(tacos.recipe, sections=())))[0]


def test_a_wait_that_is_plain_to_see_makes_no_point():
    lines = "500 g chicken thighs; 100 g yoghurt; 1 tsp salt"
    marinate, grill = "Marinate the chicken in the yoghurt and salt for {} hours.", "Grill for 10 minutes."
    assert "Start " not in said(recipe("Chicken", lines, f"{marinate.format(2)} / {grill}"))
    long = recipe("Chicken", lines, f"{marinate.format(6)} / {grill}")
    assert "Start " not in said(changed(long, total_minutes=380)) and "Start " in said(changed(long, total_minutes=20))


def test_a_garnish_is_never_the_only_point():
    dal = recipe("Dal", "200 g split peas; 1 l water; 1 tsp salt", "Boil the peas in the water with the salt.")
    lines = "200 g split peas; 1 l water; 1 tsp salt; lime, to serve"
    sharp = recipe("Dal", lines, "Boil the peas in the water with the salt. / Serve with the lime.", "Range")
    assert "borrow-lime" in changes(dal, sharp)[0] and not write_draft("dal", [dal, sharp], Table()).advice
