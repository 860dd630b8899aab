import json

import pytest

from scrapers.extraction import read_page

LINES = ["400 g carrots", "1 onion, chopped", "2 tbsp olive oil", "750 ml vegetable stock", "100 ml cream"]
STEPS = (
    "Warm a wide pan over a low flame.",
    "Fry the onion in the oil for 5 minutes until soft.",
    "Add the carrots and cook for 2 minutes more. Keep them moving, so that none catches.",
    "Pour in the stock and simmer for 20 minutes.",
    "Blend until smooth, then stir in the cream.",
)
LAYOUTS = {
    "paragraphs": "".join(f"<p>{step}</p>" for step in STEPS),
    "numbered": "".join(f"<p>{number}. {step}</p>" for number, step in enumerate(STEPS, 1)),
    "list": f"<ul>{''.join(f'<li><div>{step}</div></li>' for step in STEPS)}</ul>",
}


def read(method, stated):
    data = {"@type": "Recipe", "name": "Carrot Soup", "recipeIngredient": LINES, "recipeInstructions": stated}
    listed = "".join(f"<li>{line}</li>" for line in LINES)
    body = f"<h1>Carrot Soup</h1><h2>Ingredients</h2><ul>{listed}</ul><h2>Method</h2>{method}"
    return read_page(f'<script type="application/ld+json">{json.dumps(data)}</script><main>{body}</main>'.encode())


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("missing", [0, 3, 4])
def test_a_step_that_only_the_page_has_is_read(layout, missing):
    recipe = read(LAYOUTS[layout], STEPS[:missing] + STEPS[missing + 1 :])
    assert (recipe.directions, recipe.description) == (STEPS, "")


def test_a_sentence_that_only_the_page_has_is_read():
    assert read(LAYOUTS["paragraphs"], [step.partition(" Keep")[0] for step in STEPS]).directions == STEPS


def test_what_may_be_a_step_is_quoted_and_the_sites_own_talk_is_not():
    tip = "Use the green tops of the carrots as a garnish."
    recipe = read(f"{LAYOUTS['paragraphs']}<p>{tip}</p><p>Add a comment if you liked the carrots.</p>", STEPS)
    assert recipe.directions == STEPS
    assert recipe.description.endswith(f"did not take for a step: “{tip}”]")


@pytest.mark.parametrize("missing", range(5))
def test_a_missing_step_goes_into_its_own_part(missing):
    parts = {"Base": STEPS[:1], "Soup": STEPS[1:3], "Finish": STEPS[3:]}
    shown = "".join(
        f"<div class='instruction-group'><h4>{name}</h4><ul><li>{'<li>'.join(steps)}</ul></div>"
        for name, steps in parts.items()
    )
    whole = tuple(line for name, steps in parts.items() for line in (f"{name}:", *steps))
    assert read(shown, [line for line in whole if line != STEPS[missing]]).directions == whole


def test_a_listed_step_needs_no_known_verb_and_a_short_last_step_does_not_hide_it():
    whole = (*STEPS, "Five minutes off the heat and it is ready.", "Eat up!")
    assert read(f"<ol><li>{'<li>'.join(whole)}</ol>", [*STEPS, "Eat up!"]).directions == whole


def test_a_step_that_the_page_words_otherwise_is_not_given_twice():
    shown = (STEPS[0], "In the oil, fry your onion until it is soft, about 5 minutes.", *STEPS[2:])
    assert read(f"<ol><li>{'<li>'.join(shown)}</ol>", STEPS).directions == STEPS


def read_with(stated, after_list="", after_steps=""):
    data = json.dumps({"@type": "Recipe", **stated})
    listed = f"<h2>Ingredients</h2><ul><li>{'<li>'.join(LINES)}</ul>{after_list}"
    body = f"<h1>Carrot Soup</h1>{listed}<h2>Method</h2>{LAYOUTS['list']}{after_steps}"
    return read_page(f'<script type="application/ld+json">{data}</script><main>{body}</main>'.encode())


def test_what_to_serve_it_with_is_read_though_it_has_no_amounts():
    stated = {"name": "Carrot Soup", "recipeIngredient": LINES, "recipeInstructions": STEPS}
    recipe = read_with(stated, after_list="<h3>To serve</h3><ul><li>crusty bread<li>parsley</ul>")
    assert recipe.grouped_ingredients() == [("", tuple(LINES)), ("To serve", ("crusty bread", "parsley"))]


def test_data_for_a_side_under_its_own_name_becomes_a_part_of_the_pages_recipe():
    side, step = ("3 tbsp yogurt", "1 garlic clove", "1 tsp lemon juice"), "Whisk it all together."
    stated = {"name": "Garlic yogurt", "recipeIngredient": side, "recipeInstructions": [step]}
    recipe = read_with(stated, after_steps=f"<h3>Garlic yogurt</h3><ul><li>{'<li>'.join(side)}</ul><p>{step}</p>")
    assert recipe.title == "Carrot Soup"
    assert recipe.grouped_ingredients() == [("", tuple(LINES)), ("Garlic yogurt", side)]
    assert recipe.directions == (*STEPS, "Garlic yogurt:", step)


TOPPING = ("Toast a slice of bread in the oil.", "Scatter it over the carrots and cream.")
PART_LAYOUTS = {
    "card": "<div class='instruction-group'><h4>{}</h4><ul><li>{}</ul></div>",
    "headings": "<h3>{}</h3><ol><li>{}</ol>",
    "nested": "<li class='part'><h3>{}</h3><ol><li>{}</ol></li>",
}


def in_parts(layout):
    parts = {"To make the soup": STEPS, "Crumbs": TOPPING}
    return "".join(PART_LAYOUTS[layout].format(name, "<li>".join(steps)) for name, steps in parts.items())


@pytest.mark.parametrize("layout", PART_LAYOUTS)
def test_a_last_part_that_only_the_page_has_is_read_with_its_name(layout):
    assert read(f"<ul>{in_parts(layout)}</ul>", STEPS).directions == (*STEPS, "Crumbs:", *TOPPING)


def test_a_first_part_that_only_the_page_has_is_read():
    parts = {"Crumbs": TOPPING, "To make the soup": STEPS}
    shown = "".join(PART_LAYOUTS["card"].format(name, "<li>".join(steps)) for name, steps in parts.items())
    assert read(shown, ["To make the soup:", *STEPS]).directions == ("Crumbs:", *TOPPING, "To make the soup:", *STEPS)


def test_a_list_of_tips_beside_the_steps_is_no_part():
    tips = "<h3>Good to know</h3><ol><li>Use young carrots if you can.<li>The cream may split when it boils.</ol>"
    assert read(f"<ol><li>{'<li>'.join(STEPS)}</ol>{tips}", STEPS).directions == STEPS


def test_names_that_only_the_data_gives_its_steps_do_not_hide_a_missing_one():
    named = [f"The next thing to do for the soup: {step}" for step in STEPS]
    assert read(LAYOUTS["list"], named[:3] + named[4:]).directions == (*named[:3], STEPS[3], *named[4:])
