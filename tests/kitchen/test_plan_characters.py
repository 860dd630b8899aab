"""A character gives its author's word, the sort of the dish, and a food only where that is a difference."""

from dataclasses import replace

import pytest

from assistant.plan.critic import check
from assistant.plan.drafting import write_draft
from assistant.starter import starter_recipes
from kitchen.table import Table
from tests.kitchen.cookbook import stored

BATTER = ["200 g plain flour", "200 g sugar", "120 g butter", "2 eggs", "2 lemons"]


def cake(name, *more, description="", steps=("Beat everything, and bake for 40 minutes.",)):
    return stored(name, [*BATTER, *more], steps, title="Lemon Cake", site=name, description=description)


def drafted(*recipes, table=Table()):
    draft = write_draft("lemon cake", recipes, table)
    assert not check(draft, recipes, table)
    return draft


@pytest.mark.parametrize(
    ("description", "told"),
    [
        ("This lemon cake is soft and tangy, with a crisp top. Enjoy!", "as “soft and tangy, with a crisp top”."),
        ("My cake has a tender crumb and a sticky lemon glaze.", "it has “a tender crumb and a sticky lemon glaze”."),
        ("A moist, zesty cake with a crunchy topping.", "as “a moist, zesty cake with a crunchy topping”."),
        ("This cake is easy, moist, buttery and ready in 45 minutes!", "calls it moist and buttery."),
        ("Crisp edges and a soft, lemony middle.", "as “crisp edges and a soft, lemony middle”."),
        ("Everyone asks for this fluffy lemon cake at our fair.", "calls it fluffy."),
        ("This cake is moist, tender and gluten-free, with crunchy pecans.", "calls it moist and tender."),
    ],
)
def test_what_the_author_says_that_it_is_like_is_quoted(description, told):
    text = drafted(cake("Hob", description=description)).characters[0].text
    assert text.startswith("Its author") and told in text


@pytest.mark.parametrize(
    "description",
    [
        "The best cake ever, and so easy!",
        "This cake is never dense or gooey.",
        "This cake is not too sticky.",
        "Dense, sticky cakes are a let-down.",
        "Tired of dense, sticky cake?",
        "Serve this cake with soft, juicy peaches.",
        "This cake is topped with crunchy, sweet pecans.",
        "The icing is silky and smooth.",
        "This pastry is my favourite. It is flaky and crisp.",
        "This cake is dense and sticky when it is overmixed.",
        "This cake is fudgy if you underbake it.",
        "This cake is covered in a sweet, sticky",
        "This cake is soft and moist. It is safe for all allergies.",
        "This cake is soft and moist. Order it at https://cakes.example/buy.",
    ],
)
def test_praise_denials_other_things_and_promises_are_not_quoted(description):
    assert "author" not in drafted(cake("Hob", description=description)).summary


def test_the_verdict_drops_the_author_s_word_when_swaps_change_the_dish():
    recipes = cake("Hob", description="This cake is soft and buttery."), cake("Range")
    assert "soft and buttery" in drafted(*recipes).verdict.text
    assert "soft and buttery" not in drafted(*recipes, table=Table(allergies=("milk",))).verdict.text


def test_a_shared_sort_is_told_of_both_with_what_parts_the_two():
    steps = ["Beat everything.", "Bake in a bundt pan for 50 minutes."]
    first, second = drafted(cake("Hob", steps=steps), cake("Range", "150 g blueberries", steps=steps)).characters
    assert first.text.startswith("A ring cake") and "only" not in first.text
    assert second.text.startswith("A ring cake") and "It is the only one that calls for blueberries." in second.text


@pytest.mark.parametrize(
    "other", ["100 g blueberries", "100 g blueberries (optional)", "1 cup raspberries or blueberries"]
)
def test_a_food_that_another_may_have_is_no_difference(other):
    assert "blueberries" not in drafted(cake("Hob", "150 g blueberries"), cake("Range", other)).characters[0].text


def test_a_starter_recipe_s_note_is_quoted_whole_and_a_web_page_s_is_not():
    starter = starter_recipes("tomato soup")[0]
    note = f"“{starter.recipe.description}”"
    assert note in write_draft("tomato soup", [starter], Table()).characters[0].text
    assert note not in write_draft("tomato soup", [replace(starter, kind="web")], Table()).characters[0].text
