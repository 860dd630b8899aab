"""A hedge, a stand-in and a converted amount each say no more than the recipe does."""

from fractions import Fraction

import pytest

from kitchen.comparison.side_by_side import compare
from kitchen.measures.conversion import convert_line
from kitchen.measures.scaling import scale_line
from kitchen.portions import Portion
from kitchen.recipe import Recipe, StoredRecipe
from kitchen.table import Table
from kitchen.version.swaps import swaps_for

VEGETARIAN = Table(diet="vegetarian")
WRAPS = "For the tortillas:|300 g flour|180 ml water|For the filling:|400 g black beans|1 onion|1 tsp cumin"


def compared(title, lines, *steps, table=None):
    recipe = Recipe(title, tuple(lines.split("|")), steps, language="en", yields="4 servings")
    return compare([StoredRecipe("r", recipe, "web")], table or Table(), title)


@pytest.mark.parametrize(
    ("step", "optional"),
    [
        ("Top with cheddar, an optional spoonful of yogurt, and walnuts.", {"yogurt"}),
        ("Top with cheddar and walnuts (optional).", {"walnuts"}),
        ("Stir in the cheddar, then top with walnuts if you like.", {"walnuts"}),
        ("Stir in the cheddar and serve.", set()),
        ("If you like, top with cheddar and walnuts.", {"cheddar", "walnuts"}),
        ("Optional: top with cheddar and walnuts.", {"cheddar", "walnuts"}),
        ("Serve with cheddar and walnuts.", {"cheddar", "walnuts"}),
    ],
)
def test_a_hedge_belongs_to_the_food_that_it_qualifies(step, optional):
    unlisted = compared("Beans", "400 g black beans|1 onion", step).columns[0].analysis.unlisted
    assert "cheddar" in {one.words for one in unlisted}
    assert {one.words for one in unlisted if one.optional} == optional


def test_home_made_tortillas_have_no_label_and_can_be_bought_instead():
    (column,) = compared("Bean burritos", WRAPS, "Knead a dough, and fry it.", "Spoon beans onto a tortilla.").columns
    assert not column.analysis.unlisted
    (gap,) = swaps_for(column, Table(allergies=("gluten",))).gaps
    assert (gap.title, gap.idea) == ("Try bought gluten-free tortillas in place of home-made", True)


def test_a_test_for_doneness_does_not_leave_chicken_without_a_stand_in():
    lines = "1 lb chicken tenderloins|1 lb penne|1 cup passata"
    (column,) = compared("Chicken pasta", lines, "Fry the chicken to an internal 165F.").columns
    (gap,) = swaps_for(column, VEGETARIAN).gaps
    assert gap.title == "Try vegan chicken in place of the chicken tenderloins"


@pytest.mark.parametrize(("amount", "said"), [("3 cups", "Take about as much,"), ("400 g", "Take the same weight,")])
def test_a_weight_is_spoken_of_only_where_the_line_gives_one(amount, said):
    (column,) = compared("Chicken salad", f"{amount} tuna|1/2 cup mayonnaise|1 apple", "Mix.").columns
    assert swaps_for(column, VEGETARIAN).gaps[0].why.startswith(said)


def test_meat_is_not_charted_for_a_vegetarian():
    lines = "500 g minced beef|400 g chopped tomatoes|1 onion|2 tbsp chili powder"
    names = [
        {one.lever.name for one in compared("Chili", lines, "Simmer.", table=t).ratios} for t in (None, VEGETARIAN)
    ]
    assert names[1] < names[0]


def test_odd_amounts_are_written_as_a_cook_would():
    assert convert_line("16 ounces (452) cream cheese", "metric") == "452 g cream cheese"
    assert scale_line("16 ounces (452) cream cheese", Fraction(1, 2)) == "8 ounces (226 g) cream cheese"
    assert scale_line("8 ounces (12) mushrooms", 2).count(" g") == 0
    assert convert_line("150g pot natural yogurt", "us") == "½ cup + 2 tbsp natural yogurt"
    assert scale_line("2 celery ribs", Fraction(1, 3)) == "½ celery rib"


def test_pounds_are_rounded_only_once_on_their_way_to_grams():
    recipe = Recipe("Pasta", ("1 lb chicken breasts", "2 lb potatoes", "5 oz spinach"), (), language="en")
    lines = Portion(recipe, Fraction(2, 3), "metric").recipe.ingredients
    assert lines == ("300 g chicken breasts", "605 g potatoes", "95 g spinach")
