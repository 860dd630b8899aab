import pytest

from household.transfer import fields
from household.transfer.incoming import Unreadable
from kitchen.recipe import Section
from tests.transfer.samples import encoded, photo, read, zipped

RED = photo("red")
KEEPER = """<html><body><div class="recipe-details">
<meta content="a1" itemprop="recipeId"><meta content="True" itemprop="recipeIsFavourite">
<meta content="4" itemprop="recipeRating"><img src="images/a1_0.jpg" class="recipe-photo"/>
<h2 itemprop="name">Leeks &amp; Beans</h2>
<span itemprop="recipeCourse">Side</span><meta content="Winter" itemprop="recipeCategory">
<span itemprop="recipeSource"><a href="https://example.org/leeks">example.org</a></span>
<span itemprop="recipeYield">4</span><meta content="PT0S" itemprop="prepTime"><meta content="PT25M" itemprop="cookTime">
<div itemprop="recipeIngredients"><p>2 leeks</p><p></p><p><b>Dressing</b></p><p>1 tbsp oil</p></div>
<div itemprop="recipeDirections"><p>1. Slice the
 leeks.</p><p></p><p>2. Fry.</p></div>
<div itemprop="recipeNotes"><p>Good cold.</p></div><meta content="120" itemprop="recipeNutCalories">
</div><div class="recipe-details"><h2 itemprop="name">Empty</h2></div></body></html>"""
MX2 = """<?xml version="1.0" standalone="yes" encoding="ISO-8859-1"?>
<!DOCTYPE mx2 SYSTEM "mx2.dtd">
<mx2 source="MasterCook"><Summ><Nam>Crème Soup</Nam></Summ>
<RcpE name="Crème Soup" author="n/a" img="soup.JPG">
<RTxt><![CDATA[* Exported from MasterCook * <DirT>Not this.</DirT>]]></RTxt>
<Serv qty="4"/><PrpT elapsed="0:15"/><CatS><CatT>
Soups
</CatT></CatS>
<IngR name="leeks in 1/2" rings" unit="cups" qty="1 1/2"><IPrp>
washed
</IPrp></IngR>
<IngR name="Topping" code="S"></IngR>
<IngR name="cream or" unit="cup" qty="1"></IngR><IngR name="half & half"></IngR>
<DirS><DirT img="">
Simmer the leeks.
</DirT><DirT>Add the cream &amp; blend.</DirT></DirS><Note>Freezes well.</Note>
</RcpE><RcpE name="Cut Short"><IngR name="salt">"""
MASTER_COOK_TEXT = """                     *  Exported from  MasterCook  *

                               Leek Soup

Recipe By     : Gran
Serving Size  : 4     Preparation Time :0:15
Categories    : Soups                           Winter Food

  Amount  Measure       Ingredient -- Preparation Method
--------  ------------  --------------------------------
  1 1/2           cups  leeks -- washed
                        salt

Simmer the leeks
in water.

Blend.

Source:
  "Gran's book"
                   - - - - - - - - - - - - - - - - - -

NOTES : Freezes well.
"""


def test_recipe_keeper():
    found, empty = read(zipped({"recipes.html": KEEPER, "images/a1_0.jpg": RED}))
    recipe = found.recipe
    assert (recipe.title, recipe.ingredients) == ("Leeks & Beans", ("2 leeks", "1 tbsp oil"))
    assert (recipe.sections, recipe.directions) == ((Section("Dressing", 1),), ("Slice the leeks.", "Fry."))
    assert (recipe.yields, recipe.prep_minutes, recipe.cook_minutes) == ("4 servings", None, 25)
    assert (recipe.source_url, recipe.nutrition) == ("https://example.org/leeks", (("calories", "120 kcal"),))
    assert (found.tags, found.note, found.rating) == (("Side", "Winter"), "Good cold.", 4)
    assert (found.starred, found.picture) == (True, RED)
    assert empty == Unreadable("Empty", "It has no ingredients and no steps.")


def test_crouton():
    def row(order, name, kind="", **amounts):
        return {"order": order, "ingredient": {"name": name}, "quantity": {"quantityType": kind, **amounts}}

    crumb = {
        "name": "Oats",
        "serves": 2,
        "duration": 5,
        "cookingDuration": 10,
        "images": [encoded(RED)],
        "tags": [{"name": "Breakfast"}],
        "neutritionalInfo": "Calories: 300 kcal,\nFat: 9 g",
        "ingredients": [
            row(3, "bananas", "ITEM", amount=1, secondaryAmount=2),
            row(0, "oats", "CUP", amount=1.5),
            row(2, "Topping", "SECTION"),
            row(1, "milk", "MILLS", amount=400),
        ],
        "steps": [{"order": 1, "step": "Simmer.", "isSection": False}, {"order": 0, "step": "Pot", "isSection": True}],
    }
    (found,) = read(zipped({"Oats.crumb": crumb}))
    recipe = found.recipe
    assert recipe.ingredients == ("1 1/2 cups oats", "400 ml milk", "1-2 bananas")
    assert (recipe.sections, recipe.directions) == ((Section("Topping", 2),), ("Pot:", "Simmer."))
    assert (recipe.yields, recipe.minutes, dict(recipe.nutrition)["calories"]) == ("2 servings", 15, "300 kcal")
    assert (found.tags, found.picture) == (("Breakfast",), RED)


def test_chowdown_with_its_components():
    tart = """---
layout: recipe
title:  "Plum Tart"
image: tart.jpg
tags: baking, fruit
components:
- Short Crust
- Custard
ingredients:
- 1 #2 can plums
directions:
- Tip: dry the plums
  on a cloth
---
From [Gran](https://example.org)."""
    crust = "---\ntitle: Short Crust\ningredients: [200 g flour, '100 g butter, cold']\ndirections:\n- Rub.\n---\n"
    files = {"_recipes/tart.md": tart, "_components/crust.md": crust, "images/tart.jpg": RED, "about.md": "---\n---"}
    found, _ = read(zipped({f"site/{name}": data for name, data in files.items()}))
    recipe = found.recipe
    assert recipe.ingredients == ("Custard", "1 #2 can plums", "200 g flour", "100 g butter, cold")
    assert recipe.directions == ("Short Crust:", "Rub.", "To finish:", "Tip: dry the plums on a cloth")
    assert (recipe.title, recipe.description) == ("Plum Tart", "From Gran.")
    assert (found.tags, found.picture) == (("baking", "fruit"), RED)


def test_master_cooks_mx2_which_is_not_quite_xml():
    found, cut_short = read(zipped({"book.mx2": MX2.encode("latin-1"), "soup.JPG": RED}))
    recipe = found.recipe
    assert recipe.ingredients == ('1 1/2 cups leeks in 1/2" rings, washed', "1 cup cream or half & half")
    assert recipe.sections == (Section("Topping", 1),)
    assert recipe.directions == ("Simmer the leeks.", "Add the cream & blend.")
    assert (recipe.title, recipe.author, recipe.yields, recipe.prep_minutes) == ("Crème Soup", "", "4 servings", 15)
    assert (found.tags, found.note, found.picture) == (("Soups",), "Freezes well.", RED)
    assert "ends in the middle" in cut_short.reason


def test_master_cooks_text_export():
    found, _ = read(MASTER_COOK_TEXT * 2)
    recipe = found.recipe
    assert (recipe.title, recipe.ingredients) == ("Leek Soup", ("1 1/2 cups leeks, washed", "salt"))
    assert (recipe.directions, recipe.prep_minutes) == (("Simmer the leeks in water.", "Blend."), 15)
    assert (recipe.author, recipe.site, recipe.yields) == ("Gran", "Gran's book", "4 servings")
    assert (found.tags, found.note) == (("Soups", "Winter Food"), "Freezes well.")


def test_mealies_times_in_seconds():
    times = {"prepTimeSeconds": 600, "performTimeSeconds": 5400, "totalTime": "2 hours", "totalTimeSeconds": None}
    (found,) = read({"name": "Dal", "slug": "dal", "recipeIngredient": ["1 cup lentils"], **times})
    assert (found.recipe.prep_minutes, found.recipe.cook_minutes, found.recipe.total_minutes) == (10, 90, 120)


def test_tandoors_comments_are_left_out():
    flour = {"amount": 200, "unit": {"name": "g"}, "food": {"name": "flour"}}
    step = {"instruction": "Sift {{ ingredients[0] }}{# flour #} into bowl #2.{# a\nnote #}", "ingredients": [flour]}
    assert read({"name": "Cake", "steps": [step]})[0].recipe.directions == ("Sift 200 g flour into bowl #2.",)


def test_plan_to_eats_headings_and_nutrition():
    (found,) = read(
        'Title,Ingredients,Directions,Calories\nDal,", Base\n1 cup lentils, rinsed\n, Tarka\nghee",Boil.,310'
    )
    assert found.recipe.grouped_ingredients() == [("Base", ("1 cup lentils, rinsed",)), ("Tarka", ("ghee",))]
    assert found.recipe.nutrition == (("calories", "310 kcal"),)


@pytest.mark.parametrize("steps", ["  Soak\x14\n  Boil for\n  an hour", "  Soak\n  : Boil for\n  an hour"])
def test_meal_masters_forced_line_break(steps):
    text = f"MMMMM----- Recipe via Meal-Master\n\n      Title: Dal\n\n      1 c  Lentils\n\n{steps}\n\nMMMMM\n"
    assert read(text)[0].recipe.directions == ("Soak", "Boil for an hour")


def test_a_warning_in_bold_is_a_step_and_not_a_heading():
    found = read(KEEPER.replace("<p>2. Fry.</p>", "<p><b>Do not boil!</b></p>").encode())
    assert found[0].recipe.directions[-1] == "Do not boil!"


def test_a_master_cook_note_that_runs_onto_a_second_row_is_one_ingredient():
    rows = "  2   eggs -- beaten with a little\n        -- water\n"
    text = f"* Exported from MasterCook *\n\nEggs\n\nAmount Measure Ingredient\n----- ----- -----\n{rows}\nFry.\n"
    assert read(text.encode())[0].recipe.ingredients == ("2 eggs, beaten with a little water",)


def test_a_long_master_cook_attribute_is_read():
    name = "leeks " + "or any other mild onion " * 30
    export = f'<mx2><RcpE name="Soup"><IngR name="{name}" qty="2"></IngR><DirT>Simmer.</DirT></RcpE></mx2>'
    (found,) = read(export.encode(), "soup.mx2")
    assert found.recipe.ingredients == (f"2 {name.strip()}",)


def test_servings_as_a_spreadsheet_saves_them():
    cells = {
        "4.0": "4 servings",
        "1,00": "1 serving",
        "2.5": "2.5 servings",
        "#DIV/0!": "",
        "NaN": "",
        "1 pie": "1 pie",
    }
    assert {cell: fields.servings(cell) for cell in cells} == cells
