"""Pages that give each part its own list and steps, and data that holds only one part."""

import json

import pytest

from scrapers.extraction import read_page


def listed(lines, tag="ul"):
    return f"<{tag}>{''.join(f'<li>{line}</li>' for line in lines)}</{tag}>"


def prose(lines):
    return "".join(f"<p>{line}</p>" for line in lines)


def read(title, body, **data):
    script = f'<script type="application/ld+json">{json.dumps({"@type": "Recipe", **data})}</script>' * bool(data)
    head = f"<head><title>{title}</title>{script}</head>"
    return read_page(f"<html>{head}<body><article><h1>{title}</h1>{body}</article></body></html>".encode())


BASE = ("200 g oats", "90 g butter", "2 tbsp honey")
FILLING = ("400 g plums", "60 g sugar", "1 tbsp cornflour", "1 tsp cinnamon")
PRESS = "Melt the butter with the honey and stir in the oats."
CHILL = "Press the oats into a tin, " + "working them well into the corners with a spoon, " * 3 + "and chill."
STEW = "Simmer the plums with the sugar, cornflour and cinnamon."
BAKE = "Spread the plums over the oats and bake for 25 minutes."


@pytest.mark.parametrize(
    ("heading", "names", "lay_out", "first", "base"),
    [
        ("<h2>{}</h2>", ("For the base", "For the filling"), prose, [PRESS], BASE),
        ("<h2>{}</h2>", ("For the base", "For the filling"), prose, [PRESS, CHILL], BASE),
        ("<h3>{}</h3>", ("Crust", "Plum filling"), lambda steps: listed(steps, "ol"), [PRESS, CHILL], BASE),
        ("<p><b>{}</b></p>", ("Base", "Filling"), prose, [PRESS], BASE),
        ("<h2>{}</h2>", ("Oat layer", "Plums"), prose, [PRESS], BASE),
        ("<h2>{}</h2>", ("For the base", "For the filling"), prose, [PRESS], BASE[:1]),
    ],
)
def test_each_part_keeps_its_name_its_list_and_its_steps(heading, names, lay_out, first, base):
    body = heading.format(names[0]) + listed(base) + lay_out(first)
    body += heading.format(names[1]) + listed(FILLING) + lay_out([STEW])
    body += heading.format("To finish") + lay_out([BAKE]) + "<h2>About me</h2><p>I live by the sea with two cats.</p>"
    recipe = read("Plum Bars", body)
    assert recipe.ingredients == (*base, *FILLING)
    assert tuple(section.title for section in recipe.sections) == names
    assert recipe.directions == (f"{names[0]}:", *first, f"{names[1]}:", STEW, "To finish:", BAKE)


def test_two_dishes_on_a_page_are_not_joined():
    body = (
        f"<h2>Flapjacks</h2>{listed(BASE)}{prose([PRESS, CHILL])}<h2>Stewed plums</h2>{listed(FILLING)}{prose([STEW])}"
    )
    assert read("A Wet Sunday", body).ingredients in (BASE, FILLING)


SALAD = ("300 g halloumi", "1 cucumber", "200 g lentils")
DRESSING = ("3 tbsp tahini", "1 tbsp vinegar", "2 tbsp water")
WHISK = ("Whisk the tahini with the vinegar.", "Thin the tahini with the water.", "Leave it to stand for a minute.")
TOSS = ("Fry the halloumi until golden.", "Toss with the cucumber and lentils.")
METHOD = f"<h2>Method</h2>{listed([*WHISK, *TOSS], 'ol')}"
IN_PARTS = f"<h2>Ingredients</h2><h3>Salad</h3>{listed(SALAD)}<h3>Dressing</h3>{listed(DRESSING)}"
FIGURES = {"recipeYield": "6 tbsp", "totalTime": "PT3M", "recipeIngredient": DRESSING, "recipeInstructions": WHISK}


@pytest.mark.parametrize(
    ("title", "name", "body"),
    [
        ("Halloumi Salad", "Tahini Dressing", IN_PARTS + METHOD),
        ("Halloumi Salad with Tahini Dressing", "Tahini Dressing", IN_PARTS + METHOD),
        ("Summer Salad", "Summer Dressing", f'<div class="ingredients">{IN_PARTS}</div>{METHOD}'),
        ("Halloumi Salad", "Tarator", f"<h2>Ingredients</h2>{listed([*DRESSING, *SALAD])}{METHOD}"),
        ("Halloumi Salad", "Tahini Sauce", f"{IN_PARTS}<h2>Method</h2>{listed(TOSS, 'ol')}"),
        (
            "Halloumi Salad",
            "Tahini Dressing",
            f"<h2>Dressing</h2>{listed(DRESSING)}{prose(WHISK)}<h2>For the salad</h2>{listed(SALAD)}{prose(TOSS)}",
        ),
    ],
)
def test_data_of_one_part_gives_the_dish_no_title_yield_or_time(title, name, body):
    recipe = read(title, body, name=name, **FIGURES)
    assert (recipe.title, recipe.yields, recipe.total_minutes) == (title, "", None)
    assert sorted(recipe.ingredients) == sorted((*SALAD, *DRESSING))
    assert [step for step in recipe.directions if not step.endswith(":")] == [*WHISK, *TOSS]


def test_data_that_names_the_dish_keeps_its_figures_though_its_list_is_short():
    recipe = read("Easy Lentil Lunch", IN_PARTS + METHOD, name="Halloumi with Tahini Dressing", **FIGURES)
    assert recipe.total_minutes == 3
