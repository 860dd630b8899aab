"""Kinds of statement that a plan must leave unsaid, each beside a case where it is said."""

from dataclasses import replace
from fractions import Fraction

import pytest

from assistant.plan.drafting import write_draft
from kitchen.portions import Portion
from kitchen.table import Table
from tests.kitchen.cookbook import FUDGY, ICED, PLAIN, STEW, SWEET, changed, stored
from tests.kitchen.test_comparison import figures, found
from tests.kitchen.test_version import GLUTEN, NUTS, version


def said(dish, *recipes, table=Table()):
    draft = write_draft(dish, recipes, table)
    return " ".join(point.text for point in (draft.verdict, *draft.characters, *draft.advice))


def with_line(recipe, old, new):
    return changed(recipe, ingredients=tuple(new if line == old else line for line in recipe.recipe.ingredients))


@pytest.mark.parametrize("line", ["300 ml milk (I used almond milk)", "300 ml milk or cashew milk"])
def test_an_example_that_the_table_avoids_leaves_its_line(line):
    pancakes = stored("pancakes", ["200 g flour", line], title="Pancakes")
    assert version(pancakes, NUTS).recipe.ingredients[1] == "300 ml milk"
    assert version(pancakes).recipe.ingredients[1] == line


def test_a_choice_of_label_is_named_by_its_claim():
    yours = version(stored("cake", ["1 cup oat flour (gluten-free if needed)", "100 g sugar"], title="Cake"), GLUTEN)
    assert [change.title for change in yours.changes] == ["Use gluten-free oat flour"]
    assert yours.recipe.ingredients[0] == "1 cup gluten-free oat flour"


def test_the_amount_for_one_piece_is_not_scaled():
    steps = ("Mix the chicken and 2 tbsp milk.", "Measure a rounded tablespoon of chicken and roll into a ball.")
    balls = stored("balls", ["1 lb ground chicken", "2 tbsp milk"], steps, title="Meatballs")
    first, second = Portion(balls.recipe, Fraction(3)).recipe.directions
    assert "2 tbsp" not in first and second == steps[1]


def test_a_hint_of_a_technique_in_another_recipe_silences_it():
    first = STEW.recipe.directions[0]
    slow = changed(STEW, directions=(first, "Cook in a slow cooker on low for 8 hours."))
    hob = replace(changed(STEW, site="Range", directions=(first, "Stir in the stock. Bake for 3 hours.")), id="hob")
    either = changed(hob, directions=(*hob.recipe.directions, "A crockpot works too."))
    assert "It calls for a slow cooker" in said("stew", slow, hob)
    assert "does without" not in said("stew", slow, either)


@pytest.mark.parametrize("line", ["400 g can kidney beans, drained", "400 g cooked kidney beans or 1 cup dried"])
def test_a_line_that_is_not_used_at_its_weight_leaves_no_figure(line):
    chili = stored("chili", ["500 g minced beef", "400 g cooked kidney beans"], title="Chili")
    assert "beans" in figures("chili", chili)
    assert "beans" not in figures("chili", with_line(chili, "400 g cooked kidney beans", line))


def test_chips_that_are_stirred_in_whole_are_not_the_batter_s_fat():
    lines = ["100 g butter", "200 g sugar", "2 eggs", "60 g flour", "40 g cocoa", "150 g chocolate chips"]
    steps = ["Whisk the butter, sugar, eggs, flour and cocoa.", "Fold in the chocolate chips.", "Bake at 180C."]
    assert figures("brownies", stored("chips", lines, steps, title="Brownies"))["fat"]["chips"] == pytest.approx(
        81, 0.03
    )


def test_a_figure_that_only_one_recipe_has_is_not_charted():
    assert "fat" in figures("brownies", FUDGY, ICED)
    assert not figures("brownies", FUDGY, changed(ICED, ingredients=("100 g zorblax", *ICED.recipe.ingredients)))


def test_one_wait_is_not_given_as_the_whole_of_several():
    twice = changed(SWEET, total_minutes=20, directions=(*SWEET.recipe.directions, "Chill the cookies for 2 hours."))
    assert "include chilling for 1 hour and chilling for 2 hours" in said("cookies", twice, PLAIN)


def test_nothing_is_advised_about_recipes_that_the_table_cannot_eat():
    assert write_draft("brownies", [FUDGY, ICED], Table()).advice
    assert not write_draft("brownies", [FUDGY, ICED], Table(diet="vegan")).advice


def test_a_size_that_is_not_applied_is_explained():
    tacos = stored("tacos", ["450 g minced beef", "8 tortillas"], title="Tacos", yields="8 servings")
    bake = stored("bake", ["250 g lasagne sheets", "1 egg", "400 g ricotta"], title="Lasagna", yields="Serves 10")
    assert "is one tortilla" in version(tacos, Table(2)).size_note and not figures("tacos", tacos)
    assert version(with_line(tacos, "8 tortillas", "16 tortillas"), Table(2)).sizing.kept_whole
    assert version(bake, Table(2)).size_note.startswith("It is kept at full size")
    assert not version(STEW, Table(4)).size_note


def test_a_character_names_foods_in_the_author_s_words():
    minty = changed(
        PLAIN, title="Peppermint cookies", ingredients=(*PLAIN.recipe.ingredients, "60 g crushed peppermint")
    )
    text = write_draft("cookies", [minty, SWEET], Table()).characters[0].text
    assert "peppermint" in text and "extract" not in text


def test_a_close_verdict_gives_no_thin_reason():
    longer = replace(changed(STEW, site="Range", ingredients=(*STEW.recipe.ingredients, "salt")), id="longer")
    verdict = write_draft("stew", [STEW, longer], Table()).verdict.text
    assert "Or cook the one from Range (B), “Beef stew”" in verdict and "ingredients" not in verdict


def test_a_step_that_is_about_a_food_left_out_stays_whole_under_a_note():
    lines = ["300 g risotto rice", "1 l water", "200 g shrimp (optional)", "1 tsp paprika", "salt"]
    first = "Simmer the rice in the water with the paprika."
    seared = stored("seared", lines, [first, "Coat the shrimp with the paprika and sear."], title="Risotto")
    yours = version(seared, Table(diet="vegetarian"))
    assert yours.recipe.directions[0].startswith("Wherever the steps say “shrimp”, leave that out")
    assert yours.recipe.directions[1:] == seared.recipe.directions
    topped = version(changed(seared, directions=(first, "Top with the shrimp.")), Table(diet="vegetarian"))
    assert topped.recipe.directions == (first,)


@pytest.mark.parametrize(("last", "no_churn"), [("Freeze.", True), ("Churn in an ice cream machine.", False)])
def test_a_method_is_not_guessed_from_the_list(last, no_churn):
    steps = ["Whip the cream.", "Fold in the condensed milk.", last]
    ice = stored("ice", ["500 ml heavy cream", "400 g condensed milk"], steps, title="Ice cream")
    assert ("fold whipped cream and condensed milk together" in found("ice cream", ice)) == no_churn


def test_a_texture_needs_its_technique_and_its_amounts():
    dry = changed(FUDGY, ingredients=(*FUDGY.recipe.ingredients[:1], "500 g flour", *FUDGY.recipe.ingredients[1:]))
    assert "a fudgy result" in said("brownies", FUDGY) and "a fudgy result" not in said("brownies", dry)


def test_a_batter_that_is_wetted_by_a_puree_has_no_figures():
    lines = ["200 g flour", "2 tsp baking powder", "2 eggs", "200 ml milk"]
    plain = stored("plain", lines, ["Whisk and fry."], title="Pancakes")
    wet = changed(plain, ingredients=(*plain.recipe.ingredients, "200 g pumpkin puree"))
    assert "liquid and egg" in figures("pancakes", plain) and not figures("pancakes", wet)


def test_a_recipe_that_says_it_serves_one_has_no_figure_for_a_serving():
    two = stored("rice", ["180 g risotto rice", "700 ml water"], title="Risotto", yields="2 servings")
    assert "rice" in figures("risotto", two) and "rice" not in figures("risotto", changed(two, yields="1 serving"))


def test_no_recipe_is_called_nearest_when_none_suits():
    text = write_draft("stew", [STEW, replace(STEW, id="other")], Table(diet="vegetarian")).verdict.text
    assert text.startswith("No recipe here suits") and "nearest" not in text


@pytest.mark.parametrize(("milk", "clear"), [("water", True), ("non dairy milk", False)])
def test_a_pick_with_warnings_is_not_said_to_suit(milk, clear):
    one, two = (stored(name, ["200 g flour", f"300 ml {name}"], title="Pancakes") for name in (milk, "almond milk"))
    assert ("noticed nothing in it" in write_draft("pancakes", [one, two], NUTS).verdict.text) == clear


def test_the_dual_of_one_term_is_not_taken_for_the_whole_sum():
    lines = ["2/3 cup (5 fl. oz./160 ml) plus 2 Tbs. heavy cream", "200 g chocolate"]
    icing = stored("icing", lines, ["Warm the 2/3 cup cream.", "Add the chocolate and the remaining 2 Tbs. cream."])
    metric = Portion(icing.recipe, units="metric").recipe
    assert metric.ingredients[0] == "190 ml heavy cream" and metric.directions[0] == "Warm the 160 ml cream."
