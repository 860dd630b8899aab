import pytest

from kitchen.recipe import Section
from kitchen.recipe_text.pasted import read_paste

LIST, STEP = "200 g rice\n1 onion", "Boil the rice with the onion."


def test_equipment_over_lists_with_no_ingredients_heading_is_listed_as_unused():
    paste = read_paste(f"Pilaf\n**Tools**\n- 1 wide pan\n**Rice**\n- 200 g rice\n- 1 onion\n**Method**\n{STEP}")
    assert (paste.recipe.ingredients, paste.unused) == (("200 g rice", "1 onion"), ("Tools:", "- 1 wide pan"))


def test_a_bare_name_that_comes_again_over_steps_is_a_part():
    method = f"Method\n{STEP}\nMint Yogurt\nStir it well until smooth."
    text = f"Pilaf\nIngredients\n{LIST}\nMint Yogurt\n100 g yogurt\n{method}"
    recipe = read_paste(text).recipe
    assert (recipe.sections, recipe.directions[1]) == ((Section("Mint Yogurt", 2),), "Mint Yogurt:")


def test_a_food_that_the_story_also_speaks_of_stays_an_ingredient():
    text = f"Pilaf\nSalt\nAdd more than you would think.\nIngredients\n200 g rice\nSalt\n1 onion\nMethod\n{STEP}"
    assert read_paste(text).recipe.ingredients == ("200 g rice", "Salt", "1 onion")


def test_ingredients_among_the_steps_join_the_list():
    text = f"Pilaf\n{LIST}\n{STEP}\n50 g almonds\nScatter them over the top.\nTo serve\nGreek yogurt"
    recipe = read_paste(text).recipe
    assert recipe.ingredients[2:] == ("50 g almonds", "Greek yogurt")
    assert recipe.directions == (STEP, "Scatter them over the top.")


@pytest.mark.parametrize("end", ["Shall I make it spicier?", "Good luck! See you soon.", "From Ola, May 2019"])
def test_a_sign_off_is_listed_as_unused(end):
    paste = read_paste(f"Pilaf\n{LIST}\n{STEP}\n{end}")
    assert (paste.recipe.directions, paste.unused) == ((STEP,), (end,))


def test_a_postscript_stays_and_the_farewell_before_it_goes():
    recipe = read_paste(f"Pilaf\n{LIST}\n{STEP}\nCheers,\nOla\nP.S. Rinse the rice first.").recipe
    assert recipe.directions == (STEP, "P.S. Rinse the rice first.")


def test_an_oven_with_no_unit_days_and_advice_after_the_yield_are_kept():
    text = f"Pilaf\nHeat oven to 375.\n{LIST}\nDay 1\n{STEP}\nServes 2. Halve it for one."
    recipe = read_paste(text).recipe
    assert (recipe.yields, recipe.directions) == (
        "2 servings",
        ("Heat oven to 375.", "Day 1:", STEP, "Halve it for one."),
    )


@pytest.mark.parametrize("line", ["here is my onion rice xx", "ok for the onion rice you need", "onion rice 😍 try it"])
def test_a_chatty_first_line_gives_only_the_dish(line):
    assert read_paste(f"{line}\n{LIST}\n{STEP}").recipe.title == "onion rice"


def test_a_closing_offer_is_listed_as_unused():
    offer = "Would you like a spicier one?"
    paste = read_paste(f"Dal\nIngredients\n200 g lentils\n1 onion\nMethod\nSimmer until soft.\n\n{offer}")
    assert (paste.recipe.directions, paste.unused) == (("Simmer until soft.",), (offer,))


def test_a_jotted_step_is_not_joined_to_the_last_bullet():
    recipe = read_paste("omelette\n- 3 eggs\n- chives\n- butter\npan very hot\nbeat eggs, pour in\nfold over").recipe
    assert (recipe.ingredients[-1], recipe.directions[0]) == ("butter", "pan very hot")


def test_a_bare_oven_heat_over_the_list_is_the_first_step():
    recipe = read_paste("Oatcakes\nOven 180C\n200 g oats\n50 g butter\n\nMix and roll out.\nBake until dry.").recipe
    assert (recipe.title, recipe.ingredients[0], recipe.directions[0]) == ("Oatcakes", "200 g oats", "Oven 180C")
