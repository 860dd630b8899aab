"""A pitfall is told only where it is sure, and what goes without saying is not told."""

from dataclasses import replace
from fractions import Fraction

import pytest

from assistant.plan.drafting import write_draft
from kitchen.dividing import divides
from kitchen.recipe import Section
from kitchen.table import Table
from tests.kitchen.cookbook import changed
from tests.kitchen.test_plan_improvements import changes, recipe

MASH = (
    "Mash",
    "1 kg potatoes; 50 g butter",
    "Boil the potatoes in salted water for 10 minutes. / Mash with the butter.",
)
STEW = ("Beef stew", "1 kg beef; 1 l stock", "Simmer the beef in the stock. / Leftovers keep in the fridge for 6 days.")
TOASTIE = ("Toastie", "4 slices bread; 80 g vegan cheese", "Fill the bread. / Fry until the cheese has melted.")
TORTE = ("Flourless chocolate cake", "200 g chocolate; 4 eggs; 150 g sugar", "Mix. / Bake at 180°C for 30 minutes.")
PENNE = ("Lemon penne", "300 g penne; 1 lemon", "Boil the penne. / Drain the pasta. / Toss with a little pasta water.")
SALAD = ("Pasta salad", "300 g fusilli; 150 g mayonnaise", "Boil the pasta. / Toss it with the mayonnaise.")
WAFFLES = (
    "Waffles",
    "200 g flour; 2 eggs; 300 ml milk; 100 g raspberries",
    "Sift the flour. / Add the remaining ingredients. / Cook for 4 minutes. / Top with the raspberries.",
)


@pytest.mark.parametrize(
    ("tip", "parts", "old", "new"),
    [
        ("uncut-potatoes", MASH, "kg potatoes", "kg potatoes, quartered"),
        ("uncut-potatoes", MASH, "kg potatoes", "kg baby potatoes"),
        ("uncut-potatoes", MASH, "10 minutes", "10 to 25 minutes"),
        ("kept-too-long", STEW, "6 days", "4 days"),
        ("kept-too-long", STEW, "for 6 days", "overnight, or frozen for a week"),
        ("slow-vegan-cheese", TOASTIE, "Fry", "Fry under a lid"),
        ("flourless-sinks", TORTE, "minutes.", "minutes. It will sink."),
        ("unsaved-pasta-water", PENNE, "Boil the penne.", "Boil the penne, and save a mug of its water."),
        ("stiff-salad", SALAD, "mayonnaise", "vinaigrette"),
        ("held-back", WAFFLES, "with the raspberries", "with more raspberries"),
        ("held-back", WAFFLES, "ingredients", "ingredients except the fruit"),
    ],
)
def test_a_pitfall_is_told_only_where_it_is_sure(tip, parts, old, new):
    assert f"tip-{tip}" in changes(recipe(*parts))[0]
    assert f"tip-{tip}" not in changes(recipe(*(one.replace(old, new) for one in parts)))[0]


@pytest.mark.parametrize(("description", "told"), [("A warming pot.", True), ("Serving size: 4-6", False)])
def test_a_yield_is_not_called_missing_where_the_description_may_give_it(description, told):
    sized = changed(recipe(*STEW), yields="4 servings")
    unsized = changed(recipe(*STEW, "Range"), yields="", description=description)
    assert ("how much it makes" in write_draft("beef stew", [sized, unsized], Table(4)).verdict.text) == told


def test_sandwiches_divide_though_they_are_layered():
    steps = "Lay out 4 bread slices. Give each a layer of cheese and another slice of bread. / Fry them."
    toasties = changed(recipe("Toasties", "8 slices bread; 200 g cheddar", steps), yields="4 servings")
    assert divides(toasties.recipe, Fraction(1, 2))


@pytest.mark.parametrize(("other", "told"), [("2 tbsp vinegar", True), ("150 g walnuts", False)])
def test_a_dressing_is_not_called_after_a_small_part_of_it(other, told):
    salad = recipe("Pasta salad", f"300 g fusilli; 80 ml olive oil; {other}", "Boil the pasta. / Dress it.")
    salad = replace(salad, recipe=replace(salad.recipe, sections=(Section("Dressing", 1),)))
    assert ("made with oil" in write_draft("pasta salad", [salad], Table()).characters[0].text) == told


def test_a_beef_stew_is_not_said_to_be_made_with_beef():
    assert "made with" not in write_draft("beef stew", [changed(recipe(*STEW), title="Sunday pot")], Table()).summary
