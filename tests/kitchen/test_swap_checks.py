"""A finished version names no food that went, and a warning names the food that raises it."""

import random

import pytest

from assistant.starter import starter_dishes, starter_recipes
from kitchen.analysis.cautions import cautions_for
from kitchen.comparison.columns import read_columns
from kitchen.recipe import Recipe, Section, StoredRecipe
from kitchen.table import Table
from kitchen.version.changes import LEFT_OUT, with_changes
from kitchen.version.swaps import swaps_for

VEGAN, VEGETARIAN = Table(diet="vegan"), Table(diet="vegetarian")
MILK, GLUTEN, EGGS, NUTS = (Table(allergies=(one,)) for one in ("milk", "gluten", "eggs", "tree nuts"))


def recipe_of(title, lines, *steps):
    """A line that starts with # is a section's title."""
    listed, sections = [], []
    for line in lines.split("|"):
        if line.startswith("#"):
            sections.append(Section(line[1:], len(listed)))
        else:
            listed.append(line)
    return Recipe(title, tuple(listed), steps, tuple(sections), language="en")


def swapped(recipe, table):
    (column,) = read_columns(recipe.title, [StoredRecipe("r", recipe, "web")])
    swaps = swaps_for(column, table)
    return swaps, with_changes(column, swaps.changes).recipe


def told(recipe, table):
    return " ".join(one.text for one in cautions_for(recipe, table))


@pytest.mark.parametrize(
    ("line", "table", "said"),
    [
        ("Toppings: (salsa, radishes, sour cream, lime)", MILK, "Contains milk: sour cream"),
        ("1 batch shortcrust pastry (or shop-bought)", MILK, "Contains milk: shortcrust pastry"),
        ("4 flatbreads", EGGS, "May contain eggs: flatbreads"),
        ("6 corn or flour tortillas", GLUTEN, "An option has gluten: flour tortillas"),
        ("100 g almond meal/flour", NUTS, "Contains tree nuts"),
        ("200 g chicken, diced (marinated in soy sauce)", GLUTEN, "gluten: soy sauce (line 1)"),
        ("naan or rice, to serve", GLUTEN, "The first choice contains gluten."),
    ],
)
def test_a_warning_names_the_food_that_raises_it(line, table, said):
    assert said in told(recipe_of("Supper", line), table)


@pytest.mark.parametrize(
    ("lines", "step", "table"),
    [
        ("egg wash (1 egg beaten with a little water)", "Brush it on.", MILK),
        ("2 tbsp starch (arrowroot or cornstarch)", "Stir it in.", GLUTEN),
        ("400 g steak", "Fry it, and serve over veggie noodles.", GLUTEN),
        ("100 g vegan butter|200 g icing sugar", "Beat well. Pipe the butter cream in swirls.", MILK),
    ],
)
def test_what_is_plainly_free_raises_nothing(lines, step, table):
    assert told(recipe_of("Supper", lines, step), table) == ""


def test_a_meat_of_many_names_gets_a_note_and_one_line():
    lines = "#Meat sauce|200 g ground beef|200 g ground pork|400 g canned tomatoes|#To finish|300 g penne"
    step = "Add the ground meats, and break the meat up. When the beef is brown, add the tomatoes."
    swaps, made = swapped(recipe_of("Ragu", lines, step, "Toss the penne in the meat sauce."), VEGETARIAN)
    assert [one.title for one in swaps.changes] == ["Use plant-based mince for the ground beef and ground pork"]
    assert made.ingredients[:2] == ("400 g plant-based mince", "400 g canned tomatoes")
    assert made.directions[0].startswith("Wherever the steps say “meat”, “beef” or “ground meats”, use the plant")
    assert made.directions[1].startswith(f"{step} Plant-based mince may be") and told(made, VEGETARIAN) == ""


def test_a_note_explains_only_its_own_words():
    steps = "Wherever the steps say “butter”, use the oil.", "Add the butter. Top with whipped cream."
    said = told(recipe_of("Plums", "4 plums|1 tbsp oil", *steps), MILK)
    assert "whipped cream" in said and "butter" not in said


def test_home_made_pastry_is_bought_without_butter():
    recipe = recipe_of("Onion tart", "1 batch rough puff pastry|3 onions", "Make the pastry. Top with onions and bake.")
    _, made = swapped(recipe, MILK)
    assert made.ingredients[0] == "ready-made vegan puff pastry, as needed"
    assert "skip anything that the steps say about making it" in made.directions[0]


def test_a_spread_is_left_off_with_its_heading_and_steps():
    lines = "#Pecan spread|100 g pecans|1 tbsp sugar|#Pancakes|150 g flour|2 eggs|300 ml almond milk|1 tsp oil"
    steps = "For the spread:", "Blend the pecans and sugar.", "For the pancakes:", "Whisk the rest, and fry."
    swaps, made = swapped(recipe_of("Pancakes", lines, *steps), NUTS)
    assert not swaps.gaps and [one.title for one in made.sections] == ["Pancakes"]
    assert made.directions == steps[2:] and "300 ml oat milk" in made.ingredients
    assert swapped(recipe_of("Pecan pancakes", lines, *steps), NUTS)[0].gaps


def test_a_line_for_the_recipes_own_part_is_as_sure_as_the_part():
    lines = "#Hazelnut spread|100 g hazelnuts|1 tbsp sugar|1 tbsp cocoa|#To serve|4 pears|4 tbsp hazelnut spread"
    said = told(recipe_of("Pears", lines), Table(allergies=("tree nuts", "milk")))
    assert "Contains tree nuts" in said and said.count("May contain") == said.count("May contain milk if bought") == 1


def test_the_choice_that_suits_is_carried_into_list_and_steps():
    recipe = recipe_of("Dal", "200 g lentils|naan or rice", "Simmer the lentils.", "Serve with rice or naan.")
    _, made = swapped(recipe, GLUTEN)
    assert made.ingredients[1] == "rice" and made.directions[-1] == "Serve with rice."


def test_instant_pudding_gets_no_plant_milk_of_any_kind():
    lines = "1 box instant vanilla pudding mix|1 can sweetened condensed milk|1 cup water"
    swaps, _ = swapped(recipe_of("Cream pie", lines, "Whisk them, and chill."), MILK)
    assert not swaps.changes and "fails to set" in swaps.gaps[0].why


@pytest.mark.parametrize(("table", "idea"), [(VEGETARIAN, "halloumi"), (VEGAN, "cauliflower steaks")])
def test_the_sauce_of_a_fish_steak_goes_on_something_else(table, idea):
    recipe = recipe_of("Tuna with olive salsa", "2 tuna steaks|50 g olives|1 lemon", "Sear the tuna. Add the salsa.")
    assert swapped(recipe, table)[0].gaps[0].title.startswith(f"Try {idea}")


def test_pastry_that_a_step_makes_has_milk():
    assert "Contains milk" in told(recipe_of("Tart", "250 g shortcrust pastry", "Make the pastry, and chill it."), MILK)


def test_a_topping_goes_from_a_labelled_line_and_its_sentence():
    recipe = recipe_of(
        "Noodles", "200 g rice noodles|Toppings (lime, cashews)", "Scatter over the cashews and serve with lime."
    )
    _, made = swapped(recipe, NUTS)
    assert made.ingredients[1] == "lime, to serve" and made.directions == ("Serve with lime.",)


def test_the_cream_that_the_steps_have_made_is_not_renamed():
    steps = "Boil the cream with the yolks.", "Chill the pastry cream.", "Spread the cream over the bananas."
    _, made = swapped(recipe_of("Banana pie", "500 ml double cream|4 egg yolks|3 bananas", *steps), MILK)
    assert made.directions[1:] == steps[1:] and "Contains" not in told(made, MILK)


def test_the_next_verb_is_not_taken_for_the_object_of_the_one_that_lost_its_food():
    lines = "500 g flour|1 egg|250 ml water|500 g potatoes"
    _, made = swapped(recipe_of("Pierogi", lines, "Mix the flour and water.", "Add the egg and knead the dough."), EGGS)
    assert made.directions[1] == "Knead the dough."


@pytest.mark.parametrize("seed", range(6))
def test_a_starter_recipe_that_is_wholly_swapped_has_no_sure_warning_on_a_line(seed):
    dish = random.Random(seed).choice(sorted(starter_dishes()))
    for stored in starter_recipes(dish)[:2]:
        for table in (VEGAN, MILK, GLUTEN, NUTS):
            swaps, made = swapped(stored.recipe, table)
            sure = [
                one for caution in cautions_for(made, table) if caution.level == "contains" for one in caution.mentions
            ]
            assert swaps.gaps or all(one.line is None for one in sure)
            assert not any(LEFT_OUT in step for step in made.directions)
