"""A version's list, headings and steps agree with its swaps, and a warning is not raised by a mere word."""

import pytest

from kitchen.table import Table
from kitchen.version.cues import PALE
from tests.kitchen.test_swap_checks import GLUTEN, MILK, NUTS, VEGETARIAN, recipe_of, swapped, told

SALAD = "3 cups cooked chicken, shredded|2 ribs celery, diced|1/2 cup mayonnaise"


def test_cooked_chicken_becomes_chickpeas_in_the_list_and_the_steps():
    steps = "Mix the shredded chicken with the celery.", "Stir in the mayonnaise until the chicken is coated."
    _, made = swapped(recipe_of("Chicken salad", SALAD, *steps), VEGETARIAN)
    assert made.ingredients[0] == "3 cups cooked chickpeas, drained"
    assert made.directions == (
        "Mix the chickpeas with the celery.",
        "Stir in the mayonnaise until the chickpeas are coated.",
    )


def test_chickpeas_are_never_shredded():
    recipe = recipe_of("Chicken salad", SALAD, "Shred the chicken. Mix it with the celery and mayonnaise.")
    _, made = swapped(recipe, VEGETARIAN)
    assert made.ingredients[0] == "3 cups vegan chicken, shredded"
    assert made.directions[0] == "Cook the vegan chicken as its packet says."


@pytest.mark.parametrize(
    ("title", "lines", "step", "line", "said"),
    [
        (
            "Quick noodle soup",
            "2 cups leftover roast chicken, chopped|1 litre vegetable stock|100 g rice noodles",
            "Simmer the noodles in the stock. Add the chicken and warm through.",
            "2 cups cooked white beans, drained",
            "Add the white beans and warm through.",
        ),
        (
            "Chicken tacos",
            "300 g shredded rotisserie chicken|8 corn tortillas|100 g salsa",
            "Warm the chicken in the salsa. Spoon the chicken mixture into the tortillas.",
            "300 g cooked black beans, drained",
            "Spoon the black bean mixture into",
        ),
        (
            "Chicken stir-fry",
            "2 chicken breasts, cut into strips|1 tbsp oil|1 red pepper",
            "Fry the chicken pieces in the oil for 5 minutes, until no longer pink inside. Add the pepper.",
            "400 g vegan chicken, cut into strips",
            "Fry the vegan chicken pieces in the oil for 5 minutes, until browned.",
        ),
        (
            "Chicken curry",
            "500 g boneless chicken thighs, diced|2 potatoes|2 tbsp curry powder|400 ml coconut milk",
            "Add the chicken and all the rest. Simmer until the potatoes are cooked through.",
            "500 g vegan chicken, diced",
            "until the potatoes are cooked through.",
        ),
    ],
)
def test_chicken_that_is_cooked_or_cut_up_leaves_the_list(title, lines, step, line, said):
    swaps, made = swapped(recipe_of(title, lines, step), VEGETARIAN)
    assert not swaps.gaps and made.ingredients[0] == line and said in made.directions[-1]
    assert "Not vegetarian" not in told(made, VEGETARIAN)


def test_an_idea_skips_no_step():
    lines = "2 bone-in chicken breasts|2 carrots|2 litres water"
    step = "Simmer the chicken with the carrots in the water, and take out the bones."
    (gap,) = swapped(recipe_of("Chicken soup", lines, step), VEGETARIAN)[0].gaps
    assert gap.idea and "skip" not in gap.why.lower()


@pytest.mark.parametrize(
    ("cue", "said"),
    [
        ("until the cheese is bubbling and lightly golden.", "until the dairy-free cheese has melted."),
        ("until well browned on top.", f"until well browned on top. {PALE}"),
        ("until the crust is golden.", "until the crust is golden."),
    ],
)
def test_nobody_waits_for_vegan_cheese_to_brown(cue, said):
    lines = "1 pizza base|100 g passata|200 g mozzarella"
    _, made = swapped(recipe_of("Pizza", lines, "Top the base with the passata and mozzarella.", f"Bake {cue}"), MILK)
    assert made.directions[-1] == f"Bake {said}"


@pytest.mark.parametrize(
    ("step", "table", "note"),
    [
        ("Add cashews (optional).", NUTS, "do without the cashews."),
        ("Stir in the cashews.", NUTS, "do without the cashews if the dish allows."),
    ],
)
def test_a_food_that_only_a_step_names_gets_a_note_there(step, table, note):
    _, made = swapped(recipe_of("Dal", "200 g red lentils|1 onion", "Simmer the lentils and onion.", step), table)
    assert made.directions[1] == f"{step} Change: For your table, {note}"


def test_a_heading_follows_its_food():
    lines = "#Graham cracker crust|200 g graham crackers|80 g butter|#Filling|400 g cream cheese|100 g sugar"
    _, made = swapped(recipe_of("Cheesecake", lines, "Press the crackers and butter into a tin."), GLUTEN)
    assert [one.title for one in made.sections] == ["Gluten-free graham cracker crust", "Filling"]
    lines = "#Cake|400 g flour|300 g sugar|4 eggs|#Walnut and oat layer|40 g walnuts|60 g oats"
    _, made = swapped(recipe_of("Tray cake", lines, "Mix the cake.", "Scatter on the oats and walnuts."), NUTS)
    assert made.sections[1].title == "Oat layer"


@pytest.mark.parametrize(
    ("step", "line"),
    [
        ("Melt the butter in a pan. Fry the leeks for 5 minutes.", "2 tbsp olive oil"),
        ("Melt the butter in a pan. When it foams, fry the leeks.", "2 tbsp vegan butter"),
        ("Boil the leeks, and toss them with the butter.", "2 tbsp vegan butter"),
    ],
)
def test_butter_that_only_fries_becomes_oil(step, line):
    recipe = recipe_of("Leek soup", "2 tbsp butter|3 leeks|1 litre vegetable stock", step)
    assert swapped(recipe, MILK)[1].ingredients[0] == line


@pytest.mark.parametrize(
    ("line", "step", "table", "said"),
    [
        ("1 cup rice", "Coat the pan with cookie spray.", GLUTEN, "May contain gluten: cookie spray"),
        ("1 cup rice", "Line a cookie sheet.", GLUTEN, ""),
        ("1 cup rice", "Do not overmix, or you will have tough shortbread.", MILK, ""),
        ("1 cup rice", "Add the vegan buttermilk.", MILK, ""),
        ("1 cup rice", "Add the vegan butter and buttermilk.", MILK, "Contains milk: buttermilk"),
        ("200 g gluten free digestives or rich tea biscuits, or other GF cookies/biscuits", "Crush.", GLUTEN, ""),
        ("200 g gluten free digestives or rich tea biscuits", "Crush.", GLUTEN, "An option has gluten"),
        ("200 g digestives or rich tea biscuits, or other GF cookies", "Crush.", GLUTEN, "Choose"),
        ("1 tsp Saigon cinnamon", "Stir.", NUTS, ""),
        ("200 g Cajun prawns", "Fry.", Table(allergies=("celery",)), "May contain celery"),
        ("200 g Zorblat carrots", "Fry.", NUTS, "Not checked"),
    ],
)
def test_only_what_is_sure_is_passed_over(line, step, table, said):
    text = told(recipe_of("Supper", line, step), table)
    assert text.startswith(said) if said else not text


def test_to_cream_is_no_cream():
    lines = "200 g butter|400 g icing sugar|60 ml double cream"
    recipe = recipe_of(
        "Vanilla frosting", lines, "In a bowl, cream together the butter and sugar.", "Beat in the cream."
    )
    assert swapped(recipe, MILK)[1].directions[0] == "In a bowl, cream together the vegan butter and sugar."
