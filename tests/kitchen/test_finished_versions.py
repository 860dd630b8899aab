"""With every change ticked, a version warns of nothing that it has not declared, and its list is whole."""

import random

import pytest

from assistant.starter import starter_dishes, starter_recipes
from kitchen.analysis.cautions import cautions_for
from kitchen.comparison.side_by_side import compare
from kitchen.recipe import Recipe, Section, StoredRecipe
from kitchen.table import Table
from kitchen.version.cues import PALE
from kitchen.version.swap_table import swap_rows
from kitchen.version.version import Choices, Version

VEGAN, VEGETARIAN = Table(diet="vegan"), Table(diet="vegetarian")
MILK, GLUTEN, EGGS, NUTS = (Table(allergies=(one,)) for one in ("milk", "gluten", "eggs", "tree nuts"))


def finished(recipe, table, scale=None):
    comparison = compare([StoredRecipe("a", recipe, "web")], table, recipe.title)
    offered = Version(comparison, comparison.columns[0], table, Choices()).changes
    return Version(comparison, comparison.columns[0], table, Choices("", tuple(one.id for one in offered), (), scale))


def recipe_of(title, lines, *steps, sections=()):
    return Recipe(title, tuple(lines.split("|")), steps, sections, language="en")


def told(recipe, table):
    return " ".join(one.text for one in cautions_for(recipe, table))


@pytest.mark.parametrize("seed", range(6))
def test_a_starter_recipe_with_no_gap_has_no_sure_warning(seed):
    stored = starter_recipes(random.Random(seed).choice(sorted(starter_dishes())))[0]
    for table in (VEGAN, VEGETARIAN, MILK, GLUTEN, EGGS, NUTS):
        version = finished(stored.recipe, table)
        sure = [one.text for one in cautions_for(version.changed.recipe, table) if one.level == "contains"]
        assert version.gaps or not sure


@pytest.mark.parametrize(
    ("step", "table", "now"),
    [
        ("Serve with naan or couscous.", GLUTEN, "Serve with gluten-free naan or gluten-free couscous."),
        ("You can add cashews or raisins at the end.", NUTS, "You can add raisins at the end."),
        ("Add cashews (optional).", NUTS, "do without the cashews."),
        ("Serve on buttered rice.", VEGAN, "Wherever the steps say “buttered”, use vegan butter."),
    ],
)
def test_an_extra_that_only_a_step_names_is_seen_to_and_raises_no_warning(step, table, now):
    recipe = recipe_of("Dal", "200 g red lentils|1 onion", "Simmer the lentils and onion.", step)
    made = finished(recipe, table).changed.recipe
    assert now in " ".join(made.directions) and told(recipe, table) and not told(made, table)


def test_a_note_to_do_without_covers_only_its_own_step_and_words():
    steps = "Add pecans (optional). Change: For your table, do without the pecans.", "Top with pecans and walnuts."
    said = told(recipe_of("Porridge", "100 g oats", *steps), NUTS)
    assert "pecans (step 2" in said and "walnuts (step 2" in said and "step 1" not in said


def test_the_general_word_for_a_fresh_cheese_is_reworded():
    steps = "Boil and mash the potatoes.", "Stir in the salt, cheese and onion."
    made = finished(
        recipe_of("Pierogi", "400 g flour|1 kg potatoes|200 g farmer's cheese|1 onion|salt", *steps), VEGAN
    ).changed.recipe
    assert "salt, vegan ricotta and onion" in " ".join(made.directions) and "Not vegan" not in told(made, VEGAN)


def test_words_that_add_no_food_are_not_unchecked():
    lines = (
        "1 cup rice flour (use millet flour if gluten is a worry)|50 g sugar|Reserved sugar from Sauce|*Not included"
    )
    parts = Section("Sauce", 0), Section("Top", 2)
    assert "Not checked" not in told(recipe_of("Cake", lines, "Mix.", sections=parts), EGGS)
    assert "Not checked" in told(recipe_of("Cake", lines, "Mix."), EGGS)
    assert "Not checked" in told(recipe_of("Loaf", "1 cup rice flour, with gluten", "Mix."), GLUTEN)


def test_the_line_of_a_meat_with_only_an_idea_says_what_to_buy_at_the_chosen_size():
    lines = "400 g chicken tenders|100 g flour|1 egg|oil, for deep frying"
    recipe = recipe_of("Fried chicken", lines, "Dip the chicken in the egg and flour.", "Deep-fry it for 8 minutes.")
    version = finished(recipe, VEGETARIAN, scale=3)
    (gap,) = version.gaps
    assert gap.to_buy(version.portion) == "600 g oyster mushrooms" and "with no lid" in gap.why


def test_the_oil_that_a_tip_uses_joins_the_list():
    lines = "1 onion, chopped|2 carrots, chopped|1 litre vegetable stock"
    recipe = recipe_of("Carrot soup", lines, "Put the onion, carrots and stock in a pot.", "Simmer for 30 minutes.")
    assert "a little oil, for frying" in finished(recipe, Table()).changed.recipe.ingredients


def test_no_sentence_that_a_swap_puts_into_a_step_raises_a_warning():
    sentences = {PALE, *(row.method for row in swap_rows() if "vegan" in row.instead or "plant" in row.instead)} - {""}
    assert len(sentences) > 3
    for sentence in sentences:
        assert not told(recipe_of("Supper", "200 g rice", f"Boil the rice. {sentence}"), VEGAN), sentence


def test_what_is_kept_back_from_another_part_has_no_label_to_check():
    lines, parts = "2 tomatoes|50 g oats|Reserved bread crumbs from the sauce", (Section("Sauce", 0), Section("Top", 2))
    assert not told(recipe_of("Pasta", lines, "Mix.", sections=parts), VEGAN)
    assert "Check the label" in told(recipe_of("Pasta", lines, "Mix."), VEGAN)


def test_an_author_s_own_aside_about_meat_is_not_reworded():
    steps = "Shape the beef into balls (I keep one scoop only for beef!)", "Fry the balls for 10 minutes."
    made = finished(recipe_of("Meatballs", "500 g minced beef|1 onion", *steps), VEGETARIAN).changed.recipe
    assert "plant-based mince" in made.ingredients[0] and "I keep one scoop only for beef!" in " ".join(made.directions)


def test_a_spread_that_holds_a_stack_together_is_not_left_off():
    lines = "200 g flour|3 eggs|400 ml milk|20 g sugar|20 g butter|200 g hazelnuts|20 g cocoa"
    parts, making = (Section("Crepes", 0), Section("Spread", 5)), "Blend the hazelnuts. Fry the crepes."
    for last, is_left_off in (("Serve with the spread.", True), ("Stack them with the spread between.", False)):
        version = finished(recipe_of("Crepes", lines, making, last, sections=parts), NUTS)
        assert any(one.title == "Leave off the spread" for one in version.changes) == is_left_off


def test_disliking_olives_does_not_rule_out_a_dish_for_its_oil():
    recipe = recipe_of("Bean chili", "2 tbsp olive oil|800 g kidney beans", "Fry the beans in the olive oil.")
    version = finished(recipe, Table(without=("olives",)))
    assert not version.gaps and version.changed.recipe.ingredients[0] == "2 tbsp vegetable oil"
