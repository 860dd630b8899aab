"""What a size, a borrowing or a missing part means for the rest of a plan."""

from fractions import Fraction

import pytest

from assistant.plan.drafting import write_draft
from kitchen.portions import Portion
from kitchen.recipe import Recipe
from kitchen.table import Table
from tests.kitchen.test_plan_improvements import recipe
from tests.kitchen.test_version import ICED, NUTS, PLAIN, SWEET, changed, version


@pytest.mark.parametrize(
    ("line", "factor", "scaled"),
    [
        ("1 whole chicken, about 4 lb (1.8 kg)", "2", "2 whole chickens, about 4 lb (1.8 kg) each"),
        ("1 onion (150 g), chopped", "2", "2 onions (300 g in all), chopped"),
        ("1/3 stick butter", "1/2", "4 teaspoons butter"),
        ("1 stick butter", "1/2", "½ stick butter"),
    ],
)
def test_a_scaled_line_keeps_its_weight_true(line, factor, scaled):
    assert Portion(Recipe("Supper", (line,), ("Cook it.",)), Fraction(factor)).recipe.ingredients == (scaled,)


def test_a_bird_keeps_its_own_weight_in_other_units():
    bird = Recipe("Supper", ("1 whole chicken, about 4 lb (1.8 kg)",), ("Roast it.",))
    for units in ("us", "metric"):
        assert Portion(bird, Fraction(2), units).recipe.ingredients == ("2 whole chickens, about 4 lb (1.8 kg) each",)


def test_a_long_rest_says_its_cost_and_spares_a_quick_recipe():
    def rests(base):
        return [one for one in version(base, others=[SWEET]).changes if one.id == "borrow-cookie-chill"]

    slow = changed(PLAIN, total_minutes=50)
    assert rests(slow)[0].why.endswith("The wait adds to the recipe’s time.")
    assert not rests(PLAIN) and not rests(changed(slow, description="Quick to make."))


def test_a_dressing_that_is_not_listed_stops_the_all_clear():
    def verdict(lines):
        steps = "Blend the dressing ingredients. / Toss the kale and chickpeas with the dressing."
        salads = [recipe("Kale salad", f"200 g kale; 400 g chickpeas{lines}", steps)]
        return write_draft("kale salad", salads, Table(allergies=("eggs",))).verdict.text

    assert "could not find on its list" in verdict("") and "noticed nothing" not in verdict("")
    assert "could not find" not in verdict("; 3 tbsp olive oil; 1 tbsp cider vinegar")


def test_a_list_that_loses_its_last_food_keeps_its_and():
    base = changed(ICED, directions=("Top with the last layer, the remaining mixture and the walnuts.",))
    assert version(base, NUTS).recipe.directions == ("Top with the last layer and the remaining mixture.",)
