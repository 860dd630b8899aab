"""The plan tells what its pick leaves out, and what goes wrong with its foods, once each."""

import pytest

from assistant.plan.drafting import write_draft
from kitchen.table import Table
from tests.kitchen.test_plan_improvements import changes, recipe

CAKE = "2 cups flour; 1 cup sugar; {}; 2 eggs; 1 tsp salt", "Mix it all. / Bake for 30 minutes."
BERRIES = "500 g strawberries; 2 tbsp sugar; 300 ml double cream"
BURGER = "500 g ground beef; 2 tsp {}; 4 buns", "Shape the beef into patties and season. / Fry for 8 minutes."
BATTER = "150 g flour; 2 tsp baking powder; 1 egg; {} ml milk; 1 pinch salt"
FRY = "Whisk the flour, baking powder, salt, egg and milk. / Fry spoonfuls for 2 minutes a side."


def said(*recipes):
    return " ".join(point.text for point in write_draft(recipes[0].recipe.title, recipes, Table()).advice)


@pytest.mark.parametrize(
    ("title", "faulty", "sound", "words"),
    [
        ("Cake", (CAKE[0].format("1/2 cocoa"), CAKE[1]), (CAKE[0].format("1/2 cup cocoa"), CAKE[1]), "Cups are most"),
        (
            "Strawberry cups",
            (BERRIES, "Toss the strawberries with the sugar. / Top with whipped cream."),
            (BERRIES, "Toss the strawberries with the sugar. / Beat the cream. / Top with whipped cream."),
            "no step whips it",
        ),
        (
            "Burgers",
            (BURGER[0].format("homemade burger seasoning"), BURGER[1]),
            (BURGER[0].format("burger seasoning"), BURGER[1]),
            "Salt and pepper will do",
        ),
        (
            "Burgers",
            ("500 g ground beef; 2 tbsp salt", "Mix the beef and salt, and shape. / Fry for 8 minutes."),
            ("500 g ground beef; 1 tsp salt", "Mix the beef and salt, and shape. / Fry for 8 minutes."),
            "Start with half of the salt",
        ),
        ("Pancakes", (BATTER.format(550), FRY), (BATTER.format(220), FRY), "some of the milk back"),
    ],
)
def test_a_fault_of_the_pick_is_told_once_and_only_where_it_is_one(title, faulty, sound, words):
    assert said(recipe(title, *faulty)).count(words) == 1
    assert words not in said(recipe(title, *sound))


def test_a_finish_quotes_its_lender_and_is_not_offered_without_one():
    lines = "500 g chicken thighs; 2 l chicken stock; 2 carrots; 1 tsp salt"
    steps = "Simmer the chicken, carrots and salt in the stock for 30 minutes. / Serve."
    soup = recipe("Chicken soup", lines, steps)
    sharp = recipe("Chicken soup", f"{lines}; 1 lemon", f"{steps[:-6]}Squeeze in the lemon.", "Range")
    assert changes(soup, sharp)[0]["borrow-lemon"].why.endswith("Range (B) says: “Squeeze in the lemon.”")
    assert "borrow-lemon" not in changes(soup)[0]
