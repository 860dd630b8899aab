"""Scaling, converting and adding up."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kitchen.ingredients import parse_ingredient
from kitchen.measures.amounts import Amount
from kitchen.measures.conversion import convert_line
from kitchen.measures.scaling import scale_line
from kitchen.measures.shares import shares_of
from kitchen.measures.weights import grams
from kitchen.measures.yields import read_yield, scale_yield, servings_of
from kitchen.portions import HouseholdSize, size_for_household
from kitchen.purchases import add_up
from kitchen.recipe import Recipe

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)
lines = st.builds(
    "{} {} {}".format,
    st.sampled_from(["1", "2", "7", "1/2", "1/3", "¾", "1 1/4", "2.5", "12", "250"]),
    st.sampled_from(["g", "kg", "ml", "tsp", "tbsp", "cups", "oz", "lb"]),
    st.sampled_from(["flour", "butter, soft", "milk", "honey", "rice"]),
)
factors = st.sampled_from([Fraction(1, 4), Fraction(1, 3), Fraction(3, 2), Fraction(2), Fraction(7, 3), Fraction(10)])


@pytest.mark.parametrize(
    ("line", "factor", "scaled"),
    [
        ("2 1/2 cups", 2, "5 cups"),
        ("1/4 lemon", 4, "1 lemon"),
        ("1/3 cup oats", 3, "1 cup oats"),
        ("1 egg, beaten", 2, "2 eggs, beaten"),
        ("2 bay leaves", "1/2", "1 bay leaf"),
        ("1 tablespoon oil", 2, "2 tablespoons oil"),
        ("1 cup (120 g) flour", "3/2", "1½ cups (180 g) flour"),
        ("2-3 tomatoes", 2, "4–6 tomatoes"),
        ("1,5 kg Kartoffeln", "1/2", "0,75 kg Kartoffeln"),
        ("2 (14 oz) cans tomatoes", 2, "4 (14 oz) cans tomatoes"),
        ("400g tin tomatoes", 2, "2 × 400g tin tomatoes"),
        ("1 tbsp plus 2 tsp oil", 2, "2 tbsp plus 4 tsp oil"),
        ("2 eggs plus 1 yolk", 2, "4 eggs plus 2 yolks"),
        ("1 tbsp cornstarch mixed with 2 tbsp water", 2, "2 tbsp cornstarch mixed with 4 tbsp water"),
        ("1 tsp yeast, dissolved in 60 ml warm milk", 2, "2 tsp yeast, dissolved in 120 ml warm milk"),
        ("Optional: 1 onion, 1 cup mushrooms", 2, "Optional: 2 onions, 2 cups mushrooms"),
        ("60 ml lemon juice, from 2 lemons", 2, "120 ml lemon juice, from 4 lemons"),
        ("1 kg pork, rubbed with 5 spice powder", 2, "2 kg pork, rubbed with 5 spice powder"),
        ("200 g rice, with 2 cups water per cup", 2, "400 g rice, with 2 cups water per cup"),
        ("2 stock cubes, each dissolved in 500 ml water", 2, "4 stock cubes, each dissolved in 500 ml water"),
        ("2 cans tuna, 5 oz packed in water", 2, "4 cans tuna, 5 oz packed in water"),
        ("2 tbsp butter, in 8 pieces", 2, "4 tbsp butter, in 8 pieces"),
        ("200 g beef, in 2 cm cubes", 2, "400 g beef, in 2 cm cubes"),
        ("plain yoghurt 2 cups", 2, "plain yoghurt 4 cups"),
        ("salt to taste", 2, "salt to taste"),
        ("6large eggs", 2, "12 large eggs"),
        ("1 500 g de farine", 2, "3000 g de farine"),
        ("Tomato paste (30g) x2", 2, "Tomato paste (30g) x4"),
        ("2 large eggs (or three small ones)", 2, "4 large eggs (or six small ones)"),
        ("1 pinch or two of salt", 2, "2 pinches or two of salt"),
        ("2 inches of ginger", 2, "4 inches of ginger"),
        ("1-inch piece of ginger", 2, "2-inch piece of ginger"),
        ("9-inch pie crust", 2, "9-inch pie crust"),
        ("1 x 2.5 ml spoon salt (½ tsp)", 2, "2 x 2.5 ml spoon salt (1 tsp)"),
        ("2 chicken breasts (about 1 lb)", 2, "4 chicken breasts (about 2 lb)"),
        ("2 chicken breasts (6 oz each)", 2, "4 chicken breasts (6 oz each)"),
        ("1 cup (4 oz./120 g) flour", 2, "2 cups (8 oz./240 g) flour"),
        ("1 packet yeast (or 2 tsp)", 2, "2 packets yeast (or 4 tsp)"),
        ("1 tbsp lemon juice (about half a lemon)", 4, "4 tbsp lemon juice (about 2 lemons)"),
        ("1 garlic clove", 2, "2 garlic cloves"),
        ("2 jalapeños", "1/2", "1 jalapeño"),
        ("醤油 大さじ2", "1/3", "醤油 小さじ2"),
        ("一个半 番茄", 2, "3个 番茄"),
        ("Мука - 200 г", 2, "Мука - 400 г"),
        ("1 tbsp oil", "4/3", "4 tsp oil"),
        ("2 tablespoons oil", "1/3", "2 teaspoons oil"),
        ("1 EL Öl", "4/3", "4 TL Öl"),
        ("3/4 cup milk", "1/2", "6 tbsp milk"),
        ("1 lb 2 oz flour", "1/3", "6 oz flour"),
        ("250 g flour", "2/3", "165 g flour"),
        ("1 large egg", "1/6", "1¾ tsp egg"),
        ("4 eggs", "7/6", "5 eggs"),
        ("2 onions", "4/3", "3 onions"),
        ("1 pinch salt", "1/3", "1 pinch salt"),
    ],
)
def test_scaling_a_line(line, factor, scaled):
    assert scale_line(line, Fraction(factor)) == scaled


@seeded
@given(lines, factors)
def test_a_scaled_line_reads_back_as_the_scaled_amount(line, factor):
    before, after = parse_ingredient(line), parse_ingredient(scale_line(line, factor, exact=True))
    assert (after.unit, after.food) == (before.unit, before.food)
    assert float(after.quantity) == pytest.approx(before.quantity * factor, rel=0.05)


@seeded
@given(lines, factors)
def test_rounding_keeps_the_food_and_nearly_its_weight(line, factor):
    before, after = parse_ingredient(line), parse_ingredient(scale_line(line, factor))
    assert after.food == before.food
    assert float(grams(after)) == pytest.approx(grams(before) * factor, rel=0.15, abs=0.5)


@pytest.mark.parametrize(
    ("text", "kind", "count"),
    [
        ("2〜3人分", "servings", 2),
        ("四人份", "servings", 4),
        ("4 kişilik", "servings", 4),
        ("на 6 порций", "servings", 6),
        ("4 μερίδες", "servings", 4),
        ("Für vier Personen", "servings", 4),
        ("12 Stück", "pieces", 12),
        ("12個分", "pieces", 12),
        ("3 dozen", "pieces", 36),
        ("1 Blech", "wholes", 1),
        ("18cm型1台分", "wholes", 1),
    ],
)
def test_a_yield_is_people_pieces_or_a_whole_in_any_language(text, kind, count):
    assert (read_yield(text).kind, read_yield(text).amount.quantity) == (kind, count)


@pytest.mark.parametrize(
    ("yields", "eggs", "people", "size"),
    [
        ("36 cookies", "1 egg", 6, None),
        ("36 servings", "1 egg", 6, None),
        ("1 loaf", "2 eggs", 6, None),
        ("Serves 4-6", "2 eggs", 5, None),
        ("Serves 12", "1 egg", 2, None),
        ("Serves 4", "2 eggs", None, None),
        ("Serves 4", "2 eggs", 6, HouseholdSize(Fraction(3, 2))),
        ("Serves 4", "1 egg (optional)", 6, HouseholdSize(Fraction(3, 2))),
        ("Serves 4", "1 egg", 2, HouseholdSize(Fraction(1, 2))),
        ("Serves 4", "1 egg", 6, HouseholdSize(Fraction(2), nudged=True)),
        ("Serves 4", "3 eggs", 6, HouseholdSize(Fraction(3, 2))),
        ("Serves 4", "2 eggs", 5, HouseholdSize(Fraction(3, 2), nudged=True, for_ease=True)),
        ("Serves 6", "2 eggs plus 2 yolks", 8, HouseholdSize(Fraction(3, 2), nudged=True, for_ease=True)),
    ],
)
def test_a_household_size_leaves_pieces_alone_and_prefers_whole_eggs(yields, eggs, people, size):
    assert size_for_household(Recipe("Bake", ("200 g flour", eggs), (), yields=yields), people) == size


@pytest.mark.parametrize(
    ("line", "amounts"),
    [
        ("2 large eggs plus 1 egg yolk", [("egg", Amount(2), 100), ("egg yolk", Amount(1), 17)]),
        ("1 tsp each salt and sugar", [("salt", Amount(1, "tsp"), 6), ("sugar", Amount(1, "tsp"), 4)]),
        ("200 g carrots and leeks", [("carrot", Amount(100, "g"), 100), ("leek", Amount(100, "g"), 100)]),
        ("100 g flour, plus 20 g for dusting", [("flour", Amount(100, "g"), 120)]),
        ("2 eggs and salt", [("egg", Amount(2), 100), ("salt", None, None)]),
    ],
)
def test_each_food_of_a_line_has_its_own_amount(line, amounts):
    shares = shares_of(parse_ingredient(line))
    assert [(share.food.key, share.amount, share.grams and round(share.grams)) for share in shares] == amounts


@pytest.mark.parametrize(
    ("text", "doubled", "servings"),
    [
        ("2.5 cups", "5 cups", None),
        ("Serves 4-6", "Serves 8–12", 4),
        ("1 loaf", "2 loaves", None),
        ("1 loaf (12 slices)", "2 loaves (24 slices)", 12),
        ("1 9-inch pie", "2 × 9-inch pie", None),
        ("2 dozen cookies", "48 cookies", 24),
        ("4 (1 cup) servings", "8 (1 cup) servings", 4),
        ("4 Portionen", "8 Portionen", 4),
        ("", "", None),
    ],
)
def test_yields(text, doubled, servings):
    assert scale_yield(text, 2) == doubled
    assert servings_of(Recipe("Soup", (), (), yields=text)) == servings


@pytest.mark.parametrize(
    ("line", "system", "converted"),
    [
        ("1 tbsp plus 2 tsp oil", "metric", "25 ml oil"),
        ("2 cups flour, sifted", "metric", "250 g flour, sifted"),
        ("1 cup milk", "metric", "240 ml milk"),
        ("1 cup (142 g) flour", "metric", "142 g flour"),
        ("1 stick butter", "metric", "115 g butter"),
        ("2 (14 oz) cans tomatoes", "metric", "2 × 395 g cans tomatoes"),
        ("1 tsp salt", "metric", "1 tsp salt"),
        ("2 eggs", "us", "2 eggs"),
        ("250g sugar", "us", "1¼ cups sugar"),
        ("900 g beef", "us", "2 lb beef"),
        ("1 cup blorp", "metric", "1 cup blorp"),
        ("175 g flour (7 oz)", "us", "7 oz flour"),
        ("225 g water (scant 1 cup)", "us", "scant 1 cup water"),
        ("2 cans tomatoes (400 g each)", "us", "2 cans tomatoes (14 oz each)"),
        ("1 cup milk plus 2 oz butter", "metric", "240 ml milk plus 55 g butter"),
    ],
)
def test_converting_a_line(line, system, converted):
    assert convert_line(line, system) == converted


@seeded
@given(lines, st.sampled_from(["metric", "us"]))
def test_converting_keeps_the_weight_within_what_a_kitchen_can_measure(line, system):
    before, after = grams(parse_ingredient(line)), grams(parse_ingredient(convert_line(line, system)))
    assert float(after) == pytest.approx(before, rel=0.13, abs=0.7)


@pytest.mark.parametrize(
    ("given_lines", "texts"),
    [
        (["2 leeks", "3 leeks"], ["5 leeks"]),
        (["1 scallion", "2 spring onions, sliced"], ["3 spring onions"]),
        (["1 cup flour", "900 g plain flour"], ["1.02 kg plain flour"]),
        (["1 tbsp oil", "3 tsp oil"], ["2 tbsp oil"]),
        (["1-2 leeks", "1 leek"], ["2–3 leeks"]),
        (["2 x 400g tins chickpeas", "100 g chickpeas"], ["2 × 400 g cans + 100 g chickpeas"]),
        (["400g tin tomatoes", "1 (400 g) can tomatoes"], ["2 × 400 g cans tomatoes"]),
        (["1 can diced tomatoes", "1 can crushed tomatoes"], ["1 can diced tomatoes", "1 can crushed tomatoes"]),
        (["50 g salted butter", "50 g butter, unsalted"], ["50 g salted butter", "50 g unsalted butter"]),
        (["50 g cold butter", "50 g butter, melted"], ["100 g butter"]),
        (["1 lb ground lamb", "1 lb lamb"], ["1 lb lamb", "1 lb ground lamb"]),
        (["1 l lactose-free milk", "1 l milk"], ["1 l lactose-free milk", "1 l milk"]),
        (["2 large eggs plus 1 egg yolk"], ["2 eggs", "1 egg yolk"]),
        (["1 tsp yeast, dissolved in 60 ml milk"], ["60 ml milk", "1 tsp yeast"]),
        (["cilantro and parsley"], ["cilantro", "parsley"]),
        (["2 cups peppers & onions"], ["2 cups peppers & onions"]),
        (["FOR THE MARINADE", "1 cup warm water", "1 cup sparkling water"], ["1 cup sparkling water"]),
        ([("2 onions", Fraction(2, 3)), ("1 tbsp oil", Fraction(4, 3))], ["2 onions", "4 tsp oil"]),
        (["1 tsp dried thyme", "2 sprigs thyme"], ["2 sprigs thyme", "1 tsp dried thyme"]),
        ([("1/3 cup rice", Fraction(3))], ["1 cup rice"]),
    ],
)
def test_adding_up(given_lines, texts):
    assert [purchase.text for purchase in add_up(given_lines)] == texts


def test_a_count_is_never_added_to_a_weight():
    (butter,) = add_up(["1 butter", "200 g butter"])
    assert set(butter.amounts) == {Amount(1), Amount(200, "g")}


def test_a_list_goes_by_aisle_and_marks_staples():
    found = [(purchase.aisle, purchase.staple) for purchase in add_up(["1 blorp", "salt", "1 l milk", "2 leeks"])]
    assert found == [
        ("Fruit and vegetables", False),
        ("Dairy and eggs", False),
        ("Herbs and spices", True),
        ("Other", False),
    ]


@seeded
@given(st.lists(lines, min_size=1, max_size=6))
def test_adding_up_loses_no_line_and_ignores_their_order(some):
    forward, backward = add_up(some), add_up(reversed(some))
    assert [purchase.amounts for purchase in forward] == [purchase.amounts for purchase in backward]
    assert sorted(line for purchase in forward for line in purchase.lines) == sorted(some)
