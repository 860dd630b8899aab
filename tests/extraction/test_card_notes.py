import json

import pytest

from scrapers.extraction import read_page
from scrapers.extraction.card_notes import NOT_FOUND

STEPS = ["Melt the butter in a wide pan.", "Fry the leeks for 10 minutes.", "Pour in the cream and simmer."]
NOTES = "Small leeks are the sweetest.", "Oat cream works as well."


def read(after, pointer="(see notes)"):
    lines = [f"4 leeks {pointer}", "20 g butter", "100 ml cream"]
    data = {"@type": "Recipe", "name": "Leeks", "recipeIngredient": lines, "recipeInstructions": STEPS}
    body = f"<h1>Leeks</h1><h2>Method</h2><ol><li>{'<li>'.join(STEPS)}</ol>{after}"
    return read_page(f'<script type="application/ld+json">{json.dumps(data)}</script><main>{body}</main>'.encode())


@pytest.mark.parametrize(
    "layout",
    [
        "<h3>Notes</h3><p>{}</p><p>{}</p><h3>Nutrition</h3><p>It has 200 kcal in each bowl.</p>",
        "<div><h3><span>Cook's notes:</span></h3><ul><li>{}<li>{}</ul></div><p>About me and my garden.</p>",
        "<p><strong>Note:</strong> {}<br>{}</p><p>About me and my garden.</p>",
        "<div class='card-recipe-notes'><p>{}</p><p>{}</p><p>Did you make this recipe?</p></div>",
    ],
)
def test_notes_that_the_recipe_points_to_end_its_description(layout):
    recipe = read(layout.format(*NOTES))
    assert (recipe.introduction, recipe.page_notes, recipe.directions) == ("", list(NOTES), tuple(STEPS))


def test_listed_notes_keep_the_numbers_that_the_recipe_calls_them_by():
    recipe = read("<h3>Recipe Notes</h3><ol><li>{}<li>{}</ol>".format(*NOTES), "(Note 2)")
    assert recipe.page_notes == [f"1. {NOTES[0]}", f"2. {NOTES[1]}"]


def test_notes_that_are_not_on_the_page_are_said_to_be_missing():
    assert read("").description == NOT_FOUND


def test_a_recipe_that_points_to_no_notes_gets_none():
    assert read(f"<h3>Notes</h3><p>{NOTES[0]}</p>", "").description == ""


def test_a_star_points_to_the_notes_unless_it_is_markdown():
    notes = f"<h3>Notes</h3><p>*{NOTES[0]}</p>"
    assert read(notes, "(small)*").page_notes == [f"*{NOTES[0]}"]
    assert read(notes, "*trimmed*").description == ""
