import json

from kitchen.recipe import Section
from scrapers.extraction import read_page
from scrapers.extraction.schema import recipe_from_schema

FISH = (
    "<h1>Lemon Cod</h1><h2>Ingredients</h2><ul><li>4 cod fillets<li>50 g flour<li>2 tbsp oil<li>200 g spinach</ul>"
    "<h2>Method</h2><p>Dust the cod with the flour.</p><p>Fry it in the oil for 6 minutes.</p>"
    "<p>Wilt the spinach in the same pan.</p>"
)


def test_a_side_that_shares_a_word_with_the_page_does_not_name_the_whole():
    lines, step = ["1 lemon", "60 g butter", "1 tbsp capers"], "Melt everything together."
    data = {"@type": "Recipe", "name": "Lemon butter", "recipeIngredient": lines, "recipeInstructions": step}
    side = f"<h2>Lemon butter</h2><ul><li>{'<li>'.join(lines)}</ul><p>{step}</p>"
    recipe = read_page(f'<script type="application/ld+json">{json.dumps(data)}</script>{FISH}{side}'.encode())
    assert (recipe.title, recipe.sections) == ("Lemon Cod", (Section("Lemon butter", 4),))


def test_a_sign_off_is_no_step():
    recipe = read_page(f"{FISH}<p>Have a great week, all of you!</p>".encode())
    assert (recipe.directions[-1], recipe.description) == ("Wilt the spinach in the same pan.", "")


def test_a_bold_name_is_a_heading_unless_the_foods_are_bold_too():
    def sections(first):
        return recipe_from_schema({"recipeIngredient": [first, "<b>Raita</b>", "100 g yogurt"]}).sections

    assert (sections("200 g rice"), sections("200 g <b>rice</b>")) == ((Section("Raita", 1),), ())
